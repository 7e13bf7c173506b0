/* The default order of Array.prototype.sort: a stable merge sort by text. */

#include "vm/natives/native.h"
#include "vm/runtime/array.h"

enum { PREFIX_UNITS = 4 };

/* `prefix` holds PREFIX_UNITS units after the common prefix of all strings, so that most
 * comparisons do not read the strings. */
typedef struct {
    uint64_t prefix;
    uint32_t index;
} SortItem;

static uint32_t get_common_prefix_length(const ValueSlot *texts, size_t count) {
    StringView first = string_get_view(texts[0].value);
    uint32_t common_length = first.length;
    for (size_t i = 1; i < count && common_length > 0; i++) {
        StringView text = string_get_view(texts[i].value);
        uint32_t matched_count = 0;
        while (matched_count < common_length && matched_count < text.length &&
               view_get_unit(text, matched_count) == view_get_unit(first, matched_count))
            matched_count++;
        common_length = matched_count;
    }
    return common_length;
}

static uint64_t get_prefix(StringView text, uint32_t start) {
    uint64_t prefix = 0;
    for (uint32_t i = start; i < start + PREFIX_UNITS; i++)
        prefix = prefix << 16 | (i < text.length ? view_get_unit(text, i) : 0);
    return prefix;
}

ALWAYS_INLINE bool is_less(const ValueSlot *texts, SortItem a, SortItem b) {
    if (a.prefix != b.prefix)
        return a.prefix < b.prefix;
    return view_compare(string_get_view(texts[a.index].value),
                        string_get_view(texts[b.index].value)) < 0;
}

static void merge_runs(const ValueSlot *texts, const SortItem *from, SortItem *to, size_t start,
                       size_t middle, size_t end) {
    size_t left = start, right = middle, out = start;
    if (middle < end && is_less(texts, from[middle], from[middle - 1]))
        while (left < middle && right < end)
            to[out++] = is_less(texts, from[right], from[left]) ? from[right++] : from[left++];
    while (left < middle)
        to[out++] = from[left++];
    while (right < end)
        to[out++] = from[right++];
}

/* Takes (values, texts) and returns a new list of the two or more `values`, sorted by `texts`. */
static Value sort_by_text(Call call) {
    Array *values = value_to_cell(call.arguments[0]);
    const ValueSlot *texts = array_get_elements(value_to_cell(call.arguments[1]))->values;
    size_t count = values->length;
    Array *sorted = array_new(count);
    Block scratch = {};
    SortItem *items = scratch_resize(&scratch, 2 * count * sizeof(SortItem)),
             *buffer = items + count;
    uint32_t common_length = get_common_prefix_length(texts, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = (SortItem){get_prefix(string_get_view(texts[i].value), common_length), i};

    for (size_t width = 1; width < count; width *= 2) {
        for (size_t start = 0; start < count; start += 2 * width)
            merge_runs(texts, items, buffer, start, size_min(start + width, count),
                       size_min(start + 2 * width, count));
        SortItem *merged = buffer;
        buffer = items;
        items = merged;
    }
    for (size_t i = 0; i < count; i++)
        slot_init(&array_get_elements(sorted)->values[i],
                  array_get_elements(values)->values[items[i].index].value);
    block_free(&scratch);
    return value_from_object(sorted);
}

const NativeEntry sort_natives[] = {
    {"sortByText", sort_by_text},
    {},
};
