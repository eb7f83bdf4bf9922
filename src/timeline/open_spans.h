/* Pairs each STOP with its START. A STOP closes its own thread's latest START of that name and
 * subscript, or else the oldest. Memory follows the spans that are open. */
#ifndef FF_TIMELINE_OPEN_SPANS_H
#define FF_TIMELINE_OPEN_SPANS_H

#include "timeline/spans.h"

typedef struct {
    ff_span_name name; /* its text is clean, ends in NUL, and lasts as long as the ff_open_spans */
    int64_t start;
    uint32_t thread; /* that started it, or FF_NONE */
    void *note;      /* NULL, or the user's, which is freed with g_free() along with the span */
    GList in_all, in_name, in_thread;
} ff_open_span;

void ff_open_span_free(ff_open_span *span);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_open_span, ff_open_span_free)

/* A zeroed value is empty. */
typedef struct {
    GQueue all; /* of ff_open_span, the oldest first */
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

/* The span that ends, which is the caller's to free; NULL if none of that name is open. */
ff_open_span *ff_open_spans_stop(ff_open_spans *spans, ff_bytes text, uint32_t thread);

#endif
