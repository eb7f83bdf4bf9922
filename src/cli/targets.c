#include "cli/targets.h"

#include "cli/console.h"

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

ff_target *ff_targets_add(ff_targets *targets, const char *path, const ff_writer *writer)
{
    ff_target target = {.path = g_strdup(path), .writer = writer};
    g_array_append_val(targets, target);
    return ff_target_at(targets, targets->len - 1);
}

size_t ff_stem_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? (size_t)(dot - path) : strlen(path);
}

static const ff_writer *printed_format(const ff_settings *settings, unsigned forms, ff_form usual,
                                       GError **error)
{
    if (!settings->format)
        return ff_writer_usual(usual);
    return ff_writer_named(settings->format, forms, error);
}

/* A command that prints a table goes on printing it while it draws to a file. */
static bool replaces_printing(const ff_settings *settings, const ff_writer *writer, ff_form usual)
{
    if (settings->format)
        return false;
    return usual != FF_FORM_TABLE || (writer->form & (FF_FORM_TABLE | FF_FORM_REPORT));
}

ff_targets *ff_targets_plan(const ff_job *job, unsigned forms, ff_form usual, GError **error)
{
    const ff_settings *settings = job->settings;
    const ff_writer *printed = printed_format(settings, forms, usual, error);
    if (!printed)
        return NULL;

    g_autoptr(ff_targets) targets = ff_targets_new();
    bool prints = true;
    for (char **path = settings->outputs; path && *path; path++) {
        if (!ff_job_may_replace(job, *path, error))
            return NULL;
        const ff_writer *writer = ff_writer_of_path(*path, forms);
        if (!writer || replaces_printing(settings, writer, usual))
            prints = false;
        if (!writer)
            writer = settings->format ? printed : ff_writer_for_file(*path, forms, printed, error);
        if (!writer)
            return NULL;
        ff_targets_add(targets, *path, writer);
    }
    if (prints)
        ff_targets_add(targets, "-", printed);
    return g_steal_pointer(&targets);
}

unsigned ff_targets_forms(const ff_targets *targets)
{
    unsigned forms = 0;
    for (guint i = 0; i < targets->len; i++)
        forms |= ff_target_at(targets, i)->writer->form;
    return forms;
}

static bool is_standard_output(const ff_target *target)
{
    return strcmp(target->path, "-") == 0;
}

/* Returns the output, which is whole but not yet committed. */
static ff_output *write_target(const ff_target *target, ff_writing writing, GError **error)
{
    writing.path = target->path;
    if (is_standard_output(target))
        writing.terminal = ff_console_terminal();
    if (writing.terminal.columns && target->writer->binary) {
        ff_set_error(error, FF_ERROR_USAGE,
                     "%s is no format for a terminal" FF_ADVICE "name a file with -o",
                     target->writer->name);
        return NULL;
    }
    if (!ff_job_may_replace(writing.job, target->path, error))
        return NULL;
    g_autoptr(ff_output) output = ff_output_open(target->path, error);
    if (!output)
        return NULL;
    if (target->preface)
        ff_output_text(output, target->preface);
    writing.output = output;
    if (!ff_write(target->writer, &writing, error))
        return NULL;
    return g_steal_pointer(&output);
}

static void output_free(void *output)
{
    ff_output_free(output);
}

/* Writes either the files or standard output. */
static bool write_some(const ff_targets *targets, bool standard, ff_writing writing, GError **error)
{
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(output_free);
    for (guint i = 0; i < targets->len; i++) {
        const ff_target *target = ff_target_at(targets, i);
        if (is_standard_output(target) != standard)
            continue;
        ff_output *output = write_target(target, writing, error);
        if (!output)
            return false;
        g_ptr_array_add(outputs, output);
    }
    for (guint i = 0; i < outputs->len; i++)
        if (!ff_output_commit(outputs->pdata[i], error))
            return false;
    return true;
}

static GStrv picture_files(const ff_targets *targets)
{
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (guint i = 0; i < targets->len; i++) {
        const ff_target *target = ff_target_at(targets, i);
        if ((target->writer->form & (FF_FORM_PICTURE | FF_FORM_HTML)) &&
            !is_standard_output(target))
            g_strv_builder_add(files, target->path);
    }
    return g_strv_builder_end(files);
}

bool ff_targets_write(const ff_targets *targets, const ff_job *job, const ff_result *result,
                      GError **error)
{
    g_auto(GStrv) pictures = picture_files(targets);
    ff_writing writing = {.job = job, .result = result, .pictures = pictures};
    /* Standard output comes after the files are in place: its reader may close the pipe early. */
    return write_some(targets, false, writing, error) && write_some(targets, true, writing, error);
}
