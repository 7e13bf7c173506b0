/* Resolves functions, classes and object literals, including `this`, `super`, `new.target` and
 * `arguments`. Each of those is a hidden variable, which an arrow function captures like any other
 * variable. */
#include "vm/compiler/resolver/resolver.h"
#include "vm/runtime/builder.h"

FunctionInfo *ensure_function_info(Resolver *resolver, FunctionNode *node) {
    if (!node->info) {
        node->info = COMPILATION_NEW(resolver->compilation, FunctionInfo);
        node->info->node = node;
        node->info->id = ++resolver->function_count;
        if (node->name)
            node->info->name = name_get_string(node->name);
    }
    return node->info;
}

void resolve_named_value(Resolver *resolver, Node *value, Value name) {
    if (node_is_anonymous(value)) {
        FunctionNode *function =
            value->kind == NODE_CLASS ? value->class->constructor : value->function;
        ensure_function_info(resolver, function)->name = name;
    }
    resolve_expression(resolver, value);
}

static FunctionContext *ensure_context(Resolver *resolver, FunctionNode *node) {
    FunctionInfo *function = ensure_function_info(resolver, node);
    if (function->context)
        return function->context;
    FunctionContext *context = COMPILATION_NEW(resolver->compilation, FunctionContext);
    function->context = context;
    context->function = function;
    context->binds_arguments = !function_is_top_level(node->kind);
    context->scope = (ScopeInfo){.epoch = 1, .loop_depth = resolver->loop_depth};
    context->receiver = variable_create_hidden(resolver, function);
    if (node->kind == FUNCTION_DERIVED_CONSTRUCTOR) {
        context->receiver->kind = DECLARE_LET;
        variable_set_initialized(context->receiver, false);
        context->has_called_super = variable_create_hidden(resolver, function);
        context->has_called_super->is_captured =
            context->has_called_super->may_change_after_capture = true;
    }
    return context;
}

static Variable *ensure_context_variable(Resolver *resolver, Variable **field) {
    if (!*field)
        *field = variable_create_hidden(resolver, resolver->function->context->function);
    return *field;
}

void resolve_context_use(Resolver *resolver, Node *node) {
    FunctionContext *context = resolver->function->context;
    if (node->kind == NODE_SUPER)
        variable_record_use(resolver, context->home_object);
    node->identifier.variable = node->kind == NODE_NEW_TARGET
                                    ? ensure_context_variable(resolver, &context->new_target)
                                    : context->receiver;
    node->reference = variable_record_use(resolver, node->identifier.variable);
}

void resolve_super_call(Resolver *resolver) {
    FunctionContext *context = resolver->function->context;
    variable_record_use(resolver, ensure_context_variable(resolver, &context->callee));
    variable_record_use(resolver, ensure_context_variable(resolver, &context->new_target));
    Variable *receiver = context->receiver;
    variable_record_use(resolver, receiver);
    receiver->may_change_after_capture |= receiver->is_captured;
}

void resolve_all_context_uses(Resolver *resolver) {
    FunctionContext *context = resolver->function->context;
    FunctionKind kind = context->function->node->kind;
    variable_record_use(resolver, context->receiver);
    if (!function_is_top_level(kind))
        variable_record_use(resolver, ensure_context_variable(resolver, &context->new_target));
    if (context->home_object)
        variable_record_use(resolver, context->home_object);
    if (kind == FUNCTION_DERIVED_CONSTRUCTOR)
        resolve_super_call(resolver);
}

/* Returns whether `declaration` shadows the arguments object of `context`. An uninitialized
 * function-level var shares its binding instead. */
static bool is_arguments_shadowed(const Declaration *declaration, const FunctionContext *context) {
    if (!declaration || declaration->variable->owner->depth < context->function->depth)
        return false;
    const Variable *variable = declaration->variable;
    return variable->owner != context->function ||
           (variable->kind != DECLARE_FUNCTION_NAME &&
            (variable->kind != DECLARE_VAR || variable->is_parameter ||
             variable_is_initialized(variable)));
}

