#include "seeds.h"

/* Each event is "PHASE NAME TIME [DURATION]", with commas between; a name of - is none. */
static ff_profile *trace_of(const char *events, const char *ending)
{
    g_autoptr(GString) json = g_string_new("[");
    g_auto(GStrv) list = g_strsplit(events, ", ", -1);
    for (char **event = list; *event; event++) {
        g_auto(GStrv) words = g_strsplit(*event, " ", -1);
        g_string_append_printf(json, "%s{\"ph\":\"%s\",\"ts\":%s", event == list ? "" : ",",
                               words[0], words[2]);
        if (strcmp(words[1], "-") != 0)
            g_string_append_printf(json, ",\"name\":\"%s\"", words[1]);
        if (words[3])
            g_string_append_printf(json, ",\"dur\":%s", words[3]);
        g_string_append(json, "}");
    }
    return import_text(text_of("%s%s", json->str, ending));
}

static const char *stacks_of(const char *events)
{
    return folded(trace_of(events, "]"), "time");
}

TEST(trace_events_nest_by_time_in_whatever_order_they_come)
{
    CHECK_TEXT(stacks_of("X c 2 1, E - 10, X b 1 4, B a 0"), "a 6\na;b 3\na;b;c 1\n");
    CHECK_TEXT(stacks_of("B a 0, E a 2, B b 2, E other 5"), "a 2\nb 3\n");
    CHECK_TEXT(stacks_of("B a 0, E b 2, B b 2, E a 5"), "a 5\n");
}

TEST(of_equal_trace_events_the_writers_habit_tells_the_outer)
{
    CHECK_TEXT(stacks_of("X a 0 9, X b 1 4, X c 1 4"), "a 5\na;b;c 4\n");
    CHECK_TEXT(stacks_of("X c 1 4, X b 1 4, X a 0 9"), "a 5\na;b;c 4\n");
}

TEST(trace_events_that_do_not_fit_together_are_told_of)
{
    ff_profile *crossing = trace_of("X a 0 10, X b 5 10", "]");
    CHECK_TEXT(folded(crossing, "time"), "a 5\na;b 5\nb 5\n");
    CHECK_HAS(warnings_of(crossing), "1 of the events outlasted");
    CHECK_TEXT(warnings_of(trace_of("X a 0 10, X b 9 10", "]")), "");

    ff_profile *stray = trace_of("B a 0, E z 1, E a 4", "]");
    CHECK_TEXT(folded(stray, "time"), "a 4\n");
    CHECK_HAS(warnings_of(stray), "1 of the events ended and never began");
    CHECK_HAS(warnings_of(trace_of("X a 0 4, X b 1 -2", "]")), "an impossible one");
}

TEST(a_trace_may_be_left_unclosed_but_not_cut)
{
    CHECK_TEXT(warnings_of(trace_of("B a 0, E a 4", ",\n")), "");
    ff_profile *open = trace_of("B a 0, X b 1 3", "");
    CHECK_TEXT(folded(open, "time"), "a 1\na;b 3\n");
    CHECK_HAS(ff_notices_damage(open->notices)->text, "began and never ended");
    CHECK(!ff_notices_damage(trace_of("B a 0, X b 1 3", "]")->notices));

    ff_profile *cut = trace_of("X a 0 4", ",{\"ph\":\"X\",\"name\":\"b\",\"ts\":5,\"dur\":1");
    CHECK_TEXT(folded(cut, "time"), "a 4\n");
    CHECK_HAS(warnings_of(cut), "the JSON is cut short at byte");
    check_every_cut("trace/chunks", "samples");
}

TEST(a_trace_has_threads_a_clock_and_modules)
{
    ff_profile *profile =
        import_seed("trace/spans", &(ff_import_options){.threads = true, .ordered = true});
    CHECK_TEXT(folded(profile, "time"), "app 1/3;painté 8000\napp: main 1/2;main 7000\n"
                                        "app: main 1/2;main;Source a.h 3000\n");
    CHECK_TEXT(origin_of(profile, "a.h"), "Source|lib/a.h");
    CHECK_TEXT(origin_of(profile, "main"), "app.py|app.py");
    CHECK_TEXT(origin_of(profile, "painté"), "ui|");
    ff_import_options part = {.labels = (char *[]){"thread=main", NULL}, .from = "5us"};
    CHECK_TEXT(folded(import_seed("trace/spans", &part), "time"),
               "main 4500\nmain;Source a.h 500\n");
}

