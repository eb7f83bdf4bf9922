/* Comparisons go by blame: an own function's cost, with that of the libraries that it calls. */
#include "support.h"

#define OWN "--own '^app[.]'"

/* Five runs on a machine whose speed varies. `stacks` is a list of "STACK=COST". */
static void write_runs(const char *folder, const char *stacks)
{
    output_of("mkdir -p %s && for k in 0 1 2 3 4; do echo 'app.main;app.parse;lib.split=40000 "
              "app.main;app.print=30000 %s' | tr ' ' '\\n' | "
              "awk -F= -v k=$k '{ print $1, int($2 * (1 + k / 10)) }' >%s/$k.folded; done",
              folder, stacks, folder);
}

/* Sixty library functions, each too small to test, that together cost 12,000. */
static const char *compiling(void)
{
    const char *stacks = "app.main;app.check;lib.match=30000";
    for (int i = 0; i < 60; i++)
        stacks = text_of("%s app.main;app.check;lib.compile;lib.step%d=200", stacks, i);
    return stacks;
}

static outcome gate(const char *arguments)
{
    return shell("flamefold diff %s " OWN " --max-growth 2", arguments);
}

TEST(growth_inside_a_library_is_blamed_on_its_own_caller)
{
    write_runs("old", "app.main;app.check;lib.match=30000");
    write_runs("new", compiling());
    outcome result = gate("old new -o d.json");
    CHECK_NUMBER(result.status, 3);
    CHECK_HAS(result.err, "app.check grew by 14,400 ± ");
    CHECK_HAS(result.err, " (12.0% of the total), through lib.compile (new); growth limit");
    json_t *diff = json_of("cat d.json");
    CHECK_NUMBER(json_array_size(json_at(diff, "findings")), 1);
    CHECK_TEXT(text_at(diff, "findings/0/full_name"), "app.check");
    CHECK_NUMBER(number_at(diff, "findings/0/cost"), 14400);
    CHECK_TEXT(text_at(diff, "findings/0/through/full_name"), "lib.compile");
    CHECK_NUMBER(number_at(diff, "findings/0/through/cost"), 14400);
    CHECK_TEXT(text_at(diff, "rows/0/full_name"), "app.check");
    CHECK_NUMBER(number_at(diff, "rows/0/before/blame"), 36000);
    CHECK_NUMBER(number_at(diff, "rows/0/after/blame"), 50400);
    CHECK_NUMBER(number_at(diff, "rows/0/after/self"), 0);
    CHECK_HAS(gate("new old").out, "app.check fell by 14,400");
    CHECK_HAS(gate("new old").out, "through lib.compile (gone)");
}

TEST(single_runs_lead_with_blame_whatever_the_drawing)
{
    write_runs("old", "app.main;app.check;lib.match=30000");
    write_runs("new", compiling());
    static const char *const looks[] = {"", "--min-percent 20", "--reverse"};
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        CHECK_HAS(output_of("flamefold diff old/0.folded new/0.folded " OWN " %s", looks[i]),
                  "app.check grew by 12,000 (12.0% of the total), through lib.compile (new)");
        CHECK_HAS(gate(text_of("old new %s", looks[i])).err, "app.check grew by 14,400");
    }
    CHECK_HAS(output_of("flamefold diff old/0.folded new/0.folded --normalize " OWN),
              "app.check grew by 7.5 pp, through lib.compile (new)");
}

TEST(code_that_moved_into_helpers_is_no_change)
{
    write_runs("old", "app.main;app.check;lib.match=30000");
    write_runs("new", "app.main;app.check;app.helper;app.inner;lib.match=30000");
    CHECK_NUMBER(gate("old new").status, 0);
    CHECK_HAS(gate("old new").out, "No function changed by more than noise.");
    CHECK_HAS(gate("new/0.folded old/0.folded").out, "No function changed by more than noise.");
    CHECK_HAS(output_of("flamefold trend old old new new " OWN), "No function stepped or crept");

    write_runs("more", "app.main;app.check;app.helper;app.inner;lib.match=40000");
    CHECK_HAS(gate("old more").err, "(10.0% of the total), through app.helper (new)");
}

TEST(a_new_function_that_no_own_code_calls_stays_itself)
{
    write_runs("old", "app.main;app.check=30000");
    write_runs("new", "app.main;app.check=30000 lib.thread;app.worker;lib.spin=10000");
    CHECK_HAS(gate("old new").err, "app.worker grew by 12,000");
}

TEST(a_collector_that_doubled_fails_the_gate)
{
    write_runs("old", "runtime.gcBgMarkWorker;runtime.scanobject=10000");
    write_runs("new", "runtime.gcBgMarkWorker;runtime.scanobject=20000");
    outcome result = gate("old new");
    CHECK_NUMBER(result.status, 3);
    CHECK_HAS(result.err, "(garbage collector) grew by 12,000");
}

