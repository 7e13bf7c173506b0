/* Promises and reactions, for the cases in which no user code could observe a step. The fallbacks
 * and the job loop are in vm/library/promise.js, which describes the objects. */
#include "vm/natives/native.h"
#include "vm/runtime/dictionary.h"

/* These must match promise.js. Slot indices follow the order of its properties. */
enum { PENDING, FULFILLED, REJECTED };
enum { PROMISE_RESULT, PROMISE_STATE, PROMISE_SLOT_COUNT };
enum {
    REACTION_NEXT,
    REACTION_SOURCE,
    REACTION_ON_FULFILLED,
    REACTION_ON_REJECTED,
    REACTION_TARGET,
    REACTION_SLOT_COUNT,
};
enum {
    STATE_JOB_TAIL,
    STATE_PROMISE,
    STATE_REACTION,
    STATE_CONSTRUCTOR,
    STATE_SPECIES_GETTER,
    STATE_THEN
};
#define AWAIT_MARKER VALUE_NULL
#define ADOPTION_MARKER VALUE_FALSE

ALWAYS_INLINE Object *get_state(void) {
    return realm_get_cell(ROOT_PROMISE_STATE);
}

ALWAYS_INLINE Object *get_state_object(uint32_t slot) {
    return value_to_cell(get_state()->slots[slot].value);
}

/* Returns an object with the shape of the state's `template_slot`, and `count` inline `values`. */
ALWAYS_INLINE Object *create_from_template(uint32_t template_slot, const Value *values,
                                           uint8_t count) {
    size_t size = sizeof(Object) + count * sizeof(ValueSlot) + heap_roots()->object_padding;
    Object *object = cell_new_raw(CELL_OBJECT, size);
    object_initialize(object, size, get_state_object(template_slot)->shape.target, count, count);
    for (size_t i = 0; i < count; i++)
        slot_init(&object->slots[i], values[i]);
    return object;
}

ALWAYS_INLINE Value promise_new(int32_t state, Value result) {
    return value_from_object(create_from_template(
        STATE_PROMISE, (Value[]){result, value_from_int(state)}, PROMISE_SLOT_COUNT));
}

/* Returns a circular list of one reaction. */
ALWAYS_INLINE Object *reaction_new(Value source, Value on_fulfilled, Value on_rejected,
                                   Value target) {
    Object *reaction = create_from_template(
        STATE_REACTION, (Value[]){VALUE_UNDEFINED, source, on_fulfilled, on_rejected, target},
        REACTION_SLOT_COUNT);
    slot_init(&reaction->slots[REACTION_NEXT], value_from_object(reaction));
    return reaction;
}

ALWAYS_INLINE void store_slot(Object *object, uint32_t index, Value value) {
    if (LIKELY(index < object->header.count))
        slot_store(object, &object->slots[index], value);
    else
        object_set_slot(object, index, value);
}

/* Appends the circular list that ends at `tail` to the one whose tail, or undefined, is in slot
 * `index` of `owner`. */
ALWAYS_INLINE void append_reactions(Object *owner, uint32_t index, Object *tail) {
    Value old_tail_value = object_get_slot(owner, index);
    if (value_is_object(old_tail_value)) {
        Object *old_tail = value_to_cell(old_tail_value);
        Value head = old_tail->slots[REACTION_NEXT].value;
        slot_store(old_tail, &old_tail->slots[REACTION_NEXT], tail->slots[REACTION_NEXT].value);
        slot_store(tail, &tail->slots[REACTION_NEXT], head);
    }
    store_slot(owner, index, value_from_object(tail));
}

ALWAYS_INLINE void enqueue_jobs(Object *tail) {
    append_reactions(get_state(), STATE_JOB_TAIL, tail);
}

ALWAYS_INLINE int32_t promise_get_state(Value promise) {
    return value_to_int(object_get_slot(value_to_cell(promise), PROMISE_STATE));
}

/* `source` is a promise, or a primitive that stands for a promise fulfilled with it. */
ALWAYS_INLINE void attach_reaction(Value source, Object *reaction) {
    if (value_is_object(source) && promise_get_state(source) == PENDING)
        append_reactions(value_to_cell(source), PROMISE_RESULT, reaction);
    else
        enqueue_jobs(reaction);
}

ALWAYS_INLINE void promise_settle(Object *promise, int32_t state, Value result) {
    Value reactions = object_get_slot(promise, PROMISE_RESULT);
    if (value_is_object(reactions))
        enqueue_jobs(value_to_cell(reactions));
    store_slot(promise, PROMISE_STATE, value_from_int(state));
    store_slot(promise, PROMISE_RESULT, result);
}

/* Returns whether `value` is a promise with no own keys, whose inherited `key` is still the builtin
 * in the state's `builtin_slot`. */
ALWAYS_INLINE bool inherits_builtin(Value value, Key key, uint32_t builtin_slot) {
    const Object *template = get_state_object(STATE_PROMISE);
    return value_is_object(value) &&
           ((Object *)value_to_cell(value))->shape.target.offset == template->shape.target.offset &&
           value_is_identical(object_find_slot_value(object_get_prototype(template), key),
                              get_state()->slots[builtin_slot].value);
}

