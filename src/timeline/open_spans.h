/* Pairs each STOP with its START. A STOP closes its own thread's latest START of that name and
 * subscript, or else the oldest. Memory follows the spans that are open. */
#ifndef FF_TIMELINE_OPEN_SPANS_H
#define FF_TIMELINE_OPEN_SPANS_H

#include "timeline/activity.h"
#include "timeline/spans.h"

typedef struct {
    ff_span_name name; /* its text is clean, ends in NUL, and lasts as long as the ff_open_spans */
    int64_t start;
    uint32_t thread; /* that started it, or FF_NONE */
    bool has_note;
    union {
        ff_account account; /* its thread's, at the start */
        uint32_t lane;      /* in an exported trace */
    } note;                 /* an observer's */
    GList in_all, in_name, in_thread;
} ff_open_span;

/* A zeroed value is empty. */
typedef struct {
    GQueue all;     /* of ff_open_span, the oldest first */
    GList *stopped; /* spans to use again, chained by `next` of their `in_all` */
    ff_names names;
    GQueue *buckets; /* a GHashTable would allocate twice for each of millions of spans */
    size_t bucket_count;
    const char *guessed; /* a name that was open twice with no thread to tell which stopped */
} ff_open_spans;

void ff_open_spans_clear(ff_open_spans *spans);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_open_spans, ff_open_spans_clear)

/* `text` is what follows the prefix. Lends the new span. NULL on failure. */
ff_open_span *ff_open_spans_start(ff_open_spans *spans, ff_bytes text, uint32_t thread,
                                  int64_t time, GError **error);

/* Lends the span that ends, until the next starts. NULL if none of that name is open. */
const ff_open_span *ff_open_spans_stop(ff_open_spans *spans, ff_bytes text, uint32_t thread);

#endif
