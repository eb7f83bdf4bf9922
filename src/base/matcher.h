/* One regular expression, tried on many texts. PCRE limits each match, but a pattern that stays
 * just below that limit can still take hours over a profile's names, so this limits them all. */
#ifndef FF_BASE_MATCHER_H
#define FF_BASE_MATCHER_H

#include "base/error.h"

#include <stdint.h>

typedef struct {
    GRegex *regex;
    int64_t deadline; /* ns of this thread's processor time; it moves on with each text */
    unsigned tried;
    GError *failure; /* why the pattern is unusable; nothing matches once it is set */
} ff_matcher;

/* A pattern that does not compile sets `failure`. */
void ff_matcher_init(ff_matcher *matcher, const char *pattern);
void ff_matcher_clear(ff_matcher *matcher);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_matcher, ff_matcher_clear)

/* `match` may be NULL; otherwise the caller frees it, whatever the result. */
bool ff_matcher_try(ff_matcher *matcher, const char *text, GMatchInfo **match);

#endif
