/* A buffered stream of bytes from a file, a pipe or memory. gzip is unpacked, UTF-16 arrives as
 * UTF-8, and a byte-order mark is dropped.
 *
 * A failure is sticky and looks like the end of the stream, so a reader needs no error path of its
 * own for it: whoever opened the input asks ff_input_finish() afterwards. */
#ifndef FF_BASE_INPUT_H
#define FF_BASE_INPUT_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/notices.h"
#include "base/stream.h"

typedef struct ff_input ff_input;

/* "-" is standard input. `progress` may be NULL. The error names the file. */
ff_input *ff_input_open(const char *path, ff_progress progress, GError **error);

/* Takes over the descriptor. */
ff_input *ff_input_from_descriptor(const char *name, int descriptor);

/* `bytes` must outlive the input. */
ff_input *ff_input_from_memory(const char *name, ff_bytes bytes);

void ff_input_free(ff_input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_input, ff_input_free)

/* Clean text for warnings and headings, which get published: the file's name without its folders,
 * unless it was renamed. */
const char *ff_input_name(const ff_input *input);
void ff_input_rename(ff_input *input, const char *name);

/* Clean text for errors: the path as it was given. */
const char *ff_input_path(const ff_input *input);

/* All that is buffered: at least `wanted` bytes, unless the stream ends first. Bytes that this or
 * any other call lends last until the next call that reads. */
ff_bytes ff_input_peek(ff_input *input, size_t wanted);
void ff_input_skip(ff_input *input, size_t count);

/* The next line, as ff_bytes_take_line() gives it. False at the end. */
bool ff_input_line(ff_input *input, ff_bytes *line);

/* All that is left, if it is within FF_MAX_DOCUMENT_BYTES. */
bool ff_input_rest(ff_input *input, ff_bytes *rest, GError **error);

/* A descriptor for pread() whose offset 0 is the stream's first byte: the file itself or an
 * unlinked temporary copy. Nothing may have been skipped. The input owns it. -1 on failure. */
int ff_input_seekable(ff_input *input, GError **error);

/* Goes back to the first byte, by way of ff_input_seekable(). So for a second pass, call this
 * before the first as well. */
bool ff_input_rewind(ff_input *input, GError **error);

/* The descriptor of a new temporary file that has no name, or -1. */
int ff_unnamed_file(GError **error);

/* For a reader of the seekable descriptor, whose file has `size` bytes: keeps the progress going.
 */
void ff_input_count_read(ff_input *input, size_t count, uint64_t size);

/* The line that messages name: the one last read, or 0, for none, once the stream has ended. */
uint64_t ff_input_line_number(const ff_input *input);
void ff_input_set_line_number(ff_input *input, uint64_t line);

/* Adds "NAME:LINE: text" as a notice of damage; "NAME: text" for line 0. */
void ff_input_damaged(const ff_input *input, ff_notices *notices, uint64_t line, const char *format,
                      ...) G_GNUC_PRINTF(4, 5);

/* Settles how a reader fared. `failure` is its error, or NULL, and is taken over; the stream's own
 * failure, being the cause, wins over it. The error gains the path and line. Damage to the stream
 * goes to `notices`, and with `strict` any damage there is an error. */
bool ff_input_finish(ff_input *input, GError *failure, ff_notices *notices, bool strict,
                     GError **error);

#endif
