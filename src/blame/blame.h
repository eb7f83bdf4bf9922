/* People can change only their own code, so each stack is blamed on its innermost own frame. */
#ifndef FF_BLAME_BLAME_H
#define FF_BLAME_BLAME_H

#include "blame/parts.h"
#include "profile/groups.h"

/* Who answers for the self weight of one node. */
typedef struct {
    uint32_t node; /* the own function's, or FF_ROOT if `part` answers */
    uint32_t call; /* the node of the library call that it goes through, or FF_ROOT */
    ff_part part;
} ff_culprit;

/* The culprit of each node; the caller frees the array. `own` says by frame what counts as own, and
 * NULL goes by the frames. `column` only decides whether a blocking call is waiting. A reversed
 * profile gives the same blame as its original. */
ff_culprit *ff_blame(const ff_profile *profile, int column, const bool *own, GError **error);

/* The blame of each group in one column. The parts follow the groups, so the collector's is at
 * `groups->keys.count + FF_PART_COLLECTOR`. All add up to the column's total. The caller frees the
 * array. */
int64_t *ff_group_blame(const ff_groups *groups, const ff_profile *profile,
                        const ff_culprit *culprits, int column, GError **error);

/* The culprit's place in that array. */
static inline uint32_t ff_group_of_culprit(const ff_groups *groups, const ff_profile *profile,
                                           ff_culprit culprit)
{
    if (culprit.node == FF_ROOT)
        return groups->keys.count + culprit.part;
    return ff_group_of_node(groups, profile, culprit.node);
}

#endif
