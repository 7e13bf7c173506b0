/* Marks the atoms in use. Only shapes and instructions contain keys. The sweep reuses the
 * graph trace of the heap hashes, so it is charged by graph size and its memory is unmeasured. */
#include "gc/table.h"
#include "vm/bytecode.h"
#include "vm/runtime/atoms.h"
#include "vm/runtime/charged_calls.h"
#include "vm/runtime/object.h"
#include "vm/runtime/shape_prune.h"

enum { RETRACE_DIVISOR = 32 };

static void mark_key(Key key) {
    uint32_t atom = key.bits & KEY_ATOM_MASK;
    if (!key_is_index(key) && atom != KEY_ATOM_MASK)
        atom_get_index().buckets[atom] = true;
}

/* The other keys of a shared shape are marked by its ancestors. */
static void mark_shape_keys(const Shape *shape) {
    if (!(shape->header.flags & SHAPE_DICTIONARY)) {
        mark_key((Key){shape->last_key});
        return;
    }
    for (uint32_t i = 0; i < shape->count; i++)
        mark_key(shape_get_descriptors(shape)[i].key);
}

// clang-format off
#define OUT(name)
#define PAIR(name)
#define IN(name)
#define NUMBER(name)
#define CONSTANT(name)
#define FIELD(type, name) mark_key(_Generic(op->name, Key: op->name, default: KEY_ABSENT));
#define JUMP
#define OP(name, operands)                                                                         \
    case OP_##name: {                                                                              \
        const Op_##name *op = instruction;                                                         \
        operands                                                                                   \
        return sizeof *op;                                                                         \
    }
#define FUSE(first, second)                                                                        \
    case OP_##first##_then_##second:                                                               \
        return mark_instruction(instruction, OP_##first);
// clang-format on

/* Marks the keys of `instruction` and returns its size in bytes. */
// NOLINTNEXTLINE(readability-function-size)
static size_t mark_instruction(const void *instruction, Opcode opcode) {
    switch (opcode) {
        OPCODES(OP)
        FUSED_PAIRS(FUSE)
    default:
        unreachable();
    }
}

/* The padding before `captures` is shorter than any instruction. */
static void mark_code(const Code *code) {
    for (size_t offset = code->entry; offset + sizeof(Instruction) <= code->captures;) {
        const Instruction *instruction = (const Instruction *)((const uint8_t *)code + offset);
        offset += mark_instruction(instruction, instruction->opcode);
    }
}

/* Clears a weak handle whose target is unreachable. Otherwise a WeakRef could resurrect an object
 * whose keys are about to be freed. */
static void clear_dead_handle(const Graph *graph, Table *table) {
    if (table->capacity == WEAK_HANDLE_CAPACITY && table->count &&
        !graph_has_key(graph, table->entries))
        table_remove(table, table->entries);
}

void atoms_sweep(void) {
    Graph graph = {};
    bool is_valid = charged_graph_trace(&graph);
    /* Pruned shapes that are left in `graph` keep their keys until the next sweep, and enlarge its
     * budget. */
    if (is_valid && shapes_prune(&graph) > graph.count / RETRACE_DIVISOR)
        is_valid = charged_graph_trace(&graph);
    assert(is_valid);
    uint64_t word_count = graph.work.slots;

    bytes_fill(atom_get_index().buckets, 0, heap_roots()->atom_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < graph.count; i++) {
        Cell *cell = cell_at(graph.cells[i]);
        if (cell->kind == CELL_SHAPE) {
            mark_shape_keys((const Shape *)cell);
        } else if (cell->kind == CELL_CODE) {
            mark_code((const Code *)cell);
            word_count += ((const Code *)cell)->captures / sizeof(Value);
        } else if (cell->kind == CELL_WEAK_TABLE) {
            clear_dead_handle(&graph, (Table *)cell);
        }
    }
    atoms_free_unmarked(graph.count, word_count);
    graph_free(&graph);
}
