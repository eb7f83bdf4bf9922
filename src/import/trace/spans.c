#include "import/trace/spans.h"

#include "base/memory.h"

/* How far down the open events an end looks for its name. */
#define MATCHING_DEPTH 100U

/* Writers round starts and durations apart, so an overlap of this much means nothing. */
#define ROUNDING_NS 1000

#define MOVES_FOR_EACH_SPAN 8U

/* N events that all overlap are split N² times. */
#define MAX_SPLITS 10000000U

bool ff_trace_spans_add(ff_trace_spans *spans, ff_trace_span span, GError **error)
{
    if (!FF_RESERVE(spans->spans, spans->span_capacity, spans->span_count + 1, error))
        return false;
    spans->spans[spans->span_count++] = span;
    return true;
}

bool ff_trace_spans_add_edge(ff_trace_spans *spans, ff_trace_edge edge, GError **error)
{
    if (!FF_RESERVE(spans->edges, spans->edge_capacity, spans->edge_count + 1, error))
        return false;
    spans->edges[spans->edge_count++] = edge;
    return true;
}

void ff_trace_spans_clear(ff_trace_spans *spans)
{
    g_free(spans->spans);
    g_free(spans->edges);
    *spans = (ff_trace_spans){0};
}

static bool holds(const ff_trace_span *outer, const ff_trace_span *inner)
{
    return outer->start <= inner->start && inner->end <= outer->end;
}

/* Of two complete events with the same times, the outer is the first in the file, unless the writer
 * puts each event down when it ends, as the thread's other events show. */
static void put_callers_first(ff_trace_spans *spans)
{
    int64_t votes = 0;
    for (size_t i = 1; i < spans->span_count; i++) {
        if (holds(&spans->spans[i], &spans->spans[i - 1]))
            votes++;
        if (holds(&spans->spans[i - 1], &spans->spans[i]))
            votes--;
    }
    for (size_t i = 0; votes > 0 && i < spans->span_count; i++)
        spans->spans[i].order = UINT32_MAX - spans->spans[i].order;
}

static int compare(int64_t a, int64_t b)
{
    if (a == b)
        return 0;
    return a < b ? -1 : 1;
}

static int by_time(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return compare(((const ff_trace_edge *)a)->time, ((const ff_trace_edge *)b)->time);
}

static int outer_first(const void *first, const void *second, G_GNUC_UNUSED void *data)
{
    const ff_trace_span *a = first;
    const ff_trace_span *b = second;
    if (a->start != b->start)
        return compare(a->start, b->start);
    if (a->end != b->end)
        return compare(b->end, a->end);
    return compare(a->order, b->order);
}

/* Most writers' events are nearly in order, and then insertion is several times as fast. */
static void sort_spans(ff_trace_span *spans, size_t count)
{
    size_t moves = 0;
    for (size_t i = 1; i < count; i++) {
        ff_trace_span span = spans[i];
        size_t at = i;
        for (; at > 0 && outer_first(&spans[at - 1], &span, NULL) > 0; at--)
            spans[at] = spans[at - 1];
        spans[at] = span;
        moves += i - at;
        if (moves > MOVES_FOR_EACH_SPAN * count) {
            ff_sort(spans, count, sizeof *spans, outer_first, NULL);
            return;
        }
    }
}

static bool is_end(const ff_trace_edge *edge)
{
    return edge->frame == FF_NONE;
}

static bool has_an_end_for_each_begin(const ff_trace_spans *spans)
{
    size_t ends = 0;
    for (size_t i = 0; i < spans->edge_count; i++)
        if (is_end(&spans->edges[i]))
            ends++;
    return 2 * ends == spans->edge_count;
}

static int64_t last_time(const ff_trace_spans *spans)
{
    int64_t last = INT64_MIN;
    for (size_t i = 0; i < spans->edge_count; i++)
        last = MAX(last, spans->edges[i].time);
    for (size_t i = 0; i < spans->span_count; i++) {
        const ff_trace_span *span = &spans->spans[i];
        last = MAX(last, span->end == FF_UNFINISHED ? span->start : span->end);
    }
    return last;
}

static void end_unfinished(ff_trace_spans *spans, ff_trace_misfits *misfits)
{
    int64_t last = last_time(spans);
    for (size_t i = 0; i < spans->span_count; i++) {
        if (spans->spans[i].end == FF_UNFINISHED) {
            spans->spans[i].end = last;
            misfits->never_ended++;
        }
    }
}

/* The innermost open event that `end` can close, counted from 1; or 0. */
static size_t find_begin(const ff_trace_edge *open, size_t depth, const ff_trace_edge *end)
{
    for (size_t level = depth; level > 0 && depth - level < MATCHING_DEPTH; level--)
        if (end->name == FF_NONE || open[level - 1].name == end->name)
            return level;
    return 0;
}

