/* A hash index over items that live in the caller's own array. GHashTable would abort when memory
 * runs out, and takes three times the space. A zeroed ff_index is empty. */
#ifndef FF_BASE_INDEX_H
#define FF_BASE_INDEX_H

#include "base/bytes.h"
#include "base/error.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define FF_NONE UINT32_MAX

typedef struct {
    uint32_t hash;
    uint32_t id_plus_one; /* 0 in a free slot */
} ff_index_slot;

typedef struct {
    ff_index_slot *slots;
    uint32_t size; /* a power of two, at least twice `count` */
    uint32_t count;
} ff_index;

/* Pass one hash as the next one's seed to hash several parts. */
static inline uint64_t ff_hash(ff_bytes bytes, uint64_t seed)
{
    return bytes.length ? XXH3_64bits_withSeed(bytes.data, bytes.length, seed) : seed;
}

typedef bool (*ff_index_matches)(const void *key, uint32_t id);

/* The id under `hash` that `matches` accepts, or FF_NONE. */
static inline uint32_t ff_index_find(const ff_index *index, uint64_t hash, ff_index_matches matches,
                                     const void *key)
{
    if (index->count == 0)
        return FF_NONE;
    for (uint32_t at = (uint32_t)hash;; at++) {
        ff_index_slot slot = index->slots[at & (index->size - 1)];
        if (slot.id_plus_one == 0)
            return FF_NONE;
        if (slot.hash == (uint32_t)hash && matches(key, slot.id_plus_one - 1))
            return slot.id_plus_one - 1;
    }
}

/* Starts to fetch what a search for `hash` will read first. The index must not be empty. */
static inline void ff_index_prefetch(const ff_index *index, uint64_t hash)
{
    __builtin_prefetch(&index->slots[hash & (index->size - 1)]);
}

bool ff_index_add(ff_index *index, uint64_t hash, uint32_t id, GError **error);
void ff_index_clear(ff_index *index);

#endif
