/* Global variables. A program's names resolve to its top-level lexical bindings, then to the global
 * object's properties; the library has a separate scope. Each scope is a dictionary, so a cached
 * slot index is valid until the cache epoch changes. */
#include "vm/interpreter/machine.h"

void throw_uninitialized(Key name) {
    if (name.bits == ATOM_this)
        throw_error(ERROR_REFERENCE, "Must call super constructor in derived class before "
                                     "accessing 'this' or returning from derived constructor");
    throw_error(ERROR_REFERENCE, "Cannot access '%k' before initialization", name);
}

[[noreturn]] static void throw_undeclared(Key name) {
    static const char *const unsupported[] = {"Atomics", "Intl", "SharedArrayBuffer"};
    for (size_t i = 0; i < COUNT_OF(unsupported); i++)
        if (view_equals(string_get_view(key_get_value(name)), view_from_ascii(unsupported[i])))
            throw_error(ERROR_REFERENCE, "%k is not supported", name);
    throw_error(ERROR_REFERENCE, "%k is not defined", name);
}

/* Looks up `key`, and sets `*scope` to the scope that contains it or would contain it. */
static bool resolve_global(GlobalMode mode, Key key, Root *scope, LookupResult *lookup) {
    *scope = mode == GLOBAL_LIBRARY ? ROOT_LIBRARY : ROOT_LEXICALS;
    if (object_lookup_property(realm_get_cell(*scope), key, lookup))
        return true;
    if (mode == GLOBAL_LIBRARY)
        return false;
    *scope = ROOT_GLOBAL;
    return object_lookup_property(realm_get_cell(*scope), key, lookup);
}

static void fill_global_cache(GlobalCache *cache, Root scope, const LookupResult *lookup) {
    if (lookup->depth > 0 || lookup->property.attributes & ATTRIBUTE_ACCESSOR)
        return;
    shape_watch(object_get_shape(lookup->owner));
    if (scope == ROOT_GLOBAL)
        shape_watch(object_get_shape(realm_get_cell(ROOT_LEXICALS)));
    *cache = (GlobalCache){heap_roots()->cache_epoch, (uint32_t)lookup->slot, (uint16_t)scope};
}

void slow_get_global(Op_get_global *op, bool callee) {
    Frame continuation = make_continuation(
        sizeof *op, callee ? ACTION_STORE_WITHOUT_THIS : ACTION_STORE, op->result);
    Root scope;
    LookupResult lookup;
    if (!resolve_global(op->mode, op->key, &scope, &lookup)) {
        if (lookup_needs_trap(&lookup, op->key)) {
            INVOKE_LIBRARY(getGlobalThroughProxy, continuation, key_get_value(op->key),
                           value_from_bool(op->mode == GLOBAL_OR_UNDEFINED));
            return;
        }
        if (op->mode != GLOBAL_OR_UNDEFINED)
            throw_undeclared(op->key);
        machine_finish_instruction(continuation, VALUE_UNDEFINED);
        return;
    }
    if (value_is_hole(lookup.property.value))
        throw_uninitialized(op->key);
    fill_global_cache(&op->cache, scope, &lookup);
    access_finish(lookup.property, realm_get_root(scope), continuation);
}

void slow_set_global(Op_set_global *op) {
    Frame continuation = make_continuation(sizeof *op, ACTION_DISCARD, 0);
    Value value = machine.registers[op->value];
    Root scope;
    LookupResult lookup;
    bool found = resolve_global(op->mode, op->key, &scope, &lookup);
    if (op->mode == GLOBAL_INITIALIZE) {
        object_set_slot(lookup.owner, (uint32_t)lookup.slot, value);
        machine_finish_instruction(continuation, value);
        return;
    }
    if (!found && scope == ROOT_GLOBAL && machine_is_strict()) {
        if (!lookup_needs_trap(&lookup, op->key))
            throw_undeclared(op->key);
        INVOKE_LIBRARY(setGlobalThroughProxy, continuation, key_get_value(op->key), value);
        return;
    }
    if (found && value_is_hole(lookup.property.value))
        throw_uninitialized(op->key);
    if (found && lookup.property.attributes & ATTRIBUTE_WRITABLE)
        fill_global_cache(&op->cache, scope, &lookup);
    else if (scope == ROOT_LEXICALS)
        throw_error(ERROR_TYPE, "Assignment to constant variable.");
    access_set(realm_get_root(scope), op->key, value, NULL, continuation);
}

static void check_declaration(GlobalDeclaration declaration, Key key) {
    Object *global = realm_get_cell(ROOT_GLOBAL);
    Property old;
    bool lexical = object_get_own_property(realm_get_cell(ROOT_LEXICALS), key, &old);
    bool present = object_get_own_property(global, key, &old);
    bool permanent = present && !(old.attributes & ATTRIBUTE_CONFIGURABLE);
    if (lexical || (declaration == GLOBAL_CHECK_LEXICAL && permanent))
        throw_error(ERROR_SYNTAX, "Identifier '%k' has already been declared", key);
    if (declaration != GLOBAL_CHECK_LEXICAL && !present && !object_is_extensible(global))
        throw_error(ERROR_TYPE, "Cannot add property %k, object is not extensible", key);
    if (declaration == GLOBAL_CHECK_FUNCTION && permanent &&
        old.attributes != (ATTRIBUTE_WRITABLE | ATTRIBUTE_ENUMERABLE))
        throw_error(ERROR_TYPE, "Cannot redefine property: %k", key);
}

static void declare_variable(GlobalDeclaration declaration, Key key) {
    Object *global = realm_get_cell(ROOT_GLOBAL);
    bool function =
        declaration == GLOBAL_DECLARE_FUNCTION || declaration == GLOBAL_DECLARE_EVAL_FUNCTION;
    bool deletable =
        declaration == GLOBAL_DECLARE_EVAL_VAR || declaration == GLOBAL_DECLARE_EVAL_FUNCTION;
    Property old;
    if (object_get_own_property(global, key, &old) &&
        !(function && old.attributes & ATTRIBUTE_CONFIGURABLE))
        return;
    object_define_property(
        global, key,
        (Property){VALUE_UNDEFINED,
                   deletable ? ATTRIBUTES_DEFAULT : ATTRIBUTE_WRITABLE | ATTRIBUTE_ENUMERABLE});
}

void slow_declare_global(const Op_declare_global *op) {
    if (op->declaration <= GLOBAL_CHECK_LEXICAL)
        check_declaration(op->declaration, op->key);
    else if (op->declaration < GLOBAL_DECLARE_LET)
        declare_variable(op->declaration, op->key);
    else
        object_add_property(
            realm_get_cell(ROOT_LEXICALS), op->key,
            (Property){VALUE_HOLE, op->declaration == GLOBAL_DECLARE_LET ? ATTRIBUTE_WRITABLE : 0});
    machine.pc += sizeof *op;
}

void slow_delete_global(const Op_delete_global *op) {
    bool deleted = object_delete_property(realm_get_cell(ROOT_LEXICALS), op->key) &&
                   object_delete_property(realm_get_cell(ROOT_GLOBAL), op->key);
    machine_finish_instruction(make_continuation(sizeof *op, ACTION_STORE, op->result),
                               value_from_bool(deleted));
}
