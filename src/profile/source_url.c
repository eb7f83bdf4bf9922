#include "profile/source_url.h"

#include <glib.h>

/* The file's parts, escaped and joined by single slashes; NULL if one of them is "..". */
static char *path_in_url(ff_bytes file)
{
    ff_bytes_take(&file, "file://");
    if (file.length == 0 || file.data[0] == '<')
        return NULL;
    g_autofree char *text = g_strndup(file.data, file.length);
    g_autoptr(GString) path = g_string_new(NULL);
    for (ff_bytes rest = ff_bytes_of(g_strdelimit(text, "\\", '/')); rest.length;) {
        ff_bytes part = ff_bytes_split(&rest, '/');
        if (ff_bytes_is(part, ".."))
            return NULL;
        if (part.length == 0 || ff_bytes_is(part, "."))
            continue;
        if (path->len)
            g_string_append_c(path, '/');
        g_autofree char *escaped = g_uri_escape_bytes((const guint8 *)part.data, part.length, NULL);
        g_string_append(path, escaped);
    }
    return path->len ? g_strdup(path->str) : NULL;
}

char *ff_source_url(const char *pattern, ff_bytes file, uint32_t line)
{
    if (!pattern || line == 0)
        return NULL;
    g_autofree char *path = path_in_url(file);
    if (!path)
        return NULL;
    GString *url = g_string_new(NULL);
    for (ff_bytes rest = ff_bytes_of(pattern); rest.length;) {
        if (ff_bytes_take(&rest, "{file}")) {
            g_string_append(url, path);
        } else if (ff_bytes_take(&rest, "{line}")) {
            g_string_append_printf(url, "%u", line);
        } else {
            const char character[] = {rest.data[0], '\0'};
            g_string_append_uri_escaped(url, character, ":/?#@!$&*+,;=%", FALSE);
            rest = ff_bytes_after(rest, 1);
        }
    }
    return g_string_free(url, FALSE);
}

char *ff_frame_url(const char *pattern, const ff_frame *frame)
{
    if (!frame->own)
        return NULL;
    return ff_source_url(pattern, frame->location.file, ff_frame_line(frame));
}
