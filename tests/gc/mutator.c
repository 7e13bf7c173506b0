/* The random mutator. A step allocates before it modifies anything, so it can be aborted. */
#include "tests/gc/mutator.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include "gc/fields.h"
#include "gc/scan.h"
#include "gc/table.h"
#include "strategies/list.h"

enum { ROOT_COUNT = 24, ROOT_SHAPE = ROOT_COUNT, FIRST_STACK_SIZE = 8, MAX_STACK_SIZE = 64 };

static jmp_buf abort_jump;

static __attribute__((noreturn)) void abort_step(HeapStatus reason) {
    longjmp(abort_jump, (int)reason);
}

HeapConfig parse_config(const char *spec) {
    char name[64], error[SPEC_MAX_TEXT];
    size_t length = strcspn(spec, ",");
    (void)snprintf(name, sizeof name, "%.*s", (int)length, spec);
    HeapConfig config = {};
    bool parsed = spec_parse(&config.spec, find_builtin_strategy(name), spec + length, error);
    assert(parsed);
    return config;
}

void open_heap(HeapConfig config, Image image) {
    heap_close();
    HeapStatus status = heap_open(&config, image);
    assert(status == HEAP_OK);
    heap.abort_step = abort_step;
}

static uint32_t get_random_below(size_t bound) {
    uint64_t *state = &heap_roots()->random_state;
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * bound >> 32);
}

Value value_from_test_cell(const void *cell) {
    CellKind kind = ((const Cell *)cell)->kind;
    Tag tag = kind == CELL_OBJECT || kind == CELL_ARRAY  ? TAG_OBJECT
              : kind == CELL_STRING || kind == CELL_ROPE ? TAG_STRING
              : kind == CELL_SYMBOL                      ? TAG_SYMBOL
                                                         : TAG_CELL;
    return value_from_ref(tag, ref_from_pointer(cell));
}

ValueSlot *get_root_slot(unsigned index) {
    return &heap_roots()->values[index];
}

void *get_root_cell(unsigned index) {
    return cell_at(value_ref(get_root_slot(index)->value));
}

Object *create_object(unsigned slot_count) {
    Object *object = cell_new(CELL_OBJECT, sizeof(Object) + slot_count * sizeof(ValueSlot));
    object->header.count = (uint8_t)slot_count;
    slot_init_ref(&object->shape, get_root_cell(ROOT_SHAPE));
    return object;
}

Vector *create_vector(size_t length) {
    return cell_new(CELL_VECTOR, sizeof(Vector) + length * sizeof(ValueSlot));
}

static uint32_t hash_key(Value key) {
    if (value_is_symbol(key))
        return table_hash_bits(((Symbol *)cell_at(value_ref(key)))->id);
    return value_is_object(key) ? table_hash_object(value_ref(key)) : table_hash_bits(key.bits);
}

TableEntry *find_entry(Table *table, Value key) {
    for (uint32_t link = *table_get_bucket(table, hash_key(key)); link;
         link = table->entries[link - 1].next)
        if (value_is_identical(table->entries[link - 1].key.value, key))
            return &table->entries[link - 1];
    return NULL;
}

void add_entry(Table *table, Value key, Value value) {
    table_append(table, key, hash_key(key), value);
}

static Stack *create_stack(uint32_t top) {
    Stack *stack = cell_new(CELL_STACK, sizeof(Stack) + (top + 4) * sizeof(ValueSlot));
    stack->top = top;
    return stack;
}

static Stack *get_running_stack(void) {
    return slot_get_cell(heap_roots()->stack);
}

static ValueSlot *pick_root(void) {
    Stack *stack = get_running_stack();
    return get_random_below(2) ? get_root_slot(get_random_below(ROOT_COUNT))
                               : &stack->values[get_random_below(stack->top)];
}

typedef struct {
    ValueSlot *slots;
    size_t count;
} Slots;

/* The slots that the program reads and writes directly. */
static Slots get_slots(Value value) {
    Cell *cell = value_is_ref(value) ? cell_at(value_ref(value)) : NULL;
    if (cell && cell->kind == CELL_BOX)
        return (Slots){&((Box *)cell)->content, 1};
    if (!cell || cell_get_layout(cell->kind)->tail != TAIL_VALUES)
        return (Slots){};
    const CellLayout *layout = cell_get_layout(cell->kind);
    return (Slots){(ValueSlot *)((uint8_t *)cell + layout->tail_offset),
                   (cell_get_tail_end(cell, layout) - layout->tail_offset) / sizeof(ValueSlot)};
}

