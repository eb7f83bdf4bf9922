/* Files that release 1.0 passed over in a folder are drawn, but fail no batch unasked. */
#include "support.h"

#define GATE "flamefold batch --baseline old --max-growth 5 --out-dir out "

static void make_sides(void)
{
    output_of("mkdir old new && echo 'main;f 1000' | tee old/a.folded new/a.folded");
}

static void check_gate(const char *arguments, int status, const char *said)
{
    outcome result = shell(GATE "%s", arguments);
    CHECK_HAS(result.err, said);
    CHECK_NUMBER(result.status, status);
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
    check_gate("new", 0, "1 not gated");
    output_of("test -s out/t.json.time.svg");
    check_gate("new/t.json", 3, "1 failed");
}
