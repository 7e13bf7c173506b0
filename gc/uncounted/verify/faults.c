/* Formats a fault's message and passes it to the fault handler. */
#include "gc/uncounted/verify/verifier.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static FaultHandler fault_handler;

const char *fault_get_name(FaultKind kind) {
#define FAULT(KIND, name) name,
    static const char *const names[] = {FAULT_KINDS(FAULT)};
#undef FAULT
    return names[kind];
}

void verify_set_fault_handler(FaultHandler handler) {
    fault_handler = handler;
}

void verifier_leave_fast_path(void) {
    if (verifier.is_fast_path)
        longjmp(verifier.full_comparison, 1);
}

void fault_report(FaultKind kind, const char *format, ...) {
    static const char *const pause_descriptions[] = {[PAUSE_INCREMENT] = "in the increment at",
                                                     [PAUSE_MINOR] = "in the minor collection at",
                                                     [PAUSE_FULL] = "in the full collection at",
                                                     [PAUSE_REFUSED] =
                                                         "in the refused collection at",
                                                     [PAUSE_IN_PROGRESS] = "before"};
    verifier_leave_fast_path();
    const Pause *pause = verifier.pause;
    Fault fault = {.kind = kind, .pause_number = pause->number};
    int length = snprintf(
        fault.text, sizeof fault.text, "%s %s pause %ju (fuel %ju): ", fault_get_name(kind),
        pause_descriptions[pause->kind], (uintmax_t)pause->number, (uintmax_t)pause->fuel);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault.text + length, sizeof fault.text - (size_t)length, format, arguments);
    va_end(arguments);
    if (fault_handler)
        fault_handler(&fault);
    (void)fprintf(stderr, "%s\n", fault.text);
    exit(EXIT_FAILURE);
}

static const char *get_kind_name(const Cell *cell) {
    return cell->kind < CELL_KIND_COUNT ? cell_get_layout(cell->kind)->name : "unknown cell";
}

Description fault_describe_cell(const uint8_t *base, Ref ref) {
    Description name;
    (void)snprintf(name.text, sizeof name.text, "the %s at %#x",
                   get_kind_name((const Cell *)(base + ref.offset)), ref.offset);
    return name;
}

Description fault_describe_slot(const uint8_t *base, Ref source, uint32_t slot) {
    const Cell *cell = (const Cell *)(base + source.offset);
    char field[FIELD_NAME_SIZE] = "header";
    if (cell->kind < CELL_KIND_COUNT)
        format_field_name(cell->kind, slot, field);
    Description name;
    (void)snprintf(name.text, sizeof name.text, "%s of the %s at %#x", field, get_kind_name(cell),
                   source.offset);
    return name;
}
