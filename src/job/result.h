/* What a command made, in memory, and the one way from a study to that. */
#ifndef FF_JOB_RESULT_H
#define FF_JOB_RESULT_H

#include "job/study.h"

typedef struct {
    char *location;
    char *lines; /* around it, with their numbers; NULL if there is no excerpt */
} ff_source_excerpt;

/* Owns all that it points to. A zeroed value is empty. */
typedef struct {
    ff_study *study; /* NULL if the command has no picture */
    ff_scene *scene;
    char *html;         /* the explorer */
    GPtrArray *layouts; /* for any other page: scenes of the picture, ever narrower */
    ff_report *report;
    ff_source_excerpt cause; /* of the first finding, for a report */
    ff_profile *profile;
    int column;
} ff_result;

void ff_result_clear(ff_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_result, ff_result_clear)

static inline size_t ff_result_part_count(const ff_result *result)
{
    return result->study ? result->study->part_count : 1;
}

/* Makes the forms that the study's job wants, of its next part, in place of those of the last.
 * Call it once for each part. It does nothing to a result with no study. */
bool ff_present(ff_result *result, GError **error);

/* Moves the table of a part to the end of `*whole`, which starts as NULL. */
void ff_result_gather_table(ff_result *result, ff_report **whole);

#endif
