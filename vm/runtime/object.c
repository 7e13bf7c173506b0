/* Object creation, and changes to an object's extensibility and prototype. */
#include "vm/runtime/array.h"
#include "vm/runtime/dictionary.h"
#include "vm/runtime/string.h"

Object *object_new_with_shape(Shape *shape) {
    size_t size = object_compute_size(heap_roots(), shape);
    Object *object = cell_new_raw(CELL_OBJECT, size);
    object_initialize(object, size, ref_from_pointer(shape), shape_get_capacity(shape), 0);
    return object;
}

Object *object_new(Object *prototype) {
    return object_new_with_shape(shape_get_instance_shape(prototype, 0));
}

Object *object_new_with_class(Object *prototype, ObjectClass class, Value state) {
    Object *object = object_new_with_shape(shape_get_instance_shape(prototype, 1));
    object_add_property(object, HIDDEN_KEY(value), (Property){state, ATTRIBUTES_DEFAULT});
    if (class == CLASS_STRING)
        object_add_property(object, NAME_KEY(length),
                            (Property){value_from_int((int32_t)string_get_length(state)), 0});
    object->header.flags = (uint8_t)class;
    return object;
}

void *object_new_with_kind(Object *prototype, CellKind kind, size_t size) {
    Shape *shape = shape_get_initial(prototype, kind, 0);
    Object *object = cell_new(kind, size);
    slot_init_ref(&object->shape, shape);
    return object;
}

void object_set_slot(Object *object, uint32_t index, Value value) {
    if (index < object->header.count) {
        slot_store(object, &object->slots[index], value);
        return;
    }
    Vector *overflow = slot_get_cell(object->overflow);
    slot_store(overflow, &overflow->values[index - object->header.count], value);
}

Value accessor_new(Value getter, Value setter) {
    Accessor *accessor = cell_new(CELL_ACCESSOR, sizeof(Accessor));
    slot_init(&accessor->getter, getter);
    slot_init(&accessor->setter, setter);
    return value_from_cell(accessor);
}

void object_prevent_extensions(Object *object) {
    if (object_has_elements(object))
        array_make_sparse((Array *)object);
    dictionary_reserve(object, 0);
    object_get_shape(object)->header.flags |= SHAPE_NON_EXTENSIBLE;
    dictionary_invalidate_caches(object_get_shape(object));
}

bool object_set_prototype(Object *object, Object *prototype) {
    if (prototype == object_get_prototype(object))
        return true;
    if (!object_is_extensible(object) || object == realm_get_cell(ROOT_OBJECT_PROTOTYPE))
        return false;
    /* Only a prototype can close a cycle, so building a long chain takes linear time. */
    if (object == prototype || object_get_shape(object)->header.flags & SHAPE_PROTOTYPE)
        for (Object *link = prototype; link; link = object_get_prototype(link))
            if (link == object)
                return false;

    if (prototype)
        object_ensure_prototype_shape(prototype);
    dictionary_reserve(object, 0);
    Shape *shape = object_get_shape(object);
    if (object_has_elements(object) || shape->header.flags & SHAPE_ARRAY_ANCESTOR)
        object_mark_array_ancestor(prototype);
    slot_store_ref(shape, &shape->prototype, prototype);
    dictionary_invalidate_caches(shape);
    return true;
}
