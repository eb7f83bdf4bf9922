/* One lane of a flame chart as a grid: a column for each few pixels of time, and a row for each
 * depth. However many samples there are, what follows costs only what the grid does. */
#ifndef FF_KIND_FLAME_CHART_GRID_H
#define FF_KIND_FLAME_CHART_GRID_H

#include "profile/order.h"

#define FF_CELL_NODES 6

/* The nodes with most of the column's time at one depth, and their shares of it. */
typedef struct {
    uint32_t nodes[FF_CELL_NODES]; /* FF_ROOT in a free place */
    float shares[FF_CELL_NODES];
} ff_grid_cell;

typedef struct {
    int columns, rows;   /* set these first; row 0 is that of the outermost frames */
    ff_grid_cell *cells; /* row after row */
    float *busy;         /* by column: the share of it in which anything ran */
} ff_grid;

bool ff_grid_fill(ff_grid *grid, const ff_profile *profile, const ff_order *order,
                  const ff_lane_slices *lane, GError **error);
void ff_grid_clear(ff_grid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_grid, ff_grid_clear)

static inline ff_grid_cell *ff_grid_at(const ff_grid *grid, int row, int column)
{
    return &grid->cells[(size_t)row * (size_t)grid->columns + (size_t)column];
}

/* The share of a column that a node of this row has. The root is in row -1. */
float ff_grid_share(const ff_grid *grid, int row, int column, uint32_t node);

#endif
