/* Generates `with` statements, names that a scope object may bind, and the scopes of direct eval.
 */
#include "vm/compiler/direct_eval.h"
#include "vm/compiler/generator/generator.h"
#include "vm/runtime/array.h"

static Name *get_name(const Node *node) {
    return node->dynamic.identifier->identifier.name;
}

static void branch_on_name(Emitter *emitter, Register object, Name *name, bool is_present,
                           Label *label) {
    Register key = emit_push_value(emitter, name_get_string(name));
    EMIT(emitter, has_property, .result = key, .key = key, .object = object);
    EMIT_JUMP_WITH_LAYOUT(emitter, label, jump_true, is_present ? OP_jump_true : OP_jump_not_true,
                          .operand = key);
    emit_release_registers(emitter, key);
}

static void branch_on_unscopable(Emitter *emitter, Register object, Name *name, Label *blocked,
                                 Label *unblocked) {
    Register list = emitter->top;
    EMIT(emitter, get_property, .result = list, .object = object, .key = SYMBOL_KEY(unscopables));
    EMIT_JUMP(emitter, unblocked, jump_not_type, .operand = list,
              .mask = TYPE_OBJECT | TYPE_FUNCTION);
    EMIT(emitter, get_property, .result = list, .object = list, .key = name_get_key(name));
    EMIT_JUMP(emitter, blocked, jump_true, .operand = list);
    emit_release_registers(emitter, list);
}

Lvalue dynamic_name_prepare(Emitter *emitter, const Node *node) {
    Register object = emitter->top;
    Label found = {};
    emit_position(emitter, node->offset);
    for (const VariableList *entry = node->dynamic.objects; entry; entry = entry->next) {
        Label next = {};
        variable_load(emitter, entry->variable, object);
        branch_on_name(emitter, object, get_name(node), false, &next);
        if (entry->variable->kind == DECLARE_WITH_OBJECT)
            branch_on_unscopable(emitter, object, get_name(node), &next, &found);
        emit_goto(emitter, &found);
        emit_release_registers(emitter, object);
        label_bind(emitter, &next);
    }
    emit_push_undefined(emitter, 1);
    label_bind(emitter, &found);
    return (Lvalue){.kind = LVALUE_DYNAMIC,
                    .node = node,
                    .object = object,
                    .name = name_get_key(get_name(node))};
}

/* The property may have been deleted since the lookup. That throws in strict mode, and otherwise
 * falls through. */
static void branch_if_still_present(Emitter *emitter, const Lvalue *lvalue, Label *label) {
    branch_on_name(emitter, lvalue->object, get_name(lvalue->node), true, label);
    if (emitter->function->node->is_strict)
        emit_throw(emitter, ERROR_REFERENCE, error_format("%k is not defined", lvalue->name));
}

void dynamic_name_load(Emitter *emitter, const Lvalue *lvalue, GlobalMode mode, Register result) {
    const Node *identifier = lvalue->node->dynamic.identifier;
    Label static_label = {}, present = {}, end = {};
    Register value = emit_push_undefined(emitter, 1);
    EMIT_JUMP(emitter, &static_label, jump_nullish, .operand = lvalue->object);
    branch_if_still_present(emitter, lvalue, &present);
    emit_goto(emitter, &end);
    label_bind(emitter, &present);
    EMIT_WITH_LAYOUT(emitter, get_property,
                     key_equals(lvalue->name, NAME_KEY(length)) ? OP_get_length : OP_get_property,
                     .result = value, .object = lvalue->object, .key = lvalue->name);
    emit_goto(emitter, &end);
    label_bind(emitter, &static_label);
    if (identifier->identifier.variable)
        generate_load(emitter, identifier, value);
    else
        generate_global_load(emitter, identifier, mode, value);
    label_bind(emitter, &end);
    emit_move(emitter, result, value);
}

void dynamic_name_store(Emitter *emitter, const Lvalue *lvalue, Register value) {
    Label static_label = {}, present = {}, end = {};
    EMIT_JUMP(emitter, &static_label, jump_nullish, .operand = lvalue->object);
    branch_if_still_present(emitter, lvalue, &present);
    label_bind(emitter, &present);
    EMIT(emitter, set_property, .value = value, .object = lvalue->object, .key = lvalue->name);
    emit_goto(emitter, &end);
    label_bind(emitter, &static_label);
    generate_store(emitter, lvalue->node->dynamic.identifier, value);
    label_bind(emitter, &end);
}