/* An event of no length, whose end was written before its begin. */
static bool is_swapped_pair(const ff_trace_spans *spans, size_t at)
{
    if (at + 1 == spans->edge_count)
        return false;
    const ff_trace_edge *end = &spans->edges[at];
    const ff_trace_edge *next = end + 1;
    return !is_end(next) && next->time == end->time && next->name == end->name;
}

static bool close_at(ff_trace_spans *spans, ff_trace_edge begin, int64_t time, GError **error)
{
    return ff_trace_spans_add(spans, (ff_trace_span){begin.time, time, begin.frame, begin.order},
                              error);
}

/* Turns begins and ends into spans. The format lets an end have any name, but where some events
 * are lost, names are all there is to go by. */
static bool pair_edges(ff_trace_spans *spans, ff_trace_misfits *misfits, GError **error)
{
    ff_sort(spans->edges, spans->edge_count, sizeof *spans->edges, by_time, NULL);
    bool none_lost = has_an_end_for_each_begin(spans);
    int64_t last = last_time(spans);
    ff_trace_edge *open = spans->edges; /* the stack overwrites edges that are done with */
    size_t depth = 0;
    for (size_t at = 0; at < spans->edge_count; at++) {
        ff_trace_edge edge = spans->edges[at];
        if (!is_end(&edge)) {
            open[depth++] = edge;
            continue;
        }
        size_t level = find_begin(open, depth, &edge);
        if (level == 0 && is_swapped_pair(spans, at)) {
            at++;
            continue;
        }
        if (level == 0 && none_lost)
            level = depth;
        if (level == 0) {
            misfits->never_begun++;
            continue;
        }
        if (!close_at(spans, open[level - 1], edge.time, error))
            return false;
        memmove(&open[level - 1], &open[level], (depth - level) * sizeof *open);
        depth--;
    }
    misfits->never_ended += depth;
    while (depth)
        if (!close_at(spans, open[--depth], last, error))
            return false;
    return true;
}

typedef struct {
    int64_t end;
    int64_t until; /* the first end of it and of those around it */
    uint32_t frame;
} open_span;

/* At each moment the stack is the events in progress, the earliest outermost. So one that outlasts
 * the event around it is split: it is left with that one, and entered again. */
typedef struct {
    ff_sink *sink;
    uint32_t thread;
    ff_trace_misfits *misfits;
    open_span *open;
    size_t depth, capacity;
} player;

static bool enter(player *p, int64_t start, int64_t end, uint32_t frame, GError **error)
{
    if (!FF_RESERVE(p->open, p->capacity, p->depth + 1, error))
        return false;
    int64_t until = p->depth ? MIN(end, p->open[p->depth - 1].until) : end;
    p->open[p->depth++] = (open_span){end, until, frame};
    return ff_sink_enter(p->sink, p->thread, start, frame, error);
}

static bool leave_next(player *p, GError **error)
{
    int64_t time = p->open[p->depth - 1].until;
    size_t old_depth = p->depth;
    for (; p->depth && p->open[p->depth - 1].until == time; p->depth--)
        if (!ff_sink_leave(p->sink, p->thread, time, error))
            return false;
    for (size_t level = p->depth; level < old_depth; level++) {
        open_span left = p->open[level];
        if (left.end == time)
            continue;
        if (++p->misfits->splits > MAX_SPLITS)
            return FF_FAIL(error, FF_ERROR_LIMIT,
                           "events overlap without nesting more than %u times, which is the "
                           "limit" FF_ADVICE "give work that runs side by side threads of its own",
                           MAX_SPLITS);
        if (!enter(p, time, left.end, left.frame, error))
            return false;
    }
    return true;
}

static bool leave_until(player *p, int64_t time, GError **error)
{
    while (p->depth && p->open[p->depth - 1].until <= time)
        if (!leave_next(p, error))
            return false;
    return true;
}

static bool play(player *p, const ff_trace_spans *spans, int64_t origin, GError **error)
{
    for (size_t i = 0; i < spans->span_count; i++) {
        const ff_trace_span *span = &spans->spans[i];
        int64_t start = span->start - origin;
        int64_t end = span->end - origin;
        if (!leave_until(p, start, error) || !enter(p, start, end, span->frame, error))
            return false;
        int64_t until = p->open[p->depth - 1].until;
        if (MIN(until - start, end - until) > ROUNDING_NS)
            p->misfits->overlapping++;
    }
    return leave_until(p, INT64_MAX, error);
}

bool ff_trace_spans_replay(ff_trace_spans *spans, ff_sink *sink, uint32_t thread, int64_t origin,
                           ff_trace_misfits *misfits, GError **error)
{
    end_unfinished(spans, misfits);
    put_callers_first(spans);
    if (spans->edge_count && !pair_edges(spans, misfits, error))
        return false;
    sort_spans(spans->spans, spans->span_count);
    player p = {.sink = sink, .thread = thread, .misfits = misfits};
    bool played = play(&p, spans, origin, error);
    g_free(p.open);
    ff_trace_spans_clear(spans);
    return played;
}
