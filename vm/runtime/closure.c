/* Creates closures and their lazily initialized properties. */
#include "vm/runtime/closure.h"
#include "vm/runtime/array.h"
#include "vm/runtime/dictionary.h"

Shape *closure_get_shape(const Code *code) {
    bool generator = code->traits & CODE_GENERATOR;
    bool async = code->traits & CODE_ASYNC;
    if (!generator && !async)
        return realm_get_cell(ROOT_CLOSURE_SHAPE);
    uint32_t name = !async      ? ATOM_GeneratorFunctionPrototype
                    : generator ? ATOM_AsyncGeneratorFunctionPrototype
                                : ATOM_AsyncFunctionPrototype;
    return shape_get_initial(value_to_cell(library_get_value(name)), CELL_CLOSURE, 0);
}

Closure *closure_new(const Code *code) {
    Shape *shape = closure_get_shape(code);
    Closure *closure = cell_new(CELL_CLOSURE, sizeof(Closure));
    slot_init_ref(&closure->shape, shape);
    slot_init_ref(&closure->code, code);
    return closure;
}

/* Returns a new object for the `prototype` property of `closure`, or NULL if it has none
 * initially. */
static Object *instance_prototype_new(const Closure *closure) {
    uint32_t traits = closure_get_code(closure)->traits;
    if (traits & CODE_GENERATOR) {
        uint32_t name =
            traits & CODE_ASYNC ? ATOM_AsyncGeneratorPrototype : ATOM_GeneratorPrototype;
        return object_new(value_to_cell(library_get_value(name)));
    }
    if ((traits & (CODE_CONSTRUCTOR | CODE_CLASS | CODE_LIBRARY)) != CODE_CONSTRUCTOR)
        return NULL;
    Object *prototype = object_new(realm_get_cell(ROOT_OBJECT_PROTOTYPE));
    object_add_property(prototype, NAME_KEY(constructor),
                        (Property){value_from_object(closure), ATTRIBUTES_METHOD});
    return prototype;
}

/* Adds the properties to a temporary object first, so that `closure` is updated atomically. */
void closure_add_properties(Closure *closure) {
    const Code *code = closure_get_code(closure);
    Object *temporary = object_new_with_shape(
        shape_get_initial(object_get_prototype((Object *)closure), CELL_OBJECT, 0));
    slot_init_ref(&temporary->overflow, vector_new(code->traits & CODE_LIBRARY ? 2 : 3));
    object_add_property(temporary, NAME_KEY(length),
                        (Property){value_from_int(code->declared_length), ATTRIBUTE_CONFIGURABLE});
    object_add_property(temporary, NAME_KEY(name),
                        (Property){code_get_name(code), ATTRIBUTE_CONFIGURABLE});
    Object *prototype = instance_prototype_new(closure);
    if (prototype)
        object_add_property(temporary, NAME_KEY(prototype),
                            (Property){value_from_object(prototype), ATTRIBUTE_WRITABLE});
    slot_store_ref(closure, &closure->shape, object_get_shape(temporary));
    slot_store_ref(closure, &closure->overflow, slot_get_cell(temporary->overflow));
}
