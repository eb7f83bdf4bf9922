/* The bulk of the explorer's data: arrays of whole numbers, as LEB128, deflated, in base64.
 * src/html/page/data.js reads them. The layout is private to the page. */
#ifndef FF_HTML_ARRAYS_H
#define FF_HTML_ARRAYS_H

#include "base/json.h"

typedef struct {
    ff_output *bytes;
    int count;
} ff_arrays;

void ff_arrays_init(ff_arrays *arrays);
void ff_arrays_clear(ff_arrays *arrays);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_arrays, ff_arrays_clear)

/* Starts an array of `length` numbers, and returns the number by which the page finds it. */
json_t *ff_arrays_begin(ff_arrays *arrays, size_t length);
void ff_arrays_put(ff_arrays *arrays, int64_t number);

bool ff_arrays_write(ff_arrays *arrays, ff_output *output, GError **error);

#endif
