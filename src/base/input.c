#include "base/input.h"

#include "base/redact.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct ff_input {
    char *path, *name;
    ff_stream *stream;
    uint64_t line_number;
    FILE *copy;
    ff_progress progress;
    uint64_t bytes_read_at_random;
};

static ff_stream *add_filters(ff_stream *stream)
{
    if (ff_bytes_starts(ff_stream_peek(stream, 2), "\x1F\x8B"))
        stream = ff_stream_gunzip(stream);
    ff_bytes head = ff_stream_peek(stream, strlen(FF_BYTE_ORDER_MARK));
    if (ff_bytes_starts(head, "\xFF\xFE") || ff_bytes_starts(head, "\xFE\xFF")) {
        stream = ff_stream_utf16(stream);
    } else if (ff_bytes_starts(head, FF_BYTE_ORDER_MARK)) {
        ff_stream_skip(stream, strlen(FF_BYTE_ORDER_MARK));
        stream->plain_file = -1;
    }
    return stream;
}

static ff_input *input_new(const char *path)
{
    ff_input *input = g_new0(ff_input, 1);
    input->path = ff_text_line(path);
    input->name = ff_path_shortest_ending(input->path, NULL);
    return input;
}

static ff_input *from_descriptor(const char *name, int descriptor, ff_progress progress)
{
    ff_input *input = input_new(name);
    input->progress = progress;
    input->stream = add_filters(ff_stream_file(descriptor, input->path, progress));
    return input;
}

ff_input *ff_input_open(const char *path, ff_progress progress, GError **error)
{
    bool is_standard = strcmp(path, "-") == 0;
    g_autofree char *name = ff_text_line(is_standard ? "standard input" : path);
    int descriptor = is_standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        ff_set_error(error, FF_ERROR_INPUT, "%s: cannot open it: %s" FF_ADVICE "%s", name,
                     g_strerror(errno),
                     errno == EACCES
                         ? "if it was recorded with sudo, make it yours with `sudo chown -R $USER`"
                         : "check the path");
        return NULL;
    }
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
        close(descriptor);
        ff_set_error(error, FF_ERROR_INPUT,
                     "%s: this is a folder" FF_ADVICE
                     "name a profile in it, or use `flamefold batch`",
                     name);
        return NULL;
    }
    return from_descriptor(name, descriptor, progress);
}

ff_input *ff_input_from_descriptor(const char *name, int descriptor)
{
    return from_descriptor(name, descriptor, NULL);
}

ff_input *ff_input_from_memory(const char *name, ff_bytes bytes)
{
    ff_input *input = input_new(name);
    input->stream = add_filters(ff_stream_memory(bytes));
    return input;
}

void ff_input_free(ff_input *input)
{
    if (!input)
        return;
    ff_stream_free(input->stream);
    if (input->copy)
        (void)fclose(input->copy);
    g_free(input->path);
    g_free(input->name);
    g_free(input);
}

const char *ff_input_name(const ff_input *input)
{
    return input->name;
}

void ff_input_rename(ff_input *input, const char *name)
{
    g_free(input->name);
    input->name = ff_text_line(name);
}

const char *ff_input_path(const ff_input *input)
{
    return input->path;
}

ff_bytes ff_input_peek(ff_input *input, size_t wanted)
{
    return ff_stream_peek(input->stream, wanted);
}

void ff_input_skip(ff_input *input, size_t count)
{
    ff_stream_skip(input->stream, count);
}

/* Reads on until a whole line and its end are buffered, or the stream or the limit is reached. */
static ff_bytes peek_line(ff_stream *stream)
{
    ff_bytes unread = ff_stream_peek(stream, 1);
    for (size_t searched = 0; searched < unread.length && searched <= FF_MAX_LINE_BYTES;) {
        const char *end = ff_bytes_line_end(ff_bytes_after(unread, searched));
        if (end)
            return ff_stream_peek(stream,
                                  (size_t)(end - unread.data) + strlen(FF_LONGEST_LINE_END));
        searched = unread.length;
        unread = ff_stream_peek(stream, searched + 1);
    }
    return unread;
}

