/* The rules by which time is counted, and the command's outputs. */
#include "eventlog/replay.h"
#include "eventlog_builder.h"
#include "job/replaying.h"
#include "timeline/rows.h"

/* "TITLE=TOTAL " for each row but the sums, with "| " between windows. */
static const char *totals(const char *flags)
{
    json_t *rows =
        json_at(json_of("flamefold timeline p.eventlog --format json %s", flags), "rows");
    const char *text = "";
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        const char *kind = text_at(row, "kind");
        if (strcmp(kind, "sum") != 0)
            text = text_of("%s%s%s=%d ", text, i > 0 && strcmp(kind, "gc") == 0 ? "| " : "",
                           text_at(row, "title"), (int)number_at(row, "total"));
    }
    return text;
}

static test_log *log_on_capability_0(void)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    return log;
}

static void log_gc_without_statistics(test_log *log, int64_t from, int64_t to)
{
    log_text(log, FF_EVENT_GC_START, from, "");
    log_text(log, FF_EVENT_GC_END, to, "");
}

TEST(gc_is_timed_on_the_capability_that_leads_it)
{
    test_log *log = log_on_capability_0();
    log_gc(log, 20, 30);
    log_text(log, FF_EVENT_MESSAGE, 35, "START x");
    log_run(log, 4, 35, 80);
    log_text(log, FF_EVENT_MESSAGE, 80, "STOP x");
    log_gc_without_statistics(log, 100, 200);
    log_block(log, 1);
    log_gc_without_statistics(log, 10, 90);
    log_gc(log, 110, 113);
    log_save(log);
    CHECK_TEXT(totals(""), "GC=13 x=45 4=45 ");
}

TEST(the_leader_is_found_however_far_its_statistics_are)
{
    test_log *log = log_on_capability_0();
    log_run(log, 4, 1, 2);
    log_text(log, FF_EVENT_GC_START, 10, "");
    for (int i = 0; i < 20000; i++)
        log_text(log, UNKNOWN_FIXED, 11, "");
    log_event(log, FF_EVENT_ALLOCATED, 12, (ff_bytes){"\0\0\0\0\0\0\0\0\0\0\0\1", 12});
    log_block(log, 0);
    log_text(log, UNKNOWN_FIXED, 13, "");
    log_block(log, 0);
    log_text(log, FF_EVENT_GC_END, 30, "");
    log_text(log, FF_EVENT_GC_STATISTICS, 31, "");
    log_block(log, 1);
    log_run(log, 5, 1, 2);
    log_save(log);
    CHECK_TEXT(totals("-o a.svg"), "GC=20 4=1 5=1 ");
}

TEST(with_no_statistics_gc_is_when_all_capabilities_collect)
{
    test_log *log = log_on_capability_0();
    log_gc_without_statistics(log, 10, 30);
    log_block(log, 1);
    log_gc_without_statistics(log, 15, 40);
    log_text(log, FF_EVENT_GC_END, 45, "");
    log_gc_without_statistics(log, 50, 51);
    log_save(log);
    CHECK_TEXT(totals(""), "GC=15 ");
}

TEST(censuses_in_gc_are_owned_up_to)
{
    test_log *log = log_on_capability_0();
    log_gc(log, 10, 30);
    log_block(log, FF_NO_CAPABILITY);
    log_text(log, FF_EVENT_CENSUS_START, 20, "");
    log_save(log);
    CHECK_HAS(
        text_at(json_of("flamefold timeline p.eventlog --strict --format json"), "warnings/0"),
        "GC time includes the heap profile's censuses");
}

TEST(spans_pause_during_gc_also_if_they_start_or_stop_in_it)
{
    test_log *log = log_on_capability_0();
    log_gc(log, 100, 200);
    log_block(log, 1);
    log_span(log, "around", 10, 300);
    log_span(log, "into", 50, 150);
    log_span(log, "within", 160, 170);
    log_span(log, "out of", 180, 220);
    log_save(log);
    CHECK_TEXT(totals(""), "GC=100 around=190 into=50 out of=20 within=0 ");
}

