/* -o X.md */
#include "support.h"

static const char *report_of(const char *arguments)
{
    output_of("flamefold %s -o r.md", arguments);
    return output_of("cat r.md");
}

/* The line in the report's last fence. */
static const char *command_in(const char *report)
{
    const char *command = g_strrstr(report, "```sh\n");
    CHECK(command != NULL);
    command += strlen("```sh\n");
    return text_of("%.*s", (int)strcspn(command, "\n"), command);
}

TEST(a_report_has_the_findings_the_picture_the_table_and_the_source)
{
    const char *report = report_of("$SAMPLES/logdigest.pprof --source-dir $SAMPLES/src/logdigest "
                                   "-o r.pdf -o r.svg -o r.png");
    CHECK(g_regex_match_simple("\n!\\[[^]]*classifyAgent[^]]*\\]\\(r\\.png\\)\n", report, 0, 0));
    CHECK_HAS(report, "Also as [r.pdf](r.pdf), [r.svg](r.svg).\n");
    CHECK(g_regex_match_simple("\n> +57 .*regexp.MustCompile", report, 0, 0));
    CHECK(g_str_has_prefix(report, "### logdigest: "));
    CHECK_HAS(report, "\n1. `access.classifyAgent` takes 57%");
    CHECK_HAS(report, "| 3.23\u00A0s | 57.0% |");
    CHECK_TEXT(command_in(report), "flamefold logdigest.pprof -o r.pdf -o r.svg -o r.png");
}

TEST(a_report_quotes_no_source_unasked)
{
    output_of("cp -R $SAMPLES/src/logdigest/. . && chmod -R u+w .");
    CHECK_HAS(report_of("$SAMPLES/logdigest.pprof --source-dir ."), "```text");
    CHECK_LACKS(report_of("$SAMPLES/logdigest.pprof"), "```text");
    CHECK_HAS(shell("mkdir e && flamefold $SAMPLES/logdigest.pprof --source-dir e -o r.md").err,
              "the report lacks the source");
}

TEST(a_reports_command_draws_the_same_picture_for_every_kind)
{
    static const char *const commands[] = {
        "interp.prof --metric alloc --icicle --title \"It's \\$HOME\"",
        "interp.eventlog --order time",
        "callers interp.prof --function variable",
        "diff interp.prof interp-slower.prof --width 700",
        "trend interp.prof interp-slower.prof",
        "heap till.hp",
        "till.hp",
        "latency quotes.eventlog",
        "timeline quotes.eventlog -b 50",
    };
    output_of("cp $SAMPLES/*.prof $SAMPLES/*.eventlog $SAMPLES/till.hp .");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *report = report_of(text_of("%s -o r.svg", commands[i]));
        CHECK_HAS(report, "](r.svg)\n");
        output_of("mv r.svg first.svg && %s && cmp r.svg first.svg", command_in(report));
    }
}

TEST(a_picture_is_linked_from_the_reports_folder)
{
    output_of("mkdir docs img && flamefold $SAMPLES/interp.prof -o 'img/a (1).png' -o docs/r.md");
    CHECK_HAS(output_of("cat docs/r.md"), "](../img/a%20%281%29.png)\n");
}

TEST(users_text_stays_text_in_a_report)
{
    write_file("in.folded", "main;<img src=x>](y)@all|z 900\nmain 100\n");
    const char *report = report_of("in.folded --subtitle '```' -o r.svg");
    CHECK_HAS(report, "\\<img src=x\\>\\](y)@&#8288;all");
    CHECK_HAS(report, " `<img src=x>](y)@all|z` ");
    CHECK_HAS(report, "````sh\nflamefold in.folded --subtitle '```' -o r.svg\n````\n");
}

TEST(a_reports_command_withholds_what_the_views_removed)
{
    const char *report = report_of("$SAMPLES/interp.prof --hide eval --focus 'eval|parse'");
    CHECK_TEXT(command_in(report), "flamefold interp.prof --hide PATTERN --focus PATTERN");
}

TEST(a_reports_words_do_not_depend_on_a_picture_being_drawn)
{
    const char *alone = report_of("timeline $SAMPLES/quotes.eventlog");
    const char *program = strstr(alone, "Working");
    CHECK(program != NULL);
    CHECK_HAS(report_of("timeline $SAMPLES/quotes.eventlog -o r.svg"),
              text_of("**Program:** %.*s", (int)strcspn(program, "\n"), program));
}
