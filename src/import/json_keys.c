#include "import/json_keys.h"

#include "base/json_scan.h"

bool ff_json_starts_with_key(ff_bytes head, const char *key)
{
    g_auto(ff_scan) scan = ff_scan_of_bytes(head);
    if (!ff_bytes_starts(ff_bytes_trim_start(head), "{") || !ff_scan_object(&scan))
        return false;
    for (ff_bytes found; ff_scan_key(&scan, &found); ff_scan_skip(&scan))
        if (ff_bytes_is(found, key))
            return true;
    return false;
}

ff_bytes ff_json_span(const json_t *object, const char *key)
{
    const json_t *text = json_object_get(object, key);
    return json_is_string(text) ? ff_bytes_of(json_string_value(text)) : ff_bytes_of("");
}
