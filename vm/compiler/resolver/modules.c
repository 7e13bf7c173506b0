/* Resolves a module's imports and exports. An import and the export that it refers to are one Box,
 * which the linker creates. */
#include "vm/compiler/resolver/resolver.h"

static void link_variable(Resolver *resolver, Variable *variable) {
    if (variable->is_linked)
        return;
    variable->is_linked = variable->is_eager = true;
    variable->is_captured = variable->may_change_after_capture = variable->may_be_object = true;
    variable->has_dead_zone = variable_is_lexical(variable);
    variable->box_index = resolver->linked_box_count++;
}

void resolve_module_entries(Resolver *resolver) {
    bool has_request = false, exports_function = false;
    for (const ModuleEntry *entry = resolver->compilation->parse.module_entries; entry;
         entry = entry->next) {
        has_request |= entry->kind == ENTRY_REQUEST;
        if (!entry->declaration)
            continue;
        Variable *variable = entry->declaration->variable;
        link_variable(resolver, variable);
        exports_function |= variable->kind == DECLARE_BLOCK_FUNCTION;
        if (entry->kind == ENTRY_IMPORT && !entry->import_name) {
            variable->is_namespace = true;
            variable->import = entry;
        }
    }
    /* In an import cycle, another module can call an exported function before this one runs. */
    resolver->scope->info->may_have_called_user_code = has_request && exports_function;
}

/* Returns a name that no identifier has, and that is unique to `member` and `request_index`. */
static Name *intern_member_name(ParseState *parse, uint32_t request_index, const Name *member) {
    enum { PREFIX_LENGTH = 3 };
    uint32_t length = PREFIX_LENGTH + member->text.length;
    uint16_t *units = scratch_alloc(&parse->scratch, length * sizeof *units);
    units[0] = '*';
    units[1] = (uint16_t)request_index;
    units[2] = (uint16_t)(request_index >> 16);
    view_copy_units(units + PREFIX_LENGTH, true, member->text);
    return name_intern(&parse->names, (StringView){units, length, true});
}

static Variable *ensure_member_variable(Resolver *resolver, const Variable *namespace,
                                        Name *member) {
    Compilation *compilation = resolver->compilation;
    Name *name = intern_member_name(&compilation->parse, namespace->import->request_index, member);
    if (name->declaration)
        return name->declaration->variable;
    Variable *variable = variable_create(resolver, namespace->owner, namespace->scope);
    variable->name = member;
    variable->kind = DECLARE_CONST;
    link_variable(resolver, variable);
    Scope *scope = namespace->import->declaration->scope;
    Declaration *declaration = COMPILATION_NEW(compilation, Declaration);
    *declaration = (Declaration){
        .name = name, .scope = scope, .next = scope->declarations, .variable = variable};
    name->declaration = scope->declarations = declaration;
    ModuleEntry *entry = COMPILATION_NEW(compilation, ModuleEntry);
    *entry = *namespace->import;
    entry->kind = ENTRY_NAMESPACE_MEMBER;
    entry->import_name = member;
    entry->declaration = declaration;
    entry->next = compilation->parse.module_entries;
    compilation->parse.module_entries = entry;
    return variable;
}

/* A namespace object is a proxy, whose traps would cost far more than the load from a Box. */
bool resolve_namespace_member(Resolver *resolver, Node *node, bool is_callee) {
    Node *object = node->member.object;
    const Declaration *declaration =
        object->kind == NODE_IDENTIFIER ? object->identifier.name->declaration : NULL;
    if (!declaration || !declaration->variable->is_namespace ||
        resolver_has_scope_objects(resolver))
        return false;
    Name *member = node->member.name;
    Node *reference = node;
    if (is_callee) {
        resolve_expression(resolver, object);
        reference =
            ast_create_node(&resolver->compilation->parse.scratch, NODE_IDENTIFIER, node->offset);
        node->kind = NODE_NAMESPACE_METHOD;
        node->binary.left = reference;
        node->binary.right = object;
    }
    reference->kind = NODE_IDENTIFIER;
    reference->identifier.name = member;
    reference->identifier.variable =
        ensure_member_variable(resolver, declaration->variable, member);
    reference->reference = variable_record_use(resolver, reference->identifier.variable);
    return true;
}
