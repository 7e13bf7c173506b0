/* The bytecode: the interface between the compiler and the interpreter.
 *
 * Frames. A frame is a register window in the value stack: the callee, `this`, the parameters, one
 * register for each CODE_TAKES_ trait in declaration order, then locals and temporaries. A caller
 * stores the callee, `this` and the arguments in its highest registers, which become the callee's
 * lowest.
 *
 * Liveness. Registers are not cleared on entry. Instead each instruction has a `live` field: before
 * it executes, every register below `live` has been written by this activation, and no register at
 * or above `live` is read before it is written. A collection traces exactly the registers below
 * `live`, and the frame of a getter or coercion that the instruction calls starts at `live`.
 *
 * Retrying. An instruction writes its result last, so it can be aborted at any allocation and
 * retried. A result may therefore share a register with an operand.
 *
 * Safepoints are calls, returns and taken jumps. */
#pragma once

#include "vm/runtime/key.h"

enum { REGISTER_CALLEE, REGISTER_THIS, REGISTER_FIRST_PARAMETER, REGISTER_LIMIT = 65000 };

/* The bit flags of Code.traits. */
typedef enum {
    CODE_TAKES_ARGUMENT_COUNT = 1 << 0, /* the argument count, as an integer */
    CODE_TAKES_ARGUMENTS = 1 << 1,      /* an unmapped arguments object; see map_argument */
    CODE_TAKES_REST = 1 << 2,           /* an array of the arguments past `parameter_count` */
    CODE_TAKES_NEW_TARGET = 1 << 3,
    CODE_COERCES_THIS = 1 << 4, /* a sloppy function that uses `this` */
    CODE_CLASS = 1 << 5,        /* requires `new`; the class defines its `prototype` */
    CODE_CONSTRUCTOR = 1 << 6,  /* can be called with `new` */
    /* Under `new`, `this` starts as the hole value, and the code returns an object. */
    CODE_ALLOCATES_THIS = 1 << 7,
    CODE_STRICT = 1 << 8,
    CODE_GENERATOR = 1 << 9,
    CODE_ASYNC = 1 << 10,
    CODE_LIBRARY = 1 << 11,       /* omitted from stack traces; has no lazy `prototype` */
    CODE_SIMPLE_SLOPPY = 1 << 12, /* `arguments.callee` is the function */
} CodeFlags;

/* After its constants, a Code cell holds these at the byte offsets that its fields give:
 *   entry      the instructions
 *   captures   `capture_count` CaptureSources, 4-aligned
 *   handlers   Handlers, innermost first, up to `positions`
 *   positions  source positions, in the compiler's own format
 * `name` is a flat string or null. `script` is a Vector of the file's name and its source, or null.
 * `frame_size` counts registers, and `this_property_count` the distinct `this.x =` in it. */

typedef struct {
    uint16_t index;
    uint16_t from_capture; /* nonzero if `index` is a capture index, 0 if it is a register */
} CaptureSource;

/* An exception handler for the range [start, end). Offsets are relative to the Code cell. The
 * thrown value is stored in register `exception`, and no higher register is live at `target`. */
typedef struct {
    uint32_t start, end, target, exception;
} Handler;

/* Inline caches are keyed by shape ids and the cache epoch, which do not change when cells move.
 * They are zero-initialized. */
typedef struct __attribute__((packed)) {
    uint32_t inline_shape;
    uint32_t secondary_shape;
    uint32_t epoch;
    uint16_t secondary_index;
    uint8_t inline_index;
    uint8_t secondary_handler_kind;
} PropertyCache;

typedef struct __attribute__((packed)) {
    uint32_t epoch;
    uint32_t index;
    uint16_t root;
} GlobalCache;

/* The `mode` operand of an instruction that accesses a global variable. */
typedef enum {
    GLOBAL_DEFAULT,
    GLOBAL_OR_UNDEFINED, /* for typeof: an undeclared name does not throw */
    GLOBAL_LIBRARY,      /* in the library's scope, which is inaccessible to programs */
    GLOBAL_INITIALIZE,   /* set_global only: ends the temporal dead zone of a let, const or class */
} GlobalMode;

