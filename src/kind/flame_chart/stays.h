/* The boxes of one lane of a flame chart.
 *
 * Where many calls share a pixel, a box for each would be noise with no room for a name. So a box
 * is a stretch in which one function has more of its caller's time than any other, and it records
 * how much of the stretch that is. A call that fills a column of the grid keeps a box of its own.
 */
#ifndef FF_KIND_FLAME_CHART_STAYS_H
#define FF_KIND_FLAME_CHART_STAYS_H

#include "kind/flame_chart/cells.h"

typedef struct {
    uint32_t node;
    int row;
    int first, end; /* columns of the grid */
    float share;    /* of that stretch */

} ff_stay;

/* An array of ff_stay, row after row. Each lies within the stays of its caller. */
GArray *ff_stays_find(const ff_grid *grid, const ff_profile *profile);

#endif
