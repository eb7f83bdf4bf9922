#include "job/targets.h"

static void target_clear(void *data)
{
    g_free(((ff_target *)data)->path);
}

ff_targets *ff_targets_new(void)
{
    ff_targets *targets = g_array_new(FALSE, FALSE, sizeof(ff_target));
    g_array_set_clear_func(targets, target_clear);
    return targets;
}

void ff_targets_add(ff_targets *targets, const char *path, const ff_kind *kind)
{
    ff_target target = {g_strdup(path), kind};
    g_array_append_val(targets, target);
}

static char *list_kinds(unsigned families, bool by_extension)
{
    GString *list = g_string_new(NULL);
    for (const ff_kind *kind = ff_kinds; kind->name; kind++)
        if (kind->family & families)
            g_string_append_printf(list, "%s%s", list->len ? ", " : "",
                                   by_extension ? kind->extensions[0] : kind->name);
    return g_string_free(list, FALSE);
}

const ff_kind *ff_kind_find(const char *name, unsigned families, GError **error)
{
    for (const ff_kind *kind = ff_kinds; kind->name; kind++)
        if ((kind->family & families) && strcmp(kind->name, name) == 0)
            return kind;
    g_autofree char *list = list_kinds(families, false);
    ff_set_error(error, FF_ERROR_USAGE, "this command cannot write '%s'" FF_ADVICE "it writes %s",
                 name, list);
    return NULL;
}

static const ff_kind *kind_by_extension(const char *path, unsigned families)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (const ff_kind *kind = ff_kinds; kind->name; kind++)
        for (size_t i = 0; (kind->family & families) && kind->extensions[i]; i++)
            if (g_str_has_suffix(lower, kind->extensions[i]))
                return kind;
    return NULL;
}

static bool has_extension(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return strchr(name, '.') != NULL;
}

static bool spares_inputs(const ff_job *job, const char *path, GError **error)
{
    for (size_t i = 0; strcmp(path, "-") != 0 && job->inputs && job->inputs[i]; i++)
        if (ff_same_file(path, job->inputs[i]))
            return FF_FAIL(error, FF_ERROR_OUTPUT,
                           "%s: this is one of the inputs" FF_ADVICE
                           "choose another name for the output",
                           path);
    return true;
}

ff_targets *ff_targets_plan(const ff_job *job, unsigned families, ff_family usual, GError **error)
{
    const ff_settings *settings = job->settings;
    const ff_kind *printed = ff_kinds;
    while (printed->family != usual)
        printed++;
    if (settings->format && !(printed = ff_kind_find(settings->format, families, error)))
        return NULL;

    g_autoptr(ff_targets) targets = ff_targets_new();
    bool placed = false; /* some -o stands in for standard output */
    for (char **path = settings->outputs; path && *path; path++) {
        const ff_kind *kind = kind_by_extension(*path, families);
        if (!spares_inputs(job, *path, error))
            return NULL;
        if (!kind && !settings->format && has_extension(*path)) {
            g_autofree char *list = list_kinds(families, true);
            ff_set_error(error, FF_ERROR_USAGE,
                         "%s: this command cannot write such a file" FF_ADVICE "it writes %s",
                         *path, list);
            return NULL;
        }
        placed |= !kind || (!settings->format && (usual != FF_TABLE || kind->family == FF_TABLE));
        ff_targets_add(targets, *path, kind ? kind : printed);
    }
    if (!placed)
        ff_targets_add(targets, "-", printed);
    return g_steal_pointer(&targets);
}

bool ff_targets_want(const ff_targets *targets, ff_family family)
{
    for (guint i = 0; i < targets->len; i++)
        if (g_array_index(targets, ff_target, i).kind->family == family)
            return true;
    return false;
}

static ff_output *write_target(const ff_target *target, const ff_job *job, const ff_result *result,
                               GError **error)
{
    bool is_standard_output = strcmp(target->path, "-") == 0;
    if (is_standard_output && target->kind->binary && job->listener.terminal.columns) {
        ff_set_error(error, FF_ERROR_USAGE,
                     "%s is no format for a terminal" FF_ADVICE "name a file with -o",
                     target->kind->name);
        return NULL;
    }
    if (!spares_inputs(job, target->path, error))
        return NULL;
    g_autoptr(ff_output) output = ff_output_open(target->path, error);
    bool written =
        output &&
        target->kind->write(&(ff_writing){job, result, output, is_standard_output}, error) &&
        ff_output_flush(output, error);
    return written ? g_steal_pointer(&output) : NULL;
}

static void output_free(void *output)
{
    ff_output_free(output);
}

bool ff_targets_write(const ff_targets *targets, const ff_job *job, const ff_result *result,
                      GError **error)
{
    /* Standard output comes after the files are in place: its reader may close the pipe early. */
    for (int standard = 0; standard <= 1; standard++) {
        g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(output_free);
        for (guint i = 0; i < targets->len; i++) {
            const ff_target *target = &g_array_index(targets, ff_target, i);
            if ((strcmp(target->path, "-") == 0) != standard)
                continue;
            ff_output *output = write_target(target, job, result, error);
            if (!output)
                return false;
            g_ptr_array_add(outputs, output);
        }
        for (guint i = 0; i < outputs->len; i++)
            if (!ff_output_commit(outputs->pdata[i], error))
                return false;
    }
    return true;
}

char *ff_file_name_part(const char *name)
{
    return g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '-');
}
