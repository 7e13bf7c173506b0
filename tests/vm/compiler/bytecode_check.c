/* The liveness invariant is checked per control-flow edge: an instruction reads only registers
 * below its `live`, and each successor's `live` covers only those registers and the ones that the
 * instruction writes. */
#include "tests/vm/compiler/bytecode_check.h"
#include "strategies/list.h"
#include "vm/boot.h"
#include "vm/runtime/closure.h"
#include "vm/runtime/string.h"

#include <stdlib.h>
#include <string.h>

static const char *violation;
static size_t opcode_counts[OPCODE_COUNT];

static void check_invariant(bool condition, const char *message) {
    if (!condition && !violation)
        violation = message;
}

typedef struct {
    uint32_t size;
    uint32_t read_end;    /* one past the highest register read */
    uint32_t written_end; /* the number of initialized registers after the instruction */
    const Value *constant;
    bool has_jump;
    int32_t distance;
} DecodedInstruction;

static void record_read(DecodedInstruction *decoded, uint32_t end) {
    decoded->read_end = (uint32_t)size_max(decoded->read_end, end);
}

static void record_write(DecodedInstruction *decoded, uint32_t first, uint32_t count) {
    check_invariant(first <= decoded->written_end,
                    "result register is above the first uninitialized register");
    decoded->written_end = (uint32_t)size_max(decoded->written_end, first + count);
}

/* Returns the opcode of `instruction`; for a superinstruction, that of its first component. */
static Opcode get_opcode(const Instruction *instruction) {
#define FUSE(first, second) [OP_##first##_then_##second] = OP_##first,
    static const Opcode first_opcodes[OPCODE_COUNT] = {FUSED_PAIRS(FUSE)};
#undef FUSE
    return first_opcodes[instruction->opcode] ? first_opcodes[instruction->opcode]
                                              : instruction->opcode;
}

static DecodedInstruction decode_instruction(const Instruction *instruction) {
    DecodedInstruction decoded = {.written_end = instruction->live};
    // clang-format off
#define OUT(name) record_write(&decoded, op->name, 1);
#define PAIR(name) record_write(&decoded, op->name, 2);
#define IN(name) record_read(&decoded, op->name + 1U);
#define NUMBER(name)
#define CONSTANT(name) decoded.constant = (const Value *)((const uint8_t *)op + op->name);
#define FIELD(type, name)
#define JUMP decoded.has_jump = true; decoded.distance = op->jump;
#define OP(name, operands)                                                                         \
    case OP_##name: {                                                                              \
        const Op_##name *op = (const Op_##name *)instruction;                                      \
        decoded.size = sizeof *op;                                                                 \
        operands break;                                                                            \
    }
    switch (get_opcode(instruction)) {
        OPCODES(OP)
    default:
        abort();
    }
    // clang-format on
    return decoded;
}

/* Adds the register-range operands of `instruction` to `decoded`. */
static void decode_ranges(const Instruction *instruction, DecodedInstruction *decoded) {
    const Op_clear *clear = (const Op_clear *)instruction;
    const Op_new_array *range_op = (const Op_new_array *)instruction;
    const Op_call *call = (const Op_call *)instruction;
    switch (get_opcode(instruction)) {
    case OP_clear:
        record_write(decoded, clear->first, clear->count);
        break;
    case OP_new_object:
    case OP_new_array:
    case OP_concatenate:
        record_read(decoded, (uint32_t)range_op->first + range_op->count);
        break;
    case OP_call:
    case OP_construct:
        check_invariant(call->window + 2 + call->count == call->live,
                        "call window does not end at `live`");
        break;
    case OP_call_spread:
    case OP_construct_spread:
        check_invariant(call->window + 3 == call->live, "call window does not end at `live`");
        break;
    default:
        break;
    }
}

static bool can_fall_through(Opcode opcode) {
    return opcode != OP_jump && opcode != OP_return_value && opcode != OP_return_immediate &&
           opcode != OP_throw_value && opcode != OP_throw_error;
}

static const Instruction *get_instruction(const Code *code, uint32_t offset) {
    return (const Instruction *)((const uint8_t *)code + offset);
}

static void check_edge(const Code *code, const bool *instruction_starts, uint32_t target,
                       uint32_t written) {
    bool is_instruction = target < code->captures && instruction_starts[target];
    check_invariant(is_instruction, "control-flow target is not an instruction boundary");
    check_invariant(!is_instruction || get_instruction(code, target)->live <= written,
                    "successor's `live` includes an uninitialized register");
}

static void check_code(const Code *code);

static void check_closure(const Code *outer, const Instruction *instruction, const Code *inner) {
    const CaptureSource *sources =
        (const CaptureSource *)((const uint8_t *)inner + inner->captures);
    for (uint32_t i = 0; i < inner->capture_count; i++)
        check_invariant(sources[i].index <
                            (sources[i].from_capture ? outer->capture_count : instruction->live),
                        "closure capture source index is out of range");
    check_code(inner);
}