/* The operand of declare_global. A script checks all its names for conflicts before it declares
 * any. */
typedef enum {
    GLOBAL_CHECK_VAR,
    GLOBAL_CHECK_FUNCTION,
    GLOBAL_CHECK_LEXICAL,
    GLOBAL_DECLARE_VAR,
    GLOBAL_DECLARE_FUNCTION, /* a subsequent set_global stores the function */
    GLOBAL_DECLARE_EVAL_VAR, /* the EVAL variants declare deletable bindings */
    GLOBAL_DECLARE_EVAL_FUNCTION,
    GLOBAL_DECLARE_LET,
    GLOBAL_DECLARE_CONST,
} GlobalDeclaration;

/* The `mask` operand of jump_type. `typeof x == "object"` is TYPE_NULL | TYPE_OBJECT. */
typedef enum {
    TYPE_NUMBER = 1 << 0,
    TYPE_BOOLEAN = 1 << 1,
    TYPE_UNDEFINED = 1 << 2,
    TYPE_NULL = 1 << 3,
    TYPE_STRING = 1 << 4,
    TYPE_SYMBOL = 1 << 5,
    TYPE_OBJECT = 1 << 6,
    TYPE_FUNCTION = 1 << 7,
} TypeMask;

/* Operands:
 *   OUT(name)         a register that is written
 *   PAIR(name)        a register that is written, and the next one too
 *   IN(name)          a register that is read
 *   NUMBER(name)      16 bits
 *   CONSTANT(name)    the distance in bytes from this instruction to one of the Code's constants
 *   FIELD(type, name) anything else
 *   JUMP              always last: the distance from the end of this instruction to the target */

// clang-format off
#define UNARY_OPERANDS OUT(result) IN(operand)
#define BINARY_OPERANDS OUT(result) IN(left) IN(right)
#define BINARY_INT_OPERANDS OUT(result) IN(left) FIELD(int32_t, right)
#define BRANCH_OPERANDS IN(left) IN(right) JUMP
#define BRANCH_INT_OPERANDS IN(left) FIELD(int32_t, right) JUMP
#define GLOBAL_OPERANDS NUMBER(mode) FIELD(Key, key) FIELD(GlobalCache, cache)
#define PROPERTY_OPERANDS IN(object) FIELD(Key, key) FIELD(PropertyCache, cache)

/* These opcodes store into the heap, so the interpreter instantiates each once per write
 * barrier. */
#define STORING_OPCODES(OP)                                                                        \
    OP(set_box, IN(box) IN(value))                                                                 \
    OP(set_captured_box, NUMBER(index) IN(value))                                                  \
    OP(set_global, IN(value) GLOBAL_OPERANDS)                                                      \
    OP(set_property, IN(value) PROPERTY_OPERANDS)                                                  \
    /* Defines an own data property, for an object literal or a class field. */                    \
    OP(define_property, IN(value) PROPERTY_OPERANDS)                                               \
    OP(define_element, IN(value) IN(object) IN(key))                                               \
    /* Precedes `count` set_property instructions on `object`. If each would add a new key, it */  \
    /* performs all the stores and skips those instructions. */                                    \
    OP(add_properties, IN(object) NUMBER(count) FIELD(uint32_t, shape) FIELD(uint32_t, epoch))     \
    OP(set_element, IN(value) IN(object) IN(key))

/* The `key` of a property instruction is never an array index; that of an element instruction is
 * any value. If `key` is a private name, get and set throw if the property is absent, and define
 * throws if it is present. */
