/* Generates scope entry, and variable loads and stores. */
#include "vm/compiler/generator/generator.h"

/* Inside `variable->function`, a variable that is never reassigned is read from REGISTER_CALLEE. */
static bool is_self_reference(const Variable *variable) {
    return variable->function && variable->function->is_being_generated && !variable->is_assigned;
}

bool variable_is_accessed_by_box(const Variable *variable) {
    return variable_is_boxed(variable) && !is_self_reference(variable);
}

static bool is_local(const Emitter *emitter, const Variable *variable, Register *home_register) {
    bool is_callee = is_self_reference(variable);
    *home_register = is_callee ? REGISTER_CALLEE : variable->home_register;
    return emitter->function == (is_callee ? variable->function : variable->owner);
}

bool variable_find_register(const Emitter *emitter, const Variable *variable,
                            Register *home_register) {
    return variable && is_local(emitter, variable, home_register) &&
           !variable_is_accessed_by_box(variable);
}

static uint16_t ensure_capture_index(Emitter *emitter, Variable *variable) {
    if (variable->captured_by != emitter->function) {
        if (emitter->capture_count == REGISTER_LIMIT)
            compilation_fail(emitter->compilation, emitter->function->node->start,
                             "the function uses too many outer variables (the limit is 65000)");
        Compilation *compilation = emitter->compilation;
        Capture *capture = compilation->free_captures ?: COMPILATION_NEW(compilation, Capture);
        compilation->free_captures = capture->next;
        *capture =
            (Capture){variable, emitter->captures, variable->captured_by, variable->capture_index};
        emitter->captures = capture;
        variable->captured_by = emitter->function;
        variable->capture_index = emitter->capture_count++;
    }
    return variable->capture_index;
}

CaptureSource variable_get_capture_source(Emitter *emitter, Variable *variable) {
    Register home_register;
    if (is_local(emitter, variable, &home_register))
        return (CaptureSource){home_register, false};
    return (CaptureSource){ensure_capture_index(emitter, variable), true};
}

void variable_load(Emitter *emitter, Variable *variable, Register result) {
    CaptureSource source = variable_get_capture_source(emitter, variable);
    if (!variable_is_accessed_by_box(variable) && source.from_capture)
        EMIT(emitter, get_capture, .result = result, .index = source.index);
    else if (!variable_is_accessed_by_box(variable))
        emit_move(emitter, result, source.index);
    else if (source.from_capture)
        EMIT(emitter, get_captured_box, .result = result, .index = source.index,
             .name = name_get_key(variable->name));
    else
        EMIT(emitter, get_box, .result = result, .box = source.index,
             .name = name_get_key(variable->name));
}

Register variable_load_operand(Emitter *emitter, Variable *variable) {
    Register home_register;
    if (variable_find_register(emitter, variable, &home_register))
        return home_register;
    home_register = emitter->top;
    variable_load(emitter, variable, home_register);
    return home_register;
}

void variable_store(Emitter *emitter, Variable *variable, Register value) {
    CaptureSource source = variable_get_capture_source(emitter, variable);
    if (source.from_capture)
        EMIT(emitter, set_captured_box, .index = source.index, .value = value);
    else if (variable_is_accessed_by_box(variable))
        EMIT(emitter, set_box, .box = source.index, .value = value);
    else
        emit_move(emitter, source.index, value);
}

void variable_bind_register(Emitter *emitter, Variable *variable, Register value) {
    variable->home_register = value;
    if (variable_is_boxed(variable))
        EMIT(emitter, new_box, .result = value, .operand = value);
}

void variable_initialize(Emitter *emitter, Variable *variable, Register value) {
    if (variable->is_eager)
        variable_store(emitter, variable, value);
    else
        variable_bind_register(emitter, variable, value);
}

bool needs_dead_zone_check(const Node *reference) {
    return reference->reference == REFERENCE_MAYBE_UNINITIALIZED &&
           reference->identifier.variable->has_dead_zone;
}

