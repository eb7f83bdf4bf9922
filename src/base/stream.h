/* Buffered bytes from a file, from memory, or from a filter on another stream. Only ff_input uses
 * this. */
#ifndef FF_BASE_STREAM_H
#define FF_BASE_STREAM_H

#include "base/bytes.h"
#include "base/error.h"

/* Told of every read from a file. `size` is 0 for a pipe. */
typedef void (*ff_progress)(const char *name, uint64_t bytes_read, uint64_t size);

typedef struct ff_stream ff_stream;

struct ff_stream {
    /* Returns the number of bytes stored: 0 at the end, or after setting `failure` or `damage`.
     * `room` is never tiny. */
    size_t (*read)(ff_stream *stream, char *buffer, size_t room);
    void (*close)(ff_stream *stream); /* may be NULL */
    ff_stream *below;                 /* what a filter reads, and owns */
    int plain_file; /* a descriptor that holds exactly these bytes from offset 0, or -1 */

    GError *failure;
    char *damage; /* why the stream ended early; what came before is good */
    bool ended;

    char *buffer;
    size_t capacity, start, end; /* the unread bytes are buffer[start..end) */
    size_t free_of_cr;           /* no unread byte before buffer[free_of_cr] is a CR */
};

/* Takes over the descriptor, and borrows the name. */
ff_stream *ff_stream_file(int descriptor, const char *name, ff_progress progress);
ff_stream *ff_stream_memory(ff_bytes bytes);

ff_stream *ff_stream_gunzip(ff_stream *below);
ff_stream *ff_stream_utf16(ff_stream *below);

/* With those below it. */
void ff_stream_free(ff_stream *stream);

/* Reads until `wanted` bytes are buffered, or the stream ends. */
void ff_stream_fill(ff_stream *stream, size_t wanted);

/* All that is buffered: at least `wanted` bytes, unless the stream ends first. */
static inline ff_bytes ff_stream_peek(ff_stream *stream, size_t wanted)
{
    if (stream->end - stream->start < wanted)
        ff_stream_fill(stream, wanted);
    if (!stream->buffer)
        return ff_bytes_of("");
    return (ff_bytes){stream->buffer + stream->start, stream->end - stream->start};
}

static inline void ff_stream_skip(ff_stream *stream, size_t count)
{
    stream->start += count;
}

/* The first CR or LF that is buffered, or NULL. Something must be buffered. Most files have no CR,
 * which one search of the whole buffer shows. */
static inline const char *ff_stream_line_end(ff_stream *stream)
{
    const char *first = stream->buffer + stream->start;
    if (stream->free_of_cr <= stream->start) {
        const char *cr = memchr(first, '\r', stream->end - stream->start);
        stream->free_of_cr = cr ? (size_t)(cr - stream->buffer) : stream->end;
    }
    const char *lf = memchr(first, '\n', stream->free_of_cr - stream->start);
    return lf || stream->free_of_cr == stream->end ? lf : stream->buffer + stream->free_of_cr;
}

#endif
