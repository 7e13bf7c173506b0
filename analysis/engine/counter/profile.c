/* Counts by function. The slots are shared among all functions, so that a phase change has few to
 * add up. For a profile, each addition is pointed at a slot of its own function instead. */
#include "analysis/engine/counter/profile.h"

#include "analysis/engine/counter/slots.h"
#include "gc/library_cost.h"
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_FUNCTIONS = 16384 };

/* The linker defines these, in the counted copy. */
extern const CounterSite __start_counter_sites[] __attribute__((weak));
extern const CounterSite __stop_counter_sites[] __attribute__((weak));

static uint64_t slots[MAX_FUNCTIONS];
static struct {
    const char *name;
    uint64_t attributed, mutator, gc;
} functions[MAX_FUNCTIONS];
static size_t function_count;

/* The first entry of `functions` is the library charges, which the phase counter adds to a reading.
 */
enum { LIBRARY_INDEX };

static uint64_t profile_read(void) {
    uint64_t sum = 0;
    for (size_t i = LIBRARY_INDEX + 1; i < function_count; i++)
        sum += slots[i];
    return sum;
}

/* The cold part of a function follows the rest, under the same name. */
static uint64_t *get_function_slot(const char *name) {
    if (function_count == 0 || strcmp(name, functions[function_count - 1].name) != 0) {
        assert(function_count < MAX_FUNCTIONS);
        functions[function_count++].name = name;
    }
    return &slots[function_count - 1];
}

CounterRead profile_start(void) {
    uintptr_t code_start = UINTPTR_MAX, code_end = 0;
    for (const CounterSite *site = __start_counter_sites; site < __stop_counter_sites; site++) {
        code_start = size_min(code_start, site->operand & -(uintptr_t)getpagesize());
        code_end = size_max(code_end, site->operand + sizeof(uint32_t));
    }
    if (code_end == 0 ||
        mprotect((void *)code_start, code_end - code_start, PROT_READ | PROT_WRITE | PROT_EXEC))
        return NULL;
    get_function_slot("library_calls vm/uncounted/charged_calls.c");
    for (const CounterSite *site = __start_counter_sites; site < __stop_counter_sites; site++) {
        uint32_t address =
            (uint32_t)(uintptr_t)get_function_slot((char *)(uintptr_t)site->function_name);
        memcpy((void *)(uintptr_t)site->operand, &address, sizeof address);
    }
    mprotect((void *)code_start, code_end - code_start, PROT_READ | PROT_EXEC);
    return profile_read;
}

void profile_attribute_to_phase(Phase phase) {
    slots[LIBRARY_INDEX] = library_instructions;
    for (size_t i = 0; i < function_count; i++) {
        uint64_t count = slots[i] - functions[i].attributed;
        functions[i].attributed = slots[i];
        if (phase >= PHASE_MUTATOR)
            *(phase == PHASE_MUTATOR ? &functions[i].mutator : &functions[i].gc) += count;
    }
}

json_t *profile_list_functions(void) {
    json_t *list = json_array();
    for (size_t i = 0; i < function_count; i++) {
        const char *name = functions[i].name;
        size_t length = strcspn(name, " ");
        if (functions[i].mutator || functions[i].gc)
            json_array_append_new(list, json_pack("{ss% ss sI sI}", "name", name, length, "file",
                                                  name + length + 1, "mutator",
                                                  (json_int_t)functions[i].mutator, "gc",
                                                  (json_int_t)functions[i].gc));
    }
    return list;
}
