/* The views of a heap, which work on whole bands. A peak of a sum cannot be had from the peaks of
 * its parts, so these only plan which bands make one, and the input is read again. */
#ifndef FF_TRANSFORM_BANDS_H
#define FF_TRANSFORM_BANDS_H

#include "profile/heap.h"
#include "transform/view.h"

/* Gives `flag` to the bands that a pattern names, or that have a match on their stack. Each pattern
 * must match in one of the heaps, unless `lenient`. `patterns` may be NULL. */
bool ff_bands_flag(ff_heap *heaps, size_t count, const char *option, GStrv patterns, unsigned flag,
                   bool lenient, GError **error);

/* Takes the frames that --hide matches off the bands' stacks. A band with none left is "(hidden)".
 */
bool ff_bands_hide(ff_heap *heaps, size_t count, const ff_view *view, GError **error);

/* Whether the view would leave out or merge bands of some heap. */
bool ff_view_changes_bands(const ff_view *view);

/* Replaces the heap's bands, flagged for the view's patterns, with those that the view leaves. Its
 * censuses must then be read anew with `groups`, whose array the caller frees. */
bool ff_bands_regroup(ff_heap *heap, const ff_view *view, ff_band_groups *groups, GError **error);

#endif
