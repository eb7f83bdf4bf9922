/* Each snapshot is read, summed by band and let go, so memory follows the bands. */
#include "job/snapshots.h"

#include "base/memory.h"
#include "blame/holders.h"
#include "import/import.h"
#include "profile/groups.h"

/* A band takes its line and its callers from another stack only if that is this much heavier. */
#define PLAINLY_HEAVIER 1.25

typedef struct {
    const ff_job *job;
    ff_view view;
    bool view_has_matched;
    GError *view_miss;
    int64_t from, to;

    ff_heap *heap;
    ff_names functions; /* in the order of the bands */
    int64_t *heaviest;  /* by band: the weight of the stack that names it */
    size_t heaviest_capacity;
    GString *key;

    GArray *read;         /* of ff_snapshot */
    ff_notices *unusable; /* one for each file */
    GError *first_failure;
    ff_profile *latest;
} reader;

static void reader_clear(reader *r)
{
    g_clear_error(&r->view_miss);
    g_clear_error(&r->first_failure);
    ff_names_clear(&r->functions);
    g_free(r->heaviest);
    g_string_free(r->key, TRUE);
    g_array_unref(r->read);
    g_ptr_array_unref(r->unusable);
    ff_profile_unref(r->latest);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

/* `format` is NULL to detect it. */
static ff_profile *load_as(const ff_job *job, const char *path, const char *format, GError **error)
{
    g_autoptr(ff_input) input = ff_job_open(job, path, error);
    if (!input)
        return NULL;
    ff_import_options options = job->settings->import;
    options.strict = options.own_may_miss = true;
    options.at = options.from = options.to = NULL;
    options.metrics = FF_LIVE;
    options.format = (char *)format;
    g_autoptr(ff_profile) profile = ff_import(input, &options, error);
    if (!profile)
        return NULL;
    profile->default_column = ff_profile_find_metric(profile, FF_LIVE);
    if (profile->default_column >= 0)
        return g_steal_pointer(&profile);
    ff_set_error(error, FF_ERROR_NOTHING,
                 "%s: this %s profile says nothing of live memory" FF_ADVICE
                 "`heap` reads heap profiles of GHC, massif, Go and V8, and JFR's dumps",
                 ff_input_name(input), profile->run.format);
    return NULL;
}

ff_profile *ff_load_snapshot(const ff_job *job, const char *path, GError **error)
{
    return load_as(job, path, job->settings->import.format, error);
}

/* Detecting a format takes nearly as long as reading it, so the last one's is tried first. */
static ff_profile *load_next(const reader *r, const char *path, GError **error)
{
    ff_profile *snapshot = r->latest ? load_as(r->job, path, r->latest->run.format, NULL) : NULL;
    return snapshot ? snapshot : ff_load_snapshot(r->job, path, error);
}

/* The node of the heap's tree that has the same stack. */
static uint32_t copy_stack(ff_profile *to, const ff_profile *from, uint32_t node, GError **error)
{
    uint32_t depth = from->nodes[node].depth;
    g_autofree uint32_t *path = g_new(uint32_t, depth);
    for (uint32_t i = depth; i-- > 0; node = from->nodes[node].parent)
        path[i] = node;
    uint32_t copy = FF_ROOT;
    for (uint32_t i = 0; i < depth && copy != FF_NONE; i++) {
        ff_frame_spec spec = ff_frame_to_spec(ff_profile_frame(from, path[i]));
        copy = ff_profile_child(to, copy, ff_frames_add(&to->frames, &spec, error), error);
    }
    return copy;
}

static uint32_t band_of(reader *r, const ff_frame *frame, GError **error)
{
    ff_group_key(r->key, frame, FF_BY_FUNCTION, 0);
    uint32_t band = ff_names_add(&r->functions, (ff_bytes){r->key->str, r->key->len}, error);
    if (band != r->heap->band_count)
        return band;
    if (!FF_RESERVE(r->heaviest, r->heaviest_capacity, (size_t)band + 1, error))
        return FF_NONE;
    r->heaviest[band] = 0;
    return ff_heap_add_band(r->heap, (ff_band){.node = FF_ROOT}, error);
}

static bool add_holding(reader *r, const ff_profile *snapshot, uint32_t holder, int64_t bytes,
                        GError **error)
{
    ff_heap *heap = r->heap;
    uint32_t band = band_of(r, ff_profile_frame(snapshot, holder), error);
    if (band == FF_NONE)
        return false;
    if ((double)bytes > PLAINLY_HEAVIER * (double)r->heaviest[band]) {
        r->heaviest[band] = bytes;
        heap->bands[band].node = copy_stack(heap->profile, snapshot, holder, error);
    }
    return heap->bands[band].node != FF_NONE && ff_series_add(&heap->censuses, band, bytes, error);
}

static bool add_bands(reader *r, const ff_profile *snapshot, GError **error)
{
    int column = snapshot->default_column;
    const int64_t *self = snapshot->columns[column].self;
    g_autofree bool *own = ff_own_but_allocators(snapshot, error);
    g_autofree uint32_t *holders = own ? ff_holders(snapshot, column, own, error) : NULL;
    for (uint32_t node = 1; holders && node < snapshot->node_count; node++)
        if (self[node] && !add_holding(r, snapshot, holders[node], self[node], error))
            return false;
    return holders != NULL;
}

/* A pattern need match in only one snapshot. If it leaves nothing, the census is empty. */
static bool add_viewed_bands(reader *r, const ff_profile *snapshot, GError **error)
{
    ff_view view = r->view;
    if (!view.focus && !view.exclude && !view.hide && !view.by_module) {
        r->view_has_matched = true;
        return add_bands(r, snapshot, error);
    }
    g_clear_error(&r->view_miss);
    g_autoptr(ff_profile) shown =
        ff_view_apply(snapshot, snapshot->default_column, &view, &r->view_miss);
    r->view_has_matched |= shown != NULL;
    if (!shown && r->view_miss->code != FF_ERROR_NOTHING)
        return ff_fail_with(error, r->view_miss);
    view.lenient = true;
    if (!shown)
        shown = ff_view_apply(snapshot, snapshot->default_column, &view, NULL);
    return !shown || add_bands(r, shown, error);
}

static bool add_snapshot(reader *r, const char *path, ff_profile *snapshot, GError **error)
{
    ff_snapshot entry = {path, snapshot->run.taken_ns, .time = r->read->len + 1};
    if (r->heap->clock == FF_CLOCK_WALL) {
        const ff_snapshot *first = r->read->len ? &g_array_index(r->read, ff_snapshot, 0) : &entry;
        entry.time = entry.taken_ns - first->taken_ns;
    }
    g_array_append_val(r->read, entry);
    ff_profile_unref(r->latest);
    r->latest = ff_profile_ref(snapshot);
    if (entry.time < r->from || entry.time > r->to)
        return true;
    int64_t total = snapshot->columns[snapshot->default_column].total;
    r->heap->whole_peak = MAX(r->heap->whole_peak, total);
    return add_viewed_bands(r, snapshot, error) &&
           ff_series_close(&r->heap->censuses, entry.time, error);
}

static bool read_path(reader *r, const char *path, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(ff_profile) snapshot = load_next(r, path, &failure);
    if (snapshot)
        return add_snapshot(r, path, snapshot, error);
    bool is_damaged = failure->code != FF_ERROR_NOTHING;
    if (failure->code == FF_ERROR_USAGE || (is_damaged && ff_settings_are_strict(r->job->settings)))
        return ff_fail_with(error, failure);
    ff_notices_add_parts(r->unusable, is_damaged ? FF_NOTICE_DAMAGE : FF_NOTICE_WARNING,
                         failure->message, "left this snapshot out");
    if (!r->first_failure)
        r->first_failure = g_steal_pointer(&failure);
    return true;
}

static bool read_paths(reader *r, char *const *paths, ff_heap_clock clock, GError **error)
{
    ff_heap_clear(r->heap);
    ff_names_clear(&r->functions);
    g_array_set_size(r->read, 0);
    *r->heap = (ff_heap){ff_profile_new(), FF_BANDS_CALL_STACKS, clock, .is_of_snapshots = true};
    for (char *const *path = paths; *path; path++)
        if (!read_path(r, *path, error))
            return false;
    return true;
}

static int earliest_first(const void *first, const void *second)
{
    int64_t a = ((const ff_snapshot *)first)->taken_ns;
    int64_t b = ((const ff_snapshot *)second)->taken_ns;
    return (a > b) - (a < b);
}

/* Names are mostly in the order of time, and then one pass is enough. */
static bool read_in_order(reader *r, char *const *paths, GError **error)
{
    g_autoptr(ff_profile) first = ff_load_snapshot(r->job, paths[0], NULL);
    ff_heap_clock guess = first && first->run.taken_ns ? FF_CLOCK_WALL : FF_CLOCK_CENSUSES;
    if (!read_paths(r, paths, guess, error))
        return false;
    const ff_snapshot *read = (const void *)r->read->data;
    bool is_timed = r->read->len > 1 && read[0].taken_ns != read[r->read->len - 1].taken_ns;
    bool is_sorted = true;
    for (guint i = 0; i < r->read->len; i++) {
        is_timed &= read[i].taken_ns > 0;
        is_sorted &= i == 0 || read[i - 1].taken_ns <= read[i].taken_ns;
    }
    ff_heap_clock clock = is_timed ? FF_CLOCK_WALL : FF_CLOCK_CENSUSES;
    if (clock == guess && (is_sorted || !is_timed))
        return true;
    if (is_timed)
        g_array_sort(r->read, earliest_first);
    g_autofree const char **sorted = g_new0(const char *, r->read->len + 1);
    for (guint i = 0; i < r->read->len; i++)
        sorted[i] = read[i].path;
    return read_paths(r, (char *const *)sorted, clock, error);
}

static bool parse_range(reader *r, GError **error)
{
    const ff_import_options *options = &r->job->settings->import;
    r->to = INT64_MAX;
    if ((options->from && !ff_parse_duration(options->from, &r->from)) ||
        (options->to && !ff_parse_duration(options->to, &r->to)))
        return FF_FAIL(error, FF_ERROR_USAGE, "--from and --to take a time like 1.5s here");
    return true;
}

static bool check_something_is_left(const reader *r, const char *name, GError **error)
{
    if (r->read->len == 0)
        return ff_fail_with(error, r->first_failure);
    if (!ff_heap_is_timed(r->heap) && (r->from > 0 || r->to < INT64_MAX))
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s: its snapshots have no times for --from and --to" FF_ADVICE
                       "name the files that you want",
                       name);
    if (r->heap->censuses.slice_count == 0)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "%s: no snapshot lies in what was asked for" FF_ADVICE "widen it", name);
    return r->view_has_matched || ff_fail_with(error, r->view_miss);
}

