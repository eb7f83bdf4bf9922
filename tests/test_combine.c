/* Sums, choosing a metric, diffs and the gate. */
#include "support.h"

#include "compare/combine.h"
#include "layout/flame/shading.h"

#define PAIR "$SAMPLES/interp.prof $SAMPLES/interp-slower.prof"

static void write_report(const char *path, int ticks, int interval, int bytes, const char *label)
{
    write_file(
        path,
        text_of("Time and Allocation Profiling Report\nprog\n"
                "total time = 9.99 secs (%d ticks @ %d us, 8 processors)\n"
                "total alloc = %d bytes\n"
                "COST CENTRE MODULE SRC no. entries %%time %%alloc %%time %%alloc ticks bytes\n"
                "MAIN MAIN <built-in> 1 0 0.0 0.0 0.0 0.0 0 0\n"
                " %s Main %s.hs:1 2 1 0.0 0.0 0.0 0.0 %d %d\n",
                ticks, interval, bytes, label, path, ticks, bytes));
}

TEST(ticks_of_different_lengths_are_summed_in_their_common_unit)
{
    write_report("a", 10, 1000, 8, "f");
    write_report("b", 10, 400, 8, "f");
    json_t *top = json_of("flamefold top a b --format json");
    CHECK_NUMBER(number_at(top, "unit_ns"), 200000);
    CHECK_NUMBER(number_at(top, "total"), 70);
    CHECK_NUMBER(number_at(top, "rows/0/metrics/alloc/self"), 16);
    CHECK_HAS(text_at(top, "warnings/0"), "steps of 200 µs");
    CHECK_TEXT(output_of("echo 'x 1.5' >c && echo 'x 2' | flamefold fold - c"), "x 3.5\n");
}

TEST(unlike_metrics_are_neither_summed_nor_compared_unless_normalized)
{
    write_report("a", 10, 1000, 8, "f");
    write_file("b", "MAIN.MAIN;Main.f 1\nMAIN.MAIN;Main.g 3\n");
    outcome result = shell("flamefold fold a b");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "a measures time but b measures samples");
    CHECK_HAS(shell("flamefold diff a b").err, "--normalize");
    CHECK_HAS(output_of("flamefold diff a b --normalize -o d.svg"), "−75.0 pp    100%  25.0%");
    CHECK_NUMBER(shell("flamefold diff a a --normalize --max-growth 5").status, 2);
}

TEST(without_ticks_allocation_is_the_default_for_all_inputs)
{
    write_report("none", 0, 0, 8, "f");
    write_report("some", 10, 1000, 16, "f");
    outcome result = shell("flamefold fold none");
    CHECK_TEXT(result.out, "MAIN.MAIN;Main.f 8\n");
    CHECK_HAS(result.err, "the default metric is allocation");
    CHECK_TEXT(output_of("flamefold fold some none"), "MAIN.MAIN;Main.f 24\n");
    CHECK_TEXT(text_at(json_of("flamefold diff none some --format json"), "metric"), "alloc");
    CHECK_HAS(shell("flamefold fold none --metric time").err,
              "'time' is all zero; there is alloc, entries");
    CHECK_HAS(shell("flamefold fold some --metric x").err,
              "'x' is absent; there is time, alloc, entries");
}

TEST(time_comes_from_ticks_and_names_the_capabilities)
{
    write_report("a", 4000, 1000, 8, "f");
    CHECK_HAS(output_of("flamefold top a"), "time, 4.00 s over 8 capabilities, 500 ms each");
    CHECK_HAS(output_of("flamefold info a"), "9.99 s (wrong above four processors)");
}

