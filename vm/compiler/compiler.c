/* The compiler driver: parses, resolves and generates code. */
#include "vm/compiler/direct_eval.h"
#include "vm/compiler/generator/generator.h"
#include "vm/runtime/array.h"
#include "vm/uncounted/dead_locals.h"

/* A longer string literal is unlikely to be a property key, so it is not interned. */
enum { MAX_ATOM_LITERAL_LENGTH = 64 };

enum { INITIAL_BUFFER_SIZE = 256 };

void (*compiler_resolve)(Compilation *compilation, FunctionNode *script) = resolve_script;

Value name_get_string(Name *name) {
    if (!name->string) {
        bool is_atom =
            name->text.length <= MAX_ATOM_LITERAL_LENGTH && !key_is_index(name_get_key(name));
        Value string = is_atom ? key_get_value(name_get_key(name)) : string_from_view(name->text);
        name->string = value_ref(string).offset;
    }
    return value_from_ref(TAG_STRING, (Ref){name->string});
}

Key get_member_key(const Compilation *compilation, Name *name) {
    StringView text = name->text;
    if (compilation->kind != SOURCE_LIBRARY || text.length < 2 || view_get_unit(text, 0) != '$')
        return name_get_key(name);
    Key key = key_from_view(view_get_range(text, 1, text.length));
    return key_is_index(key) ? name_get_key(name) : (Key){key.bits | KEY_HIDDEN};
}

Value compilation_format_message(const Compilation *compilation, uint32_t offset,
                                 const char *message) {
    SourcePosition position = compilation->lines.count
                                  ? line_table_find_position(compilation->lines, offset)
                                  : source_find_position(compilation->parse.source, offset);
    return error_format("%t:%u:%u: %t", compilation->name, position.line, position.column,
                        string_from_utf8(message, view_from_ascii(message).length));
}

void compilation_fail(const Compilation *compilation, uint32_t offset, const char *message) {
    throw_error(ERROR_SYNTAX, "%t", compilation_format_message(compilation, offset, message));
}

static void intern_special_names(Compilation *compilation) {
#define NAME(name) #name,
    static const char *const spellings[] = {NULL, SPECIAL_NAMES(NAME)};
#undef NAME
    SpecialName end = compilation->kind == SOURCE_LIBRARY ? SPECIAL_COUNT : SPECIAL_$apply;
    for (SpecialName special = SPECIAL_NONE + 1; special < end; special++) {
        compilation->special[special] =
            name_intern(&compilation->parse.names, view_from_ascii(spellings[special]));
        compilation->special[special]->special = (uint8_t)special;
    }
}

typedef struct {
    SourceKind kind;
    Value name, source;
    const uint32_t *file_id;      /* NULL unless `source` is a file of the program */
    uint32_t parameters_end;      /* 0 unless `source` is a dynamic function */
    const Closure *scope_closure; /* NULL unless `source` is direct eval code */
} CompileRequest;

static FunctionNode *parse_request(ParseState *parse, const CompileRequest *request) {
    if (request->parameters_end)
        return parse_dynamic_function(parse, request->parameters_end);
    return request->kind == SOURCE_SCRIPT   ? parse_file(parse)
           : request->kind == SOURCE_MODULE ? parse_module(parse)
                                            : parse_script(parse);
}

static CompiledFile compile_request(CompileRequest request) {
    Compilation compilation = {
        .parse = {.source = string_get_view(request.source),
                  .is_strict = request.kind == SOURCE_LIBRARY},
        .kind = request.kind,
        .name = request.name,
        .file_id = request.file_id ? value_from_int((int32_t)*request.file_id) : VALUE_UNDEFINED,
    };
    ParseState *parse = &compilation.parse;
    if (request.scope_closure)
        restore_caller_scopes(&compilation, request.scope_closure);
    FunctionNode *script = parse_request(parse, &request);
    if (!script)
        compilation_fail(&compilation, parse->error.offset, parse->error.message);
    if (request.kind != SOURCE_LIBRARY)
        compilation.script =
            vector_from_values((ValueSlot[]){{request.name}, {request.source}}, 2, 2);
    compilation.lines = line_table_create(&parse->scratch, parse->source);
    for (Buffer *buffer = compilation.buffers; buffer < compilation.buffers + BUFFER_COUNT;
         buffer++) {
        buffer->data = scratch_reserve(&buffer->block, INITIAL_BUFFER_SIZE);
        buffer->capacity = INITIAL_BUFFER_SIZE;
    }
    intern_special_names(&compilation);
    compiler_resolve(&compilation, script);
    CompiledFile result = {.code = generate_script(&compilation, script)};
    if (script->kind == FUNCTION_MODULE)
        result.module_entries = create_module_entry_table(&compilation);
    for (BufferKind buffer = 0; buffer < BUFFER_COUNT; buffer++)
        block_free(&compilation.buffers[buffer].block);
    parse_free(parse);
    return result;
}

CompiledFile compile_file(SourceKind kind, Value name, Value source, uint32_t file_id) {
    return compile_request((CompileRequest){kind, name, source, .file_id = &file_id});
}

Code *compile_source(SourceKind kind, Value name, Value source) {
    return compile_request((CompileRequest){kind, name, source, .file_id = NULL}).code;
}

Code *compile_dynamic_function(Value name, Value source, uint32_t parameters_end) {
    return compile_request(
               (CompileRequest){SOURCE_EVAL, name, source, .parameters_end = parameters_end})
        .code;
}

Closure *compile_direct_eval(Value name, Value source, const Closure *scope_closure) {
    const Code *code =
        compile_request((CompileRequest){SOURCE_EVAL, name, source, .scope_closure = scope_closure})
            .code;
    const CaptureSource *sources = (const CaptureSource *)((const uint8_t *)code + code->captures);
    Closure *closure =
        cell_new(CELL_CLOSURE, sizeof(Closure) + code->capture_count * sizeof(ValueSlot));
    slot_init_ref(&closure->shape, realm_get_cell(ROOT_CLOSURE_SHAPE));
    slot_init_ref(&closure->code, code);
    for (uint32_t i = 0; i < code->capture_count; i++)
        slot_init(&closure->captures[i], scope_closure->captures[sources[i].index].value);
    return closure;
}
