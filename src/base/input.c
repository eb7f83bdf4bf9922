#include "base/input.h"

#include "base/memory.h"
#include "base/stream.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

/* Small enough to stay in the processor's cache between the read and the parse. */
#define READ_BYTES ((size_t)128 * 1024)

struct ff_input {
    char *name;
    ff_stream *stream;
    ff_input *below; /* what the stream filters, if it is a filter */
    char *buffer;
    size_t capacity, start, end; /* the unread bytes are buffer[start..end) */
    bool ended;
    bool marked; /* a byte-order mark was dropped */
    char newline;
    uint64_t line_number;
    GError *failure;
    FILE *copy;
    ff_progress progress;
    uint64_t bytes_read_at_random;
};

static bool read_more(ff_input *input)
{
    if (input->ended || input->stream->failure)
        return false;
    if (input->start > 0) {
        memmove(input->buffer, input->buffer + input->start, input->end - input->start);
        input->end -= input->start;
        input->start = 0;
    }
    size_t count = 0;
    if (FF_RESERVE(input->buffer, input->capacity, input->end + READ_BYTES, &input->failure))
        count = input->stream->read(input->stream, input->buffer + input->end, READ_BYTES);
    input->end += count;
    input->ended = count == 0;
    return !input->ended;
}

ff_bytes ff_input_peek(ff_input *input, size_t wanted)
{
    while (input->end - input->start < wanted && read_more(input))
        continue;
    if (!input->buffer)
        return ff_bytes_of("");
    return (ff_bytes){input->buffer + input->start, input->end - input->start};
}

void ff_input_skip(ff_input *input, size_t count)
{
    input->start += count;
}

static ff_input *input_new(char *name, ff_stream *stream, ff_input *below)
{
    ff_input *input = g_new(ff_input, 1);
    *input = (ff_input){.name = name, .stream = stream, .below = below};
    return input;
}

static ff_input *add_filters(ff_input *input)
{
    if (ff_bytes_starts(ff_input_peek(input, 2), "\x1F\x8B"))
        input = input_new(g_strdup(input->name), ff_stream_gunzip(input), input);
    ff_bytes head = ff_input_peek(input, 3);
    if (ff_bytes_starts(head, "\xFF\xFE") || ff_bytes_starts(head, "\xFE\xFF"))
        return input_new(g_strdup(input->name), ff_stream_utf16(input), input);
    input->marked = ff_bytes_starts(head, "\xEF\xBB\xBF");
    ff_input_skip(input, input->marked ? 3 : 0);
    return input;
}

ff_input *ff_input_open(const char *path, ff_progress progress, GError **error)
{
    g_autofree char *name = ff_text_line(strcmp(path, "-") == 0 ? "standard input" : path);
    ff_stream *stream = ff_stream_file(path, name, progress, error);
    if (!stream)
        return NULL;
    ff_input *input = add_filters(input_new(g_steal_pointer(&name), stream, NULL));
    input->progress = progress;
    return input;
}

ff_input *ff_input_from_memory(const char *name, ff_bytes bytes)
{
    return add_filters(input_new(ff_text_line(name), ff_stream_memory(bytes), NULL));
}

void ff_input_free(ff_input *input)
{
    while (input) {
        ff_input *below = input->below;
        GError *stream_failure = input->stream->failure;
        g_free(input->stream->damage);
        input->stream->free(input->stream);
        g_clear_error(&stream_failure);
        g_clear_error(&input->failure);
        if (input->copy)
            (void)fclose(input->copy);
        g_free(input->buffer);
        g_free(input->name);
        g_free(input);
        input = below;
    }
}

const char *ff_input_name(const ff_input *input)
{
    return input->name;
}

/* CR ends lines only in a file that has no LF but, perhaps, a last one. */
static char choose_newline(ff_input *input)
{
    ff_bytes head = ff_bytes_trim_end(ff_input_peek(input, READ_BYTES));
    return !ff_bytes_find(head, "\n") && ff_bytes_find(head, "\r") ? '\r' : '\n';
}

