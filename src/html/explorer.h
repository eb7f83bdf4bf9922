/* The page on which a profile or a comparison is explored. */
#ifndef FF_HTML_EXPLORER_H
#define FF_HTML_EXPLORER_H

#include "layout/style.h"
#include "profile/profile.h"

/* Stands in the page's command for a pattern that would tell what a view removed. */
#define FF_WITHHELD_PATTERN "PATTERN"

typedef struct {
    const ff_profile *profile; /* after its views */
    int column;                /* the metric shown first */
    bool normalize;
    const ff_style *style;
    GStrv command;    /* words that draw this profile; the page adds what its own controls change */
    const char *zoom; /* the --zoom that `command` still lacks, or NULL */
    bool can_focus;   /* no view stands between the names that --focus sees and those on the page */
} ff_explorer;

char *ff_explorer_html(const ff_explorer *explorer, GError **error);

#endif
