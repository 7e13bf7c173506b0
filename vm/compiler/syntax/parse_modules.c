/* Parses import and export declarations into ModuleEntries, and `import` expressions. */
#include "vm/compiler/syntax/parsing.h"

/* `export { name }` may precede the declaration of `name`, so it is bound at the module's end. */
typedef struct {
    Parser *parser;
    ModuleEntry **tail;
    uint32_t request_count;
    Name *default_name; /* also binds an unnamed default export, as no identifier can refer to it */
} ModuleParser;

static bool accept_contextual_word(Parser *parser, StringView word) {
    const Token *token = get_token(parser);
    return parser_skip_token_if(parser, token->kind == TOKEN_NAME && !token->has_escape &&
                                            view_equals(token->name->text, word));
}

Node *parse_import_expression(Parser *parser) {
    Node *node = parser_consume_as_node(parser, NODE_IMPORT_CALL);
    if (parser_accept_token(parser, TOKEN_DOT)) {
        if (!parser->lexer.is_module)
            parser_fail(parser, node->offset, "import.meta is only allowed in a module");
        if (!accept_contextual_word(parser, STRING_VIEW("meta")))
            parser_fail_unexpected_token(parser, "'meta'");
        node->kind = NODE_IMPORT_META;
        return node;
    }
    if (!parser_accept_token(parser, TOKEN_OPEN_PARENTHESIS))
        parser_fail(parser, node->offset, "import must be at the top level of a module");
    node->list = parse_assignment(parser, IN_ALLOWED);
    if (parser_accept_token(parser, TOKEN_COMMA) &&
        !token_has_kind(parser, TOKEN_CLOSE_PARENTHESIS)) {
        node->list->next = parse_assignment(parser, IN_ALLOWED);
        parser_accept_token(parser, TOKEN_COMMA);
    }
    parser_expect_token(parser, TOKEN_CLOSE_PARENTHESIS, "')'");
    return node;
}

/* The entry refers to the next request. */
static ModuleEntry *add_entry(ModuleParser *module, ModuleEntryKind kind, uint32_t offset) {
    ModuleEntry *entry = *module->tail = SCRATCH_NEW(module->parser->scratch, ModuleEntry);
    *entry = (ModuleEntry){.request_index = module->request_count, .offset = offset, .kind = kind};
    module->tail = &entry->next;
    return entry;
}

/* For an ENTRY_LOCAL_EXPORT, `import_name` is the binding's name until bind_local_exports(). */
static void add_export(ModuleParser *module, ModuleEntryKind kind, Name *import_name,
                       Name *export_name, uint32_t offset) {
    if (export_name->is_exported)
        parser_fail_with_name(module->parser, offset, "'%s' is exported twice", export_name);
    export_name->is_exported = true;
    ModuleEntry *entry = add_entry(module, kind, offset);
    entry->import_name = import_name;
    entry->export_name = export_name;
}

static Name *parse_string(Parser *parser, const char *expected) {
    Token token = *get_token(parser);
    if (token.is_sloppy_only)
        parser_fail_legacy_octal(parser, token.start);
    parser_expect_token(parser, TOKEN_STRING, expected);
    return token.name;
}

static Name *parse_name_or_string(Parser *parser) {
    Name *name = get_token(parser)->name;
    return parser_skip_token_if(parser, get_token(parser)->kind >= TOKEN_NAME)
               ? name
               : parse_string(parser, "a name or a string");
}

static Name *parse_export_name(Parser *parser) {
    uint32_t offset = get_token(parser)->start;
    Name *name = parse_name_or_string(parser);
    for (uint32_t i = 0; i < name->text.length;) {
        uint32_t code_point = view_read_code_point(name->text, &i);
        if (code_point <= UINT16_MAX && unit_is_surrogate((uint16_t)code_point))
            parser_fail(parser, offset, "an export name cannot contain a lone surrogate");
    }
    return name;
}

/* Consumes the comma after an item of a braced list, unless the list ends. */
static void parse_separator(Parser *parser) {
    if (!token_has_kind(parser, TOKEN_CLOSE_BRACE))
        parser_expect_token(parser, TOKEN_COMMA, "',' or '}'");
}

static ModuleType parse_attributes(Parser *parser) {
    ModuleType type = MODULE_JAVASCRIPT;
    parser_expect_token(parser, TOKEN_OPEN_BRACE, "'{'");
    for (; !parser_accept_token(parser, TOKEN_CLOSE_BRACE); parse_separator(parser)) {
        uint32_t offset = get_token(parser)->start;
        const Name *key = parse_name_or_string(parser);
        if (!view_equals(key->text, STRING_VIEW("type")))
            parser_fail_with_name(parser, offset, "unknown import attribute '%s'", key);
        if (type != MODULE_JAVASCRIPT)
            parser_fail(parser, offset, "the import attribute 'type' is repeated");
        parser_expect_token(parser, TOKEN_COLON, "':'");
        const Name *value = parse_string(parser, "a string");
        if ((type = module_type_from_name(value->text)) == MODULE_TYPE_COUNT)
            parser_fail_with_name(parser, offset,
                                  "unknown import type '%s': expected 'json', 'text' or 'bytes'",
                                  value);
    }
    return type;
}