TEST(a_span_nested_in_itself_counts_once_and_subscripts_keep_spans_apart)
{
    test_log *log = log_on_capability_0();
    log_text(log, FF_EVENT_MESSAGE, 1, "STOP x");
    log_span(log, "x", 10, 50);
    log_span(log, "00  x", 20, 30);
    log_span(log, "3 x", 20, 30);
    log_span(log, "3d", 1, 2);
    log_save(log);
    CHECK_TEXT(totals(""), "GC=0 x=40 x (3)=10 3d=1 ");
}

TEST(a_span_may_stop_on_another_capability_and_have_other_prefixes)
{
    test_log *log = log_on_capability_0();
    log_text(log, FF_EVENT_MESSAGE, 30, "<x");
    log_block(log, 1);
    log_text(log, FF_EVENT_MESSAGE, 10, ">x");
    log_span(log, "y", 40, 50);
    log_save(log);
    CHECK_TEXT(totals("--start '>' --stop '<'"), "GC=0 x=20 ");
}

TEST(what_never_stops_is_closed_at_the_end_of_the_log)
{
    test_log *log = log_on_capability_0();
    log_thread(log, FF_EVENT_RUN_THREAD, 10, 4, 0);
    log_text(log, FF_EVENT_MESSAGE, 20, "START x");
    log_block(log, 1);
    log_gc(log, 30, 40);
    log_text(log, UNKNOWN_FIXED, 100, "");
    log_save(log);
    CHECK_TEXT(totals(""), "GC=10 x=70 4=90 ");
}

TEST(a_killed_capability_does_not_collect_garbage_for_ever)
{
    test_log *log = log_on_capability_0();
    log_text(log, FF_EVENT_GC_START, 10, "");
    log_text(log, FF_EVENT_GC_STATISTICS, 15, "");
    log_block(log, 1);
    log_thread(log, FF_EVENT_RUN_THREAD, 20, 4, 0);
    log_text(log, UNKNOWN_FIXED, 100, "");
    write_bytes("p.eventlog", log_killed(log));
    CHECK_TEXT(totals(""), "GC=5 4=80 ");
    CHECK_HAS(text_at(json_of("flamefold timeline p.eventlog --format json"), "warnings/0"),
              "no end mark");
    CHECK_NUMBER(shell("flamefold timeline p.eventlog --strict").status, 1);
    CHECK_TEXT(output_of("ls"), "p.eventlog\n");
}

TEST(a_threads_title_is_its_labels_newest_first_and_its_id)
{
    test_log *log = log_on_capability_0();
    static const char *const labels[] = {"a", "b", "b", "a\n\033[1m"};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        log_label(log, 1, 10, labels[i]);
    log_label(log, 1, 3, "never runs");
    log_run(log, 10, 2, 3);
    log_run(log, 9, 4, 6);
    log_save(log);
    CHECK_TEXT(totals(""), "GC=0 9=2 a ␛[1m:b:a:10=1 ");
}

static void save_two_windows(void)
{
    test_log *log = log_on_capability_0();
    log_run(log, 4, 0, 330);
    log_block(log, 1);
    log_span(log, "long", 150, 1000);
    log_span(log, "w", 100, 200);
    log_gc(log, 190, 210);
    log_span(log, "between", 220, 230);
    log_span(log, "w", 300, 400);
    log_save(log);
}

TEST(a_thread_or_span_across_two_windows_is_in_both)
{
    save_two_windows();
    CHECK_TEXT(totals("--window w"), "GC=10 long=40 4=100 | GC=0 long=100 4=30 ");
    CHECK_TEXT(totals("--from 195ns --to 215ns"), "GC=15 long=5 w=0 4=20 ");
}

TEST(from_and_to_take_a_message_unless_there_is_such_a_marker)
{
    test_log *log = log_on_capability_0();
    log_text(log, FF_EVENT_MESSAGE, 10, "both");
    log_text(log, FF_EVENT_MESSAGE, 20, "go");
    log_text(log, FF_EVENT_MARKER, 40, "both");
    log_text(log, FF_EVENT_MESSAGE, 70, "halt");
    log_block(log, 1);
    log_run(log, 4, 0, 100);
    log_save(log);
    CHECK_TEXT(totals("--from go --to halt"), "GC=0 4=50 ");
    CHECK_TEXT(totals("--from both --to halt"), "GC=0 4=30 ");
    CHECK_TEXT(totals("--from go --to both"), "GC=0 4=20 ");
    CHECK_HAS(shell("flamefold timeline p.eventlog --from halt --to go").err,
              "nor a marker or message after --from");
}

