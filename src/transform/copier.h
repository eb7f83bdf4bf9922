/* Builds one profile from another's frames and weights; every transform is a loop around this. */
#ifndef FF_TRANSFORM_COPIER_H
#define FF_TRANSFORM_COPIER_H

#include "profile/profile.h"

typedef struct {
    const ff_profile *from;
    ff_profile *to;   /* a reference */
    uint32_t *frames; /* by frame of `from`: its number in `to`, or FF_NONE until first needed */
    uint32_t *nodes;  /* by node of `from`: where it went; the transform fills this */
    int columns[FF_MAX_COLUMNS];         /* by column of `to`: the column of `from`, or -1 */
    struct ff_destination *destinations; /* by node of `from`, if that has a sequence */
} ff_copier;

/* Copies into `to`, or if that is NULL into a new profile like `from`, column for column. */
bool ff_copier_init(ff_copier *copier, const ff_profile *from, ff_profile *to, GError **error);
void ff_copier_clear(ff_copier *copier);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_copier, ff_copier_clear)

/* The number in `to` of the frame of `from`'s node. FF_NONE on failure. */
uint32_t ff_copier_frame(ff_copier *copier, uint32_t node, GError **error);

/* The child of `to`'s `parent` that has the frame of `from`'s node. FF_NONE on failure. */
uint32_t ff_copier_child(ff_copier *copier, uint32_t parent, uint32_t node, GError **error);

/* Puts `from`'s node at `to`'s `target`: records that, and adds its self weights. Weight for the
 * root goes to a frame that says it has none left. */
bool ff_copier_place(ff_copier *copier, uint32_t node, uint32_t target, GError **error);

/* The same for a node whose frame goes: `target` takes its costs, but not its calls. */
bool ff_copier_dissolve(ff_copier *copier, uint32_t node, uint32_t target, GError **error);

/* Copies every node below the place of its parent. */
bool ff_copier_copy_all(ff_copier *copier, GError **error);

/* Hands over a new profile that was copied column for column, with the sequence if there is one. */
ff_profile *ff_copier_finish(ff_copier *copier, GError **error);

/* A copy that the caller may change, since no one shares it. */
ff_profile *ff_profile_copy(const ff_profile *profile, GError **error);

static inline uint32_t ff_copier_parent(const ff_copier *copier, uint32_t node)
{
    return copier->nodes[copier->from->nodes[node].parent];
}

#endif
