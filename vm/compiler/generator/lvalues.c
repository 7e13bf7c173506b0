/* Generates property loads, stores and deletions, and assignments to any target. */
#include "vm/compiler/generator/generator.h"

bool key_is_named(const Emitter *emitter, const Node *key, Key *name) {
    if (key->kind == NODE_STRING)
        *name = get_member_key(emitter->compilation, key->string);
    else if (key->kind == NODE_VALUE &&
             (value_is_string(key->value) || value_is_symbol(key->value)))
        *name = key_from_primitive(key->value);
    else
        return false;
    uint32_t index;
    return !key_to_array_index(*name, &index);
}

Key use_private_name(Emitter *emitter, Register name) {
    EMIT(emitter, use_private_name, .name = name);
    return KEY_ABSENT;
}

static bool is_primitive(const Node *node) {
    if (node->kind == NODE_IDENTIFIER)
        return node->identifier.variable && !node->identifier.variable->may_be_object;
    return node_is_primitive(node) || node->kind == NODE_STRING || node->kind == NODE_PRIVATE_NAME;
}

static Register convert_key(Emitter *emitter, const Node *node, Register key, Register object) {
    if (is_primitive(node))
        return key;
    Register result = emitter->top;
    emit_position(emitter, node->offset);
    EMIT(emitter, to_key, .result = result, .operand = key, .object = object);
    return result;
}

Register generate_key(Emitter *emitter, const Node *key, AssignmentMask later_assignments) {
    Register value = generate_operand(emitter, key, later_assignments);
    return convert_key(emitter, key, value, value);
}

static Register generate_member_key(Emitter *emitter, const Node *node) {
    if (node->kind == NODE_MEMBER)
        return emit_push_value(emitter, name_get_string(node->member.name));
    return generate_operand(emitter, node->index.key, 0);
}

static Register generate_member_object(Emitter *emitter, const Node *node,
                                       AssignmentMask later_assignments) {
    if (node->kind != NODE_MEMBER)
        later_assignments |= node_get_assignments(node->index.key);
    Register object = generate_operand(emitter, node->index.object, later_assignments);
    generate_optional_check(emitter, node, object);
    return object;
}

Lvalue lvalue_prepare(Emitter *emitter, const Node *node, AssignmentMask later_assignments) {
    Lvalue lvalue = {.kind = LVALUE_VARIABLE, .node = node};
    if (node->kind == NODE_IDENTIFIER)
        return lvalue;
    if (!node_is_property(node)) {
        if (node->kind == NODE_DYNAMIC_NAME)
            return dynamic_name_prepare(emitter, node);
        generate_side_effects(emitter, node);
        generate_throw(emitter, node, ERROR_REFERENCE, "Invalid assignment target", NULL);
        lvalue.kind = LVALUE_INVALID;
        return lvalue;
    }
    lvalue.object = generate_member_object(emitter, node, later_assignments);
    if (node->index.object->kind == NODE_SUPER) {
        lvalue.kind = LVALUE_SUPER;
        if (node->kind != NODE_MEMBER)
            lvalue.key = generate_operand(emitter, node->index.key, later_assignments);
        lvalue.parent = emitter->top;
        Register home_register =
            variable_load_operand(emitter, emitter->function->context->home_object);
        EMIT(emitter, get_prototype, .result = lvalue.parent, .operand = home_register);
    } else if (node->kind == NODE_MEMBER) {
        lvalue.kind = LVALUE_NAMED;
        lvalue.name = get_member_key(emitter->compilation, node->member.name);
    } else if (key_is_named(emitter, node->index.key, &lvalue.name)) {
        lvalue.kind = LVALUE_NAMED;
    } else if (node->index.key->kind == NODE_VALUE && value_is_int(node->index.key->value)) {
        lvalue.kind = LVALUE_INDEXED;
    } else {
        lvalue.kind = LVALUE_KEYED;
        lvalue.key = generate_operand(emitter, node->index.key, later_assignments);
    }
    if (node->kind == NODE_PRIVATE_MEMBER) {
        bool is_field = node->index.key->identifier.variable->kind == DECLARE_PRIVATE_FIELD;
        lvalue.kind = is_field ? LVALUE_PRIVATE_FIELD : LVALUE_PRIVATE_METHOD;
    }
    return lvalue;
}

static void load_private_property(Emitter *emitter, const Lvalue *lvalue, Register result) {
    Key key = use_private_name(emitter, lvalue->key);
    EMIT(emitter, get_property, .result = result, .object = lvalue->object, .key = key);
}

/* Checks the brand of `lvalue->object`, and pushes the private member of the given `kind`. Returns
 * true if the member is an accessor. */