TEST(frames_match_without_their_source_and_their_cafs_unique)
{
    static const struct {
        const char *before, *after;
        size_t rows;
    } cases[] = {{"CAF:e1_rbMf", "CAF:e1_rabc", 2},
                 {"CAF:lvl_s2Xy", "CAF:lvl_s31a", 2},
                 {"CAF:my_state", "CAF:my_table", 3},
                 {"go_r1", "go_r2", 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_report("a", 10, 1000, 8, cases[i].before);
        write_report("b", 10, 1000, 8, cases[i].after);
        CHECK_NUMBER(json_array_size(json_at(json_of("flamefold diff a b --format json"), "rows")),
                     cases[i].rows);
    }
}

TEST(the_table_leads_with_the_largest_change_and_marks_the_rest)
{
    json_t *diff = json_of("flamefold diff " PAIR " --format json");
    CHECK_NUMBER(number_at(diff, "before"), 2119);
    CHECK_NUMBER(number_at(diff, "after"), 7792);
    CHECK_TEXT(text_at(diff, "rows/0/full_name"), "Lang.Eval.variable");
    CHECK_NUMBER(number_at(diff, "rows/0/before/self"), 72);
    CHECK_NUMBER(number_at(diff, "rows/0/change/self"), number_at(diff, "rows/0/after/self") - 72);
    CHECK_TEXT(
        text_at(json_of("flamefold diff " PAIR " --by module --format json"), "rows/0/module"),
        "Lang.Eval");

    write_file("two", "m;kept 100 110\nm;old 50 0\nm;young 0 70\n");
    CHECK_TEXT(output_of("flamefold diff two --format csv | cut -d, -f1,8,9"),
               "self_change,name,mark\n70,young,new\n-50,old,gone\n10,kept,noise\n0,m,\n");
    CHECK_HAS(output_of("flamefold diff two --focus old"), "50 to 0");
}

TEST(the_picture_gives_room_and_colour_to_what_grew_shrank_came_and_went)
{
    ff_profile *before = import_text("m;grew 100\nm;shrank 1000\nm;same 500\nm;old;inner 300\n");
    ff_profile *after = import_text("m;grew 1000\nm;shrank 500\nm;same 510\nm;young 200\n");
    ff_comparison comparison = {.pair = keep_profile(ff_profile_pair(before, after, false, NULL))};
    g_auto(ff_shading) shading = {0};
    CHECK(ff_shading_init(&shading, &comparison, NULL));
    const char *seen = "";
    for (uint32_t node = 1; node < comparison.pair->node_count; node++)
        seen = text_of("%s%s %d %+d %d\n", seen, ff_profile_frame(comparison.pair, node)->name,
                       (int)shading.width[node], ff_shade_of_node(&shading, node),
                       (int)ff_shading_presence(&shading, node));
    CHECK_TEXT(seen,
               "m 3010 +1 0\ngrew 1000 +4 0\nshrank 1000 -3 0\nsame 510 +0 0\nyoung 200 +4 1\n"
               "old 300 -4 2\ninner 300 -4 2\n");

    const char *words =
        output_of("flamefold diff " PAIR " -o d.pdf >/dev/null && pdftotext -layout d.pdf -");
    CHECK_HAS(words, "2.12 s to 7.79 s (+268%)");
    CHECK_HAS(words, "+5.40 s");
    CHECK_HAS(words, "grew, or new");
}

TEST(the_gate_trips_after_the_outputs_are_written)
{
    outcome result = shell("flamefold diff " PAIR " --max-growth 20%% --quiet -o d.svg -o d.json");
    CHECK_NUMBER(result.status, 3);
    CHECK_TEXT(result.err,
               "flamefold: time, 2.12 s to 7.79 s (+268%); Lang.Eval.variable grew by 5.34 s "
               "(252.0% of the total); growth limit 20%: FAILED\n");
    CHECK_TEXT(text_at(json_of("test -s d.svg && cat d.json"), "gate/verdict"), "fail");
    CHECK_HAS(shell("flamefold diff " PAIR " --max-growth 300").err, "limit 300%: passed");
    CHECK_NUMBER(shell("flamefold diff " PAIR " --max-growth 20 --exclude Lang.Eval").status, 0);
    CHECK_NUMBER(shell("flamefold diff " PAIR " --max-growth 20 --metric entries").status, 0);
    CHECK_NUMBER(shell("flamefold diff " PAIR " --max-growth 20 --metric entries,alloc").status, 3);
}

TEST(noise_in_samples_passes_but_exact_metrics_have_none)
{
    /* 3√(100 + 147) is just over 47. */
    write_report("a", 100, 1000, 100, "f");
    write_report("b", 147, 1000, 110, "f");
    write_report("c", 148, 1000, 111, "f");
    outcome result = shell("flamefold diff a b --max-growth 10");
    CHECK_NUMBER(result.status, 0);
    CHECK_HAS(result.err, "passed, as noise");
    CHECK_NUMBER(shell("flamefold diff a c --max-growth 10").status, 3);
    CHECK_NUMBER(shell("flamefold diff a b --max-growth 10 --metric alloc").status, 0);
    CHECK_NUMBER(shell("flamefold diff a c --max-growth 10 --metric alloc").status, 3);
    /* Finer ticks on one side do not make the other's coarse ones more certain. */
    write_report("d", 1250, 100, 100, "f");
    CHECK_NUMBER(shell("flamefold diff a d --max-growth 10").status, 0);
}

TEST(a_gate_refuses_a_damaged_profile)
{
    CHECK_NUMBER(
        shell("head -c 9000 $SAMPLES/interp.prof >cut && flamefold diff $SAMPLES/interp.prof cut")
            .status,
        0);
    CHECK_NUMBER(shell("flamefold diff $SAMPLES/interp.prof cut --max-growth 20").status, 1);
}

TEST(a_baselines_total_is_given_in_the_new_profiles_ticks)
{
    output_of("mkdir old new");
    write_report("old/a.prof", 25, 100, 8, "f");
    write_report("new/a.prof", 3, 1000, 8, "f");
    json_t *report = json_of("flamefold batch new --baseline old --out-dir out >/dev/null && "
                             "cat out/report.json");
    CHECK(json_number_value(json_at(report, "inputs/0/baseline_totals/time")) == 2.5);
}

TEST(a_picture_says_when_it_is_a_sum_or_an_estimate)
{
    write_file("rough", "Time and Allocation Profiling Report\nprog\n"
                        "total time = 1.00 secs (1000 ticks @ 1000 us, 1 processor)\n"
                        "total alloc = 8 bytes\n"
                        "COST CENTRE MODULE no. entries %time %alloc %time %alloc\n"
                        "MAIN MAIN 1 0 100.0 100.0 100.0 100.0\n");
    const char *text = output_of("flamefold rough rough rough -o a.pdf && pdftotext a.pdf -");
    CHECK_HAS(text, "The sum of 3 profiles.");
    CHECK_HAS(text, "stimate");
}
