#include "batch/sides.h"

#include "batch/find.h"
#include "import/files.h"
#include "job/load.h"
#include "kind/heap/study.h"

static void read_side(ff_reading *reading, const ff_job *job, const char *name, GStrv runs)
{
    if (g_file_test(runs[0], G_FILE_TEST_IS_DIR)) {
        ff_set_error(&reading->failure, FF_ERROR_INPUT,
                     "%s: cannot list the folder" FF_ADVICE "check its permissions", name);
        return;
    }
    reading->input = ff_job_open(job, runs[0], &reading->failure);
    if (!reading->input)
        return;
    reading->is_heap = ff_is_heap_profile(job, reading->input);
    /* Its chart takes a second pass. */
    if (reading->is_heap && !ff_input_rewind(reading->input, &reading->failure)) {
        g_prefix_error(&reading->failure, "%s: ", name);
        return;
    }
    if (!job->settings->repeats) {
        reading->side.profile =
            ff_load_input(job->settings, reading->input, false, &reading->failure);
    } else if (!ff_side_load_runs(&reading->side, job, name, runs, &reading->failure)) {
        ff_side_clear(&reading->side);
    }
}

bool ff_is_log(const ff_reading *reading)
{
    const ff_profile *profile = reading->side.profile;
    if (reading->is_heap)
        return false;
    if (!profile)
        return g_error_matches(reading->failure, FF_ERROR, FF_ERROR_NO_SAMPLES);
    return strcmp(profile->run.format, "ghc-eventlog") == 0;
}

bool ff_is_unsampled_log(const ff_reading *reading)
{
    const ff_profile *profile = reading->side.profile;
    return ff_is_log(reading) && (!profile || ff_profile_find_metric(profile, "time") < 0);
}

const ff_metric *ff_metric_asked_of(const ff_job *job, const ff_reading *reading)
{
    const ff_profile *profile = reading->side.profile;
    ff_view view = ff_settings_view(job->settings);
    g_autoptr(GPtrArray) names = ff_metrics_asked(job->settings);
    for (guint i = 0; profile && i < names->len; i++) {
        int column = ff_choose_metric(profile, names->pdata[i], &view, NULL);
        if (column < 0)
            continue;
        g_autoptr(ff_profile) shown = ff_apply_views(profile, column, &view, NULL);
        if (shown)
            return &profile->columns[column].metric;
    }
    return NULL;
}

/* Other JSON can start like a profile, and turn out to be none. */
static bool is_other_json(const ff_reading *reading, const char *path)
{
    return g_error_matches(reading->failure, FF_ERROR, FF_ERROR_NOT_PROFILE) &&
           ff_is_filled_json(path);
}

static bool is_optional_side(const ff_job *job, const ff_reading *reading, GStrv runs)
{
    if (!runs)
        return true;
    if (job->settings->metric && ff_metric_asked_of(job, reading))
        return false;
    if (ff_is_unsampled_log(reading) || is_other_json(reading, runs[0]))
        return true;
    return ff_is_optional_file(runs[0]);
}

static bool is_optional(const ff_job *job, const ff_item *item, const ff_sides *sides)
{
    if (!item->found)
        return false;
    /* A log's unknown partner may have had the samples that it lacks. */
    if (item->ambiguity && ff_is_unsampled_log(&sides->after))
        return false;
    return is_optional_side(job, &sides->after, item->runs) &&
           is_optional_side(job, &sides->before, item->baseline_runs);
}

static void refuse_damage(ff_reading *reading)
{
    const ff_profile *profile = reading->side.profile;
    const ff_notice *damage = profile ? ff_notices_damage(profile->notices) : NULL;
    if (!damage)
        return;
    ff_set_error(&reading->failure, FF_ERROR_INPUT,
                 "%s" FF_ADVICE "a damaged file is refused under --strict and --max-growth",
                 damage->cause);
    ff_side_clear(&reading->side);
}

ff_sides ff_read_sides(const ff_job *job, const ff_item *item)
{
    /* Only what a file holds tells whether its damage matters. */
    ff_settings settings = *job->settings;
    settings.max_growth = -1;
    settings.import.strict = false;
    ff_job lenient = {.settings = &settings};

    ff_sides sides = {0};
    read_side(&sides.after, &lenient, item->path, item->runs);
    if (item->baseline_path)
        read_side(&sides.before, &lenient, item->baseline_path, item->baseline_runs);
    sides.is_optional = is_optional(job, item, &sides);
    if (ff_settings_are_strict(job->settings) && !sides.is_optional) {
        refuse_damage(&sides.after);
        refuse_damage(&sides.before);
    }
    return sides;
}

static void reading_clear(ff_reading *reading)
{
    ff_side_clear(&reading->side);
    g_clear_error(&reading->failure);
    g_clear_pointer(&reading->input, ff_input_free);
}

void ff_sides_clear(ff_sides *sides)
{
    reading_clear(&sides->before);
    reading_clear(&sides->after);
}