#define UNSPECIALIZED_OPCODES(OP)                                                                          \
    OP(move, UNARY_OPERANDS)                                                                       \
    OP(move_two, PAIR(result) IN(first) IN(second))                                                \
    OP(load_int, OUT(result) FIELD(int32_t, value))                                                \
    /* `value` must not be a heap reference. */                                                    \
    OP(load_immediate, OUT(result) FIELD(Value, value))                                            \
    OP(load_constant, OUT(result) CONSTANT(constant))                                              \
    /* Sets `count` registers, starting at `first`, to undefined. */                               \
    OP(clear, NUMBER(first) NUMBER(count))                                                         \
    /* Throws a ReferenceError for `name` if `operand` is the hole value, as box loads do. */      \
    OP(check_initialized, IN(operand) FIELD(Key, name))                                            \
    OP(new_box, UNARY_OPERANDS)                                                                    \
    OP(get_box, OUT(result) IN(box) FIELD(Key, name))                                              \
    /* Loads capture `index` without unboxing it: an immutable value or a box. */                  \
    OP(get_capture, OUT(result) NUMBER(index))                                                     \
    OP(get_captured_box, OUT(result) NUMBER(index) FIELD(Key, name))                               \
    OP(get_global, OUT(result) GLOBAL_OPERANDS)                                                    \
    /* These load a callee into `result` and undefined, its `this`, into the next register. */     \
    OP(callee_move, PAIR(result) IN(operand))                                                      \
    OP(callee_capture, PAIR(result) NUMBER(index))                                                 \
    OP(callee_captured_box, PAIR(result) NUMBER(index) FIELD(Key, name))                           \
    OP(callee_global, PAIR(result) GLOBAL_OPERANDS)                                                \
    /* Loads a method into `result` and `object`, its `this`, into the next register. */           \
    OP(callee_property, PAIR(result) PROPERTY_OPERANDS)                                            \
    OP(declare_global, NUMBER(declaration) FIELD(Key, key))                                        \
    OP(delete_global, OUT(result) FIELD(Key, key))                                                 \
                                                                                                   \
    OP(get_property, OUT(result) PROPERTY_OPERANDS)                                                \
    /* get_property for the key `length`. */                                                       \
    OP(get_length, OUT(result) PROPERTY_OPERANDS)                                                  \
    OP(get_element, OUT(result) IN(object) IN(key))                                                \
    OP(get_element_int, OUT(result) IN(object) FIELD(int32_t, key))                                \
    /* get_element, passing `receiver` to a getter. */                                             \
    OP(get_super, OUT(result) IN(object) IN(key) IN(receiver))                                     \
    /* get_property, passing `receiver` to a getter. */                                            \
    OP(get_super_property, OUT(result) IN(receiver) PROPERTY_OPERANDS)                             \
    /* Sets `key` of the next instruction (get_property layout) to the private name `name`. */     \
    OP(use_private_name, IN(name))                                                                 \
    /* Loads the prototype of the object `operand`, or null. */                                    \
    OP(get_prototype, UNARY_OPERANDS)                                                              \
    OP(delete_element, OUT(result) IN(object) IN(key))                                             \
    OP(has_property, OUT(result) IN(key) IN(object))                                               \
    OP(instance_of, OUT(result) IN(value) IN(constructor) FIELD(PropertyCache, cache))             \
                                                                                                   \
    /* `shape` is from shape_get_literal_shape(); `count` registers at `first` hold values. */     \
    OP(new_object, OUT(result) NUMBER(first) NUMBER(count) CONSTANT(shape))                        \
    OP(new_array, OUT(result) NUMBER(first) NUMBER(count))                                         \
    /* Creates a copy-on-write array over `elements`, a non-empty Vector of primitives. */         \
    OP(new_constant_array, OUT(result) CONSTANT(elements))                                         \
    /* Appends `value`, which may be a hole, to an array literal under construction. */            \
    OP(append, IN(array) IN(value))                                                                \
    OP(new_closure, OUT(result) CONSTANT(code))                                                    \
    /* Aliases `arguments[index]`, if that argument was passed, to the parameter's `box`. */       \
    OP(map_argument, IN(arguments) NUMBER(index) IN(box))                                          \
                                                                                                   \
    OP(add, BINARY_OPERANDS)                                                                       \
    OP(subtract, BINARY_OPERANDS)                                                                  \
    OP(multiply, BINARY_OPERANDS)                                                                  \
    OP(divide, BINARY_OPERANDS)                                                                    \
    OP(remainder, BINARY_OPERANDS)                                                                 \
    OP(power, BINARY_OPERANDS)                                                                     \
    OP(bit_and, BINARY_OPERANDS)                                                                   \
    OP(bit_or, BINARY_OPERANDS)                                                                    \
    OP(bit_xor, BINARY_OPERANDS)                                                                   \
    OP(shift_left, BINARY_OPERANDS)                                                                \
    OP(shift_right, BINARY_OPERANDS)                                                               \
    OP(shift_unsigned, BINARY_OPERANDS)                                                            \
    OP(add_int, BINARY_INT_OPERANDS)                                                               \
    OP(subtract_int, BINARY_INT_OPERANDS)                                                          \
    OP(multiply_int, BINARY_INT_OPERANDS)                                                          \
    OP(divide_int, BINARY_INT_OPERANDS)                                                            \
    OP(remainder_int, BINARY_INT_OPERANDS)                                                         \
    OP(bit_and_int, BINARY_INT_OPERANDS)                                                           \
    OP(bit_or_int, BINARY_INT_OPERANDS)                                                            \
    OP(bit_xor_int, BINARY_INT_OPERANDS)                                                           \
    OP(shift_left_int, BINARY_INT_OPERANDS)                                                        \
    OP(shift_right_int, BINARY_INT_OPERANDS)                                                       \
    OP(shift_unsigned_int, BINARY_INT_OPERANDS)                                                    \
    OP(increment, UNARY_OPERANDS)                                                                  \
    OP(decrement, UNARY_OPERANDS)                                                                  \
    OP(negate, UNARY_OPERANDS)                                                                     \
    OP(bit_not, UNARY_OPERANDS)                                                                    \
    OP(logical_not, UNARY_OPERANDS)                                                                \
    OP(type_of, UNARY_OPERANDS)                                                                    \
    OP(to_number, UNARY_OPERANDS)                                                                  \
    /* Like to_number, but a BigInt stays unchanged. */                                            \
    OP(to_numeric, UNARY_OPERANDS)                                                                 \
    OP(to_string, UNARY_OPERANDS)                                                                  \
    /* Converts `operand` to a primitive for use as a key, unless `object` is nullish. */          \
    OP(to_key, UNARY_OPERANDS IN(object))                                                          \
    /* Concatenates the strings in `count` registers, starting at `first`. */                      \
    OP(concatenate, OUT(result) NUMBER(first) NUMBER(count))                                       \
    OP(equal, BINARY_OPERANDS)                                                                     \
    OP(strict_equal, BINARY_OPERANDS)                                                              \
    OP(less, BINARY_OPERANDS)                                                                      \
    OP(less_equal, BINARY_OPERANDS)                                                                \
    OP(greater, BINARY_OPERANDS)                                                                   \
    OP(greater_equal, BINARY_OPERANDS)                                                             \
                                                                                                   \
    /* Each conditional jump is followed in this list by its negation. */                          \
    OP(jump, JUMP)                                                                                 \
    OP(jump_true, IN(operand) JUMP)                                                                \
    OP(jump_not_true, IN(operand) JUMP)                                                            \
    OP(jump_nullish, IN(operand) JUMP)                                                             \
    OP(jump_not_nullish, IN(operand) JUMP)                                                         \
    /* Compares `operand` bitwise with `value`: undefined, null, true, false or the hole. */       \
    OP(jump_identical, IN(operand) FIELD(Value, value) JUMP)                                       \
    OP(jump_not_identical, IN(operand) FIELD(Value, value) JUMP)                                   \
    OP(jump_type, IN(operand) NUMBER(mask) JUMP)                                                   \
    OP(jump_not_type, IN(operand) NUMBER(mask) JUMP)                                               \
    OP(jump_equal, BRANCH_OPERANDS)                                                                \
    OP(jump_not_equal, BRANCH_OPERANDS)                                                            \
    OP(jump_strict_equal, BRANCH_OPERANDS)                                                         \
    OP(jump_not_strict_equal, BRANCH_OPERANDS)                                                     \
    OP(jump_less, BRANCH_OPERANDS)                                                                 \
    OP(jump_not_less, BRANCH_OPERANDS)                                                             \
    OP(jump_less_equal, BRANCH_OPERANDS)                                                           \
    OP(jump_not_less_equal, BRANCH_OPERANDS)                                                       \
    OP(jump_greater, BRANCH_OPERANDS)                                                              \
    OP(jump_not_greater, BRANCH_OPERANDS)                                                          \
    OP(jump_greater_equal, BRANCH_OPERANDS)                                                        \
    OP(jump_not_greater_equal, BRANCH_OPERANDS)                                                    \
    OP(jump_equal_int, BRANCH_INT_OPERANDS)                                                        \
    OP(jump_not_equal_int, BRANCH_INT_OPERANDS)                                                    \
    OP(jump_strict_equal_int, BRANCH_INT_OPERANDS)                                                 \
    OP(jump_not_strict_equal_int, BRANCH_INT_OPERANDS)                                             \
    OP(jump_less_int, BRANCH_INT_OPERANDS)                                                         \
    OP(jump_not_less_int, BRANCH_INT_OPERANDS)                                                     \
    OP(jump_less_equal_int, BRANCH_INT_OPERANDS)                                                   \
    OP(jump_not_less_equal_int, BRANCH_INT_OPERANDS)                                               \
    OP(jump_greater_int, BRANCH_INT_OPERANDS)                                                      \
    OP(jump_not_greater_int, BRANCH_INT_OPERANDS)                                                  \
    OP(jump_greater_equal_int, BRANCH_INT_OPERANDS)                                                \
    OP(jump_not_greater_equal_int, BRANCH_INT_OPERANDS)                                            \
                                                                                                   \
    /* The registers [window, live) hold the callee, `this` and `count` arguments. */              \
    OP(call, OUT(result) NUMBER(window) NUMBER(count))                                             \
    /* The `this` register holds new.target, or undefined if new.target is the callee. */          \
    OP(construct, OUT(result) NUMBER(window) NUMBER(count) FIELD(PropertyCache, cache))            \
    /* The single argument register holds a dense array of the actual arguments. */                \
    OP(call_spread, OUT(result) NUMBER(window))                                                    \
    OP(construct_spread, OUT(result) NUMBER(window))                                               \
    OP(return_value, IN(value))                                                                    \
    OP(return_immediate, FIELD(Value, value))                                                      \
    OP(throw_value, IN(value))                                                                     \
    OP(throw_error, NUMBER(type) CONSTANT(message))                                                \
                                                                                                   \
    /* If `iterable` is an array with unmodified iteration methods, `result` is that array. */     \
    /* Otherwise it is the iterator record returned by the library's getIterator(iterable). */    \
    OP(iterator_open, OUT(result) IN(iterable) FIELD(PropertyCache, cache))                        \
    /* Stores the next value in `result` and jumps, or stores the hole and falls through when */   \
    /* done. `index` starts at 0 and is updated. For an iterator record, it calls */               \
    /* record.$step(record.$iterator), which returns the value or the hole. */                     \
    OP(iterator_next, OUT(result) IN(iterator) IN(index) JUMP)                                     \
    /* If `iterator` is an iterator record, calls the library's iteratorClose(record). */          \
    OP(iterator_close, IN(iterator))                                                               \
    /* Creates the array of the keys that for-in enumerates on `operand`. */                       \
    OP(for_in_prepare, UNARY_OPERANDS)                                                                \
    /* Like iterator_next over `keys`, but skips keys that were deleted from `object`. */          \
    OP(for_in_next, OUT(result) IN(object) IN(keys) IN(index) JUMP)                                \
                                                                                                   \
    /* Creates a coroutine with the capacity to save this frame. */                                \
    OP(new_coroutine, OUT(result))                                                                 \
    /* Saves the live registers in `coroutine` and returns `value`. `resume` later writes its */   \
    /* `value` and `mode` to the `result` pair. `reason` is in [1, 255]. */                        \
    OP(suspend, PAIR(result) IN(coroutine) IN(value) NUMBER(reason))                               \
    /* Runs the suspended `coroutine` until it suspends or returns. */                             \
    OP(resume, OUT(result) IN(coroutine) IN(value) IN(mode))                                       \
    /* Loads the suspend reason of the coroutine `operand`, or 0 if it is running or done. */      \
    OP(suspension, UNARY_OPERANDS)                                                                 \
    /* Requests a garbage collection; `request` is a CollectionRequest. */                               \
    OP(collect, NUMBER(request))                                                                   \
    /* Returns from vm_run(). The compiler never emits it. */                                      \
    OP(halt, )

