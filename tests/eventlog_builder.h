/* Writes small eventlogs for tests. Times are in ns. A log is released when its test ends. */
#ifndef FF_TESTS_EVENTLOG_BUILDER_H
#define FF_TESTS_EVENTLOG_BUILDER_H

#include "eventlog/log.h"
#include "support.h"

/* The header declares these two as well, which GHC does not have. */
enum { UNKNOWN_FIXED = 250, UNKNOWN_VARIABLE = 60000 };
#define UNKNOWN_FIXED_BYTES 7

typedef struct {
    GString *bytes;
    size_t block;  /* where the open block starts, or 0 */
    size_t growth; /* how much longer than today every fixed payload is */
} test_log;

test_log *log_new(size_t growth);

/* Later events go into a new block of this capability. */
void log_block(test_log *log, uint16_t capability);

/* A fixed payload is padded or cut to its declared size. */
void log_event(test_log *log, uint16_t type, int64_t time, ff_bytes payload);

void log_text(test_log *log, uint16_t type, int64_t time, const char *text);
void log_thread(test_log *log, uint16_t type, int64_t time, uint32_t thread, uint16_t status);
void log_label(test_log *log, int64_t time, uint32_t thread, const char *label);

/* Each of these is a start and a stop. */
void log_run(test_log *log, uint32_t thread, int64_t from, int64_t to);
void log_gc(test_log *log, int64_t from, int64_t to); /* a minor one that this capability leads */
void log_collection(test_log *log, uint16_t generation, int64_t from, int64_t to);
void log_span(test_log *log, const char *name, int64_t from, int64_t to);

/* The tick interval, and cost centres 1 to 3: M.a, M.b and M.c. */
void log_profiling(test_log *log, int64_t tick_ns);

/* `stack` is from the root, a letter for each cost centre: "ab". */
void log_sample(test_log *log, int64_t time, uint32_t capability, const char *stack);

/* The bytes so far, as a killed program leaves them; and with the end mark. */
ff_bytes log_killed(test_log *log);
ff_bytes log_finish(test_log *log);

/* Finishes the log, as the file p.eventlog. */
void log_save(test_log *log);

#endif
