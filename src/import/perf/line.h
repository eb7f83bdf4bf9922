/* The kinds of line that `perf script` prints. Which fields they have depends on perf's version,
 * on how it recorded and on -F, so each is found by its shape. Spans borrow from the line. */
#ifndef FF_IMPORT_PERF_LINE_H
#define FF_IMPORT_PERF_LINE_H

#include "base/bytes.h"

/* "my io thread 12/14 [003] 51.25: 250000 cycles:u: REST". What is absent is empty, or -1. */
typedef struct {
    ff_bytes thread, ids, event;
    int64_t time; /* nanoseconds */
    int64_t period;
    ff_bytes frame; /* the one frame of a sample recorded without -g */
} ff_perf_heading;

/* "7f44 H<void (int)>::call+0x1f (/usr/bin/prog)" */
typedef struct {
    uint64_t address;
    ff_bytes symbol, binary; /* either may be empty */
    bool complete;           /* it ends in a binary, "([unknown])" or "(inlined)" */
    bool inlined;
} ff_perf_frame;

/* A heading that a time or an event marks as one. */
bool ff_perf_parse_heading(ff_bytes line, ff_perf_heading *heading);

/* A heading with neither, which any text could be. */
ff_perf_heading ff_perf_bare_heading(ff_bytes line);

bool ff_perf_parse_frame(ff_bytes line, ff_perf_frame *frame);

/* Takes a frame's line apart into its address and its *gist*: the rest, without the digits of
 * offsets. Lines with one gist differ only in the address. The gist is left in `line`, and may lie
 * in `buffer`, which has room for the line. False if the line starts with no address. */
bool ff_perf_take_gist(ff_bytes *line, uint64_t *address, char *buffer);

/* The line without the fields that follow a sample's frames: registers, branches, instructions,
 * the physical address, page sizes and IPC. */
ff_bytes ff_perf_without_trailer(ff_bytes line);

/* A line of -F+brstackinsn: an address, then the instruction there. */
bool ff_perf_is_instruction(ff_bytes line);

/* What -F+srcline, -F+srccode and -F+brstackinsn print below a frame. */
typedef struct {
    ff_bytes file; /* empty unless it gives a source line */
    int64_t line;
    bool inlined;
} ff_perf_annotation;

bool ff_perf_parse_annotation(ff_bytes line, ff_perf_annotation *annotation);

/* "cycles:uppp" gives "cycles"; "sched:sched_switch" stays. */
ff_bytes ff_perf_without_modifiers(ff_bytes event);

/* A comment, a code fence, or a record that is no sample. */
bool ff_perf_is_remark(ff_bytes line);

typedef struct {
    bool marked_heading; /* one with a frame, or with both a time and an event */
    size_t frames, others;
} ff_perf_evidence;

/* What kinds of line the start of a file has. */
ff_perf_evidence ff_perf_survey(ff_bytes head);

#endif
