#include "job/timeline_targets.h"

#include "report/timeline_text.h"

#define TOTALS_ENDING ".totals.txt"
#define TIMED_TEXT_ENDING ".timed.txt"
#define PICTURE_ENDING ".timed.svg"

static const ff_timeline_result *begin_text(const ff_writing *w)
{
    const ff_timeline_result *result = (const ff_timeline_result *)w->result;
    if (result->heading && w->is_standard_output)
        ff_output_text(w->output, result->heading);
    return result;
}

static bool write_totals(const ff_writing *w, GError **error)
{
    ff_write_totals(begin_text(w)->totals, w->output);
    return ff_output_flush(w->output, error);
}

static bool write_timed(const ff_writing *w, GError **error)
{
    return ff_write_timed(begin_text(w)->timed, w->output, error);
}

/* They are of no family, since they need none of ff_result's own fields. */
const ff_kind ff_totals_text_kind = {"text", {TOTALS_ENDING}, .write = write_totals};
const ff_kind ff_timed_text_kind = {"text", {TIMED_TEXT_ENDING}, .write = write_timed};

static const ff_kind *text_kind(const ff_timeline_options *options, const char *path)
{
    if (g_str_has_suffix(path, TOTALS_ENDING))
        return &ff_totals_text_kind;
    bool timed = g_str_has_suffix(path, TIMED_TEXT_ENDING) || strcmp(path, "timed.txt") == 0 ||
                 (options->timed_text && !options->totals);
    return timed ? &ff_timed_text_kind : &ff_totals_text_kind;
}

/* Where the last extension starts, or else the end. */
static size_t stem_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? (size_t)(dot - path) : strlen(path);
}

static void add_usual(ff_targets *targets, const ff_job *job, const char *ending,
                      const ff_kind *kind)
{
    bool nameless = strcmp(job->inputs[0], "-") == 0;
    g_autofree char *stem = g_path_get_basename(nameless ? "eventlog" : job->inputs[0]);
    if (g_str_has_suffix(stem, ".gz"))
        stem[stem_length(stem)] = '\0';
    stem[stem_length(stem)] = '\0';
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    ff_targets_add(targets, path, kind);
}

bool ff_targets_have(const ff_targets *targets, const ff_kind *kind)
{
    for (guint i = 0; i < targets->len; i++)
        if (g_array_index(targets, ff_target, i).kind == kind)
            return true;
    return false;
}

ff_targets *ff_timeline_targets(const ff_job *job, guint *first_unnamed, GError **error)
{
    const ff_timeline_options *options = &job->settings->timeline;
    bool named = job->settings->outputs || job->settings->format;
    ff_targets *targets =
        named ? ff_targets_plan(job, FF_PICTURE | FF_TABLE, FF_PICTURE, error) : ff_targets_new();
    if (!targets)
        return NULL;
    for (guint i = 0; i < targets->len; i++) {
        ff_target *target = &g_array_index(targets, ff_target, i);
        if (strcmp(target->kind->name, "text") == 0)
            target->kind = text_kind(options, target->path);
    }
    *first_unnamed = targets->len;
    bool all = !named && !options->totals && !options->timed && !options->timed_text;
    if ((all || options->totals) && !ff_targets_have(targets, &ff_totals_text_kind) &&
        !ff_targets_want(targets, FF_TABLE))
        add_usual(targets, job, TOTALS_ENDING, &ff_totals_text_kind);
    if ((all || options->timed) && !ff_targets_want(targets, FF_PICTURE))
        add_usual(targets, job, PICTURE_ENDING, ff_kind_find("svg", FF_PICTURE, NULL));
    if ((all || options->timed_text) && !ff_targets_have(targets, &ff_timed_text_kind))
        add_usual(targets, job, TIMED_TEXT_ENDING, &ff_timed_text_kind);
    return targets;
}

bool ff_target_is_stream(const ff_target *target)
{
    return strcmp(target->path, "-") == 0 || g_str_has_prefix(target->path, "/dev/std") ||
           g_str_has_prefix(target->path, "/dev/fd/") ||
           (g_file_test(target->path, G_FILE_TEST_EXISTS) &&
            !g_file_test(target->path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR));
}

char *ff_window_path(const char *path, uint32_t window)
{
    static const char *const endings[] = {TOTALS_ENDING, TIMED_TEXT_ENDING, PICTURE_ENDING};
    size_t stem = stem_length(path);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(path, endings[i]))
            stem = strlen(path) - strlen(endings[i]);
    return g_strdup_printf("%.*s.%u%s", (int)stem, path, window, path + stem);
}
