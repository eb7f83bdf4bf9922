#include "import/ghc/estimate.h"

#include "base/memory.h"

/* A share of one row's weight: the row's own cost, or a child's. */
typedef struct {
    int64_t *weight;
    int thousandths;
} part;

typedef struct {
    ff_profile *profile;
    const ff_ghc_shares *rows;
    int column;
    int64_t total;
    uint32_t *first_child, *next_sibling; /* by row */
    int64_t *weights;                     /* by row, with all below it */
    part *parts;
    bool rows_missing;
} estimate;

static int64_t weight_of(const estimate *e, int thousandths)
{
    int64_t share = MIN(thousandths, 1000);
    return e->total / 1000 * share + (e->total % 1000 * share + 500) / 1000;
}

/* The most that a printed 0.0 can stand for. */
static int64_t rounding_slack(const estimate *e)
{
    return e->total / 2000;
}

/* Every part is equally uncertain, so each takes an equal share of the `surplus`, which is negative
 * if they claim too much. */
static void spread(part *parts, size_t count, int64_t surplus)
{
    while (surplus != 0) {
        int64_t takers = 0;
        for (size_t i = 0; i < count; i++)
            takers += surplus > 0 || *parts[i].weight > 0;
        for (size_t i = 0; i < count && takers > 0; i++) {
            if (surplus < 0 && *parts[i].weight == 0)
                continue;
            int64_t step = MAX(surplus / takers, -*parts[i].weight);
            takers--;
            *parts[i].weight += step;
            surplus -= step;
        }
    }
}

static bool add_hidden(estimate *e, uint32_t node, int64_t weight, GError **error)
{
    if (weight == 0)
        return true;
    uint32_t frame = ff_frames_add_synthetic(&e->profile->frames, "(unlisted callees)", error);
    uint32_t child = ff_profile_child(e->profile, node, frame, error);
    return ff_profile_add(e->profile, child, e->column, weight, error);
}

static bool divide_row(estimate *e, uint32_t row, GError **error)
{
    int64_t self = 0;
    size_t count = 0;
    double rounded_to_zero = 0;
    if (e->rows[row].own[e->column] > 0)
        e->parts[count++] = (part){&self, e->rows[row].own[e->column]};
    for (uint32_t child = e->first_child[row]; child; child = e->next_sibling[child]) {
        int share = e->rows[child].inherited[e->column];
        if (share > 0)
            e->parts[count++] = (part){&e->weights[child], share};
        else
            rounded_to_zero++;
    }

    int64_t surplus = e->weights[row];
    double unexplained = e->rows[row].inherited[e->column];
    for (size_t i = 0; i < count; i++) {
        /* Capped so that even nonsense percentages cannot overflow the sum. */
        *e->parts[i].weight =
            MIN(weight_of(e, e->parts[i].thousandths), e->total + MIN(surplus, 0));
        surplus -= *e->parts[i].weight;
        unexplained -= e->parts[i].thousandths;
    }
    /* Each printed figure, this row's two included, may be out by half a thousandth. */
    bool missing = unexplained > ((double)count + rounded_to_zero + 2) / 2;
    e->rows_missing |= missing;

    int64_t hidden = 0;
    if (surplus > 0) {
        double could_hide = rounded_to_zero * (double)rounding_slack(e);
        hidden = missing || could_hide >= (double)surplus ? surplus : (int64_t)could_hide;
    }
    if (count == 0)
        self = surplus - hidden;
    else
        spread(e->parts, count, surplus - hidden);
    return ff_profile_add(e->profile, e->rows[row].node, e->column, self, error) &&
           add_hidden(e, e->rows[row].node, hidden, error);
}

bool ff_ghc_estimate(ff_profile *profile, const ff_ghc_shares *rows, uint32_t row_count, int column,
                     int64_t total, bool *rows_missing, GError **error)
{
    g_autofree uint32_t *links = FF_NEW(uint32_t, 2 * (size_t)row_count, error);
    if (!links)
        return false;
    g_autofree int64_t *weights = FF_NEW(int64_t, row_count, error);
    if (!weights)
        return false;
    g_autofree part *parts = FF_NEW(part, row_count, error);
    if (!parts)
        return false;
    estimate e = {profile, rows, column, total, links, links + row_count, weights, parts, false};
    for (uint32_t row = row_count - 1; row > 0; row--) {
        e.next_sibling[row] = e.first_child[rows[row].parent_row];
        e.first_child[rows[row].parent_row] = row;
    }
    profile->columns[column].metric.estimated = true;
    weights[0] = total;
    for (uint32_t row = 0; row < row_count; row++)
        if (weights[row] > 0 && !divide_row(&e, row, error))
            return false;
    *rows_missing |= e.rows_missing;
    return true;
}
