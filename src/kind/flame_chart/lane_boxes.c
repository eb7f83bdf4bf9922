#include "kind/flame_chart/lane_boxes.h"

/* Each column gives every callee a gain from 0 to 1: its part of the caller's time there. The
 * choice of callees with the most gain is found as by Viterbi, where each change of choice costs
 * this much. Two changes cost less than 1, so one column that a call fills is enough for it. */
#define COST_OF_A_CHANGE 0.35F

/* The gain of drawing no callee. One with less of its caller's time gets no box. */
#define GAIN_OF_NONE 0.2F

/* A box is drawn in parts if that lowers the squared error of its shares by this much. */
#define GAIN_OF_A_SPLIT 1.0

typedef struct {
    uint32_t node;
    float score;
    int since; /* the column at which its best way last changed to it */
} choice;

typedef struct {
    const ff_grid *grid;
    const ff_node *nodes;
    GArray *whole; /* of ff_lane_box, before any is split */
    GArray *parts;

    GArray *choices; /* of choice, for the caller in hand; the first is FF_ROOT, for none */
    choice *best;    /* by column: the choice with the best score at its end */
} finder;

/* Adds the caller's callees in this cell that are not among the choices. */
static void offer(finder *f, const ff_lane_box *caller, const ff_grid_cell *cell, choice start)
{
    for (size_t i = 0; i < FF_CELL_NODES; i++) {
        start.node = cell->nodes[i];
        bool wanted = start.node != FF_ROOT && f->nodes[start.node].parent == caller->node;
        for (guint k = 0; wanted && k < f->choices->len; k++)
            wanted = g_array_index(f->choices, choice, k).node != start.node;
        if (wanted)
            g_array_append_val(f->choices, start);
    }
}

static float gain_of(const finder *f, const ff_lane_box *caller, int column, uint32_t node)
{
    float whole = ff_grid_share(f->grid, caller->row, column, caller->node);
    if (node != FF_ROOT)
        return whole > 0 ? ff_grid_share(f->grid, caller->row + 1, column, node) / whole : 0;
    /* A gap between outermost frames is as good as a call. */
    if (caller->node == FF_ROOT)
        return whole > 0 ? 0 : 1;
    return whole > 0 ? GAIN_OF_NONE : 0;
}

static void score_column(finder *f, const ff_lane_box *caller, int column)
{
    choice fresh = {.node = FF_ROOT, .since = column};
    if (column > caller->first)
        fresh.score = f->best[column - 1].score - COST_OF_A_CHANGE;
    /* A choice that is further behind than a change costs starts afresh, if it is wanted again. */
    for (guint i = f->choices->len; i-- > 1;)
        if (g_array_index(f->choices, choice, i).score < fresh.score)
            g_array_remove_index(f->choices, i);
    if (g_array_index(f->choices, choice, 0).score < fresh.score)
        g_array_index(f->choices, choice, 0) = fresh;
    offer(f, caller, ff_grid_at(f->grid, caller->row + 1, column), fresh);

    for (guint i = 0; i < f->choices->len; i++) {
        choice *c = &g_array_index(f->choices, choice, i);
        c->score += gain_of(f, caller, column, c->node);
        if (i == 0 || c->score > f->best[column].score)
            f->best[column] = *c;
    }
}

static double sum_of_shares(const ff_grid *grid, const ff_lane_box *box)
{
    double sum = 0;
    for (int column = box->first; column < box->end; column++)
        sum += ff_grid_share(grid, box->row, column, box->node);
    return sum;
}

/* The column at which the box's share changes most clearly, or 0 if it is even. */
static int find_step(const ff_grid *grid, const ff_lane_box *box, double sum)
{
    double width = box->end - box->first;
    double before = 0;
    double best_gain = GAIN_OF_A_SPLIT;
    int best = 0;
    for (int column = box->first + 1; column < box->end; column++) {
        before += ff_grid_share(grid, box->row, column - 1, box->node);
        double left = column - box->first;
        double difference = before / left - (sum - before) / (width - left);
        double gain = difference * difference * left * (width - left) / width;
        if (gain > best_gain) {
            best_gain = gain;
            best = column;
        }
    }
    return best;
}

/* One shade for all of a box would hide that it was busy at one time and nearly idle at another.
 */
static void add_parts(finder *f, ff_lane_box box)
{
    guint place = f->parts->len;
    g_array_append_val(f->parts, box);
    while (place < f->parts->len) {
        ff_lane_box *part = &g_array_index(f->parts, ff_lane_box, place);
        double sum = sum_of_shares(f->grid, part);
        int step = find_step(f->grid, part, sum);
        if (step == 0) {
            part->share = (float)(sum / (part->end - part->first));
            place++;
            continue;
        }
        ff_lane_box rest = *part;
        rest.first = step;
        part->end = step;
        g_array_append_val(f->parts, rest);
    }
}

static void find_callees(finder *f, ff_lane_box caller)
{
    choice none = {.node = FF_ROOT, .since = caller.first};
    g_array_set_size(f->choices, 0);
    g_array_append_val(f->choices, none);
    for (int column = caller.first; column < caller.end; column++)
        score_column(f, &caller, column);
    for (int end = caller.end; end > caller.first; end = f->best[end - 1].since) {
        choice last = f->best[end - 1];
        if (last.node == FF_ROOT)
            continue;
        ff_lane_box box = {
            .node = last.node, .row = caller.row + 1, .first = last.since, .end = end};
        g_array_append_val(f->whole, box);
        add_parts(f, box);
    }
}

GArray *ff_lane_boxes_find(const ff_grid *grid, const ff_profile *profile)
{
    g_autoptr(GArray) whole = g_array_new(FALSE, FALSE, sizeof(ff_lane_box));
    g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(choice));
    g_autofree choice *best = g_new0(choice, (size_t)grid->columns);
    finder f = {
        grid, profile->nodes, whole, g_array_new(FALSE, FALSE, sizeof(ff_lane_box)), choices, best};
    find_callees(&f, (ff_lane_box){FF_ROOT, .row = -1, .end = grid->columns});
    for (guint i = 0; i < whole->len; i++)
        if (g_array_index(whole, ff_lane_box, i).row + 1 < grid->rows)
            find_callees(&f, g_array_index(whole, ff_lane_box, i));
    return f.parts;
}
