/* Creates errors and formats their messages. vm/interpreter/unwind.c throws them. */
#include "vm/runtime/error.h"
#include "vm/runtime/array.h"
#include "vm/runtime/bigint.h"
#include "vm/runtime/builder.h"
#include "vm/runtime/convert.h"
#include "vm/runtime/number.h"

#include <stdarg.h>

enum { MAX_DESCRIBED_LIMBS = 4, MAX_QUOTED_UNITS = 80 };

static void append_number(Builder *builder, Value number) {
    char buffer[NUMBER_TEXT_SIZE];
    builder_append(builder, number_to_view(number, buffer));
}

static void append_function_name(Builder *builder, Value function, StringView default_name) {
    Property name;
    bool named = value_is_object(function) &&
                 object_get_own_property(value_to_cell(function), NAME_KEY(name), &name) &&
                 value_is_string(name.value) && string_get_length(name.value) > 0;
    builder_append(builder, named ? string_get_view(name.value) : default_name);
}

static void append_description(Builder *builder, Value value) {
    if (value_is_string(value)) {
        StringView text = string_get_view(value);
        builder_append_unit(builder, '"');
        builder_append(builder, view_get_range(text, 0, size_min(text.length, MAX_QUOTED_UNITS)));
        builder_append(builder,
                       text.length > MAX_QUOTED_UNITS ? STRING_VIEW("...\"") : STRING_VIEW("\""));
    } else if (value_is_symbol(value)) {
        const Symbol *symbol = value_to_cell(value);
        bool private = symbol->header.flags & SYMBOL_PRIVATE;
        builder_append(builder, private ? STRING_VIEW("") : STRING_VIEW("Symbol("));
        if (value_is_string(symbol->description.value))
            builder_append(builder, string_get_view(symbol->description.value));
        builder_append(builder, private ? STRING_VIEW("") : STRING_VIEW(")"));
    } else if (value_is_bigint(value)) {
        /* Formatting a long BigInt takes superlinear time. */
        bool is_long = value_to_bigint(value)->length > MAX_DESCRIBED_LIMBS;
        builder_append(builder,
                       is_long ? STRING_VIEW("...") : string_get_view(primitive_to_string(value)));
        builder_append_unit(builder, 'n');
    } else if (value_is_callable(value)) {
        append_function_name(builder, value, STRING_VIEW("(anonymous function)"));
    } else if (value_is_object(value)) {
        Property constructor = {VALUE_UNDEFINED, 0};
        object_find_property(value_to_cell(value), NAME_KEY(constructor), &constructor);
        builder_append(builder, STRING_VIEW("#<"));
        append_function_name(builder, constructor.value, STRING_VIEW("Object"));
        builder_append_unit(builder, '>');
    } else {
        builder_append(builder, string_get_view(primitive_to_string(value)));
    }
}

static void append_key(Builder *builder, Key key) {
    Value name = key_get_value(key);
    if (value_is_string(name))
        builder_append(builder, string_get_view(name));
    else
        append_description(builder, name);
}

static Value format_arguments(const char *format, va_list arguments) {
    Builder builder;
    builder_init(&builder);
    for (; *format; format++) {
        switch (*format == '%' ? *++format : 0) {
        case 's':
            builder_append(&builder, view_from_ascii(va_arg(arguments, const char *)));
            break;
        case 'u':
            append_number(&builder, value_from_uint(va_arg(arguments, uint32_t)));
            break;
        case 'k':
            append_key(&builder, va_arg(arguments, Key));
            break;
        case 't':
            builder_append(&builder, string_get_view(va_arg(arguments, Value)));
            break;
        case 'v':
            append_description(&builder, va_arg(arguments, Value));
            break;
        default:
            builder_append_unit(&builder, (uint8_t)*format);
        }
    }
    return builder_finish(&builder);
}

Value error_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Value text = format_arguments(format, arguments);
    va_end(arguments);
    return text;
}

Value error_new(ErrorType type, Value message) {
    static const char *const names[] = {"Error",          "TypeError",   "RangeError",
                                        "ReferenceError", "SyntaxError", "URIError",
                                        "InternalError"};
    Value stack =
        error_format("%s: %t%t", names[type], message, error_format_stack_trace(VALUE_UNDEFINED));
    Value prototypes = library_get_value(ATOM_errorPrototypes);
    /* Only a bug in the library can throw before it has defined errorPrototypes. */
    if (!value_is_object(prototypes))
        return stack;
    Object *prototype = value_to_cell(array_get_dense_element(value_to_cell(prototypes), type));
    Object *error = object_new_with_class(prototype, CLASS_ERROR, VALUE_UNDEFINED);
    object_add_property(error, NAME_KEY(stack), (Property){stack, ATTRIBUTES_METHOD});
    object_add_property(error, NAME_KEY(message), (Property){message, ATTRIBUTES_METHOD});
    return value_from_object(error);
}

void throw_error(ErrorType type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Value message = format_arguments(format, arguments);
    va_end(arguments);
    throw_value(error_new(type, message));
}

void *scratch_resize(Block *block, size_t size) {
    if (!block_resize(block, BLOCK_SCRATCH, size))
        heap.abort_step(HEAP_HOST_REFUSED);
    return block_data(*block);
}
