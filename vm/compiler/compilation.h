/* The state of one compilation, shared by the resolver and the code generator. */
#pragma once

#include "vm/bytecode.h"
#include "vm/compiler/compiler.h"
#include "vm/compiler/parser.h"
#include "vm/runtime/convert.h"
#include "vm/runtime/error.h"

/* Identifiers with special meaning to the compiler. Those with a $ prefix are library
 * intrinsics. */
// clang-format off
#define SPECIAL_NAMES(NAME)                                                                        \
    NAME(arguments) NAME(Infinity) NAME(NaN) NAME(this) NAME(undefined)                            \
    NAME($apply) NAME($call) NAME($collect) NAME($construct) NAME($define) NAME($hole)             \
    NAME($isObject) NAME($resume) NAME($suspension) NAME($toKey)
#define NAME(name) SPECIAL_##name,
typedef enum { SPECIAL_NONE, SPECIAL_NAMES(NAME) SPECIAL_COUNT } SpecialName;
#undef NAME
// clang-format on

/* A growable byte buffer in a scratch block, used as a stack: a function's bytes follow those of
 * its enclosing functions. */
typedef struct {
    uint8_t *data;
    uint32_t length, capacity;
    Block block;
} Buffer;

typedef enum {
    BUFFER_CODE,
    BUFFER_CONSTANTS,
    BUFFER_HANDLERS,
    BUFFER_POSITIONS,
    BUFFER_COUNT
} BufferKind;

typedef struct {
    ParseState parse;
    SourceKind kind;
    Value name;
    Value file_id;  /* the referrer of import(): an integer, or undefined for the main file */
    Vector *script; /* the value of Code.script; NULL for the library */
    /* For direct eval, the function and the innermost scope that model the code around the call.
     * Otherwise NULL. */
    struct FunctionInfo *caller;
    Scope *caller_scope;
    LineTable lines;
    Name *special[SPECIAL_COUNT];
    Buffer buffers[BUFFER_COUNT];
    struct Capture *free_captures; /* a free list, for the generator */
} Compilation;

#define COMPILATION_NEW(compilation, Type) SCRATCH_NEW(&(compilation)->parse.scratch, Type)

/* Returns the string "name:line:column: message" for the source `offset`. `message` is UTF-8. */
Value compilation_format_message(const Compilation *compilation, uint32_t offset,
                                 const char *message);

/* Throws a SyntaxError with `message` at the source `offset`. */
[[noreturn]] void compilation_fail(const Compilation *compilation, uint32_t offset,
                                   const char *message);

/* Returns the SpecialName of `node` if it references a global, otherwise SPECIAL_NONE. Names with a
 * $ prefix are special only in the library. */
ALWAYS_INLINE SpecialName get_special_global(const Node *node) {
    bool is_global = node->kind == NODE_IDENTIFIER && !node->identifier.variable;
    return is_global ? node->identifier.name->special : SPECIAL_NONE;
}

ALWAYS_INLINE Key name_get_key(Name *name) {
    if (!name->key)
        name->key = key_from_view(name->text).bits;
    return (Key){name->key};
}

/* Returns the string cell of `name`, which is cached. A short name is interned as an atom, so other
 * scripts share its cell. */
Value name_get_string(Name *name);

/* Returns the property key for `object.name`. In the library, a `name` with a $ prefix gives a
 * hidden key. */
Key get_member_key(const Compilation *compilation, Name *name);

/* Returns the opcode for `op`, a non-logical binary operator. */
Opcode operator_get_opcode(Operator op);
