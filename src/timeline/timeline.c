#include "timeline/timeline.h"

#include "base/memory.h"
#include "base/redact.h"
#include "base/text.h"
#include "base/units.h"

/* A server may label a thread anew for each request. Older labels past this are left off. */
#define TITLE_BYTES 1000

#define USUAL_GENERATIONS 2
#define THREAD_NAME_CHARACTERS 200

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static uint32_t add_track(ff_timeline *timeline, ff_track_kind kind, uint32_t id, GError **error)
{
    if (!FF_RESERVE(timeline->tracks, timeline->track_capacity, timeline->track_count + 1, error))
        return FF_NONE;
    timeline->tracks[timeline->track_count] = (ff_track){.kind = kind, .id = id, .label = FF_NONE};
    return timeline->track_count++;
}

bool ff_timeline_init(ff_timeline *timeline, uint32_t capabilities, GError **error)
{
    static const ff_track_kind fixed[FF_FIXED_TRACKS] = {[FF_GC_TRACK] = FF_TRACK_GC,
                                                         [FF_WORK_TRACK] = FF_TRACK_WORK,
                                                         [FF_MAJOR_TRACK] = FF_TRACK_MAJOR,
                                                         [FF_SYNC_TRACK] = FF_TRACK_SYNC};
    *timeline = (ff_timeline){
        .capability_count = capabilities, .generations = USUAL_GENERATIONS, .lost_from = -1};
    for (size_t i = 0; i < FF_FIXED_TRACKS; i++)
        if (add_track(timeline, fixed[i], 0, error) == FF_NONE)
            return false;
    for (uint32_t capability = 0; capability < capabilities; capability++)
        if (add_track(timeline, FF_TRACK_CAPABILITY, capability, error) == FF_NONE)
            return false;
    return true;
}

static void deactivate(ff_track *track)
{
    g_free(track->cells);
    g_free(track->bars);
    *track = (ff_track){.kind = track->kind,
                        .id = track->id,
                        .label = track->label,
                        .last_start = track->last_start};
}

static void forget_stretch(ff_timeline *timeline)
{
    /* A thread that only waited has bars without being active. */
    uint32_t unlisted = timeline->track_count;
    if (timeline->bucket_count == 0)
        unlisted = MIN(unlisted, ff_capability_track(timeline->capability_count));
    for (uint32_t track = 0; track < unlisted; track++)
        deactivate(&timeline->tracks[track]);
    for (uint32_t i = 0; i < timeline->active_count; i++)
        deactivate(&timeline->tracks[timeline->active[i]]);
    for (uint32_t i = 0; i < timeline->bucket_count; i++)
        g_free(timeline->buckets[i].marker);
    g_clear_pointer(&timeline->buckets, g_free);
    timeline->cell_count = timeline->active_count = timeline->bucket_count = 0;
    timeline->allocated = timeline->residency = 0;
}

void ff_timeline_clear(ff_timeline *timeline)
{
    forget_stretch(timeline);
    ff_run_clear(&timeline->run);
    ff_spans_clear(&timeline->spans);
    ff_index_clear(&timeline->threads);
    ff_names_clear(&timeline->label_texts);
    g_free(timeline->tracks);
    g_free(timeline->active);
    g_free(timeline->span_tracks);
    g_free(timeline->labels);
}

bool ff_timeline_reset(ff_timeline *timeline, ff_stretch stretch, uint32_t buckets, GError **error)
{
    forget_stretch(timeline);
    timeline->stretch = stretch;
    if (buckets > FF_MAX_BUCKETS)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "%u buckets are past the limit of %d" FF_ADVICE "ask for fewer", buckets,
                       FF_MAX_BUCKETS);
    buckets = (uint32_t)MIN(buckets, MAX(ff_timeline_length(timeline), 1));
    timeline->buckets = FF_NEW(ff_bucket, buckets, error);
    if (!timeline->buckets)
        return false;
    timeline->bucket_count = buckets;
    return true;
}

typedef struct {
    const ff_track *tracks;
    uint32_t id;
} thread_key;

static bool is_thread(const void *data, uint32_t track)
{
    const thread_key *key = data;
    return key->tracks[track].id == key->id;
}