static uint32_t check_instruction(const Code *code, const bool *instruction_starts,
                                  uint32_t offset) {
    const Instruction *instruction = get_instruction(code, offset);
    DecodedInstruction decoded = decode_instruction(instruction);
    decode_ranges(instruction, &decoded);
    opcode_counts[get_opcode(instruction)]++;
    uint32_t next = offset + decoded.size;
    check_invariant(decoded.read_end <= instruction->live, "operand register is not below `live`");
    check_invariant(decoded.written_end <= code->frame_size,
                    "register index is not below `frame_size`");
    if (can_fall_through(get_opcode(instruction)))
        check_edge(code, instruction_starts, next, decoded.written_end);
    if (decoded.has_jump)
        check_edge(code, instruction_starts, next + (uint32_t)decoded.distance,
                   decoded.written_end);
    if (decoded.constant)
        check_invariant((size_t)(decoded.constant - &code->constants[0].value) <
                            code->constant_count,
                        "constant operand is outside the constant pool");
    if (get_opcode(instruction) == OP_new_closure && !violation)
        check_closure(code, instruction, value_to_cell(*decoded.constant));
    return next;
}

static void check_handler(const Code *code, const bool *instruction_starts, Handler handler) {
    check_edge(code, instruction_starts, handler.target, handler.exception + 1);
    check_invariant(handler.exception < code->frame_size,
                    "register index is not below `frame_size`");
    for (uint32_t offset = handler.start; offset < handler.end; offset++)
        check_invariant(!instruction_starts[offset] ||
                            get_instruction(code, offset)->live >= handler.exception,
                        "`live` in a handler's range is below its `exception` register");
}

static void check_code(const Code *code) {
    bool *instruction_starts = calloc(code->captures, sizeof *instruction_starts);
    uint32_t end = code->entry;
    for (; end + sizeof(Instruction) <= code->captures;
         end += decode_instruction(get_instruction(code, end)).size)
        instruction_starts[end] = true;
    CodeFlags implicit_parameter_traits =
        CODE_TAKES_ARGUMENT_COUNT | CODE_TAKES_ARGUMENTS | CODE_TAKES_REST | CODE_TAKES_NEW_TARGET;
    check_edge(code, instruction_starts, code->entry,
               REGISTER_FIRST_PARAMETER + code->parameter_count +
                   (uint32_t)__builtin_popcount(code->traits & implicit_parameter_traits));
    for (uint32_t offset = code->entry; offset < end;)
        offset = check_instruction(code, instruction_starts, offset);
    for (uint32_t offset = code->handlers; offset < code->positions; offset += sizeof(Handler))
        check_handler(code, instruction_starts, *(const Handler *)((const uint8_t *)code + offset));
    free(instruction_starts);
}

void bytecode_check_init(void) {
    HeapConfig config = {};
    char error[SPEC_MAX_TEXT];
    if (heap.base)
        heap_close();
    if (!spec_parse(&config.spec, &strategy_none, "", error) ||
        heap_open(&config, vm_get_base_image()) != HEAP_OK)
        abort();
    vm_attach(&(VmConfig){});
}

typedef struct {
    const char *source;
    size_t length;
    SourceForm form;
} CompileRequest;

/* Returns the innermost function of `code`, which must have at most one at each level. */
static const Code *find_innermost_code(const Code *code) {
    for (uint32_t i = 0; i < code->constant_count; i++)
        if (value_is_kind(code->constants[i].value, CELL_CODE))
            return find_innermost_code(value_to_cell(code->constants[i].value));
    return code;
}

/* Returns the scope closure of a direct eval. Its captures are zero, since it is never run. */
static const Closure *create_scope_closure(SourceForm form, Value name) {
    static const char *const callers[] = {
        [FORM_DIRECT_EVAL_IN_FUNCTION] =
            "(function f(a) { var b; const c = 1; try { a() } catch (e) { with (a) eval(b) } })",
        [FORM_DIRECT_EVAL_IN_PARAMETERS] = "(function (a, b = eval(a)) { var c })",
        [FORM_DIRECT_EVAL_IN_CONSTRUCTOR] =
            "(class C extends Object { constructor(a) { let b; eval(a) } })",
    };
    const Code *code = find_innermost_code(
        compile_source(SOURCE_SCRIPT, name, string_from_view(view_from_ascii(callers[form]))));
    Closure *closure =
        cell_new(CELL_CLOSURE, sizeof(Closure) + code->capture_count * sizeof(ValueSlot));
    slot_init_ref(&closure->code, code);
    return closure;
}

static void compile_and_check(const void *argument) {
    static const SourceKind kinds[] = {[FORM_MAIN_FILE] = SOURCE_SCRIPT,
                                       [FORM_MODULE] = SOURCE_MODULE,
                                       [FORM_INDIRECT_EVAL] = SOURCE_EVAL};
    const CompileRequest *request = argument;
    Value name = string_from_view(STRING_VIEW("test.js"));
    Value source = string_from_utf8(request->source, request->length);
    check_code(request->form < COUNT_OF(kinds)
                   ? compile_source(kinds[request->form], name, source)
                   : closure_get_code(compile_direct_eval(
                         name, source, create_scope_closure(request->form, name))));
}

const char *bytecode_check_source(const char *source, size_t length, SourceForm form,
                                  VmStatus *status) {
    violation = NULL;
    memset(opcode_counts, 0, sizeof opcode_counts);
    *status = vm_run_with_retry(compile_and_check, &(CompileRequest){source, length, form});
    return violation;
}

size_t bytecode_check_get_count(unsigned opcode) {
    return opcode_counts[opcode];
}
