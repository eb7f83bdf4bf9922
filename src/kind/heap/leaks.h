/* Finds the bands of a heap that grow as a leak does. */
#ifndef FF_KIND_HEAP_LEAKS_H
#define FF_KIND_HEAP_LEAKS_H

#include "blame/finding.h"
#include "kind/heap/family.h"

typedef struct {
    uint32_t band;    /* FF_NONE if it is the heap's family */
    int64_t from, to; /* on the heap's clock */
    int64_t censuses; /* in that time */
    int64_t gain;     /* bytes */
    bool never_fell;
} ff_leak;

/* A zeroed value has none. */
typedef struct {
    ff_leak items[FF_MOST_FINDINGS]; /* the greatest first */
    int count;
    ff_family family; /* has members only if it is one of the items */
    ff_leak nameless; /* the greatest in a band that stands for no function, if it has a gain */
} ff_leaks;

/* Clear `leaks` whatever the result. */
bool ff_find_leaks(const ff_heap *heap, ff_leaks *leaks, GError **error);
void ff_leaks_clear(ff_leaks *leaks);

/* Whether the band is one of the items, or a member of one. */
bool ff_leaks_have(const ff_leaks *leaks, uint32_t band);

#endif
