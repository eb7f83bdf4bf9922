#include "cli/delivery.h"

#include "cli/console.h"

#define TEXTS (FF_FORM_TOTALS_TEXT | FF_FORM_TIMED_TEXT | FF_FORM_SUMMARY)

static bool is_stream(const ff_target *target)
{
    return strcmp(target->path, "-") == 0 || g_str_has_prefix(target->path, "/dev/std") ||
           g_str_has_prefix(target->path, "/dev/fd/") ||
           (g_file_test(target->path, G_FILE_TEST_EXISTS) &&
            !g_file_test(target->path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR));
}

/* Texts can follow each other in a stream. Tables are gathered, and written once at the end. */
static bool waits_for_all_parts(const ff_target *target, const ff_result *result)
{
    return ff_result_part_count(result) > 1 && is_stream(target) && !(target->writer->form & TEXTS);
}

static ff_targets *gathered_targets(const ff_targets *targets, const ff_result *result,
                                    GError **error)
{
    g_autoptr(ff_targets) gathered = ff_targets_new();
    for (guint i = 0; i < targets->len; i++) {
        const ff_target *target = ff_target_at(targets, i);
        if (!waits_for_all_parts(target, result))
            continue;
        if (target->writer->form != FF_FORM_TABLE) {
            ff_set_error(error, FF_ERROR_USAGE,
                         "each of the %zu windows makes a file of its own" FF_ADVICE
                         "name a file with -o",
                         ff_result_part_count(result));
            return NULL;
        }
        ff_targets_add(gathered, target->path, target->writer);
    }
    return g_steal_pointer(&gathered);
}

/* "a.png" becomes "a.0.png", and "a.totals.txt" "a.0.totals.txt". */
static char *numbered_path(const char *path, uint32_t number)
{
    static const char *const endings[] = {".totals.txt", ".timed.txt", ".timed.svg", ".trace.json"};
    size_t stem = ff_stem_length(path);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(path, endings[i]))
            stem = strlen(path) - strlen(endings[i]);
    return g_strdup_printf("%.*s.%u%s", (int)stem, path, number, path + stem);
}

/* `heading` stands before text on standard output, or is NULL. */
static ff_targets *targets_of_part(const ff_targets *targets, const ff_result *result,
                                   const char *heading)
{
    ff_targets *own = ff_targets_new();
    for (guint i = 0; i < targets->len; i++) {
        const ff_target *target = ff_target_at(targets, i);
        if (waits_for_all_parts(target, result))
            continue;
        g_autofree char *numbered = NULL;
        if (result->study && result->study->has_numbered_parts && !is_stream(target))
            numbered = numbered_path(target->path, result->study->part_number);
        ff_target *added = ff_targets_add(own, numbered ? numbered : target->path, target->writer);
        added->is_unnamed = target->is_unnamed;
        if (strcmp(target->path, "-") == 0)
            added->preface = heading;
    }
    return own;
}

static bool streams_on_request(const ff_targets *targets)
{
    for (guint i = 0; i < targets->len; i++)
        if (!ff_target_at(targets, i)->is_unnamed && is_stream(ff_target_at(targets, i)))
            return true;
    return false;
}

static bool write_part(const ff_targets *targets, const ff_job *job, const ff_result *result,
                       size_t place, GError **error)
{
    g_autofree char *heading = NULL;
    if (ff_result_part_count(result) > 1)
        heading = g_strdup_printf("%sWINDOW %u\n\n", place ? "\n" : "", result->study->part_number);
    g_autoptr(ff_targets) own = targets_of_part(targets, result, heading);
    if (!ff_targets_write(own, job, result, error))
        return false;
    /* Names go to standard output, where they must not land in a report. */
    if (streams_on_request(targets))
        return true;
    for (guint i = 0; i < own->len; i++)
        if (ff_target_at(own, i)->is_unnamed && !is_stream(ff_target_at(own, i)))
            ff_console_say(FF_SAY_WROTE, ff_target_at(own, i)->path);
    return true;
}

bool ff_deliver(const ff_targets *targets, const ff_job *job, ff_result *result, GError **error)
{
    g_autoptr(ff_targets) gathered = gathered_targets(targets, result, error);
    if (!gathered)
        return false;
    g_auto(ff_result) whole = {0};
    for (size_t place = 0; place < ff_result_part_count(result); place++) {
        if (!ff_present(result, error) || !write_part(targets, job, result, place, error))
            return false;
        if (gathered->len)
            ff_result_gather_table(result, &whole.report);
    }
    return ff_targets_write(gathered, job, &whole, error);
}
