/* The colours of the pictures of an eventlog. */
#ifndef FF_LAYOUT_ACTIVITY_COLOURS_H
#define FF_LAYOUT_ACTIVITY_COLOURS_H

#include "layout/page.h"
#include "timeline/activity.h"

/* What is drawn besides threads. */
typedef enum {
    FF_INK_MINOR_GC,
    FF_INK_MAJOR_GC,
    FF_INK_SYNC,
    FF_INK_SPAN,
    FF_INK_BRIEF_SPANS,
    FF_INK_HEAP_SIZE,
    FF_INK_LIVE_DATA,
} ff_ink;

ff_colour ff_ink_colour(const ff_page *page, ff_ink ink);
ff_colour ff_activity_colour(const ff_page *page, ff_activity activity);

/* For the dots of spans whose names share a chart. None looks like GC. */
#define FF_NAME_COLOURS 6
ff_colour ff_name_colour(const ff_page *page, size_t number);

#endif
