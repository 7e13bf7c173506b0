/* Resolves names inside `with` statements and around direct eval. */
#include "vm/compiler/direct_eval.h"
#include "vm/compiler/resolver/resolver.h"
#include "vm/runtime/array.h"
#include "vm/runtime/closure.h"

static Node *create_node(Resolver *resolver, NodeKind kind, uint32_t offset) {
    return ast_create_node(&resolver->compilation->parse.scratch, kind, offset);
}

/* A scope's declarations take precedence over its own eval object. */
Node *resolve_scope_objects(Resolver *resolver, Node *node) {
    const Variable *variable = lookup_variable(resolver, node->identifier.name, ARGUMENTS_ESCAPE);
    uint32_t depth = variable ? variable->scope->depth : 0;
    VariableList *objects = NULL, **tail = &objects;
    for (const Declaration *object = resolver->compilation->parse.scope_object.declaration;
         object && object->scope->info->depth > depth; object = object->shadowed) {
        variable_record_use(resolver, object->variable);
        *tail = COMPILATION_NEW(resolver->compilation, VariableList);
        (*tail)->variable = object->variable;
        tail = &(*tail)->next;
    }
    if (!objects)
        return node;
    Node *identifier = create_node(resolver, NODE_IDENTIFIER, node->offset);
    identifier->identifier.name = node->identifier.name;
    node->kind = NODE_DYNAMIC_NAME;
    node->dynamic.objects = objects;
    return node->dynamic.identifier = identifier;
}

void resolve_direct_eval(Resolver *resolver, Node *call) {
    Node *closure = create_node(resolver, NODE_FUNCTION, call->offset);
    Node *body = create_node(resolver, NODE_RETURN, call->offset);
    body->operand = create_node(resolver, NODE_EVAL_SCOPE, call->offset);
    body->operand->eval_scope.is_strict = call->flags & NODE_IS_STRICT;
    closure->function = COMPILATION_NEW(resolver->compilation, FunctionNode);
    *closure->function = (FunctionNode){.body = body,
                                        .start = call->offset,
                                        .end = call->offset,
                                        .kind = FUNCTION_ARROW,
                                        .has_simple_parameters = true};
    resolve_function(resolver, closure->function);
    closure->next = call->call.arguments;
    call->call.arguments = closure;
}

static void prepend_binding(Resolver *resolver, Node *node, EvalBinding binding) {
    binding.next = node->eval_scope.bindings;
    *(node->eval_scope.bindings = COMPILATION_NEW(resolver->compilation, EvalBinding)) = binding;
}

static void capture_for_eval(Resolver *resolver, Node *node, Variable *variable, Name *name,
                             DeclarationKind kind) {
    if (declaration_is_scope_object(kind) || kind >= DECLARE_PRIVATE_FIELD)
        variable_record_use(resolver, variable);
    else
        variable_record_assignment(resolver, variable, false);
    prepend_binding(resolver, node,
                    (EvalBinding){.variable = variable,
                                  .name = name,
                                  .info = {.kind = kind, .role = BINDING_IN_SAME_SCOPE}});
}

/* Returns false if resolve_external_declaration() has unlinked `declaration` from its name. */
static bool is_bound_to_name(const Declaration *declaration) {
    const Declaration *other = declaration->name->declaration;
    while (other && other != declaration)
        other = other->shadowed;
    return other;
}

/* Shadowed variables are captured too, because eval's var declarations skip catch parameters. */
void resolve_eval_scope(Resolver *resolver, Node *node) {
    FunctionContext *context = resolver->function->context;
    const FunctionNode *function = context->function->node;
    Name *arguments_name = resolver->compilation->special[SPECIAL_arguments];
    Variable *arguments = lookup_variable(resolver, arguments_name, ARGUMENTS_ESCAPE);
    bool has_arguments_object = arguments && arguments == context->arguments;
    for (const Scope *scope = resolver->scope; scope; scope = scope->parent) {
        const EvalBinding *inner_bindings = node->eval_scope.bindings;
        if (has_arguments_object && scope->info->depth == context->scope.depth)
            capture_for_eval(resolver, node, arguments, arguments_name,
                             function->has_simple_parameters ? DECLARE_VAR : DECLARE_LET);
        for (Declaration *declaration = scope->declarations; declaration;
             declaration = declaration->next) {
            Variable *variable = declaration->variable;
            if (!variable->is_external && is_bound_to_name(declaration) &&
                !(has_arguments_object && declaration->name == arguments_name))
                capture_for_eval(resolver, node, variable, declaration->name, variable->kind);
        }
        if (node->eval_scope.bindings != inner_bindings)
            node->eval_scope.bindings->info.role = BINDING_FIRST_IN_SCOPE;
    }
    resolve_all_context_uses(resolver);
    for (uint32_t i = 0; i < CONTEXT_VARIABLE_COUNT; i++) {
        Variable *variable = context->variables[i];
        if (variable)
            prepend_binding(resolver, node,
                            (EvalBinding){.variable = variable,
                                          .name = variable->name,
                                          .info = {.kind = variable->kind, .role = (uint8_t)i}});
    }
}

