/* Where an ff_input gets its bytes: a file, memory, or a filter on another input. */
#ifndef FF_BASE_STREAM_H
#define FF_BASE_STREAM_H

#include "base/input.h"

typedef struct ff_stream ff_stream;

struct ff_stream {
    /* Returns the number of bytes stored: 0 at the end, or after setting `failure` or `damage`.
     * `room` is never tiny. */
    size_t (*read)(ff_stream *stream, char *buffer, size_t room);
    void (*free)(ff_stream *stream);
    GError *failure;
    char *damage;   /* why the stream ended early; what came before is good */
    int plain_file; /* a descriptor that holds exactly these bytes from offset 0, or -1 */
};

ff_stream *ff_stream_file(const char *path, const char *name, ff_progress progress, GError **error);
ff_stream *ff_stream_memory(ff_bytes bytes);

/* The filters borrow `below`. */
ff_stream *ff_stream_gunzip(ff_input *below);
ff_stream *ff_stream_utf16(ff_input *below);

#endif
