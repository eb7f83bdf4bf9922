#include "base/matcher.h"

#include <time.h>

/* An ordinary pattern takes about a microsecond on a name. */
#define ALLOWANCE_NS INT64_C(2000000000)
#define ALLOWANCE_PER_TEXT_NS 50000

/* Reading the clock costs as much as an ordinary match. */
#define TEXTS_BETWEEN_LOOKS 4

static int64_t processor_time(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void ff_matcher_init(ff_matcher *matcher, const char *pattern)
{
    *matcher = (ff_matcher){.deadline = processor_time() + ALLOWANCE_NS};
    matcher->regex = g_regex_new(pattern, 0, 0, &matcher->failure);
}

void ff_matcher_clear(ff_matcher *matcher)
{
    g_clear_pointer(&matcher->regex, g_regex_unref);
    g_clear_error(&matcher->failure);
}

bool ff_matcher_try(ff_matcher *matcher, const char *text, GMatchInfo **match)
{
    if (matcher->failure)
        return false;
    matcher->deadline += ALLOWANCE_PER_TEXT_NS;
    if (++matcher->tried % TEXTS_BETWEEN_LOOKS == 0 && processor_time() > matcher->deadline)
        return FF_FAIL(&matcher->failure, FF_ERROR_LIMIT, "it backtracks for too long");
    return g_regex_match_full(matcher->regex, text, -1, 0, 0, match, &matcher->failure);
}
