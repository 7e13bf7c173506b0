/* Resolves expressions and patterns. */
#include "vm/compiler/resolver/resolver.h"

static void resolve_list(Resolver *resolver, Node *list) {
    for (; list; list = list->next)
        resolve_expression(resolver, list);
}

/* The assignments recorded between begin_assignment_set() and end_assignment_set() are stored in
 * `node->flags`. */
static AssignmentMask begin_assignment_set(Resolver *resolver) {
    AssignmentMask outer = resolver->assignments;
    resolver->assignments = 0;
    return outer;
}

static void end_assignment_set(Resolver *resolver, Node *node, AssignmentMask outer) {
    node->flags |= (uint16_t)(resolver->assignments * NODE_FIRST_ASSIGNMENT_FLAG);
    resolver->assignments |= outer;
}

static Variable *bind_identifier(Resolver *resolver, Node *node, ArgumentsUse use) {
    Variable *variable = lookup_variable(resolver, node->identifier.name, use);
    node->identifier.variable = variable && !variable->is_external ? variable : NULL;
    return variable;
}

static void resolve_reference(Resolver *resolver, Node *node, ArgumentsUse use) {
    if (UNLIKELY(resolver_has_scope_objects(resolver)) && node->kind == NODE_IDENTIFIER)
        node = resolve_scope_objects(resolver, node);
    Variable *variable = bind_identifier(resolver, node, use);
    if (variable)
        node->reference = variable_record_use(resolver, variable);
}

static void resolve_identifier(Resolver *resolver, Node *node) {
    if (UNLIKELY(resolver_has_scope_objects(resolver))) {
        resolve_reference(resolver, node, ARGUMENTS_ESCAPE);
        return;
    }
    Variable *variable = bind_identifier(resolver, node, ARGUMENTS_ESCAPE);
    const Node *constant = variable ? variable_get_constant(resolver, variable) : NULL;
    if (constant)
        fold_to_value(node, constant->value);
    else if (node->identifier.variable)
        node->reference = variable_record_use(resolver, variable);
    else
        fold_global_constant(resolver->compilation, node);
}

void resolve_assigned_identifier(Resolver *resolver, Node *node, bool is_primitive) {
    if (UNLIKELY(resolver_has_scope_objects(resolver)))
        node = resolve_scope_objects(resolver, node);
    Variable *variable = bind_identifier(resolver, node, ARGUMENTS_ESCAPE);
    if (variable)
        node->reference = variable_record_assignment(resolver, variable, is_primitive);
}

void resolve_initialized_identifier(Resolver *resolver, Node *node, bool is_primitive) {
    Variable *variable = bind_identifier(resolver, node, ARGUMENTS_ESCAPE);
    node->reference = REFERENCE_INITIALIZER;
    variable_record_initialization(variable, is_primitive);
}

/* Resolves `node` as a member or index expression that may be assigned, deleted or called. */
static void resolve_lvalue(Resolver *resolver, Node *node) {
    AssignmentMask outer = begin_assignment_set(resolver);
    if (node->kind == NODE_MEMBER) {
        resolve_expression(resolver, node->member.object);
    } else if (node->kind == NODE_INDEX) {
        resolve_expression(resolver, node->index.object);
        resolve_expression(resolver, node->index.key);
    } else {
        resolve_expression(resolver, node);
    }
    end_assignment_set(resolver, node, outer);
}

static bool is_arguments(const Resolver *resolver, const Node *node) {
    return node->kind == NODE_IDENTIFIER &&
           node->identifier.name == resolver->compilation->special[SPECIAL_arguments];
}

static void resolve_member(Resolver *resolver, Node *node) {
    if (resolver->linked_box_count && resolve_namespace_member(resolver, node, false))
        return;
    Node *object = node->member.object;
    if (!is_arguments(resolver, object) ||
        !key_equals(name_get_key(node->member.name), NAME_KEY(length))) {
        resolve_expression(resolver, object);
        return;
    }
    resolve_reference(resolver, object, ARGUMENTS_LENGTH_ONLY);
    FunctionContext *context = resolver->function->context;
    if (context->arguments && object->kind == NODE_IDENTIFIER &&
        object->identifier.variable == context->arguments) {
        NodeList *entry = COMPILATION_NEW(resolver->compilation, NodeList);
        *entry = (NodeList){node, context->length_reads};
        context->length_reads = entry;
    }
}

