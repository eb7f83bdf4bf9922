#include "support.h"

static const char report[] =
    "{\n\"program\": \"prog\",\n\"arguments\": [\"./prog\", \"ARG\", \"last\"],\n"
    "\"rts_arguments\": [\"-pj\"],\n\"end_time\": \"Fri Dec 25 17:17 2026\",\n"
    "\"initial_capabilities\": 0,\n\"total_time\":        0.01,\n\"total_ticks\": 12,\n"
    "\"tick_interval\": 1000,\n\"total_alloc\":24,\n\"cost_centres\": [\n"
    "{\"id\": 1, \"label\": \"MAIN\", \"module\": \"MAIN\", \"src_loc\": \"<built-in>\", "
    "\"is_caf\": false}, "
    "{\"id\": 2, \"label\": \"GC\", \"module\": \"GC\", \"src_loc\": \"<built-in>\", \"is_caf\": "
    "false}, "
    "{\"id\": 3, \"label\": \"LABEL\", \"module\": \"Main\", \"src_loc\": \"PATH\", \"is_caf\": "
    "true}],\n"
    "\"profile\": {\"id\": 1, \"entries\": 0, \"alloc\": 8, \"ticks\": 0, \"children\": ["
    "{\"id\": 3, \"entries\": 2, \"alloc\": 16, \"ticks\": 5, \"children\": []}\n"
    ",{\"id\": 2, \"entries\": 0, \"alloc\": 0, \"ticks\": 4, \"children\": ["
    "{\"id\": 3, \"entries\": 1, \"alloc\": 0, \"ticks\": 3, \"children\": []}\n]}\n]}\n}\n";

static const char report_time[] =
    "MAIN.MAIN;GC.GC 4\nMAIN.MAIN;GC.GC;Main.LABEL 3\nMAIN.MAIN;Main.LABEL 5\n";

static ff_profile *read_whole(const char *text)
{
    ff_profile *profile = import_text(text);
    CHECK_TEXT(warnings_of(profile), "");
    CHECK_NUMBER(profile->columns[0].total, 12);
    return profile;
}

TEST(a_json_report_fills_the_model)
{
    ff_profile *profile = read_whole(report);
    CHECK_TEXT(folded(profile, "time"), report_time);
    CHECK_TEXT(folded(profile, "alloc"), "MAIN.MAIN 8\nMAIN.MAIN;Main.LABEL 16\n");
    CHECK_TEXT(keep_text(ff_run_command_line(&profile->run)), "prog ARG last +RTS -pj -RTS");
    CHECK_NUMBER(ff_profile_frame(profile, 2)->flags, FF_FRAME_CAF);
    CHECK_NUMBER(profile->run.capabilities, 1);
}

TEST(the_runtime_is_left_out_and_its_children_move_up)
{
    write_file("a.prof", report);
    CHECK_TEXT(output_of("flamefold fold a.prof"), "MAIN.MAIN;Main.LABEL 8\n");
    CHECK_TEXT(output_of("flamefold fold a.prof --runtime"), report_time);
    CHECK_HAS(output_of("flamefold top a.prof"), "runtime cost, 33.3% of all");
    CHECK_TEXT(output_of("flamefold fold $SAMPLES/interp.json --metric alloc | sed 's/.* //' | "
                         "{ sum=0; while read n; do sum=$((sum + n)); done; echo $sum; }"),
               "2084624736\n");
}

