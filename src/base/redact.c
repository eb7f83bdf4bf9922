#include "base/redact.h"

#include "base/text.h"
#include "base/words.h"

/* Characters after which a path may start in a name or a message, and those that end it. */
#define PATH_OPENERS " \t\n([<{\"'`=:,;@|"
#define PATH_CLOSERS "\t\n()[]<>{}\"'`:,;|"

static bool is_among(char c, const char *set)
{
    return c && strchr(set, c);
}

static bool is_source_file(ff_bytes path)
{
    return ff_words_have(
        "*.c *.cc *.cpp *.cxx *.h *.hpp *.go *.rs *.hs *.java *.jar *.py *.pyx *.rb *.php "
        "*.lua *.pl *.js *.mjs *.cjs *.jsx *.ts *.tsx *.sh *.so *.dll *.exe *.dylib",
        path);
}

/* A span or a thread may be named after a route, such as /api/v1/orders, which is no file. */
static bool is_file(ff_bytes path)
{
    static const char tops[] =
        "home Users root tmp var srv opt usr mnt nix media build builds work "
        "workspace workspaces lib private snap Volumes scratch Library Applications";
    if (path.data[0] != '/' || is_source_file(path) || ff_path_home_length(path))
        return true;
    ff_bytes rest = ff_bytes_after(path, 1);
    bool is_usual_top = ff_words_have(tops, ff_bytes_split(&rest, '/'));
    return ff_bytes_find(rest, "/") && (is_usual_top || ff_bytes_find(ff_path_base(path), "."));
}

/* A folder's name may hold a space, so a path goes on if a slash follows before another starts. */
static bool goes_on_after_space(ff_bytes path, ff_bytes rest)
{
    if (ff_bytes_find(ff_path_base(path), "."))
        return false;
    for (size_t at = 0; at < rest.length && !is_among(rest.data[at], PATH_CLOSERS); at++)
        if (ff_is_slash(rest.data[at]))
            return at > 0 && !is_among(rest.data[at - 1], " =");
    return false;
}

/* The full path at the start of `text`; or nothing. */
static ff_bytes leading_path(ff_bytes text)
{
    ff_bytes path = {text.data, ff_path_anchor_length(text)};
    bool is_escape = ff_bytes_starts(text, "\\") && !ff_bytes_starts(text, "\\\\");
    if (path.length == 0 || is_escape || ff_bytes_starts(text, "//"))
        return ff_bytes_of("");
    for (; path.length < text.length; path.length++) {
        char next = text.data[path.length];
        if (is_among(next, PATH_CLOSERS) ||
            (next == ' ' && !goes_on_after_space(path, ff_bytes_after(text, path.length + 1))))
            break;
    }
    return is_file(path) ? path : ff_bytes_of("");
}

static char *without_folders(ff_bytes text, ff_path_shortener shorten, void *data)
{
    GString *kept = NULL;
    size_t copied = 0;
    for (size_t at = 0; at < text.length; at++) {
        if (at && !is_among(text.data[at - 1], PATH_OPENERS))
            continue;
        ff_bytes path = leading_path(ff_bytes_after(text, at));
        if (path.length == 0 || ff_path_base(path).length == 0)
            continue;
        kept = kept ? kept : g_string_new(NULL);
        g_string_append_len(kept, text.data + copied, (gssize)(at - copied));
        copied = (size_t)(shorten(path, data).data - text.data);
        at += path.length - 1;
    }
    if (!kept)
        return NULL;
    g_string_append_len(kept, text.data + copied, (gssize)(text.length - copied));
    return g_string_free(kept, FALSE);
}

static bool is_interpreter(ff_bytes program)
{
    if (ff_bytes_ends(program, ".exe"))
        program.length -= strlen(".exe");
    while (program.length && is_among(program.data[program.length - 1], "0123456789."))
        program.length--;
    return ff_words_have("python pypy node deno bun ruby php perl java lua sh bash", program);
}

bool ff_program_is_unclear(ff_bytes command)
{
    ff_bytes first = ff_bytes_take_word(&command);
    ff_bytes program = ff_path_base(first);
    ff_bytes folders = {first.data, first.length - program.length};
    if (!ff_path_anchor_length(first) || ff_bytes_find(program, ".") ||
        ff_bytes_ends(folders, "bin/"))
        return false;
    for (ff_bytes word; (word = ff_bytes_take_word(&command)).length;) {
        if (is_among(word.data[0], "-./~") || ff_bytes_find(word, "://"))
            return false;
        if (ff_path_base(word).length < word.length)
            return true;
    }
    return false;
}

static char *program_of(ff_bytes command)
{
    if (ff_program_is_unclear(command))
        return g_strdup("program");
    ff_bytes program = ff_path_base(ff_bytes_take_word(&command));
    command = ff_bytes_trim(command);
    bool may_have_script = is_interpreter(program) && !ff_bytes_starts(command, "-");
    ff_bytes path = leading_path(command);
    ff_bytes script = ff_path_base(path.length ? path : ff_bytes_take_word(&command));
    if (!may_have_script || !is_source_file(script))
        return g_strndup(program.data, program.length);
    return g_strdup_printf("%.*s %.*s", (int)program.length, program.data, (int)script.length,
                           script.data);
}

/* "C2 CompilerThread0" and "pool - 1" are only names. */
static bool is_command(ff_bytes name)
{
    ff_bytes first = ff_bytes_take_word(&name);
    if (leading_path(first).length || ff_bytes_starts(first, "./") ||
        ff_bytes_starts(first, "../") || is_interpreter(ff_path_base(first)) ||
        is_source_file(first))
        return true;
    for (ff_bytes word; (word = ff_bytes_take_word(&name)).length;)
        if (word.length > 1 && word.data[0] == '-' && !ff_is_digit(word.data[1]))
            return true;
    return false;
}

char *ff_redact_command(ff_bytes name)
{
    if (name.length == 0)
        return g_strdup("");
    if (is_command(name))
        return program_of(ff_bytes_trim(name));
    char *redacted = ff_redact(name);
    return redacted ? redacted : g_strndup(name.data, name.length);
}

/* py-spy's frame for a process: `process 12:"python app.py --fast"`. */
static bool take_process(ff_bytes *text, int64_t *id)
{
    return ff_bytes_take(text, "process ") && ff_bytes_take_number(text, id) &&
           ff_bytes_take(text, ":\"");
}

char *ff_redact_with(ff_bytes text, ff_path_shortener shorten, void *data)
{
    if (text.length == 0)
        return NULL;
    ff_bytes command = text;
    int64_t id;
    if (take_process(&command, &id)) {
        command.length -= ff_bytes_ends(command, "\"");
        g_autofree char *program = program_of(command);
        return g_strdup_printf("process %" G_GINT64_FORMAT ":\"%s\"", id, program);
    }
    bool has_slash = memchr(text.data, '/', text.length) || memchr(text.data, '\\', text.length);
    return has_slash ? without_folders(text, shorten, data) : NULL;
}

static ff_bytes keep_one_folder(ff_bytes path, void *data)
{
    (void)data;
    return ff_path_with_one_folder(path);
}

char *ff_redact(ff_bytes text)
{
    return ff_redact_with(text, keep_one_folder, NULL);
}

char *ff_public_line(const char *text)
{
    g_autofree char *redacted = ff_redact(ff_bytes_of(text));
    return ff_text_line(redacted ? redacted : text);
}

char *ff_public_excerpt(ff_bytes text, size_t most)
{
    g_autofree char *redacted = ff_redact(text);
    return ff_text_excerpt(redacted ? ff_bytes_of(redacted) : text, most);
}