static void parse_request(ModuleParser *module) {
    Parser *parser = module->parser;
    ModuleEntry *entry = add_entry(module, ENTRY_REQUEST, get_token(parser)->start);
    module->request_count++;
    entry->import_name = parse_string(parser, "a file name in quotes");
    if (parser_accept_token(parser, TOKEN_WITH))
        entry->type = parse_attributes(parser);
    parser_expect_semicolon(parser);
}

static void parse_from_clause(ModuleParser *module) {
    if (!accept_contextual_word(module->parser, STRING_VIEW("from")))
        parser_fail_unexpected_token(module->parser, "'from'");
    parse_request(module);
}

static void parse_import_binding(ModuleParser *module, Name *import_name, uint32_t offset) {
    Parser *parser = module->parser;
    const Node *binding = parse_identifier(parser);
    parser_check_strict_binding(parser, binding->identifier.name, binding->offset);
    ModuleEntry *entry = add_entry(module, ENTRY_IMPORT, offset);
    entry->import_name = import_name;
    entry->declaration =
        parser_declare_name(parser, binding->identifier.name, binding->offset, DECLARE_CONST);
    entry->declaration->is_import = true;
    entry->declaration->import = entry;
}

static void parse_import_specifier(ModuleParser *module) {
    Parser *parser = module->parser;
    Token first = *get_token(parser);
    TokenKind next_kind = lexer_peek_token(&parser->lexer).kind;
    if (next_kind != TOKEN_COMMA && next_kind != TOKEN_CLOSE_BRACE) {
        parse_export_name(parser);
        if (!accept_contextual_word(parser, STRING_VIEW("as")))
            parser_fail_unexpected_token(parser, "'as', ',' or '}'");
    }
    parse_import_binding(module, first.name, first.start);
}

static void parse_import_clause(ModuleParser *module) {
    Parser *parser = module->parser;
    uint32_t offset = get_token(parser)->start;
    if (token_has_kind(parser, TOKEN_NAME)) {
        parse_import_binding(module, module->default_name, offset);
        if (!parser_accept_token(parser, TOKEN_COMMA))
            return;
    }
    if (parser_accept_star(parser)) {
        if (!accept_contextual_word(parser, STRING_VIEW("as")))
            parser_fail_unexpected_token(parser, "'as'");
        parse_import_binding(module, NULL, offset);
        return;
    }
    parser_expect_token(parser, TOKEN_OPEN_BRACE, "a name, '*' or '{'");
    for (; !parser_accept_token(parser, TOKEN_CLOSE_BRACE); parse_separator(parser))
        parse_import_specifier(module);
}

static void parse_import_declaration(ModuleParser *module) {
    parser_skip_token(module->parser);
    if (token_has_kind(module->parser, TOKEN_STRING)) {
        parse_request(module);
        return;
    }
    parse_import_clause(module);
    parse_from_clause(module);
}

static void parse_export_list(ModuleParser *module) {
    Parser *parser = module->parser;
    ModuleEntry **first = module->tail;
    uint32_t string_offset = 0;
    for (; !parser_accept_token(parser, TOKEN_CLOSE_BRACE); parse_separator(parser)) {
        uint32_t offset = get_token(parser)->start;
        if (token_has_kind(parser, TOKEN_STRING) || token_has_kind(parser, TOKEN_DEFAULT))
            string_offset = offset;
        Name *name = parse_export_name(parser);
        bool is_renamed = accept_contextual_word(parser, STRING_VIEW("as"));
        add_export(module, ENTRY_LOCAL_EXPORT, name, is_renamed ? parse_export_name(parser) : name,
                   offset);
    }
    if (accept_contextual_word(parser, STRING_VIEW("from"))) {
        for (ModuleEntry *entry = *first; entry; entry = entry->next)
            entry->kind = ENTRY_INDIRECT_EXPORT;
        parse_request(module);
        return;
    }
    if (string_offset)
        parser_fail(parser, string_offset, "expected the name of a variable to export");
    parser_expect_semicolon(parser);
}

/* Exports each name that `node` declares: a declaration, or a part of a declarator's target. */
static void export_bound_names(ModuleParser *module, const Node *node) {
    switch (node->kind) {
    case NODE_IDENTIFIER:
    case NODE_FUNCTION_DECLARATION: {
        Name *name = node->kind == NODE_IDENTIFIER ? node->identifier.name : node->function->name;
        add_export(module, ENTRY_LOCAL_EXPORT, name, name, node->offset);
        break;
    }
    case NODE_DECLARATOR:
    case NODE_DEFAULT:
        export_bound_names(module, node->assign.target);
        break;
    case NODE_PROPERTY:
        export_bound_names(module, node->property.value);
        break;
    case NODE_REST:
        export_bound_names(module, node->operand);
        break;
    case NODE_HOLE:
        break;
    default:
        for (const Node *element = node->list; element; element = element->next)
            export_bound_names(module, element);
    }
}

