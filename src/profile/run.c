#include "profile/run.h"

#include "base/redact.h"
#include "base/text.h"

void ff_run_copy(ff_run *to, const ff_run *from)
{
    ff_run_clear(to);
    *to = *from;
    to->input = g_strdup(from->input);
    to->path = g_strdup(from->path);
    to->program = g_strdup(from->program);
    to->date = g_strdup(from->date);
    to->labels = g_strdupv(from->labels);
    to->arguments = g_strdupv(from->arguments);
    to->runtime_arguments = g_strdupv(from->runtime_arguments);
}

void ff_run_clear(ff_run *run)
{
    g_free(run->input);
    g_free(run->path);
    g_free(run->program);
    g_free(run->date);
    g_strfreev(run->labels);
    g_strfreev(run->arguments);
    g_strfreev(run->runtime_arguments);
    *run = (ff_run){0};
}

void ff_run_split_arguments(ff_run *run, ff_bytes words, ff_arguments_form form)
{
    g_autoptr(GStrvBuilder) own = g_strv_builder_new();
    g_autoptr(GStrvBuilder) runtime = g_strv_builder_new();
    bool typed = form == FF_ARGUMENTS_TYPED;
    bool for_runtime = false;
    bool literal = false;
    while ((typed ? words : ff_bytes_trim(words)).length) {
        ff_bytes word = typed ? ff_bytes_split(&words, '\0') : ff_bytes_take_word(&words);
        literal |= typed && (ff_bytes_is(word, "--") || ff_bytes_is(word, "--RTS"));
        if (!literal && (ff_bytes_is(word, "+RTS") || ff_bytes_is(word, "-RTS"))) {
            for_runtime = word.data[0] == '+';
            continue;
        }
        g_autofree char *clean = ff_text_clean(word);
        g_strv_builder_add(for_runtime && !literal ? runtime : own, clean);
    }
    run->arguments = g_strv_builder_end(own);
    run->runtime_arguments = g_strv_builder_end(runtime);
}

char *ff_run_program(const ff_run *run)
{
    if (!run->program || !run->program[0])
        return NULL;
    /* The program of an embedded profile is the title that it was drawn with. */
    if (g_strcmp0(run->format, FF_EMBEDDED_FORMAT) == 0 &&
        !ff_path_anchor_length(ff_bytes_of(run->program)))
        return ff_text_line(run->program);
    g_autofree char *command = ff_run_command_line(run);
    if (command && ff_program_is_unclear(ff_bytes_of(command)))
        return NULL;
    g_autofree char *program = ff_redact_command(ff_bytes_of(run->program));
    return ff_text_line(program);
}

char *ff_run_title(const ff_run *run)
{
    char *program = ff_run_program(run);
    if (program)
        return program;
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
