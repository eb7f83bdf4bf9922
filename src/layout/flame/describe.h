/* The words at the top of a profile's picture. */
#ifndef FF_LAYOUT_FLAME_DESCRIBE_H
#define FF_LAYOUT_FLAME_DESCRIBE_H

#include "layout/page.h"
#include "profile/summary.h"

/* The program, command line, total and caveats; the lead is left empty. */
void ff_describe_run(ff_heading *heading, const ff_profile *profile, int column,
                     const ff_style *style, const ff_notices *notices);

#endif
