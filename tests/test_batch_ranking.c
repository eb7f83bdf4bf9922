/* What summary.md and index.html say first. */
#include "support.h"

/* One profile grew much, one a little, one shrank, and the rest did not change. */
static void make_profiles(void)
{
    output_of(
        "mkdir old new && for name in a b c d e; do "
        "printf 'main;f 1000000\\nmain;g 1000000\\n' | tee old/$name.folded >new/$name.folded;"
        " done && echo 'main;g 1860000' >>new/d.folded && echo 'main;f 40000' >>new/b.folded"
        " && echo 'main;f 1000000' >new/c.folded");
}

static void check_order(const char *text, const char *const *parts)
{
    for (const char *const *part = parts; *part; part++) {
        CHECK_HAS(text, *part);
        text = strstr(text, *part);
    }
}

TEST(the_summary_opens_with_the_verdict_and_ranks_the_changes)
{
    make_profiles();
    CHECK_NUMBER(shell("flamefold batch new --baseline old --max-growth 5 --out-dir out").status,
                 3);
    const char *summary = read_file("out/summary.md").data;
    CHECK_HAS(summary, "-->\n## Failed: 1 of 5 profiles grew by more than the limit of 5%\n\n"
                       "4 passed, 1 failed, 0 new, 0 gone, 0 errors.\n\n"
                       "| Profile | Metric | Change | Before | After | Finding |\n"
                       "| --- | --- | ---: | ---: | ---: | --- |\n"
                       "| `d.folded` **over the limit** | samples | +93.0% | 2,000,000 | 3,860,000 "
                       "| `g` grew by 1,860,000 (93.0% of the total) |\n"
                       "| `b.folded` | samples | +2.0% | 2,000,000 | 2,040,000 | `f` grew by "
                       "40,000 (2.0% of the total) |\n"
                       "| `c.folded` | samples | −50.0% | 2,000,000 | 1,000,000 | `main` fell by "
                       "1,000,000 (50.0% of the total), through `g` (gone) |\n\n");
    CHECK_HAS(summary, "<summary>2 unchanged, or within noise</summary>\n\n- `a.folded`");
    check_order(read_file("out/index.html").data,
                (const char *[]){"<h1 class=\"warning\">Failed: 1 of 5", ">d.folded", ">b.folded",
                                 ">c.folded", "</table>", "<summary>2 unchanged", ">a.folded",
                                 ">e.folded", NULL});
}

TEST(what_did_not_change_has_no_function_that_changed_most)
{
    make_profiles();
    output_of("flamefold batch old --baseline old --max-growth 5 --out-dir out");
    CHECK_HAS(read_file("out/summary.md").data,
              "## Passed: 5 profiles within the growth limit of 5%");
    CHECK_LACKS(output_of("cat out/summary.md out/index.html"), "Finding");
}

TEST(errors_and_damage_come_first_and_an_error_is_listed_once)
{
    make_profiles();
    output_of("touch old/z.folded && cp old/a.folded new/z.folded && echo broken >>new/e.folded");
    CHECK_NUMBER(shell("flamefold batch new --baseline old --out-dir out").status, 1);
    check_order(read_file("out/summary.md").data,
                (const char *[]){"## Error", "- **Error** `z.folded`", "- **Damaged** `e.folded`",
                                 "| `d.folded`", NULL});
    CHECK_TEXT(output_of("grep -c z.folded out/summary.md"), "1\n");
    check_order(read_file("out/index.html").data,
                (const char *[]){"<b>z.folded", "<b>e.folded", ">damaged<", "<table", NULL});
}

TEST(a_profile_that_failed_on_one_metric_is_not_also_among_the_unchanged)
{
    output_of("mkdir old new && cp $SAMPLES/interp.prof old && "
              "sed 's/@ 1000 us/@ 3000 us/' old/interp.prof >new/interp.prof");
    outcome result = shell(
        "flamefold batch new --baseline old --metric alloc,time --max-growth 5 --out-dir out");
    CHECK_NUMBER(result.status, 3);
    const char *summary = read_file("out/summary.md").data;
    CHECK_HAS(summary, "| `interp.prof` **over the limit** | time | +200% |");
    CHECK_LACKS(summary, "unchanged");
    CHECK_LACKS(summary, "| allocation |");
}

