/* `diff` of folders of runs. */
#include "support.h"

#include "compare/combine.h"

#include <math.h>

#define RUNS "$SAMPLES/runs/before $SAMPLES/runs/after"

/* Run k is on a machine that is `slowness` times 1.k as slow; `big` is one function's cost. */
static void write_runs(const char *folder, int count, double slowness, int big)
{
    output_of("mkdir -p %s", folder);
    for (int k = 0; k < count; k++) {
        double scale = slowness * (1 + k / 10.0);
        write_file(text_of("%s/%d.folded", folder, k),
                   text_of("main;a %d\nmain;b %d\nmain;caller;big %d\nmain;tiny %d\n",
                           (int)(50000 * scale), (int)(30000 * scale), (int)(big * scale), 10 + k));
    }
}

static double real_at(json_t *value, const char *path)
{
    return json_number_value(json_at(value, path));
}

TEST(real_runs_name_the_function_that_grew)
{
    outcome result = shell("flamefold diff " RUNS " --max-growth 2%% -o d.json");
    CHECK_NUMBER(result.status, 3);
    CHECK_HAS(result.err, "Shop.Orders.validate grew by 46.2 ms ± 25.6 ms");
    json_t *diff = json_of("cat d.json");
    CHECK_TEXT(text_at(diff, "gate/verdict"), "fail");
    CHECK_NUMBER(number_at(diff, "runs/after"), 5);
    CHECK(json_is_true(json_at(diff, "noise")));
    const char *mean =
        output_of("awk '/^validate/ { sum += $6 } END { print sum / 5 }' $SAMPLES/runs/before/*");
    CHECK(fabs(real_at(diff, "rows/0/before/self") - g_ascii_strtod(mean, NULL)) < 0.002);
    CHECK_NUMBER(
        shell("flamefold diff $SAMPLES/runs/after $SAMPLES/runs/before --max-growth 2").status, 0);
}

TEST(growth_shows_on_a_faster_machine_and_comes_first)
{
    write_runs("old", 5, 1, 20000);
    write_runs("new", 5, 0.8, 25000);
    json_t *diff = json_of("flamefold diff old new --format json");
    CHECK_NUMBER(number_at(diff, "before"), 120012);
    CHECK_TEXT(text_at(diff, "rows/0/name"), "big");
    CHECK(real_at(diff, "rows/0/p") < 0.001);
    CHECK(fabs(real_at(diff, "rows/0/interval/0") + real_at(diff, "rows/0/interval/1") - 12000) <
          5);
    CHECK_NUMBER(shell("flamefold diff old new --max-growth 4.9").status, 3);
    CHECK_NUMBER(shell("flamefold diff old new --max-growth 5.1").status, 0);
    CHECK_HAS(output_of("flamefold diff old new | grep tiny"), "self: untested");
    CHECK_HAS(output_of("flamefold diff old new"), "The unchanged functions cost 20.0% less after");
}

TEST(only_the_significant_function_and_its_callers_are_coloured)
{
    write_runs("old", 5, 1, 20000);
    write_runs("new", 5, 0.8, 25000);
    const char *text =
        output_of("flamefold diff old new -o d.pdf >/dev/null && pdftotext -layout d.pdf -");
    CHECK_HAS(text, "big grew by 5,999 ± 406.38 (5.0% of the total)");
    CHECK_HAS(text, " ± 19,634");
    CHECK_LACKS(strstr(text, "grew, or new"), "−");
    CHECK_HAS(output_of("flamefold diff old new --format html"), "blame change");
}

TEST(a_slowdown_of_everything_fails_once_it_is_significant)
{
    write_runs("old", 5, 1, 20000);
    write_runs("bit", 5, 1.1, 20000);
    write_runs("much", 5, 1.6, 20000);
    outcome result = shell("flamefold diff old bit --max-growth 2");
    CHECK_NUMBER(result.status, 0);
    CHECK_HAS(result.err, "passed, as noise");
    CHECK_HAS(result.out, "The smallest growth that these runs can show is 0.7% of the total");
    result = shell("flamefold diff old much --max-growth 2");
    CHECK_NUMBER(result.status, 3);
    CHECK_HAS(result.err, "all functions slowed alike");
}

