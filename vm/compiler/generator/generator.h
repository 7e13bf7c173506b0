/* Internal interface of the code generator.
 *
 * A `result` parameter is either an allocated register, which only the last emitted instruction
 * writes, or `top`, which the function allocates. A function with a `result` parameter may leave
 * temporaries above it; generate_expression() frees them. */
#pragma once

#include "vm/compiler/generator/emitter.h"

/* Defined in expressions.c. */

/* Evaluates `node` into `result`, and frees all temporaries. */
void generate_expression(Emitter *emitter, const Node *node, Register result);

/* Evaluates `node` into exactly one newly allocated register, and returns that register. */
Register push_expression(Emitter *emitter, const Node *node);

/* Returns a register that holds the value of `node`. For a variable it is the variable's own
 * register, unless `later_assignments`, the variables assigned before the value is used, includes
 * it. */
Register generate_operand(Emitter *emitter, const Node *node, AssignmentMask later_assignments);

void generate_side_effects(Emitter *emitter, const Node *node);

/* Moves `value` to `result`, and frees the registers that are above `result` and at or above
 * `saved_top`. */
void finish_result(Emitter *emitter, Register result, Register value, Register saved_top);

/* Short-circuits the optional chain if `node` follows ?. and `value` is nullish. */
void generate_optional_check(Emitter *emitter, const Node *node, Register value);

/* Evaluates `chain` with `generate`, which pushes `count` registers. If the chain short-circuits,
 * they are set to `short_circuit_value`. */
void generate_optional_chain(Emitter *emitter, const Node *chain,
                             void (*generate)(Emitter *, const Node *), uint32_t count,
                             Value short_circuit_value);

void generate_throw(Emitter *emitter, const Node *node, ErrorType type, const char *message,
                    const Name *name);

/* Defined in operators.c. */
void generate_unary_expression(Emitter *emitter, const Node *node, Register result);
void generate_binary_expression(Emitter *emitter, const Node *node, Register result);

/* Applies the operator of `node`, a binary expression or compound assignment, to `left` and
 * `right`. */
void generate_operation(Emitter *emitter, const Node *node, Register left, const Node *right,
                        Register result);

/* Jumps to `label` if ToBoolean(node) equals `jump_condition`. Frees its temporaries. */
void generate_branch(Emitter *emitter, const Node *node, bool jump_condition, Label *label);

/* Jumps to `label` if the logical operator `op` short-circuits on `value`. */
void generate_short_circuit(Emitter *emitter, Operator op, Register value, Label *label);
void generate_strict_equal_branch(Emitter *emitter, Register left, const Node *right, Label *label);

/* Stores ToBoolean(node) in `result`. generate_branch() must have a specialized jump for `node`. */
void generate_boolean(Emitter *emitter, const Node *node, Register result);

/* Defined in variables.c. */

/* Initializes the eager variables and functions of `scope`, which may be NULL. */
void generate_scope(Emitter *emitter, const Scope *scope);

/* Returns true, and sets `*home_register`, if `variable` is unboxed in a register of the current
 * function. `variable` may be NULL. */
bool variable_find_register(const Emitter *emitter, const Variable *variable,
                            Register *home_register);

/* These emit no temporal dead zone check, although a box load includes one. */
void variable_load(Emitter *emitter, Variable *variable, Register result);
void variable_store(Emitter *emitter, Variable *variable, Register value);
Register variable_load_operand(Emitter *emitter, Variable *variable);

/* Makes `value` the home register of `variable`, and boxes it if needed. The register must stay
 * allocated. */
void variable_bind_register(Emitter *emitter, Variable *variable, Register value);

/* Stores `value` in an eager `variable`; otherwise calls variable_bind_register(). */
void variable_initialize(Emitter *emitter, Variable *variable, Register value);

/* `reference` is an identifier, a private name, `this`, `super` or `new.target`. */
void generate_dead_zone_check(Emitter *emitter, const Node *reference, Register value);
void generate_load(Emitter *emitter, const Node *reference, Register result);
void generate_load_callee(Emitter *emitter, const Node *reference);
void generate_store(Emitter *emitter, const Node *reference, Register value);
void generate_global_load(Emitter *emitter, const Node *identifier, GlobalMode mode,
                          Register result);

/* Stores `value` in `variable`, which may be external, for a function declaration. */
void generate_function_store(Emitter *emitter, Variable *variable, Register value);

/* Returns whether the current function accesses `variable` through a Box. */
bool variable_is_accessed_by_box(const Variable *variable);

/* Returns true, and sets `*home_register`, if a store to `reference` is only a register write. */
bool reference_is_writable_register(const Emitter *emitter, const Node *reference,
                                    Register *home_register);

