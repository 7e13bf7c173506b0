/* Unicode properties and case equivalence, from tables that are generated at build time. */
#pragma once

#include "vm/regexp/charset.h"

/* Returns the set for `\p{name=value}`, or for `\p{value}` if `name.units` is NULL. Returns NULL if
 * there is no such property. */
const ClassSet *unicode_find_property(StringView name, StringView value);

/* Characters are case-equivalent if ECMAScript's Canonicalize maps them to the same character. It
 * uses simple case folding if `is_unicode`, and the uppercase mapping otherwise. */

/* Returns the lowest character that is case-equivalent to `character`. */
uint32_t unicode_canonicalize(uint32_t character, bool is_unicode);

/* Returns the characters that are case-equivalent to a member of `set`. */
CharSet unicode_close_over_case(Scratch *scratch, CharSet set, bool is_unicode);
