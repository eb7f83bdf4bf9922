#include "support.h"

TEST(an_error_keeps_its_cause_and_advice_apart)
{
    GError *error = NULL;
    ff_set_error(&error, FF_ERROR_INPUT, "'%s' is odd" FF_ADVICE "try %d", "a; b" FF_ADVICE, 7);
    g_prefix_error(&error, "file: ");
    keep(error, (GDestroyNotify)g_error_free);
    CHECK_TEXT(error->message, "file: 'a; b" FF_ADVICE "' is odd");
    CHECK_TEXT(ff_error_advice(error), "try 7");

    GError *copy = NULL;
    CHECK(!ff_fail_with(&copy, error));
    keep(copy, (GDestroyNotify)g_error_free);
    CHECK_TEXT(keep_text(ff_error_text(copy)), "file: 'a; b" FF_ADVICE "' is odd; try 7");
}

TEST(an_error_may_have_no_advice)
{
    GError *error = NULL;
    ff_set_error(&error, FF_ERROR_INPUT, "%s", "a; b");
    keep(error, (GDestroyNotify)g_error_free);
    CHECK(ff_error_advice(error) == NULL);
    CHECK_TEXT(keep_text(ff_error_text(error)), "a; b");
}
