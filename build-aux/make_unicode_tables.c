/* Writes the tables of vm/regexp/unicode.c from ICU's data, so that a run needs no ICU. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/uset.h>
#include <unicode/ustring.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { MAX_NAMES = 4096, MAX_STRINGS = 1 << 14, MAX_STRING_LENGTH = 32, MAX_CASED = 1 << 13 };

/* ECMAScript's binary properties, including those of strings. */
// clang-format off
static const UProperty binary_properties[] = {
    UCHAR_ALPHABETIC, UCHAR_ASCII_HEX_DIGIT, UCHAR_BIDI_CONTROL, UCHAR_BIDI_MIRRORED, UCHAR_CASED,
    UCHAR_CASE_IGNORABLE, UCHAR_CHANGES_WHEN_CASEFOLDED, UCHAR_CHANGES_WHEN_CASEMAPPED,
    UCHAR_CHANGES_WHEN_LOWERCASED, UCHAR_CHANGES_WHEN_NFKC_CASEFOLDED,
    UCHAR_CHANGES_WHEN_TITLECASED, UCHAR_CHANGES_WHEN_UPPERCASED, UCHAR_DASH,
    UCHAR_DEFAULT_IGNORABLE_CODE_POINT, UCHAR_DEPRECATED, UCHAR_DIACRITIC, UCHAR_EMOJI,
    UCHAR_EMOJI_COMPONENT, UCHAR_EMOJI_MODIFIER, UCHAR_EMOJI_MODIFIER_BASE,
    UCHAR_EMOJI_PRESENTATION, UCHAR_EXTENDED_PICTOGRAPHIC, UCHAR_EXTENDER, UCHAR_GRAPHEME_BASE,
    UCHAR_GRAPHEME_EXTEND, UCHAR_HEX_DIGIT, UCHAR_IDEOGRAPHIC, UCHAR_IDS_BINARY_OPERATOR,
    UCHAR_IDS_TRINARY_OPERATOR, UCHAR_ID_CONTINUE, UCHAR_ID_START, UCHAR_JOIN_CONTROL,
    UCHAR_LOGICAL_ORDER_EXCEPTION, UCHAR_LOWERCASE, UCHAR_MATH, UCHAR_NONCHARACTER_CODE_POINT,
    UCHAR_PATTERN_SYNTAX, UCHAR_PATTERN_WHITE_SPACE, UCHAR_QUOTATION_MARK, UCHAR_RADICAL,
    UCHAR_REGIONAL_INDICATOR, UCHAR_SOFT_DOTTED, UCHAR_S_TERM, UCHAR_TERMINAL_PUNCTUATION,
    UCHAR_UNIFIED_IDEOGRAPH, UCHAR_UPPERCASE, UCHAR_VARIATION_SELECTOR, UCHAR_WHITE_SPACE,
    UCHAR_XID_CONTINUE, UCHAR_XID_START,
    UCHAR_BASIC_EMOJI, UCHAR_EMOJI_KEYCAP_SEQUENCE, UCHAR_RGI_EMOJI, UCHAR_RGI_EMOJI_FLAG_SEQUENCE,
    UCHAR_RGI_EMOJI_MODIFIER_SEQUENCE, UCHAR_RGI_EMOJI_TAG_SEQUENCE, UCHAR_RGI_EMOJI_ZWJ_SEQUENCE,
};
// clang-format on

typedef struct {
    char text[64];
    size_t set_index;
} PropertyName;

static PropertyName names[MAX_NAMES];
static size_t name_count, set_count;

static void check_status(UErrorCode status) {
    if (U_FAILURE(status))
        errx(EXIT_FAILURE, "ICU failed with %s", u_errorName(status));
}

static void check_capacity(size_t count, size_t capacity) {
    if (count >= capacity)
        errx(EXIT_FAILURE, "ICU's data exceeds a table's capacity of %zu", capacity);
}

/* The length, then the code points. */
typedef UChar32 StringRow[1 + MAX_STRING_LENGTH];

static int compare_rows(const void *a, const void *b) {
    const UChar32 *first = a, *second = b;
    int index = 0;
    while (index < *first && first[index] == second[index])
        index++;
    return first[index] - second[index];
}

/* Writes `set` as a ClassSet, with the next set index. */
static void write_set(const USet *set) {
    static StringRow rows[MAX_STRINGS];
    size_t boundary_count = 0, row_count = 0, word_count = 0;
    printf("static const uint32_t words_%zu[] = {", ++set_count);
    for (int32_t i = 0; i < uset_getItemCount(set); i++) {
        UErrorCode status = U_ZERO_ERROR;
        UChar32 first, last;
        UChar units[MAX_STRING_LENGTH];
        int32_t length = uset_getItem(set, i, &first, &last, units, COUNT_OF(units), &status);
        if (length == 0) {
            printf("%d,%d,", first, last + 1);
            boundary_count += 2;
        } else {
            check_capacity(row_count, MAX_STRINGS);
            UChar32 *row = rows[row_count++];
            u_strToUTF32(row + 1, MAX_STRING_LENGTH, row, units, length, &status);
        }
        check_status(status);
    }
    qsort(rows, row_count, sizeof *rows, compare_rows);
    for (size_t i = 0; i < row_count; i++)
        for (int j = 0; j <= rows[i][0]; j++, word_count++)
            printf("%d,", rows[i][j]);
    printf("};\nstatic const ClassSet set_%zu = {{words_%zu, %zu}, {words_%zu + %zu, %zu}};\n",
           set_count, set_count, boundary_count, set_count, boundary_count, word_count);
}

