#include "cli/timeline_targets.h"

#define TOTALS_ENDING ".totals.txt"
#define TIMED_TEXT_ENDING ".timed.txt"
#define PICTURE_ENDING ".timed.svg"

static const ff_writer *text_writer(const ff_timeline_options *options, const char *path)
{
    if (g_str_has_suffix(path, TOTALS_ENDING))
        return &ff_totals_text_writer;
    bool timed = g_str_has_suffix(path, TIMED_TEXT_ENDING) || strcmp(path, "timed.txt") == 0 ||
                 (options->timed_text && !options->totals);
    return timed ? &ff_timed_text_writer : &ff_totals_text_writer;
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
                      const ff_writer *writer)
{
    bool nameless = strcmp(job->inputs[0], "-") == 0;
    g_autofree char *stem = g_path_get_basename(nameless ? "eventlog" : job->inputs[0]);
    if (g_str_has_suffix(stem, ".gz"))
        stem[stem_length(stem)] = '\0';
    stem[stem_length(stem)] = '\0';
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    ff_targets_add(targets, path, writer);
}

ff_targets *ff_timeline_targets(const ff_job *job, unsigned forms, guint *first_unnamed,
                                GError **error)
{
    const ff_timeline_options *options = &job->settings->timeline;
    bool named = job->settings->outputs || job->settings->format;
    ff_targets *targets =
        named ? ff_targets_plan(job, forms, FF_FORM_PICTURE, error) : ff_targets_new();
    if (!targets)
        return NULL;
    for (guint i = 0; i < targets->len; i++) {
        ff_target *target = ff_target_at(targets, i);
        if (strcmp(target->writer->name, "text") == 0)
            target->writer = text_writer(options, target->path);
    }
    *first_unnamed = targets->len;
    unsigned placed = ff_targets_forms(targets);
    bool all = !named && !options->totals && !options->timed && !options->timed_text;
    if ((all || options->totals) && !(placed & (FF_FORM_TOTALS_TEXT | FF_FORM_TABLE)))
        add_usual(targets, job, TOTALS_ENDING, &ff_totals_text_writer);
    if ((all || options->timed) && !(placed & FF_FORM_PICTURE))
        add_usual(targets, job, PICTURE_ENDING, ff_writer_usual(FF_FORM_PICTURE));
    if ((all || options->timed_text) && !(placed & FF_FORM_TIMED_TEXT))
        add_usual(targets, job, TIMED_TEXT_ENDING, &ff_timed_text_writer);
    return targets;
}

bool ff_target_is_text(const ff_target *target)
{
    return (target->writer->form & (FF_FORM_TOTALS_TEXT | FF_FORM_TIMED_TEXT)) != 0;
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
    static const char *const endings[] = {TOTALS_ENDING, TIMED_TEXT_ENDING, PICTURE_ENDING,
                                          ".trace.json"};
    size_t stem = stem_length(path);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(path, endings[i]))
            stem = strlen(path) - strlen(endings[i]);
    return g_strdup_printf("%.*s.%u%s", (int)stem, path, window, path + stem);
}
