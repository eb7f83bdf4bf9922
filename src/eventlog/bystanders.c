/* The spans' starts and ends cut the log into pieces. Each piece is replayed once, and a span sums
 * those that it covers. */
#include "eventlog/bystanders.h"

#include "base/memory.h"
#include "eventlog/replay.h"

#define MAX_SHARES 100000000U

/* How long a thread ran in one piece. */
typedef struct {
    uint32_t track;
    int64_t running;
} share;

typedef struct {
    const GPtrArray *spans;
    size_t *first_shares; /* by span: the first of its first piece */
    share *shares;
    size_t share_count, share_capacity;
} search;

static void search_clear(search *s)
{
    g_free(s->first_shares);
    g_free(s->shares);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(search, search_clear)

static int64_t end_of(const ff_slow_span *span)
{
    return span->timing.start + span->timing.duration;
}

/* The piece ends at the next start or end, or at FF_MAX_TIME. True if any span covers it. */
static bool begin_piece(const search *s, ff_stretch *piece)
{
    bool covered = false;
    piece->end = FF_MAX_TIME;
    for (guint i = 0; i < s->spans->len; i++) {
        const ff_slow_span *span = s->spans->pdata[i];
        if (span->timing.start == piece->start)
            s->first_shares[i] = s->share_count;
        if (span->timing.start > piece->start) {
            piece->end = MIN(piece->end, span->timing.start);
        } else if (end_of(span) > piece->start) {
            piece->end = MIN(piece->end, end_of(span));
            covered = true;
        }
    }
    return covered;
}

static bool add_shares(search *s, const ff_timeline *timeline, GError **error)
{
    size_t needed = s->share_count + timeline->active_count;
    if (needed > MAX_SHARES)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "threads ran during the slowest spans more than %u times, which is the "
                       "limit" FF_ADVICE "list fewer with --limit",
                       MAX_SHARES);
    if (!FF_RESERVE(s->shares, s->share_capacity, needed, error))
        return false;
    for (uint32_t i = 0; i < timeline->active_count; i++) {
        const ff_track *track = &timeline->tracks[timeline->active[i]];
        if (track->kind == FF_TRACK_THREAD)
            s->shares[s->share_count++] = (share){timeline->active[i], track->total};
    }
    return true;
}

static bool name_busiest(const search *s, const ff_timeline *timeline, guint place, GError **error)
{
    ff_slow_span *span = s->spans->pdata[place];
    g_autofree int64_t *running = FF_NEW(int64_t, timeline->track_count, error);
    if (!running)
        return false;
    for (size_t i = s->first_shares[place]; i < s->share_count; i++)
        if (timeline->tracks[s->shares[i].track].id != span->thread)
            running[s->shares[i].track] += s->shares[i].running;
    for (int rank = 0; rank < FF_MAX_BYSTANDERS; rank++) {
        uint32_t busiest = 0;
        for (size_t i = s->first_shares[place]; i < s->share_count; i++)
            if (running[s->shares[i].track] > running[busiest])
                busiest = s->shares[i].track;
        if (running[busiest] == 0)
            break;
        const ff_track *thread = &timeline->tracks[busiest];
        span->bystanders[rank] =
            (ff_bystander){thread->id, ff_thread_name(timeline, thread), running[busiest]};
        running[busiest] = 0;
    }
    return true;
}

static bool replay_piece(search *s, ff_replay *replay, ff_stretch piece, GError **error)
{
    const ff_timeline *timeline = ff_replay_stretch(replay, piece, 0, error);
    if (!timeline || !add_shares(s, timeline, error))
        return false;
    for (guint i = 0; i < s->spans->len; i++) {
        const ff_slow_span *span = s->spans->pdata[i];
        bool ends_here = span->timing.duration > 0 && end_of(span) == piece.end;
        if (ends_here && !name_busiest(s, timeline, i, error))
            return false;
    }
    return true;
}

bool ff_find_bystanders(ff_eventlog *log, const GPtrArray *spans, GError **error)
{
    g_auto(search) s = {.spans = spans, .first_shares = g_new0(size_t, spans->len)};
    g_autoptr(ff_replay) replay =
        ff_replay_new(log, &(ff_replay_options){.without_spans = true}, error);
    if (!replay)
        return false;
    for (ff_stretch piece = {0}; piece.start < FF_MAX_TIME; piece.start = piece.end)
        if (begin_piece(&s, &piece) && !replay_piece(&s, replay, piece, error))
            return false;
    return true;
}