TEST(a_frame_that_is_a_part_of_the_runtime_has_its_blame_in_the_table)
{
    write_runs("old", "(garbage_collector)=10000");
    write_runs("new", "(garbage_collector)=20000");
    output_of("sed -i 's/_/ /' old/* new/*");
    json_t *single = json_of("flamefold diff old/0.folded new/0.folded " OWN " --format json");
    CHECK_TEXT(text_at(single, "rows/0/name"), "(garbage collector)");
    CHECK_NUMBER(number_at(single, "rows/0/change/blame"), 10000);
    json_t *repeats = json_of("flamefold diff old new " OWN " --format json");
    CHECK_TEXT(text_at(repeats, "rows/0/name"), "(garbage collector)");
    CHECK(json_is_real(json_at(repeats, "rows/0/p")));
}

TEST(a_rise_and_a_fall_fail_only_if_their_sum_is_significant)
{
    write_runs("old", "app.main;app.a=1000 app.main;app.b=10000");
    write_runs("new", "app.main;app.a=10000 app.main;app.b=1100");
    outcome result = shell("flamefold diff old new " OWN " --max-growth 0.01");
    CHECK_NUMBER(result.status, 0);
    CHECK_HAS(result.err, "with 1 more that changed the net is +0.1% of the total, within noise");
}

TEST(a_rise_leads_the_findings_unless_the_net_is_a_proven_gain)
{
    write_runs("old", "app.main;app.a=1000 app.main;app.b=10000");
    write_runs("even", "app.main;app.a=9900 app.main;app.b=1000");
    write_runs("gain", "app.main;app.a=3000 app.main;app.b=1000");
    json_t *even = json_of("flamefold diff old even " OWN " --format json");
    CHECK_TEXT(text_at(even, "findings/0/full_name"), "app.a");
    json_t *gain = json_of("flamefold diff old gain " OWN " --format json");
    CHECK_TEXT(text_at(gain, "findings/0/full_name"), "app.b");
}

TEST(a_pass_states_the_smallest_growth_that_it_could_have_seen)
{
    output_of("echo 'f 10000' >a && echo 'f 10428' >under && echo 'f 10429' >over");
    outcome result = shell("flamefold diff a a --max-growth 1 --format json");
    CHECK_HAS(result.err, "the smallest growth that these runs can show is 4.3% of the total, and "
                          "to see 1.0% takes more runs, longer runs, or an exact metric");
    CHECK_NUMBER(shell("flamefold diff a under --max-growth 1").status, 0);
    CHECK_NUMBER(shell("flamefold diff a over --max-growth 1").status, 3);
    CHECK_LACKS(shell("flamefold diff a a --max-growth 1 --count-name bytes").err, "smallest");

    write_runs("old", "app.main;app.check=30000");
    json_t *diff = json_of("flamefold diff old old --max-growth 0.1 --format json 2>line");
    double smallest = json_number_value(json_at(diff, "gate/metrics/samples/detectable"));
    CHECK(smallest > 0.001 && smallest < 0.01);
    CHECK_HAS(read_file("line").data, "to see 0.1% takes about ");
}

TEST(a_trend_names_the_own_function_and_its_call)
{
    write_runs("old", "app.main;app.check;lib.match=30000");
    write_runs("new", compiling());
    json_t *trend = json_of("flamefold trend old/* new/* " OWN " --format json");
    CHECK_NUMBER(json_array_size(json_at(trend, "changes")), 1);
    CHECK_TEXT(text_at(trend, "findings/0/full_name"), "app.check");
    CHECK_TEXT(text_at(trend, "findings/0/through/full_name"), "lib.compile");
    CHECK_HAS(output_of("flamefold trend old new " OWN " -o t.pdf >/dev/null && pdftotext t.pdf -"),
              "stepped up at new, from 36,000 to 50,400 (+40.0%), through lib.compile (new)");
}

TEST(a_batch_blames_too)
{
    write_runs("old/bench", "app.main;app.check;lib.match=30000");
    write_runs("new/bench", compiling());
    outcome result =
        shell("flamefold batch new --baseline old --repeats --out-dir out --max-growth 2 " OWN);
    CHECK_NUMBER(result.status, 3);
    CHECK_HAS(read_file("out/summary.md").data, "`app.check` grew by 14,400");
}

/* The machine drifts by far more than the code changes, but slowly. */
TEST(pairs_show_growth_in_a_function_with_nearly_all_the_cost)
{
    output_of("mkdir old new && for k in 1 2 3 4 5; do "
              "echo \"m;big $((100000 + 20000 * k))\nm;small $((1000 + 200 * k))\" >old/$k.folded; "
              "echo \"m;big $((110000 + 22000 * k))\nm;small $((1000 + 200 * k))\" >new/$k.folded; "
              "done");
    CHECK_NUMBER(shell("flamefold diff old new --max-growth 2").status, 0);
    outcome result = shell("flamefold diff old new --max-growth 2 --paired");
    CHECK_NUMBER(result.status, 3);
    CHECK_HAS(result.err, "big grew by 16,000 ± ");
    CHECK_NUMBER(shell("flamefold diff old old --max-growth 2 --paired").status, 0);
    result = shell("rm new/5.folded && flamefold diff old new --paired");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "old has 5 and new has 4");
}