static void resolve_index(Resolver *resolver, Node *node) {
    if (is_arguments(resolver, node->index.object))
        resolve_reference(resolver, node->index.object, ARGUMENTS_READ_ONLY);
    else
        resolve_expression(resolver, node->index.object);
    resolve_expression(resolver, node->index.key);
}

void resolve_assigned_value(Resolver *resolver, Node *node) {
    const Node *target = node->assign.target;
    Node *value = node->assign.value;
    if (target->kind == NODE_IDENTIFIER && !(target->flags & NODE_IS_PARENTHESIZED) &&
        node_is_anonymous(value))
        resolve_named_value(resolver, value, name_get_string(target->identifier.name));
    else
        resolve_expression(resolver, value);
}

static void resolve_element(Resolver *resolver, Node *element, bool is_declaration) {
    if (element->kind == NODE_HOLE)
        return;
    if (element->kind == NODE_PROPERTY) {
        if (element->flags & NODE_IS_COMPUTED || element->property.key->kind == NODE_NUMBER)
            resolve_expression(resolver, element->property.key);
        element = element->property.value;
    }
    resolve_target(resolver, element, is_declaration);
    /* A pattern's variables must be allocated before its temporaries, so they are eager. */
    const Node *target = element_get_target(element);
    if (is_declaration && target->kind == NODE_IDENTIFIER && target->identifier.variable)
        target->identifier.variable->is_eager = true;
}

void resolve_target(Resolver *resolver, Node *target, bool is_declaration) {
    AssignmentMask outer = begin_assignment_set(resolver);
    switch (target->kind) {
    case NODE_IDENTIFIER:
        if (is_declaration)
            resolve_initialized_identifier(resolver, target, false);
        else
            resolve_assigned_identifier(resolver, target, false);
        break;
    case NODE_DEFAULT: {
        bool is_target_first = node_is_property(target->assign.target);
        if (is_target_first)
            resolve_lvalue(resolver, target->assign.target);
        resolve_assigned_value(resolver, target);
        if (!is_target_first)
            resolve_target(resolver, target->assign.target, is_declaration);
        break;
    }
    case NODE_REST:
        resolve_target(resolver, target->operand, is_declaration);
        break;
    case NODE_ARRAY_PATTERN:
    case NODE_OBJECT_PATTERN:
        for (Node *element = target->list; element; element = element->next)
            resolve_element(resolver, element, is_declaration);
        break;
    default:
        resolve_lvalue(resolver, target);
    }
    end_assignment_set(resolver, target, outer);
}

static void count_this_property(Resolver *resolver, const Node *target) {
    if (target->kind != NODE_MEMBER || target->member.object->kind != NODE_THIS)
        return;
    FunctionInfo *function = resolver->function;
    function->this_property_count += target->member.name->this_store_function_id != function->id;
    target->member.name->this_store_function_id = function->id;
}

static void resolve_assignment(Resolver *resolver, Node *node) {
    Node *target = node->assign.target, *value = node->assign.value;
    bool is_compound = node->op != OPERATOR_NONE && !operator_is_logical(node->op);
    if (target->kind == NODE_IDENTIFIER) {
        if (is_compound)
            resolve_expression(resolver, value);
        else
            resolve_assigned_value(resolver, node);
        resolve_assigned_identifier(resolver, target, is_compound || node_is_primitive(value));
    } else if (node_is_pattern(target)) {
        resolve_expression(resolver, value);
        resolve_target(resolver, target, false);
    } else {
        resolve_lvalue(resolver, target);
        resolve_expression(resolver, value);
        if (node->op == OPERATOR_NONE)
            count_this_property(resolver, target);
    }
}

static void resolve_binary_expression(Resolver *resolver, Node *root) {
    Node *node = root;
    for (; node->binary.left->kind == NODE_BINARY; node = node->binary.left)
        node->binary.left->next = node;
    resolve_expression(resolver, node->binary.left);
    for (;; node = node->next) {
        resolve_expression(resolver, node->binary.right);
        fold_binary_expression(node);
        if (node == root)
            return;
        end_assignment_set(resolver, node, 0);
    }
}

