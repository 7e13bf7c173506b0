/* Node allocation, and scope entry and exit. */
#include "vm/compiler/ast.h"

Node *ast_create_node(Scratch *scratch, NodeKind kind, uint32_t offset) {
    static const uint8_t sizes[] = {
#define X(kind, member) offsetof(Node, member) + sizeof(typeof(((Node *)0)->member)),
        NODE_KINDS(X)
#undef X
    };
    Node *node = scratch_alloc(scratch, sizes[kind]);
    node->kind = kind;
    node->offset = offset;
    return node;
}

void scope_enter(Scope **current_scope, Scope *scope) {
    if (!scope)
        return;
    scope->parent = *current_scope;
    *current_scope = scope;
    for (Declaration *declaration = scope->declarations; declaration;
         declaration = declaration->next) {
        declaration->shadowed = declaration->name->declaration;
        declaration->name->declaration = declaration;
    }
}

void scope_leave(Scope **current_scope, Scope *scope) {
    if (!scope)
        return;
    debug_assert(*current_scope == scope);
    *current_scope = scope->parent;
    for (Declaration *declaration = scope->declarations; declaration;
         declaration = declaration->next)
        declaration->name->declaration = declaration->shadowed;
}