/* Returns the register or capture index from which a new closure copies `variable`. */
CaptureSource variable_get_capture_source(Emitter *emitter, Variable *variable);

/* Defined in lvalues.c. An Lvalue is an assignment target whose object and key have been
 * evaluated. */
typedef struct {
    enum {
        LVALUE_VARIABLE,
        LVALUE_DYNAMIC, /* `object` is the scope object that has the name, or undefined */
        LVALUE_NAMED,
        LVALUE_INDEXED,
        LVALUE_KEYED,
        LVALUE_PRIVATE_FIELD,
        LVALUE_SUPER,
        LVALUE_PRIVATE_METHOD,
        LVALUE_INVALID
    } kind;
    const Node *node;
    Register object, key;
    Register parent; /* the lookup start object for `super`; `object` is then `this` */
    Key name;
} Lvalue;

Lvalue lvalue_prepare(Emitter *emitter, const Node *node, AssignmentMask later_assignments);
void lvalue_load(Emitter *emitter, const Lvalue *lvalue, Register result);
void lvalue_store(Emitter *emitter, const Lvalue *lvalue, Register value);

/* Returns true, and sets `*name`, if `key` is a compile-time constant that is not an array
 * index. */
bool key_is_named(const Emitter *emitter, const Node *key, Key *name);

/* Emits use_private_name for the register `name`. Returns the `key` operand for the property
 * instruction that must follow immediately. */
Key use_private_name(Emitter *emitter, Register name);

/* Evaluates `key` and converts it to a primitive. */
Register generate_key(Emitter *emitter, const Node *key, AssignmentMask later_assignments);

void generate_delete(Emitter *emitter, const Node *operand);

/* Generates the assignment or update `node`. If `is_used`, the returned register holds its
 * value. */
Register generate_assignment(Emitter *emitter, const Node *node, bool is_used);

/* Defined in dynamic_scopes.c. `node` and `lvalue->node` are a NODE_DYNAMIC_NAME. */
Lvalue dynamic_name_prepare(Emitter *emitter, const Node *node);
void dynamic_name_load(Emitter *emitter, const Lvalue *lvalue, GlobalMode mode, Register result);
void dynamic_name_store(Emitter *emitter, const Lvalue *lvalue, Register value);

/* These push the result of `delete`, and the callee and `this` of a call. */
void dynamic_name_delete(Emitter *emitter, const Node *node);
void dynamic_name_push_callee(Emitter *emitter, const Node *node);

void generate_with(Emitter *emitter, const Node *statement);
void generate_eval_object(Emitter *emitter, const Scope *scope);

/* Adds `variable` to its `outer_storage`, an eval object, unless it is already there. */
void generate_eval_var(Emitter *emitter, const Variable *variable);

/* Captures the bindings of `eval_scope`, and returns their descriptor. */
Value create_eval_descriptor(Emitter *emitter, const Node *eval_scope);

/* Defined in modules.c. A module's code takes an array of the Boxes of its linked variables. It
 * creates its hoisted functions and returns a coroutine, which runs the statements when resumed. */

void generate_linked_variable(Emitter *emitter, Variable *variable);
void generate_module_suspension(Emitter *emitter);

/* Pushes the value of `node`, a NODE_IMPORT_CALL or NODE_IMPORT_META. */
Register generate_import_expression(Emitter *emitter, const Node *node);

/* Returns the table of a module's entries: see CompiledFile. */
Array *create_module_entry_table(Compilation *compilation);

/* Defined in patterns.c. Assigns `value` to `target`, and frees its temporaries. */
void generate_binding(Emitter *emitter, const Node *target, Register value);

/* If `element` has a default initializer, evaluates it into `value` when `value` is undefined. */
void generate_default_initializer(Emitter *emitter, const Node *element, Register value);

/* Defined in calls.c. */
void generate_call(Emitter *emitter, const Node *node, Register result);
void generate_new(Emitter *emitter, const Node *node, Register result);

/* If `node` is NULL, `arguments` is the register of the argument array. */
void generate_super_call(Emitter *emitter, const Node *node, Register arguments);

/* Calls the field initializer of `class` on `receiver`. */
void generate_fields_call(Emitter *emitter, Register class, Register receiver);

/* Starts a call to the library function `name`, and returns its window. The caller pushes the
 * arguments, then calls finish_call(). */
Register begin_helper_call(Emitter *emitter, const char *name);

/* Emits a call of the registers [window, top), stores the result in `window`, and frees the
 * rest. */
Register finish_call(Emitter *emitter, Register window);

Register generate_helper_call(Emitter *emitter, const char *name, const Register *arguments,
                              size_t count);

