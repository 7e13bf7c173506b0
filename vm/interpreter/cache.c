/* Updates the inline caches and the cache that all instructions share. That has sets of two
 * entries, newest first, so that two colliding accesses do not keep evicting each other. */
#include "vm/interpreter/cache.h"

enum { SHARED_BITS = 10 };

typedef struct {
    uint32_t shape;
    Key key;
    uint32_t epoch;
    uint16_t index;
    uint8_t handler_kind;
    uint8_t access_kind;
} SharedEntry;

void cache_create_shared(void) {
    realm_set_root(
        ROOT_SHARED_CACHE,
        value_from_cell(cell_new(CELL_MEMO, sizeof(Memo) + (sizeof(SharedEntry) << SHARED_BITS))));
}

static SharedEntry *get_shared_set(AccessSite site, uint32_t shape) {
    uint32_t hash = (shape * 0x85EBCA6BU + site.key.bits * 4 + site.access_kind) * 0x9E3779B1U;
    return (SharedEntry *)((Memo *)realm_get_cell(ROOT_SHARED_CACHE) + 1) +
           (size_t)(hash >> (32 - SHARED_BITS + 1)) * 2;
}

ALWAYS_INLINE bool entry_matches(const SharedEntry *entry, AccessSite site, uint32_t shape) {
    return entry->shape == shape && key_equals(entry->key, site.key) &&
           entry->access_kind == site.access_kind;
}

static void fill_secondary_entry(PropertyCache *cache, uint32_t shape, uint32_t handler_kind,
                                 uint32_t index) {
    cache->secondary_shape = shape;
    cache->secondary_handler_kind = (uint8_t)handler_kind;
    cache->secondary_index = (uint16_t)index;
    cache->epoch = heap_roots()->cache_epoch;
}

/* Moves the evicted inline entry to the secondary entry, if that is empty or also
 * HANDLER_INLINE. */
static void fill_inline_entry(PropertyCache *cache, uint32_t shape, uint32_t slot) {
    if (cache->inline_shape &&
        (!cache->secondary_shape || cache->secondary_handler_kind == HANDLER_INLINE))
        fill_secondary_entry(cache, cache->inline_shape, HANDLER_INLINE, cache->inline_index);
    cache->inline_shape = shape;
    cache->inline_index = (uint8_t)slot;
}

bool cache_fill_secondary(PropertyCache *cache, Object *object, const Object *last_prototype,
                          uint32_t handler_kind, uint32_t index) {
    if (index > UINT16_MAX)
        return false;
    fill_secondary_entry(cache, shape_ensure_id(object_get_shape(object)), handler_kind, index);
    while (object != last_prototype && (object = object_get_prototype(object)))
        shape_watch(object_get_shape(object));
    return true;
}

void site_update_cache(AccessSite site, Object *object, const Object *last_prototype,
                       uint32_t handler_kind, uint32_t index) {
    if (!site.cache)
        return;
    uint32_t shape = shape_ensure_id(object_get_shape(object));
    if (handler_kind == HANDLER_INLINE)
        fill_inline_entry(site.cache, shape, index);
    else if (!cache_fill_secondary(site.cache, object, last_prototype, handler_kind, index))
        return;
    SharedEntry *set = get_shared_set(site, shape);
    if (!entry_matches(set, site, shape))
        set[1] = set[0];
    set[0] = (SharedEntry){shape,
                           site.key,
                           heap_roots()->cache_epoch,
                           (uint16_t)index,
                           (uint8_t)handler_kind,
                           site.access_kind};
}

void site_cache_slot(AccessSite site, Object *object, const LookupResult *lookup) {
    if (lookup->slot < 0 || lookup->depth > HANDLER_MAX_DEPTH)
        return;
    uint32_t slot = (uint32_t)lookup->slot, inline_slots = lookup->owner->header.count;
    if (slot < inline_slots)
        site_update_cache(site, object, object, HANDLER_INLINE, slot);
    else
        site_update_cache(site, object, lookup->owner, lookup->depth, slot - inline_slots);
}

bool site_refill_cache(AccessSite site, uint32_t shape) {
    const SharedEntry *entry = get_shared_set(site, shape);
    PropertyCache *cache = site.cache;
    if (!entry_matches(entry, site, shape) && !entry_matches(++entry, site, shape))
        return false;
    if (entry->handler_kind == HANDLER_INLINE) {
        fill_inline_entry(cache, shape, entry->index);
        return true;
    }
    if (entry->epoch != heap_roots()->cache_epoch ||
        (cache->secondary_shape == shape && cache->epoch == entry->epoch))
        return false;
    fill_secondary_entry(cache, shape, entry->handler_kind, entry->index);
    return true;
}

void cache_fill_store_sequence(Op_add_properties *op, Object *object) {
    const Op_set_property *store_ops = (const Op_set_property *)(op + 1);
    const Shape *shape = object_get_shape(object);
    if (shape->count + op->count > object->header.count)
        return;
    for (size_t i = 0; i < op->count; i++, shape = slot_get_cell(shape->child)) {
        PropertyCache cache = store_ops[i].cache;
        if (cache.secondary_shape != shape->id || cache.epoch != heap_roots()->cache_epoch ||
            cache.secondary_handler_kind != HANDLER_ADD_CHILD)
            return;
    }
    op->shape = object_get_shape(object)->id;
    op->epoch = heap_roots()->cache_epoch;
}
