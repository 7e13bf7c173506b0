/* Set operations, each a linear merge of two sorted lists. */
#include "vm/regexp/charset.h"

#include "vm/runtime/error.h"

enum { MAX_SCRATCH_BYTES = 256 * MIB };

void regexp_throw_too_large(void) {
    throw_error(ERROR_SYNTAX, "Invalid regular expression: too large: the limits are 64 MiB for "
                              "the compiled program and 256 MiB for compiling it");
}

uint32_t *charset_allocate_words(Scratch *scratch, size_t count) {
    if (scratch->total_bytes + count * sizeof(uint32_t) > MAX_SCRATCH_BYTES)
        regexp_throw_too_large();
    return scratch_alloc(scratch, count * sizeof(uint32_t));
}

CharSet charset_create_range(Scratch *scratch, uint32_t first, uint32_t last) {
    uint32_t *boundaries = charset_allocate_words(scratch, 2);
    boundaries[0] = first;
    boundaries[1] = last + 1;
    return (CharSet){boundaries, 2};
}

CharSet charset_combine(Scratch *scratch, CharSet first, CharSet second, SetOperator operator) {
    uint32_t *boundaries = charset_allocate_words(scratch, first.count + second.count);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < first.count || j < second.count;) {
        uint32_t in_first = i < first.count ? first.boundaries[i] : UINT32_MAX;
        uint32_t in_second = j < second.count ? second.boundaries[j] : UINT32_MAX;
        i += in_first <= in_second;
        j += in_second <= in_first;
        if ((operator >> (i % 2 + j % 2 * 2) & 1) != count % 2)
            boundaries[count++] = (uint32_t)size_min(in_first, in_second);
    }
    return (CharSet){boundaries, count};
}

CharSet charset_complement(Scratch *scratch, CharSet set) {
    static const uint32_t all[] = {0, LAST_CODE_POINT + 1};
    return charset_combine(scratch, (CharSet){all, COUNT_OF(all)}, set, SET_DIFFERENCE);
}

static int compare_rows(const uint32_t *first, const uint32_t *second) {
    size_t index = 0;
    while (index < *first && first[index] == second[index])
        index++;
    return (int)first[index] - (int)second[index];
}

StringSet string_set_combine(Scratch *scratch, StringSet first, StringSet second,
                             SetOperator operator) {
    if (second.word_count == 0)
        return operator == SET_INTERSECTION ? second : first;
    uint32_t *words = charset_allocate_words(scratch, first.word_count + second.word_count);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < first.word_count || j < second.word_count;) {
        int order = i == first.word_count    ? 1
                    : j == second.word_count ? -1
                                             : compare_rows(first.words + i, second.words + j);
        const uint32_t *row = order <= 0 ? first.words + i : second.words + j;
        size_t row_size = 1 + *row;
        i += order <= 0 ? row_size : 0;
        j += order >= 0 ? row_size : 0;
        if (operator >> ((order <= 0) + (order >= 0) * 2) & 1) {
            bytes_copy(words + count, row, row_size * sizeof *row);
            count += row_size;
        }
    }
    return (StringSet){words, count};
}

void charset_fill_bitmap(CharSet set, uint32_t *bitmap, uint32_t bit_count) {
    for (size_t i = 0; i < set.count && set.boundaries[i] < bit_count; i += 2) {
        size_t first = set.boundaries[i], last = size_min(set.boundaries[i + 1], bit_count) - 1;
        uint32_t mask = UINT32_MAX << first % 32;
        for (size_t word = first / 32; word < last / 32; word++, mask = UINT32_MAX)
            bitmap[word] |= mask;
        bitmap[last / 32] |= mask & UINT32_MAX >> (31 - last % 32);
    }
}