static bool push_private_member(Emitter *emitter, const Lvalue *lvalue, PropertyKind kind) {
    const Variable *name = lvalue->node->index.key->identifier.variable;
    Register methods = emitter->top;
    load_private_property(emitter, lvalue, methods);
    bool is_missing = kind == PROPERTY_SETTER ? name->kind == DECLARE_PRIVATE_METHOD ||
                                                    name->kind == DECLARE_PRIVATE_GETTER
                                              : name->kind == DECLARE_PRIVATE_SETTER;
    if (is_missing)
        generate_throw(emitter, lvalue->node, ERROR_TYPE,
                       kind == PROPERTY_SETTER ? "Cannot assign to private member "
                                               : "Cannot read private member ",
                       name->name);
    if (name->kind == DECLARE_PRIVATE_METHOD)
        kind = PROPERTY_METHOD;
    EMIT(emitter, get_property, .result = methods, .object = methods,
         .key = get_private_method_key(name->name, kind));
    return kind != PROPERTY_METHOD;
}

static void load_super_property(Emitter *emitter, const Lvalue *lvalue, Register result) {
    if (lvalue->node->kind == NODE_MEMBER)
        EMIT(emitter, get_super_property, .result = result, .receiver = lvalue->object,
             .object = lvalue->parent, .key = name_get_key(lvalue->node->member.name));
    else
        EMIT(emitter, get_super, .result = result, .object = lvalue->parent, .key = lvalue->key,
             .receiver = lvalue->object);
}

void lvalue_load(Emitter *emitter, const Lvalue *lvalue, Register result) {
    Register object = lvalue->object, saved_top = emitter->top;
    if (lvalue->kind != LVALUE_VARIABLE)
        emit_position(emitter, lvalue->node->offset);
    switch (lvalue->kind) {
    case LVALUE_VARIABLE:
        generate_load(emitter, lvalue->node, result);
        return;
    case LVALUE_DYNAMIC:
        dynamic_name_load(emitter, lvalue, GLOBAL_DEFAULT, result);
        return;
    case LVALUE_NAMED:
        EMIT_WITH_LAYOUT(emitter, get_property,
                         key_equals(lvalue->name, NAME_KEY(length)) ? OP_get_length
                                                                    : OP_get_property,
                         .result = result, .object = object, .key = lvalue->name);
        return;
    case LVALUE_INDEXED:
        EMIT(emitter, get_element_int, .result = result, .object = object,
             .key = value_to_int(lvalue->node->index.key->value));
        return;
    case LVALUE_KEYED:
        EMIT(emitter, get_element, .result = result, .object = object, .key = lvalue->key);
        return;
    case LVALUE_SUPER:
        load_super_property(emitter, lvalue, result);
        return;
    case LVALUE_PRIVATE_FIELD:
        load_private_property(emitter, lvalue, result);
        return;
    case LVALUE_PRIVATE_METHOD:
        if (push_private_member(emitter, lvalue, PROPERTY_GETTER)) {
            emit_push_register(emitter, object);
            finish_call(emitter, saved_top);
        }
        emit_move(emitter, result, saved_top);
        return;
    case LVALUE_INVALID:
        emit_value(emitter, result, VALUE_UNDEFINED);
    }
}

void lvalue_store(Emitter *emitter, const Lvalue *lvalue, Register value) {
    Register object = lvalue->object, key = lvalue->key, saved_top = emitter->top;
    if (lvalue->kind == LVALUE_INDEXED ||
        (lvalue->kind == LVALUE_SUPER && lvalue->node->kind == NODE_MEMBER))
        key = generate_member_key(emitter, lvalue->node);
    if (lvalue->kind != LVALUE_VARIABLE)
        emit_position(emitter, lvalue->node->offset);
    switch (lvalue->kind) {
    case LVALUE_VARIABLE:
        generate_store(emitter, lvalue->node, value);
        break;
    case LVALUE_DYNAMIC:
        dynamic_name_store(emitter, lvalue, value);
        break;
    case LVALUE_NAMED:
    case LVALUE_PRIVATE_FIELD: {
        Key name = lvalue->kind == LVALUE_NAMED ? lvalue->name : use_private_name(emitter, key);
        EMIT(emitter, set_property, .value = value, .object = object, .key = name);
        break;
    }
    case LVALUE_INDEXED:
    case LVALUE_KEYED:
        EMIT(emitter, set_element, .value = value, .object = object, .key = key);
        break;
    case LVALUE_SUPER: {
        Register is_strict =
            emit_push_value(emitter, value_from_bool(emitter->function->node->is_strict));
        CALL_HELPER(emitter, "setSuper", lvalue->parent, key, value, object, is_strict);
        break;
    }
    case LVALUE_PRIVATE_METHOD:
        push_private_member(emitter, lvalue, PROPERTY_SETTER);
        emit_push_register(emitter, object);
        emit_push_register(emitter, value);
        finish_call(emitter, saved_top);
        break;
    case LVALUE_INVALID:
        break;
    }
    emit_release_registers(emitter, saved_top);
}

