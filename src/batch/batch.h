/* What a batch did, and its report.json and summary.md. None of it names what a view removed. */
#ifndef FF_BATCH_BATCH_H
#define FF_BATCH_BATCH_H

#include "report/report.h"

/* One metric of one input, or its timeline. Paths are relative to the output folder. */
typedef struct {
    char *summary; /* "time, 2.12 s" */
    GPtrArray *outputs;
    char *thumbnail;
    ff_report *table; /* the hottest functions, or the largest changes; NULL for a timeline */
    bool is_diff, failed_gate;
} ff_sheet;

typedef enum { FF_ITEM_OK, FF_ITEM_SKIPPED, FF_ITEM_ERROR } ff_item_status;

typedef struct {
    char *path;          /* as found */
    char *name;          /* below the output folder; no two items share one */
    bool found;          /* in a folder, not named */
    char *baseline_path; /* its partner, or NULL */

    ff_item_status status;
    char *error; /* why it failed or was skipped */
    ff_notices *notices;
    GPtrArray *sheets;   /* of ff_sheet */
    GPtrArray *verdicts; /* the gate's lines */
    json_t *metrics, *totals, *baseline_totals,
        *gate; /* as in report.json; the last two may be NULL */
} ff_item;

typedef struct {
    GPtrArray *items; /* of ff_item, by name */
    bool has_baseline;
    GPtrArray *gone; /* names that only the baseline has */
    char *problem;   /* with the batch as a whole, or NULL */
} ff_batch;

ff_item *ff_item_new(const char *path, const char *name);
void ff_item_free(void *item);
ff_sheet *ff_item_add_sheet(ff_item *item);
bool ff_item_failed_gate(const ff_item *item);

void ff_batch_init(ff_batch *batch);
void ff_batch_clear(ff_batch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_batch, ff_batch_clear)

/* "12 drawn, 1 failed, 2 over the growth limit" */
char *ff_batch_tally(const ff_batch *batch);

/* Those that need attention first: failures, then tripped gates, then the rest; skipped ones last.
 */
GPtrArray *ff_batch_by_urgency(const ff_batch *batch);

/* How the first lines of each file show that flamefold wrote it. */
#define FF_REPORT_JSON_MARK "\"generator\": \"flamefold\""
#define FF_SUMMARY_MARK "<!-- written by flamefold batch -->"

void ff_batch_write_json(const ff_batch *batch, ff_output *output);
void ff_batch_write_summary(const ff_batch *batch, ff_output *output);

#endif
