#include "profile/markers.h"

#include "base/redact.h"

static void marker_clear(void *marker)
{
    g_free(((ff_marker *)marker)->text);
}

GArray *ff_markers_new(void)
{
    GArray *markers = g_array_new(FALSE, FALSE, sizeof(ff_marker));
    g_array_set_clear_func(markers, marker_clear);
    return markers;
}

void ff_markers_add(GArray *markers, int64_t time, ff_bytes text)
{
    if (markers->len == FF_MAX_MARKERS)
        return;
    ff_marker marker = {time, ff_public_excerpt(text, FF_MARKER_CHARACTERS)};
    g_array_append_val(markers, marker);
}
