/* GHC's reports are held to their own totals. */
#include "support.h"

static const char *sample(const char *name)
{
    ff_bytes bytes = read_file(source_path(text_of("samples/%s", name)));
    return text_of("%.*s", (int)bytes.length, bytes.data);
}

TEST(a_report_with_squeezed_spaces_is_damaged)
{
    outcome result = shell("tr -s ' ' <$SAMPLES/interp.prof | flamefold top - --strict");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "the indentation contradicts the inherited columns");
}

TEST(a_wrapped_report_never_costs_more_than_its_header)
{
    int64_t whole = number_at(json_of("flamefold top $SAMPLES/interp.prof --format json"), "total");
    for (int width = 60; width <= 150; width += 10) {
        output_of("fold -s -w %d $SAMPLES/interp.prof >wrapped", width);
        if (shell("flamefold top wrapped").status == 0)
            CHECK(number_at(json_of("flamefold top wrapped -q --format json"), "total") <= whole);
        if (width <= 120)
            CHECK_NUMBER(shell("flamefold top wrapped --strict").status, 1);
    }
}

TEST(a_json_report_may_have_a_decimal_comma)
{
    const char *line =
        "sed '/total_time/s/\\./,/' $SAMPLES/interp.json | flamefold fold - --strict";
    CHECK_TEXT(output_of("%s", line), output_of("flamefold fold $SAMPLES/interp.json"));
}

TEST(a_json_tree_that_misses_its_total_is_damaged)
{
    const char *text = replaced(sample("interp.json"), "\"total_ticks\": ", "\"total_ticks\": 9");
    CHECK_HAS(warnings_of(import_text(text)), "but its \"total_ticks\" is 9");
}
