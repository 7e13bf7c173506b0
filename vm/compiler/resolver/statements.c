/* Resolves statements. */
#include "vm/compiler/resolver/resolver.h"

static void record_possible_call(Resolver *resolver) {
    resolver->scope->info->may_have_called_user_code = true;
}

/* The first declarator of a var is treated as a let initializer if it dominates all later uses. */
static void resolve_declarator(Resolver *resolver, Node *node, NodeKind kind, bool dominates_uses) {
    Node *target = node->assign.target, *value = node->assign.value;
    if (target->kind != NODE_IDENTIFIER) {
        resolve_expression(resolver, value);
        resolve_target(resolver, target, kind != NODE_VAR);
        record_possible_call(resolver);
        return;
    }
    if (kind == NODE_VAR && !value)
        return;
    Variable *variable = lookup_variable(resolver, target->identifier.name, ARGUMENTS_ESCAPE);
    bool is_initializer =
        kind != NODE_VAR ||
        (dominates_uses && variable && variable->kind == DECLARE_VAR && !variable->is_external &&
         !variable->is_assigned && !variable_is_initialized(variable));
    if (value) {
        if (is_initializer && value->kind == NODE_FUNCTION)
            variable->function = ensure_function_info(resolver, value->function);
        resolve_assigned_value(resolver, node);
        if (value->kind != NODE_VALUE && value->kind != NODE_FUNCTION)
            record_possible_call(resolver);
    }
    bool is_primitive = !value || node_is_primitive(value);
    if (!is_initializer) {
        resolve_assigned_identifier(resolver, target, is_primitive);
        return;
    }
    resolve_initialized_identifier(resolver, target, is_primitive);
    if (kind == NODE_CONST && value->kind == NODE_VALUE)
        variable->constant = value;
}

/* `dominates_uses` is true if `node` is a top-level statement of a function body. */
static void resolve_statement(Resolver *resolver, Node *node, bool dominates_uses);

/* Resolves `node`, which is nested in another statement and may be NULL. */
static void resolve_substatement(Resolver *resolver, Node *node) {
    /* A labelled function declaration cannot allocate its register at its source position, so it is
     * eager. */
    if (node && node->kind == NODE_FUNCTION_DECLARATION)
        node->function->declaration->variable->is_eager = true;
    if (node)
        resolve_statement(resolver, node, false);
}

static void resolve_loop(Resolver *resolver, Node *node, bool dominates_uses) {
    Scope *scope = node->loop.scope;
    resolver_enter_scope(resolver, scope);
    if (node->loop.init)
        resolve_statement(resolver, node->loop.init, dominates_uses);
    resolver->loop_depth++;
    resolve_expression(resolver, node->loop.test);
    resolve_substatement(resolver, node->loop.body);
    if (scope)
        scope->info->is_in_loop_update = true;
    resolve_expression(resolver, node->loop.update);
    resolver->loop_depth--;
    resolver_leave_scope(resolver, scope);
}

static void resolve_for_each(Resolver *resolver, Node *node) {
    Node *target = node->for_each.target;
    bool is_declaration = target->kind == NODE_LET || target->kind == NODE_CONST;
    if (target->kind == NODE_VAR && target->list->assign.value)
        resolve_statement(resolver, target, false);
    resolver_enter_scope(resolver, node->for_each.scope);
    resolve_expression(resolver, node->for_each.subject);
    resolver->loop_depth++;
    if (node->for_each.scope)
        node->for_each.scope->info->loop_depth++;
    bool has_declarator = is_declaration || target->kind == NODE_VAR;
    resolve_target(resolver, has_declarator ? target->list->assign.target : target, is_declaration);
    resolve_substatement(resolver, node->for_each.body);
    resolver->loop_depth--;
    resolver_leave_scope(resolver, node->for_each.scope);
    resolver->function->has_await |= node->kind == NODE_FOR_AWAIT;
}

static void resolve_switch(Resolver *resolver, Node *node) {
    Scope *scope = node->switch_statement.scope;
    resolve_expression(resolver, node->switch_statement.subject);
    resolver_enter_scope(resolver, scope);
    for (Node *clause = node->switch_statement.cases; clause; clause = clause->next)
        resolve_expression(resolver, clause->clause.test);
    for (Node *clause = node->switch_statement.cases; clause; clause = clause->next) {
        if (scope) {
            scope->info->epoch++;
            scope->info->may_have_called_user_code = true;
        }
        resolve_statements(resolver, clause->clause.body, false);
    }
    resolver_leave_scope(resolver, scope);
}

