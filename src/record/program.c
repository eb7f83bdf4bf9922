#include "record/program.h"

/* Linux reads no more of a script's first line. */
#define FIRST_LINE_BYTES 256

static bool has_name(const char *path, const char *pattern)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *whole = g_strconcat("^(?:", pattern, ")$", NULL);
    return g_regex_match_simple(whole, name, G_REGEX_RAW, 0);
}

bool ff_program_is_called(const ff_program *program, const char *pattern)
{
    return has_name(program->words[0], pattern);
}

bool ff_program_is_run_by(const ff_program *program, const char *pattern)
{
    return program->interpreter[0] && has_name(program->interpreter[0], pattern);
}

ff_bytes ff_program_bytes(const ff_program *program)
{
    if (!program->file || g_mapped_file_get_length(program->file) == 0)
        return ff_bytes_of("");
    return (ff_bytes){g_mapped_file_get_contents(program->file),
                      g_mapped_file_get_length(program->file)};
}

static GStrv interpreter_of(ff_bytes script)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    script.length = MIN(script.length, FIRST_LINE_BYTES);
    ff_bytes line = ff_bytes_trim(ff_bytes_split(&script, '\n'));
    if (!ff_bytes_take(&line, "#!"))
        return g_strv_builder_end(words);
    bool has_begun = false;
    while (line.length) {
        ff_bytes next = ff_bytes_take_word(&line);
        g_autofree char *word = g_strndup(next.data, next.length);
        has_begun = has_begun || !has_name(word, "env|-S");
        if (has_begun)
            g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}

static GStrv copy_words(char *const *first, char *const *end)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (; first < end; first++)
        g_strv_builder_add(words, *first);
    return g_strv_builder_end(words);
}

/* An `env` with any option but -C stays the program. */
static void split_command(ff_program *program, char *const *command)
{
    bool has_folder = g_strcmp0(command[1], "-C") == 0 && command[2];
    char *const *variables = command + (has_folder ? 3 : 1);
    char *const *words = variables;
    while (*words && **words != '-' && strchr(*words, '='))
        words++;
    if (!has_name(command[0], "env") || !*words || **words == '-')
        words = variables = command;
    program->env = copy_words(command, variables);
    program->variables = copy_words(variables, words);
    program->words = g_strdupv((char **)words);
}

static char *find_file(const ff_program *program)
{
    const char *name = program->words[0];
    if (!strchr(name, '/'))
        return g_find_program_in_path(name);
    bool has_folder = g_strv_length(program->env) > 1;
    g_autofree char *folder = g_canonicalize_filename(has_folder ? program->env[2] : ".", NULL);
    g_autofree char *path = g_build_filename(name[0] == '/' ? "/" : folder, name, NULL);
    return g_find_program_in_path(path);
}

static void explain_absence(const char *name, GError **error)
{
    if (g_file_test(name, G_FILE_TEST_IS_REGULAR) && g_file_test(name, G_FILE_TEST_IS_EXECUTABLE))
        ff_set_error(error, FF_ERROR_INPUT, "%s: not on the PATH" FF_ADVICE "write ./%s", name,
                     name);
    else if (g_file_test(name, G_FILE_TEST_EXISTS))
        ff_set_error(error, FF_ERROR_INPUT,
                     "%s: not a program" FF_ADVICE "give the whole command, as in `python3 app.py`",
                     name);
    else if (strpbrk(name, "= "))
        ff_set_error(error, FF_ERROR_INPUT,
                     "%s: no such program" FF_ADVICE
                     "no shell reads the command, so give its words one by one, and set a variable "
                     "with `env NAME=VALUE`",
                     name);
    else
        ff_set_error(error, FF_ERROR_INPUT, "%s: no such program", name);
}

ff_program *ff_program_find(char *const *command, GError **error)
{
    g_autoptr(ff_program) program = g_new0(ff_program, 1);
    split_command(program, command);
    program->path = find_file(program);
    if (!program->path) {
        explain_absence(program->words[0], error);
        return NULL;
    }
    program->file = g_mapped_file_new(program->path, FALSE, NULL);
    program->interpreter = interpreter_of(ff_program_bytes(program));
    return g_steal_pointer(&program);
}

void ff_program_free(ff_program *program)
{
    g_strfreev(program->env);
    g_strfreev(program->variables);
    g_strfreev(program->words);
    g_free(program->path);
    g_strfreev(program->interpreter);
    g_clear_pointer(&program->file, g_mapped_file_unref);
    g_free(program);
}
