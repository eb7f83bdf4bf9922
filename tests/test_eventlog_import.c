/* Flame graphs from eventlogs, and `info`. */
#include "eventlog_builder.h"

/* One sample in each 100 ns, on capabilities 0 and 1 by turns. */
static ff_bytes phases(void)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    log_span(log, "1 job", 150, 250);
    log_text(log, FF_EVENT_MARKER, 280, "middle");
    log_span(log, "2 job", 350, 450);
    log_text(log, FF_EVENT_MARKER, 460, "end");
    log_block(log, FF_NO_CAPABILITY);
    static const char command[] = "\0\0\0\0./dir/prog\0x\0+RTS\0-p\0-RTS\0y z";
    log_event(log, FF_EVENT_ARGUMENTS, 0, (ff_bytes){command, sizeof command});
    log_profiling(log, 2000000);
    static const char *const stacks[] = {"", "a", "ab", "ac", "b"};
    for (uint32_t i = 0; i < G_N_ELEMENTS(stacks); i++)
        log_sample(log, INT64_C(100) * (i + 1), i % 2, stacks[i]);
    return log_finish(log);
}

static const char *stacks_of(ff_import_options options)
{
    return replaced(folded(import_bytes(phases(), &options, NULL), "time"), "MAIN.MAIN", "");
}

static const char *refusal_of(ff_import_options options)
{
    const char *error;
    CHECK(import_bytes(phases(), &options, &error) == NULL);
    return error;
}

TEST(samples_become_stacks_under_main)
{
    CHECK_TEXT(stacks_of((ff_import_options){0}), " 1\n;M.a 1\n;M.a;M.b 1\n;M.a;M.c 1\n;M.b 1\n");
    ff_profile *profile = import_bytes(phases(), NULL, NULL);
    CHECK_NUMBER(profile->columns[0].metric.unit_ns, 2000000);
    CHECK_TEXT(keep_text(ff_run_command_line(&profile->run)), "prog x y z +RTS -p -RTS");
    CHECK_TEXT(warnings_of(profile), "");
}

TEST(a_real_log_gives_the_stacks_of_the_same_runs_json)
{
    const char *expected = output_of("flamefold fold $SAMPLES/interp.json --metric time --runtime");
    CHECK_TEXT(output_of("flamefold fold $SAMPLES/interp.eventlog --runtime"), expected);
    CHECK_TEXT(output_of("gzip <$SAMPLES/interp.eventlog | flamefold fold --runtime"), expected);
}

TEST(ranges_that_meet_share_no_sample)
{
    CHECK_TEXT(stacks_of((ff_import_options){.to = "300ns"}), " 1\n;M.a 1\n");
    CHECK_TEXT(stacks_of((ff_import_options){.from = "300ns"}), ";M.a;M.b 1\n;M.a;M.c 1\n;M.b 1\n");
}

TEST(a_range_may_lie_between_markers)
{
    CHECK_TEXT(stacks_of((ff_import_options){.from = "middle", .to = "end"}),
               ";M.a;M.b 1\n;M.a;M.c 1\n");
    CHECK_HAS(refusal_of((ff_import_options){.from = "midle"}), "the log has 'middle', 'end'");
    CHECK_HAS(refusal_of((ff_import_options){.from = "end", .to = "middle"}), "after --from");
    CHECK_HAS(refusal_of((ff_import_options){.from = "2s"}), "leave nothing; the log runs from 0");
    CHECK_HAS(refusal_of((ff_import_options){.to = "50ns"}), "none of the log's 5 samples");
}

TEST(a_window_means_every_subscript_unless_it_gives_one)
{
    CHECK_TEXT(stacks_of((ff_import_options){.window = "job"}), ";M.a 1\n;M.a;M.c 1\n");
    CHECK_TEXT(stacks_of((ff_import_options){.window = "2 job"}), ";M.a;M.c 1\n");
    CHECK_TEXT(stacks_of((ff_import_options){.window = "job", .to = "middle"}), ";M.a 1\n");
    CHECK_HAS(refusal_of((ff_import_options){.window = "jab"}), "the log has 'job'");
}

TEST(one_capability_may_be_chosen)
{
    CHECK_TEXT(stacks_of((ff_import_options){.capability = "1"}), ";M.a 1\n;M.a;M.c 1\n");
    CHECK_HAS(refusal_of((ff_import_options){.capability = "9"}), "there is no capability 9");
    CHECK_NUMBER(shell("flamefold top $SAMPLES/interp.eventlog --capability x").status, 2);
}

