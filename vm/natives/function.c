/* The natives through which the library reads a function's Code. */

#include "vm/natives/native.h"
#include "vm/runtime/array.h"
#include "vm/runtime/closure.h"

/* Returns the Code of `function`, or NULL for a native. */
static Code *get_code(Value function) {
    Closure *closure = value_to_cell(function);
    return closure->header.kind == CELL_CLOSURE ? slot_get_cell(closure->code) : NULL;
}

/* Returns the source text of a function, or undefined for a builtin. */
static Value get_function_source(Call call) {
    Code *code = get_code(call.arguments[0]);
    if (!code || slot_is_null(code->script))
        return VALUE_UNDEFINED;
    return string_get_substring(code_get_script(code, SCRIPT_SOURCE), code->source_start,
                                code->source_end);
}

static Value is_class(Call call) {
    Code *code = get_code(call.arguments[0]);
    return value_from_bool(code && code->traits & CODE_CLASS);
}

/* Takes (bound, target, length, target name) and defines the properties of a bound function on the
 * new closure `bound`. */
static Value finish_binding(Call call) {
    Object *bound = value_to_cell(call.arguments[0]);
    Value suffix =
        value_is_string(call.arguments[3]) ? call.arguments[3] : atom_get_value(ATOM_EMPTY);
    Value name = string_concat(string_from_view(STRING_VIEW("bound ")), suffix);
    const ValueSlot values[] = {{call.arguments[2]}, {name}, {call.arguments[1]}};
    const Key keys[] = {NAME_KEY(length), NAME_KEY(name), HIDDEN_KEY(target)};
    const Attributes attributes[] = {ATTRIBUTE_CONFIGURABLE, ATTRIBUTE_CONFIGURABLE,
                                     ATTRIBUTES_DEFAULT};
    /* Defining a property would first create the lazy `length` and `name`. */
    Shape *shape = object_is_lazy(bound)
                       ? shape_get_initial(object_get_prototype(bound), CELL_OBJECT, 0)
                       : NULL;
    for (size_t i = 0; shape && i < COUNT_OF(keys); i++)
        shape = shape_add_key(shape, keys[i], attributes[i]);
    if (shape) {
        slot_store_ref(bound, &bound->overflow,
                       vector_from_values(values, COUNT_OF(values), COUNT_OF(values)));
        slot_store_ref(bound, &bound->shape, shape);
    } else {
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            object_define_property(bound, keys[i], (Property){values[i].value, attributes[i]});
    }
    return call.arguments[0];
}

/* Takes (target) and returns its own `length` property, or 0. */
static Value get_own_length(Call call) {
    if (value_is_proxy(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    Property length = {value_from_int(0), 0};
    object_get_own_property(value_to_cell(call.arguments[0]), NAME_KEY(length), &length);
    return length.attributes & ATTRIBUTE_ACCESSOR ? NATIVE_USE_FALLBACK : length.value;
}

const NativeEntry function_natives[] = {
    {"getFunctionSource", get_function_source},
    {"isClass", is_class},
    {"finishBinding", finish_binding},
    {"getOwnLength", get_own_length},
    {},
};