TEST(a_window_says_when_it_leaves_other_subscripts_out)
{
    test_log *log = log_on_capability_0();
    log_span(log, "0 request", 10, 20);
    log_span(log, "3 request", 30, 40);
    log_save(log);
    CHECK_HAS(shell("flamefold timeline p.eventlog --totals --window request").err,
              "leaves out the span's other subscripts; name one as in --window '3 request'");
    CHECK_TEXT(shell("flamefold timeline p.eventlog --totals --window '0 request'").err, "");
}

TEST(files_have_the_names_that_ghc_events_analyze_gives_them)
{
    save_two_windows();
    CHECK_TEXT(output_of("flamefold timeline p.eventlog"),
               "p.totals.txt\np.timed.svg\np.timed.txt\n");
    CHECK_TEXT(
        output_of("gzip -k p.eventlog; flamefold timeline p.eventlog.gz --window w --totals"),
        "p.0.totals.txt\np.1.totals.txt\n");
    CHECK_TEXT(read_file("p.1.totals.txt").data, "GC        0ns   0.000s\n"
                                                 "\n"
                                                 "USER EVENTS (user events are corrected for GC)\n"
                                                 "long    100ns   0.000s\n"
                                                 "TOTAL   100ns   0.000s\n"
                                                 "\n"
                                                 "THREAD EVENTS\n"
                                                 "4        30ns   0.000s\n"
                                                 "TOTAL    30ns   0.000s\n");
}

TEST(a_terminal_also_gets_a_summary)
{
    save_two_windows();
    const char *screen = output_of("script -qec 'flamefold timeline p.eventlog' /dev/null");
    CHECK_HAS(screen, "Collections     1, of which 0 major; the longest took 20 ns");
    CHECK_HAS(screen, "Busiest thread  thread 4, 330 ns");
    CHECK_HAS(screen, "Longest span    long, 850 ns");
    CHECK_HAS(screen, "p.timed.svg");
}

TEST(o_writes_only_what_it_names_and_windows_keep_their_numbers)
{
    save_two_windows();
    CHECK_TEXT(output_of("flamefold timeline p.eventlog --window w -o a.png -o a.md; LC_ALL=C ls"),
               "a.0.md\na.0.png\na.1.md\na.1.png\np.eventlog\n");
    CHECK_TEXT(output_of("rm a.*; flamefold timeline p.eventlog --window w --from 250ns --totals "
                         "-o a.csv; ls"),
               "a.1.csv\np.eventlog\n");
    CHECK_NUMBER(shell("flamefold timeline p.eventlog --window w --format svg").status, 2);
    CHECK_HAS(output_of("flamefold timeline p.eventlog --window w --format text"), "\nWINDOW 1\n");
}

TEST(the_timed_text_has_a_share_for_every_bucket)
{
    save_two_windows();
    CHECK_TEXT(output_of("flamefold timeline p.eventlog --timed-txt -b5 --to 500ns --format text"),
               "GC      0.00 0.10 0.10 0.00 0.00\n"
               "\n"
               "USER EVENTS\n"
               "between 0.00 0.00 0.10 0.00 0.00\n"
               "long    0.00 0.40 0.90 1.00 1.00\n"
               "w       0.00 0.90 0.00 1.00 0.00\n"
               "\n"
               "THREAD EVENTS\n"
               "4       1.00 1.00 1.00 0.30 0.00\n");
}

TEST(no_output_replaces_the_log_or_a_script)
{
    save_two_windows();
    write_file("p.totals.txt", "GC");
    outcome result = shell("flamefold timeline p.eventlog --script-totals p.totals.txt");
    CHECK_HAS(result.err, "this is one of the inputs");
    CHECK_TEXT(output_of("cat p.totals.txt; ls"), "GCp.eventlog\np.totals.txt\n");
}

