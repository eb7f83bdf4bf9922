#include "eventlog_builder.h"
#include "timeline/durations.h"

static json_t *latency(const char *flags)
{
    return json_of("flamefold latency p.eventlog --format json %s", flags);
}

/* "KEY=VALUE " for each of an object's numbers that is not 0. */
static const char *numbers_of(json_t *object)
{
    const char *text = "";
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        if (json_integer_value(value) != 0)
            text = text_of("%s%s=%d ", text, key, (int)json_integer_value(value));
    }
    return text;
}

static test_log *log_on_capability_0(void)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    return log;
}

static void run(test_log *log, int64_t time, uint32_t thread)
{
    log_thread(log, FF_EVENT_RUN_THREAD, time, thread, 0);
}

static void stop(test_log *log, int64_t time, uint32_t thread, uint16_t status)
{
    log_thread(log, FF_EVENT_STOP_THREAD, time, thread, status);
}

static void say(test_log *log, int64_t time, const char *text)
{
    log_text(log, FF_EVENT_MESSAGE, time, text);
}

static int by_value(const void *first, const void *second)
{
    int64_t a = *(const int64_t *)first;
    int64_t b = *(const int64_t *)second;
    if (a == b)
        return 0;
    return a < b ? -1 : 1;
}

TEST(percentiles_are_those_of_the_sorted_durations)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    for (int round = 0; round < 200; round++) {
        int64_t sorted[400];
        ff_durations sets[2] = {0};
        int count = g_rand_int_range(random, 1, G_N_ELEMENTS(sorted));
        int shift = g_rand_int_range(random, 0, 50);
        for (int i = 0; i < count; i++) {
            sorted[i] = (int64_t)g_rand_int_range(random, 0, 1000)
                        << g_rand_int_range(random, 0, shift + 1);
            CHECK(ff_durations_add(&sets[i % 2], (ff_timing){i, sorted[i]}, NULL));
        }
        ff_percentiles found = ff_durations_percentiles(sets, 2);
        ff_durations_clear(&sets[0]);
        ff_durations_clear(&sets[1]);
        qsort(sorted, (size_t)count, sizeof *sorted, by_value);
        CHECK_NUMBER(found.p50, sorted[(count + 1) / 2 - 1]);
        CHECK_NUMBER(found.p90, sorted[count - count / 10 - 1]);
        CHECK_NUMBER(found.p99, sorted[count - count / 100 - 1]);
        CHECK_NUMBER(found.max, sorted[count - 1]);
    }
}

TEST(a_name_has_one_row_for_all_subscripts_and_the_most_uneven_comes_first)
{
    test_log *log = log_on_capability_0();
    for (int64_t i = 1; i <= 10; i++)
        log_span(log, text_of("%d job", (int)i % 3), 100 * i, 100 * i + i * i - 1);
    log_block(log, 1);
    log_span(log, "once", 1, 5000);
    log_save(log);
    json_t *document = latency("");
    CHECK_TEXT(text_at(document, "rows/0/name"), "job");
    CHECK_TEXT(numbers_of(json_at(document, "rows/0")),
               "count=10 total=375 p50=24 p90=80 p99=99 max=99 ");
    CHECK_TEXT(text_at(document, "slowest/0/name"), "once");
    CHECK_TEXT(numbers_of(json_at(document, "slowest/1")), "start=1000 duration=99 ");
    CHECK_NUMBER(json_array_size(json_at(document, "slowest")), 6);
    CHECK(json_is_null(json_at(document, "slowest/1/running")));
    CHECK_HAS(text_at(document, "warnings/0"), "no thread or GC events, so it cannot say why");
    CHECK_HAS(text_at(latency("--limit 1"), "warnings/0"), "only 1 of the 2 names");
}

static void save_a_stall(void)
{
    test_log *log = log_on_capability_0();
    run(log, 0, 1);
    say(log, 10, "START job");
    stop(log, 20, 1, FF_THREAD_YIELDED);
    log_gc(log, 22, 25);
    run(log, 30, 1);
    stop(log, 31, 1, FF_THREAD_MVAR_READ);
    log_gc(log, 100, 200);
    run(log, 540, 1);
    stop(log, 545, 1, FF_THREAD_FOREIGN_CALL);
    run(log, 565, 1);
    say(log, 570, "STOP job");
    stop(log, 600, 1, FF_THREAD_FINISHED);
    log_block(log, 1);
    log_label(log, 0, 2, "hog <b>");
    log_run(log, 3, 5, 15);
    log_run(log, 2, 40, 90);
    run(log, 210, 2);
    log_thread(log, FF_EVENT_WAKE_THREAD, 531, 1, 0);
    stop(log, 700, 2, FF_THREAD_FINISHED);
    log_save(log);
}

