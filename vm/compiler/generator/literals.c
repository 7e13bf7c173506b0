/* Generates array, object and template literals. */
#include "vm/compiler/generator/generator.h"
#include "vm/runtime/array.h"

/* The maximum number of a literal's values that are held in registers at the same time. */
enum { MAX_BATCH_SIZE = SHAPE_MAX_SHARED_KEYS };

/* Returns a Vector of the values in `list`, or NULL if it is empty or has a non-constant
 * element. */
static Vector *create_constant_elements(const Node *list) {
    size_t count = 0;
    for (const Node *node = list; node; node = node->next, count++)
        if (node->kind != NODE_VALUE || value_is_hole(node->value))
            return NULL;
    Vector *vector = count ? vector_new(count) : NULL;
    for (size_t i = 0; list; list = list->next)
        slot_init(&vector->values[i++], list->value);
    return vector;
}

void generate_append_remaining(Emitter *emitter, Register array, Register iterator) {
    Label body = {}, next = {};
    Register value = emitter->top;
    emit_goto(emitter, &next);
    emit_set_top(emitter, value + 1U);
    label_bind_loop_header(emitter, &body, label_is_used(&next));
    EMIT(emitter, append, .array = array, .value = value);
    emit_release_registers(emitter, value);
    label_bind(emitter, &next);
    EMIT_JUMP(emitter, &body, iterator_next, .result = value, .iterator = iterator,
              .index = iterator + 1);
    emit_release_registers(emitter, value);
}

void generate_array(Emitter *emitter, const Node *list, Register result) {
    const Vector *elements = create_constant_elements(list);
    if (elements) {
        EMIT(emitter, new_constant_array, .result = result,
             .elements = emit_constant(emitter, value_from_cell(elements)));
        return;
    }
    Register first = emitter->top;
    uint16_t count = 0;
    for (; list && list->kind != NODE_SPREAD && count < MAX_BATCH_SIZE; list = list->next, count++)
        push_expression(emitter, list);
    Register array = list ? first : result;
    EMIT(emitter, new_array, .result = array, .first = first, .count = count);
    for (; list; list = list->next) {
        emit_release_registers(emitter, array + 1);
        Register value =
            generate_operand(emitter, list->kind == NODE_SPREAD ? list->operand : list, 0);
        if (list->kind == NODE_SPREAD)
            generate_append_remaining(emitter, array,
                                      generate_iterator(emitter, list, value, array + 1));
        else
            EMIT(emitter, append, .array = array, .value = value);
    }
    emit_move(emitter, result, array);
}

static void emit_object(Emitter *emitter, Register result, const Key *keys, uint32_t count,
                        uint32_t capacity) {
    Value shape = value_from_cell(shape_get_literal_shape(keys, count, capacity));
    EMIT(emitter, new_object, .result = result, .first = (Register)(emitter->top - count),
         .count = (uint16_t)count, .shape = emit_constant(emitter, shape));
}

void generate_empty_object(Emitter *emitter, Register result) {
    emit_object(emitter, result, NULL, 0, EMPTY_OBJECT_CAPACITY);
}

/* Evaluates the value of `property`. An anonymous function or class under a computed key is named
 * from the register `key`. */
static Register generate_property_value(Emitter *emitter, const Node *property, Register key) {
    const Node *value = property->property.value;
    if (!value)
        return emit_push_undefined(emitter, 1);
    if (!(property->flags & NODE_IS_COMPUTED) || !node_is_anonymous(value))
        return generate_operand(emitter, value, 0);
    Register result = emitter->top;
    if (value->kind == NODE_CLASS) {
        generate_class(emitter, value->class, emit_push_register(emitter, key));
        return result + 1;
    }
    push_expression(emitter, value);
    Register prefix = emit_push_value(
        emitter, key_get_value(key_from_view(property_get_name_prefix(property->property_kind))));
    CALL_HELPER(emitter, "nameFunction", result, key, prefix);
    return result;
}

