/* Whole scenes of the kinds that are area charts. */
#include "golden.h"

#include "compare/trend_search.h"
#include "kind/heap/arrange.h"
#include "kind/trend/arrange.h"

static void release_heaps(void *data)
{
    ff_heaps *all = data;
    ff_heap_clear(all->heaps);
    ff_leaks_clear(all->leaks);
    g_free(all);
}

TEST(a_heap_chart_is_as_it_was)
{
    const char *text =
        "JOB \"shop\"\nDATE \"today\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n";
    for (int i = 1; i <= 10; i++)
        text = text_of("%sBEGIN_SAMPLE %d.0\n(1)table/main\t%d\n(2)leak/serve/main\t%d\n"
                       "(3)scratch/main\t200\nEND_SAMPLE %d.0\n",
                       text, i, 3000 * MIN(i, 3), 800 * i, i);
    ff_heaps *all = keep(g_new0(ff_heaps, 1), release_heaps);
    all->count = 1;
    const ff_profile *profile =
        import_bytes(ff_bytes_of(text), &(ff_import_options){.heap = all->heaps}, NULL);
    g_auto(ff_findings) findings = {0};
    CHECK(ff_heaps_diagnose(all, &findings, NULL));
    ff_style style = FF_DEFAULT_STYLE;
    check_golden("heap",
                 ff_layout_heap(all, &findings, profile->notices, &style, &fixed_pitch, NULL));
}

TEST(a_trend_is_as_it_was)
{
    ff_trend *trend = keep(ff_trend_new(), (GDestroyNotify)ff_trend_free);
    const ff_profile *profile = NULL;
    for (int n = 1; n <= 12; n++) {
        profile = import_text(text_of("Main.main;Parser.parse 50000\nMain.main;Eval.run %d\n",
                                      n > 7 ? 45000 : 30000));
        CHECK(ff_cost_matrix_add(trend->matrix, profile, 0, NULL));
        ff_trend_add_point(trend, "", text_of("%02d.folded", n));
    }
    CHECK(ff_trend_search(trend, NULL));
    ff_style style = FF_DEFAULT_STYLE;
    check_golden("trend",
                 ff_layout_trend(trend, profile, profile->notices, 0, &style, &fixed_pitch, NULL));
}