TEST(few_runs_are_enough_for_a_large_change)
{
    write_runs("two", 2, 1, 20000);
    write_runs("five", 5, 1, 20000);
    write_runs("slow", 1, 3, 20000);
    write_runs("grown", 1, 1, 30000);
    CHECK_NUMBER(shell("flamefold diff two slow --max-growth 2").status, 3);
    CHECK_NUMBER(shell("flamefold diff five grown/0.folded --max-growth 2").status, 3);
    CHECK_NUMBER(shell("flamefold diff five two/1.folded --max-growth 2").status, 0);
    json_t *single = json_of("flamefold diff slow grown --max-growth 2 --format json");
    CHECK_NUMBER(number_at(single, "runs/before"), 1);
    CHECK_HAS(text_at(single, "warnings/0"), "cannot tell the machine from the code");
}

TEST(growth_spread_over_small_functions_is_found)
{
    output_of("mkdir old new && for run in 1 2 3 4; do for side in old:200 new:300; do "
              "{ echo 'm;a 50000'; echo 'm;b 30000'; seq -f \"m;f%%g ${side#*:}\" 100; } "
              ">${side%%:*}/$run; done; done");
    outcome result = shell("flamefold diff old new --max-growth 5");
    CHECK_NUMBER(result.status, 3);
    CHECK_HAS(result.err, "(functions under 0.5%) grew by 10,000");
}

TEST(exact_metrics_need_no_test)
{
    output_of("mkdir old new && for run in 1 2; do echo 'm;a 1000\nm;b 1000' >old/$run; "
              "echo 'm;a 1030\nm;b 1030' >new/$run; done");
    outcome result = shell("flamefold diff old new --count-name bytes --max-growth 2");
    CHECK_NUMBER(result.status, 3);
    CHECK_HAS(result.out, "no test is needed");
    CHECK_NUMBER(shell("flamefold diff old new --max-growth 2").status, 0);
}

TEST(views_apply_to_each_run)
{
    CHECK_NUMBER(shell("flamefold diff " RUNS " --max-growth 2 --exclude validate").status, 0);
    CHECK_TEXT(text_at(json_of("flamefold diff " RUNS " --reverse --format json"), "rows/0/name"),
               "validate");
    CHECK_HAS(output_of("flamefold diff " RUNS " --hide validate"), "Main.main grew by");
}

TEST(a_run_that_left_several_files_counts_once)
{
    output_of("mkdir runs && echo '{\"name\": \"x\"}' >runs/package.json && for n in 1 2 3; do "
              "cp $SAMPLES/runs/before/$n.prof runs && cp $SAMPLES/till.hp runs/$n.hp && "
              "cp $SAMPLES/interp.eventlog runs/$n.eventlog; done");
    json_t *times = json_of("flamefold diff runs runs --format json");
    CHECK_NUMBER(number_at(times, "runs/before"), 3);
    CHECK_HAS(output_of("flamefold diff runs runs --limit 0"), "Shop.Orders.validate");
    json_t *heaps = json_of("flamefold diff runs runs --metric live --format json");
    CHECK_NUMBER(number_at(heaps, "runs/before"), 3);
    CHECK_NUMBER(shell("flamefold trend runs runs").status, 0);
    CHECK_NUMBER(shell("flamefold batch runs --repeats --out-dir out").status, 0);
}

TEST(a_folder_of_runs_is_its_profiles)
{
    output_of("mkdir empty && cp -r $SAMPLES/runs/before runs && chmod u+w runs && echo hello "
              ">runs/README && echo x >runs/.hidden.prof");
    CHECK_NUMBER(number_at(json_of("flamefold diff runs runs --format json"), "runs/before"), 5);
    CHECK_HAS(shell("flamefold diff empty runs").err, "empty: the folder holds no file");
    outcome cut =
        shell("head -c 2500 runs/1.prof >runs/6.prof && flamefold diff runs runs --max-growth 2");
    CHECK_NUMBER(cut.status, 1);
    CHECK_HAS(cut.err, "runs/6.prof");
}

TEST(a_mean_loses_nothing_to_rounding)
{
    ff_profile *sum = import_text("a 1\nb 1\nc 1\n");
    CHECK(ff_profile_divide(sum, 3, NULL));
    CHECK_TEXT(folded(sum, "samples"), "a 0.333\nb 0.333\nc 0.334\n");
}