#define OPCODES(OP) STORING_OPCODES(OP) UNSPECIALIZED_OPCODES(OP)

/* Superinstructions: the most frequent instruction pairs in the bundled workloads, Octane and four
 * libraries. The opcode of `first` becomes first_then_second, and `second` is unchanged. */
#define FUSED_PAIRS(FUSE)                                                                          \
    FUSE(callee_global, get_property)                                                              \
    FUSE(callee_global, move)                                                                      \
    FUSE(callee_global, move_two)                                                                  \
    FUSE(callee_global, subtract_int)                                                              \
    FUSE(callee_property, call)                                                                    \
    FUSE(callee_property, get_property)                                                            \
    FUSE(callee_property, move)                                                                    \
    FUSE(get_capture, get_property)                                                                \
    FUSE(get_property, add)                                                                        \
    FUSE(get_property, call)                                                                       \
    FUSE(get_property, callee_property)                                                            \
    FUSE(get_property, get_element)                                                                \
    FUSE(get_property, get_property)                                                               \
    FUSE(get_property, jump_identical)                                                             \
    FUSE(get_property, jump_not_identical)                                                         \
    FUSE(get_property, jump_not_true)                                                              \
    FUSE(get_property, jump_true)                                                                  \
    FUSE(get_property, multiply)                                                                   \
    FUSE(get_property, return_value)                                                               \
    FUSE(increment, jump_less)                                                                     \
    FUSE(increment, jump_less_int)                                                                 \
    FUSE(load_constant, add)                                                                       \
    FUSE(load_constant, call)                                                                      \
    FUSE(load_immediate, load_immediate)                                                           \
    FUSE(move, call)                                                                               \
    FUSE(move_two, call)                                                                           \
    FUSE(subtract_int, call)

