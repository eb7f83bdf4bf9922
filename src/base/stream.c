#include "base/stream.h"

#include "base/limit.h"
#include "base/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

/* Small enough to stay in the processor's cache between the read and the parse. */
#define READ_BYTES ((size_t)128 * 1024)

static void read_more(ff_stream *stream)
{
    stream->free_of_cr = 0;
    if (stream->start > 0) {
        memmove(stream->buffer, stream->buffer + stream->start, stream->end - stream->start);
        stream->end -= stream->start;
        stream->start = 0;
    }
    if (!FF_RESERVE(stream->buffer, stream->capacity, stream->end + READ_BYTES, &stream->failure))
        return;
    size_t count = stream->read(stream, stream->buffer + stream->end, READ_BYTES);
    stream->end += count;
    stream->ended = count == 0;
}

void ff_stream_fill(ff_stream *stream, size_t wanted)
{
    while (stream->end - stream->start < wanted && !stream->ended && !stream->failure)
        read_more(stream);
}

void ff_stream_free(ff_stream *stream)
{
    while (stream) {
        ff_stream *below = stream->below;
        if (stream->close)
            stream->close(stream);
        g_clear_error(&stream->failure);
        g_free(stream->damage);
        g_free(stream->buffer);
        g_free(stream);
        stream = below;
    }
}

typedef struct {
    ff_stream stream;
    int descriptor;
    const char *name;
    ff_progress progress;
    uint64_t bytes_read, size;
} file_stream;

static size_t file_read(ff_stream *stream, char *buffer, size_t room)
{
    file_stream *file = (file_stream *)stream;
    ssize_t count;
    do
        count = read(file->descriptor, buffer, room);
    while (count < 0 && errno == EINTR);
    if (count < 0) {
        ff_set_error(&stream->failure, FF_ERROR_INPUT, "cannot read it: %s", g_strerror(errno));
        return 0;
    }
    file->bytes_read += (uint64_t)count;
    if (file->progress)
        file->progress(file->name, file->bytes_read, file->size);
    return (size_t)count;
}

static void file_close(ff_stream *stream)
{
    close(((file_stream *)stream)->descriptor);
}

ff_stream *ff_stream_file(int descriptor, const char *name, ff_progress progress)
{
    struct stat status;
    bool plain = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                 lseek(descriptor, 0, SEEK_CUR) == 0;
    file_stream *file = g_new(file_stream, 1);
    *file = (file_stream){
        .stream = {.read = file_read, .close = file_close, .plain_file = plain ? descriptor : -1},
        .descriptor = descriptor,
        .name = name,
        .progress = progress,
        .size = plain ? (uint64_t)status.st_size : 0,
    };
    return &file->stream;
}

typedef struct {
    ff_stream stream;
    ff_bytes rest;
} memory_stream;

static size_t memory_read(ff_stream *stream, char *buffer, size_t room)
{
    memory_stream *memory = (memory_stream *)stream;
    size_t count = MIN(room, memory->rest.length);
    if (count) {
        memcpy(buffer, memory->rest.data, count);
        memory->rest = ff_bytes_after(memory->rest, count);
    }
    return count;
}

ff_stream *ff_stream_memory(ff_bytes bytes)
{
    memory_stream *memory = g_new(memory_stream, 1);
    *memory = (memory_stream){{.read = memory_read, .plain_file = -1}, bytes};
    return &memory->stream;
}

typedef struct {
    ff_stream stream;
    z_stream zlib;
    bool between_members;
    uint64_t packed, unpacked;
} gzip_stream;