bool ff_input_line(ff_input *input, ff_bytes *line)
{
    ff_stream *stream = input->stream;
    ff_bytes unread = ff_stream_peek(stream, 1);
    if (unread.length == 0) {
        if (!stream->failure)
            input->line_number = 0;
        return false;
    }
    ff_bytes rest = unread;
    *line = ff_bytes_take_line_to(&rest, ff_stream_line_end(stream));
    if (rest.length < strlen(FF_LONGEST_LINE_END)) { /* the line or its end may go on */
        unread = peek_line(stream);
        rest = unread;
        *line = ff_bytes_take_line(&rest);
    }
    input->line_number++;
    if (line->length <= FF_MAX_LINE_BYTES) {
        ff_stream_skip(stream, unread.length - rest.length);
        return true;
    }
    ff_stream_skip(stream, unread.length);
    g_clear_error(&stream->failure);
    return FF_FAIL(&stream->failure, FF_ERROR_LIMIT,
                   "the line is longer than %zu MiB, which is the limit",
                   FF_MAX_LINE_BYTES / FF_MIB);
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

static int fail_for_temporary_file(GError **error)
{
    ff_set_error(error, FF_ERROR_INPUT,
                 "cannot make a temporary copy in %s: %s" FF_ADVICE
                 "point TMPDIR at a folder with room",
                 g_get_tmp_dir(), g_strerror(errno));
    return -1;
}

/* Unlike tmpfile(), this honours TMPDIR. */
int ff_unnamed_file(GError **error)
{
    g_autofree char *path = NULL;
    int descriptor = g_file_open_tmp("flamefold-XXXXXX", &path, NULL);
    if (descriptor < 0)
        return fail_for_temporary_file(error);
    unlink(path);
    return descriptor;
}

static bool copy_rest(ff_input *input, FILE *copy)
{
    for (;;) {
        ff_bytes bytes = ff_input_peek(input, 1);
        if (bytes.length == 0)
            return fflush(copy) == 0;
        if (fwrite(bytes.data, 1, bytes.length, copy) != bytes.length)
            return false;
        ff_input_skip(input, bytes.length);
    }
}

int ff_input_seekable(ff_input *input, GError **error)
{
    if (input->stream->plain_file >= 0)
        return input->stream->plain_file;
    if (input->copy)
        return fileno(input->copy);
    int descriptor = ff_unnamed_file(error);
    if (descriptor < 0)
        return -1;
    input->copy = fdopen(descriptor, "w+b");
    if (!input->copy || !copy_rest(input, input->copy))
        return fail_for_temporary_file(error);
    return descriptor;
}

bool ff_input_rewind(ff_input *input, GError **error)
{
    int seekable = ff_input_seekable(input, error);
    if (seekable < 0)
        return false;
    int descriptor = lseek(seekable, 0, SEEK_SET) == 0 ? fcntl(seekable, F_DUPFD_CLOEXEC, 0) : -1;
    if (descriptor < 0)
        return FF_FAIL(error, FF_ERROR_INPUT, "cannot read it again: %s", g_strerror(errno));
    ff_stream *again = ff_stream_file(descriptor, input->path, input->progress);
    again->below = input->stream; /* whose failure or damage still counts */
    input->stream = again;
    input->line_number = 0;
    return true;
}

void ff_input_count_read(ff_input *input, size_t count, uint64_t size)
{
    /* A second pass over the file starts the count again. */
    input->bytes_read_at_random += count;
    if (input->progress && size)
        input->progress(input->path, input->bytes_read_at_random % size, size);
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
    g_autofree char *where = position(input->path, input->line_number);
    for (const ff_stream *layer = input->stream; layer; layer = layer->below) {
        if (layer->failure) {
            g_clear_error(&failure);
            failure = g_error_copy(layer->failure);
        } else if (failure && layer->damage) {
            g_clear_error(&failure);
            ff_set_error(&failure, FF_ERROR_INPUT, "%s" FF_ADVICE "copy the file again",
                         layer->damage);
        } else if (layer->damage) {
            ff_input_damaged(input, notices, 0, "%s" FF_ADVICE "showing what came before",
                             layer->damage);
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
