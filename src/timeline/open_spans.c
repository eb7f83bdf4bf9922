#include "timeline/open_spans.h"

#include "base/memory.h"
#include "base/text.h"

/* Is no thread's number, nor FF_NONE. */
#define ANY_THREAD (-1)

#define FIRST_BUCKETS 64

/* The open spans of this name and subscript, on this thread or on any, the oldest first; and others
 * whose hash is the same. */
static GQueue *bucket_of(const ff_open_spans *spans, ff_span_name name, int64_t thread)
{
    const uint64_t mixer = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t key =
        ((uint64_t)name.number << 33 ^ (uint64_t)thread) * mixer + (uint64_t)name.subscript;
    size_t half = spans->bucket_count / 2;
    size_t place = (key * mixer >> 32) & (half - 1);
    return &spans->buckets[thread == ANY_THREAD ? place : half + place];
}

static ff_open_span *find(const GList *link, bool backward, ff_span_name name, int64_t thread)
{
    for (; link; link = backward ? link->prev : link->next) {
        ff_open_span *span = link->data;
        if (span->name.number == name.number && span->name.subscript == name.subscript &&
            (thread == ANY_THREAD || span->thread == thread))
            return span;
    }
    return NULL;
}

static void enqueue(ff_open_spans *spans, ff_open_span *span)
{
    span->in_name = (GList){.data = span};
    span->in_thread = (GList){.data = span};
    g_queue_push_tail_link(bucket_of(spans, span->name, ANY_THREAD), &span->in_name);
    g_queue_push_tail_link(bucket_of(spans, span->name, span->thread), &span->in_thread);
}

static bool make_room(ff_open_spans *spans, GError **error)
{
    if (2 * (size_t)spans->all.length < spans->bucket_count)
        return true;
    size_t count = MAX(2 * spans->bucket_count, FIRST_BUCKETS);
    GQueue *buckets = FF_NEW(GQueue, count, error);
    if (!buckets)
        return false;
    g_free(spans->buckets);
    spans->buckets = buckets;
    spans->bucket_count = count;
    for (const GList *link = spans->all.head; link; link = link->next)
        enqueue(spans, link->data);
    return true;
}

static ff_open_span *unused_span(ff_open_spans *spans)
{
    GList *link = spans->stopped;
    if (!link)
        return g_new(ff_open_span, 1);
    spans->stopped = link->next;
    return link->data;
}

void ff_open_spans_clear(ff_open_spans *spans)
{
    while (spans->all.head)
        g_free(g_queue_pop_head_link(&spans->all)->data);
    while (spans->stopped)
        g_free(unused_span(spans));
    ff_names_clear(&spans->names);
    g_clear_pointer(&spans->buckets, g_free);
}

static uint32_t find_name(const ff_open_spans *spans, ff_bytes text)
{
    uint32_t number = ff_names_find(&spans->names, text);
    if (number != FF_NONE)
        return number;
    g_autofree char *clean = ff_text_clean(text);
    return ff_names_find(&spans->names, ff_bytes_of(clean));
}

static uint32_t add_name(ff_open_spans *spans, ff_bytes text, GError **error)
{
    uint32_t number = ff_names_find(&spans->names, text);
    if (number != FF_NONE)
        return number;
    g_autofree char *clean = ff_text_clean(text);
    return ff_names_add(&spans->names, ff_bytes_of(clean), error);
}

ff_open_span *ff_open_spans_start(ff_open_spans *spans, ff_bytes text, uint32_t thread,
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
    ff_span_name name = ff_span_name_parse(text);
    uint32_t number = add_name(spans, name.name, error);
    if (number == FF_NONE || !make_room(spans, error))
        return NULL;
    const ff_name *kept = &spans->names.items[number];
    ff_open_span *span = unused_span(spans);
    span->name =
        (ff_span_name){{kept->text, kept->length}, name.subscript, name.has_subscript, number};
    span->start = time;
    span->thread = thread;
    span->has_note = false;
    span->in_all = (GList){.data = span};
    g_queue_push_tail_link(&spans->all, &span->in_all);
    enqueue(spans, span);
    return span;
}

const ff_open_span *ff_open_spans_stop(ff_open_spans *spans, ff_bytes text, uint32_t thread)
{
    ff_span_name name = ff_span_name_parse(text);
    name.number = find_name(spans, name.name);
    if (name.number == FF_NONE || spans->all.length == 0)
        return NULL;
    GQueue *named = bucket_of(spans, name, ANY_THREAD);
    ff_open_span *oldest = find(named->head, false, name, ANY_THREAD);
    if (!oldest)
        return NULL;
    GQueue *own = bucket_of(spans, name, thread);
    ff_open_span *span = find(own->tail, true, name, thread);
    if (!span) {
        span = oldest;
        own = bucket_of(spans, name, span->thread);
    }
    if (thread == FF_NONE && find(named->tail, true, name, ANY_THREAD) != oldest)
        spans->guessed = span->name.name.data;
    g_queue_unlink(own, &span->in_thread);
    g_queue_unlink(named, &span->in_name);
    g_queue_unlink(&spans->all, &span->in_all);
    span->in_all.next = spans->stopped;
    spans->stopped = &span->in_all;
    return span;
}
