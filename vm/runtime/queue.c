/* A queue's state is a Vector in the array's hidden property `$value`, which queue_end()
 * retains. */
#include "vm/runtime/queue.h"

enum { STATE_STORAGE, STATE_START, STATE_READS, STATE_SIZE };

/* Reading a queue element costs about as much as moving MOVES_PER_READ elements. */
enum { MOVES_PER_READ = 32, FREE_READS = 4 };

/* Returns the state Vector of `array`, or NULL if it has never been a queue. */
ALWAYS_INLINE Vector *get_state(const Array *array) {
    int32_t slot = shape_find_key(object_get_shape((const Object *)array), HIDDEN_KEY(value));
    return slot < 0 ? NULL : value_to_cell(object_get_slot((const Object *)array, (uint32_t)slot));
}

ALWAYS_INLINE Vector *get_storage(const Vector *state) {
    return value_to_cell(state->values[STATE_STORAGE].value);
}

ALWAYS_INLINE uint32_t get_number(const Vector *state, size_t field) {
    return (uint32_t)value_to_int(state->values[field].value);
}

ALWAYS_INLINE void set_number(Vector *state, size_t field, size_t number) {
    slot_store(state, &state->values[field], value_from_int((int32_t)number));
}

static void set_start(Vector *state, size_t start) {
    set_number(state, STATE_START, start);
    if (get_number(state, STATE_READS))
        set_number(state, STATE_READS, 0);
}

void queue_begin(Array *array) {
    Vector *storage = array_reserve(array, 0);
    if (!get_state(array))
        object_add_property(
            (Object *)array, HIDDEN_KEY(value),
            (Property){value_from_cell(vector_new(STATE_SIZE)), ATTRIBUTES_DEFAULT});
    Vector *state = get_state(array);
    slot_store(state, &state->values[STATE_STORAGE], value_from_cell(storage));
    set_start(state, 0);
    slot_store_ref(array, &array->elements, realm_get_cell(ROOT_EMPTY_ELEMENTS));
    array->header.flags = ARRAY_QUEUE | ARRAY_SPARSE | ARRAY_SHARES_ELEMENTS;
}

static void move_to_start(Vector *storage, uint32_t start, uint32_t length) {
    if (start == 0)
        return;
    slots_store_copy(storage, storage->values, storage->values + start, length);
    slots_store_fill(storage, storage->values + size_max(start, length), VALUE_HOLE,
                     size_min(start, length));
}

void queue_end(Array *queue) {
    Vector *state = get_state(queue), *storage = get_storage(state);
    move_to_start(storage, get_number(state, STATE_START), queue->length);
    slot_store_ref(queue, &queue->elements, storage);
    slot_store(state, &state->values[STATE_STORAGE], VALUE_UNDEFINED);
    queue->header.flags = 0;
}

const ValueSlot *queue_get_elements(const Array *queue) {
    const Vector *state = get_state(queue);
    return get_storage(state)->values + get_number(state, STATE_START);
}

void queue_set_element(Array *queue, uint32_t index, Value value) {
    const Vector *state = get_state(queue);
    Vector *storage = get_storage(state);
    slot_store(storage, &storage->values[get_number(state, STATE_START) + index], value);
}

Value queue_get_element(Array *queue, uint32_t index) {
    if (index >= queue->length)
        return VALUE_HOLE;
    Vector *state = get_state(queue);
    Value element = get_storage(state)->values[get_number(state, STATE_START) + index].value;
    set_number(state, STATE_READS, get_number(state, STATE_READS) + 1);
    if (get_number(state, STATE_READS) > FREE_READS + queue->length / MOVES_PER_READ)
        queue_end(queue);
    return element;
}

