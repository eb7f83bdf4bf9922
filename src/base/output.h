/* A file that is written whole or not at all, or a stream, or memory. A failure is sticky, so
 * writers check nothing: ff_output_commit() reports it. */
#ifndef FF_BASE_OUTPUT_H
#define FF_BASE_OUTPUT_H

#include "base/bytes.h"
#include "base/error.h"

typedef struct ff_output ff_output;

/* "-" is standard output. A regular file is written beside its place and renamed into it on
 * commit, as is the target of a symlink; a device or FIFO is written through. */
ff_output *ff_output_open(const char *path, GError **error);
ff_output *ff_output_to_memory(void);

void ff_output_write(ff_output *output, const void *bytes, size_t count);
void ff_output_text(ff_output *output, const char *text);
void ff_output_printf(ff_output *output, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Lets a long writer stop early. */
bool ff_output_failed(const ff_output *output);

/* Whether every byte was written. Of several outputs, flush all before committing any. */
bool ff_output_flush(ff_output *output, GError **error);
bool ff_output_commit(ff_output *output, GError **error);

/* Ends the writing, so that an output that waits for its commit holds no descriptor. */
bool ff_output_close(ff_output *output, GError **error);

/* What a memory output holds, followed by NUL; until the next write. */
ff_bytes ff_output_bytes(ff_output *output);

/* Discards a file that was not committed. */
void ff_output_free(ff_output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_output, ff_output_free)

/* For a program about to die of a signal: removes every uncommitted file, and blocks any thread
 * that would make or commit another. Not for a signal handler. */
void ff_output_abandon_all(void);

/* Whether both paths lead to one regular file. "-" is standard input. */
bool ff_same_file(const char *a, const char *b);

#endif
