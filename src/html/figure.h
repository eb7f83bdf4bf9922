#ifndef FF_HTML_FIGURE_H
#define FF_HTML_FIGURE_H

#include "report/report.h"

/* An HTML document with no script: a picture, given as a whole SVG file, above its report. */
void ff_html_figure(const char *title, ff_bytes svg, const ff_report *report, ff_output *output);

#endif
