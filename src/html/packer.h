/* A profile on its way into the explorer: only the stacks that have weight, and their frames. */
#ifndef FF_HTML_PACKER_H
#define FF_HTML_PACKER_H

#include "html/arrays.h"
#include "profile/groups.h"
#include "scene/colour.h"

typedef struct {
    const ff_profile *profile;
    ff_arrays arrays;
    ff_groups functions;
    /* In the explorer's order, the profile's numbers. Nodes are in preorder, the root first. */
    uint32_t *nodes, *frames;
    uint32_t node_count, frame_count;
    uint32_t *frame_places; /* by the profile's frame: its place in `frames`, plus one */
    ff_names swatches;      /* the distinct pairs of light and dark colour */
    GError *failure;        /* the first in adding a swatch */
} ff_packer;

bool ff_packer_init(ff_packer *packer, const ff_profile *profile, GError **error);
void ff_packer_clear(ff_packer *packer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_packer, ff_packer_clear)

static inline const ff_frame *ff_packer_frame(const ff_packer *packer, uint32_t place)
{
    return &packer->profile->frames.items[packer->frames[place]];
}

static inline uint32_t ff_packer_function(const ff_packer *packer, uint32_t place)
{
    return packer->functions.of_frame[packer->frames[place]];
}

/* Adds the tree's shape and its frames to the object `data`. `source_url` may be NULL. */
bool ff_pack_tree(ff_packer *packer, const char *source_url, json_t *data, GError **error);

/* The number of the swatch that has these two colours. ff_pack_swatches() tells of a failure. */
int64_t ff_packer_swatch(ff_packer *packer, ff_colour light, ff_colour dark);

/* Adds all the swatches so far to `data`, each as [light fill, its ink, dark fill, its ink]. */
bool ff_pack_swatches(const ff_packer *packer, json_t *data, GError **error);

#endif
