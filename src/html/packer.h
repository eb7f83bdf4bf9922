/* A profile on its way into the explorer: only the stacks that have weight, and their frames. */
#ifndef FF_HTML_PACKER_H
#define FF_HTML_PACKER_H

#include "html/explorer.h"
#include "html/series.h"
#include "profile/groups.h"

typedef struct {
    const ff_explorer *explorer;
    const ff_profile *profile;
    ff_notices *notices; /* discreet */
    ff_series series;
    ff_groups functions;
    /* In the page's order, the profile's numbers. Nodes are in preorder, the root first. */
    uint32_t *nodes, *frames;
    uint32_t node_count, frame_count;
    ff_names swatches; /* the distinct pairs of light and dark colour */
} ff_packer;

/* One metric's heading, legend, weights and colours; NULL on failure. */
json_t *ff_pack_metric(ff_packer *packer, int column, GError **error);

/* [[light fill, its ink, dark fill, its ink], ...], for all the swatches that were packed. */
json_t *ff_pack_swatches(const ff_packer *packer);

#endif
