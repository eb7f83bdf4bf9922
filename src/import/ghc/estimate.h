/* Whole ticks and bytes from the percentages of a `-p` report.
 *
 * Percentages are rounded to 0.1, so summing the individual ones loses every small row. The
 * inherited ones were rounded from exact sums, so each row's weight is shared out from the top
 * down among itself and its children, in their printed proportions. */
#ifndef FF_IMPORT_GHC_ESTIMATE_H
#define FF_IMPORT_GHC_ESTIMATE_H

#include "profile/profile.h"

/* Shares are in thousandths, indexed by column. Row 0 is the root; a parent precedes its children.
 */
typedef struct {
    uint32_t parent_row;
    uint32_t node;
    int16_t own[2], inherited[2];
} ff_ghc_shares;

/* Spreads exactly `total` over the rows' nodes. What rounding hid goes to a frame of its own.
 * `*rows_missing` is set if more is unaccounted for than rounding explains. */
bool ff_ghc_estimate(ff_profile *profile, const ff_ghc_shares *rows, uint32_t row_count, int column,
                     int64_t total, bool *rows_missing, GError **error);

#endif
