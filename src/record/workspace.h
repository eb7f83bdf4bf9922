/* The temporary folder that a profiler works in, and the way of its profiles out of there. */
#ifndef FF_RECORD_WORKSPACE_H
#define FF_RECORD_WORKSPACE_H

#include "base/error.h"

/* The paths are absolute. */
typedef struct {
    char *scratch;  /* holds the others */
    char *profiles; /* a folder for all that the profiler writes; empty before each run */
    char *hook;     /* the file that the profiler needs, or NULL */
} ff_workspace;

ff_workspace *ff_workspace_new(GError **error);

/* Removes the folder. */
void ff_workspace_free(ff_workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_workspace, ff_workspace_free)

/* `name` is below the scratch folder. */
bool ff_workspace_add_hook(ff_workspace *workspace, const char *name, const char *text,
                           GError **error);

/* The profiles that a run left, one for each process or thread. There may be none. */
GStrv ff_workspace_profiles(const ff_workspace *workspace, const char *extension);

/* Moves them to one new file, STEM.EXTENSION or else STEM.2.EXTENSION and so on, and returns its
 * path. Several are summed in pprof's format. A `transcript` goes beside it, as a .txt. */
char *ff_keep_profiles(GStrv profiles, const char *stem, const char *extension,
                       const GString *transcript, GError **error);

/* Makes a new folder, named in the same way. */
char *ff_make_new_folder(const char *stem, const char *extension, GError **error);

#endif
