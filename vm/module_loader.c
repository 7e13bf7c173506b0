/* Walks the import graph depth first, in the order in which the library later evaluates it. */
#include "vm/module_loader.h"
#include "gc/bytes.h"
#include "vm/compiler/ast.h"
#include "vm/compiler/compiler.h"
#include "vm/interpreter/machine.h"
#include "vm/runtime/array.h"
#include "vm/runtime/closure.h"

enum { MAX_SPECIFIER_LENGTH = 4096, MAX_UTF8_BYTES_PER_UNIT = 3 };

typedef struct {
    Array *batch;
    Object *visited_ids;
    uint32_t depth;
} Loader;

static ModuleHost host;

void vm_set_module_host(ModuleHost new_host) {
    host = new_host;
}

static Value get_library_value(const char *name) {
    return library_get_value(key_from_ascii(name).bits);
}

static Value string_from_c_string(const char *text) {
    return string_from_utf8(text, view_from_ascii(text).length);
}

static bool has_id(Object *table, uint32_t id) {
    Property property;
    return object_get_own_property(table, key_from_index(id), &property);
}

static bool is_linked(uint32_t id) {
    Value modules = get_library_value("linkedModules");
    return value_is_object(modules) && has_id(value_to_cell(modules), id);
}

static Loader create_loader(uint32_t first_id) {
    Loader loader = {array_new(0), object_new(NULL), 0};
    array_push(loader.batch, value_from_int((int32_t)first_id));
    return loader;
}

static NEVER_INLINE ModuleFile resolve_file(uint32_t referrer_id, Value specifier,
                                            ModuleType type) {
    StringView text = string_get_view(specifier);
    if (text.length > MAX_SPECIFIER_LENGTH)
        return (ModuleFile){.error = "the name is too long"};
    char bytes[MAX_UTF8_BYTES_PER_UNIT * MAX_SPECIFIER_LENGTH + 1];
    size_t length = view_to_utf8(text, bytes);
    bytes[length] = '\0';
    if (bytes_find(bytes, 0, length + 1) < length)
        return (ModuleFile){.error = "the name contains a null character"};
    return host.resolve ? host.resolve(referrer_id, bytes, type)
                        : (ModuleFile){.error = "the host has no files"};
}

static Value format_import_failure(Value specifier, const char *reason) {
    return error_format("cannot import '%t': %t", specifier, string_from_c_string(reason));
}

static void add_record(Loader *loader, uint32_t id, Value name, ModuleType type, Value contents,
                       CompiledFile compiled) {
    const ValueSlot record[] = {
        {value_from_int((int32_t)id)},
        {name},
        {value_from_int(type)},
        {contents},
        {compiled.code ? value_from_object(compiled.module_entries) : VALUE_UNDEFINED},
        {value_from_bool(compiled.code && compiled.code->traits & CODE_ASYNC)},
    };
    array_push(loader->batch, value_from_object(array_from_values(record, COUNT_OF(record))));
    object_add_property(loader->visited_ids, key_from_index(id),
                        (Property){VALUE_TRUE, ATTRIBUTES_DEFAULT});
}

static void load_file(Loader *loader, ModuleFile file, ModuleType type);

static uint32_t get_row_integer(const Array *row, ModuleRowField field) {
    return (uint32_t)value_to_int(array_get_dense_element(row, field));
}

static void load_request(Loader *loader, uint32_t referrer_id, Value referrer_name, Array *row) {
    Value specifier = array_get_dense_element(row, ROW_IMPORT_NAME);
    ModuleType type = (ModuleType)get_row_integer(row, ROW_OPERAND);
    ModuleFile file = resolve_file(referrer_id, specifier, type);
    static_assert(MODULE_MAX_IMPORT_DEPTH == 1000);
    if (!file.error && loader->depth == MODULE_MAX_IMPORT_DEPTH &&
        !has_id(loader->visited_ids, file.id))
        file.error = "imports are nested more than 1000 levels deep";
    if (file.error)
        throw_error(ERROR_PLAIN, "%t:%u:%u: %t", referrer_name, get_row_integer(row, ROW_LINE),
                    get_row_integer(row, ROW_COLUMN), format_import_failure(specifier, file.error));
    slot_init(&array_get_elements(row)->values[ROW_OPERAND], value_from_int((int32_t)file.id));
    loader->depth++;
    load_file(loader, file, type);
    loader->depth--;
}

static void add_module(Loader *loader, uint32_t id, Value name, CompiledFile compiled) {
    add_record(loader, id, name, MODULE_JAVASCRIPT, value_from_object(closure_new(compiled.code)),
               compiled);
    for (uint32_t i = 0; i < compiled.module_entries->length; i++) {
        Array *row = value_to_cell(array_get_dense_element(compiled.module_entries, i));
        if (get_row_integer(row, ROW_KIND) == ENTRY_REQUEST)
            load_request(loader, id, name, row);
    }
}

static Value create_buffer(ModuleFile file) {
    Bytes *bytes = cell_new(CELL_BYTES, sizeof(Bytes) + file.length);
    bytes->length = file.length;
    bytes_copy(bytes->data, file.bytes, file.length);
    return value_from_object(
        object_new_with_class(value_to_cell(get_library_value("ArrayBufferPrototype")),
                              CLASS_ARRAY_BUFFER, value_from_cell(bytes)));
}

static void load_file(Loader *loader, ModuleFile file, ModuleType type) {
    if (has_id(loader->visited_ids, file.id) || is_linked(file.id))
        return;
    Value name = string_from_c_string(file.name);
    Value contents =
        type == MODULE_BYTES ? create_buffer(file) : string_from_utf8(file.bytes, file.length);
    if (type == MODULE_JAVASCRIPT)
        add_module(loader, file.id, name, compile_file(SOURCE_MODULE, name, contents, file.id));
    else
        add_record(loader, file.id, name, type, contents, (CompiledFile){});
}

Value loader_import(Value referrer_id, Value specifier, ModuleType type) {
    ModuleFile file = resolve_file(value_is_int(referrer_id) ? (uint32_t)value_to_int(referrer_id)
                                                             : host.main_file_id,
                                   specifier, type);
    if (file.error)
        throw_error(ERROR_PLAIN, "%t", format_import_failure(specifier, file.error));
    Loader loader = create_loader(file.id);
    load_file(&loader, file, type);
    return value_from_object(loader.batch);
}

static bool has_module_extension(Value name) {
    StringView text = string_get_view(name), extension = STRING_VIEW(".mjs");
    return text.length >= extension.length &&
           view_equals(view_get_range(text, text.length - extension.length, text.length),
                       extension);
}

void loader_prepare_main_file(Value name, Value source) {
    Value run_task = library_get_value(ATOM_runTask);
    uint32_t id = host.main_file_id;
    CompiledFile compiled = {};
    if (!is_linked(id))
        compiled = compile_file(has_module_extension(name) ? SOURCE_MODULE : SOURCE_SCRIPT, name,
                                source, id);
    if (compiled.code && !compiled.module_entries) {
        Value task = compiled.code->traits & CODE_ASYNC ? get_library_value("runAsyncBody")
                                                        : library_get_value(ATOM_runScript);
        stack_prepare_call(run_task, task, value_from_object(closure_new(compiled.code)));
        return;
    }
    Loader loader = create_loader(id);
    if (compiled.code)
        add_module(&loader, id, name, compiled);
    stack_prepare_call(run_task, get_library_value("runModule"), value_from_object(loader.batch));
}
