#include "import/v8/scan_frame.h"

#include "import/v8/frame.h"

static ff_bytes scan_and_keep(ff_scan *scan, char **copy)
{
    ff_bytes text = ff_scan_text(scan);
    g_free(*copy);
    *copy = g_strndup(text.data, text.length);
    return ff_bytes_of(*copy);
}

bool ff_v8_scan_frame(ff_scan *scan, ff_frames *frames, uint32_t *frame, GError **error)
{
    g_autofree char *name = NULL;
    g_autofree char *url = NULL;
    ff_v8_call_frame call = {
        .name = ff_bytes_of(""), .url = ff_bytes_of(""), .line = -1, .column = -1};
    ff_bytes key;
    for (bool more = ff_scan_object(scan); more && ff_scan_key(scan, &key);) {
        if (ff_bytes_is(key, "functionName"))
            call.name = scan_and_keep(scan, &name);
        else if (ff_bytes_is(key, "url"))
            call.url = scan_and_keep(scan, &url);
        else if (ff_bytes_is(key, "lineNumber"))
            call.line = ff_scan_integer(scan, -1);
        else if (ff_bytes_is(key, "columnNumber"))
            call.column = ff_scan_integer(scan, -1);
        else
            ff_scan_skip(scan);
    }
    *frame = FF_NONE;
    if (ff_bytes_is(call.name, "(root)") || scan->state != FF_SCAN_GOOD)
        return true;
    *frame = ff_v8_frame(frames, &call, error);
    return *frame != FF_NONE;
}
