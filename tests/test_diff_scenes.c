/* Whole scenes of comparisons. */
#include "golden.h"

#include "compare/combine.h"
#include "compare/findings.h"
#include "kind/diff/arrange.h"

TEST(a_diff_is_as_it_was)
{
    const ff_profile *before = import_text("Main.main;Parser.parse 4000\n"
                                           "Main.main;Eval.run;Env.lookup 3000\n"
                                           "Main.main;Main.old 1000\n");
    const ff_profile *after = import_text("Main.main;Parser.parse 2000\n"
                                          "Main.main;Eval.run;Env.lookup 7000\n"
                                          "Main.main;Main.fresh 1000\n");
    ff_comparison comparison = {.pair = keep_profile(ff_profile_pair(before, after, false, NULL))};
    CHECK(ff_find_changes(&comparison, (ff_latest){0}, &comparison.findings, NULL));
    ff_style style = FF_DEFAULT_STYLE;
    check_golden("diff", ff_layout_diff(&comparison, &style, &fixed_pitch, NULL));
    ff_findings_clear(&comparison.findings);
}
