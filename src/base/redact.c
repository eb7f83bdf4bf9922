#include "base/redact.h"

#include "base/text.h"

/* Characters after which a path may start in a name or a message, and those that end it. */
#define PATH_OPENERS " \t\n([<{\"'`=:,;@|"
#define PATH_CLOSERS "\t\n()[]<>{}\"'`:,;|"

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

static bool is_among(char c, const char *set)
{
    return c && strchr(set, c);
}

static bool is_listed(ff_bytes word, const char *const *list)
{
    for (; *list; list++)
        if (ff_bytes_is(word, *list))
            return true;
    return false;
}

/* Takes up to the next slash, and that slash. */
static ff_bytes take_part(ff_bytes *path)
{
    ff_bytes part = {path->data, 0};
    while (part.length < path->length && !is_slash(part.data[part.length]))
        part.length++;
    *path = ff_bytes_after(*path, MIN(part.length + 1, path->length));
    return part;
}

/* Where the part starts that ends at `end`. */
static size_t part_start(ff_bytes path, size_t end)
{
    while (end && !is_slash(path.data[end - 1]))
        end--;
    return end;
}

static ff_bytes last_part(ff_bytes path)
{
    return ff_bytes_after(path, part_start(path, path.length));
}

static bool starts_with_drive(ff_bytes path)
{
    return path.length > 2 && g_ascii_isalpha(path.data[0]) && path.data[1] == ':' &&
           is_slash(path.data[2]);
}

/* A single "../" is how a project's build folder names its sources. */
static size_t climb_length(ff_bytes path)
{
    ff_bytes rest = path;
    while (ff_bytes_take(&rest, "../") || ff_bytes_take(&rest, "..\\"))
        continue;
    size_t length = path.length - rest.length;
    return length > strlen("../") ? length : 0;
}

size_t ff_path_anchor_length(ff_bytes path)
{
    ff_bytes rest = path;
    ff_bytes_take(&rest, "jar:");
    if (!ff_bytes_take(&rest, "file:"))
        rest = path;
    while (rest.length && is_slash(rest.data[0]))
        rest = ff_bytes_after(rest, 1);
    if (starts_with_drive(rest))
        rest = ff_bytes_after(rest, strlen("C:/"));
    return rest.length < path.length ? path.length - rest.length : climb_length(path);
}

size_t ff_path_home_length(ff_bytes path)
{
    static const char *const homes[] = {"home", "Users", NULL};
    for (ff_bytes rest = path; rest.length;) {
        if (!is_listed(take_part(&rest), homes))
            continue;
        take_part(&rest);
        return rest.length ? path.length - rest.length : 0;
    }
    return 0;
}

ff_bytes ff_path_with_one_folder(ff_bytes path)
{
    size_t file = part_start(path, path.length);
    size_t folder = file ? part_start(path, file - 1) : 0;
    size_t hidden = MAX(ff_path_anchor_length(path), ff_path_home_length(path));
    return ff_bytes_after(path, folder < hidden || folder + 1 == file ? file : folder);
}

static ff_bytes without_last_slashes(const char *path)
{
    ff_bytes text = ff_bytes_of(path);
    while (text.length > 1 && text.data[text.length - 1] == '/')
        text.length--;
    return text;
}

/* Where the last part of `path` starts that `other` does not end in too. */
static size_t telling_start(ff_bytes path, ff_bytes other)
{
    size_t ours = path.length;
    size_t theirs = other.length;
    while (ours && theirs && path.data[ours - 1] == other.data[theirs - 1]) {
        ours--;
        theirs--;
    }
    return part_start(path, ours && !theirs && is_slash(path.data[ours - 1]) ? ours - 1 : ours);
}

char *ff_path_shortest_ending(const char *path, char *const *others)
{
    ff_bytes whole = without_last_slashes(path);
    size_t start = part_start(whole, whole.length - (whole.length > 0));
    for (; others && *others; others++) {
        ff_bytes other = without_last_slashes(*others);
        if (!ff_bytes_equal(other, whole))
            start = MIN(start, telling_start(whole, other));
    }
    return g_strndup(whole.data + start, whole.length - start);
}

static bool is_source_file(ff_bytes path)
{
    static const char *const extensions[] = {
        ".c",   ".cc", ".cpp", ".cxx", ".h",   ".hpp", ".go",  ".rs",    ".hs",  ".java",
        ".jar", ".py", ".pyx", ".rb",  ".php", ".lua", ".pl",  ".js",    ".mjs", ".cjs",
        ".jsx", ".ts", ".tsx", ".sh",  ".so",  ".dll", ".exe", ".dylib", NULL};
    for (const char *const *extension = extensions; *extension; extension++)
        if (ff_bytes_ends(path, *extension))
            return true;
    return false;
}

/* A span or a thread may be named after a route, such as /api/v1/orders, which is no file. */
static bool is_file(ff_bytes path)
{
    static const char *const tops[] = {
        "home", "Users",   "root",  "tmp",     "var",     "srv",     "opt",          "usr",
        "mnt",  "nix",     "media", "build",   "builds",  "work",    "workspace",    "workspaces",
        "lib",  "private", "snap",  "Volumes", "scratch", "Library", "Applications", NULL};
    if (path.data[0] != '/' || is_source_file(path) || ff_path_home_length(path))
        return true;
    ff_bytes rest = ff_bytes_after(path, 1);
    bool is_usual_top = is_listed(take_part(&rest), tops);
    return ff_bytes_find(rest, "/") && (is_usual_top || ff_bytes_find(last_part(path), "."));
}

/* A folder's name may hold a space, so a path goes on if a slash follows before another starts. */
static bool goes_on_after_space(ff_bytes path, ff_bytes rest)
{
    if (ff_bytes_find(last_part(path), "."))
        return false;
    for (size_t at = 0; at < rest.length && !is_among(rest.data[at], PATH_CLOSERS); at++)
        if (is_slash(rest.data[at]))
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
        if (path.length == 0 || last_part(path).length == 0)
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
    static const char *const names[] = {"python", "pypy", "node", "deno", "bun",  "ruby", "php",
                                        "perl",   "java", "lua",  "sh",   "bash", NULL};
    if (ff_bytes_ends(program, ".exe"))
        program.length -= strlen(".exe");
    while (program.length && is_among(program.data[program.length - 1], "0123456789."))
        program.length--;
    return is_listed(program, names);
}

static ff_bytes take_program(ff_bytes *command)
{
    ff_bytes path = leading_path(*command);
    if (path.length == 0)
        return last_part(ff_bytes_take_word(command));
    *command = ff_bytes_after(*command, path.length);
    return last_part(path);
}

static char *program_of(ff_bytes command)
{
    ff_bytes program = take_program(&command);
    command = ff_bytes_trim(command);
    bool may_have_script = is_interpreter(program) && !ff_bytes_starts(command, "-");
    ff_bytes script = take_program(&command);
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
        ff_bytes_starts(first, "../") || is_interpreter(last_part(first)) || is_source_file(first))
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
