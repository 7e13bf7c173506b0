/* Parses character escapes and classes, including the set notation of the v flag. */
#include "vm/regexp/parser.h"
#include "vm/regexp/unicode.h"

double regexp_read_number(Parser *parser, uint32_t radix) {
    double number = 0;
    uint32_t start = parser->index;
    for (; unit_to_digit(peek_unit(parser, 0)) < radix; parser->index++)
        number = number * radix + unit_to_digit(peek_unit(parser, 0));
    return parser->index > start ? number : __builtin_nan("");
}

/* Returns -1 and consumes nothing if there are fewer than `count` digits. */
static int32_t read_hex_digits(Parser *parser, uint32_t count) {
    int32_t value = parser->error ? -1 : view_parse_hex(parser->pattern, parser->index, count);
    if (value >= 0)
        parser->index += count;
    return value;
}

int32_t regexp_read_unicode_escape(Parser *parser, bool is_unicode) {
    if (is_unicode && accept_text(parser, "{")) {
        double code_point = regexp_read_number(parser, 16);
        if (code_point <= LAST_CODE_POINT && accept_text(parser, "}"))
            return (int32_t)code_point;
        regexp_parser_fail(parser, "Invalid Unicode escape");
        return -1;
    }
    int32_t lead = read_hex_digits(parser, 4);
    uint32_t after_lead = parser->index;
    if (is_unicode && unit_is_lead((uint32_t)lead) && accept_text(parser, "\\u")) {
        int32_t trail = read_hex_digits(parser, 4);
        if (unit_is_trail((uint32_t)trail))
            return (int32_t)code_point_from_pair((uint32_t)lead, (uint32_t)trail);
        parser->index = after_lead;
    }
    return lead;
}

ClassItem *regexp_create_item(Parser *parser, ItemKind kind, bool is_negated) {
    ClassItem *item = SCRATCH_NEW(parser->scratch, ClassItem);
    item->kind = kind;
    item->is_negated = is_negated;
    return item;
}

ClassItem *regexp_create_character_item(Parser *parser, uint32_t character) {
    ClassItem *item = regexp_create_item(parser, ITEM_RANGE, false);
    item->first = item->last = character;
    return item;
}

static StringView read_property_word(Parser *parser) {
    uint32_t start = parser->index;
    while (unit_to_digit(peek_unit(parser, 0)) != NOT_A_DIGIT || peek_unit(parser, 0) == '_')
        parser->index++;
    return view_get_range(parser->pattern, start, parser->index);
}

static ClassItem *parse_property(Parser *parser, bool is_negated) {
    ClassItem *item = regexp_create_item(parser, ITEM_PROPERTY, is_negated);
    bool has_open_brace = accept_text(parser, "{");
    StringView name = {}, value = read_property_word(parser);
    if (accept_text(parser, "=")) {
        name = value;
        value = read_property_word(parser);
    }
    item->property = unicode_find_property(name, value);
    item->may_contain_strings = item->property && item->property->strings.word_count > 0;
    if (!has_open_brace || !accept_text(parser, "}") || !item->property)
        regexp_parser_fail(parser, "Invalid Unicode property");
    else if (item->may_contain_strings && (is_negated || !(parser->flags & REGEXP_UNICODE_SETS)))
        regexp_parser_fail(parser, "A property of strings needs the v flag and cannot be negated");
    return item;
}

/* Returns the character of the escape that starts with `letter`, or -1 for an identity or malformed
 * escape. */
static int32_t read_character_escape(Parser *parser, uint32_t letter, bool in_class) {
    static const char controls[] = "btnvfr";
    if (is_one_of(letter, controls))
        return '\b' + (int32_t)bytes_find(controls, (uint8_t)letter, sizeof controls);
    if (letter == 'x')
        return read_hex_digits(parser, 2);
    if (letter == 'u')
        return regexp_read_unicode_escape(parser, parser->is_unicode);
    uint32_t next = peek_unit(parser, 0);
    if (letter == 'c') {
        bool is_annex_b_control =
            in_class && !parser->is_unicode && (unit_to_digit(next) < 10 || next == '_');
        return (next | 0x20) - 'a' < 26 || is_annex_b_control
                   ? (int32_t)read_character(parser, false) % 32
                   : -1;
    }
    if (parser->is_unicode)
        return letter == '0' && unit_to_digit(next) >= 10 ? 0 : -1;
    if (unit_to_digit(letter) >= 8)
        return -1;
    uint32_t octal = letter - '0';
    for (int i = 0; i < 2 && octal < 040 && unit_to_digit(peek_unit(parser, 0)) < 8; i++)
        octal = octal * 8 + read_character(parser, false) - '0';
    return (int32_t)octal;
}

static bool is_identity_escape(const Parser *parser, uint32_t letter, bool in_class) {
    if (!parser->is_unicode)
        return letter != 'k' || !parser->tree->names;
    if (in_class && parser->flags & REGEXP_UNICODE_SETS && is_one_of(letter, "&!#%,:;<=>@`~"))
        return true;
    return is_one_of(letter, "^$\\.*+?()[]{}|/") || (in_class && letter == '-');
}

