/* Where a command's result goes: the files named with -o, and standard output. */
#ifndef FF_CLI_TARGETS_H
#define FF_CLI_TARGETS_H

#include "output/writers.h"

typedef struct {
    char *path; /* "-" is standard output */
    const ff_writer *writer;
    bool is_unnamed;     /* the user did not choose it */
    const char *preface; /* written first, or NULL; borrowed */
} ff_target;

/* An array of ff_target. */
typedef GArray ff_targets;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_targets, g_array_unref)

static inline ff_target *ff_target_at(const ff_targets *targets, guint place)
{
    return &g_array_index(targets, ff_target, place);
}

ff_targets *ff_targets_new(void);
ff_target *ff_targets_add(ff_targets *targets, const char *path, const ff_writer *writer);

/* Where the last extension of the file's name starts, or else the end. */
size_t ff_stem_length(const char *path);

/* Reads -o and --format, before any work is done. The command can make `forms`, and `usual` is
 * what it prints if no file takes its place. */
ff_targets *ff_targets_plan(const ff_job *job, unsigned forms, ff_form usual, GError **error);

/* The forms that the targets are written from. */
unsigned ff_targets_forms(const ff_targets *targets);

/* Writes all of the files or none, and never over a file that the job reads. */
bool ff_targets_write(const ff_targets *targets, const ff_job *job, const ff_result *result,
                      GError **error);

#endif
