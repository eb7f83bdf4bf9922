/* The picture of `latency`: spans and pauses as dots, and the slowest spans as bars. */
#ifndef FF_KIND_LATENCY_ARRANGE_H
#define FF_KIND_LATENCY_ARRANGE_H

#include "layout/page.h"
#include "timeline/latency.h"

typedef struct {
    const ff_latency *latency; /* has rows or pauses */
    const char *zoom;          /* the command that shows what the heading is about */
    const ff_notices *notices; /* become captions */
} ff_latency_picture;

ff_scene *ff_layout_latency(const ff_latency_picture *picture, const ff_style *style,
                            ff_measurer *measurer, GError **error);

#endif
