/* Long arrays that are used as queues, so that shift and unshift take constant time.
 *
 * An array with ARRAY_QUEUE stores its Vector in a hidden property, and its elements may start at
 * any index. Other code treats it as sparse. It supports element access and insertion or removal at
 * either end; any other operation first calls queue_end(), which moves the elements to index 0. */
#pragma once

#include "vm/runtime/array.h"

ALWAYS_INLINE bool object_is_queue(const Object *object) {
    return object->header.kind == CELL_ARRAY && object->header.flags & ARRAY_QUEUE;
}

/* Converts `array`, which must be dense, to a queue. */
void queue_begin(Array *array);

/* Converts `queue` back to a dense array. Never allocates. */
void queue_end(Array *queue);

ALWAYS_INLINE void object_end_queue(Object *object) {
    if (UNLIKELY(object_is_queue(object)))
        queue_end((Array *)object);
}

/* Returns element `index`, or a hole if it is missing. Converts `queue` back to a dense array if
 * reads far outnumber shifts. */
Value queue_get_element(Array *queue, uint32_t index);

/* Returns the `queue->length` contiguous elements of `queue`. */
const ValueSlot *queue_get_elements(const Array *queue);

/* `index` must be below `queue->length`. */
void queue_set_element(Array *queue, uint32_t index, Value value);

typedef enum { QUEUE_FRONT, QUEUE_BACK } QueueEnd;

void queue_add(Array *queue, QueueEnd end, const ValueSlot *values, uint32_t count);

/* Removes and returns the element at `end`; a hole if it is missing or `queue` is empty. */
Value queue_remove(Array *queue, QueueEnd end);

/* Replaces `removed` elements at `index` with `count` of `values`. Moves the elements before the
 * range or those after it, whichever are fewer. */
void queue_replace_range(Array *queue, uint32_t index, uint32_t removed, const ValueSlot *values,
                         uint32_t count);
