/* What a writer is given. */
#ifndef FF_OUTPUT_WRITING_H
#define FF_OUTPUT_WRITING_H

#include "job/result.h"

typedef struct {
    const ff_job *job;
    const ff_result *result;
    ff_output *output;
    const char *path;     /* of the output, or NULL */
    GStrv pictures;       /* the files in which the same job's picture is, or NULL */
    ff_terminal terminal; /* that the output is shown on; zeroed for a file */
} ff_writing;

#endif
