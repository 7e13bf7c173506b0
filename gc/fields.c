/* Expands the layout table into data. */
#include "gc/fields.h"

// clang-format off
const CellLayout *cell_get_layout(CellKind kind) {
#define MEMBER_SIZE(name) sizeof(((Self *)0)->name)
#define FIELD(name, type) {#name, offsetof(Self, name), MEMBER_SIZE(name), type},
#define VALUE(name) FIELD(name, FIELD_VALUE)
#define REF(name) FIELD(name, FIELD_REF)
#define DATA(type, name) FIELD(name, FIELD_DATA)
#define CACHE(type, name) FIELD(name, FIELD_CACHE)
#define TO_END 0, 0
#define COUNTED(field) offsetof(Self, field), MEMBER_SIZE(field)
#define NO_TAIL NULL, TAIL_NONE, sizeof(Self), TO_END
#define VALUES(name, length) #name, TAIL_VALUES, offsetof(Self, name), length
#define ENTRIES(name, length) #name, TAIL_ENTRIES, offsetof(Self, name), length
#define BYTES(name) #name, TAIL_BYTES, offsetof(Self, name), TO_END
#define CELL(KIND, Type, traits, fields, tail)                                                     \
    case CELL_##KIND: {                                                                            \
        typedef Type Self;                                                                         \
        static const Field field_list[] = {fields {}};                                            \
        static const CellLayout layout = {#KIND, field_list, tail};                                \
        return &layout;                                                                            \
    }
    switch (kind) {
        CELL_KINDS(CELL)
    default:
        return NULL;
    }
}
#undef VALUE
#undef REF
#undef DATA
#undef CACHE
#undef CELL

const uint8_t *cell_get_fixed_slots(CellKind kind) {
#define VALUE(name) offsetof(Self, name) | 1,
#define REF(name) offsetof(Self, name),
#define DATA(type, name)
#define CACHE(type, name)
#define CELL(KIND, Type, traits, fields, tail)                                                     \
    case CELL_##KIND: {                                                                            \
        typedef Type Self UNUSED;                                                                  \
        static const uint8_t slots[] = {fields 0};                                                 \
        return slots;                                                                              \
    }
    switch (kind) {
        CELL_KINDS(CELL)
    default:
        unreachable();
    }
}
// clang-format on
