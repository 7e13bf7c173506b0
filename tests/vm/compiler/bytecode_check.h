/* Statically checks compiled code against the invariants in vm/bytecode.h. */
#pragma once

#include "vm/vm.h"

/* Initializes a heap from the base image, and destroys any previous heap. */
void bytecode_check_init(void);

/* How the source is compiled. The DIRECT_EVAL forms differ in the code around the call. */
typedef enum {
    FORM_MAIN_FILE,
    FORM_MODULE,
    FORM_INDIRECT_EVAL,
    FORM_DIRECT_EVAL_IN_FUNCTION,
    FORM_DIRECT_EVAL_IN_PARAMETERS,
    FORM_DIRECT_EVAL_IN_CONSTRUCTOR,
    FORM_COUNT,
} SourceForm;

/* Compiles the UTF-8 `source` and checks each of its functions. Returns a description of the first
 * violated invariant, or NULL. Sets `*status` to the compilation's status. */
const char *bytecode_check_source(const char *source, size_t length, SourceForm form,
                                  VmStatus *status);

/* Returns the number of occurrences of `opcode` in the most recently checked source. */
size_t bytecode_check_get_count(unsigned opcode);
