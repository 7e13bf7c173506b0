/* The property caches.
 *
 * An inline cache has two entries: one for an inline slot, and a secondary one for any handler
 * kind. A handler that depends on prototypes watches them and records the cache epoch; changing the
 * keys of a watched dictionary increments the epoch. Each update is also written to a shared cache,
 * from which a polymorphic instruction refills its inline cache without a lookup. */
#pragma once

#include "vm/bytecode.h"
#include "vm/runtime/object.h"

/* Values of PropertyCache.secondary_handler_kind. A value up to HANDLER_MAX_DEPTH is the prototype
 * chain depth of the object whose overflow slot holds the property. */
enum {
    HANDLER_MAX_DEPTH = 127,
    HANDLER_INLINE,
    HANDLER_MISSING,
    HANDLER_TYPED_LENGTH,
    HANDLER_ADD_CHILD,
    HANDLER_ADD_TRANSITION, /* secondary_index is the transition table slot */
    /* An accessor in slot secondary_index, plus the prototype chain depth of its owner. Only the
     * slow paths use it. */
    HANDLER_ACCESSOR,
    HANDLER_MAX_ACCESSOR_DEPTH = UINT8_MAX - HANDLER_ACCESSOR,
};

typedef enum { CACHE_GET, CACHE_SET, CACHE_DEFINE } AccessKind;

/* An instruction that accesses a named property. `cache` is NULL if it has none. */
typedef struct {
    PropertyCache *cache;
    Key key;
    AccessKind access_kind;
} AccessSite;

void cache_create_shared(void);

/* Fills the secondary entry of `cache`. It stays valid while the prototypes of `object` up to
 * `last_prototype` (all of them if NULL) are unchanged. Returns false if `index` is too large. */
bool cache_fill_secondary(PropertyCache *cache, Object *object, const Object *last_prototype,
                          uint32_t handler_kind, uint32_t index);

/* Stores `handler_kind` and `index` for the shape of `object` in `site.cache` and in the shared
 * cache. See cache_fill_secondary() for `last_prototype`. */
void site_update_cache(AccessSite site, Object *object, const Object *last_prototype,
                       uint32_t handler_kind, uint32_t index);

void site_cache_slot(AccessSite site, Object *object, const LookupResult *lookup);

/* Refills `site.cache` from the shared cache for shape id `shape`. Returns whether it changed. */
bool site_refill_cache(AccessSite site, uint32_t shape);

/* Fills the cache of `op` if each store that follows it has cached a HANDLER_ADD_CHILD
 * transition. */
void cache_fill_store_sequence(Op_add_properties *op, Object *object);
