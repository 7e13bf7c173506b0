/* Runs the machine, suspends it for collections, and handles aborted steps.
 *
 * A step that reaches the heap cap is retried after a COLLECT_PRECISE collection. If it fails
 * again, the VM throws the out-of-memory error, opens the reserve, and collects again at the
 * exception handler, when the unwound frames no longer retain anything. */
#include "vm/vm.h"
#include "gc/bytes.h"
#include "gc/garbage.h"
#include "gc/periodic_stop.h"
#include "gc/retry.h"
#include "gc/strategy.h"
#include "vm/boot.h"
#include "vm/interpreter/machine.h"
#include "vm/module_loader.h"
#include "vm/runtime/atoms.h"
#include "vm/runtime/charged_calls.h"
#include "vm/runtime/finalization.h"

enum { MAX_MESSAGE_SIZE = 16 * KIB };

static VmConfig config;
static char message[MAX_MESSAGE_SIZE];

static struct {
    Phase program;   /* the argument of vm_run() */
    Phase suspended; /* the phase for saving and restoring the stack */
} phases;

/* One execution of one instruction: no instruction runs twice at one depth between safepoints. */
typedef struct {
    uint64_t fuel;
    uint64_t offset;
    uint32_t depth;
} Step;

static __attribute__((noreturn)) void abort_step(HeapStatus reason) {
    machine_raise_signal(reason == HEAP_AT_CAP ? SIGNAL_AT_CAP : SIGNAL_HOST_REFUSED);
}

void abort_step_for_sweep(void) {
    machine_raise_signal(SIGNAL_SWEEP_ATOMS);
}

/* Passes `text` to `consume` in UTF-8 chunks. Does not allocate, so it cannot fail after partial
 * output. */
static void for_each_utf8_chunk(StringView text,
                                void (*consume)(const char *bytes, size_t length)) {
    enum { CHUNK_UNITS = 1024 };
    char bytes[3 * CHUNK_UNITS];
    for (uint32_t start = 0, end; start < text.length; start = end) {
        end = (uint32_t)size_min(start + CHUNK_UNITS, text.length);
        end -= end < text.length && unit_is_lead(view_get_unit(text, end - 1));
        consume(bytes, view_to_utf8(view_get_range(text, start, end), bytes));
    }
}

static void write_output(const char *bytes, size_t length) {
    charge_output(length);
    config.write(bytes, length);
}

void vm_write(StringView text) {
    for_each_utf8_chunk(text, write_output);
}

static void append_to_message(const char *bytes, size_t length) {
    size_t used = bytes_find(message, 0, sizeof message);
    if (used + length >= sizeof message)
        return;
    bytes_copy(message + used, bytes, length);
    message[used + length] = 0;
}

static VmStatus record_failure(VmStatus status, StringView reason) {
    message[0] = 0;
    for_each_utf8_chunk(reason, append_to_message);
    return status;
}

static VmStatus fail_at_cap(void) {
    return record_failure(VM_OUT_OF_MEMORY, STRING_VIEW("InternalError: out of memory"));
}

static VmStatus fail_host_allocation(void) {
    return record_failure(VM_HOST_REFUSED, STRING_VIEW("the host refused memory"));
}

/* `thrown` is a message, or an error made by C, whose flat `stack` is read without allocating. */
static VmStatus fail_with_exception(VmStatus status, Value thrown) {
    Property stack = {thrown, 0};
    if (value_is_object(thrown))
        object_get_own_property(value_to_cell(thrown), NAME_KEY(stack), &stack);
    return record_failure(status, string_get_view(stack.value));
}

const char *vm_get_error(void) {
    return message;
}

bool vm_has_observed_collection(void) {
    return heap_roots()->vm_flags & REALM_OBSERVED_COLLECTION;
}

VmStatus vm_run_with_retry(void (*step)(const void *argument), const void *argument) {
    jmp_buf signal_target;
    volatile bool retried = false;
    heap.abort_step = abort_step;
    machine.signal_target = &signal_target;
    machine.registers = NULL;
    switch (_setjmp(signal_target)) {
    case SIGNAL_THROW:
        return fail_with_exception(VM_SYNTAX_ERROR, machine.exception);
    case SIGNAL_HOST_REFUSED:
        return fail_host_allocation();
    case SIGNAL_AT_CAP:
        if (retried)
            return fail_at_cap();
        retried = true;
        if (heap_collect(COLLECT_PRECISE) != HEAP_OK)
            return fail_host_allocation();
        break;
    case SIGNAL_SWEEP_ATOMS:
        atoms_sweep();
        break;
    default:
        break;
    }
    step(argument);
    return VM_DONE;
}

