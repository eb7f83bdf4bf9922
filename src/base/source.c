#include "base/source.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

typedef struct {
    ff_source source;
    int descriptor;
    const char *name;
    ff_progress progress;
    uint64_t bytes_read, size;
} file_source;

static size_t file_read(ff_source *source, char *buffer, size_t room)
{
    file_source *file = (file_source *)source;
    ssize_t count;
    do
        count = read(file->descriptor, buffer, room);
    while (count < 0 && errno == EINTR);
    if (count < 0) {
        FF_SET_ERROR(&source->failure, FF_ERROR_INPUT, "cannot read it: %s", g_strerror(errno));
        return 0;
    }
    file->bytes_read += (uint64_t)count;
    if (file->progress)
        file->progress(file->name, file->bytes_read, file->size);
    return (size_t)count;
}

static void file_free(ff_source *source)
{
    close(((file_source *)source)->descriptor);
    g_free(source);
}

ff_source *ff_source_file(const char *path, const char *name, ff_progress progress, GError **error)
{
    struct stat status;
    int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        FF_SET_ERROR(error, FF_ERROR_INPUT, "%s: cannot open it: %s; check the path", name,
                     g_strerror(errno));
        return NULL;
    }
    bool known = fstat(descriptor, &status) == 0;
    if (known && S_ISDIR(status.st_mode)) {
        close(descriptor);
        FF_SET_ERROR(error, FF_ERROR_INPUT,
                     "%s: this is a folder; name a profile in it, or use `flamefold batch`", name);
        return NULL;
    }
    bool plain = known && S_ISREG(status.st_mode) && lseek(descriptor, 0, SEEK_CUR) == 0;
    file_source *file = g_new(file_source, 1);
    *file = (file_source){
        .source = {.read = file_read, .free = file_free, .plain_file = plain ? descriptor : -1},
        .descriptor = descriptor,
        .name = name,
        .progress = progress,
        .size = plain ? (uint64_t)status.st_size : 0,
    };
    return &file->source;
}

typedef struct {
    ff_source source;
    ff_span rest;
} memory_source;

static size_t memory_read(ff_source *source, char *buffer, size_t room)
{
    memory_source *memory = (memory_source *)source;
    size_t count = MIN(room, memory->rest.length);
    if (count) {
        memcpy(buffer, memory->rest.data, count);
        memory->rest = ff_span_after(memory->rest, count);
    }
    return count;
}

static void memory_free(ff_source *source)
{
    g_free(source);
}

ff_source *ff_source_memory(ff_span bytes)
{
    memory_source *memory = g_new(memory_source, 1);
    *memory = (memory_source){{.read = memory_read, .free = memory_free, .plain_file = -1}, bytes};
    return &memory->source;
}

typedef struct {
    ff_source source;
    ff_input *below;
    z_stream stream;
    bool between_members;
    uint64_t packed, unpacked;
} gzip_source;

static bool gzip_within_limits(gzip_source *gzip)
{
    if (gzip->unpacked > FF_MAX_UNPACKED_BYTES)
        return FF_FAIL(&gzip->source.failure, FF_ERROR_LIMIT,
                       "it unpacks to more than %" PRIu64 " GiB, which is the limit; unpack it "
                       "yourself if that is right",
                       FF_MAX_UNPACKED_BYTES >> 30);
    if (gzip->unpacked > FF_UNPACK_RATIO_FROM_BYTES &&
        gzip->unpacked > gzip->packed * FF_MAX_UNPACK_RATIO)
        return FF_FAIL(&gzip->source.failure, FF_ERROR_LIMIT,
                       "it unpacks to more than %d times its size, which is the limit; unpack it "
                       "yourself if that is right",
                       FF_MAX_UNPACK_RATIO);
    return true;
}

static size_t gzip_read(ff_source *source, char *buffer, size_t room)
{
    gzip_source *gzip = (gzip_source *)source;
    z_stream *stream = &gzip->stream;
    room = MIN(room, FF_MIB);
    stream->next_out = (Bytef *)buffer;
    stream->avail_out = (uInt)room;
    while (stream->avail_out == room && !source->damage) {
        ff_span packed = ff_input_peek(gzip->below, 2);
        /* Archivers pad the last member with zeros. */
        if (gzip->between_members && (packed.length == 0 || packed.data[0] == '\0'))
            break;
        stream->next_in = (const Bytef *)packed.data;
        stream->avail_in = (uInt)packed.length;
        int status = inflate(stream, Z_NO_FLUSH);
        ff_input_skip(gzip->below, packed.length - stream->avail_in);
        gzip->packed += packed.length - stream->avail_in;
        gzip->between_members = status == Z_STREAM_END;
        if (status == Z_STREAM_END)
            inflateReset(stream);
        else if (status != Z_OK)
            source->damage =
                g_strdup_printf("the gzip data is %s at byte %" PRIu64,
                                status == Z_BUF_ERROR ? "cut short" : "corrupt", gzip->packed);
    }
    gzip->unpacked += room - stream->avail_out;
    return gzip_within_limits(gzip) ? room - stream->avail_out : 0;
}

static void gzip_free(ff_source *source)
{
    inflateEnd(&((gzip_source *)source)->stream);
    g_free(source);
}

ff_source *ff_source_gunzip(ff_input *below)
{
    const int expect_gzip_header = 16;
    gzip_source *gzip = g_new0(gzip_source, 1);
    gzip->source = (ff_source){.read = gzip_read, .free = gzip_free, .plain_file = -1};
    gzip->below = below;
    if (inflateInit2(&gzip->stream, MAX_WBITS + expect_gzip_header) != Z_OK)
        FF_SET_ERROR(&gzip->source.failure, FF_ERROR_LIMIT, "out of memory");
    return &gzip->source;
}

typedef struct {
    ff_source source;
    ff_input *below;
    GIConv converter;
} utf16_source;

static size_t utf16_read(ff_source *source, char *buffer, size_t room)
{
    utf16_source *utf16 = (utf16_source *)source;
    ff_span units = ff_input_peek(utf16->below, 8);
    char *from = (char *)units.data;
    size_t from_left = units.length;
    size_t room_left = room;
    g_iconv(utf16->converter, &from, &from_left, &buffer, &room_left);
    ff_input_skip(utf16->below, units.length - from_left);
    if (room_left == room && from_left > 0)
        source->damage = g_strdup("the UTF-16 text is cut short or broken");
    return room - room_left;
}

static void utf16_free(ff_source *source)
{
    if (!source->failure)
        g_iconv_close(((utf16_source *)source)->converter);
    g_free(source);
}

ff_source *ff_source_utf16(ff_input *below)
{
    utf16_source *utf16 = g_new(utf16_source, 1);
    *utf16 = (utf16_source){{.read = utf16_read, .free = utf16_free, .plain_file = -1},
                            below,
                            g_iconv_open("UTF-8", "UTF-16")};
    if ((intptr_t)utf16->converter == -1)
        FF_SET_ERROR(&utf16->source.failure, FF_ERROR_INPUT,
                     "this system cannot convert UTF-16; save the file as UTF-8");
    return &utf16->source;
}
