/* Enumerates the children of each node kind. */
#include "vm/uncounted/ast_visitor.h"

typedef struct {
    const Node *lists[4]; /* each may be NULL */
    const Node *tail;     /* a single child whose depth AST_MAX_NESTING does not limit */
} Children;

static Children get_children(const Node *node) {
    switch (node->kind) {
    case NODE_VALUE:
    case NODE_NUMBER:
    case NODE_BIGINT:
    case NODE_STRING:
    case NODE_REGEXP:
    case NODE_NULL:
    case NODE_TRUE:
    case NODE_FALSE:
    case NODE_THIS:
    case NODE_NEW_TARGET:
    case NODE_SUPER:
    case NODE_IDENTIFIER:
    case NODE_PRIVATE_NAME:
    case NODE_DYNAMIC_NAME:
    case NODE_EVAL_SCOPE:
    case NODE_TEMPLATE_TEXT:
    case NODE_HOLE:
    case NODE_IMPORT_META:
    case NODE_NAMESPACE_METHOD:
    case NODE_EMPTY:
    case NODE_BREAK:
    case NODE_CONTINUE:
        break;
    case NODE_SPREAD:
    case NODE_OPTIONAL_CHAIN:
    case NODE_UNARY:
    case NODE_UPDATE:
    case NODE_YIELD:
    case NODE_YIELD_STAR:
    case NODE_AWAIT:
    case NODE_REST:
    case NODE_EXPRESSION:
    case NODE_RETURN:
    case NODE_THROW:
        return (Children){.lists = {node->operand}};
    case NODE_TEMPLATE:
    case NODE_IMPORT_CALL:
    case NODE_ARRAY:
    case NODE_OBJECT:
    case NODE_LOGICAL:
    case NODE_SEQUENCE:
    case NODE_ARRAY_PATTERN:
    case NODE_OBJECT_PATTERN:
    case NODE_VAR:
    case NODE_LET:
    case NODE_CONST:
        return (Children){.lists = {node->list}};
    case NODE_TAGGED_TEMPLATE:
    case NODE_CALL:
    case NODE_NEW:
        return (Children){.lists = {node->call.callee, node->call.arguments}};
    case NODE_PROPERTY:
        return (Children){.lists = {node->property.key, node->property.value}};
    case NODE_FUNCTION:
    case NODE_FUNCTION_DECLARATION:
        return (Children){.lists = {node->function->parameters, node->function->body}};
    case NODE_CLASS:
        return (Children){.lists = {node->class->heritage, node->class->members,
                                    node->class->constructor->parameters,
                                    node->class->constructor->body}};
    case NODE_MEMBER:
        return (Children){.lists = {node->member.object}};
    case NODE_INDEX:
    case NODE_PRIVATE_MEMBER:
        return (Children){.lists = {node->index.object, node->index.key}};
    case NODE_BINARY:
        return (Children){{node->binary.right}, node->binary.left};
    case NODE_CONDITIONAL:
    case NODE_IF:
        return (Children){{node->branch.test, node->branch.consequent}, node->branch.alternate};
    case NODE_ASSIGN:
    case NODE_DEFAULT:
    case NODE_DECLARATOR:
        return (Children){.lists = {node->assign.target, node->assign.value}};
    case NODE_BLOCK:
        return (Children){.lists = {node->block.body}};
    case NODE_WHILE:
    case NODE_DO_WHILE:
    case NODE_FOR:
        return (Children){
            .lists = {node->loop.init, node->loop.test, node->loop.update, node->loop.body}};
    case NODE_FOR_IN:
    case NODE_FOR_OF:
    case NODE_FOR_AWAIT:
        return (Children){
            .lists = {node->for_each.target, node->for_each.subject, node->for_each.body}};
    case NODE_SWITCH:
        return (Children){.lists = {node->switch_statement.subject, node->switch_statement.cases}};
    case NODE_CASE:
        return (Children){.lists = {node->clause.test, node->clause.body}};
    case NODE_WITH:
        return (Children){.lists = {node->with_statement.object, node->with_statement.body}};
    case NODE_LABELLED:
        return (Children){.lists = {node->labelled.body}};
    case NODE_TRY:
        return (Children){.lists = {node->try_statement.block, node->try_statement.parameter,
                                    node->try_statement.handler, node->try_statement.finalizer}};
    }
    return (Children){};
}

void ast_visit_nodes(const Node *list, NodeVisitor visit, void *context) {
    for (; list; list = list->next) {
        for (const Node *node = list; node;) {
            visit(node, context);
            Children children = get_children(node);
            for (size_t i = 0; i < COUNT_OF(children.lists); i++)
                ast_visit_nodes(children.lists[i], visit, context);
            node = children.tail;
        }
    }
}
