#include "timeline/timeline.h"

#include "base/memory.h"
#include "base/text.h"

/* A server may label a thread anew for each request. Older labels past this are left off. */
#define TITLE_BYTES 1000

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static uint32_t add_track(ff_timeline *timeline, ff_track_kind kind, uint32_t id, GError **error)
{
    if (!FF_RESERVE(timeline->tracks, timeline->track_capacity, timeline->track_count + 1, error))
        return FF_NONE;
    timeline->tracks[timeline->track_count] =
        (ff_track){.kind = kind, .id = id, .label = FF_NONE, .died = FF_MAX_TIME};
    return timeline->track_count++;
}

bool ff_timeline_init(ff_timeline *timeline, const char *start_prefix, const char *stop_prefix,
                      GError **error)
{
    *timeline = (ff_timeline){.lost_from = -1};
    ff_spans_init(&timeline->spans, start_prefix, stop_prefix);
    return add_track(timeline, FF_TRACK_GC, 0, error) != FF_NONE &&
           add_track(timeline, FF_TRACK_WORK, 0, error) != FF_NONE;
}

static void deactivate(ff_track *track)
{
    g_clear_pointer(&track->cells, g_free);
    track->active = false;
    track->total = track->first = track->cell_count = track->cell_capacity = 0;
}

static void forget_stretch(ff_timeline *timeline)
{
    for (uint32_t i = 0; i < timeline->active_count; i++)
        deactivate(&timeline->tracks[timeline->active[i]]);
    if (timeline->track_count > FF_WORK_TRACK)
        deactivate(&timeline->tracks[FF_WORK_TRACK]);
    for (uint32_t i = 0; i < timeline->bucket_count; i++)
        g_free(timeline->buckets[i].marker);
    g_clear_pointer(&timeline->buckets, g_free);
    timeline->cell_count = timeline->active_count = timeline->bucket_count = 0;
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
    timeline->bucket_count = timeline->buckets ? buckets : 0;
    return timeline->buckets != NULL;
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

uint32_t ff_timeline_thread(ff_timeline *timeline, uint32_t id, GError **error)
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
    return track != FF_NONE && ff_index_add(&timeline->threads, hash_of(id), track, error)
               ? track
               : FF_NONE;
}

uint32_t ff_timeline_span(ff_timeline *timeline, uint32_t span, GError **error)
{
    if (span < timeline->span_track_count)
        return timeline->span_tracks[span];
    if (!FF_RESERVE(timeline->span_tracks, timeline->span_track_capacity, span + 1, error))
        return FF_NONE;
    timeline->span_track_count = span + 1;
    return timeline->span_tracks[span] = add_track(timeline, FF_TRACK_SPAN, span, error);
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
    uint32_t *newest = &timeline->tracks[track].label;
    if (name == FF_NONE || (*newest != FF_NONE && timeline->labels[*newest].text == name))
        return name != FF_NONE;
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
    if (track != FF_WORK_TRACK)
        timeline->active[timeline->active_count++] = track;
    timeline->tracks[track].active = true;
    timeline->tracks[track].first = time;
    return true;
}

bool ff_timeline_add_share(ff_timeline *timeline, ff_track *track, uint32_t bucket, double share,
                           GError **error)
{
    if (track->cell_count && track->cells[track->cell_count - 1].bucket == bucket) {
        track->cells[track->cell_count - 1].share += (float)share;
        return true;
    }
    if (++timeline->cell_count > FF_MAX_CELLS)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "threads and spans are active in more than %u buckets in all, which is the "
                       "limit" FF_ADVICE "ask for fewer with --buckets",
                       FF_MAX_CELLS);
    /* Most threads need one cell or two, far fewer than FF_RESERVE starts with. */
    if (track->cell_count == track->cell_capacity) {
        uint32_t capacity = MAX(2 * track->cell_capacity, 2);
        if (!ff_resize(&track->cells, capacity, sizeof *track->cells, error))
            return false;
        track->cell_capacity = capacity;
    }
    track->cells[track->cell_count++] = (ff_cell){bucket, (float)share};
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
    return ff_text_line(title->str);
}