Variable *lookup_variable(Resolver *resolver, Name *name, ArgumentsUse use) {
    FunctionContext *context = resolver->function->context;
    if (name->special == SPECIAL_arguments && context->binds_arguments &&
        !is_arguments_shadowed(name->declaration, context)) {
        if (use > context->arguments_use)
            context->arguments_use = use;
        return ensure_context_variable(resolver, &context->arguments);
    }
    return name->declaration ? name->declaration->variable : NULL;
}

/* Chooses the representation of `arguments`. An unused parameter needs no aliasing, and no
 * parameter does if neither the parameters nor `arguments` can be written. */
static void finalize_arguments(FunctionNode *node, FunctionContext *context) {
    if (context->arguments_use == ARGUMENTS_LENGTH_ONLY) {
        for (NodeList *entry = context->length_reads; entry; entry = entry->next) {
            Node *member = entry->node;
            member->identifier = member->member.object->identifier;
            member->kind = NODE_IDENTIFIER;
        }
        return;
    }
    if (context->arguments_use == ARGUMENTS_UNUSED || node->is_strict ||
        !node->has_simple_parameters)
        return;
    bool is_aliasing_observable = context->arguments_use == ARGUMENTS_ESCAPE;
    for (const Node *parameter = node->parameters; parameter; parameter = parameter->next)
        is_aliasing_observable |= parameter->identifier.variable->is_assigned;
    node->info->has_mapped_arguments = is_aliasing_observable;
    for (const Node *parameter = node->parameters; parameter && is_aliasing_observable;
         parameter = parameter->next) {
        Variable *variable = parameter->identifier.variable;
        if (variable->is_used || variable->is_assigned)
            variable->is_captured = variable->may_change_after_capture = variable->may_be_object =
                true;
    }
}

/* A var in `node->body_scope` is initialized to the value of the parameter with the same name. */
static void inherit_parameters(Resolver *resolver, const FunctionNode *node) {
    for (Declaration *declaration = node->body_scope->declarations; declaration;
         declaration = declaration->next) {
        if (declaration->kind != DECLARE_VAR || !declaration->shadowed ||
            declaration->shadowed->scope != node->scope)
            continue;
        variable_record_use(resolver, declaration->shadowed->variable);
        declaration->variable->initial_parameter = declaration->shadowed->variable;
        declaration->variable->is_eager = true;
        variable_record_initialization(declaration->variable, false);
    }
}

static void resolve_fields(Resolver *resolver, FunctionNode *node);

void resolve_function(Resolver *resolver, FunctionNode *node) {
    FunctionInfo *parent = resolver->function, *function = ensure_function_info(resolver, node);
    AssignmentMask assignments = resolver->assignments;
    function->context =
        node->kind == FUNCTION_ARROW ? parent->context : ensure_context(resolver, node);
    if (parent) {
        function->depth = parent->depth + 1;
        parent->child = function;
    }
    resolver->function = function;
    resolver_enter_scope(resolver, node->name_scope);
    resolver_enter_scope(resolver, node->scope);
    if (function_owns_context(function))
        function->context->scope.depth = resolver->scope->info->depth;
    if (node->kind == FUNCTION_MODULE)
        resolve_module_entries(resolver);
    for (Node *parameter = node->parameters; parameter; parameter = parameter->next)
        resolve_target(resolver, parameter, true);
    resolver_enter_scope(resolver, node->body_scope);
    if (node->body_scope)
        inherit_parameters(resolver, node);
    if (node->kind == FUNCTION_DERIVED_CONSTRUCTOR &&
        function->context->class->has_default_constructor)
        resolve_super_call(resolver);
    else if (node->kind == FUNCTION_FIELDS)
        resolve_fields(resolver, node);
    else
        resolve_statements(resolver, node->body, true);
    resolver_leave_scope(resolver, node->body_scope);
    resolver_leave_scope(resolver, node->scope);
    resolver_leave_scope(resolver, node->name_scope);
    if (function_owns_context(function))
        finalize_arguments(node, function->context);
    resolver->function = parent;
    resolver->assignments = assignments;
    if (parent)
        parent->child = NULL;
}

