/* What a comparison says of each function, and what the tests of repeats say of each stack. */
#ifndef FF_HTML_CHANGES_H
#define FF_HTML_CHANGES_H

#include "html/packer.h"
#include "layout/flame/shading.h"

/* Gives the object `metric` the "changes" that src/html/page/diff.js reads. */
bool ff_pack_changes(ff_packer *packer, const ff_shading *shading, json_t *metric, GError **error);

#endif
