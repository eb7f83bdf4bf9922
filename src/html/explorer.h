/* The HTML file in which a profile or a comparison is explored. */
#ifndef FF_HTML_EXPLORER_H
#define FF_HTML_EXPLORER_H

#include "base/json.h"
#include "compare/change.h"
#include "layout/style.h"

typedef struct {
    const ff_profile *profile;       /* after its views */
    int column;                      /* the metric shown first */
    bool is_only_metric;             /* the views or tests hold for no other */
    const ff_comparison *comparison; /* of `profile`, or NULL */
    const ff_style *style;           /* its automatic theme follows the browser */
    json_t *command;                 /* that made it, as src/html/page/command.js reads it */
} ff_explorer;

char *ff_explorer_html(const ff_explorer *explorer, GError **error);

#endif