void vm_attach(const VmConfig *new_config) {
    config = *new_config;
    phases.suspended = PHASE_UNMEASURED;
    if (config.object_padding)
        heap_roots()->object_padding = config.object_padding;
    natives_build_index();
}

static Value decode_name(const Script *script) {
    return string_from_utf8(script->name, view_from_ascii(script->name).length);
}

static Value decode_source(const Script *script) {
    size_t bom_count =
        script->length >= 3 && bytes_find_mismatch(script->source, "\xEF\xBB\xBF", 3) == 3;
    return string_from_utf8(script->source + 3 * bom_count, script->length - 3 * bom_count);
}

Value script_compile(SourceKind kind, const Script *script) {
    Value name = decode_name(script);
    return value_from_object(closure_new(compile_source(kind, name, decode_source(script))));
}

static void load_script(const void *script) {
    Value name = decode_name(script);
    loader_prepare_main_file(name, decode_source(script));
}

VmStatus vm_load_script(const char *name, const char *source, size_t length) {
    host_begin_loading();
    VmStatus status = vm_run_with_retry(load_script, &(Script){name, source, length});
    host_end_loading();
    return status;
}

VmStatus vm_load_timers(void) {
    stack_prepare_call(library_get_value(ATOM_runTask), library_get_value(ATOM_runTimers),
                       VALUE_UNDEFINED);
    return VM_DONE;
}

static void move_short_lived_last(const void *argument UNUSED) {
    ShortLivedSlot slots[REALM_MAX_SHORT_LIVED];
    for (size_t i = 0, count = realm_list_short_lived_slots(slots); i < count; i++) {
        const Cell *old = slot_get_cell(*slots[i].slot);
        Cell *copy = cell_new_raw(old->kind, old->size);
        bytes_copy(copy + 1, old + 1, old->size - sizeof(Cell));
        if (slots[i].source_cell == heap_roots())
            slot_init_ref(slots[i].slot, copy);
        else
            slot_store_ref(slots[i].source_cell, slots[i].slot, copy);
    }
}

VmStatus vm_seal(bool reorder) {
    vm_clear_dead_stack();
    /* Reordering is only an optimization, so a heap that is too full for it is sealed unchanged. */
    if (reorder && vm_run_with_retry(move_short_lived_last, NULL) == VM_HOST_REFUSED)
        return VM_HOST_REFUSED;
    return heap_seal() == HEAP_OK ? VM_DONE : fail_host_allocation();
}

static void copy_message(const void *argument UNUSED) {
    fail_with_exception(VM_EXCEPTION, stack_get_result());
}

static VmStatus get_exit_status(void) {
    Value result = stack_get_result();
    if (value_is_undefined(result))
        return VM_DONE;
    VmStatus status = value_is_null(result) ? fail_at_cap() : vm_run_with_retry(copy_message, NULL);
    return status == VM_DONE ? VM_EXCEPTION : status;
}

/* Suspends the VM, which starts a pause if `is_collecting` is set. Any other suspension, such as
 * the end of a slice, is charged to neither the mutator nor the collector. */
static void suspend_machine(bool is_collecting) {
    if (phases.program != PHASE_MUTATOR)
        phases.suspended = phases.program;
    else
        phases.suspended = is_collecting && heap.strategy->collect ? PHASE_ROOTS : PHASE_UNMEASURED;
    phase_enter(phases.suspended);
    stack_save_offsets();
}

/* Enters `phase` if the current suspension is a measured pause. */
static void enter_pause_phase(Phase phase) {
    phase_enter(phases.suspended == PHASE_ROOTS ? phase : phases.suspended);
}

/* Restores the stack pointers, and returns the phase in which the program resumes. */
static Phase resume_machine(void) {
    if (finalization_is_scan_due()) {
        enter_pause_phase(PHASE_WEAK);
        finalization_queue_dead_targets();
    }
    enter_pause_phase(PHASE_ROOTS);
    stack_restore_pointers();
    garbage_allocate();
    return retry_prepare_rerun(phases.program);
}

/* Executes the `collect` instruction at which the VM is suspended, and advances past it. */
static bool collect_on_request(CollectionRequest request) {
    enter_pause_phase(PHASE_CONTROL);
    jmp_buf *signal_target = machine.signal_target;
    bool done = request == REQUEST_SEAL
                    ? vm_seal(true) == VM_DONE
                    : heap_collect(request == REQUEST_FULL_COLLECTION ? COLLECT_PRECISE
                                                                      : COLLECT_MINOR) == HEAP_OK;
    machine.signal_target = signal_target;
    garbage_request_stop();
    if (done)
        stack_get_innermost_frame()->offset += sizeof(Op_collect);
    return done;
}

