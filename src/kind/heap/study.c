#include "kind/heap/study.h"

#include "import/files.h"
#include "job/runs.h"
#include "job/snapshot_folder.h"
#include "kind/heap/arrange.h"
#include "kind/heap/table.h"
#include "transform/bands.h"

typedef struct {
    ff_study base;
    ff_view view;
    ff_input *inputs[FF_MAX_HEAPS]; /* borrowed; NULL for a run of snapshots */
    ff_heaps all;
} heap_study;

static void clear(ff_study *study)
{
    heap_study *s = (heap_study *)study;
    for (size_t i = 0; i < FF_MAX_HEAPS; i++) {
        ff_heap_clear(&s->all.heaps[i]);
        ff_leaks_clear(&s->all.leaks[i]);
    }
}

static const ff_format *format_of(const ff_job *job, ff_input *input)
{
    const char *name = job->settings->import.format;
    return name ? ff_format_named(name, NULL) : ff_import_format_of(input);
}

static bool rewind_input(ff_input *input, GError **error)
{
    if (ff_input_rewind(input, error))
        return true;
    g_prefix_error(error, "%s: ", ff_input_name(input));
    return false;
}

static bool read_heap(const ff_job *job, ff_input *input, ff_heap *heap, GError **error)
{
    ff_import_options options = job->settings->import;
    options.strict = ff_settings_are_strict(job->settings);
    options.heap = heap;
    options.at = NULL;
    options.capability = NULL;
    g_autoptr(ff_profile) profile = ff_import(input, &options, error);
    return profile != NULL;
}

/* A pipe can be read twice only if it is copied, which one pass over a large .hp file is spared. */
static bool may_be_read_twice(const heap_study *s, ff_input *input)
{
    const ff_format *format = format_of(s->base.job, input);
    return ff_view_changes_bands(&s->view) || (format && strcmp(format->name, FF_MASSIF) == 0);
}

static bool regroup(heap_study *s, size_t side, GError **error)
{
    ff_heap *heap = &s->all.heaps[side];
    ff_band_groups groups = {0};
    bool planned = ff_bands_regroup(heap, &s->view, &groups, error);
    G_GNUC_UNUSED g_autofree uint32_t *owned = groups.group_of;
    if (!planned) {
        g_prefix_error(error, "%s: ", heap->profile->run.input);
        return false;
    }
    heap->whole_peak = heap->censuses.peak.total;
    ff_series_clear(&heap->censuses);
    g_auto(ff_heap) again = {.groups = &groups};
    if (!rewind_input(s->inputs[side], error) ||
        !read_heap(s->base.job, s->inputs[side], &again, error))
        return false;
    heap->censuses = again.censuses;
    again.censuses = (ff_series){0};
    heap->is_part = s->view.focus || s->view.exclude;
    return true;
}

static void caption_patterns(ff_notices *notices, const char *words, GStrv patterns)
{
    if (!patterns)
        return;
    g_autofree char *list = g_strjoinv(", ", patterns);
    ff_notices_add(notices, FF_NOTICE_CAPTION, "%s %s.", words, list);
}

/* Captions get published, so they say how much --exclude and --hide removed, and not what. */
static void caption_views(ff_notices *notices, const ff_view *view, int64_t peak, int64_t whole)
{
    if (view->exclude || (view->focus && view->hide))
        ff_notices_add(notices, FF_NOTICE_CAPTION,
                       "Some bands are left out: the peak is %s without them, and %s with them.",
                       ff_show_bytes((double)peak).text, ff_show_bytes((double)whole).text);
    else
        caption_patterns(notices, "Only the bands that go through", view->focus);
    if (view->hide)
        ff_notices_add(notices, FF_NOTICE_CAPTION,
                       "Some frames are hidden. What they hold goes to their callers.");
}