TEST(cost_that_only_moved_between_functions_is_a_change)
{
    output_of("mkdir old new && printf 'main;f 9000\\nmain;g 1000\\n' >old/a.folded && "
              "printf 'main;f 1000\\nmain;g 9000\\n' >new/a.folded && "
              "flamefold batch new --baseline old --out-dir out && "
              "flamefold batch new --baseline old --normalize --out-dir shares");
    CHECK_HAS(read_file("out/summary.md").data,
              "| 10,000 | 10,000 | `f` fell by 8,000 (80.0% of the total) |");
    CHECK_HAS(read_file("shares/summary.md").data, "| `a.folded` | samples | −80.0 pp |");
}

TEST(the_doubt_about_single_runs_is_said_once)
{
    make_profiles();
    outcome result = shell("flamefold batch new --baseline old --max-growth 5 --out-dir out 2>log");
    CHECK_NUMBER(result.status, 3);
    CHECK_TEXT(output_of("grep -c 'the machine from the code' log out/summary.md"),
               "log:1\nout/summary.md:1\n");
    check_order(read_file("out/index.html").data,
                (const char *[]){"With one run a side", "<section", NULL});
}

TEST(regressions_come_first_without_a_gate_and_a_change_that_shows_as_zero_is_none)
{
    make_profiles();
    output_of("for side in old new; do echo 'main;f 900000000000' >$side/a.folded; done && "
              "echo 'main;g 90000000' >>old/a.folded && "
              "flamefold batch new --baseline old --out-dir out");
    const char *summary = read_file("out/summary.md").data;
    check_order(summary, (const char *[]){"## 3 of 5", "| `d.folded`", "| `b.folded`",
                                          "| `c.folded`", "2 unchanged", "- `a.folded`", NULL});
    CHECK_LACKS(summary, "−0.0%");
}

TEST(each_input_is_headed_by_its_findings_in_every_report)
{
    output_of("mkdir in && cp $SAMPLES/interp.prof $SAMPLES/till.hp in && "
              "flamefold batch in --out-dir out");
    static const char *const commands[] = {"top in/interp.prof", "heap in/till.hp"};
    json_t *report = json_of("cat out/report.json");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        json_t *alone = json_at(json_of("flamefold %s --format json", commands[i]), "findings");
        CHECK(json_array_size(alone) > 0);
        CHECK(json_equal(json_at(report, text_of("inputs/%zu/findings", i)), alone));
        const char *name = text_at(alone, "0/name");
        CHECK_HAS(output_of("grep '^1\\. ' out/summary.md"), name);
        CHECK_HAS(output_of("grep -o '<li><b>[^<]*' out/index.html"), name);
    }
    CHECK_TEXT(text_at(report, "inputs/1/findings_of"), "heap");
}

TEST(with_two_metrics_a_row_links_to_its_own_picture_and_the_json_leads_with_the_failure)
{
    output_of("mkdir old new && cp $SAMPLES/interp.prof old && "
              "sed 's/@ 1000 us/@ 3000 us/' old/interp.prof >new/interp.prof");
    shell("flamefold batch new --baseline old --metric alloc,time --max-growth 5 --out-dir out");
    CHECK_TEXT(text_at(json_of("cat out/report.json"), "inputs/0/findings_of"), "time");
    CHECK_HAS(output_of("id=$(sed -n 's/.*href=\"#\\([^\"]*\\).*>time<.*/\\1/p' out/index.html) && "
                        "grep -A 1 \"id=\\\"$id\\\"\" out/index.html"),
              "interp.prof.time.diff.svg");
}

TEST(a_name_in_a_finding_stays_text)
{
    write_file("a.folded", "main;<i>a|b`@c 9000\nmain;g 1000\n");
    output_of("flamefold batch a.folded --out-dir out");
    CHECK_HAS(read_file("out/summary.md").data, "all of it in `` <i>a\\|b`@c `` |");
    CHECK_LACKS(read_file("out/index.html").data, "<i>");
}
