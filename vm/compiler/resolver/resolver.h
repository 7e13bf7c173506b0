/* Internal interface of the resolver. It traverses the tree in evaluation order, so visited nodes
 * execute before the current node, except across loop iterations and in hoisted function
 * declarations. */
#pragma once

#include "vm/compiler/variable.h"

typedef struct {
    Compilation *compilation;
    Scope *scope;
    FunctionInfo *function;
    uint32_t loop_depth, function_count, variable_count;
    uint32_t linked_box_count;
    AssignmentMask assignments; /* the variables assigned in the current node */
} Resolver;

/* Defined in expressions.c. resolve_expression() accepts a NULL `node`. */
void resolve_expression(Resolver *resolver, Node *node);
void resolve_target(Resolver *resolver, Node *target, bool is_declaration);

/* `node` is an identifier. `is_primitive` is true if the stored value is always a primitive. */
void resolve_assigned_identifier(Resolver *resolver, Node *node, bool is_primitive);
void resolve_initialized_identifier(Resolver *resolver, Node *node, bool is_primitive);

/* Resolves `assign.value` of `node`: an assignment, a default or a declarator. */
void resolve_assigned_value(Resolver *resolver, Node *node);

/* Defined in statements.c. `is_body` is true if `list` is a function body. */
void resolve_statements(Resolver *resolver, Node *list, bool is_body);

/* Defined in contexts.c. */
FunctionInfo *ensure_function_info(Resolver *resolver, FunctionNode *node);
void resolve_function(Resolver *resolver, FunctionNode *node);
void resolve_class(Resolver *resolver, ClassNode *class);
void resolve_object(Resolver *resolver, Node *object);
void resolve_context_use(Resolver *resolver, Node *node);
void resolve_super_call(Resolver *resolver);

/* Records a use of each hidden variable that code in the current context can use. */
void resolve_all_context_uses(Resolver *resolver);

/* Resolves `value`, and gives it `name` if it is an anonymous function or class. */
void resolve_named_value(Resolver *resolver, Node *value, Value name);

/* Returns the variable bound to `name`, or NULL. If it is the arguments object, records `use`. */
Variable *lookup_variable(Resolver *resolver, Name *name, ArgumentsUse use);

/* Defined in captures.c. resolver_enter_scope() and resolver_leave_scope() do nothing if `scope` is
 * NULL. */
void resolver_enter_scope(Resolver *resolver, Scope *scope);
void resolver_leave_scope(Resolver *resolver, Scope *scope);

Variable *variable_create(Resolver *resolver, FunctionInfo *owner, ScopeInfo *scope);

/* Creates a compiler-generated variable of `owner`, which is marked as initialized. */
Variable *variable_create_hidden(Resolver *resolver, FunctionInfo *owner);

ALWAYS_INLINE void variable_set_initialized(Variable *variable, bool is_initialized) {
    variable->initialized_epoch = is_initialized ? variable->scope->epoch : 0;
}

ReferenceKind variable_record_use(Resolver *resolver, Variable *variable);
ReferenceKind variable_record_assignment(Resolver *resolver, Variable *variable, bool is_primitive);
void variable_record_initialization(Variable *variable, bool is_primitive);

/* Returns the NODE_VALUE of `variable` if it is a known constant at the current node, otherwise
 * NULL. */
const Node *variable_get_constant(Resolver *resolver, const Variable *variable);

/* Defined in dynamic_scopes.c. */

/* If a scope object may bind the identifier `node`, converts it to a NODE_DYNAMIC_NAME and returns
 * its `identifier`, which is still unresolved. Otherwise returns `node`. */
Node *resolve_scope_objects(Resolver *resolver, Node *node);

ALWAYS_INLINE bool resolver_has_scope_objects(const Resolver *resolver) {
    return resolver->compilation->parse.scope_object.declaration;
}

/* Prepends the scope closure to the arguments of `call`, a direct eval. */
void resolve_direct_eval(Resolver *resolver, Node *call);
void resolve_eval_scope(Resolver *resolver, Node *node);

/* Checks the var or function `declaration`, whose variable is external, for a conflict with an
 * outer lexical declaration, and sets the variable's `outer_storage`. */
void resolve_external_declaration(Resolver *resolver, Declaration *declaration);

/* Defined in modules.c. */

/* Call after entering the module's scope. */
void resolve_module_entries(Resolver *resolver);

/* If `node`, a NODE_MEMBER, has a namespace import as its object, resolves it as an import of that
 * member and returns true. The result is a NODE_NAMESPACE_METHOD if `is_callee` is true. */
bool resolve_namespace_member(Resolver *resolver, Node *node, bool is_callee);

/* Defined in fold.c. Each function replaces its node with a NODE_VALUE if the value is a
 * compile-time constant. */
void fold_literal(Node *node);
void fold_global_constant(Compilation *compilation, Node *identifier);
void fold_unary_expression(Node *node);
void fold_binary_expression(Node *node);
void fold_to_value(Node *node, Value value);
