/* What a batch did. None of it names what a view removed. */
#ifndef FF_BATCH_BATCH_H
#define FF_BATCH_BATCH_H

#include "blame/finding.h"
#include "report/report.h"

/* How an input, or one metric of it, ended. Of several, the last in this list counts. */
typedef enum {
    FF_OUTCOME_UNGATED, /* drawn or skipped, but held to no limit */
    FF_OUTCOME_NEW,
    FF_OUTCOME_GONE,
    FF_OUTCOME_PASSED,
    FF_OUTCOME_FAILED,
    FF_OUTCOME_ERROR,
    FF_OUTCOME_COUNT,
} ff_outcome;

typedef enum {
    FF_PICTURE_PROFILE, /* one metric's flame graph */
    FF_PICTURE_DIFF,    /* its change; follows the metric's own */
    FF_PICTURE_CHART,   /* a timeline or a heap chart */
} ff_picture_role;

/* A picture's row in the overviews. The numbers are for ranking, and the figures for reading. */
typedef struct {
    ff_figure metric, before, after, change;
    double before_amount, after_amount; /* in nanoseconds, bytes or counts */
    double growth;                      /* as a fraction */
    bool changed;                       /* by more than noise, in total or in a function */
    bool over_limit;
    bool is_of_repeats; /* so the machine's speed is taken out of the change */
} ff_headline;

/* One picture, in all of its formats. Paths are relative to the output folder. */
typedef struct {
    ff_picture_role role;
    char *subject; /* its metric's name, or its kind's */
    char *summary; /* "time, 2.12 s" */
    ff_findings findings;
    json_t *findings_json; /* or NULL */
    GPtrArray *outputs;
    const char *thumbnail; /* one of the outputs */
    ff_report *table;      /* of functions, changes or bands; NULL for a timeline */
    ff_headline headline;
} ff_picture;

ff_picture *ff_picture_new(ff_picture_role role);
void ff_picture_free(ff_picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_picture, ff_picture_free)

typedef enum { FF_ITEM_OK, FF_ITEM_SKIPPED, FF_ITEM_ERROR } ff_item_status;

/* One input: a file, or with --repeats a folder of runs. */
typedef struct {
    char *path;  /* as it was named or found */
    char *below; /* its path below the folder that was named; for a named file, its own name */
    GStrv runs;  /* the files to read */
    bool found;  /* in a folder, not named */
    char *why_no_profile; /* for a file that was found and is none; otherwise NULL */
    char *name;           /* for people; no two items share one */
    char *stem;           /* of its outputs; no two items share one, even if case is ignored */

    char *baseline_path; /* its partner, or NULL */
    GStrv baseline_runs;
    bool is_twin;      /* the second kind of file that a folder's runs left */
    double limit;      /* percent, or negative for no gate */
    GError *ambiguity; /* why no partner could be chosen, or NULL */

    ff_item_status status;
    char *error; /* why it is an error or was skipped */
    ff_notices *notices;
    GPtrArray *pictures;   /* of ff_picture */
    GArray *outcomes;      /* an ff_outcome for each metric asked for, and one for a stand-in */
    bool has_stand_in;     /* it has none of those metrics, and is gated on its usual one */
    GPtrArray *verdicts;   /* the gate's lines */
    bool rests_on_one_run; /* a verdict on time does */
    json_t *metrics, *totals;
    json_t *baseline_totals, *gate; /* NULL if nothing was compared, or gated */
} ff_item;

ff_item *ff_item_new(const char *path, const char *below);

/* An array that owns its items. */
GPtrArray *ff_items_new(void);

/* Adds a warning. */
void ff_item_note(ff_item *item, const GError *problem);

/* A path, or a text that may hold some, as the reports give it: paths below the current folder stay
 * as they are, and full ones lose their folders. NULL stays NULL. */
char *ff_item_publish(const ff_item *item, const char *text);

/* Makes the item an error. Any failure after the first becomes a note. */
void ff_item_fail(ff_item *item, const GError *failure);

ff_outcome ff_item_outcome(const ff_item *item);

typedef struct {
    GPtrArray *items;   /* of ff_item, by name */
    GPtrArray *ignored; /* the same, of the files that are no profiles */
    GPtrArray *metrics; /* the names asked for; one NULL for the default */
    bool has_baseline;
    double limit;        /* percent, or negative if the inputs in general have none */
    bool has_own_limits; /* some inputs have */
    bool has_light_pictures;
    GPtrArray *gone;  /* names that only the baseline has */
    char *problem;    /* with the batch as a whole, or NULL */
    bool was_written; /* a batch that fails as a whole leaves a folder that was there as it was */
} ff_batch;

void ff_batch_free(ff_batch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_batch, ff_batch_free)

static inline bool ff_batch_is_gated(const ff_batch *batch)
{
    return batch->limit >= 0 || batch->has_own_limits;
}

/* How many inputs ended so, those that are gone included. */
unsigned ff_batch_count(const ff_batch *batch, ff_outcome outcome);

/* "9 passed, 1 failed, 2 new, 0 gone, 0 errors"; without a gate, "12 drawn, 1 error". */
char *ff_batch_tally(const ff_batch *batch);

/* The same under a gate, for one of `metrics`. */
char *ff_batch_metric_tally(const ff_batch *batch, guint metric);

#endif
