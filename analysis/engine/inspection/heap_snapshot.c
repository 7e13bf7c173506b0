/* A node is a cell, numbered as in the graph, so Roots comes first as the format requires. An
 * object is named by its constructor and has an edge for each property; every other slot is an edge
 * named by its field. Nothing here may allocate in the heap, so strings are read only where they
 * are flat. */
#include "analysis/engine/inspection/heap_snapshot.h"

#include "analysis/support/error.h"
#include "analysis/support/files.h"
#include "gc/fields.h"
#include "vm/runtime/closure.h"
#include "vm/runtime/string.h"
#include <jansson.h>
#include <search.h>
#include <string.h>

enum { NODE_FIELD_COUNT = 6, MAX_NAME_LENGTH = 80, MAX_PROTOTYPE_DEPTH = 16 };

typedef enum {
    NODE_HIDDEN,
    NODE_ARRAY,
    NODE_STRING,
    NODE_OBJECT,
    NODE_CODE,
    NODE_CLOSURE,
    NODE_SYNTHETIC = 9,
    NODE_SYMBOL = 12,
    NODE_BIGINT,
    NODE_SHAPE,
} NodeType;

typedef enum { EDGE_ELEMENT = 1, EDGE_PROPERTY, EDGE_INTERNAL, EDGE_WEAK = 6 } EdgeType;

static const char meta[] =
    "{\"node_fields\":[\"type\",\"name\",\"id\",\"self_size\",\"edge_count\",\"detachedness\"],"
    "\"node_types\":[[\"hidden\",\"array\",\"string\",\"object\",\"code\",\"closure\",\"regexp\","
    "\"number\",\"native\",\"synthetic\",\"concatenated string\",\"sliced string\",\"symbol\","
    "\"bigint\",\"object shape\"],\"string\",\"number\",\"number\",\"number\",\"number\"],"
    "\"edge_fields\":[\"type\",\"name_or_index\",\"to_node\"],"
    "\"edge_types\":[[\"context\",\"element\",\"property\",\"internal\",\"hidden\",\"shortcut\","
    "\"weak\"],\"string_or_number\",\"node\"],"
    "\"location_fields\":[\"object_index\",\"script_id\",\"line\",\"column\"]}";

/* An entry of the snapshot's string table. */
typedef struct {
    const char *text;
    uint32_t index;
    char storage[];
} InternedString;

/* An entry of a weak table whose value is a cell. */
typedef struct {
    uint32_t key_number, table_number;
    Ref value;
} Ephemeron;

typedef struct {
    const Graph *graph;
    json_t *strings;
    void *string_tree;   /* of InternedString, for tsearch() */
    FILE *nodes, *edges; /* buffered in memory, since the file starts with their counts */
    size_t edge_count;
    Ephemeron *ephemerons; /* sorted by `key_number` */
    size_t ephemeron_count, next_ephemeron;
} Writer;

typedef struct {
    char text[3 * MAX_NAME_LENGTH + 1];
} Name;

static int compare_strings(const void *left, const void *right) {
    return strcmp(((const InternedString *)left)->text, ((const InternedString *)right)->text);
}

/* Returns the index of `text` in the string table. */
static uint32_t intern_string(Writer *writer, const char *text) {
    InternedString **node =
        tsearch(&(InternedString){.text = text}, &writer->string_tree, compare_strings);
    if (!node)
        exit_with_error(EXIT_FAILED, "out of host memory");
    if ((*node)->text == text) {
        /* The key was inserted, and is replaced by a copy that outlives this call. */
        *node = xcalloc(1, sizeof **node + strlen(text) + 1);
        (*node)->text = memcpy((*node)->storage, text, strlen(text) + 1);
        (*node)->index = (uint32_t)json_array_size(writer->strings);
        json_array_append_new(writer->strings,
                              json_string(text) ?: json_string("(ill-formed text)"));
    }
    return (*node)->index;
}

/* A rope is named by its first piece. */
static Name get_string_name(const Cell *cell) {
    while (cell->kind == CELL_ROPE)
        cell = slot_get_cell(((const Rope *)cell)->left);
    StringView text = string_get_view(value_from_ref(TAG_STRING, ref_from_pointer(cell)));
    Name name = {{}};
    view_to_utf8(view_get_range(text, 0, (uint32_t)size_min(text.length, MAX_NAME_LENGTH)),
                 name.text);
    return name;
}

static Name get_code_name(const Code *code) {
    return slot_is_null(code->name) ? (Name){{}} : get_string_name(slot_get_cell(code->name));
}

/* Unlike object_get_own_property(), this never creates a lazy property. Returns undefined if `key`
 * is absent. */
static Value get_own_slot(const Object *object, Key key) {
    int32_t slot =
        object_get_shape(object)->count ? shape_find_key(object_get_shape(object), key) : -1;
    return slot < 0 ? VALUE_UNDEFINED : object_get_slot(object, (uint32_t)slot);
}

