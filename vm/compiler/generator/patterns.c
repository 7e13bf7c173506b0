/* Generates destructuring. Each element's target is evaluated before its value is fetched. */
#include "vm/compiler/generator/generator.h"

void generate_default_initializer(Emitter *emitter, const Node *element, Register value) {
    if (element->kind != NODE_DEFAULT)
        return;
    Label present_label = {};
    EMIT_JUMP(emitter, &present_label, jump_not_identical, .operand = value,
              .value = VALUE_UNDEFINED);
    generate_expression(emitter, element->assign.value, value);
    label_bind(emitter, &present_label);
}

typedef struct {
    const Node *node;
    Lvalue lvalue;
    Register value; /* the register that receives the fetched value */
} Element;

static Element element_prepare(Emitter *emitter, const Node *node) {
    const Node *target = element_get_target(node);
    Element element = {.node = node};
    if (!node_is_pattern(target))
        element.lvalue = lvalue_prepare(emitter, target, node_get_assignments(node));
    /* A variable that is being initialized and has no dead zone is unobservable, so the value can
     * be fetched directly into its register. */
    if (!reference_is_writable_register(emitter, target, &element.value) ||
        target->reference != REFERENCE_INITIALIZER || target->identifier.variable->has_dead_zone)
        element.value = emitter->top;
    return element;
}

static void element_assign(Emitter *emitter, const Element *element) {
    const Node *target = element_get_target(element->node);
    generate_default_initializer(emitter, element->node, element->value);
    if (node_is_pattern(target))
        generate_binding(emitter, target, element->value);
    else
        lvalue_store(emitter, &element->lvalue, element->value);
}

/* `excluded_keys` is the register of the array of keys that the rest element omits, or 0 if there
 * is no rest element. */
static void bind_property(Emitter *emitter, const Node *property, Register object,
                          Register excluded_keys) {
    const Node *key = property->property.key;
    Lvalue source = {.kind = LVALUE_NAMED, .node = property, .object = object};
    if (excluded_keys || !key_is_named(emitter, key, &source.name)) {
        source.kind = LVALUE_KEYED;
        source.key = generate_key(emitter, key, node_get_assignments(property->property.value));
    }
    if (excluded_keys)
        EMIT(emitter, append, .array = excluded_keys, .value = source.key);
    Element element = element_prepare(emitter, property->property.value);
    lvalue_load(emitter, &source, element.value);
    element_assign(emitter, &element);
}

static void bind_object_pattern(Emitter *emitter, const Node *pattern, Register object) {
    const Node *first = pattern->list, *last = first;
    while (last && last->next)
        last = last->next;
    bool has_rest = last && last->kind == NODE_REST;
    /* In other cases the first property load throws, with a more specific message. */
    if (!first || first->kind == NODE_REST || first->flags & NODE_IS_COMPUTED) {
        Label non_nullish_label = {};
        EMIT_JUMP(emitter, &non_nullish_label, jump_not_nullish, .operand = object);
        generate_throw(emitter, pattern, ERROR_TYPE, "Cannot destructure null or undefined", NULL);
        label_bind(emitter, &non_nullish_label);
    }
    Register excluded_keys = has_rest ? emitter->top : 0;
    if (has_rest)
        generate_array(emitter, NULL, excluded_keys);
    Register saved_top = emitter->top;
    for (const Node *node = first; node; node = node->next) {
        if (node->kind == NODE_REST) {
            Element element = element_prepare(emitter, node);
            Register rest = emitter->top;
            generate_empty_object(emitter, rest);
            CALL_HELPER(emitter, "copyDataProperties", rest, object, excluded_keys);
            emit_move(emitter, element.value, rest);
            element_assign(emitter, &element);
        } else {
            bind_property(emitter, node, object, excluded_keys);
        }
        emit_release_registers(emitter, saved_top);
    }
}

/* A code range of an array pattern in which an exception closes the iterator. The ranges exclude
 * the iterator_next instructions. */
typedef struct ProtectedRange {
    uint32_t start, end;
    struct ProtectedRange *next;
} ProtectedRange;

static void add_protected_range(Emitter *emitter, uint32_t start, ProtectedRange **ranges) {
    uint32_t end = emit_handler_boundary(emitter);
    if (start == end)
        return;
    ProtectedRange *range = COMPILATION_NEW(emitter->compilation, ProtectedRange);
    *range = (ProtectedRange){start, end, *ranges};
    *ranges = range;
}

/* An exhausted `iterator` is replaced by an empty array, which yields no values and needs no
 * closing. */
static void fetch_next_value(Emitter *emitter, Register iterator, Register value) {
    Label fetched_label = {};
    EMIT_JUMP(emitter, &fetched_label, iterator_next, .result = value, .iterator = iterator,
              .index = iterator + 1);
    generate_array(emitter, NULL, iterator);
    emit_value(emitter, value, VALUE_UNDEFINED);
    label_bind(emitter, &fetched_label);
}

static void bind_array_element(Emitter *emitter, const Node *node, Register iterator,
                               ProtectedRange **ranges) {
    if (node->kind == NODE_HOLE) {
        fetch_next_value(emitter, iterator, emitter->top);
        return;
    }
    uint32_t start = emit_handler_boundary(emitter);
    Element element = element_prepare(emitter, node);
    add_protected_range(emitter, start, ranges);
    emit_position(emitter, node->offset);
    if (node->kind == NODE_REST) {
        generate_array(emitter, NULL, element.value);
        generate_append_remaining(emitter, element.value, iterator);
        generate_array(emitter, NULL, iterator);
    } else {
        fetch_next_value(emitter, iterator, element.value);
    }
    start = emit_handler_boundary(emitter);
    element_assign(emitter, &element);
    add_protected_range(emitter, start, ranges);
}

static void bind_array_pattern(Emitter *emitter, const Node *pattern, Register iterable) {
    Register iterator = generate_iterator(emitter, pattern, iterable, emitter->top);
    ProtectedRange *ranges = NULL;
    ControlScope control;
    control_enter(emitter, &control, NULL, true);
    for (const Node *node = pattern->list; node; node = node->next) {
        bind_array_element(emitter, node, iterator, &ranges);
        emit_release_registers(emitter, control.base);
    }
    control_leave(emitter, &control);
    if (ranges) {
        emit_goto(emitter, &control.break_label);
        for (; ranges; ranges = ranges->next)
            emit_handler(emitter, ranges->start, ranges->end, control.base);
        generate_iterator_cleanup(emitter, &control, iterator, false);
        label_bind(emitter, &control.break_label);
    }
    EMIT(emitter, iterator_close, .iterator = iterator);
}

void generate_binding(Emitter *emitter, const Node *target, Register value) {
    Register saved_top = emitter->top;
    if (target->kind == NODE_ARRAY_PATTERN) {
        bind_array_pattern(emitter, target, value);
    } else if (target->kind == NODE_OBJECT_PATTERN) {
        bind_object_pattern(emitter, target, value);
    } else if (target->kind == NODE_IDENTIFIER && target->reference == REFERENCE_INITIALIZER &&
               target->identifier.variable) {
        variable_initialize(emitter, target->identifier.variable, value);
    } else {
        Lvalue lvalue = lvalue_prepare(emitter, target, 0);
        lvalue_store(emitter, &lvalue, value);
    }
    emit_release_registers(emitter, saved_top);
}