TEST(other_files_and_windows_that_do_not_exist_are_refused)
{
    CHECK_HAS(shell("flamefold timeline $SAMPLES/interp.prof").err, "needs a GHC eventlog");
    CHECK_HAS(shell("flamefold timeline $SAMPLES/server.eventlog --window '7 parse'").err,
              "only with other subscripts; try --window");
    CHECK_NUMBER(shell("flamefold timeline $SAMPLES/server.eventlog -b 100001").status, 2);
    test_log *log = log_on_capability_0();
    for (int64_t i = 0; i <= FF_MAX_WINDOWS; i++)
        log_span(log, "w", 2 * i, 2 * i + 1);
    log_save(log);
    CHECK_HAS(shell("flamefold timeline p.eventlog --window w").err, "10001 windows");
    CHECK_TEXT(output_of("ls"), "p.eventlog\n");
}

/* These figures were worked out apart from flamefold. */
TEST(the_server_sample_has_its_known_totals)
{
    write_bytes("p.eventlog", read_file(source_path("samples/server.eventlog")));
    CHECK_HAS(totals(""), "GC=158692205 request (3)=235801150 ");
    CHECK_HAS(totals(""), " worker-0:worker (starting):6=66999284 ");
    CHECK_HAS(totals("--window WINDOW"), " main:5=261180 ");
}

static void check_shares_add_up(const ff_timeline *timeline)
{
    double bucket_ns = (double)ff_timeline_length(timeline) / timeline->bucket_count;
    CHECK(timeline->active_count > 0);
    for (uint32_t i = 0; i < timeline->active_count; i++) {
        const ff_track *track = &timeline->tracks[timeline->active[i]];
        double sum = 0;
        for (uint32_t cell = 0; cell < track->cell_count; cell++) {
            CHECK(track->cells[cell].share >= 0 && track->cells[cell].share < 1.001F);
            sum += (double)track->cells[cell].share * bucket_ns;
        }
        CHECK(ABS(sum - (double)track->total) <= 1 + 1e-4 * sum);
    }
}

TEST(time_is_conserved_however_a_log_is_divided)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    g_autoptr(ff_input) input = ff_input_open(source_path("samples/server.eventlog"), NULL, NULL);
    g_autoptr(ff_notices) notices = ff_notices_new();
    g_autoptr(ff_eventlog) log = ff_eventlog_open(input, notices, NULL);
    for (int round = 0; round < 5; round++) {
        g_autoptr(ff_replay) replay = ff_replay_new(log, &(ff_replay_options){0}, NULL);
        int64_t gc = 0;
        int64_t query = 0;
        for (ff_stretch part = {0}; part.end < log->end; part.start = part.end) {
            part.end += g_rand_int_range(random, 40000000, 200000000);
            uint32_t buckets = (uint32_t)g_rand_int_range(random, 1, 300);
            const ff_timeline *timeline = ff_replay_stretch(replay, part, buckets, NULL);
            check_shares_add_up(timeline);
            gc += timeline->tracks[FF_GC_TRACK].total;
            query += timeline->tracks[ff_timeline_find_span(timeline, "3 query")].total;
        }
        CHECK_NUMBER(gc, 158692205);
        CHECK_NUMBER(query, 229094005);
    }
}

TEST(a_cut_log_with_no_samples_gets_its_timeline_from_a_pipe)
{
    const char *cut = "head -c -2 $SAMPLES/server.eventlog | flamefold";
    outcome drawn = shell("%s", cut);
    CHECK_HAS(drawn.out, "main:5");
    CHECK_HAS(drawn.err, "no end mark");
    CHECK_NUMBER(shell("%s --strict", cut).status, 1);
}

TEST(info_counts_the_markers_that_it_does_not_list)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    for (int i = 0; i < 1003; i++)
        log_text(log, FF_EVENT_MARKER, i + 1, text_of("m%d", i));
    log_save(log);
    json_t *info = json_of("flamefold info p.eventlog --format json");
    CHECK_HAS(text_at(info, "warnings/0"),
              "first 1000 names of markers are listed; others occur 3");
}
