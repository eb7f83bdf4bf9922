#include "timeline/open_spans.h"

#include "base/text.h"

/* Is no thread's number, nor FF_NONE. */
#define ANY_THREAD (-1)

/* The open spans of one name and subscript, on one thread or on any. It is never empty. */
typedef struct {
    int64_t name, subscript, thread;
    GQueue spans; /* the oldest first */
} queue;

static guint hash_queue(const void *data)
{
    const queue *q = data;
    return (guint)ff_hash((ff_bytes){(const char *)q, offsetof(queue, spans)}, 0);
}

static gboolean is_same_queue(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(queue, spans)) == 0;
}

static queue *find_queue(const ff_open_spans *spans, ff_span_name name, int64_t thread)
{
    queue key = {.name = name.number, .subscript = name.subscript, .thread = thread};
    return g_hash_table_lookup(spans->queues, &key);
}

static void enqueue(ff_open_spans *spans, ff_open_span *span, int64_t thread, GList *link)
{
    queue *q = find_queue(spans, span->name, thread);
    if (!q) {
        q = g_new(queue, 1);
        *q = (queue){span->name.number, span->name.subscript, thread, G_QUEUE_INIT};
        g_hash_table_add(spans->queues, q);
    }
    link->data = span;
    g_queue_push_tail_link(&q->spans, link);
}

static void dequeue(ff_open_spans *spans, queue *q, GList *link)
{
    g_queue_unlink(&q->spans, link);
    if (q->spans.length == 0)
        g_hash_table_remove(spans->queues, q);
}

void ff_open_span_free(ff_open_span *span)
{
    if (span)
        g_free(span->note);
    g_free(span);
}

void ff_open_spans_clear(ff_open_spans *spans)
{
    while (spans->all.head)
        ff_open_span_free(g_queue_pop_head_link(&spans->all)->data);
    ff_names_clear(&spans->names);
    g_clear_pointer(&spans->queues, g_hash_table_unref);
}

static uint32_t find_name(const ff_open_spans *spans, ff_bytes text)
{
    uint32_t number = ff_names_find(&spans->names, text);
    if (number != FF_NONE)
        return number;
    g_autofree char *clean = ff_text_clean(text);
    return ff_names_find(&spans->names, ff_bytes_of(clean));
}

static bool number_name(ff_open_spans *spans, ff_span_name *name, GError **error)
{
    name->number = ff_names_find(&spans->names, name->name);
    if (name->number == FF_NONE) {
        g_autofree char *clean = ff_text_clean(name->name);
        name->number = ff_names_add(&spans->names, ff_bytes_of(clean), error);
    }
    if (name->number == FF_NONE)
        return false;
    name->name = ff_bytes_of(spans->names.items[name->number].text);
    return true;
}

ff_open_span *ff_open_spans_start(ff_open_spans *spans, ff_span_name name, uint32_t thread,
                                  int64_t time, GError **error)
{
    if (MAX(spans->all.length, spans->names.count) == FF_MAX_SPANS) {
        ff_set_error(error, FF_ERROR_LIMIT,
                     "more than %u user spans are open at once or have names of their own, which "
                     "is the limit" FF_ADVICE
                     "give each START a STOP, and put numbers before names",
                     FF_MAX_SPANS);
        return NULL;
    }
    if (!number_name(spans, &name, error))
        return NULL;
    if (!spans->queues)
        spans->queues = g_hash_table_new_full(hash_queue, is_same_queue, g_free, NULL);
    ff_open_span *span = g_new(ff_open_span, 1);
    *span = (ff_open_span){name, time, thread, .in_all.data = span};
    g_queue_push_tail_link(&spans->all, &span->in_all);
    enqueue(spans, span, ANY_THREAD, &span->in_name);
    enqueue(spans, span, thread, &span->in_thread);
    return span;
}

ff_open_span *ff_open_spans_stop(ff_open_spans *spans, ff_span_name name, uint32_t thread)
{
    name.number = find_name(spans, name.name);
    queue *named = name.number == FF_NONE ? NULL : find_queue(spans, name, ANY_THREAD);
    if (!named)
        return NULL;
    queue *own = find_queue(spans, name, thread);
    ff_open_span *span = own ? own->spans.tail->data : named->spans.head->data;
    if (thread == FF_NONE && named->spans.length > 1)
        spans->guessed = span->name.name.data;
    dequeue(spans, own ? own : find_queue(spans, name, span->thread), &span->in_thread);
    dequeue(spans, named, &span->in_name);
    g_queue_unlink(&spans->all, &span->in_all);
    return span;
}
