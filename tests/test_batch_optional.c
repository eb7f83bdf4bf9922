/* Files that release 1.0 passed over in a folder are drawn, but fail no batch unasked. */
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

TEST(a_found_heap_is_drawn_and_gated_only_if_named_or_asked_for)
{
    make_sides();
    check_gate("new", 0, "1 passed, 0 failed, 0 new, 0 gone, 0 errors, 1 not gated");
    CHECK_TEXT(output_of("cd out && echo b.*"), "b.hp.heap.svg b.hp.live.diff.svg b.hp.live.svg\n");
    CHECK_HAS(read_file("out/summary.md").data, "| `b.hp` (not gated) |");
    check_gate("new --metric samples", 0, "1 not gated");
    output_of("test -s out/b.hp.heap.svg");
    check_gate("new --metric samples,live", 3, "1 passed, 1 failed");
    check_gate("new new/b.hp", 3, "1 passed, 1 failed");
}

TEST(a_bad_optional_file_fails_nothing_unless_it_is_named_or_asked_for)
{
    make_sides();
    output_of("echo 'BEGIN_SAMPLE 0.3\nTHU' >>new/b.hp && touch new/empty.hp");
    check_gate("new --strict", 0, "0 errors, 2 not gated");
    CHECK_HAS(read_file("out/summary.md").data, "**Damaged** `b.hp`");
    check_gate("new new/empty.hp", 1, "1 error");
    check_gate("new --metric samples,live", 1, "1 error");
    output_of("rm new/empty.hp && : >new/b.hp");
    check_gate("new", 0, "0 errors, 1 not gated");
    check_gate("new --metric samples,live", 1, "1 error");
}

TEST(optional_files_alone_do_not_pass_a_gate)
{
    make_sides();
    output_of("rm new/a.folded");
    check_gate("new", 1, "no pair of profiles was held to the limit");
}

TEST(a_profile_that_became_other_json_is_an_error)
{
    make_sides();
    output_of("cp $SAMPLES/interp.json old/c.json && echo '{\"error\": \"timeout\"}' >new/c.json");
    check_gate("new", 1, "1 error");
}

TEST(a_found_trace_is_drawn_but_not_gated)
{
    const char *trace = "{\"traceEvents\": [{\"ph\": \"X\", \"name\": \"f\", \"pid\": 1, "
                        "\"tid\": 1, \"ts\": 0, \"dur\": 1000}]}";
    make_sides();
    write_file("old/t.json", trace);
    write_file("new/t.json", replaced(trace, "1000", "9000"));
    check_gate("new", 0, "2 not gated");
    output_of("test -s out/t.json.time.svg");
    check_gate("new/t.json", 3, "1 failed");
}

TEST(no_program_is_started_for_a_file_that_was_only_found)
{
    make_sides();
    write_file("new/perf.data", "PERFILE2 and the rest");
    write_file("perf", "#!/bin/sh\ntouch started\n");
    output_of("chmod +x perf && PATH=$PWD:$PATH " GATE "new && test ! -e started");
    output_of("PATH=$PWD:$PATH " GATE "new/perf.data; test -e started");
}
