/* Reads one metric of a comparison: what changed, and whether that is more than sampling noise. */
#ifndef FF_COMPARE_CHANGE_H
#define FF_COMPARE_CHANGE_H

#include "profile/groups.h"

typedef struct {
    const ff_profile *pair;
    int column;
    bool normalize; /* compare shares of each side's total, not amounts */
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
    bool noise;    /* not 0, but within three standard deviations of sampling */
} ff_change;

ff_change ff_change_of(const ff_comparison *c, int64_t before, int64_t after);

/* "+1.20 s", or "+3.1 pp" if normalized. */
ff_figure ff_change_show(const ff_comparison *c, int64_t before, int64_t after);

/* "2.12 s to 7.79 s" */
ff_figure ff_change_show_sides(const ff_comparison *c, int64_t before, int64_t after);

/* "time, 2.12 s to 7.79 s (+268%)" */
char *ff_change_summary(const ff_comparison *c);

/* Judged by every metric, since code may well run without being sampled. */
typedef enum { FF_ON_BOTH_SIDES, FF_NEW, FF_GONE } ff_presence;

ff_presence ff_presence_of(bool before, bool after);

#endif
