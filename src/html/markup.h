/* What the HTML files share. Each makes no request but for its neighbours. */
#ifndef FF_HTML_MARKUP_H
#define FF_HTML_MARKUP_H

#include "base/output.h"
#include "report/report.h"

/* The files of src/html/page, which the build turns into strings. */
extern const char ff_html_common_css[], ff_html_elements_js[];
extern const char ff_html_explorer_html[], ff_html_explorer_css[], ff_html_explorer_js[];
extern const char ff_html_figure_css[], ff_html_figure_js[];
extern const char ff_html_index_css[], ff_html_index_js[];

/* Writes `text`, in any bytes, so that it stays text between tags or in a quoted attribute. */
void ff_html_text(ff_output *output, const char *text);

/* <TAG class="CLASS">text</TAG>; `class` may be NULL. */
void ff_html_element(ff_output *output, const char *tag, const char *class, const char *text);

/* The rule that sets a theme's colours. At the end of `css` below, it overrules the browser's
 * preference; that of FF_THEME_AUTO is empty. */
char *ff_html_theme_css(int which);

/* Everything up to and including <body>. `sources` is added to the content security policy. */
void ff_html_begin(ff_output *output, const char *title, const char *sources, const char *css);

/* The fields that people see, with the optional ones only if `whole`. Each cell knows its
 * heading, and the first name in a row has the class "subject". */
void ff_html_table(ff_output *output, const ff_table *table, bool whole);

#endif
