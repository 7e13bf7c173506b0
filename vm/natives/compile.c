/* Compiling strings and loading modules. */
#include "vm/compiler/compiler.h"
#include "vm/module_loader.h"
#include "vm/natives/native.h"
#include "vm/runtime/closure.h"
#include "vm/uncounted/deferred_library.h"

/* Takes (source) for indirect eval, or (source, scopeClosure) for direct eval. */
static Value compile_eval(Call call) {
    Value name = key_get_value(key_from_ascii("<eval>")), source = call.arguments[0];
    return value_from_object(
        call.count > 1 ? compile_direct_eval(name, source, value_to_cell(call.arguments[1]))
                       : closure_new(compile_source(SOURCE_EVAL, name, source)));
}

static Value compile_function(Call call) {
    Value name = key_get_value(key_from_ascii("<function>"));
    uint32_t parameters_end = (uint32_t)value_to_int(call.arguments[1]);
    return value_from_object(
        closure_new(compile_dynamic_function(name, call.arguments[0], parameters_end)));
}

/* Takes (name), which must be that of a deferred library file. */
static Value compile_library(Call call) {
    const Script *file = deferred_library_files;
    while (!view_equals(string_get_view(call.arguments[0]), view_from_ascii(file->name))) {
        file++;
        assert(file->name);
    }
    return script_compile(SOURCE_LIBRARY, file);
}

/* Takes (referrerId, specifier, type), where `type` is a string or undefined. Returns a batch. */
static Value load_modules(Call call) {
    Value type_name = call.arguments[2];
    ModuleType type = value_is_undefined(type_name)
                          ? MODULE_JAVASCRIPT
                          : module_type_from_name(string_get_view(type_name));
    if (type == MODULE_TYPE_COUNT)
        throw_error(ERROR_TYPE, "Unknown import type '%t': expected 'json', 'text' or 'bytes'",
                    type_name);
    return loader_import(call.arguments[0], call.arguments[1], type);
}

/* Takes (value), which may be the hole. */
static Value create_box(Call call) {
    Box *box = cell_new(CELL_BOX, sizeof(Box));
    slot_init(&box->content, call.arguments[0]);
    return value_from_cell(box);
}

static Value get_box_content(Call call) {
    return ((Box *)value_to_cell(call.arguments[0]))->content.value;
}

const NativeEntry compile_natives[] = {
    {"compileEval", compile_eval},
    {"compileFunction", compile_function},
    {"compileLibrary", compile_library},
    {"loadModules", load_modules},
    {"newBox", create_box},
    {"getBoxContent", get_box_content},
    {NULL, NULL},
};