static void define_member(Emitter *emitter, const Node *property, Register object, Register key,
                          Register value, bool is_enumerable) {
    Attributes attributes = ATTRIBUTE_CONFIGURABLE | (is_enumerable ? ATTRIBUTE_ENUMERABLE : 0);
    PropertyKind kind = property->property_kind;
    if (property->flags & NODE_IS_COMPUTED && property->flags & NODE_IS_STATIC)
        CALL_HELPER(emitter, "checkStaticKey", key);
    Register window =
        begin_helper_call(emitter, kind == PROPERTY_METHOD ? "$defineValue" : "$defineAccessor");
    emit_push_register(emitter, object);
    emit_push_register(emitter, key);
    if (kind == PROPERTY_SETTER)
        emit_push_value(emitter, VALUE_HOLE);
    emit_push_register(emitter, value);
    if (kind == PROPERTY_GETTER)
        emit_push_value(emitter, VALUE_HOLE);
    emit_push_value(
        emitter,
        value_from_int(kind == PROPERTY_METHOD ? attributes | ATTRIBUTE_WRITABLE : attributes));
    finish_call(emitter, window);
}

void generate_property(Emitter *emitter, const Node *property, Register object,
                       bool is_enumerable) {
    Register saved_top = emitter->top, key = 0;
    PropertyKind kind = property->property_kind;
    const Node *value_node = property->property.value;
    bool is_data_property = is_enumerable && kind != PROPERTY_GETTER && kind != PROPERTY_SETTER;
    Key name;
    bool is_named = is_data_property && !(property->flags & NODE_IS_COMPUTED) &&
                    key_is_named(emitter, property->property.key, &name);
    if (!is_named)
        key = generate_key(emitter, property->property.key,
                           value_node ? node_get_assignments(value_node) : 0);
    Register value = generate_property_value(emitter, property, key);
    emit_position(emitter, property->offset);
    bool is_private = property->property.key->kind == NODE_PRIVATE_NAME;
    if (is_private)
        name = use_private_name(emitter, key);
    if (kind == PROPERTY_PROTOTYPE)
        CALL_HELPER(emitter, "setLiteralPrototype", object, value);
    else if (is_named || is_private)
        EMIT(emitter, define_property, .value = value, .object = object, .key = name);
    else if (is_data_property)
        EMIT(emitter, define_element, .value = value, .object = object, .key = key);
    else
        define_member(emitter, property, object, key, value, is_enumerable);
    emit_release_registers(emitter, saved_top);
}

/* Returns the home object variable of the methods in `list`, or NULL if none uses `super`. */
static Variable *find_used_home_object(const Node *list) {
    for (; list; list = list->next) {
        if (list->kind == NODE_PROPERTY && property_is_method(list)) {
            Variable *home_object = list->property.value->function->info->context->home_object;
            return home_object->is_used ? home_object : NULL;
        }
    }
    return NULL;
}

static bool is_batchable_property(const Emitter *emitter, const Node *property, Key *keys,
                                  uint32_t count) {
    if (property->kind != NODE_PROPERTY || property->flags & NODE_IS_COMPUTED ||
        (property->property_kind != PROPERTY_VALUE && property->property_kind != PROPERTY_METHOD) ||
        !key_is_named(emitter, property->property.key, &keys[count]))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (key_equals(keys[i], keys[count]))
            return false;
    return true;
}

/* Creates the object with the leading batchable properties of `list`, and returns the remaining
 * properties. */
static const Node *generate_batched_properties(Emitter *emitter, const Node *list, Register result,
                                               bool allows_batching) {
    Key keys[MAX_BATCH_SIZE];
    Register first = emitter->top;
    uint32_t count = 0;
    for (; allows_batching && list && count < MAX_BATCH_SIZE &&
           is_batchable_property(emitter, list, keys, count);
         list = list->next, count++)
        push_expression(emitter, list->property.value);
    size_t capacity = count;
    for (const Node *node = list; node; node = node->next)
        capacity += node->kind == NODE_SPREAD ? EMPTY_OBJECT_CAPACITY
                                              : node->property_kind != PROPERTY_PROTOTYPE;
    emit_object(emitter, list ? first : result, keys, count,
                capacity ? (uint32_t)size_min(capacity, MAX_BATCH_SIZE) : EMPTY_OBJECT_CAPACITY);
    return list;
}

