/* The functions that are large enough to test, each measured against the others.
 *
 * A slow machine slows every function, and a regression only some. So each run is rescaled until
 * the other unchanged functions cost what they did on average before, and only then is a function
 * tested. docs/comparing.md describes the method. */
#ifndef FF_COMPARE_PANEL_H
#define FF_COMPARE_PANEL_H

#include "compare/ledger.h"
#include "compare/statistics.h"

/* A function is tested if it has more than this share of the total. */
#define FF_LARGE_SHARE 0.005

/* With less than this share, the unchanged functions say nothing of the machine's speed. */
#define FF_LEAST_MEASURE 0.05

/* The chance that any unchanged function is blamed; and that an unchanged total is. */
#define FF_FUNCTIONS_LEVEL 0.05
#define FF_TOTAL_LEVEL 0.01

/* What all the others are called, which are tested as one. */
#define FF_SMALL_FUNCTIONS "(functions under 0.5%)"

typedef struct {
    uint32_t function; /* in the ledger; FF_NONE for all the small ones */
    double *costs;     /* by run */
    bool changed;      /* and so no measure for the others */
} ff_member;

typedef struct {
    const ff_ledger *ledger;
    ff_member *members;
    size_t count;
    double *unchanged;    /* by run: the cost of the members that have not changed */
    ff_readings readings; /* of whatever was read last */
} ff_panel;

/* Sets `large`, which is by function, for those that are large in these runs. */
bool ff_mark_large(const ff_ledger *ledger, size_t first, size_t end, bool *large, GError **error);

bool ff_panel_init(ff_panel *panel, const ff_ledger *ledger, const bool *large, GError **error);
void ff_panel_clear(ff_panel *panel);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_panel, ff_panel_clear)

void ff_panel_set_changed(ff_panel *panel, size_t member, bool changed);

/* Reads a member's costs, rescaled. False if there is too little else to rescale them by. */
bool ff_panel_read(ff_panel *panel, size_t member, const ff_contrast *contrast);

/* Reads them and tests them. `p` is corrected for the number of members. */
ff_estimate ff_panel_test(ff_panel *panel, size_t member, const ff_contrast *contrast);

/* Reads the logarithms of the totals, and tests them. */
ff_estimate ff_panel_test_total(ff_panel *panel, const ff_contrast *contrast);

/* Marks as changed, one by one, the members that differ from the rest at this level. */
void ff_panel_find_changed(ff_panel *panel, const ff_contrast *contrast, double level);

#endif
