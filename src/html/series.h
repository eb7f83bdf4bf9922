/* The bulk of the explorer's data: series of whole numbers, as LEB128, deflated, in base64.
 * src/html/page/data.js reads them. The layout is private to the page. */
#ifndef FF_HTML_SERIES_H
#define FF_HTML_SERIES_H

#include "base/json.h"

typedef struct {
    ff_output *bytes;
    int count;
} ff_series;

void ff_series_init(ff_series *series);
void ff_series_clear(ff_series *series);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_series, ff_series_clear)

/* Starts a series of `length` numbers, and returns the number by which the page finds it. */
json_t *ff_series_begin(ff_series *series, size_t length);
void ff_series_put(ff_series *series, int64_t number);

bool ff_series_write(ff_series *series, ff_output *output, GError **error);

#endif
