/* The page of a picture that is not explored: the picture above its report. */
#ifndef FF_HTML_FIGURE_H
#define FF_HTML_FIGURE_H

#include "report/report.h"
#include "scene/scene.h"

typedef struct {
    const GPtrArray *scenes; /* the picture in ever narrower layouts; the window chooses one */
    const GPtrArray *svgs;   /* of ff_output, in memory: a whole file for each */
    const ff_report *report;
    int theme;
} ff_figure_page;

void ff_html_figure(const ff_figure_page *page, ff_output *output);

#endif