bool ff_input_line(ff_input *input, ff_bytes *line)
{
    if (!input->newline)
        input->newline = choose_newline(input);
    ff_bytes unread = ff_input_peek(input, 1);
    const char *end = memchr(unread.data, input->newline, unread.length);
    while (!end && unread.length <= FF_MAX_LINE_BYTES) {
        size_t searched = unread.length;
        unread = ff_input_peek(input, searched + 1);
        if (unread.length == searched)
            break;
        end = memchr(unread.data + searched, input->newline, unread.length - searched);
    }
    if (unread.length == 0) {
        input->line_number = input->failure ? input->line_number : 0;
        return false;
    }
    input->line_number++;
    *line = end ? ff_bytes_between(unread.data, end) : unread;
    if (line->length > FF_MAX_LINE_BYTES) {
        input->ended = true;
        input->start = input->end;
        return !input->failure && FF_FAIL(&input->failure, FF_ERROR_LIMIT,
                                          "the line is longer than %zu MiB, which is the limit",
                                          FF_MAX_LINE_BYTES / FF_MIB);
    }
    input->start += line->length + (end != NULL);
    while (line->length && line->data[line->length - 1] == '\r')
        line->length--;
    return true;
}

bool ff_input_rest(ff_input *input, ff_bytes *rest, GError **error)
{
    *rest = ff_input_peek(input, FF_MAX_DOCUMENT_BYTES + 1);
    if (rest->length > FF_MAX_DOCUMENT_BYTES)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "it is larger than %zu MiB, which is the limit for this format",
                       FF_MAX_DOCUMENT_BYTES / FF_MIB);
    return true;
}

/* Unlike tmpfile(), this honours TMPDIR. */
static FILE *unlinked_file(void)
{
    g_autofree char *path = NULL;
    int descriptor = g_file_open_tmp("flamefold-XXXXXX", &path, NULL);
    if (descriptor < 0)
        return NULL;
    unlink(path);
    return fdopen(descriptor, "w+b");
}

int ff_input_seekable(ff_input *input, GError **error)
{
    if (input->stream->plain_file >= 0 && !input->marked)
        return input->stream->plain_file;
    if (input->copy)
        return fileno(input->copy);
    input->copy = unlinked_file();
    bool written = input->copy != NULL;
    for (ff_bytes bytes; written && (bytes = ff_input_peek(input, 1)).length;) {
        written = fwrite(bytes.data, 1, bytes.length, input->copy) == bytes.length;
        ff_input_skip(input, bytes.length);
    }
    if (written && fflush(input->copy) == 0)
        return fileno(input->copy);
    ff_set_error(error, FF_ERROR_INPUT,
                 "cannot make a temporary copy in %s: %s" FF_ADVICE
                 "point TMPDIR at a folder with room",
                 g_get_tmp_dir(), g_strerror(errno));
    return -1;
}

void ff_input_count_read(ff_input *input, size_t count, uint64_t size)
{
    /* A second pass over the file starts the count again. */
    input->bytes_read_at_random += count;
    if (input->progress && size)
        input->progress(input->name, input->bytes_read_at_random % size, size);
}

uint64_t ff_input_line_number(const ff_input *input)
{
    return input->line_number;
}

void ff_input_set_line_number(ff_input *input, uint64_t line)
{
    input->line_number = line;
}

static char *position(const char *name, uint64_t line)
{
    return line ? g_strdup_printf("%s:%" PRIu64, name, line) : g_strdup(name);
}

void ff_input_damaged(const ff_input *input, ff_notices *notices, uint64_t line, const char *format,
                      ...)
{
    va_list arguments;
    va_start(arguments, format);
    ff_message message = ff_message_format(format, arguments);
    va_end(arguments);
    g_autofree char *where = position(input->name, line);
    g_autofree char *cause = g_strconcat(where, ": ", message.cause, NULL);
    ff_notices_add_parts(notices, FF_NOTICE_DAMAGE, cause, message.advice);
    g_free(message.cause);
    g_free(message.advice);
}

bool ff_input_finish(ff_input *input, GError *failure, ff_notices *notices, bool strict,
                     GError **error)
{
    g_autofree char *where = position(input->name, input->line_number);
    for (ff_input *layer = input; layer; layer = layer->below) {
        const GError *cause = layer->failure ? layer->failure : layer->stream->failure;
        if (cause) {
            g_clear_error(&failure);
            failure = g_error_copy(cause);
        } else if (failure && layer->stream->damage) {
            g_clear_error(&failure);
            ff_set_error(&failure, FF_ERROR_INPUT, "%s" FF_ADVICE "copy the file again",
                         layer->stream->damage);
        } else if (layer->stream->damage) {
            ff_input_damaged(input, notices, 0, "%s" FF_ADVICE "showing what came before",
                             layer->stream->damage);
        }
    }
    if (failure) {
        g_propagate_prefixed_error(error, failure, "%s: ", where);
        return false;
    }
    const ff_notice *damage = strict ? ff_notices_damage(notices) : NULL;
    if (!damage)
        return true;
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "%s" FF_ADVICE "a damaged file is refused under --strict and --max-growth",
                   damage->cause);
}
