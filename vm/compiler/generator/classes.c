/* Generates classes.
 *
 * A private field's key is a private symbol. All private instance methods of a class share one such
 * symbol, the brand, as do all private static methods. An object stores the method table under that
 * key, so an instance needs one slot for any number of methods. */
#include "vm/compiler/generator/generator.h"
#include "vm/runtime/builder.h"

Key get_fields_key(void) {
    return (Key){key_from_ascii("fields").bits | KEY_HIDDEN};
}

Key get_private_method_key(const Name *name, PropertyKind kind) {
    Builder builder;
    builder_init(&builder);
    builder_append(&builder, property_get_name_prefix(kind));
    builder_append(&builder, name->text);
    return key_from_primitive(builder_finish(&builder));
}

static Register push_private_symbol(Emitter *emitter, Name *description) {
    Register window = begin_helper_call(emitter, "$newSymbol");
    emit_push_value(emitter, name_get_string(description));
    emit_push_value(emitter, VALUE_TRUE);
    return finish_call(emitter, window);
}

static void declare_private_names(Emitter *emitter, const ClassNode *class) {
    if (!class->private_scope)
        return;
    for (const Declaration *declaration = class->private_scope->declarations; declaration;
         declaration = declaration->next) {
        const ClassSide *side = &class->info->sides[declaration->is_static];
        if (declaration->kind == DECLARE_PRIVATE_FIELD) {
            variable_bind_register(emitter, declaration->variable,
                                   push_private_symbol(emitter, declaration->name));
            continue;
        }
        if (!side->brand->home_register) {
            variable_bind_register(emitter, side->brand,
                                   push_private_symbol(emitter, declaration->name));
            variable_bind_register(emitter, side->methods, emitter->top);
            generate_empty_object(emitter, emitter->top);
        }
        variable_bind_register(emitter, declaration->variable, side->brand->home_register);
    }
}

static void generate_member(Emitter *emitter, const ClassNode *class, const Node *member) {
    const ClassSide *side = &class->info->sides[!!(member->flags & NODE_IS_STATIC)];
    const Node *key = member->property.key;
    Register saved_top = emitter->top;
    if (!property_is_method(member)) {
        if (member->flags & NODE_IS_COMPUTED) {
            finish_result(emitter, saved_top, generate_key(emitter, key, 0), saved_top);
            variable_bind_register(emitter, member->property.value->identifier.variable, saved_top);
        }
    } else if (key->kind == NODE_PRIVATE_NAME) {
        push_expression(emitter, member->property.value);
        EMIT(emitter, define_property, .value = saved_top, .object = side->methods->home_register,
             .key = get_private_method_key(key->identifier.name, member->property_kind));
        emit_release_registers(emitter, saved_top);
    } else {
        generate_property(emitter, member, side->home_object->home_register, false);
    }
}

static Register generate_prototype(Emitter *emitter, const ClassNode *class, Register parent) {
    Register prototype = emitter->top;
    if (!class->heritage) {
        generate_empty_object(emitter, prototype);
        return prototype;
    }
    emit_position(emitter, class->heritage->offset);
    return CALL_HELPER(emitter, "newDerivedPrototype", parent);
}

static Register generate_constructor(Emitter *emitter, const ClassNode *class, Register parent,
                                     Register name) {
    Register prototype = generate_prototype(emitter, class, parent), constructor = emitter->top;
    variable_bind_register(emitter, class->info->sides[false].home_object, prototype);
    generate_closure(emitter, class->constructor, constructor);
    variable_bind_register(emitter, class->info->sides[true].home_object, constructor);
    if (name)
        CALL_HELPER(emitter, "nameFunction", constructor, name);
    if (class->heritage)
        CALL_HELPER(emitter, "linkDerivedClass", constructor, prototype, parent);
    else
        CALL_HELPER(emitter, "linkConstructor", constructor, prototype);
    emit_release_registers(emitter, constructor + 1);
    return constructor;
}

void generate_class(Emitter *emitter, const ClassNode *class, Register name) {
    Register result = emitter->top;
    Variable *binding = class->name ? class->name_scope->declarations->variable : NULL;
    generate_scope(emitter, class->name_scope);
    Register parent = class->heritage ? push_expression(emitter, class->heritage) : 0;
    declare_private_names(emitter, class);
    Register constructor = generate_constructor(emitter, class, parent, name);
    if (binding && !binding->is_eager)
        binding->home_register = constructor;
    for (const Node *member = class->members; member; member = member->next)
        generate_member(emitter, class, member);
    if (binding && binding->is_eager)
        variable_store(emitter, binding, constructor);
    Register fields = emitter->top;
    if (class->instance_fields) {
        generate_closure(emitter, class->instance_fields, fields);
        EMIT(emitter, define_property, .value = fields, .object = constructor,
             .key = get_fields_key());
    }
    if (class->static_fields) {
        generate_closure(emitter, class->static_fields, fields);
        emit_push_register(emitter, constructor);
        emit_position(emitter, class->start);
        finish_call(emitter, fields);
    }
    finish_result(emitter, result, constructor, result);
}

void generate_fields(Emitter *emitter, const FunctionNode *fields) {
    const ClassNode *class = fields->info->context->class;
    const ClassSide *side = &class->info->sides[fields == class->static_fields];
    Register saved_top = emitter->top;
    if (side->brand) {
        Register methods = variable_load_operand(emitter, side->methods);
        Key brand = use_private_name(emitter, variable_load_operand(emitter, side->brand));
        EMIT(emitter, define_property, .value = methods, .object = REGISTER_THIS, .key = brand);
    }
    for (const Node *field = fields->body; field; field = field->next) {
        emit_release_registers(emitter, saved_top);
        if (field->property_kind == PROPERTY_FIELD) {
            generate_property(emitter, field, REGISTER_THIS, true);
        } else {
            push_expression(emitter, field->property.value);
            emit_push_register(emitter, REGISTER_THIS);
            emit_position(emitter, field->offset);
            finish_call(emitter, saved_top);
        }
    }
}
