/* One of a speedscope file's profiles: a list of weighted stacks, or of the times at which frames
 * open and close. */
#ifndef FF_IMPORT_SPEEDSCOPE_THREAD_H
#define FF_IMPORT_SPEEDSCOPE_THREAD_H

#include "base/json.h"
#include "import/sink.h"

typedef struct {
    ff_sink *sink;
    const uint32_t *frames; /* by their places in the file */
    size_t frame_count;
    double origin; /* when the file's earliest profile starts, in nanoseconds */

    const json_t *json;
    size_t place;    /* among the profiles */
    uint32_t number; /* in the sink */
    int column;
    int64_t unit_ns;    /* 0 if its values are not times; the column holds nanoseconds */
    bool counts_stacks; /* its weights are lost */

    /* What reading finds. */
    int64_t samples;
    size_t flaws;
    char *first_flaw; /* the caller frees it */
} ff_speedscope_thread;

/* Both pass over what is flawed, and count it. */
bool ff_speedscope_read_samples(ff_speedscope_thread *thread, GError **error);
bool ff_speedscope_read_events(ff_speedscope_thread *thread, GError **error);

#endif
