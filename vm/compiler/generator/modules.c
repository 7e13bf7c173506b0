/* Generates the parts of a module's code that the linker depends on, and `import` expressions. */
#include "vm/compiler/generator/generator.h"
#include "vm/runtime/array.h"

/* The Box initially holds the hole. */
void generate_linked_variable(Emitter *emitter, Variable *variable) {
    Register box = variable->home_register = emitter->top;
    EMIT(emitter, get_element_int, .result = box, .object = REGISTER_FIRST_PARAMETER,
         .key = (int32_t)variable->box_index);
    if (!variable->has_dead_zone)
        variable_store(emitter, variable, emit_push_undefined(emitter, 1));
    emit_release_registers(emitter, box + 1);
}

void generate_module_suspension(Emitter *emitter) {
    if (!emitter->coroutine)
        generate_coroutine_start(emitter);
    Register saved_top = emitter->top;
    EMIT(emitter, suspend, .result = saved_top, .coroutine = emitter->coroutine,
         .value = emitter->coroutine, .reason = 1);
    emit_release_registers(emitter, saved_top);
}

Register generate_import_expression(Emitter *emitter, const Node *node) {
    bool is_call = node->kind == NODE_IMPORT_CALL;
    Register window = begin_helper_call(emitter, is_call ? "importModule" : "getImportMeta");
    emit_push_value(emitter, emitter->compilation->file_id);
    for (const Node *argument = is_call ? node->list : NULL; argument; argument = argument->next)
        push_expression(emitter, argument);
    emit_position(emitter, node->offset);
    return finish_call(emitter, window);
}

static Value get_optional_string(Name *name) {
    return name ? name_get_string(name) : VALUE_NULL;
}

Array *create_module_entry_table(Compilation *compilation) {
    Array *table = array_new(0);
    for (const ModuleEntry *entry = compilation->parse.module_entries; entry; entry = entry->next) {
        SourcePosition position = line_table_find_position(compilation->lines, entry->offset);
        uint32_t operand =
            entry->declaration ? entry->declaration->variable->box_index : entry->type;
        const ValueSlot row[ROW_FIELD_COUNT] = {
            [ROW_KIND] = {value_from_int(entry->kind)},
            [ROW_REQUEST_INDEX] = {value_from_int((int32_t)entry->request_index)},
            [ROW_IMPORT_NAME] = {get_optional_string(entry->import_name)},
            [ROW_EXPORT_NAME] = {get_optional_string(entry->export_name)},
            [ROW_OPERAND] = {value_from_int((int32_t)operand)},
            [ROW_LINE] = {value_from_int((int32_t)position.line)},
            [ROW_COLUMN] = {value_from_int((int32_t)position.column)},
        };
        array_push(table, value_from_object(array_from_values(row, ROW_FIELD_COUNT)));
    }
    return table;
}