static void create_caller(Compilation *compilation, bool has_fields) {
    FunctionInfo *caller = compilation->caller = COMPILATION_NEW(compilation, FunctionInfo);
    caller->node = COMPILATION_NEW(compilation, FunctionNode);
    caller->node->kind = compilation->parse.context_kind;
    ClassNode *class = COMPILATION_NEW(compilation, ClassNode);
    class->instance_fields = has_fields ? caller->node : NULL;
    caller->context = COMPILATION_NEW(compilation, FunctionContext);
    *caller->context = (FunctionContext){.function = caller, .class = class, .scope.epoch = 1};
}

/* A boxed variable may be uninitialized. Any other is an initialized constant. */
static Variable *restore_variable(Resolver *resolver, Name *name, BindingInfo info) {
    FunctionInfo *caller = resolver->compilation->caller;
    bool is_declared = info.role >= BINDING_FIRST_IN_SCOPE;
    Variable *variable = variable_create(
        resolver, caller, is_declared ? resolver->scope->info : &caller->context->scope);
    variable->name = name;
    variable->kind = info.kind;
    variable->home_register = info.capture_index;
    variable->may_be_object = true;
    variable->is_captured = variable->may_change_after_capture = variable->is_assigned =
        info.is_boxed;
    variable_set_initialized(variable, !info.is_boxed);
    return variable;
}

static void restore_declaration(Resolver *resolver, Name *name, BindingInfo info) {
    if (info.role == BINDING_FIRST_IN_SCOPE)
        resolver_enter_scope(resolver, COMPILATION_NEW(resolver->compilation, Scope));
    Scope *scope = resolver->scope;
    Declaration *declaration = COMPILATION_NEW(resolver->compilation, Declaration);
    *declaration = (Declaration){.name = name,
                                 .scope = scope,
                                 .next = scope->declarations,
                                 .shadowed = name->declaration,
                                 .kind = info.kind,
                                 .variable = restore_variable(resolver, name, info)};
    name->declaration = scope->declarations = declaration;
}

void restore_caller_scopes(Compilation *compilation, const Closure *scope_closure) {
    const Vector *descriptor = value_to_cell(closure_get_code(scope_closure)->constants[0].value);
    const ValueSlot *fields = descriptor->values;
    ParseState *parse = &compilation->parse;
    parse->names.scratch = &parse->scratch;
    parse->context_kind = (FunctionKind)value_to_int(fields[DESCRIPTOR_CONTEXT_KIND].value);
    parse->is_strict = value_to_boolean(fields[DESCRIPTOR_IS_STRICT].value);
    compilation->file_id = fields[DESCRIPTOR_FILE_ID].value;
    create_caller(compilation, value_to_boolean(fields[DESCRIPTOR_HAS_FIELDS].value));
    Resolver resolver = {.compilation = compilation};
    for (uint32_t i = DESCRIPTOR_FIELD_COUNT; i + 1 < vector_get_capacity(descriptor); i += 2) {
        BindingInfo info = {.bits = value_to_int(fields[i + 1].value)};
        Name *name = declaration_is_scope_object(info.kind)
                         ? &parse->scope_object
                         : name_intern(&parse->names, string_get_view(fields[i].value));
        if (info.role >= BINDING_FIRST_IN_SCOPE)
            restore_declaration(&resolver, name, info);
        else
            compilation->caller->context->variables[info.role] =
                restore_variable(&resolver, name, info);
    }
    compilation->caller_scope = resolver.scope;
}

/* Returns the innermost eval object, or NULL if vars are global. */
static const Declaration *find_eval_object(const Resolver *resolver) {
    const Declaration *object = resolver->compilation->parse.scope_object.declaration;
    while (object && object->kind != DECLARE_EVAL_OBJECT)
        object = object->shadowed;
    return object;
}

static bool is_global_lexical(Name *name) {
    Property property;
    return object_get_own_property(realm_get_cell(ROOT_LEXICALS), name_get_key(name), &property);
}

/* The declaration is unlinked, so that its name resolves as it does outside this code. */
void resolve_external_declaration(Resolver *resolver, Declaration *declaration) {
    Variable *variable = declaration->variable;
    const Declaration *object = find_eval_object(resolver);
    uint32_t var_depth = object ? object->scope->info->depth : 0;
    variable->outer_storage = object ? object->variable : NULL;
    bool has_conflict = !object && is_global_lexical(declaration->name);
    for (const Declaration *other = declaration->shadowed;
         other && other->scope->info->depth >= var_depth; other = other->shadowed) {
        has_conflict |= other->kind >= DECLARE_BLOCK_FUNCTION;
        if (other->scope->info->depth == var_depth)
            variable->outer_storage = other->variable;
    }
    declaration->name->declaration = declaration->shadowed;
    if (!has_conflict)
        return;
    if (!declaration->is_block_function_var)
        throw_error(
            ERROR_SYNTAX, "%t '%t' has already been declared",
            compilation_format_message(resolver->compilation, declaration->offset, "the name"),
            name_get_string(declaration->name));
    /* Annex B skips the var. It becomes a local variable that no name refers to. */
    variable->is_external = false;
    variable->outer_storage = NULL;
}