TEST(strings_that_ghc_left_unescaped_are_read_in_full)
{
    static const struct {
        const char *written, *meant;
    } arguments[] = {
        {"say \"hi\"", "say \"hi\""},
        {"a\tb", "a\tb"},
        {"C:\\\\dir\\\\new \"", "C:\\dir\\new \""},
        {"C:\\dir\\new", "C:\\dir\\new"},
        {"{\"profile\": {}}", "{\"profile\": {}}"},
        {"two\nlines", "two\nlines"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(arguments); i++) {
        const char *text = replaced(report, "ARG", arguments[i].written);
        CHECK_TEXT(read_whole(text)->run.arguments[0], arguments[i].meant);
        CHECK_TEXT(read_whole(text)->run.arguments[1], "last");
    }
    CHECK_TEXT(ff_profile_frame(read_whole(replaced(report, "LABEL", "a\"b\t\\\\")), 2)->name,
               "a\"b\t\\");
    CHECK_TEXT(read_whole(replaced(report, "\"prog\"", "\"p\"q\\x\""))->run.program, "p\"q\\x");
    const char *crlf = replaced(replaced(report, "ARG", "\"hi\""), "\n", " \r\n");
    CHECK_TEXT(read_whole(crlf)->run.arguments[0], "\"hi\"");
}

TEST(a_windows_path_is_not_taken_for_escapes)
{
    static const char *const paths[] = {"src\\Main.hs:2:1", "src\\new\\test.hs:2:1"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        CHECK_TEXT(ff_profile_frame(read_whole(replaced(report, "PATH", paths[i])), 2)->source,
                   paths[i]);
    CHECK_TEXT(ff_profile_frame(read_whole(replaced(report, "PATH", "src\\\\new.hs")), 2)->source,
               "src\\new.hs");
}

TEST(a_report_that_a_json_tool_rewrote_reads_the_same)
{
    g_autoptr(json_t) document = json_loads(report, 0, NULL);
    static const size_t layouts[] = {JSON_COMPACT, JSON_INDENT(4) | JSON_SORT_KEYS};
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++)
        CHECK_TEXT(folded(read_whole(keep(json_dumps(document, layouts[i]), free)), "time"),
                   report_time);
    read_whole(text_of("It is {slow}:\n```json\n%s```\nThanks\n", report));
    read_whole(replaced(replaced(report, ": 1000,", ": 1000.0,"), ": 5,", ": 5.0,"));
    read_whole(replaced(report, "0.01,", "0,01,"));
    read_whole(replaced(report, "\"entries\"", "\"future\": 7, \"entries\""));
}

TEST(a_cut_json_report_gives_its_readable_part)
{
    const char *cut = text_of("%.*s", (int)(strstr(report, "\"ticks\": 4") - report) + 10, report);
    ff_profile *profile = import_text(cut);
    CHECK_TEXT(folded(profile, "time"), "MAIN.MAIN;Main.LABEL 5\n");
    CHECK_HAS(warnings_of(profile), "in:14: the JSON is cut short");
    CHECK_HAS(import_error(text_of("%.400s", report)), "in:12: the JSON is cut short");
    CHECK_HAS(import_error(replaced(report, "\"total_ticks\": 12", "\"total_ticks\": ?")),
              "in:8: the JSON is broken");
    CHECK_HAS(warnings_of(import_text(text_of("%s%s", report, report))), "more JSON follows");
}

TEST(an_unlisted_cost_centre_keeps_its_cost)
{
    ff_profile *profile =
        import_text(replaced(report, "{\"id\": 3, \"entries\": 2", "{\"id\": 9, \"entries\": 2"));
    CHECK_HAS(folded(profile, "time"), "MAIN.MAIN;(unknown cost centre) 5\n");
    CHECK_HAS(warnings_of(profile), "cost centre 9");
}

TEST(a_tree_may_be_far_deeper_than_jansson_allows)
{
    const int depth = 20000;
    g_autoptr(GString) text = g_string_new_len(report, strstr(report, "\"profile\"") - report);
    g_string_append(text, "\"profile\": ");
    for (int i = 0; i < depth; i++)
        g_string_append(text, "{\"id\": 3, \"ticks\": 1, \"children\": [");
    for (int i = 0; i < depth; i++)
        g_string_append(text, "]}");
    ff_profile *profile = import_text(g_string_append(text, "}")->str);
    CHECK_NUMBER(profile->nodes[profile->node_count - 1].depth, depth);
    CHECK_NUMBER(profile->columns[0].total, depth);
}
