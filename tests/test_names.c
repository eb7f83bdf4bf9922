/* What is shown is true, and can be typed back. */
#include "support.h"

#include "transform/view.h"

#define INTERP "$SAMPLES/interp.prof"

static const char native[] = "main;std::map<int, long>::operator[](int const&) 1\n"
                             "main;search::word(std::string const&) const 2\n"
                             "main;demo::work::_$u7b$$u7b$closure$u7d$$u7d$::h0123456789abcdef 4\n"
                             "main;schedule_[k] 8\n"
                             "main;std::map<int, long>::operator=(int) 16\n";

static int64_t focused(const char *name)
{
    ff_view view = {.focus = (char *[]){(char *)name, NULL}};
    const ff_profile *shown = keep_profile(ff_view_apply(import_text(native), 0, &view, NULL));
    CHECK(shown != NULL);
    return shown->columns[0].total;
}

TEST(a_name_is_accepted_as_a_label_shows_it)
{
    CHECK_NUMBER(focused("map::operator[]"), 1);
    CHECK_NUMBER(focused("search::word"), 2);
    CHECK_NUMBER(focused("sea…word"), 2);
    CHECK_NUMBER(focused("work::{{closure}}"), 4);
    CHECK_NUMBER(focused("kernel"), 8);
    CHECK_NUMBER(focused("^ker"), 8);
    write_file("a", native);
    CHECK_NUMBER(
        number_at(json_of("flamefold callers a --function 'map::operator[]' --format json"),
                  "function/total"),
        1);
}

TEST(a_pattern_that_backtracks_on_many_names_is_refused)
{
    output_of("seq 2000 | sed 's/.*/main;aaaaaaaaaaaaaaaaaaaaa!& 1/' >a");
    outcome result = shell("flamefold top a --focus '^m.*|(a+)+$'");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "nor a usable pattern");
}

static int64_t calls_of_variable(const char *flags)
{
    return number_at(
        json_of("flamefold callers " INTERP " --function variable --format json %s", flags),
        "function/metrics/entries/self");
}

TEST(no_view_gives_a_function_the_calls_of_its_callees)
{
    int64_t calls = calls_of_variable("");
    CHECK_NUMBER(calls_of_variable("--hide '^Data\\.'"), calls);
    json_t *reversed = json_of("flamefold top " INTERP " --focus variable --reverse --format json");
    CHECK_NUMBER(number_at(reversed, "rows/0/metrics/entries/self"), calls);
}

TEST(a_root_has_a_row_for_no_caller)
{
    write_file("a", "f;x 90\nmain;f 10\n");
    json_t *report = json_of("flamefold callers a --function f --format json");
    CHECK_TEXT(text_at(report, "callers/0/name"), "(no caller)");
    CHECK_NUMBER(number_at(report, "callers/0/total"), 90);
    CHECK_NUMBER(number_at(report, "callers/1/total"), 10);
    CHECK_NUMBER(shell("flamefold callers a --function f --reverse").status, 2);
}

TEST(one_long_name_does_not_pad_every_row)
{
    output_of("{ echo 'A.short 5'; printf 'A.%%0800d 1\\n' 7; } >a");
    const char *table = output_of("flamefold top a --format text | cat");
    CHECK_HAS(table, text_of("A.%0800d", 7));
    CHECK_LACKS(table, text_of("%100s", ""));
}

static ff_profile *two_lines_of_one_function(void)
{
    ff_profile *profile = keep_profile(ff_profile_new());
    ff_profile_add_metric(profile, ff_metric_make("samples", "count", FF_DIMENSION_COUNT), NULL);
    for (uint32_t line = 4; line <= 5; line++) {
        ff_frame_spec spec = {.name = ff_bytes_of("work"),
                              .source = ff_bytes_of("app.py"),
                              .full = ff_bytes_of(text_of("work (app.py:%u)", line)),
                              .sampled_line = line};
        uint32_t frame = ff_frames_add(&profile->frames, &spec, NULL);
        CHECK(ff_profile_add(profile, ff_profile_child(profile, FF_ROOT, frame, NULL), 0, line,
                             NULL));
    }
    return profile;
}

static const ff_profile *lines_viewed(ff_view view)
{
    return keep_profile(ff_view_apply(two_lines_of_one_function(), 0, &view, NULL));
}

TEST(sampled_lines_merge_unless_they_are_asked_for)
{
    CHECK_TEXT(folded(lines_viewed((ff_view){0}), "samples"), "work (app.py) 9\n");
    CHECK_TEXT(lines_viewed((ff_view){.lines = FF_LINES_AS_SOURCES})->frames.items[1].source,
               "app.py:5");
    ff_view one_line = {.focus = (char *[]){"work (app.py:4)", NULL}, .zoom = "work (app.py:4)"};
    CHECK_TEXT(folded(lines_viewed(one_line), "samples"), "work (app.py) 4\n");
}

TEST(no_output_replaces_a_file_that_an_option_reads)
{
    write_file("a", "f 1\n");
    write_file("p.json", "{}");
    CHECK_HAS(shell("flamefold diff a a --palette p.json -o p.json").err, "one of the inputs");
    CHECK_TEXT(read_file("p.json").data, "{}");
}

TEST(a_gate_fails_also_when_its_table_is_not_read)
{
    output_of("seq 9000 | sed 's/.*/main;f& 100/' >a && sed 's/100$/900/' a >b");
    CHECK_TEXT(output_of("{ flamefold diff a b --limit 0 --max-growth 5; echo $? >status; } | head "
                         "-1 >/dev/null; cat status"),
               "3\n");
}

TEST(the_cosmetic_flags_of_other_tools_only_warn)
{
    outcome result =
        shell("echo 'f 1' | flamefold --bgcolors grey --nametype F: --notes n --random");
    CHECK_NUMBER(result.status, 0);
    CHECK_HAS(result.err, "--random has no effect");
}

TEST(namesakes_on_one_minified_line_stay_apart)
{
    const char *nodes = "{'nodes':[{'id':1,'hitCount':2,'callFrame':{'functionName':'t','url':'a."
                        "js','lineNumber':0,'columnNumber':7}},"
                        "{'id':2,'hitCount':3,'callFrame':{'functionName':'t','url':'a.js','"
                        "lineNumber':0,'columnNumber':50}}]}";
    CHECK_TEXT(folded(import_text(replaced(nodes, "'", "\"")), "samples"), "t:1:51 3\nt:1:8 2\n");
}

TEST(what_would_skew_the_figures_is_named)
{
    const char *joined =
        "app 1 1.0: 9000 cycles:\n\t1 f (/app)\n\napp 1 2.0: cycles:\n\t2 g (/app)\n\n";
    CHECK_HAS(warnings_of(import_text(joined)), "no period in 1 of");
    CHECK_HAS(warnings_of(import_text(
                  "build\tRun all of the benchmarks\t2026-01-01T10:00:00.12Z main;f 1\n")),
              "timestamp");
    CHECK_HAS(shell("sed 's/^ *//' " INTERP " | flamefold top").err, "the indentation contradicts");
}
