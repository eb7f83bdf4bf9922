/* What stands around an encoded profile: a mark, a version, a checksum, and compression. */
#ifndef FF_EMBED_ENVELOPE_H
#define FF_EMBED_ENVELOPE_H

#include "base/bytes.h"
#include "base/error.h"

#define FF_PAYLOAD_VERSION 1

/* Ends the cause of an error about a payload that is not as it was written. */
#define FF_GET_IT_AGAIN                                                                            \
    FF_ADVICE "get the original file, since editors and optimisers change pictures"

GBytes *ff_envelope_seal(ff_bytes contents, GError **error);
GBytes *ff_envelope_open(ff_bytes sealed, GError **error);

static inline ff_bytes ff_bytes_in(GBytes *bytes)
{
    gsize length;
    const char *data = g_bytes_get_data(bytes, &length);
    return (ff_bytes){data, length};
}

#endif
