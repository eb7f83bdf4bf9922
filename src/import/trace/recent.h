/* A trace repeats a few short texts, threads and frames millions of times. This remembers what the
 * latest keys of up to 16 bytes stood for, in a fraction of the time that interning takes. */
#ifndef FF_IMPORT_TRACE_RECENT_H
#define FF_IMPORT_TRACE_RECENT_H

#include "base/index.h"

#define FF_RECENT_BITS 10

typedef struct {
    uint64_t low, high;
    uint32_t value;
    bool is_used;
} ff_recent_slot;

/* A zeroed value is empty. */
typedef struct {
    ff_recent_slot slots[1 << FF_RECENT_BITS];
} ff_recent;

/* Where the key's value is kept. It is FF_NONE if it is not remembered, and the caller sets it. */
static inline uint32_t *ff_recent_value(ff_recent *recent, uint64_t low, uint64_t high)
{
    uint64_t hash = (low ^ (high * UINT64_C(0xC2B2AE3D27D4EB4F))) * UINT64_C(0x9E3779B97F4A7C15);
    ff_recent_slot *slot = &recent->slots[hash >> (64 - FF_RECENT_BITS)];
    if (!slot->is_used || slot->low != low || slot->high != high)
        *slot = (ff_recent_slot){low, high, FF_NONE, true};
    return &slot->value;
}

#endif