#define OP(name, operands) OP_##name,
#define FUSE(first, second) OP_##first##_then_##second,
typedef enum { OPCODES(OP) FUSED_PAIRS(FUSE) OPCODE_COUNT } Opcode;
#undef OP
#undef FUSE

/* The header of every instruction. Instructions are 2-byte aligned. */
typedef struct __attribute__((packed, may_alias)) {
    uint16_t opcode;
    uint16_t live;
} Instruction;

#define OUT(name) uint16_t name;
#define PAIR(name) uint16_t name;
#define IN(name) uint16_t name;
#define NUMBER(name) uint16_t name;
#define CONSTANT(name) int32_t name;
#define FIELD(type, name) type name;
#define JUMP int32_t jump;
#define OP(name, operands)                                                                         \
    typedef struct __attribute__((packed, may_alias)) {                                            \
        uint16_t opcode;                                                                           \
        uint16_t live;                                                                             \
        operands                                                                                   \
    } Op_##name;
OPCODES(OP)
#undef OUT
#undef PAIR
#undef IN
#undef NUMBER
#undef CONSTANT
#undef FIELD
#undef JUMP
#undef OP
// clang-format on

typedef enum { REQUEST_FULL_COLLECTION, REQUEST_MINOR_COLLECTION, REQUEST_SEAL } CollectionRequest;