/* The `name` property comes first: the library makes several constructors from one Code. */
static Name get_function_name(const Object *function) {
    Value name = get_own_slot(function, NAME_KEY(name));
    if (value_is_string(name))
        return get_string_name(value_to_cell(name));
    return function->header.kind == CELL_CLOSURE
               ? get_code_name(closure_get_code((const Closure *)function))
               : (Name){{}};
}

/* From the nearest prototype that has a named `constructor` or a Symbol.toStringTag. The search is
 * limited, so that a long prototype chain does not take quadratic time. */
static Name get_class_name(const Object *object) {
    const Object *prototype = object_get_prototype(object);
    for (size_t depth = 0; prototype && depth < MAX_PROTOTYPE_DEPTH; depth++) {
        Value constructor = get_own_slot(prototype, NAME_KEY(constructor));
        Name name = value_is_object(constructor) ? get_function_name(value_to_cell(constructor))
                                                 : (Name){{}};
        if (name.text[0])
            return name;
        Value tag = get_own_slot(prototype, SYMBOL_KEY(toStringTag));
        if (value_is_string(tag))
            return get_string_name(value_to_cell(tag));
        prototype = object_get_prototype(prototype);
    }
    return object->header.kind == CELL_ARRAY ? (Name){"Array"} : (Name){"Object"};
}

static NodeType describe_cell(const Cell *cell, Name *name) {
    snprintf(name->text, sizeof name->text, "(%s)", cell_get_layout(cell->kind)->name);
    switch (cell->kind) {
    case CELL_OBJECT:
    case CELL_ARRAY:
    case CELL_ARGUMENTS:
    case CELL_TYPED_ARRAY:
        *name = get_class_name((const Object *)cell);
        return NODE_OBJECT;
    case CELL_CLOSURE:
    case CELL_NATIVE:
        *name = get_function_name((const Object *)cell);
        return NODE_CLOSURE;
    case CELL_STRING:
    case CELL_ROPE:
    case CELL_SLICE:
        *name = get_string_name(cell);
        return NODE_STRING;
    case CELL_CODE:
        *name = get_code_name((const Code *)cell);
        return NODE_CODE;
    case CELL_VECTOR:
    case CELL_TABLE:
    case CELL_WEAK_TABLE:
        return NODE_ARRAY;
    case CELL_SHAPE:
    case CELL_DESCRIPTORS:
        return NODE_SHAPE;
    case CELL_SYMBOL:
        return NODE_SYMBOL;
    case CELL_BIGINT:
        return NODE_BIGINT;
    case CELL_ROOTS:
        return NODE_SYNTHETIC;
    default:
        return NODE_HIDDEN;
    }
}

static void add_edge(Writer *writer, EdgeType type, uint32_t name, Ref target) {
    uint32_t number = graph_get_target_number(writer->graph, heap.base, target);
    fprintf(writer->edges, "%s%u,%u,%u\n", writer->edge_count++ ? "," : "", type, name,
            number * NODE_FIELD_COUNT);
}

static void add_field_edge(Writer *writer, EdgeType type, const Cell *cell, uint32_t offset,
                           Ref target) {
    char name[FIELD_NAME_SIZE];
    format_field_name(cell->kind, offset, name);
    add_edge(writer, type, intern_string(writer, name), target);
}

static void add_slot_edge(const Cell *cell, uint32_t offset, bool holds_value, void *writer) {
    Ref target = cell_get_slot_target(cell, offset, holds_value);
    if (ref_is_null(target))
        return;
    if (cell->kind == CELL_VECTOR)
        add_edge(writer, EDGE_ELEMENT, (offset - sizeof(Vector)) / sizeof(ValueSlot), target);
    else if (cell->kind != CELL_OBJECT || offset < sizeof(Object) ||
             (offset - sizeof(Object)) / sizeof(ValueSlot) >=
                 object_get_shape((Object *)cell)->count)
        add_field_edge(writer, EDGE_INTERNAL, cell, offset, target);
}

static void add_properties(Writer *writer, const Object *object) {
    const Shape *shape = object_get_shape(object);
    for (uint32_t i = 0; i < shape->count; i++) {
        Key key = shape_get_descriptors(shape)[i].key;
        Value value = object_get_slot(object, i);
        if (!value_is_ref(value))
            continue;
        if (key_is_index(key)) {
            add_edge(writer, EDGE_ELEMENT, key_get_index(key), value_ref(value));
            continue;
        }
        Name name = key_equals(key, KEY_DELETED) || !value_is_string(key_get_value(key))
                        ? (Name){"<symbol>"}
                        : get_string_name(value_to_cell(key_get_value(key)));
        add_edge(writer, key_is_hidden(key) ? EDGE_INTERNAL : EDGE_PROPERTY,
                 intern_string(writer, name.text), value_ref(value));
    }
}

