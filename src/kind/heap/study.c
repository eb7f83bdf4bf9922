#include "kind/heap/study.h"

#include "job/draw.h"
#include "kind/heap/arrange.h"
#include "kind/heap/table.h"
#include "transform/bands.h"

#define DEFAULT_ROWS 20

typedef struct {
    const ff_job *job;
    ff_view view;
    ff_input *inputs[FF_MAX_HEAPS]; /* borrowed */
    ff_heap heaps[FF_MAX_HEAPS];
    size_t count;
    ff_notices *notices; /* borrowed */
} study;

static void study_clear(study *s)
{
    for (size_t i = 0; i < FF_MAX_HEAPS; i++)
        ff_heap_clear(&s->heaps[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(study, study_clear)

static const ff_format *format_of(const ff_job *job, ff_input *input)
{
    const char *name = job->settings->import.format;
    return name ? ff_format_named(name, NULL) : ff_import_format_of(input);
}

bool ff_is_heap_profile(const ff_job *job, ff_input *input)
{
    const ff_format *format = format_of(job, input);
    return format && (strcmp(format->name, FF_HP) == 0 || strcmp(format->name, FF_MASSIF) == 0);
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
static bool may_be_read_twice(const study *s, ff_input *input)
{
    const ff_format *format = format_of(s->job, input);
    return ff_view_changes_bands(&s->view) || (format && strcmp(format->name, FF_MASSIF) == 0);
}

static bool regroup(study *s, size_t side, GError **error)
{
    ff_heap *heap = &s->heaps[side];
    ff_band_groups groups = {0};
    bool planned = ff_bands_regroup(heap, &s->view, &groups, error);
    G_GNUC_UNUSED g_autofree uint32_t *owned = groups.group_of;
    if (!planned) {
        g_prefix_error(error, "%s: ", heap->profile->run.input);
        return false;
    }
    ff_series_clear(&heap->censuses);
    g_auto(ff_heap) again = {.groups = &groups};
    if (!rewind_input(s->inputs[side], error) || !read_heap(s->job, s->inputs[side], &again, error))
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

static bool apply_views(study *s, GError **error)
{
    const ff_view *view = &s->view;
    const ff_style *style = &s->job->settings->style;
    if (!ff_bands_flag(s->heaps, s->count, "--exclude", view->exclude, FF_BAND_EXCLUDED,
                       view->lenient, error))
        return false;
    if (!ff_bands_flag(s->heaps, s->count, "--focus", view->focus, FF_BAND_FOCUSED, false, error))
        return false;
    for (size_t side = 0; side < s->count; side++) {
        bool changes = ff_view_changes_bands(view) || ff_heap_is_massifs(&s->heaps[side]);
        if (changes && !regroup(s, side, error))
            return false;
    }
    const ff_heap *last = &s->heaps[s->count - 1];
    if (last->is_part && last->censuses.count + s->heaps[0].censuses.count == 0)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "%s: the views leave no band to show" FF_ADVICE "widen them",
                       last->profile->run.input);
    caption_patterns(s->notices, "Without the bands that go through", view->exclude);
    caption_patterns(s->notices, "Only the bands that go through", view->focus);
    caption_patterns(s->notices, "Highlighted:", style->highlight);
    caption_patterns(s->notices, "Highlighted:", style->highlight_modules);
    return ff_bands_flag(s->heaps, s->count, "--highlight", style->highlight, FF_BAND_HIGHLIGHTED,
                         style->highlight_may_miss, error) &&
           ff_bands_flag(s->heaps, s->count, "--highlight-module", style->highlight_modules,
                         FF_BAND_HIGHLIGHTED, style->highlight_may_miss, error);
}

static bool check_pair(const study *s, GError **error)
{
    const ff_heap *before = &s->heaps[0];
    const ff_heap *after = &s->heaps[1];
    const char *first = before->profile->run.input;
    const char *second = after->profile->run.input;
    if (before->clock != after->clock && !(ff_heap_is_timed(before) && ff_heap_is_timed(after)))
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s and %s are on different clocks" FF_ADVICE "record both in the same way",
                       first, second);
    if (before->breakdown != after->breakdown)
        ff_notices_add(
            s->notices, FF_NOTICE_WARNING,
            "%s and %s divide the heap differently, so their bands do not match" FF_ADVICE
            "record both in the same way",
            first, second);
    return true;
}

static bool load(study *s, GError **error)
{
    s->view = ff_settings_view(s->job->settings);
    for (size_t side = 0; side < s->count; side++) {
        ff_input *input = s->inputs[side];
        if (may_be_read_twice(s, input) && !rewind_input(input, error))
            return false;
        if (!read_heap(s->job, input, &s->heaps[side], error))
            return false;
        ff_notices_copy(s->notices, s->heaps[side].profile->notices);
    }
    return s->count == 1 || check_pair(s, error);
}

static ff_scene *lay_out(const void *subject, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    const study *s = subject;
    return ff_layout_heap(s->heaps, s->count, s->notices, style, measurer, error);
}

static bool present(ff_job *job, const study *s, ff_result *result, GError **error)
{
    result->subject = g_strdup("heap");
    int rows = ff_settings_rows(job->settings, DEFAULT_ROWS);
    result->report = ff_report_heap(s->heaps, s->count, s->notices, rows, error);
    if (!result->report)
        return false;
    return ff_job_illustrate(job, lay_out, s, result, error);
}

bool ff_job_heap(ff_job *job, ff_result *result, GError **error)
{
    if (g_strv_length(job->inputs) > FF_MAX_HEAPS)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "heap shows one input, or two on one scale" FF_ADVICE
                       "name BEFORE and AFTER, or see many with `flamefold trend --metric live`");
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func((GDestroyNotify)ff_input_free);
    g_autoptr(ff_notices) notices = ff_notices_new();
    g_auto(study) s = {.job = job, .notices = notices};
    for (; job->inputs[s.count]; s.count++) {
        s.inputs[s.count] = ff_job_open(job, job->inputs[s.count], error);
        if (!s.inputs[s.count])
            return false;
        g_ptr_array_add(inputs, s.inputs[s.count]);
    }
    if (!load(&s, error))
        return false;
    ff_job_warn(job, notices);
    return apply_views(&s, error) && present(job, &s, result, error);
}

/* What was copied for an earlier reader, or read to its end, has nothing left to peek at. */
static bool start_over(ff_input *input, GError **error)
{
    return ff_input_peek(input, 1).length > 0 || rewind_input(input, error);
}

bool ff_heap_default_result(ff_job *job, ff_input *input, ff_notices *notices, ff_result *result,
                            GError **error)
{
    g_autoptr(ff_notices) own = ff_notices_new();
    g_auto(study) s = {.job = job, .inputs = {input}, .count = 1, .notices = own};
    if (!start_over(input, error) || !load(&s, error))
        return false;
    if (s.heaps[0].censuses.count == 0)
        return FF_FAIL(error, FF_ERROR_NO_SAMPLES,
                       "%s: the eventlog has no heap censuses" FF_ADVICE "run with +RTS -hT -l",
                       ff_input_name(input));
    if (!apply_views(&s, error))
        return false;
    ff_notices_copy(notices, own);
    return present(job, &s, result, error);
}

bool ff_heap_describe(const ff_job *job, ff_input *input, ff_report *report, GError **error)
{
    g_auto(ff_heap) heap = {0};
    g_autoptr(GError) failure = NULL;
    if (!start_over(input, error))
        return false;
    if (read_heap(job, input, &heap, &failure))
        ff_report_add_heap(report, &heap);
    else if (failure->code == FF_ERROR_LIMIT)
        return ff_fail_with(error, failure);
    return true;
}
