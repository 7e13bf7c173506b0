/* Capture analysis: determines which variables need a box, a temporal dead zone or eager
 * initialization. */
#include "vm/compiler/resolver/resolver.h"

Variable *variable_create(Resolver *resolver, FunctionInfo *owner, ScopeInfo *scope) {
    Variable *variable = COMPILATION_NEW(resolver->compilation, Variable);
    variable->owner = owner;
    variable->scope = scope;
    variable->assignment_bit = (uint8_t)(1 << resolver->variable_count++ % 8);
    return variable;
}

Variable *variable_create_hidden(Resolver *resolver, FunctionInfo *owner) {
    Variable *variable = variable_create(resolver, owner, &owner->context->scope);
    variable->name = resolver->compilation->special[SPECIAL_this];
    variable->kind = DECLARE_PARAMETER;
    variable_record_initialization(variable, false);
    return variable;
}

static bool is_external_declaration(const Resolver *resolver, const Variable *variable,
                                    ScopeKind scope) {
    if (scope != SCOPE_SCRIPT)
        return false;
    return resolver->compilation->kind != SOURCE_EVAL ||
           (!resolver->function->node->is_strict && !variable_is_lexical(variable));
}

static void declare_variable(Resolver *resolver, Scope *scope, Declaration *declaration) {
    Variable *variable = variable_create(resolver, resolver->function, scope->info);
    declaration->variable = variable;
    variable->name = declaration->name;
    variable->kind = declaration->kind;
    variable->is_parameter = declaration->is_parameter || declaration->kind == DECLARE_PARAMETER;
    variable->is_external = is_external_declaration(resolver, variable, scope->kind);
    if (variable->is_parameter && !resolver->function->node->has_simple_parameters) {
        /* A parameter in a non-simple parameter list has the semantics of a let. */
        variable->kind = DECLARE_LET;
        variable->is_parameter = false;
    }
    if (variable->is_external &&
        (resolver->compilation->caller || declaration->is_block_function_var))
        resolve_external_declaration(resolver, declaration);
    variable->is_parameter |= declaration_is_scope_object(variable->kind);
    if (variable->is_parameter || scope->kind == SCOPE_FUNCTION_NAME ||
        scope->kind == SCOPE_PRIVATE)
        variable_record_initialization(variable, false);
}

void resolver_enter_scope(Resolver *resolver, Scope *scope) {
    if (!scope)
        return;
    scope_enter(&resolver->scope, scope);
    scope->info = COMPILATION_NEW(resolver->compilation, ScopeInfo);
    *scope->info = (ScopeInfo){.epoch = 1,
                               .loop_depth = resolver->loop_depth,
                               .depth = scope->parent ? scope->parent->info->depth + 1 : 1};
    for (Declaration *declaration = scope->declarations; declaration;
         declaration = declaration->next)
        declare_variable(resolver, scope, declaration);
    for (FunctionNode *function = scope->hoisted; function; function = function->next_hoisted) {
        Variable *variable = function->declaration->variable;
        if (variable->function || variable->is_parameter) {
            variable->is_assigned = true;
            variable->is_eager = !variable->is_parameter;
        }
        variable->function = ensure_function_info(resolver, function);
        variable->may_be_object = true;
    }
}

static void mark_function_eager(FunctionInfo *function, FunctionInfo **worklist) {
    if (function->is_eager)
        return;
    function->is_eager = true;
    function->next_eager = *worklist;
    *worklist = function;
}

/* An eager function is created on entry to `scope`. It therefore captures the variables of `scope`
 * before they are initialized, and outer variables before the assignments that precede it in the
 * source. */
static void record_eager_capture(const Scope *scope, Variable *variable, FunctionInfo **worklist) {
    if (variable->scope != scope->info || variable->is_parameter) {
        variable->may_change_after_capture |= variable->is_assigned;
        return;
    }
    variable->is_eager = variable->may_change_after_capture = true;
    variable->has_dead_zone = variable_is_lexical(variable);
    if (variable->function && variable->function->node->declaration)
        mark_function_eager(variable->function, worklist);
}

