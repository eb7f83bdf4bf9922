/* Where a command's result goes: the files named with -o, and standard output. */
#ifndef FF_JOB_TARGETS_H
#define FF_JOB_TARGETS_H

#include "job/kinds.h"

typedef struct {
    char *path; /* "-" is standard output */
    const ff_kind *kind;
} ff_target;

/* An array of ff_target. */
typedef GArray ff_targets;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_targets, g_array_unref)

ff_targets *ff_targets_new(void);
void ff_targets_add(ff_targets *targets, const char *path, const ff_kind *kind);

/* The format called `name` among `families`; or NULL, with a list of those that there are. */
const ff_kind *ff_kind_find(const char *name, unsigned families, GError **error);

/* Reads -o and --format, before any work is done. The command can write `families`, and `usual` is
 * what it prints if no file takes its place. */
ff_targets *ff_targets_plan(const ff_job *job, unsigned families, ff_family usual, GError **error);

bool ff_targets_want(const ff_targets *targets, ff_family family);

/* Writes all of the files or none, and never over one of the job's inputs. */
bool ff_targets_write(const ff_targets *targets, const ff_job *job, const ff_result *result,
                      GError **error);

/* `name` with whatever does not belong in a file's name turned into dashes. */
char *ff_file_name_part(const char *name);

#endif
