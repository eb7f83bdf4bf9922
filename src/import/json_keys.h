/* What the readers of other tools' JSON share. */
#ifndef FF_IMPORT_JSON_KEYS_H
#define FF_IMPORT_JSON_KEYS_H

#include "base/json.h"

/* Whether `head` starts an object that has `key` as one of its own, not a nested object's.
 * It may be cut off anywhere. */
bool ff_json_starts_with_key(ff_bytes head, const char *key);

/* The string under `key`; empty if there is none. */
ff_bytes ff_json_span(const json_t *object, const char *key);

#endif