static void describe(const reader *r, const char *name)
{
    ff_heap *heap = r->heap;
    ff_series *censuses = &heap->censuses;
    ff_run *run = &heap->profile->run;
    ff_run_copy(run, &r->latest->run);
    g_free(run->input);
    run->input = g_strdup(name);
    ff_notices_copy(heap->profile->notices, r->unusable);
    heap->sample_bytes = r->latest->columns[r->latest->default_column].metric.sample_weight;
    heap->breakdown = r->view.by_module ? FF_BANDS_MODULES : FF_BANDS_CALL_STACKS;
    heap->start = censuses->first.time;
    heap->end = censuses->latest;
    heap->is_part = r->view.focus || r->view.exclude;
    /* A snapshot counts even if nothing was sampled yet. */
    censuses->count = 0;
    for (size_t i = 0; i < censuses->slice_count; i++)
        censuses->count += censuses->slices[i].count;
}

GArray *ff_read_snapshots(const ff_job *job, const char *name, char *const *paths,
                          const ff_view *view, ff_heap *heap, GError **error)
{
    g_auto(reader) r = {job,
                        *view,
                        .heap = heap,
                        .key = g_string_new(NULL),
                        .read = g_array_new(FALSE, FALSE, sizeof(ff_snapshot)),
                        .unusable = ff_notices_new()};
    r.view.lines = FF_LINES_KEPT;
    if (!parse_range(&r, error) || !read_in_order(&r, paths, error))
        return NULL;
    if (!check_something_is_left(&r, name, error) || !ff_series_finish(&heap->censuses, error))
        return NULL;
    describe(&r, name);
    for (guint i = r.read->len; i-- > 0;) {
        int64_t time = g_array_index(r.read, ff_snapshot, i).time;
        if (time < r.from || time > r.to)
            g_array_remove_index(r.read, i);
    }
    return g_array_ref(r.read);
}
