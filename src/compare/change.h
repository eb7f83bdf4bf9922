/* Reads one metric of a comparison: what changed, and whether that is more than noise. */
#ifndef FF_COMPARE_CHANGE_H
#define FF_COMPARE_CHANGE_H

#include "blame/finding.h"
#include "compare/repeats.h"
#include "compare/sides.h"
#include "profile/groups.h"

typedef struct {
    const ff_profile *pair;
    int column;
    bool normalize;            /* compare shares of each side's total, not amounts */
    const ff_repeats *repeats; /* if `pair` holds the means of several runs; otherwise NULL */
    ff_findings findings;      /* see compare/findings.h */
} ff_comparison;

/* For a comparison that owns what it points to. */
void ff_comparison_clear(ff_comparison *c);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_comparison, ff_comparison_clear)

static inline const ff_column *ff_after(const ff_comparison *c)
{
    return &c->pair->columns[c->column];
}

static inline const ff_column *ff_before(const ff_comparison *c)
{
    return &c->pair->columns[c->column + c->pair->pair_offset];
}

typedef struct {
    double amount; /* in stored weight, or if normalized a fraction of the total */
    bool noise;    /* not 0, but not told from chance */
} ff_change;

/* Of any two weights. Noise is what lies within three standard deviations of sampling. */
ff_change ff_change_of(const ff_comparison *c, int64_t before, int64_t after);

/* Of the totals, and of the blame of a frame's function. Repeats are judged by their tests, and
 * their functions are measured as on a machine of the baseline's speed. */
ff_change ff_total_change(const ff_comparison *c);
ff_change ff_function_change(const ff_comparison *c, uint32_t frame, int64_t before, int64_t after);

/* The smallest growth that the comparison can tell from noise, as a share of the total before. */
double ff_smallest_growth_seen(const ff_comparison *c);

/* A weight of the side after, as on a machine of the baseline's speed. */
int64_t ff_at_baseline_speed(const ff_comparison *c, int64_t after);

/* "+1.20 s", or "+3.1 pp" if normalized. */
ff_figure ff_change_show(const ff_comparison *c, int64_t before, int64_t after);

/* "2.12 s to 7.79 s" */
ff_figure ff_change_show_sides(const ff_comparison *c, int64_t before, int64_t after);

/* "time, 2.12 s to 7.79 s (+268%)" */
char *ff_change_summary(const ff_comparison *c);

/* A comparison in brief, to rank it among others. */
typedef struct {
    double growth; /* a fraction of the total before; of repeats, what the gate goes by */
    bool changed;  /* by more than noise */
} ff_net_change;

ff_net_change ff_net_change_of(const ff_comparison *c);

/* Judged by every metric, since code may well run without being sampled. */
typedef enum { FF_ON_BOTH_SIDES, FF_ONLY_AFTER, FF_ONLY_BEFORE } ff_presence;

ff_presence ff_presence_of(bool before, bool after);

/* A row's mark: "new", "gone", "noise" or NULL. */
const char *ff_mark_of(ff_presence presence, ff_change self);

#endif
