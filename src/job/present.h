/* From a profile or comparison, after its views, to a picture or an HTML page. */
#ifndef FF_JOB_PRESENT_H
#define FF_JOB_PRESENT_H

#include "job/targets.h"

typedef struct {
    ff_scene *scene;
    char *page;
} ff_presentation;

/* Makes whichever of the two `targets` want. `sources` names the inputs, for the command line that
 * the page shows. */
bool ff_present(ff_presentation *presentation, ff_job *job, const ff_targets *targets,
                const ff_profile *shown, int column, char *const *sources, GError **error);
void ff_presentation_clear(ff_presentation *presentation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_presentation, ff_presentation_clear)

ff_scene *ff_present_scene(ff_job *job, const ff_profile *shown, int column, GError **error);

#endif
