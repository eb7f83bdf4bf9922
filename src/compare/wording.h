/* What repeats and trends show, in words, for the gate's line, the table and the picture alike.
 * `metric` gives the unit. */
#ifndef FF_COMPARE_WORDING_H
#define FF_COMPARE_WORDING_H

#include "compare/change.h"
#include "compare/trend.h"

/* "<0.001", "0.03" */
ff_figure ff_show_p(double p);

/* A matrix's cost in real units. */
ff_figure ff_show_cost(const ff_metric *metric, double cost);

/* What follows a function's name: "grew by 104 ms ± 20 ms (5.0% of the total)" */
char *ff_effect_words(const ff_repeats *repeats, const ff_effect *effect, const ff_metric *metric);
char *ff_change_words(const ff_comparison *c, ff_change change);

/* The sentence for repeats in which no function changed. */
char *ff_repeats_calm(const ff_repeats *repeats);

/* A clause for the gate's line: the first finding, or that there is none; or NULL. */
char *ff_cause_words(const ff_comparison *c);

/* A clause on the smallest growth that the runs can show and, if that is above `limit`, in percent,
 * on what would show less. NULL if they show any. */
char *ff_reach_words(const ff_comparison *c, double limit);

/* Sentences on what was compared, and if nothing is significant on what could have been. */
char *ff_repeats_basis(const ff_repeats *repeats);
char *ff_repeats_reach(const ff_comparison *c); /* or NULL */

/* A shift's function; for all the small ones, a frame that says so. */
const ff_frame *ff_shift_frame(const ff_trend *trend, const ff_shift *shift);

/* What follows its name: "stepped up at 13.prof, from 70 ms to 160 ms (+129%)". `names` is by
 * point, or NULL for the names as given. */
char *ff_shift_words(const ff_trend *trend, const ff_shift *shift, char *const *names);

/* "time over 20 inputs, 590 ms to 780 ms" */
char *ff_trend_summary(const ff_trend *trend);

/* Sentences: that no function shifted, and that all did alike. Each is NULL if it does not hold. */
char *ff_trend_calm(const ff_trend *trend);
char *ff_trend_total_words(const ff_trend *trend);

#endif