TEST(the_parts_of_a_span_follow_its_thread_and_add_up)
{
    save_a_stall();
    json_t *span = json_at(latency(""), "slowest/0");
    CHECK_TEXT(numbers_of(span), "start=10 duration=560 running=21 gc=3 blocked=520 runnable=16 ");
    CHECK_TEXT(numbers_of(json_at(span, "blocked_on")), "MVar=500 foreign call=20 ");
    CHECK_TEXT(numbers_of(json_at(span, "meanwhile/0")), "thread=2 running=410 ");
    CHECK_TEXT(numbers_of(json_at(span, "meanwhile/1")), "thread=3 running=5 ");
    CHECK_NUMBER(json_array_size(json_at(span, "meanwhile")), 2);
}

TEST(every_format_gives_the_cause)
{
    save_a_stall();
    CHECK_HAS(output_of("flamefold latency p.eventlog -o a.svg -o a.html"),
              "job took 560 ns. It spent 89.3% blocked on an MVar while hog <b> ran.");
    CHECK_HAS(read_file("a.svg").data, "meanwhile: hog &lt;b&gt; 410 ns, thread 3 5 ns");
    CHECK_HAS(read_file("a.html").data, "<table");
    CHECK_LACKS(read_file("a.html").data, "hog <b>");
    CHECK_HAS(output_of("flamefold latency p.eventlog --format csv"),
              ",10,560,21,3,16,520,500,0,0,20,");
}

TEST(the_zoom_command_runs_and_holds_the_span)
{
    save_a_stall();
    json_t *document =
        json_of("mv p.eventlog \"it's.eventlog\"; flamefold latency it* --format json");
    json_t *zoomed = json_of("%s --format json", text_at(document, "slowest/0/zoom"));
    CHECK_TEXT(numbers_of(json_at(zoomed, "windows/0")), "end=626 ");
    CHECK_HAS(read_file("zoom.png").data, "PNG");
}

TEST(an_mvar_that_the_runtime_fills_is_a_delay_or_input_and_output)
{
    test_log *log = log_on_capability_0();
    log_label(log, 0, 2, "TimerManager");
    log_label(log, 0, 3, "IOManager on cap 0");
    run(log, 0, 1);
    say(log, 1, "START job");
    for (uint32_t waker = 2; waker <= 4; waker++) {
        int64_t time = INT64_C(100) * waker;
        stop(log, time, 1, FF_THREAD_MVAR);
        run(log, time + 1, waker);
        log_thread(log, FF_EVENT_WAKE_THREAD, time + waker, 1, 0);
        stop(log, time + 10, waker, FF_THREAD_FOREIGN_CALL);
        run(log, time + 10, 1);
    }
    say(log, 500, "STOP job");
    log_save(log);
    CHECK_TEXT(numbers_of(json_at(latency(""), "slowest/0/blocked_on")), "MVar=4 delay=2 I/O=3 ");
}

static void log_bytes(test_log *log, uint16_t type, int64_t time, char bytes)
{
    char fields[12] = {[11] = bytes};
    log_event(log, type, time, (ff_bytes){fields, sizeof fields});
}

TEST(a_log_with_no_spans_gives_its_pauses_and_memory)
{
    test_log *log = log_on_capability_0();
    log_collection(log, 0, 10, 13);
    log_bytes(log, FF_EVENT_ALLOCATED, 13, 20);
    log_collection(log, 1, 20, 60);
    log_bytes(log, FF_EVENT_HEAP_LIVE, 60, 9);
    log_collection(log, 0, 70, 75);
    log_bytes(log, FF_EVENT_ALLOCATED, 75, 50);
    log_block(log, 1);
    log_bytes(log, FF_EVENT_ALLOCATED, 75, 7);
    log_block(log, FF_NO_CAPABILITY);
    /* GHC logs both ends twice. */
    log_text(log, FF_EVENT_SYNC_START, 80, "");
    log_text(log, FF_EVENT_SYNC_START, 81, "");
    log_text(log, FF_EVENT_SYNC_END, 99, "");
    log_text(log, FF_EVENT_SYNC_END, 100, "");
    log_save(log);
    json_t *document = latency("-o a.svg");
    CHECK_TEXT(numbers_of(document), "schema=1 allocated=57 residency=9 ");
    CHECK_NUMBER(number_at(document, "gc/total"), 48);
    CHECK_TEXT(numbers_of(json_at(document, "gc/generations/0")), "count=2 total=8 longest=5 ");
    CHECK_TEXT(numbers_of(json_at(document, "gc/generations/1")),
               "generation=1 count=1 total=40 longest=40 ");
    CHECK_TEXT(numbers_of(json_at(document, "gc/syncs")), "count=1 total=20 longest=20 ");
    CHECK_NUMBER(json_array_size(json_at(document, "rows")), 0);
    CHECK_HAS(read_file("a.svg").data, "longest GC pause 40 ns");
    CHECK_TEXT(numbers_of(latency("--from 65ns")), "schema=1 allocated=37 ");
    CHECK_HAS(shell("flamefold latency p.eventlog --to 5ns").err,
              "neither a whole user span nor a GC pause");
}

