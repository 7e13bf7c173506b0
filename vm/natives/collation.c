/* Collation and Unicode normalization with libunistring's tables. */
#include "vm/natives/string.h"
#include "vm/runtime/charged_calls.h"

static bool view_is_ascii(StringView text) {
    return view_count_ascii(text) == text.length;
}

/* `run` is well formed and not empty. */
static void append_normalized(Builder *builder, StringView run, NormalForm form) {
    /* Unicode bounds the expansion factor, so libunistring never has to allocate. */
    size_t length = (size_t)run.length * (form >= FORM_NFKC ? 18 : 4);
    Block block = {};
    uint16_t *mapped = scratch_resize(&block, (length + run.length) * sizeof(uint16_t));
    uint16_t *units = mapped + length;
    view_copy_units(units, true, run);
    if (charged_u16_normalize(form, units, run.length, mapped, &length) != mapped)
        heap.abort_step(HEAP_HOST_REFUSED);
    builder_append(builder, (StringView){mapped, (uint32_t)size_min(length, UINT32_MAX), true});
    block_free(&block);
}

/* Lone surrogates bypass libunistring, which would replace them. */
static Value normalize_string(StringView text, NormalForm form) {
    Builder builder;
    builder_init(&builder);
    for (uint32_t start = 0, end = 0; start < text.length; start = ++end) {
        for (uint32_t next = end;
             end < text.length && !unit_is_surrogate(view_read_code_point(text, &next));)
            end = next;
        if (end > start)
            append_normalized(&builder, view_get_range(text, start, end), form);
        if (end < text.length)
            builder_append_unit(&builder, view_get_unit(text, end));
    }
    return builder_finish(&builder);
}

void call_require_default_locale(Call call, int32_t index) {
    Value locale = call.arguments[index];
    bool is_default =
        value_is_undefined(locale) ||
        (value_is_string(locale) && (view_equals(string_get_view(locale), STRING_VIEW("en")) ||
                                     view_equals(string_get_view(locale), STRING_VIEW("en-US"))));
    if (!is_default || !value_is_undefined(call.arguments[index + 1]))
        throw_error(ERROR_TYPE, "Intl is not supported: no options, and no locale but en-US");
}

static Value require_default_locale(Call call) {
    call_require_default_locale(call, 0);
    return VALUE_UNDEFINED;
}

static Value native_string_normalize(Call call) {
    static const char *const forms[] = {"NFC", "NFD", "NFKC", "NFKD"};
    Value string = call_get_this_string(call);
    StringView text = string_get_view(string);
    StringView form = value_is_undefined(call.arguments[0])
                          ? STRING_VIEW("NFC")
                          : string_get_view(call_get_string(call, 0));
    for (uint32_t i = 0; i < COUNT_OF(forms); i++)
        if (view_equals(form, view_from_ascii(forms[i])))
            return view_is_ascii(text) ? string : normalize_string(text, (NormalForm)i);
    throw_error(ERROR_RANGE, "The normalization form should be one of NFC, NFD, NFKC, NFKD.");
}

/* Collation compares one level at a time and skips characters of weight 0 at that level. */
typedef enum { LEVEL_LETTER, LEVEL_ACCENT, LEVEL_CASE, LEVEL_COUNT } CollationLevel;

enum { WEIGHT_SYMBOLS = 1 << 8, WEIGHT_DIGITS = 1 << 22, WEIGHT_LETTERS = WEIGHT_DIGITS + 10 };

/* The order of punctuation and accents in the Unicode root collation. */
#define ASCII_PUNCTUATION STRING_VIEW("\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$")
static const uint16_t common_accents[] = {0x301, 0x300, 0x306, 0x302, 0x30C, 0x30A, 0x308,
                                          0x30B, 0x303, 0x307, 0x327, 0x328, 0x304};

/* Letters without a decomposition, and the base letters that they sort with. */
static const uint16_t variant_letters[] = u"ßæðøđħıłœ";
static const char base_letters[] = "sadodhilo";

static uint32_t find_rank(StringView order, uint32_t code_point) {
    uint16_t unit = (uint16_t)code_point;
    return code_point == unit
               ? (uint32_t)(view_find_substring(order, (StringView){&unit, 1, true}, 0) + 1)
               : 0;
}

static uint32_t get_weight(uint32_t code_point, CollationLevel level) {
    uint32_t lower = code_point | 0x20, letter;
    if (lower - 'a' < 26) {
        letter = WEIGHT_LETTERS + lower;
    } else if (code_point < 0x80) {
        lower = code_point;
        letter = code_point - '0' < 10 ? WEIGHT_DIGITS + code_point - '0'
                                       : find_rank(ASCII_PUNCTUATION, code_point);
    } else if (charged_uc_combining_class(code_point) != 0) {
        uint32_t rank =
            find_rank((StringView){common_accents, COUNT_OF(common_accents), true}, code_point);
        return level != LEVEL_ACCENT ? 0 : 1 + (rank ? rank : code_point);
    } else {
        lower = charged_uc_tolower(code_point);
        uint32_t variant =
            find_rank((StringView){variant_letters, sizeof base_letters - 1, true}, lower);
        if (variant && level == LEVEL_ACCENT)
            return lower;
        letter = (charged_uc_is_alpha(code_point) ? WEIGHT_LETTERS : WEIGHT_SYMBOLS) +
                 (variant ? (uint32_t)base_letters[variant - 1] : lower);
    }
    if (letter == 0 || level == LEVEL_LETTER)
        return letter;
    return 1 + (level == LEVEL_CASE && lower != code_point);
}

/* Returns the next nonzero weight from `*index` at `level`, or 0 at the end of `text`. */
static uint32_t read_next_weight(StringView text, uint32_t *index, CollationLevel level) {
    uint32_t weight = 0;
    while (weight == 0 && *index < text.length)
        weight = get_weight(view_read_code_point(text, index), level);
    return weight;
}

static StringView decompose_string(Value string) {
    StringView text = string_get_view(string);
    return view_is_ascii(text) ? text : string_get_view(normalize_string(text, FORM_NFD));
}

static Value locale_compare(Call call) {
    Value receiver = call_get_this_string(call), other = call_get_string(call, 0);
    call_require_default_locale(call, 1);
    StringView a = decompose_string(receiver), b = decompose_string(other);
    /* A weight depends only on its code point, so the common prefix cannot affect the order. */
    uint32_t start = view_find_mismatch(a, b);
    start -= start > 0 && unit_is_lead(view_get_unit(a, start - 1));
    for (CollationLevel level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = start, j = start, weight = 1; weight != 0;) {
            weight = read_next_weight(a, &i, level);
            uint32_t other_weight = read_next_weight(b, &j, level);
            if (weight != other_weight)
                return value_from_int(weight < other_weight ? -1 : 1);
        }
    }
    return value_from_int(0);
}

const NativeEntry collation_natives[] = {
    {"requireDefaultLocale", require_default_locale},
    {"stringLocaleCompare", locale_compare},
    {"stringNormalize", native_string_normalize},
    {},
};