static void add_weak_entries(Writer *writer, const Table *table) {
    for (const TableEntry *entry = table->entries; entry < table->entries + table->used; entry++) {
        if (!graph_has_key(writer->graph, entry))
            continue;
        uint32_t offset = (uint32_t)((const uint8_t *)entry - (const uint8_t *)table);
        add_field_edge(writer, EDGE_WEAK, &table->header, offset, value_ref(entry->key.value));
        if (value_is_ref(entry->value.value))
            add_field_edge(writer, EDGE_WEAK, &table->header, offset + offsetof(TableEntry, value),
                           value_ref(entry->value.value));
    }
}

static int compare_ephemerons(const void *left_item, const void *right_item) {
    const Ephemeron *left = left_item, *right = right_item;
    if (left->key_number != right->key_number)
        return left->key_number < right->key_number ? -1 : 1;
    return (left->table_number > right->table_number) - (left->table_number < right->table_number);
}

static void collect_ephemerons(Writer *writer) {
    const Graph *graph = writer->graph;
    for (uint32_t number = 0; number < graph->count; number++) {
        const Table *table = cell_at(graph->cells[number]);
        if (!cell_has_trait(&table->header, TRAIT_EPHEMERONS))
            continue;
        for (const TableEntry *entry = table->entries; entry < table->entries + table->used;
             entry++) {
            if (!graph_has_key(graph, entry) || !value_is_ref(entry->value.value))
                continue;
            uint32_t key_number = (uint32_t)graph_get_number(graph, value_ref(entry->key.value));
            writer->ephemerons =
                array_reserve_next(writer->ephemerons, writer->ephemeron_count, sizeof(Ephemeron));
            writer->ephemerons[writer->ephemeron_count++] =
                (Ephemeron){key_number, number, value_ref(entry->value.value)};
        }
    }
    if (writer->ephemeron_count)
        qsort(writer->ephemerons, writer->ephemeron_count, sizeof(Ephemeron), compare_ephemerons);
}

static uint32_t get_node_id(uint32_t number) {
    return 2 * number + 1;
}

/* A weak table's value is retained by its key, so that is where its strong edge starts. */
static void add_ephemeron_values(Writer *writer, uint32_t key_number) {
    for (; writer->next_ephemeron < writer->ephemeron_count; writer->next_ephemeron++) {
        Ephemeron ephemeron = writer->ephemerons[writer->next_ephemeron];
        if (ephemeron.key_number != key_number)
            return;
        Name name;
        snprintf(name.text, sizeof name.text, "value in WeakMap (table @%u)",
                 get_node_id(ephemeron.table_number));
        add_edge(writer, EDGE_INTERNAL, intern_string(writer, name.text), ephemeron.value);
    }
}

static void write_node(Writer *writer, uint32_t number) {
    const Cell *cell = cell_at(writer->graph->cells[number]);
    size_t first_edge = writer->edge_count;
    Name name;
    NodeType type = describe_cell(cell, &name);
    if (type == NODE_OBJECT || type == NODE_CLOSURE)
        add_properties(writer, (const Object *)cell);
    cell_for_each_slot(cell, add_slot_edge, writer);
    if (cell_has_trait(cell, TRAIT_EPHEMERONS))
        add_weak_entries(writer, (const Table *)cell);
    add_ephemeron_values(writer, number);
    fprintf(writer->nodes, "%s%d,%u,%u,%u,%zu,0\n", number ? "," : "", type,
            intern_string(writer, name.text), get_node_id(number), cell->size,
            writer->edge_count - first_edge);
}

void heap_snapshot_write(const Graph *graph, const char *path) {
    ByteBuffer nodes, edges;
    Writer writer = {graph, json_array(), .nodes = open_memstream(&nodes.bytes, &nodes.length),
                     .edges = open_memstream(&edges.bytes, &edges.length)};
    collect_ephemerons(&writer);
    for (uint32_t number = 0; number < graph->count; number++)
        write_node(&writer, number);
    file_close(writer.nodes, path);
    file_close(writer.edges, path);

    FILE *file = file_create(path);
    fprintf(file,
            "{\"snapshot\":{\"meta\":%s,\"node_count\":%u,\"edge_count\":%zu,"
            "\"trace_function_count\":0},\n\"nodes\":[",
            meta, graph->count, writer.edge_count);
    fwrite(nodes.bytes, 1, nodes.length, file);
    fputs("],\n\"edges\":[", file);
    fwrite(edges.bytes, 1, edges.length, file);
    fputs("],\n\"trace_function_infos\":[],\"trace_tree\":[],\"samples\":[],\"locations\":[],\n"
          "\"strings\":",
          file);
    json_dumpf(writer.strings, file, JSON_INDENT(1) | JSON_ENSURE_ASCII);
    fputs("}\n", file);
    file_close(file, path);
    free(nodes.bytes);
    free(edges.bytes);
    free(writer.ephemerons);
    json_decref(writer.strings);
    tdestroy(writer.string_tree, free);
}
