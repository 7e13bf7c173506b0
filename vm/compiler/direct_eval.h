/* Direct eval. A call of `eval` creates a scope closure: an arrow function that captures every
 * variable in scope as if it assigned them all, and that is never called. Its only constant is the
 * descriptor, a Vector that lists those variables. The eval code is compiled as a nested function
 * of the scopes that the descriptor lists, and copies the captures that it uses.
 *
 * The descriptor has the DescriptorFields, then a name and a BindingInfo for each binding. */
#pragma once

#include "vm/compiler/variable.h"

typedef enum {
    DESCRIPTOR_CONTEXT_KIND, /* see ParseState.context_kind */
    DESCRIPTOR_IS_STRICT,
    DESCRIPTOR_FILE_ID,
    DESCRIPTOR_HAS_FIELDS, /* whether super() must call the field initializer */
    DESCRIPTOR_FIELD_COUNT,
} DescriptorField;

/* The hidden variables of FunctionContext.variables that eval code may use come first. */
typedef enum : uint8_t {
    BINDING_FIRST_IN_SCOPE = CONTEXT_VARIABLE_COUNT,
    BINDING_IN_SAME_SCOPE,
} BindingRole;

typedef union {
    struct {
        uint16_t capture_index;
        DeclarationKind kind;
        uint8_t role : 7; /* a BindingRole, or an index into FunctionContext.variables */
        bool is_boxed : 1;
    };
    int32_t bits;
} BindingInfo;

/* Bindings are listed from the outermost scope to the innermost. */
typedef struct EvalBinding {
    struct EvalBinding *next;
    Variable *variable;
    Name *name;
    BindingInfo info;
} EvalBinding;

/* Sets `compilation->caller` from the descriptor of `scope_closure`, and enters its scopes. A
 * variable's `home_register` is then its capture index in `scope_closure`. */
void restore_caller_scopes(Compilation *compilation, const Closure *scope_closure);
