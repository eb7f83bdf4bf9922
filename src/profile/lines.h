/* What each line of the source costs. A frame stands on its sampled line, or else on the first
 * line of its definition, as GHC's cost centres do. */
#ifndef FF_PROFILE_LINES_H
#define FF_PROFILE_LINES_H

#include "profile/groups.h"

typedef struct {
    ff_groups groups; /* by file and line */
    ff_cost *costs;
} ff_line_costs;

bool ff_line_costs_init(ff_line_costs *lines, const ff_profile *profile, int column,
                        GError **error);
void ff_line_costs_clear(ff_line_costs *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_line_costs, ff_line_costs_clear)

/* Zero for a line that no frame stands on. */
ff_cost ff_line_cost(const ff_line_costs *lines, ff_bytes file, uint32_t line);

#endif