void resolver_leave_scope(Resolver *resolver, Scope *scope) {
    if (!scope)
        return;
    for (Declaration *declaration = scope->declarations; declaration;
         declaration = declaration->next) {
        Variable *variable = declaration->variable;
        if (variable->is_self_referenced && variable->is_assigned)
            variable->is_captured = variable->may_change_after_capture = variable->is_eager = true;
        variable->is_eager &= !variable->is_parameter;
    }
    FunctionInfo *worklist = NULL;
    for (FunctionNode *function = scope->hoisted; function; function = function->next_hoisted) {
        const Variable *variable = function->declaration->variable;
        if (variable->is_eager || variable->is_external || variable->is_parameter)
            mark_function_eager(function->info, &worklist);
    }
    while (worklist) {
        const VariableList *captures = worklist->captures;
        worklist = worklist->next_eager;
        for (; captures; captures = captures->next)
            record_eager_capture(scope, captures->variable, &worklist);
    }
    scope_leave(&resolver->scope, scope);
}

/* Returns the function declaration being resolved directly inside `variable->owner`, or NULL. */
static FunctionInfo *find_enclosing_declaration(const Variable *variable) {
    FunctionInfo *child = variable->owner->child;
    return child && child->node->declaration ? child : NULL;
}

static void record_capture(Resolver *resolver, Variable *variable) {
    variable->is_captured = true;
    variable->may_change_after_capture |= variable->scope->is_in_loop_update;
    FunctionInfo *declaration = find_enclosing_declaration(variable);
    if (!declaration)
        return;
    VariableList *entry = COMPILATION_NEW(resolver->compilation, VariableList);
    *entry = (VariableList){variable, declaration->captures};
    declaration->captures = entry;
}

ReferenceKind variable_record_use(Resolver *resolver, Variable *variable) {
    if (variable->is_external)
        return REFERENCE_INITIALIZED;
    variable->is_used = true;
    bool is_inner = variable->owner != resolver->function;
    if (is_inner && variable->owner->child == variable->function) {
        variable->is_self_referenced = true;
        return REFERENCE_INITIALIZED;
    }
    if (is_inner)
        record_capture(resolver, variable);
    if (variable_is_initialized(variable))
        return find_enclosing_declaration(variable) ? REFERENCE_MAYBE_UNINITIALIZED
                                                    : REFERENCE_INITIALIZED;
    variable->is_eager = true;
    if (variable_is_lexical(variable)) {
        variable->has_dead_zone = true;
        variable->may_change_after_capture |= is_inner;
    }
    return REFERENCE_MAYBE_UNINITIALIZED;
}

ReferenceKind variable_record_assignment(Resolver *resolver, Variable *variable,
                                         bool is_primitive) {
    ReferenceKind reference = variable_record_use(resolver, variable);
    if (variable->kind == DECLARE_CONST || variable->kind == DECLARE_FUNCTION_NAME)
        return reference;
    variable->is_assigned = true;
    variable->may_be_object |= !is_primitive;
    if (variable->owner != resolver->function) {
        variable->may_change_after_capture = true;
        return reference;
    }
    resolver->assignments |= variable->assignment_bit;
    /* A for loop's update expression assigns the next iteration's binding, which is not yet
     * captured. */
    if (!variable->scope->is_in_loop_update)
        variable->may_change_after_capture |=
            variable->is_captured || resolver->loop_depth > variable->scope->loop_depth;
    return reference;
}

void variable_record_initialization(Variable *variable, bool is_primitive) {
    variable->may_change_after_capture |= variable->is_captured;
    variable->may_be_object |= !is_primitive;
    variable->is_initialized_before_calls = !variable->scope->may_have_called_user_code;
    variable_set_initialized(variable, true);
}

const Node *variable_get_constant(Resolver *resolver, const Variable *variable) {
    if (!variable->constant || !variable_is_initialized(variable))
        return NULL;
    bool may_run_before_initialization =
        find_enclosing_declaration(variable) && !variable->is_initialized_before_calls;
    return may_run_before_initialization && resolver->compilation->kind != SOURCE_LIBRARY
               ? NULL
               : variable->constant;
}
