/* Slow spans as bars on one scale, split by what their threads did. */
#ifndef FF_KIND_LATENCY_BARS_H
#define FF_KIND_LATENCY_BARS_H

#include "layout/page.h"
#include "timeline/latency.h"

/* `spans` are ff_slow_span pointers with known threads. Draws them under a legend at the page's
 * `y`, and moves down past them. */
void ff_slow_bars_draw(ff_page *page, const GPtrArray *spans);

#endif
