#include "profile/spellings.h"

#include "base/text.h"
#include "profile/short_name.h"

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

/* A slash that is no part of an operator, such as Haskell's </>. */
static bool is_path_slash(const char *text, const char *at)
{
    return *at == '/' && at > text && is_word_character(at[-1]) && is_word_character(at[1]);
}

static const char *after_folders(const char *text)
{
    const char *rest = text;
    for (const char *at = text; *at && *at != ' '; at++)
        if (is_path_slash(text, at))
            rest = at + 1;
    return rest;
}

/* Scripts' full names hold their file: "f (pkg/a.py)", "JS:~f /app/a.js:1:2". */
static bool holds_its_file(const ff_frame *frame)
{
    ff_bytes file = frame->location.file;
    bool is_only_qualified =
        g_str_has_suffix(frame->full, frame->name) && !strchr(frame->full, ' ');
    if (file.length == 0 || is_only_qualified)
        return false;
    g_autofree char *text = g_strndup(file.data, file.length);
    return strstr(frame->full, text) != NULL;
}

static char *with_its_file(const char *name, ff_bytes file)
{
    g_autofree char *text = g_strndup(file.data, file.length);
    const char *base = after_folders(text);
    /* A function with no name is called after its place. */
    if (g_str_has_prefix(name, base))
        return g_strdup(name);
    return g_strdup_printf("%s (%s)", name, base);
}

static char *qualified(const ff_frame *frame, const char *readable)
{
    /* Go's linker writes a dot in a package's last part as %2e, which the module has undone. */
    if (strstr(readable, "%2e") && frame->module[0])
        return g_strdup_printf("%s.%s", after_folders(frame->module), frame->name);
    g_autofree char *plain = ff_name_without_arguments(readable);
    return g_strdup(after_folders(plain));
}

static const char *from_inner_class(const char *name)
{
    const char *dollar = strrchr(name, '$');
    if (!dollar || dollar == name || !g_ascii_isupper(dollar[1]) || !strchr(dollar, '.'))
        return name;
    return dollar + 1;
}

/* What follows the scope or the class, if that can stand for the function. */
static const char *bare(const char *name)
{
    const char *last = name;
    const char *scope_end = g_strrstr(name, "::");
    if (scope_end)
        last = scope_end + strlen("::");
    else if (strchr(name, '.') && (g_ascii_isupper(name[0]) || g_str_has_prefix(name, "(*")))
        last = strrchr(name, '.') + 1;
    if (!g_ascii_isalpha(last[0]) && last[0] != '_')
        return name;
    bool is_go_closure = g_str_has_prefix(last, "func") && g_ascii_isdigit(last[strlen("func")]);
    return is_go_closure || g_str_has_prefix(last, "operator") ? name : last;
}

ff_spellings ff_spellings_of(const ff_frame *frame)
{
    g_autofree char *readable = ff_readable_name(ff_bytes_of(frame->full));
    g_autofree char *brief = frame->name[0] ? ff_short_name(frame->name) : g_strdup(readable);
    bool located = holds_its_file(frame);
    g_autofree char *middle =
        located ? with_its_file(brief, frame->location.file) : qualified(frame, readable);
    /* What stands before a script's name is the profiler's own mark. */
    bool is_marked = located && !g_str_has_prefix(readable, frame->name);
    const char *inner = from_inner_class(brief);
    return (ff_spellings){{[FF_SPELT_FULLY] = ff_text_line(is_marked ? middle : readable),
                           [FF_SPELT_QUALIFIED] = ff_text_line(middle),
                           [FF_SPELT_SHORT] = ff_text_line(brief),
                           [FF_SPELT_INNER] = ff_text_line(inner),
                           [FF_SPELT_BARE] = ff_text_line(bare(inner))}};
}

void ff_spellings_clear(ff_spellings *spellings)
{
    for (int i = 0; i < FF_SPELLINGS; i++)
        g_clear_pointer(&spellings->texts[i], g_free);
}

static bool is_word(ff_bytes text)
{
    for (size_t i = 0; i < text.length; i++)
        if (!is_word_character(text.data[i]))
            return false;
    return text.length > 0;
}

ff_bytes ff_frame_namespace(const ff_frame *frame)
{
    const ff_bytes none = {"", 0};
    if (!strstr(frame->name, "::"))
        return none;
    ff_bytes rest = ff_without_return_type(ff_bytes_of(frame->name));
    ff_bytes outermost = ff_take_scope(&rest);
    if (rest.length == 0 || !is_word(outermost))
        return none;
    /* With no binary to go by, the reader has made the namespaces the module. */
    ff_bytes full = ff_without_return_type(ff_bytes_of(frame->full));
    if (ff_bytes_take(&full, frame->module) && ff_bytes_starts(full, "::"))
        return none;
    /* A capital right before the function is most likely a class. */
    ff_take_scope(&rest);
    return g_ascii_isupper(outermost.data[0]) && rest.length == 0 ? none : outermost;
}

/* `pieces` are what stands between the ellipses, and are at least two. */
static bool has_pieces(const char *name, char *const *pieces)
{
    if (!g_str_has_prefix(name, *pieces))
        return false;
    name += strlen(*pieces++);
    for (; pieces[1]; pieces++) {
        name = strstr(name, *pieces);
        if (!name)
            return false;
        name += strlen(*pieces);
    }
    return g_str_has_suffix(name, *pieces);
}

bool ff_frame_is_spelt(const ff_frame *frame, const char *text)
{
    if (g_str_has_suffix(text, FF_IN_NAMESPACE)) {
        ff_bytes wanted = {text, strlen(text) - strlen(FF_IN_NAMESPACE)};
        return wanted.length && ff_bytes_equal(ff_frame_namespace(frame), wanted);
    }
    g_auto(ff_spellings) spellings = ff_spellings_of(frame);
    g_auto(GStrv) pieces = strstr(text, FF_ELLIPSIS) ? g_strsplit(text, FF_ELLIPSIS, -1) : NULL;
    for (int i = 0; i < FF_SPELLINGS; i++) {
        const char *name = spellings.texts[i];
        if (strcmp(name, text) == 0)
            return true;
        if (pieces && (has_pieces(name, pieces) || has_pieces(name + strspn(name, "_"), pieces)))
            return true;
    }
    return false;
}
