#include "import/jfr/file.h"

#include "base/limit.h"
#include "base/memory.h"
#include "base/seek.h"

#include <errno.h>
#include <sys/stat.h>

/* Adds the chunk at `offset`, and moves that on; to the file's end if there is no such chunk. */
static bool list_chunk(ff_jfr_file *file, uint64_t *offset, GError **error)
{
    char header[FF_JFR_HEADER_BYTES];
    uint64_t left = file->size - *offset;
    size_t length = MIN(sizeof header, left);
    if (!ff_read_at(file->descriptor, *offset, header, length, error))
        return false;
    ff_jfr_chunk chunk = {0};
    uint64_t size = ff_jfr_read_header(&chunk, (ff_bytes){header, length});
    if (size == 0 || size > left)
        file->broken = file->count + 1;
    if (size == 0) {
        *offset = file->size;
        return true;
    }
    if (!FF_RESERVE(file->chunks, file->capacity, file->count + 1, error))
        return false;
    file->chunks[file->count] =
        (ff_jfr_place){*offset, MIN(size, left), file->count + 1, chunk.start_ns};
    *offset += file->chunks[file->count++].size;
    return true;
}

/* Of two copies of a chunk, the one that was dumped later is the longer, and comes first. */
static int earliest_first(const void *first, const void *second, G_GNUC_UNUSED void *data)
{
    const ff_jfr_place *a = first;
    const ff_jfr_place *b = second;
    if (a->start_ns != b->start_ns)
        return a->start_ns < b->start_ns ? -1 : 1;
    return (a->size < b->size) - (a->size > b->size);
}

static void put_in_order(ff_jfr_file *file)
{
    ff_sort(file->chunks, file->count, sizeof *file->chunks, earliest_first, NULL);
    size_t distinct = 1;
    for (size_t i = 1; i < file->count; i++)
        if (file->chunks[i].start_ns != file->chunks[distinct - 1].start_ns)
            file->chunks[distinct++] = file->chunks[i];
    file->count = distinct;
}

bool ff_jfr_file_open(ff_jfr_file *file, ff_input *input, GError **error)
{
    *file = (ff_jfr_file){.input = input, .descriptor = ff_input_seekable(input, error)};
    if (file->descriptor < 0)
        return false;
    struct stat status;
    if (fstat(file->descriptor, &status) != 0)
        return FF_FAIL(error, FF_ERROR_INPUT, "cannot read it: %s", g_strerror(errno));
    file->size = (uint64_t)status.st_size;
    for (uint64_t offset = 0; offset < file->size;)
        if (!list_chunk(file, &offset, error))
            return false;
    if (file->count > 1)
        put_in_order(file);
    return true;
}

void ff_jfr_file_clear(ff_jfr_file *file)
{
    g_free(file->chunks);
    g_free(file->buffer);
}

bool ff_jfr_file_load(ff_jfr_file *file, ff_jfr_place place, ff_jfr_chunk *chunk, GError **error)
{
    if (place.size > FF_MAX_DOCUMENT_BYTES)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "a chunk is larger than %zu MiB, which is the limit" FF_ADVICE
                       "record with a smaller chunk size",
                       FF_MAX_DOCUMENT_BYTES / FF_MIB);
    if (!ff_resize(&file->buffer, place.size, 1, error) ||
        !ff_read_at(file->descriptor, place.offset, file->buffer, place.size, error))
        return false;
    ff_input_count_read(file->input, place.size, file->size);
    chunk->bytes = (ff_bytes){file->buffer, place.size};
    ff_jfr_read_header(chunk, chunk->bytes);
    return true;
}
