/* What several runs before and after say: which functions changed, and how sure that is. */
#ifndef FF_COMPARE_REPEATS_H
#define FF_COMPARE_REPEATS_H

#include "blame/parts.h"
#include "compare/candidates.h"

/* One function's blame, as on a machine of the baseline's speed, in the matrix's unit. */
typedef struct {
    uint32_t function; /* in the matrix; FF_NONE for all the small ones */
    char *name;
    double before, change;
    double margin; /* all the changes lie within their margins 19 times in 20 */
    double p;      /* corrected for the number of functions */
    bool significant;
} ff_effect;

typedef struct {
    size_t runs_before, runs_after;
    bool paired;
    bool exact; /* the runs of each side agree, so nothing was tested */

    ff_effect *effects; /* the significant first, then the largest */
    size_t count;
    uint32_t *effect_of_frame; /* see ff_repeats_attach() */
    uint32_t effect_of_part[FF_PARTS];

    double before, after;               /* the mean totals */
    double margin_before, margin_after; /* of 95% intervals; 0 for one run */
    bool total_is_significant;
    double net_change;       /* of the significant functions */
    bool net_is_significant; /* when they are tested as one */
    double slowdown;         /* the cost of the others after, over their cost before */

    /* As shares of the total before: the growth that these runs would show four times in five, in
     * the least steady function, and in all alike. */
    double detectable, detectable_in_total;
    double target;      /* the share that the runs were asked to show */
    size_t runs_needed; /* on each side, to show it; 0 if more than FF_MOST_RUNS_ADVISED */
} ff_repeats;

#define FF_MOST_RUNS_ADVISED 1000

/* `limit` is the gate's, in percent, or negative for none. */
ff_repeats *ff_repeats_new(const ff_cost_matrix *matrix, const ff_contrast *contrast, double limit,
                           GError **error);
void ff_repeats_free(ff_repeats *repeats);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_repeats, ff_repeats_free)

/* Lets ff_effect_of() answer for the pair's frames. */
bool ff_repeats_attach(ff_repeats *repeats, ff_cost_matrix *matrix, const ff_profile *pair,
                       GError **error);

/* NULL if the frame's function, or the part, had too little blame to test. */
const ff_effect *ff_effect_of(const ff_repeats *repeats, uint32_t frame);
const ff_effect *ff_effect_of_part(const ff_repeats *repeats, ff_part part);

#endif
