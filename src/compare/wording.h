/* What repeats and trends show, in words, for the gate's line, the table and the picture alike.
 * `metric` gives the unit. */
#ifndef FF_COMPARE_WORDING_H
#define FF_COMPARE_WORDING_H

#include "compare/repeats.h"
#include "compare/trend.h"

/* "<0.001", "0.03" */
ff_figure ff_show_p(double p);

/* A matrix's cost in real units. */
ff_figure ff_show_cost(const ff_metric *metric, double cost);

/* What follows the function's name: "grew by 104 ms ± 20 ms (+55%, or 5.0% of the total; p <
 * 0.001)" */
char *ff_effect_words(const ff_repeats *repeats, const ff_effect *effect, const ff_metric *metric);

/* The significant function that changed most in the direction of the net change, or NULL. */
const ff_effect *ff_leading_effect(const ff_repeats *repeats);

/* One clause that names that function, or says that there is none. */
char *ff_repeats_verdict(const ff_repeats *repeats, const ff_metric *metric);

/* The same as a sentence. */
char *ff_repeats_sentence(const ff_repeats *repeats, const ff_metric *metric);

/* Sentences on what was compared, and if nothing is significant on what could have been. */
char *ff_repeats_basis(const ff_repeats *repeats);
char *ff_repeats_reach(const ff_repeats *repeats); /* or NULL */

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