/* Calls the library function `name` with the given registers as arguments, and pushes the
 * result. */
#define CALL_HELPER(emitter, name, ...)                                                            \
    generate_helper_call(emitter, name, (Register[]){__VA_ARGS__},                                 \
                         COUNT_OF(((Register[]){__VA_ARGS__})))

/* Defined in literals.c. */
void generate_array(Emitter *emitter, const Node *list, Register result);
void generate_object(Emitter *emitter, const Node *node, Register result);
void generate_template(Emitter *emitter, const Node *node, Register result);
void generate_template_object(Emitter *emitter, const Node *node);
void generate_empty_object(Emitter *emitter, Register result);

/* Appends the remaining values of `iterator` to `array`. */
void generate_append_remaining(Emitter *emitter, Register array, Register iterator);

/* Defines `property`, a member of an object literal or class, on `object`. */
void generate_property(Emitter *emitter, const Node *property, Register object, bool is_enumerable);

/* Defined in classes.c. Pushes the class's constructor. `name` is the register of its computed
 * name, or 0. */
void generate_class(Emitter *emitter, const ClassNode *class, Register name);
void generate_fields(Emitter *emitter, const FunctionNode *fields);

/* Returns the hidden key under which a constructor stores its instance field initializer. */
Key get_fields_key(void);

/* Returns the key of the private method or accessor `name` in its class's method table. */
Key get_private_method_key(const Name *name, PropertyKind kind);

/* Defined in functions.c. */
Code *generate_script(Compilation *compilation, FunctionNode *script);
void generate_closure(Emitter *emitter, FunctionNode *function, Register result);

/* Defined in coroutines.c. generate_await() and generate_yield() push their results. */
void generate_coroutine_start(Emitter *emitter);
Register generate_await(Emitter *emitter, Register value);
Register generate_yield(Emitter *emitter, const Node *node);

/* Defined in control.c. A ControlScope is a statement that break, continue or return can exit. */
typedef struct ControlScope {
    struct ControlScope *outer;
    const Node *statement;
    Label break_label, continue_label;
    /* If `has_cleanup`, every jump out of the scope runs cleanup code first. A return value is
     * passed in register `base`. */
    bool has_cleanup;
    Register base;
    struct ControlExit *exits;
} ControlScope;

typedef struct ControlExit {
    struct ControlExit *next;
    ControlScope *target; /* NULL if the exit is a return statement */
    Label *destination;
    Label label;
} ControlExit;

/* The registers below the current `top` must stay allocated until the scope's end. */
void control_enter(Emitter *emitter, ControlScope *control, const Node *statement,
                   bool has_cleanup);
void control_leave(Emitter *emitter, ControlScope *control);

/* Returns the label for `jump`, a break or continue: its destination, or intervening cleanup
 * code. */
Label *control_get_jump_label(Emitter *emitter, const Node *jump);

void control_emit_return(Emitter *emitter, Register value);
void control_emit_return_constant(Emitter *emitter, Value value);

/* After control_leave(), the caller emits the cleanup code for `exit` between these two calls. */
void exit_begin(Emitter *emitter, const ControlScope *control, ControlExit *exit);
void exit_end(Emitter *emitter, const ControlScope *control, const ControlExit *exit);

void generate_try(Emitter *emitter, const Node *node);

/* Defined in loops.c. */
void generate_loop(Emitter *emitter, const Node *node);
void generate_for_each(Emitter *emitter, const Node *node);

/* Stores an iterator over `iterable` in the register `iterator` and its index in the next register,
 * and frees all higher registers. */
Register generate_iterator(Emitter *emitter, const Node *position_node, Register iterable,
                           Register iterator);

/* Closes `iterator` on an exception and on each exit of `control`. Call it immediately after
 * emit_handler() for the iteration's range. */
void generate_iterator_cleanup(Emitter *emitter, const ControlScope *control, Register iterator,
                               bool is_async);

/* Defined in switches.c. */
void generate_switch(Emitter *emitter, const Node *node);

/* Defined in statements.c. The registers of a declaration's variables stay allocated. */
void generate_statement(Emitter *emitter, const Node *node);
void generate_statements(Emitter *emitter, const Node *list);

/* Sets the script's completion value to undefined, if it has a completion register. */
void generate_empty_completion(Emitter *emitter);

/* If `list` starts with two or more simple stores to `this`, generates them as a batch. Returns the
 * remaining statements. */
const Node *generate_this_stores(Emitter *emitter, const Node *list);

/* Returns whether `reference` needs a temporal dead zone check. */
bool needs_dead_zone_check(const Node *reference);