static uint64_t hash_of(uint32_t id)
{
    return ff_hash((ff_bytes){(const char *)&id, sizeof id}, 0);
}

uint32_t ff_timeline_find_thread(const ff_timeline *timeline, uint32_t id)
{
    return ff_index_find(&timeline->threads, hash_of(id), is_thread,
                         &(thread_key){timeline->tracks, id});
}

static uint32_t find_or_add_thread(ff_timeline *timeline, uint32_t id, GError **error)
{
    uint32_t track = ff_timeline_find_thread(timeline, id);
    if (track != FF_NONE)
        return track;
    if (timeline->threads.count == FF_MAX_THREADS) {
        ff_set_error(error, FF_ERROR_LIMIT,
                     "the log has more than %u threads, which is the limit" FF_ADVICE
                     "end sooner with --to, or record with +RTS -l-s",
                     FF_MAX_THREADS);
        return FF_NONE;
    }
    track = add_track(timeline, FF_TRACK_THREAD, id, error);
    if (track == FF_NONE || !ff_index_add(&timeline->threads, hash_of(id), track, error))
        return FF_NONE;
    return track;
}

uint32_t ff_timeline_thread(ff_timeline *timeline, uint32_t id, GError **error)
{
    uint32_t *recent = &timeline->recent_threads[id % G_N_ELEMENTS(timeline->recent_threads)];
    if (timeline->tracks[*recent].kind == FF_TRACK_THREAD && timeline->tracks[*recent].id == id)
        return *recent;
    uint32_t track = find_or_add_thread(timeline, id, error);
    if (track != FF_NONE)
        *recent = track;
    return track;
}

bool ff_timeline_add_span(ff_timeline *timeline, GError **error)
{
    uint32_t span = timeline->span_track_count;
    if (!FF_RESERVE(timeline->span_tracks, timeline->span_track_capacity, span + 1, error))
        return false;
    timeline->span_tracks[span] = add_track(timeline, FF_TRACK_SPAN, span, error);
    if (timeline->span_tracks[span] == FF_NONE)
        return false;
    timeline->span_track_count++;
    return true;
}

uint32_t ff_timeline_find_span(const ff_timeline *timeline, const char *text)
{
    uint32_t span = ff_spans_find(&timeline->spans, ff_bytes_of(text));
    return span < timeline->span_track_count ? timeline->span_tracks[span] : FF_NONE;
}

bool ff_timeline_label(ff_timeline *timeline, uint32_t track, ff_bytes text, GError **error)
{
    g_autofree char *clean = ff_text_clean(text);
    uint32_t name = ff_names_add(&timeline->label_texts, ff_bytes_of(clean), error);
    if (name == FF_NONE)
        return false;
    uint32_t *newest = &timeline->tracks[track].label;
    if (*newest != FF_NONE && timeline->labels[*newest].text == name)
        return true;
    if (timeline->label_count == FF_MAX_THREAD_LABELS)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "threads are labelled more than %u times, which is the limit" FF_ADVICE
                       "end sooner with --to",
                       FF_MAX_THREAD_LABELS);
    if (!FF_RESERVE(timeline->labels, timeline->label_capacity, timeline->label_count + 1, error))
        return false;
    timeline->labels[timeline->label_count] = (ff_thread_label){name, *newest};
    *newest = timeline->label_count++;
    return true;
}

bool ff_timeline_activate(ff_timeline *timeline, uint32_t track, int64_t time, GError **error)
{
    if (!FF_RESERVE(timeline->active, timeline->active_capacity, timeline->active_count + 1, error))
        return false;
    if (timeline->tracks[track].kind <= FF_TRACK_THREAD)
        timeline->active[timeline->active_count++] = track;
    timeline->tracks[track].active = true;
    timeline->tracks[track].first = time;
    return true;
}

/* Most threads need one cell or two, far fewer than FF_RESERVE starts with. So the room is the next
 * power of two. */
static bool make_room(ff_timeline *timeline, void *items_address, uint32_t count, size_t item_size,
                      GError **error)
{
    if (++timeline->cell_count > FF_MAX_CELLS)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "threads and spans are active in more than %u buckets in all, which is the "
                       "limit" FF_ADVICE "ask for fewer with --buckets",
                       FF_MAX_CELLS);
    bool is_full = (count & (count - 1)) == 0;
    return !is_full || ff_resize(items_address, MAX(2 * count, 1), item_size, error);
}

