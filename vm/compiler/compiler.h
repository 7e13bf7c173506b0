/* Compiles JavaScript source into Code cells. Like a native function, compilation has no observable
 * side effect before it returns, so it can be aborted at any allocation and retried. */
#pragma once

#include "gc/heap.h"
#include "vm/compiler/source.h"

typedef enum {
    SOURCE_SCRIPT, /* a main file: see parse_file() */
    SOURCE_MODULE,
    SOURCE_EVAL,    /* eval code: returns its completion value */
    SOURCE_LIBRARY, /* the self-hosted library; see vm/library/README.md */
} SourceKind;

/* Returns code that takes no arguments, captures nothing and expects the global object as `this`.
 * `name` and `source` are strings. Throws a SyntaxError that starts with name:line:column. */
Code *compile_source(SourceKind kind, Value name, Value source);

/* The fields of the array that represents a ModuleEntry. An absent name is null. */
typedef enum {
    ROW_KIND,
    ROW_REQUEST_INDEX,
    ROW_IMPORT_NAME,
    ROW_EXPORT_NAME,
    ROW_OPERAND, /* the index of the binding's Box, or the ModuleType of a request */
    ROW_LINE,
    ROW_COLUMN,
    ROW_FIELD_COUNT,
} ModuleRowField;

typedef struct {
    Code *code;            /* CODE_ASYNC is set for an async function body or top-level await */
    Array *module_entries; /* an array of rows, or NULL if the file is not a module */
} CompiledFile;

/* Like compile_source(), for a SOURCE_SCRIPT or SOURCE_MODULE with the ModuleFile id `file_id`. */
CompiledFile compile_file(SourceKind kind, Value name, Value source, uint32_t file_id);

/* Compiles the `source` that a Function constructor assembles; see parse_dynamic_function() for
 * `parameters_end`. The resulting code returns the function. */
Code *compile_dynamic_function(Value name, Value source, uint32_t parameters_end);

/* Returns a closure that runs `source` in the scope of `scope_closure`; see direct_eval.h. */
Closure *compile_direct_eval(Value name, Value source, const Closure *scope_closure);

typedef struct {
    SourcePosition position;
    SourceRange callee; /* the callee name's range, such as `a.b`, if a call starts at the offset */
} CodeSourceLocation;

/* Returns the source location of the instruction that contains byte `offset` of `code`. */
CodeSourceLocation code_get_source_location(const Code *code, uint32_t offset);
