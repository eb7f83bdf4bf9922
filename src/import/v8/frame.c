#include "import/v8/frame.h"

#include "import/symbols/path.h"

#include <inttypes.h>

/* Only minified code has such long lines, and they hold many functions. */
#define MINIFIED_COLUMN 200

/* A URL as people write it, and a file's as its path. */
static char *readable_url(ff_bytes url)
{
    bool is_escaped = ff_bytes_find(url, "://");
    if (ff_bytes_take(&url, "file://") && url.length > 2 && url.data[2] == ':')
        ff_bytes_take(&url, "/"); /* before a drive's letter */
    char *text = g_strndup(url.data, url.length);
    char *plain = is_escaped ? g_uri_unescape_string(text, NULL) : NULL;
    if (!plain)
        return text;
    g_free(text);
    return plain;
}

/* ":12", ":1:3450" or "" */
static char *position_of(const ff_v8_call_frame *call)
{
    if (call->line < 0 || call->line >= INT32_MAX)
        return g_strdup("");
    bool has_column = call->column >= 0 && call->column < INT32_MAX;
    if (has_column && (call->shares_line || call->column > MINIFIED_COLUMN))
        return g_strdup_printf(":%" PRId64 ":%" PRId64, call->line + 1, call->column + 1);
    return g_strdup_printf(":%" PRId64, call->line + 1);
}

static uint32_t frame_without_script(ff_frames *frames, const ff_v8_call_frame *call,
                                     GError **error)
{
    ff_bytes name = call->name.length ? call->name : ff_bytes_of("(anonymous)");
    ff_frame_spec spec = {.name = name, .full = name};
    if (ff_bytes_starts(call->name, "("))
        spec.module = ff_bytes_of("V8");
    else if (call->line < 0)
        spec.module = ff_bytes_of("native");
    return ff_frames_add(frames, &spec, error);
}

uint32_t ff_v8_frame(ff_frames *frames, const ff_v8_call_frame *call, GError **error)
{
    if (call->url.length == 0)
        return frame_without_script(frames, call, error);
    g_autofree char *file = readable_url(call->url);
    g_autofree char *position = position_of(call);
    g_autofree char *source = g_strconcat(file, position, NULL);
    g_autofree char *anonymous =
        g_strconcat("(anonymous ", ff_path_base(ff_bytes_of(file)).data, position, ")", NULL);
    g_autofree char *placed =
        g_strdup_printf("%.*s%s", (int)call->name.length, call->name.data, position);
    ff_bytes name = call->name;
    if (name.length == 0)
        name = ff_bytes_of(anonymous);
    else if (call->shares_line)
        name = ff_bytes_of(placed);
    ff_frame_spec spec = {.module = ff_module_of_file(ff_bytes_of(file)),
                          .name = name,
                          .full = name,
                          .source = ff_bytes_of(source)};
    return ff_frames_add(frames, &spec, error);
}
