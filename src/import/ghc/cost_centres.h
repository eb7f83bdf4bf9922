/* An eventlog's cost centres, and the stacks of them that its samples and censuses have. */
#ifndef FF_IMPORT_GHC_COST_CENTRES_H
#define FF_IMPORT_GHC_COST_CENTRES_H

#include "base/input.h"
#include "profile/profile.h"

/* GHC keeps this many frames from the leaf, and does not say whether there were more. */
#define FF_GHC_DEEPEST_STACK 255

/* Set the first two fields and zero the rest. */
typedef struct {
    ff_profile *profile;
    unsigned flags_dropped; /* from every frame */
    ff_names frames;        /* by the four bytes of an id */
    int64_t undefined;
} ff_cost_centres;

void ff_cost_centres_clear(ff_cost_centres *centres);

/* From the payload of an FF_EVENT_COST_CENTRE. */
bool ff_cost_centres_define(ff_cost_centres *centres, ff_bytes payload, GError **error);

/* `bytes` start with a u8 depth, and go on with that many ids. False if some are missing. */
bool ff_cost_centres_find_ids(ff_bytes bytes, ff_bytes *ids);

/* The node of such ids, below MAIN's. FF_NONE on failure. */
uint32_t ff_cost_centres_node(ff_cost_centres *centres, uint32_t main_node, ff_bytes ids,
                              GError **error);

void ff_cost_centres_note_damage(const ff_cost_centres *centres, const ff_input *input);

#endif
