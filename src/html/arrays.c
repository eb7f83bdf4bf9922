#include "html/arrays.h"

#include "base/memory.h"

#include <zlib.h>

void ff_arrays_init(ff_arrays *arrays)
{
    *arrays = (ff_arrays){.bytes = ff_output_to_memory()};
}

void ff_arrays_clear(ff_arrays *arrays)
{
    g_clear_pointer(&arrays->bytes, ff_output_free);
}

void ff_arrays_put(ff_arrays *arrays, int64_t number)
{
    uint8_t bytes[10];
    size_t count = 0;
    uint64_t rest = (uint64_t)number;
    for (; rest >= 0x80; rest >>= 7)
        bytes[count++] = (uint8_t)(rest | 0x80);
    bytes[count++] = (uint8_t)rest;
    ff_output_write(arrays->bytes, bytes, count);
}

json_t *ff_arrays_begin(ff_arrays *arrays, size_t length)
{
    ff_arrays_put(arrays, (int64_t)length);
    return json_integer(arrays->count++);
}

bool ff_arrays_write(ff_arrays *arrays, ff_output *output, GError **error)
{
    if (!ff_output_flush(arrays->bytes, error))
        return false;
    ff_bytes raw = ff_output_bytes(arrays->bytes);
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
