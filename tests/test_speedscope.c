#include "support.h"

#define SAMPLED(name, unit, rest)                                                                  \
    "{'type':'sampled','name':'" name "','unit':'" unit "','startValue':0," rest "}"
#define EVENT(type, frame, at) "{'type':'" #type "','frame':" #frame ",'at':" #at "}"
#define EVENTED(events)                                                                            \
    "{'type':'evented','unit':'milliseconds','startValue':10,'endValue':30,'events':[" events "]}"
#define TWO                                                                                        \
    SAMPLED("one", "seconds", "'samples':[[0,1],[0]],'weights':[1,0.5]")                           \
    "," SAMPLED("two", "milliseconds", "'samples':[[0,1]],'weights':[20]")

static const char *file(const char *profiles)
{
    return g_strdelimit(text_of("{'profiles':[%s],'shared':{'frames':[{'name':'a'},"
                                "{'name':'b','file':'pkg/m.py','line':3}]}}",
                                profiles),
                        "'", '"');
}

TEST(several_profiles_are_merged_in_a_common_unit)
{
    ff_profile *profile = import_text(file(TWO));
    CHECK_TEXT(folded(profile, "time"), "a 500\na;b 1020\n");
    CHECK_TEXT(profile->columns[0].metric.unit, "milliseconds");
    CHECK_TEXT(ff_profile_frame(profile, 2)->module, "pkg/m.py");
    CHECK_TEXT(
        folded(import_bytes(ff_bytes_of(file(TWO)), &(ff_import_options){.threads = true}, NULL),
               "time"),
        "one;a 500\none;a;b 1000\ntwo;a;b 20\n");
}

TEST(other_units_are_other_metrics)
{
    ff_profile *profile =
        import_text(file(SAMPLED("x", "bytes", "'samples':[[0]],'weights':[64]") "," SAMPLED(
            "y", "none", "'samples':[[1],[]],'weights':[1.5,2]")));
    CHECK_TEXT(folded(profile, "bytes"), "a 64\n");
    CHECK_TEXT(folded(profile, "samples"), "(no stack) 2\nb 1.5\n");
}

TEST(events_give_each_stack_the_time_that_it_was_open)
{
    const char *text =
        file(EVENTED(EVENT(O, 0, 10) "," EVENT(O, 1, 12) "," EVENT(C, 1, 17) "," EVENT(C, 0, 20)));
    CHECK_TEXT(folded(import_text(text), "time"), "a 5\na;b 5\n");
    CHECK_TEXT(
        folded(import_bytes(ff_bytes_of(text), &(ff_import_options){.from = "6ms"}, NULL), "time"),
        "a 3\na;b 1\n");
    ff_profile *unclosed = import_text(file(EVENTED(EVENT(O, 0, 10))));
    CHECK_TEXT(folded(unclosed, "time"), "a 20\n");
    CHECK_HAS(warnings_of(unclosed), "still open");
}

TEST(a_faulty_event_or_sample_is_named_and_the_rest_is_read)
{
    static const char *const cases[][3] = {
        {EVENTED(EVENT(O, 0, 10) "," EVENT(O, 1, 12) "," EVENT(C, 0, 17) "," EVENT(C, 1, 17)),
         "in: profiles[0].events[2]: it closes `a` while `b` is open", "a 2\na;b 5\n"},
        {EVENTED(EVENT(C, 1, 10) "," EVENT(O, 0, 10) "," EVENT(C, 0, 11)),
         "events[0]: it closes `b`, which is not open", "a 1\n"},
        {EVENTED(EVENT(O, 0, 10) "," EVENT(O, 1, 9) "," EVENT(C, 1, 12) "," EVENT(C, 0, 13)),
         "events[1]: time runs back", "a 1\na;b 2\n"},
        {SAMPLED("x", "seconds", "'samples':[[0,2]],'weights':[1]"),
         "samples[0]: it names a frame that is not there", "a;(unreadable frame) 1\n"},
        {SAMPLED("x", "seconds", "'samples':[[0],[0]],'weights':[1]"), "samples[1]: it has no",
         "a 1\n"},
        {SAMPLED("x", "seconds", "'samples':[[0]],'weights':[1,5]"), "weights[1]: it has no sample",
         "a 1\n"},
        {SAMPLED("x", "seconds", "'samples':[[0],[0],[1]],'weights':[1e30,-1,2]"),
         "negative or too large; read on past 2 such flaws", "b 2\n"},
        {SAMPLED("x", "seconds", "'endValue':3,'samples':[[0]],'weights':[4]"),
         "more than `endValue`", "a 4\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ff_profile *profile = import_text(file(cases[i][0]));
        CHECK_HAS(warnings_of(profile), cases[i][1]);
        CHECK_TEXT(folded(profile, "time"), cases[i][2]);
    }
    CHECK_HAS(import_error(file(EVENTED(EVENT(O, 2, 10)))), "events[0]: it names a frame");
}

TEST(a_cut_speedscope_file_gives_its_readable_part)
{
    const char *start = "{'shared':{'frames':[{'name':'a'},{'name':'b'}]},'profiles':[{'type':"
                        "'sampled','unit':'seconds','samples':[[0],[0,1],[0";
    ff_profile *stacks = import_text(g_strdelimit(text_of("%s", start), "'", '"'));
    CHECK_TEXT(folded(stacks, "samples"), "a 1\na;b 1\n");
    CHECK_HAS(warnings_of(stacks), "cut short");
    CHECK_TEXT(
        folded(import_text(g_strdelimit(text_of("%s]],'weights':[3,1", start), "'", '"')), "time"),
        "a 3\n");
}

TEST(the_lines_of_py_spy_are_those_that_ran)
{
    ff_profile *profile = import_text(text_of("{\"exporter\":\"py-spy@0.4.0\",%s", file(TWO) + 1));
    CHECK_TEXT(ff_profile_frame(profile, 2)->source, "pkg/m.py");
    CHECK_NUMBER(ff_profile_frame(profile, 2)->sampled_line, 3);
}

TEST(a_ghc_profile_survives_export_to_speedscope)
{
    static const char *const metrics[] = {"time", "alloc", "entries"};
    for (size_t i = 0; i < G_N_ELEMENTS(metrics); i++) {
        output_of("flamefold fold $SAMPLES/interp.prof --metric %s -o out.json", metrics[i]);
        CHECK_TEXT(output_of("flamefold fold out.json --metric %s", metrics[i]),
                   output_of("flamefold fold $SAMPLES/interp.prof --metric %s", metrics[i]));
    }
}

TEST(an_export_has_what_the_schema_requires)
{
    write_file("in.folded", "a;JS:\"b\" m.py:3:1 1.5\na 2\n");
    json_t *out = json_of("flamefold fold in.folded --format speedscope");
    CHECK_TEXT(text_at(out, "$schema"), "https://www.speedscope.app/file-format-schema.json");
    CHECK_TEXT(text_at(out, "profiles/0/unit"), "none");
    CHECK(json_real_value(json_at(out, "profiles/0/endValue")) == 3.5);
    CHECK_NUMBER(number_at(out, "profiles/0/samples/1/1"), 1);
    CHECK_TEXT(text_at(out, "shared/frames/1/file"), "m.py");
    CHECK_NUMBER(number_at(out, "shared/frames/1/line"), 3);
}