static void resolve_key(Resolver *resolver, Node *property) {
    Node *key = property->property.key;
    if (key && (property->flags & NODE_IS_COMPUTED || key->kind != NODE_STRING))
        resolve_expression(resolver, key);
}

static Value get_property_name(const Node *property) {
    const Node *key = property->property.key;
    Value name = key->kind == NODE_VALUE    ? primitive_to_string(key->value)
                 : key->kind == NODE_STRING ? name_get_string(key->string)
                                            : name_get_string(key->identifier.name);
    StringView prefix = property_get_name_prefix(property->property_kind);
    if (!prefix.length)
        return name;
    Builder builder;
    builder_init(&builder);
    builder_append(&builder, prefix);
    builder_append(&builder, string_get_view(name));
    return builder_finish(&builder);
}

static void resolve_property_value(Resolver *resolver, Node *property, Variable *home_object) {
    Node *value = property->property.value;
    PropertyKind kind = property->property_kind;
    if (property_is_method(property) || kind == PROPERTY_STATIC_BLOCK)
        ensure_context(resolver, value->function)->home_object = home_object;
    if (value && node_is_anonymous(value) && !(property->flags & NODE_IS_COMPUTED) &&
        kind != PROPERTY_PROTOTYPE && kind != PROPERTY_STATIC_BLOCK)
        resolve_named_value(resolver, value, get_property_name(property));
    else
        resolve_expression(resolver, value);
}

void resolve_object(Resolver *resolver, Node *object) {
    Variable *home_object = NULL;
    for (Node *property = object->list; property; property = property->next) {
        if (property->kind == NODE_SPREAD) {
            resolve_expression(resolver, property);
            continue;
        }
        if (property_is_method(property) && !home_object)
            home_object = variable_create_hidden(resolver, resolver->function);
        resolve_key(resolver, property);
        resolve_property_value(resolver, property, home_object);
    }
}

static void resolve_fields(Resolver *resolver, FunctionNode *node) {
    const FunctionContext *context = node->info->context;
    const ClassSide *side = &context->class->info->sides[node == context->class->static_fields];
    variable_record_use(resolver, context->receiver);
    if (side->brand) {
        variable_record_use(resolver, side->brand);
        variable_record_use(resolver, side->methods);
    }
    for (Node *field = node->body; field; field = field->next) {
        const Node *key = field->property.key;
        if (key && (key->kind == NODE_IDENTIFIER || key->kind == NODE_PRIVATE_NAME))
            variable_record_use(resolver, key->identifier.variable);
        resolve_property_value(resolver, field, side->home_object);
    }
}

/* Prepends `member`, a field or static block, to `fields->body`. */
static void move_member_to_initializer(Resolver *resolver, Node *member, FunctionNode *fields) {
    Scratch *scratch = &resolver->compilation->parse.scratch;
    Node *field = ast_create_node(scratch, NODE_PROPERTY, member->offset);
    field->property_kind = member->property_kind;
    field->flags = member->flags;
    field->property = member->property;
    field->next = fields->body;
    fields->body = field;
    if (member->flags & NODE_IS_COMPUTED) {
        Node *key = ast_create_node(scratch, NODE_IDENTIFIER, member->offset);
        key->identifier.variable = variable_create_hidden(resolver, resolver->function);
        field->property.key = member->property.value = key;
    }
}

