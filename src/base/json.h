/* jansson, with automatic release and our own number and text conventions. Nothing that
 * builds a value needs a check: see json_memory.h. */
#ifndef FF_BASE_JSON_H
#define FF_BASE_JSON_H

#include "base/input.h"
#include "base/output.h"
#include "base/units.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Parses all that is left of the input. On failure the input's line is that of the fault. */
json_t *ff_json_read(ff_input *input, GError **error);

/* A cleaned string from any bytes; null for NULL. */
json_t *ff_json_text(const char *text);
json_t *ff_json_texts(char *const *texts);

/* A stored weight in the metric's raw unit: an integer, unless the metric has decimals. */
json_t *ff_json_weight(const ff_metric *metric, int64_t weight);

/* Enough digits for any figure, and too few to show a double's rounding. */
#define FF_JSON_PRECISION JSON_REAL_PRECISION(15)

/* Any value, with jansson's `flags`. */
void ff_json_dump(const json_t *value, size_t flags, ff_output *output);

/* Indented, with a last newline. */
void ff_json_write(const json_t *value, ff_output *output);

#endif
