/* The model: a call tree whose nodes each hold a self weight for every metric.
 *
 * Invariants, which the building functions keep, validity.h checks, and all else may rely on:
 * - Node 0 is the root. It has no frame, and importers give it no weight.
 * - A parent's number is lower than its children's, so a loop over the numbers is a top-down walk.
 * - Siblings have distinct frames.
 * - No weight is negative and each column's sum fits in 63 bits, so no partial sum overflows. */
#ifndef FF_PROFILE_PROFILE_H
#define FF_PROFILE_PROFILE_H

#include "base/notices.h"
#include "base/units.h"
#include "profile/frames.h"
#include "profile/run.h"
#include "profile/sequence.h"

#define FF_ROOT 0U

typedef struct {
    uint32_t parent, frame;
    uint32_t first_child, next_sibling; /* FF_ROOT ends a list; the newest child is first */
    uint32_t depth : 30;
    uint32_t guessed : 1; /* the input has no stacks, and does not prove this node's cost */
    uint32_t indexed : 1; /* its children are in the profile's `children` */
} ff_node;

/* What the total that an input states for a frame has more than the stacks that hold it. */
typedef struct {
    uint32_t frame;
    double amount;
} ff_correction;

typedef struct {
    ff_metric metric;
    int64_t *self; /* by node */
    int64_t total;
    /* Of a tree that was estimated from a call graph; or NULL. A view that changes stacks has none.
     */
    GArray *corrections;
} ff_column;

typedef struct ff_profile {
    ff_run run;
    ff_notices *notices;
    ff_frames frames;

    ff_node *nodes;
    uint32_t node_count;
    size_t node_capacity;
    ff_index children; /* by parent and frame */

    ff_column columns[FF_MAX_COLUMNS];
    int column_count;
    int default_column;

    ff_sequence *sequence; /* NULL unless the order was asked for */

    /* In a comparison, column i is "after" and column i + pair_offset is the same metric "before",
     * and `baseline` is the earlier run. Otherwise 0. */
    int pair_offset;
    ff_run baseline;

    bool reversed; /* stacks start at the function that ran and go on to its callers */
    bool frames_are_modules;

    /* The same stacks before the views that only change how they look, or NULL. */
    struct ff_profile *unshaped;
} ff_profile;

/* What findings are made of, so that --min-percent or --reverse changes none. */
static inline const ff_profile *ff_profile_unshaped(const ff_profile *profile)
{
    return profile->unshaped ? profile->unshaped : profile;
}

ff_profile *ff_profile_new(void);

/* A profile with no frames and no stacks, and all else as in `model`. */
ff_profile *ff_profile_new_like(const ff_profile *model, GError **error);

/* A view that changes nothing shares its input. A shared profile is never changed. */
ff_profile *ff_profile_ref(const ff_profile *profile);
void ff_profile_unref(ff_profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_profile, ff_profile_unref)

/* Adds a column of zeros, at any time. Returns its number, or -1. */
int ff_profile_add_metric(ff_profile *profile, ff_metric metric, GError **error);

/* Later columns move down by one. Not for a comparison. */
void ff_profile_remove_metric(ff_profile *profile, int column);

/* Makes the second half of the columns "before", and the first "after". */
bool ff_profile_add_baseline_columns(ff_profile *profile, GError **error);

/* The child of `parent` with this frame, which is added if it is new. FF_NONE on failure, and
 * also if either argument is FF_NONE, so that calls can be chained. */
uint32_t ff_profile_child(ff_profile *profile, uint32_t parent, uint32_t frame, GError **error);

#define FF_NO_STACK "(no stack)"

/* Where the weight meant for `node` goes: to it, or, as the root takes none, to a synthetic child
 * of the root called `stand_in`. FF_NONE as above. */
uint32_t ff_profile_off_root(ff_profile *profile, uint32_t node, const char *stand_in,
                             GError **error);

#define FF_MAX_PATHS 32

typedef struct {
    uint32_t node;
    size_t next, end; /* the steps still to take, in an array of frames */
} ff_path;

/* Takes the steps of up to FF_MAX_PATHS paths as ff_profile_child would, leaving each `node` at its
 * path's end. In a large tree every step waits for memory; this way the paths wait together. */
bool ff_profile_follow(ff_profile *profile, ff_path *paths, size_t count, const uint32_t *frames,
                       GError **error);

/* Adds to a node's self weight. False, with the error left as it is, if `node` is FF_NONE. */
bool ff_profile_add(ff_profile *profile, uint32_t node, int column, int64_t weight, GError **error);

void ff_profile_correct(ff_profile *profile, int column, ff_correction correction);
void ff_column_scale_corrections(ff_column *column, double factor);

/* Multiplies a column, to bring it to a finer unit. */
bool ff_profile_scale(ff_profile *profile, int column, int64_t factor, GError **error);

/* The number of metrics: a comparison has two columns for each. */
static inline int ff_profile_metric_count(const ff_profile *profile)
{
    return profile->pair_offset ? profile->pair_offset : profile->column_count;
}

static inline const ff_frame *ff_profile_frame(const ff_profile *profile, uint32_t node)
{
    return &profile->frames.items[profile->nodes[node].frame];
}

/* The column with this name, or -1. "time", "alloc" and "live" find other formats' names too. */
int ff_profile_find_metric(const ff_profile *profile, const char *name);

/* For each node, the sum of `self` over it and all below it. The caller frees the array. */
int64_t *ff_profile_totals(const ff_profile *profile, const int64_t *self, GError **error);

/* For each node, whether it or one below it has weight in any column. The caller frees the array.
 */
bool *ff_profile_weighty_nodes(const ff_profile *profile, GError **error);

/* A depth-first walk that meets every node but the root twice. Start from a zeroed ff_walk. */
typedef struct {
    uint32_t node;
    bool leaving;
} ff_walk;

static inline bool ff_walk_next(const ff_profile *profile, ff_walk *walk)
{
    const ff_node *node = &profile->nodes[walk->node];
    if (!walk->leaving && node->first_child)
        *walk = (ff_walk){node->first_child, false};
    else if (!walk->leaving)
        walk->leaving = true;
    else if (node->next_sibling)
        *walk = (ff_walk){node->next_sibling, false};
    else
        walk->node = node->parent;
    return walk->node != FF_ROOT;
}

#endif
