/* The threads and stacks of one chunk's events, each worked out once. */
#ifndef FF_IMPORT_JFR_STACKS_H
#define FF_IMPORT_JFR_STACKS_H

#include "import/jfr/value.h"
#include "import/sink.h"

typedef struct {
    ff_sink *sink;
    struct ff_jfr_meaning *meanings; /* by constant */
    uint32_t *frames;
    size_t frame_capacity;
    bool met_truncated;
} ff_jfr_stacks;

/* The chunk has all its constants. Clear `stacks` whatever the result. */
bool ff_jfr_stacks_init(ff_jfr_stacks *stacks, ff_sink *sink, const ff_jfr_chunk *chunk,
                        GError **error);
void ff_jfr_stacks_clear(ff_jfr_stacks *stacks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_jfr_stacks, ff_jfr_stacks_clear)

/* The thread's number in the sink. FF_NONE on failure. */
uint32_t ff_jfr_thread(ff_jfr_stacks *stacks, ff_jfr_value thread, GError **error);

/* The node where a stack trace on that thread ends. FF_NONE on failure, and if `thread` is. */
uint32_t ff_jfr_stack(ff_jfr_stacks *stacks, uint32_t thread, ff_jfr_value trace, GError **error);

#endif