/* Snapshots have been through the views already. */
static bool regroup_censuses(heap_study *s, GError **error)
{
    const ff_view *view = &s->view;
    ff_heaps *all = &s->all;
    if (all->heaps[0].is_of_snapshots)
        return true;
    if (!ff_bands_flag(all->heaps, all->count, "--exclude", view->exclude, FF_BAND_EXCLUDED,
                       view->lenient, error))
        return false;
    if (!ff_bands_flag(all->heaps, all->count, "--focus", view->focus, FF_BAND_FOCUSED, false,
                       error))
        return false;
    if (!ff_bands_hide(all->heaps, all->count, view, error))
        return false;
    for (size_t side = 0; side < all->count; side++) {
        bool changes = ff_view_changes_bands(view) || ff_heap_is_massifs(&all->heaps[side]);
        if (changes && !regroup(s, side, error))
            return false;
    }
    return true;
}

static bool apply_views(heap_study *s, GError **error)
{
    const ff_view *view = &s->view;
    const ff_style *style = &s->base.job->settings->style;
    if (!regroup_censuses(s, error))
        return false;
    const ff_heap *last = &s->all.heaps[s->all.count - 1];
    if (last->is_part && !last->censuses.peak.total && !s->all.heaps[0].censuses.peak.total)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "%s: the views leave no band to show" FF_ADVICE "widen them",
                       last->profile->run.input);
    caption_views(s->base.notices, view, last->censuses.peak.total, last->whole_peak);
    caption_patterns(s->base.notices, "Highlighted:", style->highlight);
    caption_patterns(s->base.notices, "Highlighted:", style->highlight_modules);
    return ff_bands_flag(s->all.heaps, s->all.count, "--highlight", style->highlight,
                         FF_BAND_HIGHLIGHTED, style->highlight_may_miss, error) &&
           ff_bands_flag(s->all.heaps, s->all.count, "--highlight-module", style->highlight_modules,
                         FF_BAND_HIGHLIGHTED, style->highlight_may_miss, error);
}

static bool check_pair(const heap_study *s, GError **error)
{
    const ff_heap *before = &s->all.heaps[0];
    const ff_heap *after = &s->all.heaps[1];
    const char *first = before->profile->run.input;
    const char *second = after->profile->run.input;
    if (before->is_of_snapshots != after->is_of_snapshots)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "only one of %s and %s is a folder of snapshots" FF_ADVICE
                       "record both in the same way",
                       first, second);
    if (before->clock != after->clock && !(ff_heap_is_timed(before) && ff_heap_is_timed(after)))
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s and %s are on different clocks" FF_ADVICE "record both in the same way",
                       first, second);
    if (before->breakdown != after->breakdown)
        ff_notices_add(
            s->base.notices, FF_NOTICE_WARNING,
            "%s and %s divide the heap differently, so their bands do not match" FF_ADVICE
            "record both in the same way",
            first, second);
    return true;
}

static bool load_side(heap_study *s, const char *path, GError **error)
{
    size_t side = s->all.count++;
    ff_heap *heap = &s->all.heaps[side];
    if (ff_is_folder_of_runs(s->base.job, path))
        return ff_read_snapshot_folder(s->base.job, path, &s->view, heap, error);
    ff_input *input = s->inputs[side] = ff_study_open(&s->base, s->inputs[side], path, error);
    if (!input || (may_be_read_twice(s, input) && !rewind_input(input, error)))
        return false;
    return read_heap(s->base.job, input, heap, error);
}

/* As when the shell has expanded a pattern. */
static bool are_snapshots(const ff_job *job)
{
    for (char **path = job->inputs; *path; path++) {
        const ff_format *format = ff_is_file(*path) ? ff_format_of_file(*path) : NULL;
        if (format)
            return !(format->abilities & FF_HAS_CENSUSES);
    }
    return false;
}

