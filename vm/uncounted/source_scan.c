/* The parser aborts the current step if a host allocation fails, so a scan installs its own
 * handler. */
#include "vm/uncounted/source_scan.h"

#include "gc/heap.h"

#include <setjmp.h>
#include <stdlib.h>
#include <unistr.h>

static jmp_buf on_allocation_failure;

static __attribute__((noreturn)) void abort_scan(UNUSED HeapStatus status) {
    longjmp(on_allocation_failure, 1);
}

/* Not inlined, so that `*parse` is not a local of the function that calls setjmp. */
static NEVER_INLINE ScanStatus run_scan(ParseState *parse, ParseFunction parse_function,
                                        TreeInspector inspect, void *context) {
    if (setjmp(on_allocation_failure))
        return SCAN_OUT_OF_MEMORY;
    const FunctionNode *root = parse_function(parse);
    if (!root)
        return SCAN_SYNTAX_ERROR;
    inspect(parse, root, context);
    return SCAN_OK;
}

ScanStatus scan_source(const char *source, size_t length, ParseFunction parse_function,
                       TreeInspector inspect, void *context) {
    size_t unit_count;
    uint16_t *units = u8_to_u16((const uint8_t *)source, length, NULL, &unit_count);
    if (!units)
        return SCAN_OUT_OF_MEMORY;
    ParseState parse = {.source = {units, (uint32_t)unit_count, true}};
    AbortStepFunction previous_handler = heap.abort_step;
    heap.abort_step = abort_scan;
    ScanStatus status = run_scan(&parse, parse_function, inspect, context);
    heap.abort_step = previous_handler;
    block_free_all_scratch();
    free(units);
    return status;
}
