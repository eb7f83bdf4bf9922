#include "profile/run.h"

#include "base/text.h"

void ff_run_copy(ff_run *to, const ff_run *from)
{
    ff_run_clear(to);
    *to = *from;
    to->input = g_strdup(from->input);
    to->program = g_strdup(from->program);
    to->date = g_strdup(from->date);
    to->labels = g_strdupv(from->labels);
    to->arguments = g_strdupv(from->arguments);
    to->runtime_arguments = g_strdupv(from->runtime_arguments);
}

void ff_run_clear(ff_run *run)
{
    g_free(run->input);
    g_free(run->program);
    g_free(run->date);
    g_strfreev(run->labels);
    g_strfreev(run->arguments);
    g_strfreev(run->runtime_arguments);
    *run = (ff_run){0};
}

char *ff_run_title(const ff_run *run)
{
    if (run->program && run->program[0])
        return ff_text_line(run->program);
    if (!run->input || strcmp(run->input, "standard input") == 0)
        return NULL;
    g_autofree char *file = g_path_get_basename(run->input);
    return g_strconcat(file, run->others_summed ? " and others" : "", NULL);
}

static void append_words(GString *line, GStrv words)
{
    for (; words && *words; words++)
        g_string_append_printf(line, " %s", *words);
}

char *ff_run_command_line(const ff_run *run)
{
    if (!run->program || (!run->arguments && !run->runtime_arguments))
        return NULL;
    g_autoptr(GString) line = g_string_new(run->program);
    append_words(line, run->arguments);
    if (run->runtime_arguments && run->runtime_arguments[0]) {
        g_string_append(line, " +RTS");
        append_words(line, run->runtime_arguments);
        g_string_append(line, " -RTS");
    }
    return ff_text_line(line->str);
}
