/* Which of a heap's bands are drawn, in what order, and under what names and colours. Two heaps
 * share one choice, and their bands are matched by function. */
#ifndef FF_KIND_HEAP_BANDS_H
#define FF_KIND_HEAP_BANDS_H

#include "kind/heap/findings.h"
#include "layout/area.h"

#define FF_MAX_DRAWN_BANDS 10

/* A zeroed value can be cleared. */
typedef struct {
    ff_area_band bands[FF_MAX_DRAWN_BANDS + 1]; /* the last may stand for all the others */
    size_t count;
    double *values[FF_MAX_HEAPS]; /* of each heap's kept censuses, as an ff_area_plot has them */
    GStringChunk *texts;
} ff_heap_bands;

bool ff_heap_bands_init(ff_heap_bands *drawn, const ff_heaps *all, const ff_style *style,
                        GError **error);
void ff_heap_bands_clear(ff_heap_bands *drawn);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_heap_bands, ff_heap_bands_clear)

#endif