static void resolve_try(Resolver *resolver, Node *node) {
    resolve_substatement(resolver, node->try_statement.block);
    resolver_enter_scope(resolver, node->try_statement.scope);
    if (node->try_statement.parameter)
        resolve_target(resolver, node->try_statement.parameter, true);
    resolve_substatement(resolver, node->try_statement.handler);
    resolver_leave_scope(resolver, node->try_statement.scope);
    resolve_substatement(resolver, node->try_statement.finalizer);
}

static void resolve_declaration(Resolver *resolver, FunctionNode *function) {
    Variable *variable = function->declaration->variable;
    resolve_function(resolver, function);
    variable_set_initialized(variable, true);
    if (function->annex_b_var) {
        variable->is_used = true;
        variable_record_assignment(resolver, function->annex_b_var->variable, false);
    }
}

static void resolve_statement(Resolver *resolver, Node *node, bool dominates_uses) {
    switch (node->kind) {
    case NODE_EXPRESSION:
    case NODE_RETURN:
    case NODE_THROW:
        resolve_expression(resolver, node->operand);
        break;
    case NODE_VAR:
    case NODE_LET:
    case NODE_CONST:
        for (Node *declarator = node->list; declarator; declarator = declarator->next)
            resolve_declarator(resolver, declarator, node->kind, dominates_uses);
        break;
    case NODE_IF:
        for (; node && node->kind == NODE_IF; node = node->branch.alternate) {
            resolve_expression(resolver, node->branch.test);
            resolve_substatement(resolver, node->branch.consequent);
        }
        resolve_substatement(resolver, node);
        break;
    case NODE_WHILE:
    case NODE_FOR:
        resolve_loop(resolver, node, dominates_uses);
        break;
    case NODE_FUNCTION_DECLARATION:
        resolve_declaration(resolver, node->function);
        break;
    case NODE_BLOCK:
        resolver_enter_scope(resolver, node->block.scope);
        resolve_statements(resolver, node->block.body, false);
        resolver_leave_scope(resolver, node->block.scope);
        break;
    case NODE_DO_WHILE:
        resolver->loop_depth++;
        resolve_substatement(resolver, node->loop.body);
        resolve_expression(resolver, node->loop.test);
        resolver->loop_depth--;
        break;
    case NODE_FOR_IN:
    case NODE_FOR_OF:
    case NODE_FOR_AWAIT:
        resolve_for_each(resolver, node);
        break;
    case NODE_SWITCH:
        resolve_switch(resolver, node);
        break;
    case NODE_WITH:
        resolve_expression(resolver, node->with_statement.object);
        resolver_enter_scope(resolver, node->with_statement.scope);
        resolve_substatement(resolver, node->with_statement.body);
        resolver_leave_scope(resolver, node->with_statement.scope);
        break;
    case NODE_LABELLED:
        resolve_substatement(resolver, node->labelled.body);
        break;
    case NODE_TRY:
        resolve_try(resolver, node);
        break;
    default:
        break;
    }
}

/* Returns whether the statement `node` never calls user code. Declarators are checked
 * separately. */
static bool is_call_free(const Node *node) {
    if (node->kind == NODE_EXPRESSION)
        return node->operand->kind == NODE_VALUE;
    return node->kind == NODE_FUNCTION_DECLARATION || node->kind == NODE_EMPTY ||
           node->kind == NODE_VAR || node->kind == NODE_LET || node->kind == NODE_CONST;
}

static bool is_super_call_statement(const Node *statement) {
    return statement->kind == NODE_EXPRESSION && statement->operand->kind == NODE_CALL &&
           statement->operand->call.callee->kind == NODE_SUPER;
}

void resolve_statements(Resolver *resolver, Node *list, bool is_body) {
    for (; list; list = list->next) {
        resolve_statement(resolver, list, is_body);
        if (is_body && is_super_call_statement(list) && function_owns_context(resolver->function))
            variable_set_initialized(resolver->function->context->receiver, true);
        if (!is_call_free(list))
            record_possible_call(resolver);
    }
}
