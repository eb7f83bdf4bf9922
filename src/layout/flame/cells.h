/* One lane of a flame chart as a grid: a column for each few pixels of time, and a row for each
 * depth. However many samples there are, the picture costs what the grid does. */
#ifndef FF_LAYOUT_FLAME_CELLS_H
#define FF_LAYOUT_FLAME_CELLS_H

#include "profile/order.h"

typedef struct {
    uint32_t node; /* the one that has most of the cell's time; FF_ROOT if the cell is empty */
    float own;     /* that node's share of the column's time */
    float all;     /* the share of all nodes at this depth */
} ff_cell;

typedef struct {
    /* Set these first. The top row is that of depth `hidden` + `rows`. */
    int columns, rows;
    uint32_t hidden; /* outermost frames that have no row */

    ff_cell *cells; /* row after row */
    bool *goes_on;  /* by column: some stack is deeper than the top row */
} ff_grid;

bool ff_grid_fill(ff_grid *grid, const ff_profile *profile, const ff_order *order,
                  const ff_lane_slices *lane, GError **error);
void ff_grid_clear(ff_grid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_grid, ff_grid_clear)

static inline ff_cell *ff_grid_cell(const ff_grid *grid, int row, int column)
{
    return &grid->cells[(size_t)row * (size_t)grid->columns + (size_t)column];
}

/* Whether the cell is drawn as part of one box: its node has nearly all of it, or has most of it
 * and nearly all of a neighbour, as at the end of a long call. */
bool ff_grid_is_solid(const ff_grid *grid, int row, int column);

#endif
