/* RegExp objects, with exec and test. */
#include "vm/natives/match.h"
#include "vm/runtime/dictionary.h"
#include "vm/runtime/number.h"

/* Takes (source, flags) and returns the program, or throws a SyntaxError. */
static Value compile_pattern(Call call) {
    return regexp_compile_cached(call.arguments[0], call.arguments[1]);
}

/* Takes (program) and returns its RegExpFlags. */
static Value get_program_flags(Call call) {
    return value_from_int((int32_t)regexp_get_program(call.arguments[0])->flags);
}

/* Takes (source, program) and returns a new RegExp. */
static Value create_literal(Call call) {
    Value flags = value_from_int((int32_t)regexp_get_program(call.arguments[1])->flags);
    Object *regexp = object_new_with_shape(object_get_shape(regexp_get_state_cell(STATE_TEMPLATE)));
    regexp->header.flags = CLASS_REGEXP;
    slot_init(&regexp->slots[SLOT_SOURCE], call.arguments[0]);
    slot_init(&regexp->slots[SLOT_FLAGS], flags);
    slot_init(&regexp->slots[SLOT_PROGRAM], call.arguments[1]);
    return value_from_object(regexp);
}

static Value is_unmodified(Call call) {
    return value_from_bool(regexp_is_unmodified(call.arguments[0]));
}

static Value native_regexp_exec(Call call) {
    return regexp_is_ordinary(call_get_this(call))
               ? regexp_exec_ordinary(call_get_this(call), call_get_string(call, 0))
               : NATIVE_USE_FALLBACK;
}

/* Takes (regexp, subject, start) and runs exec for any RegExp. The caller updates lastIndex. */
static Value exec_at_index(Call call) {
    Search search;
    search_init(&search, call.arguments[0], call.arguments[1]);
    if (!search_find_match(&search,
                           (uint32_t)size_min((size_t)call_get_number(call, 2), UINT32_MAX)))
        return VALUE_NULL;
    Value result = match_create_result(&search);
    search_record_match(&search);
    return result;
}

static Value native_regexp_test(Call call) {
    if (!regexp_is_unmodified(call_get_this(call)))
        return NATIVE_USE_FALLBACK;
    Search search;
    search_init(&search, call_get_this(call), call_get_string(call, 0));
    const Span *match = search_find_exec_match(&search);
    return search_commit_result(&search, match, value_from_bool(match));
}

/* Returns the result of the last match, or null. */
static Value get_last_match(UNUSED Call call) {
    const ValueSlot *record = regexp_get_state()->slots;
    Search search;
    search_init_with_program(&search, record[STATE_PROGRAM].value, record[STATE_SUBJECT].value);
    return search_find_match(&search, (uint32_t)value_to_int(record[STATE_START].value))
               ? match_create_result(&search)
               : VALUE_NULL;
}

/* Appends `\xHH` or `\uHHHH`. */
static void append_hex_escape(Builder *builder, uint16_t unit) {
    builder_append(builder, unit > UINT8_MAX ? STRING_VIEW("\\u") : STRING_VIEW("\\x"));
    for (int shift = unit > UINT8_MAX ? 12 : 4; shift >= 0; shift -= 4)
        builder_append_unit(builder, (uint8_t)"0123456789abcdef"[unit >> shift & 0xF]);
}

static bool contains_character(StringView ascii, uint32_t character) {
    return character < 0x80 &&
           bytes_find(ascii.units, (uint8_t)character, ascii.length) < ascii.length;
}

/* Implements RegExp.escape. */
static Value escape_string(Call call) {
    if (!value_is_string(call.arguments[0]))
        throw_error(ERROR_TYPE, "RegExp.escape needs a string, not %v", call.arguments[0]);
    StringView text = string_get_view(call.arguments[0]);
    Builder builder;
    builder_init(&builder);
    for (uint32_t index = 0; index < text.length;) {
        bool is_first = index == 0;
        uint32_t character = view_read_code_point(text, &index);
        bool is_control = character >= '\t' && character <= '\r';
        if (is_control || contains_character(STRING_VIEW("^$\\.*+?()[]{}|/"), character)) {
            builder_append_unit(&builder, '\\');
            builder_append_unit(
                &builder, (uint8_t)(is_control ? "tnvfr"[character - '\t'] : (char)character));
        } else if ((is_first && unit_to_digit(character) != NOT_A_DIGIT) ||
                   contains_character(STRING_VIEW(",-=<>#&!%:;@~'`\""), character) ||
                   unit_is_space(character) || unit_is_surrogate(character)) {
            append_hex_escape(&builder, (uint16_t)character);
        } else {
            builder_append_code_point(&builder, character);
        }
    }
    return builder_finish(&builder);
}

