/* What index.html and summary.md both open with: the verdict, and the profiles in the order in
 * which they deserve attention. Borrows from the batch. */
#ifndef FF_BATCH_NEWS_H
#define FF_BATCH_NEWS_H

#include "batch/batch.h"

/* One metric of one input; or its first chart, if it has only charts. */
typedef struct {
    const ff_item *item;
    guint number; /* the item's place in the batch */
    const ff_sheet *sheet;
} ff_news_row;

typedef struct {
    char *verdict; /* "Failed: 1 of 200 profiles grew by more than the limit of 5%" */
    bool is_bad;
    char *tally;
    const char *caveat; /* on how to read the figures, or NULL */
    GArray *ranked;     /* of ff_news_row: what is over the limit, then the largest changes */
    GArray *unchanged;  /* of guint: the numbers of the items of which no metric changed */
    GPtrArray *errors, *damaged, *skipped; /* of ff_item */
} ff_news;

ff_news ff_news_of(const ff_batch *batch);
void ff_news_clear(ff_news *news);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_news, ff_news_clear)

static inline const ff_news_row *ff_news_row_at(const GArray *rows, guint place)
{
    return &g_array_index(rows, ff_news_row, place);
}

/* What is special about the row, such as "over the limit" or "new"; or "". */
const char *ff_news_mark(const ff_batch *batch, const ff_news_row *row);

#endif
