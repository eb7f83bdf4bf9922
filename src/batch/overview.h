/* The three files that sum a batch up. Their first lines hold a mark, which shows that flamefold
 * wrote them. */
#ifndef FF_BATCH_OVERVIEW_H
#define FF_BATCH_OVERVIEW_H

#include "batch/batch.h"

typedef struct {
    const char *name, *mark;
    void (*write)(const ff_batch *batch, ff_output *output);
} ff_overview;

/* index.html, which has only relative links; summary.md; report.json. */
extern const ff_overview ff_overview_index, ff_overview_summary, ff_overview_json;

/* Whether `path` is such a file, as flamefold wrote it. */
bool ff_overview_is_at(const ff_overview *overview, const char *path);

#endif