TEST(a_traces_samples_are_its_default_and_belong_to_the_sampled_thread)
{
    ff_profile *profile = import_seed(
        "trace/chunks", &(ff_import_options){.labels = (char *[]){"thread=renderer", NULL}});
    CHECK_TEXT(profile->columns[profile->default_column].metric.name, "time");
    CHECK_TEXT(folded(profile, "samples"), "main 2\nmain;work 2\n");
    CHECK_TEXT(folded(profile, "time"), "main 30\nmain;work 30\n");
    CHECK_TEXT(folded(profile, "spans"), "RunTask 70\n");
    CHECK_TEXT(origin_of(profile, "work"), "app.js|app.js:5");
    CHECK_HAS(warnings_of(import_text(replaced(seed_bytes("trace/chunks").data, "[3,2]", "[3,7]"))),
              "1 of the sampled stacks are named and never described");
    CHECK_HAS(
        import_error(replaced(seed_bytes("trace/chunks").data, "\"parent\":1", "\"parent\":3")),
        "its own ancestor");
}

TEST(a_trace_may_list_samples_and_stack_frames)
{
    ff_profile *profile = import_seed("trace/stack-frames", NULL);
    CHECK_TEXT(folded(profile, "time"), "[root] 1\n[root];work 4\n");
    CHECK_TEXT(folded(profile, "samples"), "[root] 3\n[root];work 1\n");
    CHECK_HAS(import_error("{\"traceEvents\":[{\"ph\":\"i\",\"ts\":1}]}"), "has no samples");
}

TEST(clangs_trace_lasts_as_long_as_its_compiler_ran)
{
    CHECK_NUMBER(
        number_at(json_of("flamefold top $SAMPLES/grid.trace.json --format json"), "total"),
        678064);
}

TEST(a_trace_may_be_written_backwards)
{
    g_autoptr(GString) events = g_string_new("X a 0 1000");
    for (int i = 99; i >= 0; i--)
        g_string_append_printf(events, ", X c %d 1, X b %d 3", i * 10 + 1, i * 10);
    CHECK_TEXT(stacks_of(events->str), "a 700\na;b 200\na;b;c 100\n");
}

TEST(a_complete_event_may_lack_its_duration)
{
    CHECK_TEXT(stacks_of("X a 0, X b 1 3"), "a 1\na;b 3\n");
    CHECK_TEXT(folded(import_text("[{\"ph\":\"X\",\"name\":\"a\",\"ts\":1,\"tdur\":4}]"), "time"),
               "a 4\n");
}

TEST(an_unreadable_sample_or_delta_in_a_trace_is_damage)
{
    const char *text = seed_bytes("trace/chunks").data;
    CHECK_HAS(warnings_of(import_text(replaced(text, "[3,2]", "[null,2]"))), "never described");
    CHECK_HAS(warnings_of(import_text(replaced(text, "[40,", "[null,"))), "an impossible one");
}

TEST(clangs_asynchronous_headers_are_spans_and_other_asynchronous_events_are_not)
{
    ff_profile *profile = import_seed("trace/clang19", NULL);
    CHECK_TEXT(folded(profile, "time"), "Frontend 40\nFrontend;Source vector 40\n"
                                        "Frontend;Source vector;Source new 20\n");
    CHECK_HAS(origin_of(profile, "new"), "Source|");
    CHECK_TEXT(warnings_of(profile), "");
}

TEST(pytorchs_span_for_the_whole_recording_is_no_work)
{
    CHECK_TEXT(
        folded(import_text("[{\"ph\":\"X\",\"cat\":\"Trace\",\"name\":\"PyTorch Profiler (0)\","
                           "\"pid\":\"Spans\",\"ts\":0,\"dur\":9},"
                           "{\"ph\":\"X\",\"cat\":\"cpu_op\",\"name\":\"aten::addmm\","
                           "\"pid\":1,\"ts\":1,\"dur\":7}]"),
               "time"),
        "aten::addmm 7\n");
}
