/* One entry of a tracer's map, as bpftrace and DTrace print it: its key, which is one stack or more
 * and perhaps some plain values, and then its number. A stack has its innermost frame first. */
#ifndef FF_IMPORT_TRACERS_ENTRY_H
#define FF_IMPORT_TRACERS_ENTRY_H

#include "base/input.h"
#include "import/sink.h"
#include "import/skipped.h"

/* In bytes. */
#define FF_MAX_ENTRY_TEXT FF_MAX_LINE_BYTES

typedef struct {
    ff_sink *sink;
    ff_input *input;

    /* The entry at hand. */
    struct ff_traced_frame *frames;
    size_t frame_count, frame_capacity;
    size_t stack_start; /* the first frame of the stack that is still open */
    char *text;         /* of the frames */
    size_t text_length, text_capacity;
    GString *values; /* with spaces between */

    ff_names known[2]; /* "BINARY`SYMBOL" of user and of kernel code; the value is the frame */
    bool met_stack;
    ff_skipped skipped; /* counts stacks, not lines */
} ff_tracer;

ff_tracer ff_tracer_start(ff_sink *sink, ff_input *input);
void ff_tracer_clear(ff_tracer *tracer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_tracer, ff_tracer_clear)

/* Whether the text is 0x and digits. */
bool ff_is_address(ff_bytes text);

/* `binary` may be empty. An offset after `symbol`, +12 or +0xc, is dropped. */
bool ff_tracer_add_frame(ff_tracer *tracer, ff_bytes binary, ff_bytes symbol, GError **error);
void ff_tracer_end_stack(ff_tracer *tracer);
void ff_tracer_add_value(ff_tracer *tracer, ff_bytes value);

/* Both start the next entry. One that is ended has frames. */
bool ff_tracer_end_entry(ff_tracer *tracer, int column, int64_t weight, GError **error);
void ff_tracer_drop_entry(ff_tracer *tracer);

/* Drops the entry as damage. */
void ff_tracer_skip_entry(ff_tracer *tracer);

/* `weight` is that of the entries whose stacks the tracer could not walk. */
void ff_tracer_tell_of_stackless(const ff_tracer *tracer, int column, int64_t weight);

/* `example` is a program that prints stacks, for the message if there were none. */
bool ff_tracer_finish(ff_tracer *tracer, const char *example, GError **error);

#endif
