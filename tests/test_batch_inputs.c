/* Which files of a folder a batch reads, and that it gates each of them. */
#include "support.h"

#define GATE "flamefold batch --baseline old --max-growth 5 --out-dir out "

static void write_heap(const char *path, int peak)
{
    write_file(path, text_of("JOB \"prog\"\nDATE \"today\"\nSAMPLE_UNIT \"seconds\"\n"
                             "VALUE_UNIT \"bytes\"\nBEGIN_SAMPLE 0.1\nTHUNK\t100\nEND_SAMPLE 0.1\n"
                             "BEGIN_SAMPLE 0.2\nTHUNK\t%d\nEND_SAMPLE 0.2\n",
                             peak));
}

static void make_sides(void)
{
    output_of("mkdir old new && echo 'main;f 1000' | tee old/a.folded new/a.folded");
    write_heap("old/b.hp", 1000);
    write_heap("new/b.hp", 9000);
}

static void check_gate(const char *arguments, int status, const char *said)
{
    outcome result = shell(GATE "%s", arguments);
    CHECK_HAS(result.err, said);
    CHECK_NUMBER(result.status, status);
}

TEST(a_found_heap_is_gated_whatever_metric_is_asked_for)
{
    make_sides();
    check_gate("new", 3, "1 passed, 1 failed, 0 new, 0 gone, 0 errors\n");
    CHECK_TEXT(output_of("cd out && echo b.*"), "b.hp.heap.svg b.hp.live.diff.svg b.hp.live.svg\n");
    check_gate("new --metric samples", 3, "new/b.hp has none of the metrics asked for");
    check_gate("new --metric samples,live", 3, "1 passed, 1 failed");
    check_gate("new --metric smaples", 1, "no pair of profiles has the metric 'smaples'");
    write_heap("new/b.hp", 1000);
    check_gate("new --metric samples", 0, "2 passed, 0 failed");
}

TEST(a_damaged_or_empty_profile_of_any_format_is_an_error)
{
    make_sides();
    output_of("echo 'BEGIN_SAMPLE 0.3\nTHU' >>new/b.hp && touch new/empty.hp new/massif.out.7");
    check_gate("new", 1, "1 passed, 0 failed, 0 new, 0 gone, 3 errors");
}

TEST(a_profile_is_told_by_its_content_and_other_files_are_named)
{
    make_sides();
    output_of(
        "mv old/b.hp old/census && mv new/b.hp new/census && mkdir new/.git && "
        "echo 'x;y 1' >new/.git/HEAD && echo 'built in 12' | tee old/build.log new/build.log && "
        "echo '{}' >new/package.json && echo 1 >new/input.data && flamefold new/a.folded --embed "
        "-o new/a.svg");
    check_gate("new", 3, "1 passed, 1 failed, 0 new, 0 gone, 0 errors\n");
    json_t *report = json_of("cat out/report.json");
    CHECK_NUMBER(json_array_size(json_at(report, "inputs")), 2);
    CHECK_TEXT(text_at(report, "ignored/3/name"), "package.json");
    CHECK_HAS(text_at(report, "ignored/3/reason"), "this JSON is no profile");
    CHECK_HAS(read_file("out/summary.md").data,
              "`a.svg`, `build.log`, `input.data`, `package.json`.");
    CHECK_HAS(read_file("out/index.html").data, "<b>build.log</b>");
    output_of("echo 'Segmentation fault' >new/census");
    check_gate("new", 1, "1 passed, 0 failed, 0 new, 0 gone, 1 error");
}

TEST(names_that_a_profiler_numbered_pair_if_there_is_one_on_each_side)
{
    make_sides();
    output_of("mv old/b.hp old/massif.out.4100 && mv new/b.hp new/massif.out.4242");
    check_gate("new", 3, "1 passed, 1 failed, 0 new, 0 gone");
    output_of("cp old/massif.out.4100 old/massif.out.4101");
    check_gate("new", 1, "1 passed, 0 failed, 0 new, 0 gone, 1 error");
    output_of("mv old/massif.out.4101 new");
    check_gate("new", 1, "differ only in a process number");
}

TEST(runs_are_told_by_content_and_a_packed_copy_is_no_second_run)
{
    output_of("mkdir a && cp $SAMPLES/interp.prof a/1.prof && gzip -k a/1.prof && "
              "cp $SAMPLES/interp-slower.prof a/second && echo 'took 12' >a/notes");
    CHECK_NUMBER(number_at(json_of("flamefold diff a a --format json"), "runs/before"), 2);
    output_of("flamefold batch a/1.prof a/1.prof.gz a/second --repeats --out-dir out");
    json_t *mean = json_at(json_of("cat out/report.json"), "inputs/0/totals/time");
    CHECK(json_number_value(mean) == (2119 + 7792) / 2.0);
}

TEST(the_heap_profiles_that_runs_leave_beside_their_costs_are_gated_too)
{
    output_of("mkdir -p old/b new/b && echo 'main;f 1000' | tee old/b/1.folded new/b/1.folded");
    write_heap("old/b/1.hp", 1000);
    write_heap("new/b/1.hp", 9000);
    check_gate("new --repeats", 3, "1 passed, 1 failed, 0 new, 0 gone, 0 errors\n");
    CHECK_TEXT(text_at(json_of("cat out/report.json"), "inputs/1/name"), "b.hp");
    output_of("rm new/b/1.hp");
    check_gate("new --repeats", 0, "1 passed, 0 failed, 0 new, 1 gone");
}

TEST(a_profile_that_became_other_json_is_an_error)
{
    make_sides();
    output_of("cp $SAMPLES/interp.json old/c.json && echo '{\"error\": \"timeout\"}' >new/c.json");
    check_gate("new", 1, "1 error");
}

TEST(a_found_trace_is_gated)
{
    const char *trace = "{\"traceEvents\": [{\"ph\": \"X\", \"name\": \"f\", \"pid\": 1, "
                        "\"tid\": 1, \"ts\": 0, \"dur\": 1000}]}";
    make_sides();
    write_file("old/t.json", trace);
    write_file("new/t.json", replaced(trace, "1000", "9000"));
    check_gate("new", 3, "1 passed, 2 failed");
    output_of("test -s out/t.json.time.svg");
}

TEST(a_found_recording_of_perf_is_read_like_any_other)
{
    make_sides();
    write_file("new/perf.data", "PERFILE2 and the rest");
    write_file("perf", "#!/bin/sh\necho cannot read it >&2\n");
    outcome result = shell("chmod +x perf && PATH=$PWD:$PATH " GATE "new");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "cannot read it");
}
