/* Immutable sets of characters and of strings. A character is a code point under the u or v flag,
 * and a code unit otherwise. */
#pragma once

#include "vm/compiler/scratch.h"
#include "vm/regexp/regexp.h"

enum { LAST_ASCII = 0x7F, LONG_S = 0x17F, KELVIN_SIGN = 0x212A };

/* An inversion list: `boundaries` is strictly increasing, and each pair is a half-open range. */
typedef struct {
    const uint32_t *boundaries;
    size_t count;
} CharSet;

/* Consecutive rows in lexicographic order. A row is a string's length, then its code points. */
typedef struct {
    const uint32_t *words;
    size_t word_count;
} StringSet;

/* What a character class matches. No string in `strings` has length 1. */
typedef struct {
    CharSet characters;
    StringSet strings;
} ClassSet;

/* Bit (in_first + 2 * in_second) tells whether an element is in the result. */
typedef enum { SET_UNION = 0b1110, SET_INTERSECTION = 0b1000, SET_DIFFERENCE = 0b0010 } SetOperator;

/* Throws the SyntaxError for a pattern that exceeds a limit of the compiler. */
[[noreturn]] void regexp_throw_too_large(void);

/* Allocates `count` zeroed words, or throws if `scratch` would exceed the compiler's limit. */
uint32_t *charset_allocate_words(Scratch *scratch, size_t count);

CharSet charset_create_range(Scratch *scratch, uint32_t first, uint32_t last);
CharSet charset_combine(Scratch *scratch, CharSet first, CharSet second, SetOperator operator);
CharSet charset_complement(Scratch *scratch, CharSet set);
StringSet string_set_combine(Scratch *scratch, StringSet first, StringSet second,
                             SetOperator operator);

/* Returns the number of boundaries that are at most `character`. */
ALWAYS_INLINE size_t charset_find_rank(CharSet set, uint32_t character) {
    size_t low = 0;
    for (size_t high = set.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (set.boundaries[middle] <= character)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Sets the bits of `bitmap` for the members of `set` below `bit_count`, a multiple of 32. */
void charset_fill_bitmap(CharSet set, uint32_t *bitmap, uint32_t bit_count);