void generate_delete(Emitter *emitter, const Node *node) {
    Register result = emitter->top;
    if (node->kind == NODE_OPTIONAL_CHAIN) {
        generate_optional_chain(emitter, node, generate_delete, 1, VALUE_TRUE);
    } else if (node->kind == NODE_IDENTIFIER && node->identifier.variable) {
        emit_value(emitter, result, VALUE_FALSE);
    } else if (node->kind == NODE_IDENTIFIER) {
        EMIT(emitter, delete_global, .result = result, .key = name_get_key(node->identifier.name));
    } else if (node->kind == NODE_DYNAMIC_NAME) {
        dynamic_name_delete(emitter, node);
    } else if (node_is_property(node)) {
        if (node->kind == NODE_MEMBER &&
            key_is_hidden(get_member_key(emitter->compilation, node->member.name)))
            compilation_fail(emitter->compilation, node->offset,
                             "a hidden property cannot be deleted");
        Register object = generate_member_object(emitter, node, 0),
                 key = generate_member_key(emitter, node);
        if (node->index.object->kind == NODE_SUPER)
            generate_throw(emitter, node, ERROR_REFERENCE, "Cannot delete a property of super",
                           NULL);
        emit_position(emitter, node->offset);
        EMIT(emitter, delete_element, .result = result, .object = object, .key = key);
    } else {
        generate_side_effects(emitter, node);
        emit_value(emitter, result, VALUE_TRUE);
    }
    emit_release_registers(emitter, result + 1);
}

/* Prepares `target` for a read followed by a write, so that its key is converted only once. */
static Lvalue lvalue_prepare_for_update(Emitter *emitter, const Node *target,
                                        AssignmentMask later_assignments) {
    Lvalue lvalue = lvalue_prepare(emitter, target, later_assignments);
    if (target->kind == NODE_INDEX && (lvalue.kind == LVALUE_KEYED || lvalue.kind == LVALUE_SUPER))
        lvalue.key = convert_key(emitter, target->index.key, lvalue.key, lvalue.object);
    return lvalue;
}

static Register lvalue_push(Emitter *emitter, const Lvalue *lvalue) {
    Register result = emitter->top;
    lvalue_load(emitter, lvalue, result);
    emit_release_registers(emitter, result + 1);
    return result;
}

static Register generate_update(Emitter *emitter, const Node *node, bool is_used) {
    Lvalue lvalue = lvalue_prepare_for_update(emitter, node->operand, 0);
    Register new_value, old_value;
    bool is_direct = reference_is_writable_register(emitter, node->operand, &new_value);
    if (!is_direct)
        new_value = lvalue_push(emitter, &lvalue);
    old_value = new_value;
    emit_position(emitter, node->offset);
    bool needs_old_value = is_used && !(node->flags & NODE_IS_PREFIX);
    if (needs_old_value) {
        old_value = is_direct ? emitter->top : new_value;
        EMIT(emitter, to_numeric, .result = old_value, .operand = new_value);
        new_value = is_direct ? new_value : emitter->top;
    }
    if (node->op == OPERATOR_ADD)
        EMIT(emitter, increment, .result = new_value, .operand = old_value);
    else
        EMIT(emitter, decrement, .result = new_value, .operand = old_value);
    if (!is_direct)
        lvalue_store(emitter, &lvalue, new_value);
    return old_value;
}

static Register generate_logical_assignment(Emitter *emitter, const Node *node) {
    Lvalue lvalue = lvalue_prepare_for_update(emitter, node->assign.target,
                                              node_get_assignments(node->assign.value));
    Label end = {};
    Register value = lvalue_push(emitter, &lvalue);
    generate_short_circuit(emitter, node->op, value, &end);
    emit_release_registers(emitter, value);
    lvalue_store(emitter, &lvalue, push_expression(emitter, node->assign.value));
    label_bind(emitter, &end);
    return value;
}

static Register generate_compound_assignment(Emitter *emitter, const Node *node) {
    const Node *target = node->assign.target, *value = node->assign.value;
    Register result;
    if (reference_is_writable_register(emitter, target, &result)) {
        generate_operation(emitter, node,
                           generate_operand(emitter, target, node_get_assignments(value)), value,
                           result);
        return result;
    }
    Lvalue lvalue = lvalue_prepare_for_update(emitter, target, node_get_assignments(value));
    result = lvalue_push(emitter, &lvalue);
    generate_operation(emitter, node, result, value, result);
    emit_release_registers(emitter, result + 1);
    lvalue_store(emitter, &lvalue, result);
    return result;
}

Register generate_assignment(Emitter *emitter, const Node *node, bool is_used) {
    if (node->kind == NODE_UPDATE)
        return generate_update(emitter, node, is_used);
    if (operator_is_logical(node->op))
        return generate_logical_assignment(emitter, node);
    if (node->op != OPERATOR_NONE)
        return generate_compound_assignment(emitter, node);
    const Node *target = node->assign.target;
    Register value;
    if (reference_is_writable_register(emitter, target, &value)) {
        generate_expression(emitter, node->assign.value, value);
    } else if (node_is_pattern(target)) {
        value = generate_operand(emitter, node->assign.value, node_get_assignments(target));
        generate_binding(emitter, target, value);
    } else {
        Lvalue lvalue = lvalue_prepare(emitter, target, node_get_assignments(node->assign.value));
        value = generate_operand(emitter, node->assign.value, 0);
        lvalue_store(emitter, &lvalue, value);
    }
    return value;
}