TEST(order_keeps_each_samples_capability_time_and_tick_and_the_markers)
{
    ff_import_options options = {.ordered = true, .from = "150ns"};
    const ff_sequence *sequence = import_bytes(phases(), &options, NULL)->sequence;
    CHECK_NUMBER(sequence->count, 4);
    CHECK_NUMBER(sequence->steps[0].time, 200);
    CHECK_NUMBER(sequence->steps[0].duration, 2000000);
    CHECK_TEXT(sequence->lanes->pdata[sequence->steps[0].lane], "capability 1");
    CHECK_NUMBER(sequence->markers->len, 2);
    CHECK_TEXT(g_array_index(sequence->markers, ff_marker, 0).text, "middle");
}

TEST(a_log_without_samples_names_the_flags_and_the_timeline)
{
    outcome result = shell("flamefold top $SAMPLES/server.eventlog -o a.txt");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "server.eventlog: the eventlog has no cost-centre samples");
    CHECK_HAS(result.err, "+RTS -p -l");
    CHECK_HAS(result.err, "flamefold timeline");
    CHECK_TEXT(output_of("ls"), "");
}

static test_log *profiled_log(void)
{
    test_log *log = log_new(0);
    log_block(log, FF_NO_CAPABILITY);
    log_profiling(log, 1000000);
    return log;
}

TEST(samples_of_255_frames_stand_under_a_frame_that_says_so)
{
    test_log *log = profiled_log();
    log_sample(log, 1, 0, keep_text(g_strnfill(254, 'a')));
    log_sample(log, 2, 0, keep_text(g_strnfill(255, 'b')));
    ff_profile *profile = import_bytes(log_finish(log), NULL, NULL);
    CHECK_HAS(folded(profile, "time"), "MAIN.MAIN;(callers dropped by GHC);M.b;");
    CHECK_HAS(folded(profile, "time"), "MAIN.MAIN;M.a;");
    CHECK_HAS(warnings_of(profile), "50.0% of samples lack their outer callers");
}

TEST(undefined_cost_centres_and_short_samples_are_damage)
{
    test_log *log = profiled_log();
    log_sample(log, 1, 0, "az");
    log_event(log, FF_EVENT_SAMPLE, 2, (ff_bytes){"\0\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0\1", 17});
    ff_profile *profile = import_bytes(log_finish(log), NULL, NULL);
    CHECK_TEXT(folded(profile, "time"), "MAIN.MAIN;M.a;(cost centre 26) 1\n");
    CHECK_HAS(warnings_of(profile), "shorter than their stacks; skipped 1");
    CHECK_HAS(warnings_of(profile), "showing 1 by number");
}

TEST(a_cut_log_gives_its_samples_unless_strict)
{
    ff_bytes bytes = phases();
    bytes.length -= 5;
    ff_profile *profile = import_bytes(bytes, NULL, NULL);
    CHECK_NUMBER(profile->columns[0].total, 4);
    CHECK_HAS(warnings_of(profile), text_of("at byte %zu", bytes.length));
    const char *error;
    CHECK(import_bytes(bytes, &(ff_import_options){.strict = true}, &error) == NULL);
    CHECK_HAS(error, "refused under --strict");
}

TEST(info_lists_what_can_be_asked_for)
{
    write_bytes("p.eventlog", phases());
    json_t *info = json_of("flamefold info p.eventlog --format json");
    CHECK_NUMBER(number_at(info, "eventlog/end"), 500);
    CHECK_NUMBER(number_at(info, "eventlog/samples"), 5);
    CHECK_NUMBER(number_at(info, "metrics/0/total"), 5);
    CHECK_TEXT(text_at(info, "markers/1/name"), "end");
    CHECK_NUMBER(number_at(info, "markers/1/first"), 460);
    CHECK_TEXT(text_at(info, "spans/0/name"), "job");
    CHECK_NUMBER(number_at(info, "spans/0/count"), 2);
}

TEST(info_describes_a_piped_log_without_samples)
{
    json_t *info = json_of("cat $SAMPLES/server.eventlog | flamefold info --format json");
    CHECK_TEXT(text_at(info, "program"), "server");
    CHECK_NUMBER(number_at(info, "capabilities"), 2);
    CHECK_TEXT(text_at(info, "markers/0/name"), "warmed up");
    const char *text = output_of("flamefold info $SAMPLES/server.eventlog");
    CHECK_HAS(text, "see `flamefold timeline`");
    CHECK_LACKS(text, "0 stacks");
}