ClassItem *regexp_parse_escape(Parser *parser, bool in_class) {
    uint32_t letter = read_character(parser, parser->is_unicode), lower = letter | 0x20;
    if (letter == END_OF_PATTERN)
        regexp_parser_fail(parser, "\\ at end of pattern");
    if (is_one_of(letter, "dDsSwW")) {
        ItemKind kind = lower == 'd' ? ITEM_DIGIT : lower == 's' ? ITEM_SPACE : ITEM_WORD;
        return regexp_create_item(parser, kind, letter != lower);
    }
    if (lower == 'p' && parser->is_unicode)
        return parse_property(parser, letter != lower);
    int32_t escaped = read_character_escape(parser, letter, in_class);
    if (escaped >= 0)
        return regexp_create_character_item(parser, (uint32_t)escaped);
    if (!is_identity_escape(parser, letter, in_class))
        regexp_parser_fail(parser, "Invalid escape");
    if (letter != 'c')
        return regexp_create_character_item(parser, letter);
    parser->index--;
    return regexp_create_character_item(parser, '\\');
}

static ClassItem *parse_class_atom(Parser *parser) {
    uint32_t character = read_character(parser, parser->is_unicode);
    if (character == END_OF_PATTERN)
        regexp_parser_fail(parser, "Unterminated character class");
    if (character == '\\')
        return regexp_parse_escape(parser, true);
    if (parser->flags & REGEXP_UNICODE_SETS &&
        (is_one_of(character, "()[]{}/-|") ||
         (character == peek_unit(parser, 0) && is_one_of(character, "&!#$%*+,.:;<=>?@^`~"))))
        regexp_parser_fail(parser, "Invalid character in character class");
    return regexp_create_character_item(parser, character);
}

static ClassItem *create_union(Parser *parser, bool is_negated) {
    ClassItem *item = regexp_create_item(parser, ITEM_OPERATION, is_negated);
    item->operator = SET_UNION;
    return item;
}

/* Only the first operand's position matters, so later ones are inserted directly after it. */
static void add_operand(ClassItem *operation, ClassItem *operand) {
    bool is_first = operation->operand_count++ == 0;
    ClassItem **link = is_first ? &operation->operands : &operation->operands->next;
    operand->next = *link;
    *link = operand;
    if (is_first || operation->operator == SET_UNION)
        operation->may_contain_strings |= operand->may_contain_strings;
    else if (operation->operator == SET_INTERSECTION)
        operation->may_contain_strings &= operand->may_contain_strings;
}

/* Parses one alternative of \q{}. */
static ClassItem *parse_class_string(Parser *parser) {
    ClassItem *last_character = nullptr;
    uint32_t length = 0;
    for (; !parser->error && !is_one_of(peek_unit(parser, 0), "|}"); length++) {
        ClassItem *character = parse_class_atom(parser);
        if (character->kind != ITEM_RANGE)
            regexp_parser_fail(parser, "Invalid escape");
        character->next = last_character;
        last_character = character;
    }
    if (length == 1)
        return last_character;
    uint32_t *row = scratch_alloc(parser->scratch, (1 + length) * sizeof(uint32_t));
    *row = length;
    for (const ClassItem *character = last_character; character; character = character->next)
        row[length--] = character->first;
    ClassItem *item = regexp_create_item(parser, ITEM_STRING, false);
    item->string = row;
    item->may_contain_strings = true;
    return item;
}

static ClassItem *parse_operand(Parser *parser) {
    if (!(parser->flags & REGEXP_UNICODE_SETS))
        return parse_class_atom(parser);
    if (accept_text(parser, "["))
        return regexp_parse_class(parser);
    if (!accept_text(parser, "\\q{"))
        return parse_class_atom(parser);
    ClassItem *strings = create_union(parser, false);
    do
        add_operand(strings, parse_class_string(parser));
    while (accept_text(parser, "|"));
    accept_text(parser, "}");
    return strings;
}

/* Adds `low` to the union `class`, or the range that starts with it. */
static void parse_range(Parser *parser, ClassItem *class, ClassItem *low) {
    add_operand(class, low);
    if (peek_unit(parser, 1) == ']' || !accept_text(parser, "-"))
        return;
    ClassItem *high = parse_class_atom(parser);
    if (low->kind == ITEM_RANGE && high->kind == ITEM_RANGE) {
        if (low->first > high->last)
            regexp_parser_fail(parser, "Range out of order in character class");
        low->last = high->last;
    } else if (parser->is_unicode) {
        regexp_parser_fail(parser, "Invalid character class");
    } else {
        add_operand(class, regexp_create_character_item(parser, '-'));
        add_operand(class, high);
    }
}

/* Returns SET_UNION and consumes nothing if there is no operator. */
static SetOperator read_operator(Parser *parser) {
    if (!(parser->flags & REGEXP_UNICODE_SETS))
        return SET_UNION;
    if (accept_text(parser, "--"))
        return SET_DIFFERENCE;
    return peek_unit(parser, 2) != '&' && accept_text(parser, "&&") ? SET_INTERSECTION : SET_UNION;
}

ClassItem *regexp_parse_class(Parser *parser) {
    regexp_parser_nest(parser);
    ClassItem *class = create_union(parser, accept_text(parser, "^"));
    while (!parser->error && !accept_text(parser, "]")) {
        if (class->operator != SET_UNION) {
            if (read_operator(parser) != class->operator)
                regexp_parser_fail(parser, "Invalid set operation in character class");
            add_operand(class, parse_operand(parser));
            continue;
        }
        ClassItem *operand = parse_operand(parser);
        if (class->operand_count == 0 && (class->operator = read_operator(parser)) != SET_UNION) {
            add_operand(class, operand);
            add_operand(class, parse_operand(parser));
        } else {
            parse_range(parser, class, operand);
        }
    }
    if (class->is_negated && class->may_contain_strings)
        regexp_parser_fail(parser, "Negated character class may contain strings");
    parser->depth--;
    return class;
}