void generate_object(Emitter *emitter, const Node *node, Register result) {
    Variable *home_object = find_used_home_object(node->list);
    Register object = emitter->top;
    const Node *property = generate_batched_properties(emitter, node->list, result, !home_object);
    if (!property)
        return;
    if (home_object)
        variable_bind_register(emitter, home_object, object);
    for (; property; property = property->next) {
        emit_release_registers(emitter, object + 1);
        if (property->kind == NODE_SPREAD) {
            Register source = generate_operand(emitter, property->operand, 0);
            emit_position(emitter, property->offset);
            CALL_HELPER(emitter, "copyDataProperties", object, source);
        } else {
            generate_property(emitter, property, object, true);
        }
    }
    emit_move(emitter, result, object);
}

/* Concatenates up to MAX_BATCH_SIZE template parts, starting at `part`, and returns the remaining
 * parts. */
static const Node *concatenate_parts(Emitter *emitter, const Node *part, Register result) {
    Register first = emitter->top;
    for (; part && emitter->top - first < MAX_BATCH_SIZE; part = part->next) {
        if (part->kind != NODE_TEMPLATE_TEXT) {
            Register string = emitter->top, value = generate_operand(emitter, part, 0);
            emit_position(emitter, part->offset);
            EMIT(emitter, to_string, .result = string, .operand = value);
            emit_release_registers(emitter, string + 1);
        } else if (part->text.cooked->text.length || (emitter->top == first && !part->next)) {
            emit_push_value(emitter, name_get_string(part->text.cooked));
        }
    }
    if (part)
        result = first;
    if (emitter->top == first + 1)
        emit_move(emitter, result, first);
    else
        EMIT(emitter, concatenate, .result = result, .first = first,
             .count = (uint16_t)(emitter->top - first));
    return part;
}

void generate_template(Emitter *emitter, const Node *node, Register result) {
    Register first = emitter->top;
    for (const Node *rest = concatenate_parts(emitter, node->list, result); rest;) {
        emit_release_registers(emitter, first + 1);
        rest = concatenate_parts(emitter, rest, first + 1);
        EMIT(emitter, add, .result = rest ? first : result, .left = first, .right = first + 1);
    }
}

static void push_template_strings(Emitter *emitter, const Node *parts, bool is_raw) {
    size_t count = 0;
    for (const Node *part = parts; part; part = part->next)
        count += part->kind == NODE_TEMPLATE_TEXT;
    Vector *strings = vector_new(count);
    for (size_t i = 0; parts; parts = parts->next) {
        if (parts->kind != NODE_TEMPLATE_TEXT)
            continue;
        Name *text = is_raw ? parts->text.raw : parts->text.cooked;
        slot_init(&strings->values[i++], text ? name_get_string(text) : VALUE_UNDEFINED);
    }
    EMIT(emitter, new_constant_array, .result = emitter->top,
         .elements = emit_constant(emitter, value_from_cell(strings)));
}

/* Each call site caches its template object in a Box in the constant pool. */
void generate_template_object(Emitter *emitter, const Node *node) {
    Box *box = cell_new(CELL_BOX, sizeof(Box));
    slot_init(&box->content, VALUE_UNDEFINED);
    Label cached_label = {};
    Register object = emit_push_value(emitter, value_from_cell(box));
    EMIT(emitter, get_box, .result = object, .box = object);
    EMIT_JUMP(emitter, &cached_label, jump_not_nullish, .operand = object);
    emit_release_registers(emitter, object);
    begin_helper_call(emitter, "newTemplateObject");
    push_template_strings(emitter, node->call.arguments, false);
    push_template_strings(emitter, node->call.arguments, true);
    finish_call(emitter, object);
    Register site = emit_push_value(emitter, value_from_cell(box));
    EMIT(emitter, set_box, .box = site, .value = object);
    emit_release_registers(emitter, site);
    label_bind(emitter, &cached_label);
}
