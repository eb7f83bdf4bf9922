/* Where readers put what they find. A reader of samples or events says `sample`, or `enter` and
 * `leave`; the sink keeps what the options ask for, sums it into the tree, and keeps its order if
 * that is wanted. A format that arrives as a tree adds to `profile` itself.
 *
 * Times are nanoseconds since the recording's first sample, or an eventlog's own. */
#ifndef FF_IMPORT_SINK_H
#define FF_IMPORT_SINK_H

#include "import/selection.h"

/* The thread of samples that name none. */
#define FF_NO_THREAD 0U

/* Stands for a frame that a damaged file has lost. */
#define FF_UNREADABLE_FRAME "(unreadable frame)"

/* Only `title` is needed. The next four become labels: thread, tid, process and pid. */
typedef struct {
    ff_bytes title; /* tells it from all others, and names its lane, and its root under --threads */
    ff_bytes name, id, process, process_id;
    ff_bytes usual_root; /* its root without --threads; if empty it has none */
    ff_bytes own_root;   /* its root with --threads, if that is not the title */
} ff_thread;

typedef struct {
    uint32_t thread;

    /* The stack is `frames`, outermost first, below `stack`. A reader that resolves stacks itself
     * goes down from ff_sink_root() with ff_profile_child(); FF_ROOT stands for that root. */
    uint32_t stack;
    const uint32_t *frames;
    size_t depth;

    int64_t time;     /* or FF_NO_TIME */
    int64_t duration; /* 0 for an instant */

    /* By column. They count whole if `time` is in range. That of the clock's column is not read. */
    int64_t weights[FF_MAX_COLUMNS];

    const ff_sample_label *labels;
    size_t label_count;
} ff_sample;

typedef struct {
    ff_profile *profile;
    const ff_import_options *options;

    /* The rest is the sink's own. */
    ff_time_filter times;
    bool counts_from_first_sample;
    ff_label_filter labels;
    bool met_labels;
    int clock_column; /* or -1 */
    ff_names titles;  /* of the threads, in the order of their numbers */
    struct ff_sink_thread *threads;
    size_t thread_capacity;
} ff_sink;

/* Borrows both. With `own_range`, the reader interprets --from and --to and captions them. Clear
 * the sink whatever the result. */
bool ff_sink_init(ff_sink *sink, ff_profile *profile, const ff_import_options *options,
                  bool own_range, GError **error);

/* Fails if the options kept nothing. */
bool ff_sink_finish(ff_sink *sink, GError **error);
void ff_sink_clear(ff_sink *sink);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_sink, ff_sink_clear)

/* For a reader with its own range: keeps only these periods, one or more, in order and apart. */
bool ff_sink_keep_periods(ff_sink *sink, const ff_period *periods, size_t count, GError **error);

/* Makes `column`, a metric of time, the clock's: it receives the wanted part of each duration,
 * rounded down to its unit. Without one, entering and leaving add no weight. */
void ff_sink_set_clock(ff_sink *sink, int column);

/* The thread's number; it is added if its title is new. FF_NONE on failure. --capability goes by
 * `id`. */
uint32_t ff_sink_thread(ff_sink *sink, const ff_thread *thread, GError **error);

/* The node that the thread's stacks start from. FF_NONE on failure. */
uint32_t ff_sink_root(ff_sink *sink, uint32_t thread, GError **error);

/* Whether an instant's sample could be kept. It lets a reader pass over the stack of one that
 * cannot; it need not be asked. */
bool ff_sink_wants(ff_sink *sink, uint32_t thread, int64_t time);

/* False, with the error left as it is, if the sample's thread or stack is FF_NONE. */
bool ff_sink_sample(ff_sink *sink, const ff_sample *sample, GError **error);

/* A thread's time goes to the innermost frame that it has entered and not left. Each thread's calls
 * come in order of time; a time that runs back counts as the last one. Leaving with nothing entered
 * does nothing. False, with the error left as it is, if `thread` or `frame` is FF_NONE. */
bool ff_sink_enter(ff_sink *sink, uint32_t thread, int64_t time, uint32_t frame, GError **error);
bool ff_sink_leave(ff_sink *sink, uint32_t thread, int64_t time, GError **error);

/* The node of that innermost frame, or FF_NONE. */
uint32_t ff_sink_entered(const ff_sink *sink, uint32_t thread);

/* A moment that a flame chart points out. */
void ff_sink_marker(ff_sink *sink, int64_t time, ff_bytes text);

#endif
