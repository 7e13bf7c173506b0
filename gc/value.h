/* References, values and the slots that hold them.
 *
 * A Value is NaN-boxed: a tag in the high word and a payload in the low word, or else a double
 * shifted above the tags. The integer tag is zero, so integers need no boxing and zeroed memory is
 * safe to trace. A reference always sits in the first four bytes of its slot, whichever kind of
 * slot it is, so a collector updates both kinds through a `Ref *`. */
#pragma once

#include "gc/base.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a payload is a value's first bytes");

/* A cell's offset in the arena. Offset 0 holds Roots, which nothing refers to, so it means null. */
typedef struct __attribute__((may_alias)) {
    uint32_t offset;
} Ref;

typedef struct __attribute__((may_alias)) {
    uint64_t bits;
} Value;

/* Slots are types of their own so that a plain assignment, which would bypass the write barrier,
 * does not compile. gc/barrier.h has their writers. */
typedef struct {
    Ref target;
} RefSlot;

typedef struct {
    Value value;
} ValueSlot;

typedef enum {
    TAG_INT,
    TAG_BOOL,
    TAG_UNDEFINED,
    TAG_NULL,
    TAG_HOLE, /* no value: a missing element, an uninitialised binding, a deleted entry */
    TAG_OBJECT = 8,
    TAG_STRING,
    TAG_BIGINT,
    TAG_SYMBOL,
    TAG_CELL, /* a cell that JavaScript cannot inspect */
    TAG_FIRST_DOUBLE = 16,
} Tag;

#define REF_NULL ((Ref){})
#define VALUE_BITS(tag, payload) ((uint64_t)(tag) << 32 | (uint32_t)(payload))
#define VALUE_UNDEFINED ((Value){VALUE_BITS(TAG_UNDEFINED, 0)})
#define VALUE_NULL ((Value){VALUE_BITS(TAG_NULL, 0)})
#define VALUE_HOLE ((Value){VALUE_BITS(TAG_HOLE, 0)})
#define VALUE_FALSE ((Value){VALUE_BITS(TAG_BOOL, 0)})
#define VALUE_TRUE ((Value){VALUE_BITS(TAG_BOOL, 1)})

ALWAYS_INLINE bool ref_is_null(Ref ref) {
    return ref.offset == 0;
}

/* A Tag, or at least TAG_FIRST_DOUBLE for a double. */
ALWAYS_INLINE uint64_t value_get_tag(Value value) {
    return value.bits >> 32;
}

ALWAYS_INLINE bool value_is_identical(Value a, Value b) {
    return a.bits == b.bits;
}

ALWAYS_INLINE bool value_is_ref(Value value) {
    return value.bits >> 35 == 1;
}

ALWAYS_INLINE bool value_is_int(Value value) {
    return value_get_tag(value) == TAG_INT;
}

ALWAYS_INLINE bool value_is_double(Value value) {
    return value_get_tag(value) >= TAG_FIRST_DOUBLE;
}

ALWAYS_INLINE bool value_is_number(Value value) {
    return value_is_int(value) || value_is_double(value);
}

ALWAYS_INLINE bool value_is_bool(Value value) {
    return value_get_tag(value) == TAG_BOOL;
}

ALWAYS_INLINE bool value_is_undefined(Value value) {
    return value_get_tag(value) == TAG_UNDEFINED;
}

ALWAYS_INLINE bool value_is_null(Value value) {
    return value_get_tag(value) == TAG_NULL;
}

ALWAYS_INLINE bool value_is_nullish(Value value) {
    return value.bits >> 33 == 1;
}

ALWAYS_INLINE bool value_is_hole(Value value) {
    return value_get_tag(value) == TAG_HOLE;
}

ALWAYS_INLINE bool value_is_object(Value value) {
    return value_get_tag(value) == TAG_OBJECT;
}

ALWAYS_INLINE bool value_is_string(Value value) {
    return value_get_tag(value) == TAG_STRING;
}

ALWAYS_INLINE bool value_is_bigint(Value value) {
    return value_get_tag(value) == TAG_BIGINT;
}

ALWAYS_INLINE bool value_is_symbol(Value value) {
    return value_get_tag(value) == TAG_SYMBOL;
}

ALWAYS_INLINE bool value_is_cell(Value value) {
    return value_get_tag(value) == TAG_CELL;
}

ALWAYS_INLINE Value value_from_ref(Tag tag, Ref ref) {
    return (Value){VALUE_BITS(tag, ref.offset)};
}

ALWAYS_INLINE Value value_from_int(int32_t number) {
    return (Value){VALUE_BITS(TAG_INT, number)};
}

ALWAYS_INLINE Value value_from_bool(bool boolean) {
    return (Value){VALUE_BITS(TAG_BOOL, boolean)};
}

typedef union {
    double number;
    uint64_t bits;
} DoubleBits;

/* A NaN must be one that arithmetic produces; another payload could overflow into the tags. */
ALWAYS_INLINE Value value_from_double(double number) {
    return (Value){(DoubleBits){.number = number}.bits + VALUE_BITS(TAG_FIRST_DOUBLE, 0)};
}

/* Encodes `number` as an integer if it is one, which keeps arithmetic and indexing on fast
 * paths. */
ALWAYS_INLINE Value value_from_number(double number) {
    if (number >= INT32_MIN && number <= INT32_MAX) {
        int32_t integer = (int32_t)number;
        if ((DoubleBits){.number = integer}.bits == (DoubleBits){.number = number}.bits)
            return value_from_int(integer);
    }
    return value_from_double(number);
}

ALWAYS_INLINE Ref value_ref(Value value) {
    return (Ref){(uint32_t)value.bits};
}

ALWAYS_INLINE int32_t value_to_int(Value value) {
    return (int32_t)value.bits;
}

ALWAYS_INLINE double value_to_double(Value value) {
    return (DoubleBits){.bits = value.bits - VALUE_BITS(TAG_FIRST_DOUBLE, 0)}.number;
}

ALWAYS_INLINE double value_to_number(Value value) {
    return value_is_int(value) ? value_to_int(value) : value_to_double(value);
}