static bool is_at_function(Parser *parser) {
    return token_has_kind(parser, TOKEN_FUNCTION) || parser_is_at_async_function(parser);
}

/* Parses `export default value` as `let default = value`. */
static Node *parse_default_value(ModuleParser *module) {
    Parser *parser = module->parser;
    Node *statement = parser_create_node(parser, NODE_LET);
    Node *declarator = statement->list = parser_create_node(parser, NODE_DECLARATOR);
    declarator->assign.target = parser_create_node(parser, NODE_IDENTIFIER);
    declarator->assign.target->identifier.name = module->default_name;
    parser_declare_name(parser, module->default_name, statement->offset, DECLARE_LET);
    if (token_has_kind(parser, TOKEN_CLASS)) {
        declarator->assign.value = parse_class_expression(parser);
    } else {
        declarator->assign.value = parse_assignment(parser, IN_ALLOWED);
        parser_expect_semicolon(parser);
    }
    return statement;
}

static Node *parse_default_export(ModuleParser *module) {
    Parser *parser = module->parser;
    uint32_t offset = get_token(parser)->start;
    parser_skip_token(parser);
    ModuleEntry **entry = module->tail;
    add_export(module, ENTRY_LOCAL_EXPORT, NULL, module->default_name, offset);
    if (is_at_function(parser)) {
        Node *declaration = parse_default_function(parser, module->default_name);
        (*entry)->import_name = declaration->function->name;
        return declaration;
    }
    bool is_named_class =
        token_has_kind(parser, TOKEN_CLASS) && lexer_peek_token(&parser->lexer).kind == TOKEN_NAME;
    Node *statement =
        is_named_class ? parse_class_declaration(parser) : parse_default_value(module);
    (*entry)->import_name = statement->list->assign.target->identifier.name;
    return statement;
}

/* Returns the exported declaration, or NULL if there is none. */
static Node *parse_export_declaration(ModuleParser *module) {
    Parser *parser = module->parser;
    uint32_t offset = get_token(parser)->start;
    parser_skip_token(parser);
    if (token_has_kind(parser, TOKEN_DEFAULT))
        return parse_default_export(module);
    if (parser_accept_token(parser, TOKEN_OPEN_BRACE)) {
        parse_export_list(module);
        return NULL;
    }
    if (parser_accept_star(parser)) {
        if (accept_contextual_word(parser, STRING_VIEW("as")))
            add_export(module, ENTRY_INDIRECT_EXPORT, NULL, parse_export_name(parser), offset);
        else
            add_entry(module, ENTRY_STAR_EXPORT, offset);
        parse_from_clause(module);
        return NULL;
    }
    if (!token_has_kind(parser, TOKEN_VAR) && !token_has_kind(parser, TOKEN_CONST) &&
        !token_has_kind(parser, TOKEN_CLASS) && !token_is_word(parser, WORD_LET) &&
        !is_at_function(parser))
        parser_fail_unexpected_token(parser, "a declaration, 'default', '*' or '{'");
    Node *declaration = parse_statement_or_declaration(parser);
    export_bound_names(module, declaration);
    return declaration;
}

/* An export of an imported binding becomes an indirect export. */
static void bind_local_exports(Parser *parser) {
    for (ModuleEntry *entry = parser->lexer.parse->module_entries; entry; entry = entry->next) {
        if (entry->kind != ENTRY_LOCAL_EXPORT)
            continue;
        Declaration *declaration = entry->import_name->declaration;
        if (!declaration)
            parser_fail_with_name(parser, entry->offset, "'%s' is exported but not declared",
                                  entry->import_name);
        if (declaration->is_import) {
            entry->kind = ENTRY_INDIRECT_EXPORT;
            entry->import_name = declaration->import->import_name;
            entry->request_index = declaration->import->request_index;
        } else {
            entry->declaration = declaration;
        }
    }
}

static bool is_at_import_declaration(Parser *parser) {
    if (!token_has_kind(parser, TOKEN_IMPORT))
        return false;
    TokenKind next_kind = lexer_peek_token(&parser->lexer).kind;
    return next_kind != TOKEN_OPEN_PARENTHESIS && next_kind != TOKEN_DOT;
}

void parse_module_body(Parser *parser) {
    ParseState *parse = parser->lexer.parse;
    ModuleParser module = {.parser = parser,
                           .tail = &parse->module_entries,
                           .default_name = name_intern(&parse->names, STRING_VIEW("default"))};
    Node **tail = &parser->context->function->body;
    while (!parser_accept_token(parser, TOKEN_END)) {
        Node *statement = NULL;
        if (is_at_import_declaration(parser))
            parse_import_declaration(&module);
        else if (token_has_kind(parser, TOKEN_EXPORT))
            statement = parse_export_declaration(&module);
        else
            statement = parse_statement_or_declaration(parser);
        if (statement)
            list_append(&tail, statement);
    }
    bind_local_exports(parser);
}
