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

/* One metric of one input; or its first chart, if it has only charts. */
typedef struct {
    const ff_item *item;
    guint number; /* the item's place in the batch */
    const ff_picture *picture;
    guint place; /* the picture's in the item */
} ff_ranked_row;

/* What index.html and summary.md both open with: the verdict, and the profiles in the order in
 * which they deserve attention. Borrows from the batch. */
typedef struct {
    char *verdict; /* "Failed: 1 of 200 profiles grew by more than the limit of 5%" */
    bool is_bad;
    char *tally;
    const char *caveat; /* on how to read the figures, or NULL */
    GArray *rows; /* of ff_ranked_row: what is over the limit, what grew, what shrank, the rest */
    GArray *unchanged; /* of guint: the numbers of the items of which no metric changed */
    GPtrArray *errors, *damaged, *skipped; /* of ff_item */
} ff_ranking;

ff_ranking ff_ranking_of(const ff_batch *batch);
void ff_ranking_clear(ff_ranking *ranking);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_ranking, ff_ranking_clear)

static inline const ff_ranked_row *ff_ranked_row_at(const GArray *rows, guint place)
{
    return &g_array_index(rows, ff_ranked_row, place);
}

/* The one whose findings deserve attention first, or NULL if it has no picture. */
const ff_picture *ff_leading_picture(const ff_item *item);

/* What is special about the row, such as "over the limit" or "new"; or "". */
ff_figure ff_ranking_mark(const ff_batch *batch, const ff_ranked_row *row);

#endif