/* Takes (source) and implements EscapeRegExpPattern. */
static Value escape_source(Call call) {
    StringView text = string_get_view(call.arguments[0]);
    Builder builder;
    builder_init(&builder);
    bool in_class = false, escaped = false;
    for (uint32_t i = 0; i < text.length; i++) {
        uint16_t unit = view_get_unit(text, i);
        StringView name = unit == '\n'     ? STRING_VIEW("n")
                          : unit == '\r'   ? STRING_VIEW("r")
                          : unit == 0x2028 ? STRING_VIEW("u2028")
                          : unit == 0x2029 ? STRING_VIEW("u2029")
                                           : STRING_VIEW("");
        if (!escaped && (name.length > 0 || (unit == '/' && !in_class)))
            builder_append_unit(&builder, '\\');
        if (name.length > 0)
            builder_append(&builder, name);
        else
            builder_append_unit(&builder, unit);
        if (!escaped && (unit == '[' || unit == ']'))
            in_class = unit == '[';
        escaped = !escaped && unit == '\\';
    }
    if (text.length == 0)
        builder_append(&builder, STRING_VIEW("(?:)"));
    return builder_finish(&builder);
}

/* Takes (state), the library's regExpState. Called once RegExp.prototype is complete. */
static Value init_regexp_state(Call call) {
    realm_set_root(ROOT_REGEXP_STATE, call.arguments[0]);
    const Object *template = regexp_get_state_cell(STATE_TEMPLATE);
    assert(template->header.count >= SLOT_COUNT && !object_is_dictionary(template));
    Array *values = array_from_values(regexp_get_prototype_values(),
                                      object_get_shape(object_get_prototype(template))->count);
    Value empty_program = regexp_compile(atom_get_value(ATOM_EMPTY), atom_get_value(ATOM_EMPTY));
    object_set_slot(regexp_get_state(), STATE_PROTOTYPE, value_from_object(values));
    object_set_slot(regexp_get_state(), STATE_PROGRAM, empty_program);
    return VALUE_UNDEFINED;
}

/* Takes (prototype) and returns an uninitialized RegExp. */
static Value allocate_regexp(Call call) {
    Object *regexp = object_new_with_shape(
        shape_get_initial(value_to_cell(call.arguments[0]), CELL_OBJECT, SLOT_COUNT));
    object_add_property(regexp, HIDDEN_KEY(value),
                        (Property){atom_get_value(ATOM_EMPTY), ATTRIBUTES_DEFAULT});
    object_add_property(regexp, HIDDEN_KEY(flags),
                        (Property){value_from_int(0), ATTRIBUTES_DEFAULT});
    object_add_property(regexp, HIDDEN_KEY(program),
                        (Property){VALUE_UNDEFINED, ATTRIBUTES_DEFAULT});
    object_add_property(regexp, NAME_KEY(lastIndex),
                        (Property){value_from_int(0), ATTRIBUTE_WRITABLE});
    regexp->header.flags = CLASS_REGEXP;
    return value_from_object(regexp);
}

const NativeEntry regexp_natives[] = {
    {"regExpAllocate", allocate_regexp},
    {"regExpCompile", compile_pattern},
    {"regExpEscape", escape_string},
    {"regExpEscapeSource", escape_source},
    {"regExpExec", native_regexp_exec},
    {"regExpExecAt", exec_at_index},
    {"regExpGetFlags", get_program_flags},
    {"regExpIsUnmodified", is_unmodified},
    {"regExpGetLastMatch", get_last_match},
    {"regExpCreateLiteral", create_literal},
    {"regExpInitState", init_regexp_state},
    {"regExpTest", native_regexp_test},
    {},
};
