/* From the name that GHC gives a band of the heap to its stack. */
#ifndef FF_IMPORT_GHC_BAND_NAMES_H
#define FF_IMPORT_GHC_BAND_NAMES_H

#include "profile/heap.h"

/* What GHC ends a name with when it cuts it. */
#define FF_GHC_CUT "..."

/* The breakdown that only it has names of this shape, or FF_BANDS_UNKNOWN. */
ff_breakdown ff_ghc_guess_breakdown(ff_bytes name);

/* Removes the "(317)" that a stack or a set of retainers starts with. */
bool ff_ghc_take_band_number(ff_bytes *name, int64_t *number);

/* What tells the band from others. Sets of retainers that read alike are one band, since data moves
 * between them as its holder's callers change. */
static inline ff_bytes ff_ghc_band_key(const ff_heap *heap, ff_bytes name)
{
    int64_t number;
    if (heap->breakdown == FF_BANDS_RETAINERS)
        ff_ghc_take_band_number(&name, &number);
    return name;
}

/* Sets the band's node and tag, as the heap's breakdown reads `name`. */
bool ff_ghc_name_band(ff_heap *heap, uint32_t band, ff_bytes name, GError **error);

/* Completes the stacks of a .hp file from one of the reports at `paths`. `names` are the bands'.
 * Bands that the report does not have keep the node that they had. */
bool ff_ghc_complete_bands(ff_heap *heap, const ff_names *names, GStrv paths, GError **error);

#endif