void generate_dead_zone_check(Emitter *emitter, const Node *reference, Register value) {
    if (!needs_dead_zone_check(reference))
        return;
    emit_position(emitter, reference->offset);
    EMIT(emitter, check_initialized, .operand = value,
         .name = name_get_key(reference->identifier.variable->name));
}

static GlobalMode get_global_mode(const Emitter *emitter, GlobalMode mode) {
    return emitter->compilation->kind == SOURCE_LIBRARY ? GLOBAL_LIBRARY : mode;
}

void generate_global_load(Emitter *emitter, const Node *identifier, GlobalMode mode,
                          Register result) {
    emit_position(emitter, identifier->offset);
    EMIT(emitter, get_global, .result = result, .mode = get_global_mode(emitter, mode),
         .key = name_get_key(identifier->identifier.name));
}

static void generate_global_store(Emitter *emitter, Name *name, Register value,
                                  bool is_initializer) {
    EMIT(emitter, set_global, .value = value,
         .mode = get_global_mode(emitter, is_initializer ? GLOBAL_INITIALIZE : GLOBAL_DEFAULT),
         .key = name_get_key(name));
}

void generate_load(Emitter *emitter, const Node *reference, Register result) {
    Variable *variable = reference->identifier.variable;
    Register home_register;
    if (!variable) {
        generate_global_load(emitter, reference, GLOBAL_DEFAULT, result);
        return;
    }
    if (variable_find_register(emitter, variable, &home_register))
        generate_dead_zone_check(emitter, reference, home_register);
    else if (needs_dead_zone_check(reference))
        emit_position(emitter, reference->offset);
    variable_load(emitter, variable, result);
}

void generate_load_callee(Emitter *emitter, const Node *reference) {
    Variable *variable = reference->identifier.variable;
    Register window = emitter->top;
    if (!variable) {
        emit_position(emitter, reference->offset);
        EMIT(emitter, callee_global, .result = window,
             .mode = get_global_mode(emitter, GLOBAL_DEFAULT),
             .key = name_get_key(reference->identifier.name));
        return;
    }
    CaptureSource source = variable_get_capture_source(emitter, variable);
    if (!source.from_capture) {
        Register callee = generate_operand(emitter, reference, 0);
        EMIT(emitter, callee_move, .result = window, .operand = callee);
    } else if (variable_is_accessed_by_box(variable)) {
        if (needs_dead_zone_check(reference))
            emit_position(emitter, reference->offset);
        EMIT(emitter, callee_captured_box, .result = window, .index = source.index,
             .name = name_get_key(variable->name));
    } else {
        EMIT(emitter, callee_capture, .result = window, .index = source.index);
    }
}

static bool is_constant(const Node *reference) {
    DeclarationKind kind = reference->identifier.variable->kind;
    return reference->reference != REFERENCE_INITIALIZER &&
           (kind == DECLARE_CONST || kind == DECLARE_FUNCTION_NAME);
}

bool reference_is_writable_register(const Emitter *emitter, const Node *reference,
                                    Register *home_register) {
    return reference->kind == NODE_IDENTIFIER &&
           variable_find_register(emitter, reference->identifier.variable, home_register) &&
           !is_constant(reference) && !needs_dead_zone_check(reference);
}

void generate_store(Emitter *emitter, const Node *reference, Register value) {
    Variable *variable = reference->identifier.variable;
    if (!variable) {
        emit_position(emitter, reference->offset);
        generate_global_store(emitter, reference->identifier.name, value,
                              reference->reference == REFERENCE_INITIALIZER);
        return;
    }
    if (needs_dead_zone_check(reference))
        generate_side_effects(emitter, reference);
    if (!is_constant(reference))
        variable_store(emitter, variable, value);
    else if (variable->kind == DECLARE_CONST || emitter->function->node->is_strict)
        generate_throw(emitter, reference, ERROR_TYPE, "Assignment to constant variable ",
                       variable->name);
}

