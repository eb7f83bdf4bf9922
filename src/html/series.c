#include "html/series.h"

#include "base/memory.h"

#include <zlib.h>

void ff_series_init(ff_series *series)
{
    *series = (ff_series){.bytes = ff_output_to_memory()};
}

void ff_series_clear(ff_series *series)
{
    g_clear_pointer(&series->bytes, ff_output_free);
}

void ff_series_put(ff_series *series, int64_t number)
{
    uint8_t bytes[10];
    size_t count = 0;
    uint64_t rest = (uint64_t)number;
    for (; rest >= 0x80; rest >>= 7)
        bytes[count++] = (uint8_t)(rest | 0x80);
    bytes[count++] = (uint8_t)rest;
    ff_output_write(series->bytes, bytes, count);
}

json_t *ff_series_begin(ff_series *series, size_t length)
{
    ff_series_put(series, (int64_t)length);
    return json_integer(series->count++);
}

bool ff_series_write(ff_series *series, ff_output *output, GError **error)
{
    if (!ff_output_flush(series->bytes, error))
        return false;
    ff_bytes raw = ff_output_bytes(series->bytes);
    uLongf size = compressBound(raw.length);
    g_autofree Bytef *packed = FF_NEW(Bytef, size, error);
    if (!packed)
        return false;
    if (compress(packed, &size, (const Bytef *)raw.data, raw.length) != Z_OK)
        return FF_FAIL(error, FF_ERROR_LIMIT, "out of memory while packing the page");
    g_autofree char *text = g_base64_encode(packed, size);
    ff_output_text(output, text);
    return true;
}