static bool gzip_within_limits(gzip_stream *gzip)
{
    if (gzip->unpacked > FF_MAX_UNPACKED_BYTES)
        return FF_FAIL(&gzip->stream.failure, FF_ERROR_LIMIT,
                       "it unpacks to more than %" PRIu64 " GiB, which is the limit" FF_ADVICE
                       "unpack it yourself if that is right",
                       FF_MAX_UNPACKED_BYTES >> 30);
    if (gzip->unpacked > FF_UNPACK_RATIO_FROM_BYTES &&
        gzip->unpacked > gzip->packed * FF_MAX_UNPACK_RATIO)
        return FF_FAIL(&gzip->stream.failure, FF_ERROR_LIMIT,
                       "it unpacks to more than %d times its size, which is the limit" FF_ADVICE
                       "unpack it yourself if that is right",
                       FF_MAX_UNPACK_RATIO);
    return true;
}

static size_t gzip_read(ff_stream *stream, char *buffer, size_t room)
{
    gzip_stream *gzip = (gzip_stream *)stream;
    z_stream *zlib = &gzip->zlib;
    room = MIN(room, FF_MIB);
    zlib->next_out = (Bytef *)buffer;
    zlib->avail_out = (uInt)room;
    while (zlib->avail_out == room && !stream->damage) {
        ff_bytes packed = ff_stream_peek(stream->below, 2);
        /* Archivers pad the last member with zeros. */
        if (gzip->between_members && (packed.length == 0 || packed.data[0] == '\0'))
            break;
        zlib->next_in = (const Bytef *)packed.data;
        zlib->avail_in = (uInt)packed.length;
        int status = inflate(zlib, Z_NO_FLUSH);
        ff_stream_skip(stream->below, packed.length - zlib->avail_in);
        gzip->packed += packed.length - zlib->avail_in;
        gzip->between_members = status == Z_STREAM_END;
        if (status == Z_STREAM_END)
            inflateReset(zlib);
        else if (status != Z_OK)
            stream->damage =
                g_strdup_printf("the gzip data is %s at byte %" PRIu64,
                                status == Z_BUF_ERROR ? "cut short" : "corrupt", gzip->packed);
    }
    gzip->unpacked += room - zlib->avail_out;
    return gzip_within_limits(gzip) ? room - zlib->avail_out : 0;
}

static void gzip_close(ff_stream *stream)
{
    inflateEnd(&((gzip_stream *)stream)->zlib);
}

ff_stream *ff_stream_gunzip(ff_stream *below)
{
    const int expect_gzip_header = 16;
    gzip_stream *gzip = g_new0(gzip_stream, 1);
    gzip->stream =
        (ff_stream){.read = gzip_read, .close = gzip_close, .below = below, .plain_file = -1};
    if (inflateInit2(&gzip->zlib, MAX_WBITS + expect_gzip_header) != Z_OK)
        ff_set_error(&gzip->stream.failure, FF_ERROR_LIMIT, "out of memory");
    return &gzip->stream;
}

typedef struct {
    ff_stream stream;
    GIConv converter;
} utf16_stream;

static size_t utf16_read(ff_stream *stream, char *buffer, size_t room)
{
    utf16_stream *utf16 = (utf16_stream *)stream;
    ff_bytes units = ff_stream_peek(stream->below, 8);
    char *from = (char *)units.data;
    size_t from_left = units.length;
    size_t room_left = room;
    g_iconv(utf16->converter, &from, &from_left, &buffer, &room_left);
    ff_stream_skip(stream->below, units.length - from_left);
    if (room_left == room && from_left > 0)
        stream->damage = g_strdup("the UTF-16 text is cut short or broken");
    return room - room_left;
}

static void utf16_close(ff_stream *stream)
{
    g_iconv_close(((utf16_stream *)stream)->converter);
}

ff_stream *ff_stream_utf16(ff_stream *below)
{
    utf16_stream *utf16 = g_new(utf16_stream, 1);
    utf16->stream = (ff_stream){.read = utf16_read, .below = below, .plain_file = -1};
    utf16->converter = g_iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)utf16->converter == -1)
        ff_set_error(&utf16->stream.failure, FF_ERROR_INPUT,
                     "this system cannot convert UTF-16" FF_ADVICE "save the file as UTF-8");
    else
        utf16->stream.close = utf16_close;
    return &utf16->stream;
}