TEST(spans_that_are_cut_are_owned_up_to)
{
    test_log *log = log_on_capability_0();
    run(log, 0, 1);
    log_span(log, "x", 10, 30);
    say(log, 40, "START hung");
    log_block(log, 1);
    run(log, 0, 2);
    log_span(log, "x", 20, 35);
    log_span(log, "y", 50, 90);
    log_save(log);
    json_t *document = latency("");
    CHECK_NUMBER(json_array_size(json_at(document, "rows")), 2);
    CHECK_HAS(text_at(document, "warnings/0"), "'hung' was open for 50 ns");
    CHECK_TEXT(numbers_of(json_at(document, "rows/1")),
               "count=2 total=35 p50=15 p90=20 p99=20 max=20 ");
    CHECK_NUMBER(json_array_size(json_at(latency("--from 25ns"), "rows")), 1);
    CHECK_TEXT(text_at(latency("--window x"), "rows/0/name"), "x");
}

TEST(a_stop_closes_its_own_threads_latest_start_or_else_the_oldest)
{
    test_log *log = log_on_capability_0();
    run(log, 0, 1);
    say(log, 10, "START x");
    log_block(log, 1);
    run(log, 0, 2);
    say(log, 20, "START x");
    say(log, 30, "START x");
    say(log, 31, "STOP x");
    log_block(log, 2);
    run(log, 0, 3);
    say(log, 110, "STOP x");
    say(log, 1020, "STOP x");
    log_save(log);
    CHECK_TEXT(numbers_of(json_at(latency(""), "rows/0")),
               "count=3 total=1101 p50=100 p90=1000 p99=1000 max=1000 ");
}

TEST(a_start_that_never_stops_swallows_none_of_the_later_ones)
{
    test_log *log = log_on_capability_0();
    run(log, 0, 1);
    say(log, 90, "START x");
    for (int64_t time = 100; time < 500; time += 100)
        log_span(log, "x", time, time + 20);
    stop(log, 1000, 1, FF_THREAD_FINISHED);
    log_save(log);
    CHECK_TEXT(numbers_of(json_at(latency(""), "rows/0")),
               "count=4 total=80 p50=20 p90=20 p99=20 max=20 ");
    CHECK_HAS(output_of("flamefold timeline p.eventlog --format text"), " 90ns");
    json_t *windows = json_of("flamefold timeline p.eventlog --window x --format json");
    CHECK_NUMBER(json_array_size(json_at(windows, "windows")), 5);
}

TEST(garbled_logs_are_explained_or_refused)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    ff_bytes sample = read_file(source_path("samples/quotes.eventlog"));
    for (int round = 0; round < 8; round++) {
        char *bytes = keep_text(g_memdup2(sample.data, sample.length));
        for (int i = 0; i < 6; i++)
            bytes[g_rand_int_range(random, 3000, (int)sample.length)] = (char)g_rand_int(random);
        write_bytes("p.eventlog", (ff_bytes){bytes, sample.length});
        json_t *spans = json_at(latency("-o a.svg"), "slowest");
        for (size_t i = 0; i < json_array_size(spans); i++)
            CHECK(json_integer_value(json_object_get(json_array_get(spans, i), "runnable")) >= 0);
    }
}

static const char *server_on_terminal(int columns)
{
    const char *screen = output_of("cp $SAMPLES/server.eventlog . && NO_COLOR=1 script -qec "
                                   "'stty cols %d && flamefold latency server.eventlog --quiet' "
                                   "/dev/null",
                                   columns);
    return replaced(screen, "\r", "");
}

TEST(causes_that_do_not_fit_the_terminal_go_on_below_with_whole_names)
{
    const char *screen = server_on_terminal(80);
    CHECK_HAS(screen,
              "\nrequest    47.7 ms   11.6 ms   934 µs  2.04 ms    729 µs  15.2 µs      0 s\n");
    CHECK_HAS(screen, "\n\nname       black hole  foreign call    delay\n");
    CHECK_HAS(screen, "\nrequest       3.38 ms           0 s  4.47 ms\n");
    CHECK_HAS(server_on_terminal(120), "STM  black hole  foreign call    delay\n");
}

TEST(the_command_that_zooms_in_stays_on_one_line_of_a_narrow_terminal)
{
    CHECK_HAS(server_on_terminal(40),
              " flamefold timeline server.eventlog --from 0.0465s --to 0.0604s -o zoom.png\n");
}
