/* The text of a folded stack, "outer;inner;innermost", as a way down the call tree. */
#ifndef FF_IMPORT_FOLDED_STACK_H
#define FF_IMPORT_FOLDED_STACK_H

#include "base/index.h"
#include "profile/profile.h"

/* Zero all but the first two fields. */
typedef struct {
    ff_profile *profile;
    /* Every stack ends in a semicolon, as heaptrack writes them, so no unnamed frame follows it. */
    bool are_closed;

    /* What ff_folded_stack_read appends to. The caller empties it. */
    uint32_t *frames;
    size_t frame_count, frame_capacity;

    struct ff_folded_text *texts;
    size_t text_capacity;
    ff_index text_index;
    struct ff_folded_prefix *prefixes;
    uint64_t seed;
} ff_folded_stacks;

/* Returns the node that some first frames of `text` lead to, perhaps the root, and appends the
 * other frames to `stacks->frames`. FF_NONE on failure. */
uint32_t ff_folded_stack_read(ff_folded_stacks *stacks, ff_bytes text, GError **error);

void ff_folded_stacks_clear(ff_folded_stacks *stacks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_folded_stacks, ff_folded_stacks_clear)

#endif
