/* The findings of a comparison and of a trend: whose blame changed, and through which call. */
#ifndef FF_COMPARE_FINDINGS_H
#define FF_COMPARE_FINDINGS_H

#include "compare/change.h"
#include "compare/trend.h"

/* The last run, or the mean of the last, which says at which line a function made its call. */
typedef struct {
    const ff_profile *profile; /* or NULL */
    int column;
} ff_latest;

/* Of a comparison of two single runs. */
bool ff_find_changes(const ff_comparison *c, ff_latest latest, ff_findings *findings,
                     GError **error);

/* Gives a comparison its repeats and its findings. `limit` is as for ff_repeats_new(). */
bool ff_compare_repeats(ff_comparison *c, const ff_cost_matrix *matrix, const ff_contrast *contrast,
                        ff_latest latest, double limit, GError **error);

/* Of the largest shifts; a finding's `place` is its shift. `names` is as for ff_shift_words(). */
bool ff_find_shifts(const ff_trend *trend, ff_latest latest, char *const *names,
                    ff_findings *findings, GError **error);

#endif
