/* Only relative specifiers can be imported, so a source without the text "./" is not parsed. */
#include "vm/uncounted/import_scan.h"

#include "vm/uncounted/ast_visitor.h"

#include <limits.h>
#include <string.h>

/* A bit for each ModuleType. */
typedef unsigned TypeSet;

typedef struct {
    ImportVisitor visit;
    void *context;
    TypeSet computed_types; /* of the import() calls whose specifier has no literal start */
} Scan;

/* A specifier that does not fit cannot name a file, and is not reported. */
typedef struct {
    char text[PATH_MAX];
    size_t length;
    bool is_pattern, is_too_long;
} Specifier;

static void append_byte(Specifier *specifier, char byte) {
    specifier->is_too_long |= specifier->length + 1 == sizeof specifier->text;
    if (!specifier->is_too_long)
        specifier->text[specifier->length++] = byte;
    specifier->text[specifier->length] = '\0';
}

static void append_text(Specifier *specifier, const Name *name) {
    char bytes[3 * PATH_MAX];
    specifier->is_too_long |= name->text.length >= PATH_MAX;
    size_t length = specifier->is_too_long ? 0 : view_to_utf8(name->text, bytes);
    for (size_t i = 0; i < length; i++) {
        if (specifier->is_pattern && strchr("*?[\\", bytes[i]))
            append_byte(specifier, '\\');
        append_byte(specifier, bytes[i]);
    }
}

/* `depth` limits the recursion, since a chain of binary operators can be arbitrarily long. */
static void append_pattern(Specifier *pattern, const Node *node, uint32_t depth) {
    if (node->kind == NODE_STRING || node->kind == NODE_TEMPLATE_TEXT) {
        append_text(pattern, node->kind == NODE_STRING ? node->string : node->text.cooked);
    } else if (node->kind == NODE_TEMPLATE) {
        for (const Node *part = node->list; part; part = part->next)
            append_pattern(pattern, part, depth + 1);
    } else if (node->kind == NODE_BINARY && node->op == OPERATOR_ADD && depth < AST_MAX_NESTING) {
        append_pattern(pattern, node->binary.left, depth + 1);
        append_pattern(pattern, node->binary.right, depth + 1);
    } else {
        append_byte(pattern, '*');
    }
}

static void report_specifier(const Scan *scan, const Specifier *specifier, TypeSet types) {
    for (ModuleType type = 0; type < MODULE_TYPE_COUNT; type++)
        if (types & 1U << type && specifier->length > 0 && !specifier->is_too_long)
            scan->visit(specifier->text, specifier->is_pattern, type, scan->context);
}

static void report_literal(const Scan *scan, const Name *literal, TypeSet types) {
    Specifier specifier = {};
    append_text(&specifier, literal);
    report_specifier(scan, &specifier, types);
}

static void add_named_type(const Node *node, void *types) {
    ModuleType type =
        node->kind == NODE_STRING ? module_type_from_name(node->string->text) : MODULE_TYPE_COUNT;
    if (type != MODULE_TYPE_COUNT)
        *(TypeSet *)types |= 1U << type;
}

/* `options` is the second argument of import(), or NULL. */
static TypeSet get_possible_types(const Node *options) {
    TypeSet types = options ? 0 : 1U << MODULE_JAVASCRIPT;
    ast_visit_nodes(options, add_named_type, &types);
    return types ?: (1U << MODULE_TYPE_COUNT) - 1;
}

static void scan_import_call(const Node *node, void *context) {
    if (node->kind != NODE_IMPORT_CALL)
        return;
    Scan *scan = context;
    const Node *specifier = node->list;
    TypeSet types = get_possible_types(specifier->next);
    if (specifier->kind == NODE_STRING) {
        report_literal(scan, specifier->string, types);
        return;
    }
    Specifier pattern = {.is_pattern = true};
    append_pattern(&pattern, specifier, 0);
    if (strncmp(pattern.text, "./", 2) == 0 || strncmp(pattern.text, "../", 3) == 0)
        report_specifier(scan, &pattern, types);
    else
        scan->computed_types |= types;
}

static void scan_literal(const Node *node, void *context) {
    const Scan *scan = context;
    const Name *text = node->kind == NODE_STRING          ? node->string
                       : node->kind == NODE_TEMPLATE_TEXT ? node->text.cooked
                                                          : NULL;
    if (!text || text->text.length == 0 || view_get_unit(text->text, 0) != '.')
        return;
    report_literal(scan, text, scan->computed_types);
    Specifier pattern = {.is_pattern = true};
    append_text(&pattern, text);
    append_byte(&pattern, '*');
    report_specifier(scan, &pattern, scan->computed_types);
}

static void scan_tree(ParseState *parse, const FunctionNode *root, void *context) {
    const Scan *scan = context;
    for (const ModuleEntry *entry = parse->module_entries; entry; entry = entry->next)
        if (entry->kind == ENTRY_REQUEST)
            report_literal(scan, entry->import_name, 1U << entry->type);
    ast_visit_nodes(root->body, scan_import_call, context);
    if (scan->computed_types)
        ast_visit_nodes(root->body, scan_literal, context);
}

static bool contains_text(const char *source, size_t length, const char *text) {
    return memmem(source, length, text, strlen(text));
}

ScanStatus find_imports(const char *source, size_t length, bool is_main_file, ImportVisitor visit,
                        void *context) {
    if (!contains_text(source, length, "./") ||
        !(contains_text(source, length, "import") || contains_text(source, length, "export")))
        return SCAN_OK;
    return scan_source(source, length, is_main_file ? parse_file : parse_module, scan_tree,
                       &(Scan){.visit = visit, .context = context});
}
