/* Cuts a call tree down to a number of lines: which nodes stay, and which chains are folded. */
#ifndef FF_REPORT_PRUNING_H
#define FF_REPORT_PRUNING_H

#include "profile/profile.h"

typedef enum {
    FF_NODE_DROPPED,
    FF_NODE_SHOWN,
    FF_NODE_FOLD, /* has a line that stands for it and the folded nodes below it */
    FF_NODE_FOLDED,
} ff_node_fate;

typedef struct {
    uint8_t *fates;   /* by node */
    int64_t *totals;  /* by node */
    uint32_t hottest; /* the heaviest node of the function with most self cost; or FF_ROOT */
    int64_t least;    /* subtrees lighter than this were dropped, but for the way to `hottest` */
} ff_pruning;

/* `lines` 0 keeps all that has weight, and folds nothing. */
bool ff_pruning_init(ff_pruning *pruning, const ff_profile *profile, int column, int lines,
                     GError **error);
void ff_pruning_clear(ff_pruning *pruning);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_pruning, ff_pruning_clear)

#endif
