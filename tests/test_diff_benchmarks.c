/* Profiles of `go test -bench` are compared by the cost of one iteration. */
#include "support.h"

#include <math.h>

static void copy_benchmarks(void)
{
    output_of("cp $DATA/gobench/* . && chmod u+w *");
}

static outcome gate(void)
{
    return shell("flamefold diff base.pprof slow.pprof --max-growth 5");
}

static bool is_near(json_t *document, const char *path, double wanted)
{
    return fabs(json_number_value(json_at(document, path)) - wanted) < 0.05;
}

TEST(the_totals_are_those_that_go_test_reported)
{
    copy_benchmarks();
    json_t *diff = json_of("flamefold diff base.pprof slow.pprof --format json");
    CHECK(is_near(diff, "before", 1959) && is_near(diff, "after", 4012));
    CHECK_TEXT(text_at(diff, "unit"), "ns/op");
    CHECK_TEXT(text_at(diff, "findings/0/name"), "escape");
    CHECK_NUMBER(gate().status, 3);
    CHECK_HAS(gate().err, "cpu per iteration, 1.96 µs to 4.01 µs (+105%)");
    CHECK_NUMBER(shell("flamefold trend base.pprof slow.pprof --max-growth 5").status, 3);
    CHECK_HAS(output_of("flamefold top base.pprof"), "1.04 s");
}

TEST(a_measured_total_is_not_excused_by_few_samples)
{
    copy_benchmarks();
    write_file("slow.txt", "BenchmarkMake-8 500000 2100 ns/op\n");
    CHECK_NUMBER(gate().status, 3);
    write_file("slow.txt", "BenchmarkMake-8 500000 2000 ns/op\n");
    CHECK_NUMBER(gate().status, 0);
}

TEST(the_output_is_read_as_go_test_and_shells_write_it)
{
    static const char *const outputs[] = {
        "BenchmarkMake-8   \t  292214\t      4012 ns/op\t 12.5 MB/s\t 96 B/op\t 3 allocs/op\r\n",
        "BenchmarkMake\nBenchmarkMake-2 10 4000 ns/op\nBenchmarkMake-2 10 4024 ns/op\nPASS\n",
        "BenchmarkMake-8 \tloading the table\n  292214\t 4012 ns/op\n",
        "BenchmarkMake/short-8 10 12.0 ns/op\nBenchmarkMake/long-8 10 4000 ns/op\n",
    };
    copy_benchmarks();
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        write_file("slow.txt", outputs[i]);
        CHECK(
            is_near(json_of("flamefold diff base.pprof slow.pprof --format json"), "after", 4012));
    }
    write_file("slow.txt", "PASS\nBenchmarkMake 10 4,012 ns/op\n");
    CHECK_HAS(gate().err, "slow.txt:2: what stands before ns/op is no cost of an iteration");
}

TEST(a_quick_benchmark_is_not_lost_beside_a_slow_one)
{
    copy_benchmarks();
    write_file("base.txt", "BenchmarkMake-4 10 2000 ns/op\nBenchmarkTiny-4 10 10 ns/op\n");
    write_file("slow.txt", "BenchmarkMake-8 10 2000 ns/op\nBenchmarkTiny-8 10 20 ns/op\n");
    CHECK_NUMBER(gate().status, 3);
    CHECK_HAS(gate().err, "but BenchmarkTiny went from 10");
    CHECK_NUMBER(shell("flamefold diff base.pprof slow.pprof --max-growth 5 --focus Make").status,
                 0);
    output_of("echo 'BenchmarkTiny-4 10 25 ns/op' >>base.txt");
    CHECK_NUMBER(gate().status, 0);
}

TEST(allocation_is_compared_per_iteration_too)
{
    const char *lines = "BenchmarkQuick-2 9 300 ns/op %d B/op 2 allocs/op\n"
                        "BenchmarkHeavy/100-2 9 2600 ns/op 64000 B/op 2 allocs/op\n";
    output_of("cp $DATA/gobench/alloc.pprof a.pprof && cp a.pprof b.pprof");
    write_file("a.txt", replaced(lines, "%d", "16"));
    write_file("b.txt", replaced(lines, "%d", "96"));
    outcome result =
        shell("flamefold diff a.pprof b.pprof --metric alloc --max-growth 5 -o d.json");
    CHECK_NUMBER(result.status, 3);
    CHECK_HAS(result.err, "but BenchmarkQuick went from 16 B to 96 B");
    CHECK(is_near(json_of("cat d.json"), "after", 64096));
}

TEST(without_the_output_a_gate_on_time_says_what_to_do)
{
    copy_benchmarks();
    output_of("rm slow.txt");
    CHECK_NUMBER(gate().status, 1);
    CHECK_HAS(gate().err, "`go test -bench . -cpuprofile FILE >slow.txt`");
    CHECK_HAS(shell("flamefold diff base.pprof slow.pprof").err,
              "base.pprof has the cost of one iteration but slow.pprof that of a whole run");
    output_of("rm base.txt");
    outcome ungated = shell("flamefold diff base.pprof slow.pprof");
    CHECK_NUMBER(ungated.status, 0);
    CHECK_HAS(ungated.err, "runs for a fixed time");
}

TEST(batches_and_repeats_of_benchmarks_are_compared_so_too)
{
    copy_benchmarks();
    output_of("mkdir -p old/b new/b && for n in 1 2 3; do "
              "cp base.pprof old/b/$n.pprof && echo \"BenchmarkMake 9 200$n ns/op\" >old/b/$n.txt; "
              "cp base.pprof new/b/$n.pprof && echo \"BenchmarkMake 9 220$n ns/op\" >new/b/$n.txt; "
              "done");
    CHECK_HAS(shell("flamefold diff old/b new/b --max-growth 5").err, "growth limit 5%: FAILED");
    const char *batch = "flamefold batch new --baseline old --out-dir out --max-growth 5";
    CHECK_NUMBER(shell("%s", batch).status, 3);
    CHECK_NUMBER(shell("%s --repeats", batch).status, 3);
    CHECK_NUMBER(shell("rm old/b/*.txt && %s", batch).status, 1);
}
