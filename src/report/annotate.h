#ifndef FF_REPORT_ANNOTATE_H
#define FF_REPORT_ANNOTATE_H

#include "profile/profile.h"
#include "report/report.h"

/* A file as the profile recorded it, and its path within its project or package. */
typedef struct {
    ff_bytes recorded, relative;
    bool is_own;
} ff_source_file;

typedef struct {
    const bool *chosen; /* by frame: those of one function; NULL for those with most blame */
    int limit;          /* of those; 0 for all that have any */

    /* A file's lines, as clean text, and the name under which it was found. Any error
     * but FF_ERROR_LIMIT becomes a note. */
    GPtrArray *(*read)(ff_source_file file, char **found_as, void *data, GError **error);
    void *data;
} ff_annotation;

/* The source of some functions, with costs beside the lines. The profile keeps its sampled lines.
 */
ff_report *ff_report_annotate(const ff_profile *profile, int column,
                              const ff_annotation *annotation, GError **error);

#endif
