#include "eventlog_builder.h"
#include "export/trace.h"

TEST(a_trace_keeps_nanoseconds_and_escapes_names)
{
    g_autoptr(ff_output) output = ff_output_to_memory();
    ff_trace_writer trace = ff_trace_begin(output);
    ff_trace_lane lane = {.group = 2, .number = 7};
    ff_trace_name_group(&trace, 2, "all");
    ff_trace_name_lane(&trace, lane, "a\\b");
    ff_trace_enter(&trace, lane, "say \"µ\"\n", 1005);
    ff_trace_leave(&trace, lane, "", 3000001);
    ff_trace_marker(&trace, "now", 20);
    ff_trace_end(&trace);
    CHECK_TEXT(
        ff_output_bytes(output).data,
        replaced("{'traceEvents':[\n"
                 "{'ph':'M','pid':2,'tid':0,'name':'process_name','args':{'name':'all'}},\n"
                 "{'ph':'M','pid':2,'tid':7,'name':'thread_name','args':{'name':'a\\\\b'}},\n"
                 "{'ph':'B','pid':2,'tid':7,'name':'say \\'µ\\'\\n','ts':1.005},\n"
                 "{'ph':'E','pid':2,'tid':7,'name':'','ts':3000.001},\n"
                 "{'ph':'i','pid':1,'tid':0,'name':'now','s':'g','ts':0.020}\n"
                 "]}\n",
                 "'", "\""));
}

/* "LANE: NAME START+LENGTH" for each slice, a line each, in ns. */
static const char *slices_of(json_t *trace)
{
    json_t *events = json_at(trace, "traceEvents");
    json_t *lanes = keep(json_object(), (GDestroyNotify)json_delete);
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        if (strcmp(text_at(event, "name"), "thread_name") == 0)
            json_object_set(lanes, text_of("%d", (int)number_at(event, "tid")),
                            json_at(event, "args/name"));
    }
    const char *text = "";
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        if (strcmp(text_at(event, "ph"), "B") != 0)
            continue;
        json_t *end = json_array_get(events, i + 1);
        CHECK_TEXT(text_at(end, "ph"), "E");
        double start = json_number_value(json_at(event, "ts"));
        text = text_of("%s%s: %s %.0f+%.0f\n", text,
                       text_at(lanes, text_of("%d", (int)number_at(event, "tid"))),
                       text_at(event, "name"), 1000 * start,
                       1000 * (json_number_value(json_at(end, "ts")) - start));
    }
    return text;
}

TEST(a_timeline_has_lanes_for_gc_capabilities_threads_and_spans)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    log_label(log, 0, 7, "w");
    log_thread(log, FF_EVENT_RUN_THREAD, 5, 7, 0);
    log_text(log, FF_EVENT_MESSAGE, 8, "START 1 job");
    log_span(log, "2 job", 12, 14);
    log_span(log, "3 job", 15, 16);
    log_thread(log, FF_EVENT_STOP_THREAD, 20, 7, FF_THREAD_STM);
    log_collection(log, 1, 30, 40);
    log_text(log, FF_EVENT_MARKER, 45, "mark");
    log_text(log, FF_EVENT_MESSAGE, 90, "STOP 1 job");
    log_save(log);
    json_t *trace = json_of(
        "flamefold timeline p.eventlog --from 10ns --to 50ns --format trace -o b.trace.json");
    CHECK_TEXT(slices_of(trace), "job: job (2) 12+2\n"
                                 "job: job (3) 15+1\n"
                                 "w:7: running 10+10\n"
                                 "Capability 0: w 10+10\n"
                                 "GC: major GC 30+10\n"
                                 "w:7: blocked in STM 20+30\n"
                                 "job: job (1) 10+40\n");
    CHECK(json_equal(trace, json_of("cat b.trace.json")));
    CHECK_HAS(read_file("b.trace.json").data, "\"name\":\"mark\"");
    CHECK_TEXT(output_of("flamefold timeline p.eventlog --window '2 job' -o a.trace.json; ls a*"),
               "a.0.trace.json\n");
}
