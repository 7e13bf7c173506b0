/* The parser for ES2025 scripts and modules. It reports every early error and never accesses the GC
 * heap.
 *
 * If a host allocation fails, it aborts the current step. */
#pragma once

#include "vm/compiler/ast.h"

typedef struct {
    uint32_t offset;
    uint32_t parsed_length; /* the offset of the token at which parsing stopped */
    char message[200];      /* UTF-8, without the "SyntaxError: " prefix */
} ParseError;

/* The state of one parse. The caller sets the first three fields and zeroes the other fields. The
 * ParseState and `source.units` must not move until parse_free(), because the tree points into
 * them. */
typedef struct {
    StringView source;
    bool is_strict; /* as if the source began with "use strict" */
    /* For direct eval, the kind of the innermost function around the call that is not an arrow. */
    FunctionKind context_kind;
    Name scope_object; /* the name of every scope object; no identifier refers to it */
    Scratch scratch;   /* owns the tree; later passes may also allocate from it */
    NameTable names;
    ModuleEntry *module_entries; /* in source order */
    ParseError error;
} ParseState;

/* Returns a FUNCTION_SCRIPT, or NULL with `parse->error` set. On success, all scopes have been
 * exited. */
FunctionNode *parse_script(ParseState *parse);

FunctionNode *parse_module(ParseState *parse);

/* Parses a program's main file as the first of these that it is: a script, a module, or the body of
 * an async function. If it is none, reports the error of the one that parsed most of the source. */
FunctionNode *parse_file(ParseState *parse);

/* Parses the source that the Function, GeneratorFunction and async constructors assemble: "function
 * anonymous(" parameters "\n) {\n" body "\n}", with async or * as needed. `parameters_end` is the
 * offset of that ")". It is an error if the parameters or the body end at any other offset. Returns
 * a script with one NODE_EXPRESSION, whose function does not bind its name. */
FunctionNode *parse_dynamic_function(ParseState *parse, uint32_t parameters_end);

/* Frees the tree and the name table. Must also be called after a parse error. */
void parse_free(ParseState *parse);