static Value pick_value(void) {
    Value value = pick_root()->value;
    for (uint32_t depth = get_random_below(6); depth > 0; depth--) {
        Slots slots = get_slots(value);
        Value next = slots.count ? slots.slots[get_random_below(slots.count)].value : value;
        value = value_is_ref(next) ? next : value;
    }
    return value;
}

/* Returns a random reachable cell of one of the given kinds, or NULL. Whether a flattened rope
 * still exists depends on the collector, so callers must not distinguish it from a string. */
static void *pick_cell(uint32_t kinds) {
    for (int tries = 0; tries < 12; tries++) {
        Value value = pick_value();
        if (value_is_ref(value) && kinds >> ((Cell *)cell_at(value_ref(value)))->kind & 1)
            return cell_at(value_ref(value));
    }
    return NULL;
}

static Cell *pick_source(void) {
    return pick_cell(1 << CELL_OBJECT | 1 << CELL_VECTOR | 1 << CELL_BOX | 1 << CELL_CLOSURE);
}

static void store_in_graph(Value value) {
    Cell *source = get_random_below(30) ? pick_source() : NULL;
    Slots slots = source ? get_slots(value_from_test_cell(source)) : (Slots){};
    if (slots.count)
        slot_store(source, &slots.slots[get_random_below(slots.count)], value);
    else if (get_slots(value).count > 2)
        slot_init(pick_root(), value);
}

static void fill_and_store(void *cell) {
    Slots slots = get_slots(value_from_test_cell(cell));
    for (size_t i = 0; i < slots.count; i += 1 + slots.count / 8)
        slot_init(&slots.slots[i], get_random_below(3)
                                       ? pick_value()
                                       : value_from_double(get_random_below(1000) / 7.0));
    store_in_graph(value_from_test_cell(cell));
}

static void make_object(void) {
    fill_and_store(create_object(get_random_below(6)));
}

static void make_other_container(void) {
    uint32_t choice = get_random_below(40);
    if (choice < 10)
        fill_and_store(cell_new(CELL_BOX, sizeof(Box)));
    else if (choice < 20)
        fill_and_store(
            cell_new(CELL_CLOSURE, sizeof(Closure) + get_random_below(4) * sizeof(ValueSlot)));
    else
        fill_and_store(create_vector(1 + get_random_below(choice == 20  ? 2500
                                                          : choice < 25 ? 150
                                                                        : 12)));
}

static String *make_random_string(void) {
    uint32_t length = get_random_below(get_random_below(50) ? 40 : 20000);
    String *string = cell_new(CELL_STRING, sizeof(String) + length);
    string->length = length;
    memset(string->units, (int)get_random_below(256), length);
    return string;
}

static void make_leaf(void) {
    if (get_random_below(4)) {
        store_in_graph(value_from_test_cell(make_random_string()));
        return;
    }
    Symbol *symbol = cell_new(CELL_SYMBOL, sizeof(Symbol));
    symbol->id = get_random_below(UINT32_MAX);
    store_in_graph(value_from_test_cell(symbol));
}

static void *pick_string(void) {
    return pick_cell(1 << CELL_STRING | 1 << CELL_ROPE);
}

static void make_rope(void) {
    Rope *rope = cell_new(CELL_ROPE, sizeof(Rope));
    slot_init_ref(&rope->left, pick_string());
    slot_init_ref(&rope->right, pick_string());
    store_in_graph(value_from_test_cell(rope));
}

static void flatten_rope(void) {
    Rope *rope = pick_string();
    if (!rope || rope->header.kind != CELL_ROPE || cell_is_flattened_rope(&rope->header))
        return;
    String *flat = make_random_string();
    slot_store_ref(rope, &rope->left, flat);
    slot_store_ref(rope, &rope->right, NULL);
    rope->header.flags |= ROPE_FLATTENED;
}

/* A map is an Array cell whose `elements` are a table. */
static void make_map(void) {
    Table *table = table_new(get_random_below(2) ? CELL_TABLE : CELL_WEAK_TABLE, 2);
    Array *map = cell_new(CELL_ARRAY, sizeof(Array));
    slot_init_ref(&map->elements, table);
    store_in_graph(value_from_test_cell(map));
    if (get_random_below(20) == 0)
        slot_init(pick_root(), value_from_test_cell(map));
}

static Table *ensure_table_capacity(Array *map) {
    Table *table = slot_get_cell(map->elements);
    if (table->used < table->capacity)
        return table;
    Table *copy = table_copy(table, table->capacity << (table->count > table->capacity / 2));
    if (table->header.kind == CELL_TABLE)
        slot_store_ref(table, &table->successor, copy);
    slot_store_ref(map, &map->elements, copy);
    return copy;
}