/* Moves the elements of `queue` to index `start` of a new Vector of `capacity` slots. */
static NEVER_INLINE void replace_storage(const Array *queue, Vector *state, size_t start,
                                         size_t capacity) {
    Vector *storage = vector_new(capacity);
    slots_init_copy(storage->values + start, queue_get_elements(queue), queue->length);
    slot_store(state, &state->values[STATE_STORAGE], value_from_cell(storage));
    set_start(state, start);
}

ALWAYS_INLINE void shrink_storage(const Array *queue, Vector *state) {
    if (UNLIKELY(vector_is_oversized(get_storage(state), queue->length)))
        replace_storage(queue, state, 0, (size_t)2 * queue->length);
}

/* Frees `count` slots plus at least half the new length at `end`, which amortizes the move. */
static NEVER_INLINE void move_away_from_end(const Array *queue, Vector *state, QueueEnd end,
                                            size_t count) {
    size_t new_length = queue->length + count;
    if (end == QUEUE_FRONT) {
        replace_storage(queue, state, count + new_length / 2, 2 * new_length);
    } else if (new_length + new_length / 2 > vector_get_capacity(get_storage(state))) {
        replace_storage(queue, state, 0, 2 * new_length);
    } else {
        move_to_start(get_storage(state), get_number(state, STATE_START), queue->length);
        set_start(state, 0);
    }
}

/* Reserves `count` slots at `end`, and returns the index of the first element in the storage. */
ALWAYS_INLINE size_t reserve_capacity(const Array *queue, Vector *state, QueueEnd end,
                                      size_t count) {
    size_t start = get_number(state, STATE_START);
    if (count <= (end == QUEUE_FRONT
                      ? start
                      : vector_get_capacity(get_storage(state)) - start - queue->length))
        return start;
    move_away_from_end(queue, state, end, count);
    return get_number(state, STATE_START);
}

void queue_add(Array *queue, QueueEnd end, const ValueSlot *values, uint32_t count) {
    Vector *state = get_state(queue);
    size_t start = reserve_capacity(queue, state, end, count);
    Vector *storage = get_storage(state);
    size_t first = end == QUEUE_FRONT ? start - count : start + queue->length;
    for (size_t i = 0; i < count; i++)
        slot_store(storage, &storage->values[first + i], values[i].value);
    if (end == QUEUE_FRONT)
        set_start(state, first);
    queue->length += count;
}

Value queue_remove(Array *queue, QueueEnd end) {
    if (queue->length == 0)
        return VALUE_HOLE;
    Vector *state = get_state(queue);
    shrink_storage(queue, state);
    Vector *storage = get_storage(state);
    uint32_t start = get_number(state, STATE_START);
    queue->length--;
    ValueSlot *slot = &storage->values[end == QUEUE_FRONT ? start : start + queue->length];
    Value element = slot->value;
    slot_store(storage, slot, VALUE_HOLE);
    if (end == QUEUE_FRONT)
        set_start(state, start + 1);
    return element;
}

void queue_replace_range(Array *queue, uint32_t index, uint32_t removed, const ValueSlot *values,
                         uint32_t count) {
    Vector *state = get_state(queue);
    shrink_storage(queue, state);
    size_t tail_length = queue->length - index - removed;
    size_t growth = count - size_min(count, removed), vacated = removed - size_min(count, removed);
    QueueEnd end = index <= tail_length ? QUEUE_FRONT : QUEUE_BACK;
    size_t start = reserve_capacity(queue, state, end, growth);
    Vector *storage = get_storage(state);
    ValueSlot *first = storage->values + start;
    queue->length += count - removed;
    if (count != removed && end == QUEUE_FRONT) {
        start = start + vacated - growth;
        slots_store_copy(storage, storage->values + start, first, index);
        slots_store_fill(storage, first, VALUE_HOLE, vacated);
        set_start(state, start);
    } else if (count != removed) {
        slots_store_copy(storage, first + index + count, first + index + removed, tail_length);
        slots_store_fill(storage, first + queue->length, VALUE_HOLE, vacated);
    }
    slots_store_copy(storage, storage->values + start + index, values, count);
}
