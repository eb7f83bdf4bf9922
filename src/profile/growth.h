/* Finds the band of a heap that looks like a leak: of those that rise steadily on the way to the
 * peak, the one that gains most bytes. */
#ifndef FF_PROFILE_GROWTH_H
#define FF_PROFILE_GROWTH_H

#include "profile/heap.h"

typedef struct {
    uint32_t band;    /* FF_NONE if none grows */
    int64_t from, to; /* when it began to rise, and the time of the peak */
    int64_t gain;     /* bytes */
    bool too_few;     /* there are too few censuses before the peak to tell */
} ff_growth;

bool ff_heap_find_growth(const ff_heap *heap, ff_growth *growth, GError **error);

/* "by 9.51 MiB in 310 ms (30.7 MiB/s), at Stats.hs:13, called from go/main" */
char *ff_growth_words(const ff_heap *heap, const ff_growth *growth);

/* Why no band is named, as a sentence without its full stop. */
const char *ff_growth_absence(const ff_heap *heap, const ff_growth *growth);

#endif