void generate_function_store(Emitter *emitter, Variable *variable, Register value) {
    Variable *storage = variable->is_external ? variable->outer_storage : variable;
    if (!storage) {
        generate_global_store(emitter, variable->name, value, false);
    } else if (storage->kind == DECLARE_EVAL_OBJECT) {
        Register object = variable_load_operand(emitter, storage);
        EMIT(emitter, set_property, .value = value, .object = object,
             .key = name_get_key(variable->name));
    } else {
        variable_store(emitter, storage, value);
    }
}

static GlobalDeclaration get_global_check(const Declaration *declaration) {
    if (variable_is_lexical(declaration->variable))
        return GLOBAL_CHECK_LEXICAL;
    return declaration->variable->function ? GLOBAL_CHECK_FUNCTION : GLOBAL_CHECK_VAR;
}

static GlobalDeclaration get_global_declaration(const Declaration *declaration, bool is_eval) {
    if (variable_is_lexical(declaration->variable))
        return declaration->kind == DECLARE_CONST ? GLOBAL_DECLARE_CONST : GLOBAL_DECLARE_LET;
    if (declaration->variable->function)
        return is_eval ? GLOBAL_DECLARE_EVAL_FUNCTION : GLOBAL_DECLARE_FUNCTION;
    return is_eval ? GLOBAL_DECLARE_EVAL_VAR : GLOBAL_DECLARE_VAR;
}

static void declare_external_variables(Emitter *emitter, const Scope *scope) {
    bool is_eval = emitter->compilation->kind == SOURCE_EVAL;
    for (const Declaration *declaration = scope->declarations; declaration;
         declaration = declaration->next) {
        if (!declaration->variable->is_external || declaration->variable->outer_storage ||
            declaration->is_block_function_var)
            continue;
        emit_position(emitter, declaration->offset);
        EMIT(emitter, declare_global, .declaration = get_global_check(declaration),
             .key = name_get_key(declaration->name));
    }
    for (const Declaration *declaration = scope->declarations; declaration;
         declaration = declaration->next) {
        const Variable *variable = declaration->variable;
        if (variable->is_external && !variable->outer_storage)
            EMIT(emitter, declare_global,
                 .declaration = get_global_declaration(declaration, is_eval),
                 .key = name_get_key(declaration->name));
        else if (variable->is_external && variable->outer_storage->kind == DECLARE_EVAL_OBJECT)
            generate_eval_var(emitter, variable);
    }
}

static bool is_eager_local(const Variable *variable) {
    return variable->is_eager && !variable->is_external;
}

static void generate_eager_function(Emitter *emitter, FunctionNode *function) {
    Variable *variable = function->declaration->variable;
    Register saved_top = emitter->top, result;
    if (variable->is_external || !variable_find_register(emitter, variable, &result))
        result = saved_top;
    generate_closure(emitter, function, result);
    generate_function_store(emitter, variable, result);
    emit_release_registers(emitter, saved_top);
}

void generate_scope(Emitter *emitter, const Scope *scope) {
    if (!scope)
        return;
    if (scope->kind == SCOPE_SCRIPT && emitter->compilation->kind != SOURCE_LIBRARY)
        declare_external_variables(emitter, scope);
    uint32_t count = 0;
    for (const Declaration *declaration = scope->declarations; declaration;
         declaration = declaration->next)
        count += is_eager_local(declaration->variable) && !declaration->variable->has_dead_zone &&
                 !declaration->variable->is_linked;
    Register next = emit_push_undefined(emitter, count);
    for (const Declaration *declaration = scope->declarations; declaration;
         declaration = declaration->next) {
        Variable *variable = declaration->variable;
        if (!is_eager_local(variable))
            continue;
        if (variable->is_linked) {
            generate_linked_variable(emitter, variable);
            continue;
        }
        Register home_register =
            variable->has_dead_zone ? emit_push_value(emitter, VALUE_HOLE) : next++;
        if (variable->initial_parameter)
            variable_load(emitter, variable->initial_parameter, home_register);
        variable_bind_register(emitter, variable, home_register);
    }
    if (scope->has_eval_object)
        generate_eval_object(emitter, scope);
    for (FunctionNode *function = scope->hoisted; function; function = function->next_hoisted)
        if (function->info->is_eager)
            generate_eager_function(emitter, function);
}
