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
                       "| Profile | Metric | Change | Before | After | Changed most |\n"
                       "| --- | --- | ---: | ---: | ---: | --- |\n"
                       "| `d.folded` **over the limit** | samples | +93.0% | 2,000,000 | 3,860,000 "
                       "| `g` grew by 1,860,000 (93.0% of the total) |\n"
                       "| `b.folded` | samples | +2.0% | 2,000,000 | 2,040,000 | `f` grew by "
                       "40,000 (2.0% of the total) |\n"
                       "| `c.folded` | samples | −50.0% | 2,000,000 | 1,000,000 | `main` fell by "
                       "1,000,000 (50.0% of the total), through g (gone) |\n\n");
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
    CHECK_LACKS(output_of("cat out/summary.md out/index.html"), "Changed most");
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