/* Returns whether `value` is a promise that `await` uses directly. A rejected one is left to the
 * library, which marks it as handled. */
ALWAYS_INLINE bool is_plain_promise(Value value) {
    return inherits_builtin(value, NAME_KEY(constructor), STATE_CONSTRUCTOR) &&
           promise_get_state(value) != REJECTED;
}

ALWAYS_INLINE bool has_builtin_species(void) {
    return object_has_getter(get_state_object(STATE_CONSTRUCTOR), SYMBOL_KEY(species),
                             get_state()->slots[STATE_SPECIES_GETTER].value);
}

static Value init_promise_state(Call call) {
    realm_set_root(ROOT_PROMISE_STATE, call.arguments[0]);
    assert(get_state_object(STATE_PROMISE)->header.count == PROMISE_SLOT_COUNT);
    assert(get_state_object(STATE_REACTION)->header.count == REACTION_SLOT_COUNT);
    return VALUE_UNDEFINED;
}

static Value create_pending_promise(UNUSED Call call) {
    return promise_new(PENDING, VALUE_UNDEFINED);
}

/* Takes (promise, state, result). */
static Value settle_promise(Call call) {
    promise_settle(value_to_cell(call.arguments[0]), value_to_int(call.arguments[1]),
                   call.arguments[2]);
    return VALUE_UNDEFINED;
}

/* Takes (source, onFulfilled, onRejected, target). */
static Value add_reaction(Call call) {
    const Value *arguments = call.arguments;
    attach_reaction(arguments[0],
                    reaction_new(arguments[0], arguments[1], arguments[2], arguments[3]));
    return VALUE_UNDEFINED;
}

/* Takes (target, value, continuation). */
static Value resume_after_await(Call call) {
    Value value = call.arguments[1];
    if (value_is_object(value) && !is_plain_promise(value))
        return NATIVE_USE_FALLBACK;
    attach_reaction(value, reaction_new(value, call.arguments[2], AWAIT_MARKER, call.arguments[0]));
    return VALUE_UNDEFINED;
}

/* Returns whether `value` is not a thenable, and reading its `then` calls no JavaScript. */
ALWAYS_INLINE bool is_plain_result(Value value) {
    Property then;
    return !value_is_object(value) ||
           !object_find_property(value_to_cell(value), NAME_KEY(then), &then);
}

/* Takes (promise, value). */
static Value resolve_promise(Call call) {
    Value promise = call.arguments[0], value = call.arguments[1];
    if (value_is_identical(value, promise))
        return NATIVE_USE_FALLBACK;
    if (inherits_builtin(value, NAME_KEY(then), STATE_THEN))
        enqueue_jobs(reaction_new(value, VALUE_UNDEFINED, ADOPTION_MARKER, promise));
    else if (is_plain_result(value))
        promise_settle(value_to_cell(promise), FULFILLED, value);
    else
        return NATIVE_USE_FALLBACK;
    return VALUE_UNDEFINED;
}

/* Takes a dequeued adoption job, and reuses it as the reaction that its call of `then` would add.
 */
static Value run_adoption_job(Call call) {
    Object *job = value_to_cell(call.arguments[0]);
    Value source = job->slots[REACTION_SOURCE].value;
    if (!is_plain_promise(source) || !has_builtin_species())
        return NATIVE_USE_FALLBACK;
    slot_store(job, &job->slots[REACTION_NEXT], call.arguments[0]);
    slot_store(job, &job->slots[REACTION_ON_REJECTED], VALUE_UNDEFINED);
    attach_reaction(source, job);
    return VALUE_UNDEFINED;
}

ALWAYS_INLINE Value get_handler(Call call, int32_t index) {
    return value_is_callable(call.arguments[index]) ? call.arguments[index] : VALUE_UNDEFINED;
}

static Value native_promise_then(Call call) {
    Value source = call_get_this(call);
    if (!is_plain_promise(source) || !has_builtin_species())
        return NATIVE_USE_FALLBACK;
    Value target = promise_new(PENDING, VALUE_UNDEFINED);
    attach_reaction(source,
                    reaction_new(source, get_handler(call, 0), get_handler(call, 1), target));
    return target;
}

static Value native_promise_resolve(Call call) {
    Value value = call.arguments[0];
    if (value_is_object(value) ||
        !value_is_identical(call_get_this(call), get_state()->slots[STATE_CONSTRUCTOR].value))
        return NATIVE_USE_FALLBACK;
    return promise_new(FULFILLED, value);
}

const NativeEntry promise_natives[] = {
    {"initPromiseState", init_promise_state},   {"newPromise", create_pending_promise},
    {"settlePromise", settle_promise},          {"addReaction", add_reaction},
    {"resumeAfterAwait", resume_after_await},   {"resolvePromise", resolve_promise},
    {"runAdoptionJob", run_adoption_job},       {"promiseThen", native_promise_then},
    {"promiseResolve", native_promise_resolve}, {},
};
