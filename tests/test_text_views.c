/* `tree` and `annotate`. */
#include "support.h"

#define INTERP "$SAMPLES/interp.prof"

TEST(a_tree_shows_branches_and_folds_chains)
{
    write_file("a", "main;a;b;c;d;e;hot 60\nmain;other 30\nmain 10\n");
    CHECK_HAS(output_of("flamefold tree a"), "  100   100%  ██████████  10.0%  main  ← ❸\n"
                                             "   60  60.0%  ██████             ├─ a\n"
                                             "   60  60.0%  ██████             │  b … and 2 more\n"
                                             "   60  60.0%  ██████             │  e\n"
                                             "   60  60.0%  ██████      60.0%  │  hot  ← ❶\n"
                                             "   30  30.0%  ███         30.0%  └─ other  ← ❷\n");
    json_t *report = json_of("flamefold tree a --format json");
    CHECK_NUMBER(number_at(report, "rows/2/folded"), 3);
    CHECK_NUMBER(number_at(report, "rows/4/depth"), 6);
    CHECK_NUMBER(
        json_array_size(json_at(json_of("flamefold tree a --limit 0 --format json"), "rows")), 8);
}

TEST(a_tree_reaches_a_hottest_function_that_is_spread_thin)
{
    output_of("{ seq 400 | sed 's/.*/main;a&;b&;c&;d&;e&;hot 10/'; seq 90 | sed 's/.*/main;f& "
              "100/'; } >a");
    const char *tree = output_of("flamefold tree a");
    CHECK_HAS(tree, "hot  ← ❶");
    CHECK(g_strv_length(keep(g_strsplit(tree, "\n", -1), (GDestroyNotify)g_strfreev)) < 58);
}

TEST(a_tree_in_markdown_stays_inside_its_fence)
{
    write_file("a", "main;``` <b> 100\n");
    const char *text = output_of("flamefold tree a --format markdown");
    CHECK_HAS(text, "\n````text\n");
    CHECK_HAS(text, "``` <b>  ← ❶\n````\n");
}

TEST(ghcs_functions_are_annotated_by_span)
{
    json_t *report =
        json_of("flamefold annotate " INTERP
                " --source-dir $SAMPLES/src/interp --function Lang.Eval.eval --format json");
    CHECK_NUMBER(json_array_size(json_at(report, "rows/0/lines")), 8);
    CHECK_TEXT(text_at(report, "rows/0/lines/0/text"), "eval _ (Num n) = VInt n");
    CHECK_NUMBER(number_at(report, "rows/0/lines/0/self"), 404);
    CHECK_NUMBER(number_at(report, "rows/0/lines/7/total"), 5);
}

TEST(sampled_lines_have_their_own_costs)
{
    write_file(
        "a",
        "main (/ci/app.py:5);work (/ci/app.py:2) 3\nmain (/ci/app.py:5);work (/ci/app.py:3) 7\n");
    write_file("app.py", "def work():\r\n\tfirst()\r\n\tsecond('\033[2J')\r\n\r\nwork()\r\n");
    const char *text = output_of("flamefold annotate a");
    CHECK_HAS(text, "   3      3  30.0%     2          first()\n");
    CHECK_HAS(text, "   7      7  70.0%     3          second('␛[2J')\n");
    CHECK_HAS(text, "   0     10   100%     5  work()\n");
}

TEST(nothing_outside_the_source_folder_is_read)
{
    output_of("mkdir src src-more && echo SECRET | tee src-more/s.py >s.py && ln -s ../s.py "
              "src/link.py && "
              "ln -s .. src/up && mkfifo src/pipe.py && "
              "for file in ../s.py $PWD/s.py link.py up/s.py ../src-more/s.py pipe.py; do "
              "echo \"f ($file:1) 1\"; done >a");
    const char *text = output_of("flamefold annotate a --source-dir src --limit 0");
    CHECK_LACKS(text, "SECRET");
    CHECK_HAS(text, "link.py: it is not below the source folder");
    CHECK_HAS(output_of("flamefold annotate a"), "SECRET");
    CHECK_NUMBER(shell("flamefold annotate a --source-dir nowhere").status, 1);
}

TEST(markdown_links_locations_on_request)
{
    const char *link = "[`Lang/Eval.hs:(16,1)-(23,38)`](https://example.org/Lang/Eval.hs#L16)";
    const char *flags = "--format markdown --source-url 'https://example.org/{file}#L{line}'";
    CHECK_HAS(output_of("flamefold top " INTERP " %s", flags), link);
    CHECK_HAS(output_of("flamefold annotate " INTERP " --source-dir $SAMPLES/src/interp %s", flags),
              "[`Lang/Eval.hs:16`](https://example.org/Lang/Eval.hs#L16)");
}

TEST(with_no_command_a_log_with_no_samples_draws_its_timeline)
{
    CHECK_TEXT(output_of("flamefold $SAMPLES/server.eventlog"),
               output_of("flamefold timeline $SAMPLES/server.eventlog --format svg"));
    CHECK_HAS(shell("flamefold $SAMPLES/server.eventlog --focus main").err,
              "no cost-centre samples");
}

TEST(a_commands_name_is_the_command_beside_a_file_of_that_name)
{
    write_file("tree", "main;from_the_file 1\n");
    const char *piped = output_of("echo 'main;from_the_pipe 1' | flamefold tree");
    CHECK_HAS(piped, "from_the_pipe");
    CHECK_LACKS(piped, "from_the_file");
    CHECK_HAS(output_of("flamefold ./tree --format svg"), "from_the_file");
}

TEST(a_drawing_option_does_not_change_the_kind_of_picture)
{
    const char *heap = source_path("samples/till.hp");
    const char *plain = output_of("flamefold %s --format svg", heap);
    CHECK_TEXT(output_of("flamefold %s --format svg --min-width 2", heap), plain);
    CHECK(strcmp(output_of("flamefold %s --format svg --metric live", heap), plain) != 0);
}

TEST(a_namesake_in_the_source_folder_is_not_a_librarys_file)
{
    write_file("a", "main (/srv/shop/app.py:1);encode (/usr/lib/python3.11/json/encoder.py:1) 5\n"
                    "main (/srv/shop/app.py:1);pick (/usr/lib/python3.11/random.py:1) 5\n"
                    "main (/srv/shop/app.py:1);total (/srv/shop/cart/util.py:1) 5\n"
                    "main (/srv/shop/app.py:1) 5\n");
    output_of("mkdir src && echo OTHER | tee src/encoder.py src/random.py >src/util.py && echo "
              "MAIN >src/app.py");
    const char *text = output_of("flamefold annotate a --source-dir src --limit 0");
    CHECK_HAS(text, "MAIN");
    CHECK_LACKS(text, "OTHER");
    CHECK_LACKS(
        output_of(
            "for f in encode pick; do flamefold annotate a --source-dir src --function $f; done"),
        "OTHER");
    output_of("mkdir src/json && echo ENCODE >src/json/encoder.py");
    CHECK_HAS(output_of("flamefold annotate a --source-dir src --function encode"), "ENCODE");
}