static void resolve_unary_expression(Resolver *resolver, Node *node) {
    Node *operand = node->operand;
    if (node->op != OPERATOR_DELETE)
        resolve_expression(resolver, operand);
    else if (operand->kind == NODE_IDENTIFIER)
        resolve_reference(resolver, operand, ARGUMENTS_ESCAPE);
    else
        resolve_lvalue(resolver, operand->kind == NODE_OPTIONAL_CHAIN ? operand->operand : operand);
    fold_unary_expression(node);
}

static void resolve_call(Resolver *resolver, Node *node) {
    Node *callee = node->call.callee;
    if (callee->kind == NODE_SUPER) {
        resolve_list(resolver, node->call.arguments);
        resolve_super_call(resolver);
        return;
    }
    if (!resolver->linked_box_count || callee->kind != NODE_MEMBER ||
        !resolve_namespace_member(resolver, callee, node->kind != NODE_NEW))
        resolve_lvalue(resolver, callee->kind == NODE_OPTIONAL_CHAIN ? callee->operand : callee);
    resolve_list(resolver, node->call.arguments);
    if (node->flags & NODE_CALLS_EVAL)
        resolve_direct_eval(resolver, node);
}

static void resolve_expression_by_kind(Resolver *resolver, Node *node) {
    switch (node->kind) {
    case NODE_NUMBER:
    case NODE_BIGINT:
    case NODE_STRING:
        fold_literal(node);
        break;
    case NODE_THIS:
    case NODE_NEW_TARGET:
    case NODE_SUPER:
        resolve_context_use(resolver, node);
        break;
    case NODE_IDENTIFIER:
        resolve_identifier(resolver, node);
        break;
    case NODE_PRIVATE_NAME:
        resolve_reference(resolver, node, ARGUMENTS_UNUSED);
        break;
    case NODE_EVAL_SCOPE:
        resolve_eval_scope(resolver, node);
        break;
    case NODE_TEMPLATE:
    case NODE_IMPORT_CALL:
    case NODE_ARRAY:
    case NODE_LOGICAL:
    case NODE_SEQUENCE:
        resolve_list(resolver, node->list);
        break;
    case NODE_OBJECT:
        resolve_object(resolver, node);
        break;
    case NODE_FUNCTION:
        resolve_function(resolver, node->function);
        break;
    case NODE_CLASS:
        resolve_class(resolver, node->class);
        break;
    case NODE_MEMBER:
        resolve_member(resolver, node);
        break;
    case NODE_INDEX:
    case NODE_PRIVATE_MEMBER:
        resolve_index(resolver, node);
        break;
    case NODE_TAGGED_TEMPLATE:
    case NODE_CALL:
    case NODE_NEW:
        resolve_call(resolver, node);
        break;
    case NODE_UNARY:
        resolve_unary_expression(resolver, node);
        break;
    case NODE_UPDATE:
        if (node->operand->kind == NODE_IDENTIFIER)
            resolve_assigned_identifier(resolver, node->operand, true);
        else
            resolve_lvalue(resolver, node->operand);
        break;
    case NODE_BINARY:
        resolve_binary_expression(resolver, node);
        break;
    case NODE_ASSIGN:
        resolve_assignment(resolver, node);
        break;
    case NODE_AWAIT:
        resolver->function->has_await = true;
        resolve_expression(resolver, node->operand);
        break;
    case NODE_SPREAD:
    case NODE_OPTIONAL_CHAIN:
    case NODE_YIELD:
    case NODE_YIELD_STAR:
        resolve_expression(resolver, node->operand);
        break;
    case NODE_CONDITIONAL:
        resolve_expression(resolver, node->branch.test);
        resolve_expression(resolver, node->branch.consequent);
        resolve_expression(resolver, node->branch.alternate);
        break;
    case NODE_NULL:
        fold_to_value(node, VALUE_NULL);
        break;
    case NODE_TRUE:
    case NODE_FALSE:
        fold_to_value(node, value_from_bool(node->kind == NODE_TRUE));
        break;
    default:
        break;
    }
}

void resolve_expression(Resolver *resolver, Node *node) {
    if (!node)
        return;
    AssignmentMask outer = begin_assignment_set(resolver);
    resolve_expression_by_kind(resolver, node);
    end_assignment_set(resolver, node, outer);
}