static void finish_fields(Resolver *resolver, ClassNode *class, FunctionNode *fields,
                          bool is_static) {
    if (!fields)
        return;
    Node *reversed = NULL;
    while (fields->body) {
        Node *field = fields->body;
        fields->body = field->next;
        field->next = reversed;
        reversed = field;
    }
    fields->body = reversed;
    FunctionContext *context = ensure_context(resolver, fields);
    context->class = class;
    context->home_object = class->info->sides[is_static].home_object;
    resolve_function(resolver, fields);
}

static void init_class_sides(Resolver *resolver, ClassNode *class) {
    class->info = COMPILATION_NEW(resolver->compilation, ClassInfo);
    for (size_t i = 0; i < COUNT_OF(class->info->sides); i++)
        class->info->sides[i].home_object = variable_create_hidden(resolver, resolver->function);
    const Declaration *name = class->private_scope ? class->private_scope->declarations : NULL;
    for (; name; name = name->next) {
        ClassSide *side = &class->info->sides[name->is_static];
        if (name->kind == DECLARE_PRIVATE_FIELD || side->brand)
            continue;
        side->brand = variable_create_hidden(resolver, resolver->function);
        side->methods = variable_create_hidden(resolver, resolver->function);
        FunctionNode **fields = name->is_static ? &class->static_fields : &class->instance_fields;
        if (!*fields) {
            *fields = COMPILATION_NEW(resolver->compilation, FunctionNode);
            **fields = (FunctionNode){
                .kind = FUNCTION_FIELDS, .is_strict = true, .has_simple_parameters = true};
        }
    }
}

/* No method can run before the class name is initialized, so only the heritage and computed keys
 * can observe its temporal dead zone. */
static void set_class_name_initialized(const ClassNode *class, bool is_initialized) {
    if (class->name_scope)
        variable_set_initialized(class->name_scope->declarations->variable, is_initialized);
}

void resolve_class(Resolver *resolver, ClassNode *class) {
    FunctionInfo *constructor = ensure_function_info(resolver, class->constructor);
    resolver_enter_scope(resolver, class->name_scope);
    if (class->name) {
        constructor->name = name_get_string(class->name);
        class->name_scope->declarations->variable->function = constructor;
        class->name_scope->declarations->variable->may_be_object = true;
    }
    resolve_expression(resolver, class->heritage);
    resolver_enter_scope(resolver, class->private_scope);
    init_class_sides(resolver, class);
    FunctionContext *context = ensure_context(resolver, class->constructor);
    context->class = class;
    context->home_object = class->info->sides[false].home_object;
    resolve_function(resolver, class->constructor);
    for (Node *member = class->members; member; member = member->next) {
        bool is_static =
            member->flags & NODE_IS_STATIC || member->property_kind == PROPERTY_STATIC_BLOCK;
        ClassSide *side = &class->info->sides[is_static];
        set_class_name_initialized(class, false);
        resolve_key(resolver, member);
        set_class_name_initialized(class, true);
        if (property_is_method(member)) {
            resolve_property_value(resolver, member, side->home_object);
        } else {
            move_member_to_initializer(resolver, member,
                                       is_static ? class->static_fields : class->instance_fields);
            constructor->this_property_count += !is_static;
        }
    }
    set_class_name_initialized(class, true);
    constructor->this_property_count += class->info->sides[false].brand != NULL;
    finish_fields(resolver, class, class->instance_fields, false);
    finish_fields(resolver, class, class->static_fields, true);
    if (class->name) {
        Variable *name = class->name_scope->declarations->variable;
        name->may_change_after_capture |= name->is_eager;
    }
    resolver_leave_scope(resolver, class->private_scope);
    resolver_leave_scope(resolver, class->name_scope);
}

void resolve_script(Compilation *compilation, FunctionNode *script) {
    Resolver resolver = {.compilation = compilation,
                         .scope = compilation->caller_scope,
                         .function = compilation->caller};
    if (compilation->caller)
        ensure_function_info(&resolver, script)->context = compilation->caller->context;
    resolve_function(&resolver, script);
    if (script->kind == FUNCTION_MODULE)
        script->is_async = script->info->has_await;
}
