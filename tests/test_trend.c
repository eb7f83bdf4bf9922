/* `trend`. How often it is right is in test_diff_method.c. */
#include "support.h"

#define HISTORY "$SAMPLES/history/*.prof"

/* Writes commits 01 to `count`, in which `c` costs what the awk expression in `n` gives. */
static void write_history(int count, const char *cost)
{
    output_of("rm -f *.folded && awk 'BEGIN { for (n = 1; n <= %d; n++) { file = "
              "sprintf(\"%%02d.folded\", n); "
              "printf \"m;a 50000\\nm;b 30000\\nm;c %%d\\n\", (%s) >file; close(file) } }'",
              count, cost);
}

static const char *changes_of(const char *arguments)
{
    return output_of("flamefold trend %s --format csv | grep ^changes | cut -d, -f3,4,6-9",
                     arguments);
}

TEST(real_runs_show_their_step_and_their_creep)
{
    json_t *trend = json_of("cd $SAMPLES/history && flamefold trend *.prof --format json");
    CHECK_NUMBER(json_array_size(json_at(trend, "points")), 20);
    CHECK_TEXT(text_at(trend, "points/0/name"), "01.prof");
    CHECK_NUMBER(number_at(trend, "points/0/total"), 552000000);
    CHECK_NUMBER(json_array_size(json_at(trend, "changes")), 2);
    CHECK_TEXT(text_at(trend, "changes/0/name"), "price");
    CHECK_TEXT(text_at(trend, "changes/0/kind"), "creep");
    CHECK_TEXT(text_at(trend, "changes/1/module"), "Shop.Orders");
    CHECK_TEXT(text_at(trend, "changes/1/name"), "validate");
    CHECK_TEXT(text_at(trend, "changes/1/at"), "13.prof");
    CHECK_TEXT(text_at(json_of("flamefold trend " HISTORY " --by module --format json"),
                       "changes/0/module"),
               "Shop.Orders");
}

TEST(the_picture_marks_each_change_with_its_function_and_input)
{
    const char *text =
        output_of("flamefold trend " HISTORY " -o t.pdf >/dev/null && pdftotext t.pdf -");
    CHECK_HAS(text, "validate +84.6 ms at 13");
    CHECK_HAS(text, "crept up between 01 and 20");
    CHECK_HAS(text, "Shop.Report.render");
    text = output_of("flamefold trend " HISTORY
                     " --highlight validate -o t.pdf >/dev/null && pdftotext t.pdf -");
    CHECK_HAS(text, "Shop.Orders.validate");
    CHECK_LACKS(text, "Shop.Report.render");
}

TEST(a_noisy_machine_gets_a_second_chart_without_its_speed)
{
    output_of("for n in 1 2 3 4 5 6; do echo \"m;a ${n}000\nm;b ${n}000\" >$n; done");
    const char *draw = "-o t.pdf >/dev/null && pdftotext t.pdf -";
    CHECK_HAS(output_of("flamefold trend 1 6 2 5 3 4 %s", draw), "machine's speed taken out");
    CHECK_LACKS(output_of("flamefold trend 1 1 1 %s", draw), "machine's speed taken out");
}

TEST(one_odd_run_is_no_step_unless_it_is_the_last)
{
    write_history(20, "n == 9 ? 40000 : 20000");
    CHECK_NUMBER(
        json_array_size(json_at(json_of("flamefold trend *.folded --format json"), "changes")), 0);
    CHECK_TEXT(changes_of("0*.folded"), "20000,40000,c,step,09.folded,\n");
}

TEST(the_gate_holds_the_last_against_the_level_since_the_latest_step)
{
    write_history(12, "n < 7 ? 20000 : n < 12 ? 40000 : 46000");
    CHECK_NUMBER(shell("flamefold trend 0* 10.folded 11.folded --max-growth 2").status, 0);
    outcome result = shell("flamefold trend *.folded --max-growth 4");
    CHECK_NUMBER(result.status, 3);
    CHECK_HAS(result.err, "12.folded against the level since 07.folded: ");
    CHECK_HAS(result.err, "c grew by 6,000");
    CHECK_NUMBER(shell("flamefold trend *.folded --max-growth 6").status, 0);
}

