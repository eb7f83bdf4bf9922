/* The command that made an explorer, in the parts from which its script writes the command for
 * each view. The file is passed on to others, so it names no folder of the sender's. */
#ifndef FF_HTML_RECIPE_H
#define FF_HTML_RECIPE_H

#include "base/json.h"

/* Stands for a pattern that would tell what a view removed. */
#define FF_WITHHELD_PATTERN "PATTERN"

typedef struct {
    json_t *inputs;  /* an array of words, as are the next two */
    json_t *reading; /* the options that choose and shape the stacks, but for --zoom */
    json_t *looks;   /* those of the picture that the explorer has no control for */
    const char *zoom;
    /* Whether that option, added to these, would act on the stacks that the explorer holds. */
    bool can_focus, can_reverse, can_zoom;
} ff_recipe;

void ff_recipe_init(ff_recipe *recipe, char *const *inputs);
void ff_recipe_clear(ff_recipe *recipe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_recipe, ff_recipe_clear)

/* The word for a file: the shortest ending that tells it from `others`, which may be NULL. */
json_t *ff_recipe_file(const char *path, char *const *others);

json_t *ff_pack_recipe(const ff_recipe *recipe);

#endif
