/* Closures. Most are only called, so `length`, `name` and `prototype` are created lazily, when one
 * of them is first read or the closure's properties are modified. */
#pragma once

#include "vm/bytecode.h"
#include "vm/runtime/object.h"

ALWAYS_INLINE Code *closure_get_code(const Closure *closure) {
    return slot_get_cell(closure->code);
}

ALWAYS_INLINE Value code_get_name(const Code *code) {
    return slot_is_null(code->name) ? atom_get_value(ATOM_EMPTY)
                                    : value_from_string(slot_get_cell(code->name));
}

typedef enum { SCRIPT_FILE, SCRIPT_SOURCE } ScriptPart;

/* Returns the file name or source text of `code`, which must have a script. */
ALWAYS_INLINE Value code_get_script(const Code *code, ScriptPart part) {
    return ((Vector *)slot_get_cell(code->script))->values[part].value;
}

ALWAYS_INLINE bool object_is_lazy(const Object *object) {
    return object_get_shape(object)->header.flags & SHAPE_LAZY;
}

Shape *closure_get_shape(const Code *code);

/* Returns a closure for `code`, which must have no captures. */
Closure *closure_new(const Code *code);

void closure_add_properties(Closure *closure);

ALWAYS_INLINE void closure_materialize(Object *object) {
    if (UNLIKELY(object_is_lazy(object)))
        closure_add_properties((Closure *)object);
}
