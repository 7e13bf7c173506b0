/* The interned identifiers and strings of one compilation. Equal names are the same pointer. */
#pragma once

#include "vm/compiler/source.h"

typedef struct Declaration Declaration;

typedef struct Name {
    StringView text; /* UTF-16 only if a code unit exceeds 0xFF; may point into the source */
    Declaration *declaration; /* the innermost declaration in the entered scopes, or NULL */
    uint32_t hash;
    uint8_t word;                    /* the TokenKind of a reserved or contextual word, or 0 */
    uint8_t special;                 /* a SpecialName */
    bool is_exported;                /* whether the module has an export with this name */
    uint32_t key, string;            /* the cached Key bits and string cell offset, or 0 */
    uint32_t this_store_function_id; /* the id of the last function that assigns this.name */
} Name;

typedef struct {
    Scratch *scratch;
    Block slots; /* open addressing, with a load factor of at most 0.5 */
    uint32_t count;
} NameTable;

/* Interns `text` without copying it. `text.units` must stay valid for the lifetime of `table`. */
Name *name_intern(NameTable *table, StringView text);

/* Interns `text`, and copies its code units if the name is new. */
Name *name_intern_copy(NameTable *table, StringView text);

void name_table_free(NameTable *table);