static bool load_named_snapshots(heap_study *s, GError **error)
{
    const ff_job *job = s->base.job;
    g_autofree char *name = ff_job_input_name(job, job->inputs[0]);
    g_autofree char *names = g_strconcat(name, job->inputs[1] ? " and others" : "", NULL);
    g_autofree char **paths =
        g_memdup2(job->inputs, (g_strv_length(job->inputs) + 1) * sizeof *paths);
    ff_sort_by_numbers(paths);
    s->all.count = 1;
    g_autoptr(GArray) read = ff_read_snapshots(job, names, paths, &s->view, s->all.heaps, error);
    return read != NULL;
}

static bool load(heap_study *s, GError **error)
{
    const ff_job *job = s->base.job;
    if (!s->inputs[0] && !job->loaded && are_snapshots(job))
        return load_named_snapshots(s, error);
    if (g_strv_length(job->inputs) > FF_MAX_HEAPS)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "heap shows one run, or two on one scale" FF_ADVICE
                       "name BEFORE and AFTER, or see the peaks of many with `flamefold trend`");
    for (char **path = job->inputs; *path; path++)
        if (!load_side(s, *path, error))
            return false;
    return s->all.count == 1 || check_pair(s, error);
}

static ff_study *study_inputs(const ff_job *job, ff_input *first, GError **error)
{
    g_autoptr(ff_study) study = ff_study_new(&ff_kind_heap, job, sizeof(heap_study));
    heap_study *s = (heap_study *)study;
    s->view = ff_settings_view(job->settings);
    s->inputs[0] = first;
    if (!load(s, error))
        return NULL;
    for (size_t side = 0; side < s->all.count; side++)
        ff_notices_copy(study->notices, s->all.heaps[side].profile->notices);
    ff_job_warn(job, study->notices);
    if (!apply_views(s, error) || !ff_heaps_diagnose(&s->all, &study->findings, error))
        return NULL;
    return g_steal_pointer(&study);
}

static ff_brief brief(const ff_study *study)
{
    const heap_study *s = (const heap_study *)study;
    const ff_census *peak = ff_heap_peak(&s->all.heaps[0]);
    double bytes = peak ? (double)peak->total : 0;
    return (ff_brief){ff_heap_summary(s->all.heaps, s->all.count), "peak heap",
                      ff_show_bytes(bytes), bytes};
}

static ff_report *tabulate(const ff_study *study, GError **error)
{
    const heap_study *s = (const heap_study *)study;
    int rows = ff_settings_rows(study->job->settings, FF_USUAL_ROWS);
    return ff_report_heap(&s->all, &study->findings, study->notices, rows, error);
}

static ff_scene *arrange(const ff_study *study, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    const heap_study *s = (const heap_study *)study;
    return ff_layout_heap(&s->all, &study->findings, study->notices, style, measurer, error);
}

const ff_kind ff_kind_heap = {
    .name = "heap",
    .usage = {"INPUT [AFTER] [-o FILE]...",
              "show live memory over time, and name the band that grows",
              {"flamefold heap prog.hp -o leak.png", "flamefold heap snapshots/ -o leak.png",
               "flamefold heap before.hp after.hp -o fixed.png"}},
    .groups = FF_OPTIONS_OUTPUT | FF_DRAWS_CHARTS | FF_OPTIONS_ROWS | FF_OPTIONS_HEAP,
    .forms = FF_FORM_TABLE | FF_FORM_PICTURE | FF_FORM_HTML,
    .needs = FF_HOLDS_CENSUSES,
    .study = study_inputs,
    .clear = clear,
    .brief = brief,
    .tabulate = tabulate,
    .arrange = arrange,
};

bool ff_heap_describe(const ff_job *job, ff_input *input, ff_report *report, GError **error)
{
    g_auto(ff_heap) heap = {0};
    g_autoptr(GError) failure = NULL;
    if (read_heap(job, input, &heap, &failure))
        ff_report_add_heap(report, &heap);
    else if (failure->code == FF_ERROR_LIMIT)
        return ff_fail_with(error, failure);
    return true;
}
