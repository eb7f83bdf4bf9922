/* A profile without the stacks that have no weight in one metric. Of a GHC report's, that leaves
 * one in fifty. */
#ifndef FF_BLAME_WEIGHED_H
#define FF_BLAME_WEIGHED_H

#include "profile/profile.h"

/* It has that one column, and is only to be read. */
typedef struct {
    ff_profile profile; /* borrows all that it points to */
    ff_node *nodes;     /* NULL if it has the whole tree, as there was little to leave out */
    int64_t *self;
} ff_weighed;

/* Clear `weighed` whatever the result. */
bool ff_weighed_init(ff_weighed *weighed, const ff_profile *whole, int column, GError **error);
void ff_weighed_clear(ff_weighed *weighed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_weighed, ff_weighed_clear)

#endif
