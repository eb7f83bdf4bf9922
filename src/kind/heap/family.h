/* A leak may be spread over many bands, of which none stands out. They are then taken as one, and
 * named by what they share. */
#ifndef FF_KIND_HEAP_FAMILY_H
#define FF_KIND_HEAP_FAMILY_H

#include "profile/heap.h"

/* What bands may share, the most telling first. */
typedef enum {
    FF_SHARE_FUNCTION,
    FF_SHARE_STEM, /* the start of their names */
    FF_SHARE_CALLER,
    FF_SHARE_MODULE,
    FF_SHARE_NOTHING,
    FF_TRAITS
} ff_trait;

/* A zeroed value has no members. */
typedef struct {
    bool *members; /* by band */
    size_t count;
    ff_trait trait;
    uint32_t band;         /* the member that gained most */
    const ff_frame *frame; /* the function or caller that they share, or NULL */
    char *name;            /* "handler*" */
} ff_family;

/* Finds the family that has most of what the small bands gained. It also takes in the bands that
 * have its trait and gained nothing, so that noise does not add up to growth. */
bool ff_find_family(const ff_heap *heap, ff_family *family, GError **error);
void ff_family_clear(ff_family *family);

static inline bool ff_family_has(const ff_family *family, uint32_t band)
{
    return family->count && family->members[band];
}

#endif