TEST(a_recent_step_shows_in_a_long_history)
{
    write_history(95, "n < 91 ? 20000 : 21000");
    CHECK_TEXT(changes_of("*.folded"), "20000,21000,c,step,91.folded,\n");
}

TEST(an_exact_metric_needs_only_two_points_and_tells_steps_from_creep)
{
    write_history(2, "20000 * n");
    CHECK_TEXT(changes_of("*.folded --count-name bytes"), "20000,40000,c,step,02.folded,\n");
    CHECK_NUMBER(shell("flamefold trend *.folded --count-name bytes --max-growth 19").status, 3);
    write_history(11, "20000 + 100 * n + (n > 5) * 9000");
    CHECK_TEXT(changes_of("*.folded --count-name bytes"),
               "20500,29600,c,step,06.folded,\n20100,21000,c,creep,02.folded,11.folded\n");
}

TEST(a_step_in_everything_is_told_but_blames_no_function)
{
    output_of("for n in 1 2 3 4 5; do echo 'm;a 9000\nm;b 9000' >a$n; echo 'm;a 27000\nm;b 27000' "
              ">b$n; done");
    CHECK_HAS(output_of("flamefold trend a? b?"),
              "The total stepped up at b1, from 18,000 to 54,000");
    CHECK_NUMBER(
        json_array_size(json_at(json_of("flamefold trend a? b? --format json"), "changes")), 0);
    CHECK_NUMBER(shell("flamefold trend a? b1 --max-growth 5").status, 3);
}

TEST(a_point_may_be_a_folder_of_runs)
{
    json_t *trend = json_of("cd $SAMPLES/runs && flamefold trend before after --format json");
    CHECK_TEXT(text_at(trend, "changes/0/at"), "after");
    CHECK_TEXT(text_at(trend, "changes/0/name"), "validate");
    CHECK_NUMBER(
        shell("flamefold trend $SAMPLES/runs/before $SAMPLES/runs/after --max-growth 2").status, 3);
}

TEST(inputs_that_cannot_be_compared_are_named)
{
    CHECK_NUMBER(shell("flamefold trend $SAMPLES/interp.prof").status, 2);
    outcome result =
        shell("echo 'MAIN.MAIN 5' >counts && flamefold trend $SAMPLES/interp.prof counts");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "counts measures samples but the runs before it measure time");
    CHECK_HAS(shell("flamefold trend " HISTORY " --focus nothing").err, "the views leave no time");
}

TEST(more_inputs_than_pixels_share_columns)
{
    write_history(300, "n < 200 ? 20000 : 30000");
    const char *text = output_of("flamefold trend $(ls *.folded | sort -n) --width 400 -o t.pdf "
                                 ">/dev/null && pdftotext t.pdf -");
    CHECK_HAS(text, "c stepped up at 200");
    CHECK_HAS(text, "the mean of 2 inputs");
}

TEST(creep_that_reaches_the_last_input_fails_the_gate)
{
    static const char *const metrics[] = {"", "--count-name bytes"};
    for (size_t i = 0; i < G_N_ELEMENTS(metrics); i++) {
        write_history(30, "20000 + 200 * n");
        outcome result = shell("flamefold trend *.folded --max-growth 5 %s", metrics[i]);
        CHECK_NUMBER(result.status, 3);
        CHECK_HAS(result.err, "but c crept up between 01.folded and 30.folded, from 20,200 to "
                              "26,000 (+28.7%), and creep has added 5.8% to the total");
        CHECK_NUMBER(shell("flamefold trend *.folded --max-growth 6 %s", metrics[i]).status, 0);
        write_history(30, "30000 - 200 * n");
        CHECK_NUMBER(shell("flamefold trend *.folded --max-growth 2 %s", metrics[i]).status, 0);
    }
}