static void use_map(void) {
    Array *map = pick_cell(1 << CELL_ARRAY);
    Cell *key_cell = pick_cell(1 << CELL_OBJECT | 1 << CELL_SYMBOL | 1 << CELL_ARRAY);
    if (!map || !key_cell)
        return;
    Table *table = slot_get_cell(map->elements);
    bool numeric = table->header.kind == CELL_TABLE && get_random_below(4) == 0;
    Value key =
        numeric ? value_from_int((int32_t)get_random_below(8)) : value_from_test_cell(key_cell);
    TableEntry *entry = find_entry(table, key);
    Value value = get_random_below(2) ? pick_value() : value_from_test_cell(create_object(1));
    if (!entry)
        add_entry(ensure_table_capacity(map), key, value);
    else if (get_random_below(3) == 0)
        table_remove(table, entry);
    else if (get_random_below(2))
        table_set_value(table, entry, value);
    else
        store_in_graph(entry->value.value);
}

static void copy_value(void) {
    store_in_graph(get_random_below(4) ? pick_value()
                                       : value_from_int((int32_t)get_random_below(1 << 20)));
}

static void store_range(void) {
    Cell *source = pick_source(), *copied = get_random_below(2) ? source : pick_source();
    if (!source || !copied)
        return;
    Slots to = get_slots(value_from_test_cell(source)),
          from = get_slots(value_from_test_cell(copied));
    size_t count = get_random_below(size_min(to.count, from.count) + 1);
    ValueSlot *first = to.slots + get_random_below(to.count - count + 1);
    if (get_random_below(4))
        slots_store_copy(source, first, from.slots + get_random_below(from.count - count + 1),
                         count);
    else
        slots_store_fill(source, first, pick_value(), count);
}

static void replace_stack(void) {
    Stack *old = get_running_stack();
    if (get_random_below(30) || old->top >= MAX_STACK_SIZE)
        return;
    Stack *stack = create_stack(old->top + 4);
    slots_init_copy(stack->values, old->values, old->top);
    slot_init_ref(&heap_roots()->stack, stack);
}

static HeapStatus try_step(void) {
    static void (*const steps[])(void) = {make_object,
                                          make_object,
                                          make_object,
                                          make_other_container,
                                          make_other_container,
                                          make_leaf,
                                          make_rope,
                                          flatten_rope,
                                          make_map,
                                          use_map,
                                          use_map,
                                          use_map,
                                          use_map,
                                          copy_value,
                                          store_range,
                                          replace_stack};
    static uint64_t random_state;
    random_state = heap_roots()->random_state;
    HeapStatus status = (HeapStatus)setjmp(abort_jump);
    if (status == HEAP_OK)
        steps[get_random_below(COUNT_OF(steps))]();
    else
        heap_roots()->random_state = random_state;
    return status;
}

static void run_step(MutatorLog *log) {
    bool collected = false;
    for (HeapStatus status; (status = try_step()) != HEAP_OK;) {
        if (status == HEAP_AT_CAP && collected) {
            log->steps_at_cap++;
            slot_init(pick_root(), VALUE_UNDEFINED);
            return;
        }
        collected = status == HEAP_AT_CAP && heap_collect(COLLECT_PRECISE) == HEAP_OK;
        log->allocation_failure_count += !collected;
    }
}

unsigned mutator_run(unsigned steps, MutatorLog *log) {
    bool slice_ended = false;
    unsigned done = 0;
    for (; done < steps && !slice_ended; done++) {
        run_step(log);
        if (--heap.countdown < 0)
            while (heap_handle_safepoint(&slice_ended) != HEAP_OK)
                log->allocation_failure_count++;
    }
    return done;
}

Image create_random_image(uint64_t seed, unsigned steps) {
    open_heap(parse_config("none"), (Image){});
    Roots *roots = cell_new(CELL_ROOTS, sizeof(Roots) + (SPARE_ROOT + 1) * sizeof(ValueSlot));
    roots->random_state = seed;
    slot_init_ref(&roots->stack, create_stack(FIRST_STACK_SIZE));
    slot_init(get_root_slot(ROOT_SHAPE), value_from_test_cell(cell_new(CELL_SHAPE, sizeof(Shape))));
    mutator_run(steps, &(MutatorLog){});
    Image image = heap_export_image(NULL, 0);
    heap_close();
    return image;
}
