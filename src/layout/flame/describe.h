/* The words at the top of a profile's picture. */
#ifndef FF_LAYOUT_FLAME_DESCRIBE_H
#define FF_LAYOUT_FLAME_DESCRIBE_H

#include "layout/page.h"
#include "profile/summary.h"

/* The program, command line, total and caveats; the lead is left empty. */
void ff_describe_run(ff_heading *heading, const ff_profile *profile, int column,
                     const ff_style *style, const ff_notices *notices);

/* Sets the lead to the function with the most self cost and its location, and `*hottest` to a
 * frame of it. With no such function both stay NULL. */
bool ff_describe_hottest(ff_heading *heading, const ff_profile *profile, int column,
                         const ff_frame **hottest, GError **error);

#endif
