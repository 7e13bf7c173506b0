/* Traversal of a syntax tree as the parser returns it, before the resolver rewrites it. */
#pragma once

#include "vm/compiler/ast.h"

typedef void (*NodeVisitor)(const Node *node, void *context);

/* Calls `visit` on each node of `list` and on all their descendants, in no specified order. */
void ast_visit_nodes(const Node *list, NodeVisitor visit, void *context);
