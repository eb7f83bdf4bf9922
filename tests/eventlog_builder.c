#include "eventlog_builder.h"

#define VARIABLE 0xFFFF

static const struct {
    uint16_t type, size;
} declared[] = {
    {FF_EVENT_CREATE_THREAD, 4},
    {FF_EVENT_RUN_THREAD, 4},
    {FF_EVENT_STOP_THREAD, 10},
    {FF_EVENT_GC_START, 0},
    {FF_EVENT_GC_END, 0},
    {FF_EVENT_BLOCK, 14},
    {FF_EVENT_MESSAGE, VARIABLE},
    {FF_EVENT_ARGUMENTS, VARIABLE},
    {FF_EVENT_THREAD_LABEL, VARIABLE},
    {FF_EVENT_HEAP_SIZE, 12},
    {FF_EVENT_MARKER, VARIABLE},
    {FF_EVENT_COST_CENTRE, VARIABLE},
    {FF_EVENT_SAMPLE, VARIABLE},
    {FF_EVENT_SAMPLING, 8},
    {FF_EVENT_WAKE_THREAD, 6},
    {FF_EVENT_ALLOCATED, 12},
    {FF_EVENT_HEAP_LIVE, 12},
    {FF_EVENT_HEAP_PARAMETERS, 38},
    {FF_EVENT_GC_STATISTICS, 58},
    {FF_EVENT_BLOCKS_SIZE, 12},
    {FF_EVENT_HEAP_PROFILE, VARIABLE},
    {FF_EVENT_CENSUS_START, 8},
    {FF_EVENT_CENSUS_STACK, VARIABLE},
    {FF_EVENT_CENSUS_NAME, VARIABLE},
    {FF_EVENT_CENSUS_END, 8},
    {FF_EVENT_LATE_CENSUS_START, 16},
    {FF_EVENT_INFO_TABLE, VARIABLE},
    {FF_EVENT_SYNC_START, 0},
    {FF_EVENT_SYNC_END, 0},
    {UNKNOWN_FIXED, UNKNOWN_FIXED_BYTES},
    {UNKNOWN_VARIABLE, VARIABLE},
};

static void put(GString *bytes, uint64_t value, int size)
{
    while (size-- > 0)
        g_string_append_c(bytes, (char)(value >> (8 * size)));
}

static void release_string(void *string)
{
    g_string_free(string, TRUE);
}

static GString *fields_new(void)
{
    return keep(g_string_new(NULL), release_string);
}

static ff_bytes span_of(const GString *bytes)
{
    return (ff_bytes){bytes->str, bytes->len};
}

static size_t size_of(const test_log *log, uint16_t type)
{
    for (size_t i = 0; i < G_N_ELEMENTS(declared); i++)
        if (declared[i].type == type && declared[i].size != VARIABLE)
            return declared[i].size + log->growth;
    return VARIABLE;
}

test_log *log_new(size_t growth)
{
    test_log *log = keep(g_new(test_log, 1), g_free);
    *log = (test_log){fields_new(), .growth = growth};
    g_string_append(log->bytes, "hdrbhetb");
    for (size_t i = 0; i < G_N_ELEMENTS(declared); i++) {
        g_string_append_len(log->bytes, "etb", 4);
        put(log->bytes, declared[i].type, 2);
        put(log->bytes, size_of(log, declared[i].type), 2);
        g_string_append_len(log->bytes, "\0\0\0\4what\0\0\0\2exete", 18);
    }
    g_string_append(log->bytes, "hetehdredatb");
    return log;
}

void log_event(test_log *log, uint16_t type, int64_t time, ff_bytes payload)
{
    size_t size = size_of(log, type);
    put(log->bytes, type, 2);
    put(log->bytes, (uint64_t)time, 8);
    if (size == VARIABLE)
        put(log->bytes, size = payload.length, 2);
    for (size_t i = 0; i < size; i++)
        g_string_append_c(log->bytes, i < payload.length ? payload.data[i] : '\x55');
}

static void close_block(test_log *log)
{
    uint32_t size = GUINT32_TO_BE((uint32_t)(log->bytes->len - log->block));
    if (log->block)
        memcpy(log->bytes->str + log->block + FF_EVENT_HEAD, &size, sizeof size);
    log->block = 0;
}

void log_block(test_log *log, uint16_t capability)
{
    close_block(log);
    log->block = log->bytes->len;
    char fields[14] = {[12] = (char)(capability >> 8), [13] = (char)capability};
    log_event(log, FF_EVENT_BLOCK, 0, (ff_bytes){fields, sizeof fields});
}

void log_text(test_log *log, uint16_t type, int64_t time, const char *text)
{
    log_event(log, type, time, ff_bytes_of(text));
}

void log_thread(test_log *log, uint16_t type, int64_t time, uint32_t thread, uint16_t status)
{
    GString *fields = fields_new();
    put(fields, thread, 4);
    put(fields, status, 2);
    log_event(log, type, time, span_of(fields));
}

void log_label(test_log *log, int64_t time, uint32_t thread, const char *label)
{
    GString *fields = fields_new();
    put(fields, thread, 4);
    log_event(log, FF_EVENT_THREAD_LABEL, time, span_of(g_string_append(fields, label)));
}

void log_run(test_log *log, uint32_t thread, int64_t from, int64_t to)
{
    log_thread(log, FF_EVENT_RUN_THREAD, from, thread, 0);
    log_thread(log, FF_EVENT_STOP_THREAD, to, thread, FF_THREAD_YIELDED);
}

void log_collection(test_log *log, uint16_t generation, int64_t from, int64_t to)
{
    GString *statistics = fields_new();
    put(statistics, generation, 6);
    log_text(log, FF_EVENT_GC_START, from, "");
    log_event(log, FF_EVENT_GC_STATISTICS, to, span_of(statistics));
    log_text(log, FF_EVENT_GC_END, to, "");
}

void log_gc(test_log *log, int64_t from, int64_t to)
{
    log_collection(log, 0, from, to);
}

void log_span(test_log *log, const char *name, int64_t from, int64_t to)
{
    log_text(log, FF_EVENT_MESSAGE, from, text_of("START %s", name));
    log_text(log, FF_EVENT_MESSAGE, to, text_of("STOP %s", name));
}

void log_profiling(test_log *log, int64_t tick_ns)
{
    GString *interval = fields_new();
    put(interval, (uint64_t)tick_ns, 8);
    log_event(log, FF_EVENT_SAMPLING, 0, span_of(interval));
    for (char id = 1; id <= 3; id++) {
        const char fields[] = {0, 0, 0, id, (char)('a' + id - 1), 0, 'M', 0, 's', 0, 0};
        log_event(log, FF_EVENT_COST_CENTRE, 0, (ff_bytes){fields, sizeof fields});
    }
}

void log_sample(test_log *log, int64_t time, uint32_t capability, const char *stack)
{
    GString *fields = fields_new();
    put(fields, capability, 4);
    put(fields, 0, 8);
    put(fields, strlen(stack), 1);
    for (size_t i = strlen(stack); i-- > 0;)
        put(fields, (uint64_t)stack[i] - 'a' + 1, 4);
    log_event(log, FF_EVENT_SAMPLE, time, span_of(fields));
}

ff_bytes log_killed(test_log *log)
{
    close_block(log);
    return span_of(log->bytes);
}

ff_bytes log_finish(test_log *log)
{
    close_block(log);
    return span_of(g_string_append(log->bytes, "\xFF\xFF"));
}

void log_save(test_log *log)
{
    write_bytes("p.eventlog", log_finish(log));
}
