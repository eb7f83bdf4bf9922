/* Cuts a call tree down to a number of lines: which nodes stay, and which chains are folded. */
#ifndef FF_REPORT_PRUNING_H
#define FF_REPORT_PRUNING_H

#include "blame/finding.h"
#include "profile/profile.h"

typedef enum {
    FF_NODE_DROPPED,
    FF_NODE_SHOWN,
    FF_NODE_FOLD, /* has a line that stands for it and the folded nodes below it */
    FF_NODE_FOLDED,
} ff_node_fate;

typedef struct {
    uint8_t *fates;                    /* by node */
    int64_t *totals;                   /* by node */
    uint32_t marked[FF_MOST_FINDINGS]; /* the heaviest node of each finding, or FF_ROOT */
    int64_t least; /* subtrees lighter than this were dropped, but for the ways to those */
} ff_pruning;

/* `lines` 0 keeps all that has weight, and folds nothing. */
bool ff_pruning_init(ff_pruning *pruning, const ff_profile *profile, int column,
                     const ff_findings *findings, int lines, GError **error);

/* The number of the finding that marks the node, from 0; or -1. */
int ff_pruning_mark(const ff_pruning *pruning, uint32_t node);

void ff_pruning_clear(ff_pruning *pruning);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_pruning, ff_pruning_clear)

#endif
