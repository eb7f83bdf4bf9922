#include "kind/flame_chart/grid.h"

#include "base/memory.h"

/* The time that each node has in the column being filled. */
typedef struct {
    const ff_node *nodes;
    double *times;     /* by node; 0 for all but the touched */
    bool *is_touched;  /* by node */
    uint32_t *touched; /* the nodes with time, and all their callers */
    size_t count;
} tally;

static bool tally_init(tally *t, const ff_profile *profile, GError **error)
{
    t->nodes = profile->nodes;
    t->times = FF_NEW(double, profile->node_count, error);
    if (!t->times)
        return false;
    t->is_touched = FF_NEW(bool, profile->node_count, error);
    if (!t->is_touched)
        return false;
    t->touched = FF_NEW(uint32_t, profile->node_count, error);
    return t->touched != NULL;
}

static void tally_clear(tally *t)
{
    g_free(t->times);
    g_free(t->is_touched);
    g_free(t->touched);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tally, tally_clear)

static void tally_add(tally *t, uint32_t node, double time)
{
    t->times[node] += time;
    for (; node != FF_ROOT && !t->is_touched[node]; node = t->nodes[node].parent) {
        t->is_touched[node] = true;
        t->touched[t->count++] = node;
    }
}

static int callees_first(const void *first, const void *second, void *unused)
{
    (void)unused;
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    return a > b ? -1 : a < b;
}

/* The node takes the place of the one with the least share, if its own is larger. */
static void add_to_cell(ff_grid_cell *cell, uint32_t node, float share)
{
    size_t least = 0;
    for (size_t i = 1; i < FF_CELL_NODES; i++)
        if (cell->shares[i] < cell->shares[least])
            least = i;
    if (share <= cell->shares[least])
        return;
    cell->nodes[least] = node;
    cell->shares[least] = share;
}

/* Moves the tally into one column of the grid, which leaves it empty. */
static void settle_column(ff_grid *grid, int column, tally *t, double length)
{
    ff_sort(t->touched, t->count, sizeof *t->touched, callees_first, NULL);
    for (size_t i = 0; i < t->count; i++) {
        uint32_t node = t->touched[i];
        int row = (int)t->nodes[node].depth - 1;
        if (row < grid->rows)
            add_to_cell(ff_grid_at(grid, row, column), node, (float)(t->times[node] / length));
        t->times[t->nodes[node].parent] += t->times[node];
        t->times[node] = 0;
        t->is_touched[node] = false;
    }
    grid->busy[column] = (float)(t->times[FF_ROOT] / length);
    t->times[FF_ROOT] = 0;
    t->count = 0;
}

bool ff_grid_fill(ff_grid *grid, const ff_profile *profile, const ff_order *order,
                  const ff_lane_slices *lane, GError **error)
{
    grid->cells = FF_NEW(ff_grid_cell, (size_t)grid->columns * (size_t)grid->rows, error);
    if (!grid->cells)
        return false;
    grid->busy = FF_NEW(float, (size_t)grid->columns, error);
    g_auto(tally) t = {0};
    if (!grid->busy || !tally_init(&t, profile, error))
        return false;

    const ff_slice *next = order->slices + lane->first;
    const ff_slice *end = next + lane->count;
    double length = (double)(order->end - order->start) / grid->columns;
    for (int column = 0; column < grid->columns; column++) {
        double left = length * column;
        double right = length * (column + 1);
        for (; next < end && (double)(next->start - order->start) < right; next++) {
            double from = MAX((double)(next->start - order->start), left);
            double to = (double)(next->end - order->start);
            if (to > from)
                tally_add(&t, next->node, MIN(to, right) - from);
            if (to > right)
                break;
        }
        settle_column(grid, column, &t, length);
    }
    return true;
}

void ff_grid_clear(ff_grid *grid)
{
    g_free(grid->cells);
    g_free(grid->busy);
}

float ff_grid_share(const ff_grid *grid, int row, int column, uint32_t node)
{
    if (row < 0)
        return grid->busy[column];
    const ff_grid_cell *cell = ff_grid_at(grid, row, column);
    for (size_t i = 0; i < FF_CELL_NODES; i++)
        if (cell->nodes[i] == node)
            return cell->shares[i];
    return 0;
}