/* Shrinks the stack and drops the cache of compiled patterns, at a periodic stop or before a
 * requested collection. Those depend only on the program, so its phase is charged. */
static void release_capacity(Interruption reason) {
    if (reason == INTERRUPTED_AT_SAFEPOINT ? heap_get_consumed_fuel() % PERIODIC_STOP_FUEL != 0
                                           : reason != INTERRUPTED_TO_COLLECT)
        return;
    phase_enter(phases.program);
    realm_set_root(ROOT_REGEXP_CACHE, value_from_int(0));
    stack_shrink();
    phase_enter(PHASE_UNMEASURED);
}

/* Resumes the VM if `is_suspended` is set, and otherwise continues in the current phase. Returns
 * with the VM suspended, unless a signal is raised. */
static VmStatus run_until_stopped(bool is_suspended) {
    for (bool is_at_safepoint = is_suspended && heap.countdown < 0;; is_suspended = true) {
        bool slice_ended = false;
        if (is_at_safepoint) {
            enter_pause_phase(PHASE_CONTROL);
            if (heap_handle_safepoint(&slice_ended) != HEAP_OK)
                return fail_host_allocation();
            garbage_schedule();
        }
        if (slice_ended)
            return VM_SLICE_ENDED;
        Interruption reason = interpret(is_suspended ? resume_machine() : phase_get_current());
        retry_end(true);
        release_capacity(reason);
        is_at_safepoint = reason == INTERRUPTED_AT_SAFEPOINT;
        const Op_collect *op = (const Op_collect *)machine.pc;
        suspend_machine(is_at_safepoint ? heap_is_collection_due()
                                        : reason == INTERRUPTED_TO_COLLECT);
        if (reason == INTERRUPTED_AT_HALT)
            return get_exit_status();
        if (reason == INTERRUPTED_TO_COLLECT && !collect_on_request(op->request))
            return fail_host_allocation();
    }
}

/* Returns whether the suspended VM is at the step `*last`, which failed before. Updates `*last`. */
static bool is_repeated_failure(volatile Step *last) {
    Step step = {heap_get_consumed_fuel(), stack_get_innermost_frame()->offset,
                 ((Stack *)slot_get_cell(heap_roots()->stack))->depth};
    bool same = step.fuel == last->fuel && step.offset == last->offset && step.depth == last->depth;
    *last = same ? (Step){} : step;
    return same;
}

static VmStatus recover_at_cap(volatile Step *last_failure) {
    suspend_machine(true);
    if (is_repeated_failure(last_failure)) {
        retry_end(false);
        stack_restore_pointers();
        machine.exception = realm_get_root(ROOT_OUT_OF_MEMORY);
        bool is_caught = machine_unwind();
        stack_save_offsets();
        if (!is_caught)
            return fail_at_cap();
        heap_enable_reserve();
    }
    enter_pause_phase(PHASE_CONTROL);
    garbage_request_stop();
    return heap_collect(COLLECT_PRECISE) == HEAP_OK ? run_until_stopped(true)
                                                    : fail_host_allocation();
}

static VmStatus run_with_signals(void) {
    jmp_buf signal_target;
    volatile Step last_failure = {};
    heap.abort_step = abort_step;
    machine.signal_target = &signal_target;
    switch (_setjmp(signal_target)) {
    case SIGNAL_THROW:
        last_failure = (Step){};
        if (machine_unwind())
            return run_until_stopped(false);
        suspend_machine(false);
        return fail_with_exception(VM_EXCEPTION, machine.exception);
    case SIGNAL_CONVERT:
        machine_convert_for_native();
        return run_until_stopped(false);
    case SIGNAL_SWEEP_ATOMS:
        /* The timing of a sweep depends only on the program, so it is charged to the program's
         * phase. */
        stack_save_offsets();
        atoms_sweep();
        stack_restore_pointers();
        return run_until_stopped(false);
    case SIGNAL_HOST_REFUSED:
        suspend_machine(false);
        return fail_host_allocation();
    case SIGNAL_AT_CAP:
        return recover_at_cap(&last_failure);
    default:
        return run_until_stopped(true);
    }
}

VmStatus vm_run(Phase phase) {
    phases.program = phase;
    if (phase != PHASE_MUTATOR || phases.suspended != PHASE_ROOTS)
        phases.suspended = phase == PHASE_MUTATOR ? PHASE_UNMEASURED : phase;
    VmStatus status = run_with_signals();
    phase_enter(PHASE_UNMEASURED);
    retry_end(false);
    return status;
}