void dynamic_name_delete(Emitter *emitter, const Node *node) {
    Label static_label = {}, end = {};
    Register object = dynamic_name_prepare(emitter, node).object;
    EMIT_JUMP(emitter, &static_label, jump_nullish, .operand = object);
    Register key = emit_push_value(emitter, name_get_string(get_name(node)));
    EMIT(emitter, delete_element, .result = object, .object = object, .key = key);
    emit_goto(emitter, &end);
    emit_release_registers(emitter, object);
    label_bind(emitter, &static_label);
    generate_delete(emitter, node->dynamic.identifier);
    label_bind(emitter, &end);
}

/* `this` is the object of a `with` statement, but never an eval object. */
void dynamic_name_push_callee(Emitter *emitter, const Node *node) {
    Lvalue lvalue = dynamic_name_prepare(emitter, node);
    Register callee = emitter->top;
    dynamic_name_load(emitter, &lvalue, GLOBAL_DEFAULT, callee);
    for (const VariableList *entry = node->dynamic.objects; entry; entry = entry->next) {
        if (entry->variable->kind != DECLARE_EVAL_OBJECT)
            continue;
        Label other = {};
        Register object = variable_load_operand(emitter, entry->variable);
        EMIT_JUMP(emitter, &other, jump_not_strict_equal, .left = lvalue.object, .right = object);
        emit_release_registers(emitter, callee + 1);
        emit_value(emitter, lvalue.object, VALUE_UNDEFINED);
        label_bind(emitter, &other);
    }
    EMIT(emitter, move_two, .result = lvalue.object, .first = callee, .second = lvalue.object);
}

void generate_with(Emitter *emitter, const Node *statement) {
    Register object = emitter->top;
    Register value = generate_operand(emitter, statement->with_statement.object, 0);
    emit_position(emitter, statement->offset);
    finish_result(emitter, object, CALL_HELPER(emitter, "$toObject", value), object);
    variable_bind_register(emitter, statement->with_statement.scope->declarations->variable,
                           object);
    generate_statement(emitter, statement->with_statement.body);
    emit_release_registers(emitter, object);
}

void generate_eval_object(Emitter *emitter, const Scope *scope) {
    const Declaration *object = scope->declarations;
    while (object->kind != DECLARE_EVAL_OBJECT)
        object = object->next;
    Register window = begin_helper_call(emitter, "$newObject");
    emit_push_value(emitter, VALUE_NULL);
    variable_bind_register(emitter, object->variable, finish_call(emitter, window));
}

void generate_eval_var(Emitter *emitter, const Variable *variable) {
    Label present = {};
    Register saved_top = emitter->top;
    Register object = variable_load_operand(emitter, variable->outer_storage);
    branch_on_name(emitter, object, variable->name, true, &present);
    Register value = emit_push_undefined(emitter, 1);
    EMIT(emitter, set_property, .value = value, .object = object,
         .key = name_get_key(variable->name));
    emit_release_registers(emitter, saved_top);
    label_bind(emitter, &present);
}

Value create_eval_descriptor(Emitter *emitter, const Node *node) {
    size_t length = DESCRIPTOR_FIELD_COUNT;
    for (const EvalBinding *binding = node->eval_scope.bindings; binding; binding = binding->next)
        length += 2;
    Vector *descriptor = vector_new(length);
    ValueSlot *fields = descriptor->values;
    const FunctionContext *context = emitter->function->context;
    slot_init(&fields[DESCRIPTOR_CONTEXT_KIND], value_from_int(context->function->node->kind));
    slot_init(&fields[DESCRIPTOR_IS_STRICT], value_from_bool(node->eval_scope.is_strict));
    slot_init(&fields[DESCRIPTOR_FILE_ID], emitter->compilation->file_id);
    slot_init(&fields[DESCRIPTOR_HAS_FIELDS],
              value_from_bool(context->class && context->class->instance_fields));
    fields += DESCRIPTOR_FIELD_COUNT;
    for (const EvalBinding *binding = node->eval_scope.bindings; binding; binding = binding->next) {
        BindingInfo info = binding->info;
        info.capture_index = variable_get_capture_source(emitter, binding->variable).index;
        info.is_boxed = variable_is_accessed_by_box(binding->variable);
        slot_init(fields++, declaration_is_scope_object(info.kind)
                                ? VALUE_UNDEFINED
                                : name_get_string(binding->name));
        slot_init(fields++, value_from_int(info.bits));
    }
    return value_from_cell(descriptor);
}