bool ff_timeline_add_share(ff_timeline *timeline, ff_track *track, ff_bucket_share cell,
                           GError **error)
{
    if (track->cell_count > 0 && track->cells[track->cell_count - 1].bucket == cell.bucket) {
        ff_bucket_share *last = &track->cells[track->cell_count - 1];
        last->share += cell.share;
        last->brief += cell.brief;
        return true;
    }
    if (!make_room(timeline, &track->cells, track->cell_count, sizeof cell, error))
        return false;
    track->cells[track->cell_count++] = cell;
    return true;
}

bool ff_timeline_add_bar(ff_timeline *timeline, ff_track *track, ff_bar bar, GError **error)
{
    if (!make_room(timeline, &track->bars, track->bar_count, sizeof bar, error))
        return false;
    track->bars[track->bar_count++] = bar;
    return true;
}

int ff_timeline_by_name(const void *first, const void *second, void *timeline)
{
    const ff_timeline *t = timeline;
    const ff_track *a = &t->tracks[*(const uint32_t *)first];
    const ff_track *b = &t->tracks[*(const uint32_t *)second];
    if (a->kind != b->kind)
        return COMPARE(a->kind, b->kind);
    if (a->kind != FF_TRACK_SPAN)
        return COMPARE(a->id, b->id);
    const ff_span_name *names = t->spans.items;
    int order = strcmp(names[a->id].name.data, names[b->id].name.data);
    return order ? order : COMPARE(names[a->id].subscript, names[b->id].subscript);
}

int64_t ff_timeline_edge(const ff_timeline *timeline, uint32_t bucket)
{
    int64_t length = ff_timeline_length(timeline);
    int64_t count = timeline->bucket_count;
    return timeline->stretch.start + length / count * bucket + length % count * bucket / count;
}

uint32_t ff_timeline_bucket(const ff_timeline *timeline, int64_t time)
{
    uint32_t low = 0;
    for (uint32_t high = timeline->bucket_count - 1; low < high;) {
        uint32_t middle = (low + high + 1) / 2;
        if (ff_timeline_edge(timeline, middle) <= time)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

char *ff_timeline_describe(const ff_timeline *timeline)
{
    int64_t length = ff_timeline_length(timeline);
    int64_t work = timeline->tracks[FF_WORK_TRACK].total;
    int64_t gc = timeline->tracks[FF_GC_TRACK].total;
    if (timeline->threads_ran)
        return g_strdup_printf("Working %s of the time, collecting garbage %s, waiting %s",
                               ff_show_share(ff_share(work, length)).text,
                               ff_show_share(ff_share(gc, length)).text,
                               ff_show_share(ff_share(length - work - gc, length)).text);
    if (gc > 0)
        return g_strdup_printf("Collecting garbage %s of the time",
                               ff_show_share(ff_share(gc, length)).text);
    return NULL;
}

char *ff_track_title(const ff_timeline *timeline, const ff_track *track)
{
    if (track->kind == FF_TRACK_GC)
        return g_strdup("GC");
    if (track->kind == FF_TRACK_SPAN)
        return ff_span_name_title(timeline->spans.items[track->id]);
    g_autoptr(GString) title = g_string_new(NULL);
    uint32_t label = track->label;
    for (; label != FF_NONE && title->len < TITLE_BYTES; label = timeline->labels[label].older)
        g_string_append_printf(title, "%s:", ff_timeline_label_text(timeline, label));
    g_string_append_printf(title, "%s%u", label == FF_NONE ? "" : FF_ELLIPSIS ":", track->id);
    return ff_public_line(title->str);
}

char *ff_thread_name(const ff_timeline *timeline, const ff_track *thread)
{
    if (thread->label == FF_NONE)
        return g_strdup_printf("thread %u", thread->id);
    const char *label = ff_timeline_label_text(timeline, thread->label);
    return ff_public_excerpt(ff_bytes_of(label), THREAD_NAME_CHARACTERS);
}
