/* What a reader should know about a result, short of failure. */
#ifndef FF_BASE_NOTICES_H
#define FF_BASE_NOTICES_H

#include "base/error.h"
#include "base/limit.h"

/* A comparison holds each metric twice. */
#define FF_MAX_COLUMNS (2 * FF_MAX_METRICS)

typedef enum {
    FF_NOTICE_DAMAGE,  /* part of the input was lost: a warning, or an error under --strict */
    FF_NOTICE_WARNING, /* for standard error, JSON's "warnings" and the caption */
    FF_NOTICE_CAPTION, /* for the caption alone: says what was asked for */
} ff_notice_kind;

typedef struct {
    ff_notice_kind kind;
    char *text;
    char *cause; /* the text without its advice, which for damage says how reading went on */
    /* If not NULL, the notice reads `text`, the share of the metric shown, then this. */
    char *after_share;
    double shares[FF_MAX_COLUMNS];
} ff_notice;

/* An array of ff_notice pointers, which it owns. */
typedef GPtrArray ff_notices;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_notices, g_ptr_array_unref)

ff_notices *ff_notices_new(void);

/* The format may hold FF_ADVICE. Notices get published, so the text is cleaned and its paths
 * lose their folders. It is not repeated if it is already there. */
ff_notice *ff_notices_add(ff_notices *notices, ff_notice_kind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The same, from its two parts; `advice` may be NULL. */
ff_notice *ff_notices_add_parts(ff_notices *notices, ff_notice_kind kind, const char *cause,
                                const char *advice);

void ff_notices_copy(ff_notices *to, const ff_notices *from);

/* The first notice of damage, or NULL. */
const ff_notice *ff_notices_damage(const ff_notices *notices);

/* The notice's words for the metric in `column`. */
char *ff_notice_text(const ff_notice *notice, int column);

#endif