/* Names the set that was written last. */
static void add_name(const char *prefix, const char *name) {
    check_capacity(name_count, MAX_NAMES);
    snprintf(names[name_count].text, sizeof names->text, "%s%s", prefix, name);
    names[name_count++].set_index = set_count;
}

/* Writes the characters whose `property` has `value`, unless there are none. A binary property has
 * the empty `prefix`, and is named after the property instead of the value. */
static void write_property(const char *prefix, UProperty property, int32_t value) {
    UErrorCode status = U_ZERO_ERROR;
    USet *set = uset_openEmpty();
    uset_applyIntPropertyValue(set, property, value, &status);
    check_status(status);
    if (!uset_isEmpty(set)) {
        write_set(set);
        UProperty named = property == UCHAR_SCRIPT_EXTENSIONS ? UCHAR_SCRIPT : property;
        for (UPropertyNameChoice choice = U_SHORT_PROPERTY_NAME;; choice++) {
            const char *name = *prefix ? u_getPropertyValueName(named, value, choice)
                                       : u_getPropertyName(named, choice);
            if (name)
                add_name(prefix, name);
            else if (choice != U_SHORT_PROPERTY_NAME)
                break;
        }
    }
    uset_close(set);
}

static void write_special_property(const char *name, const UChar *pattern) {
    UErrorCode status = U_ZERO_ERROR;
    USet *set = uset_openPattern(pattern, -1, &status);
    check_status(status);
    write_set(set);
    add_name("", name);
    uset_close(set);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const PropertyName *)a)->text, ((const PropertyName *)b)->text);
}

static void write_properties(void) {
    static const int32_t category_groups[] = {U_GC_C_MASK, U_GC_L_MASK, U_GC_LC_MASK, U_GC_M_MASK,
                                              U_GC_N_MASK, U_GC_P_MASK, U_GC_S_MASK,  U_GC_Z_MASK};
    write_special_property("Any", u"\\p{Any}");
    write_special_property("ASCII", u"\\p{ASCII}");
    write_special_property("Assigned", u"\\p{Assigned}");
    for (size_t i = 0; i < COUNT_OF(binary_properties); i++)
        write_property("", binary_properties[i], true);
    for (int32_t i = 0; i <= u_getIntPropertyMaxValue(UCHAR_GENERAL_CATEGORY); i++)
        write_property("gc=", UCHAR_GENERAL_CATEGORY_MASK, (int32_t)U_MASK(i));
    for (size_t i = 0; i < COUNT_OF(category_groups); i++)
        write_property("gc=", UCHAR_GENERAL_CATEGORY_MASK, category_groups[i]);
    for (int32_t i = 0; i <= u_getIntPropertyMaxValue(UCHAR_SCRIPT); i++) {
        write_property("sc=", UCHAR_SCRIPT, i);
        write_property("scx=", UCHAR_SCRIPT_EXTENSIONS, i);
    }
    qsort(names, name_count, sizeof *names, compare_names);
    puts("static const NamedSet properties[] = {");
    for (size_t i = 0; i < name_count; i++)
        printf("{\"%s\", &set_%zu},\n", names[i].text, names[i].set_index);
    puts("};");
}

/* ECMAScript's Canonicalize, with and without the u or v flag. */
static UChar32 canonicalize_character(UChar32 character, bool is_unicode) {
    if (is_unicode)
        return u_foldCase(character, U_FOLD_CASE_DEFAULT);
    if (character > UINT16_MAX)
        return character;
    UErrorCode status = U_ZERO_ERROR;
    UChar unit = (UChar)character, upper[4];
    int32_t length = u_strToUpper(upper, COUNT_OF(upper), &unit, 1, "", &status);
    check_status(status);
    return length != 1 || (character >= 0x80 && *upper < 0x80) ? character : *upper;
}

static void write_case_table(const char *name, bool is_unicode) {
    static bool is_cased[UCHAR_MAX_VALUE + 1];
    static struct {
        UChar32 character, canonical;
    } entries[MAX_CASED];
    memset(is_cased, 0, sizeof is_cased);
    for (UChar32 character = 0; character <= UCHAR_MAX_VALUE; character++) {
        UChar32 canonical = canonicalize_character(character, is_unicode);
        if (canonical != character)
            is_cased[character] = is_cased[canonical] = true;
    }
    size_t count = 0;
    for (UChar32 character = 0; character <= UCHAR_MAX_VALUE; character++) {
        if (!is_cased[character])
            continue;
        check_capacity(count, MAX_CASED);
        entries[count].character = character;
        entries[count++].canonical = canonicalize_character(character, is_unicode);
    }
    printf("static const CaseEntry %s[] = {\n", name);
    for (size_t i = 0; i < count; i++) {
        size_t first = 0, next = (i + 1) % count;
        while (entries[first].canonical != entries[i].canonical)
            first++;
        while (entries[next].canonical != entries[i].canonical)
            next = (next + 1) % count;
        printf("{%d,%zu,%zu},\n", entries[i].character, first, next);
    }
    puts("};");
}

int main(void) {
    printf("/* Generated from ICU %s, Unicode %s. */\n", U_ICU_VERSION, U_UNICODE_VERSION);
    write_properties();
    write_case_table("uppercase_entries", false);
    write_case_table("folding_entries", true);
    if (fflush(stdout) != 0 || ferror(stdout))
        err(EXIT_FAILURE, "cannot write the tables");
    return EXIT_SUCCESS;
}
