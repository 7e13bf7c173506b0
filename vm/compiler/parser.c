/* The parser's entry points. The grammar is in syntax/. */
#include "vm/compiler/syntax/parsing.h"
#include "vm/runtime/charged_calls.h"

#include <stdio.h>

void parser_fail_unexpected_token(Parser *parser, const char *expected) {
    const Token *found = get_token(parser);
    if (found->kind == TOKEN_END)
        parser_fail(parser, found->start, "expected %s but the source ends here", expected);
    char format[80];
    charge_message_format();
    snprintf(format, sizeof format, "expected %s but found '%%s'", expected);
    lexer_fail_with_text(&parser->lexer, found->start, format,
                         view_get_range(parser->lexer.source, found->start, found->end));
}

void parser_fail_nesting_limit(Parser *parser) {
    parser_fail(parser, get_token(parser)->start, "the code is nested more than %d levels deep",
                AST_MAX_NESTING);
}

void parser_fail_legacy_octal(Parser *parser, uint32_t offset) {
    parser_fail(parser, offset, "octal escapes and leading zeros are not allowed in strict mode");
}

static Node *parse_single_function(Parser *parser) {
    Node *statement = parser_create_node(parser, NODE_EXPRESSION);
    statement->operand = parse_function(parser, NODE_FUNCTION);
    statement->operand->function->name_scope = NULL;
    if (!token_has_kind(parser, TOKEN_END))
        parser_fail(parser, parser->lexer.previous_end - 1, "unmatched '}' in the function's body");
    return statement;
}

static FunctionNode *parse_source(Parser *parser, FunctionKind kind) {
    lexer_init(&parser->lexer);
    FunctionNode *script = parser_create_function(parser, kind, 0);
    script->is_async = kind != FUNCTION_SCRIPT;
    ParserContext context;
    parser_enter_function(parser, &context, script);
    parser_set_context_kind(&context, parser->lexer.parse->context_kind);
    if (parser->parameters_end)
        script->body = parse_single_function(parser);
    else if (kind == FUNCTION_MODULE)
        parse_module_body(parser);
    else
        parse_body(parser, TOKEN_END);
    parser_leave_function(parser);
    return script;
}

/* Not inlined, so that `*parser` is not a local of the function that calls setjmp. */
static NEVER_INLINE FunctionNode *try_parse_source(Parser *parser, FunctionKind kind) {
    if (setjmp(*parser->lexer.on_error))
        return NULL;
    return parse_source(parser, kind);
}

static FunctionNode *run_parser(ParseState *parse, FunctionKind kind, uint32_t parameters_end) {
    parse->names.scratch = &parse->scratch;
    jmp_buf on_error;
    ParserContext root_context = {.is_strict = parse->is_strict || kind == FUNCTION_MODULE};
    Parser parser = {
        .lexer = {.parse = parse,
                  .source = parse->source,
                  .is_module = kind == FUNCTION_MODULE,
                  .on_error = &on_error},
        .scratch = &parse->scratch,
        .context = &root_context,
        .parameters_end = parameters_end,
    };
    FunctionNode *script = try_parse_source(&parser, kind);
    parse->error.parsed_length = parser.lexer.token.start;
    block_free(&parser.lexer.buffer);
    return script;
}

FunctionNode *parse_script(ParseState *parse) {
    return run_parser(parse, FUNCTION_SCRIPT, 0);
}

FunctionNode *parse_module(ParseState *parse) {
    return run_parser(parse, FUNCTION_MODULE, 0);
}

FunctionNode *parse_file(ParseState *parse) {
    static const FunctionKind kinds[] = {FUNCTION_SCRIPT, FUNCTION_MODULE, FUNCTION_ORDINARY};
    ParseError furthest_error;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        FunctionNode *function = run_parser(parse, kinds[i], 0);
        if (function)
            return function;
        if (i == 0 || parse->error.parsed_length > furthest_error.parsed_length)
            furthest_error = parse->error;
        parse_free(parse);
    }
    parse->error = furthest_error;
    return NULL;
}

FunctionNode *parse_dynamic_function(ParseState *parse, uint32_t parameters_end) {
    return run_parser(parse, FUNCTION_SCRIPT, parameters_end);
}

void parse_free(ParseState *parse) {
    parse->scope_object.declaration = NULL;
    parse->module_entries = NULL;
    name_table_free(&parse->names);
    scratch_free(&parse->scratch);
}
