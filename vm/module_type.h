/* The kinds of file that can be imported, which the `type` import attribute selects. */
#pragma once

#include "vm/runtime/string_view.h"

/* vm/library/deferred/modules.js uses the same values. */
typedef enum : uint8_t {
    MODULE_JAVASCRIPT, /* imported without a `type` */
    MODULE_JSON,
    MODULE_TEXT,
    MODULE_BYTES,
    MODULE_TYPE_COUNT,
} ModuleType;

/* Returns MODULE_TYPE_COUNT if `name` is not a value of the `type` attribute. */
ALWAYS_INLINE ModuleType module_type_from_name(StringView name) {
    return view_equals(name, STRING_VIEW("json"))    ? MODULE_JSON
           : view_equals(name, STRING_VIEW("text"))  ? MODULE_TEXT
           : view_equals(name, STRING_VIEW("bytes")) ? MODULE_BYTES
                                                     : MODULE_TYPE_COUNT;
}
