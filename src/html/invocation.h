/* The command that made an explorer, in the parts from which its script writes the command for
 * each view. The file is passed on to others, so it names no folder of the sender's. */
#ifndef FF_HTML_INVOCATION_H
#define FF_HTML_INVOCATION_H

#include "base/json.h"

/* Stands for a pattern that would tell what a view removed. */
#define FF_WITHHELD_PATTERN "PATTERN"

typedef struct {
    json_t *inputs;  /* an array of words, as are the next two */
    json_t *reading; /* the options that choose and shape the stacks */
    json_t *looks;   /* those of the picture that the explorer has no control for */
} ff_invocation;

void ff_invocation_init(ff_invocation *invocation, char *const *inputs);
void ff_invocation_clear(ff_invocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_invocation, ff_invocation_clear)

/* The word for a file: the shortest ending that tells it from `others`, which may be NULL. */
json_t *ff_invocation_file(const char *path, char *const *others);

json_t *ff_pack_invocation(const ff_invocation *invocation);

#endif
