/* The match is syntactic: a script may declare its own `gclab` to run on other engines too. */
#include "vm/uncounted/size_calls.h"

#include "gc/heap.h"
#include "vm/compiler/syntax/lexer.h"
#include "vm/uncounted/ast_visitor.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ParseState *parse;
    SizeCalls *calls; /* with offsets in UTF-16 code units until convert_offsets() */
} Search;

static bool is_size_call(const Node *node) {
    if (node->kind != NODE_CALL || node->flags & NODE_IS_OPTIONAL)
        return false;
    const Node *callee = node->call.callee;
    if (callee->kind != NODE_MEMBER || callee->flags & (NODE_IS_OPTIONAL | NODE_IS_PARENTHESIZED))
        return false;
    const Node *object = callee->member.object;
    return object->kind == NODE_IDENTIFIER && !(object->flags & NODE_IS_PARENTHESIZED) &&
           view_equals(object->identifier.name->text, STRING_VIEW("gclab")) &&
           view_equals(callee->member.name->text, STRING_VIEW("size"));
}

static bool has_literal_arguments(const Node *call) {
    static const NodeKind expected_kinds[] = {NODE_STRING, NODE_NUMBER, NODE_NUMBER};
    const Node *argument = call->call.arguments;
    for (size_t i = 0; i < COUNT_OF(expected_kinds); i++, argument = argument->next)
        if (!argument || argument->kind != expected_kinds[i])
            return false;
    return !argument;
}

/* Nodes have no end offset, so this scans the tokens from `start` again. The arguments are literals
 * that have been parsed, so the lexer cannot fail. */
static uint32_t find_call_end(ParseState *parse, uint32_t start) {
    Lexer lexer = {.parse = parse, .source = parse->source, .token.end = start};
    for (uint32_t depth = 0;;) {
        lexer_scan_next_token(&lexer);
        depth += lexer.token.kind == TOKEN_OPEN_PARENTHESIS;
        if (lexer.token.kind == TOKEN_CLOSE_PARENTHESIS && --depth == 0)
            break;
    }
    block_free(&lexer.buffer);
    return lexer.token.end;
}

static char *copy_as_ascii(StringView text) {
    char *ascii = host_realloc_unmeasured(NULL, (size_t)text.length + 1);
    for (uint32_t i = 0; i < text.length; i++) {
        uint16_t unit = view_get_unit(text, i);
        ascii[i] = (char)(unit >= ' ' && unit <= '~' ? unit : '?');
    }
    ascii[text.length] = '\0';
    return ascii;
}

static void record_size_call(const Node *node, void *context) {
    Search *search = context;
    if (node->kind == NODE_IMPORT_CALL)
        search->calls->is_self_contained = false;
    if (!is_size_call(node))
        return;
    uint32_t start = node->call.callee->member.object->offset;
    SizeCall call = {.start = start, .end = start};
    if (has_literal_arguments(node)) {
        const Node *name = node->call.arguments;
        call.end = find_call_end(search->parse, start);
        call.name = copy_as_ascii(name->string->text);
        call.default_value = name->next->number;
        call.small_value = name->next->next->number;
    }
    SizeCalls *calls = search->calls;
    calls->items = host_realloc_unmeasured(calls->items, (calls->count + 1) * sizeof call);
    calls->items[calls->count++] = call;
}

static int compare_starts(const void *left, const void *right) {
    size_t left_start = ((const SizeCall *)left)->start;
    size_t right_start = ((const SizeCall *)right)->start;
    return (left_start > right_start) - (left_start < right_start);
}

/* The length of the code units [start, end) of `source` in UTF-8. A surrogate is half of 4 bytes.
 */
static size_t count_utf8_bytes(StringView source, size_t start, size_t end) {
    size_t byte_count = 0;
    for (size_t i = start; i < end; i++) {
        uint16_t unit = view_get_unit(source, i);
        byte_count += unit < 0x80 ? 1 : unit < 0x800 || unit_is_surrogate(unit) ? 2 : 3;
    }
    return byte_count;
}

/* Sorts the calls, sets their lines, and converts their offsets from code units to bytes. */
static void convert_offsets(Search *search) {
    SizeCalls *calls = search->calls;
    StringView source = search->parse->source;
    LineTable lines = line_table_create(&search->parse->scratch, source);
    qsort(calls->items, calls->count, sizeof *calls->items, compare_starts);
    size_t unit_offset = 0, byte_offset = 0;
    for (SizeCall *call = calls->items; call < calls->items + calls->count; call++) {
        call->line = line_table_find_position(lines, (uint32_t)call->start).line;
        byte_offset += count_utf8_bytes(source, unit_offset, call->start);
        unit_offset = call->start;
        call->end = byte_offset + count_utf8_bytes(source, call->start, call->end);
        call->start = byte_offset;
    }
}

static void collect_size_calls(ParseState *parse, const FunctionNode *root, void *calls) {
    Search search = {parse, calls};
    search.calls->is_self_contained = !parse->module_entries;
    ast_visit_nodes(root->body, record_size_call, &search);
    if (search.calls->count)
        convert_offsets(&search);
}

ScanStatus find_size_calls(const char *source, size_t length, SizeCalls *calls) {
    *calls = (SizeCalls){};
    return memmem(source, length, "gclab", strlen("gclab"))
               ? scan_source(source, length, parse_file, collect_size_calls, calls)
               : SCAN_OK;
}
