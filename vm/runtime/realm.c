/* The first cells of a heap: Roots, and the objects that the library builds on. */
#include "vm/runtime/array.h"
#include "vm/runtime/atoms.h"
#include "vm/runtime/dictionary.h"
#include "vm/runtime/error.h"
#include "vm/runtime/string.h"

/* An arbitrary nonzero seed for Math.random. */
#define RANDOM_SEED UINT64_C(0x9E3779B97F4A7C15)

Value library_get_value(uint32_t atom) {
    const Object *library = realm_get_cell(ROOT_LIBRARY);
    int32_t slot = shape_find_key(object_get_shape(library), (Key){atom});
    return slot < 0 ? VALUE_UNDEFINED : object_get_slot(library, (uint32_t)slot);
}

static void library_define(const char *name, Value value) {
    object_define_property(realm_get_cell(ROOT_LIBRARY), key_from_ascii(name),
                           (Property){value, ATTRIBUTES_DEFAULT});
}

static void define_root(Root root, const char *name, void *object) {
    dictionary_reserve(object, 0);
    realm_set_root(root, value_from_object(object));
    library_define(name, realm_get_root(root));
}

static void create_prototypes(void) {
    define_root(ROOT_OBJECT_PROTOTYPE, "ObjectPrototype", object_new(NULL));
    Object *base = realm_get_cell(ROOT_OBJECT_PROTOTYPE);
    define_root(ROOT_GLOBAL, "globalThis", object_new(base));
    define_root(ROOT_STRING_PROTOTYPE, "StringPrototype",
                object_new_with_class(base, CLASS_STRING, atom_get_value(ATOM_EMPTY)));

    /* Native 0 ignores its arguments and returns undefined. */
    Object *function = object_new_with_kind(base, CELL_NATIVE, sizeof(Native));
    object_add_property(function, NAME_KEY(length),
                        (Property){value_from_int(0), ATTRIBUTE_CONFIGURABLE});
    object_add_property(function, NAME_KEY(name),
                        (Property){atom_get_value(ATOM_EMPTY), ATTRIBUTE_CONFIGURABLE});
    define_root(ROOT_FUNCTION_PROTOTYPE, "FunctionPrototype", function);
    realm_set_root(ROOT_CLOSURE_SHAPE,
                   value_from_cell(shape_get_initial(function, CELL_CLOSURE, 0)));

    Array *array = object_new_with_kind(base, CELL_ARRAY, sizeof(Array));
    slot_init_ref(&array->elements, realm_get_cell(ROOT_EMPTY_ELEMENTS));
    define_root(ROOT_ARRAY_PROTOTYPE, "ArrayPrototype", array);
    realm_set_root(ROOT_ARRAY_SHAPE,
                   value_from_cell(shape_get_initial((Object *)array, CELL_ARRAY, 0)));
    arguments_create_shapes();

    /* A proxy may report any index, so an array that inherits from one has no fast path for holes.
     */
    Object *sentinel = object_new(NULL);
    define_root(ROOT_PROXY_SENTINEL, "proxySentinel", sentinel);
    object_get_shape(sentinel)->header.flags |= SHAPE_INDEXED;
}

void realm_create(void) {
    Roots *roots = cell_new(CELL_ROOTS, sizeof(Roots) + ROOT_COUNT * sizeof(ValueSlot));
    assert(roots == heap_roots());
    roots->cache_epoch = 1;
    roots->last_shape_id = SHAPE_NO_ID;
    roots->random_state = RANDOM_SEED;

    /* Marked as full, so that nothing is ever appended to them. */
    Descriptors *none = descriptors_new(1);
    none->used = 1;
    realm_set_root(ROOT_EMPTY_DESCRIPTORS, value_from_cell(none));
    realm_set_root(ROOT_EMPTY_ELEMENTS, value_from_cell(vector_new(0)));
    atoms_create();
    realm_set_root(ROOT_LIBRARY, value_from_object(object_new(NULL)));
    realm_set_root(ROOT_LEXICALS, value_from_object(object_new(NULL)));
    create_prototypes();

#define SYMBOL(name) library_define("$" #name, atom_get_value(ATOM_SYMBOL_##name));
    KNOWN_SYMBOLS(SYMBOL)
#undef SYMBOL
#define CLASS(NAME) library_define("$CLASS_" #NAME, value_from_int(CLASS_##NAME));
    OBJECT_CLASSES(CLASS)
#undef CLASS
}

void realm_link_library(void) {
    Value restricted = library_get_value(ATOM_throwRestricted);
    realm_set_root(ROOT_RESTRICTED_ACCESSOR, accessor_new(restricted, restricted));
    realm_set_root(ROOT_ARRAY, library_get_value(ATOM_Array));
    realm_set_root(ROOT_ARRAY_SPECIES, library_get_value(ATOM_arraySpecies));
    realm_set_root(ROOT_ARRAY_VALUES, library_get_value(ATOM_arrayValues));
    realm_set_root(ROOT_OUT_OF_MEMORY,
                   error_new(ERROR_INTERNAL, string_from_view(STRING_VIEW("out of memory"))));
}

size_t realm_list_short_lived_slots(ShortLivedSlot slots[REALM_MAX_SHORT_LIVED]) {
    Roots *roots = heap_roots();
    Shape *literals = slot_get_cell(object_get_shape(realm_get_cell(ROOT_OBJECT_PROTOTYPE))->root);
    Object *global = realm_get_cell(ROOT_GLOBAL), *lexicals = realm_get_cell(ROOT_LEXICALS);
    const ShortLivedSlot all[] = {
        {literals, &literals->transitions},
        {global, &global->overflow},
        {object_get_shape(global), &object_get_shape(global)->descriptors},
        {lexicals, &lexicals->overflow},
        {roots, (RefSlot *)&roots->values[ROOT_ATOM_INDEX]},
        {roots, (RefSlot *)&roots->values[ROOT_ATOMS]},
        {roots, &roots->stack},
    };
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (!slot_is_null(*all[i].slot))
            slots[count++] = all[i];
    return count;
}
