/* Moments that a program pointed out. */
#ifndef FF_PROFILE_MARKERS_H
#define FF_PROFILE_MARKERS_H

#include "base/bytes.h"

#define FF_MAX_MARKERS 1000U
#define FF_MARKER_CHARACTERS 200

typedef struct {
    int64_t time;
    char *text; /* clean, one line */
} ff_marker;

/* An array of ff_marker, which owns their texts. */
GArray *ff_markers_new(void);

/* Keeps the first FF_MAX_MARKERS. */
void ff_markers_add(GArray *markers, int64_t time, ff_bytes text);

#endif
