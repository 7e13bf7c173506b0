/* Moves declarations to their function's scope after names have been resolved, so only the lifetime
 * of their registers changes. */
#include "vm/uncounted/dead_locals.h"

#include "vm/uncounted/ast_visitor.h"

/* `scope` is read before the resolver, which may rewrite `node`. */
typedef struct CollectedNode {
    Node *node;
    Scope *scope;
    struct CollectedNode *next;
} CollectedNode;

typedef struct {
    Scratch *scratch;
    CollectedNode *blocks, *declarators;
} CollectedNodes;

static Scope *get_block_scope(const Node *node) {
    switch (node->kind) {
    case NODE_BLOCK:
        return node->block.scope;
    case NODE_FOR:
        return node->loop.scope;
    case NODE_FOR_IN:
    case NODE_FOR_OF:
    case NODE_FOR_AWAIT:
        return node->for_each.scope;
    default:
        return NULL;
    }
}

static void collect_node(const Node *node, void *context) {
    CollectedNodes *nodes = context;
    CollectedNode **list = node->kind == NODE_DECLARATOR ? &nodes->declarators
                           : get_block_scope(node)       ? &nodes->blocks
                                                         : NULL;
    if (!list)
        return;
    CollectedNode *entry = SCRATCH_NEW(nodes->scratch, CollectedNode);
    *entry = (CollectedNode){(Node *)node, get_block_scope(node), *list};
    *list = entry;
}

/* A boxed or eager variable must be initialized each time that its scope is entered. `variable` is
 * NULL in code that the resolver has dropped. */
static bool can_hoist(const Variable *variable) {
    return variable && variable_is_lexical(variable) && !variable->constant &&
           !variable->is_eager && !variable->has_dead_zone && !variable_is_boxed(variable);
}

static void hoist_declarations(Scope *scope) {
    for (Declaration **link = &scope->declarations; *link;) {
        Declaration *declaration = *link;
        if (!can_hoist(declaration->variable)) {
            link = &declaration->next;
            continue;
        }
        Scope *function_scope = declaration->variable->owner->node->scope;
        *link = declaration->next;
        declaration->next = function_scope->declarations;
        function_scope->declarations = declaration;
        declaration->variable->is_eager = true;
    }
}

static Node *create_node(Scratch *scratch, Node node) {
    Node *copy = SCRATCH_NEW(scratch, Node);
    *copy = node;
    return copy;
}

/* A call writes its result before its safepoint. Rewriting `x = f()` as `t = f(), x = t` keeps the
 * old value of `x` alive there, as a stack machine does. If `x` is assigned later, `t` would retain
 * its first value, so the declarator is left unchanged. */
static void delay_store(Scratch *scratch, Node *declarator) {
    Node *target = declarator->assign.target, *value = declarator->assign.value;
    if (!value || value->kind != NODE_CALL || target->kind != NODE_IDENTIFIER)
        return;
    const Variable *variable = target->identifier.variable;
    if (!can_hoist(variable) || variable->is_assigned ||
        variable->scope == variable->owner->node->scope->info)
        return;
    Variable *temporary = SCRATCH_NEW(scratch, Variable);
    *temporary = (Variable){.name = variable->name,
                            .owner = variable->owner,
                            .scope = variable->scope,
                            .kind = DECLARE_CONST,
                            .is_used = true,
                            .may_be_object = true};
    Node reference = {.kind = NODE_IDENTIFIER,
                      .reference = REFERENCE_INITIALIZED,
                      .offset = target->offset,
                      .identifier = {variable->name, temporary}};
    declarator->next = create_node(
        scratch, (Node){.kind = NODE_DECLARATOR,
                        .offset = declarator->offset,
                        .next = declarator->next,
                        .assign = {.target = target, .value = create_node(scratch, reference)}});
    reference.reference = REFERENCE_INITIALIZER;
    declarator->assign.target = create_node(scratch, reference);
}

void resolve_with_hoisted_locals(Compilation *compilation, FunctionNode *script) {
    CollectedNodes nodes = {.scratch = &compilation->parse.scratch};
    if (compilation->kind != SOURCE_LIBRARY)
        ast_visit_nodes(script->body, collect_node, &nodes);
    resolve_script(compilation, script);
    for (const CollectedNode *entry = nodes.declarators; entry; entry = entry->next)
        delay_store(nodes.scratch, entry->node);
    for (const CollectedNode *entry = nodes.blocks; entry; entry = entry->next)
        hoist_declarations(entry->scope);
}
