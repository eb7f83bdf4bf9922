/* The bars of a row's tracks, brought together: the waits of its threads, or its long spans. */
#ifndef FF_TIMELINE_BARS_H
#define FF_TIMELINE_BARS_H

#include "timeline/rows.h"

static inline bool ff_row_shows_waits(const ff_row *row)
{
    return row->kind == FF_TRACK_THREAD && !row->mixed && !row->slight;
}

/* For each bucket, what most of the row's waiting threads wait for at its start; or FF_ABSENT. */
ff_activity *ff_row_waits(const ff_rows *rows, const ff_row *row, GError **error);

typedef struct {
    ff_bar bar;
    uint32_t lane;
} ff_placed_bar;

/* Bars of one lane do not overlap. The caller frees `bars`. */
typedef struct {
    ff_placed_bar *bars;
    size_t bar_count;
    uint32_t count; /* as few as will do */
} ff_lanes;

bool ff_row_lanes(const ff_rows *rows, const ff_row *row, ff_lanes *lanes, GError **error);

#endif
