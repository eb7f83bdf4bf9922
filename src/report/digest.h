/* Cuts a call tree down to a number of lines: which nodes stay, and which chains are folded. */
#ifndef FF_REPORT_DIGEST_H
#define FF_REPORT_DIGEST_H

#include "profile/profile.h"

typedef enum {
    FF_DIGEST_DROPPED,
    FF_DIGEST_SHOWN,
    FF_DIGEST_FOLD, /* has a line that stands for it and the folded nodes below it */
    FF_DIGEST_FOLDED,
} ff_digest_fate;

typedef struct {
    uint8_t *fates;   /* by node */
    int64_t *totals;  /* by node */
    uint32_t hottest; /* the heaviest node of the function with most self cost; or FF_ROOT */
    int64_t least;    /* subtrees lighter than this were dropped, but for the way to `hottest` */
} ff_digest;

/* `lines` 0 keeps all that has weight, and folds nothing. */
bool ff_digest_init(ff_digest *digest, const ff_profile *profile, int column, int lines,
                    GError **error);
void ff_digest_clear(ff_digest *digest);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_digest, ff_digest_clear)

#endif
