/* The rows of a report: a script applied to a timeline. */
#ifndef FF_TIMELINE_ROWS_H
#define FF_TIMELINE_ROWS_H

#include "timeline/script.h"
#include "timeline/timeline.h"

/* Of the tracks in all rows together. */
#define FF_MAX_ROW_MEMBERS 20000000U

typedef struct {
    const ff_step *step; /* the command that made it */
    char *title;         /* NULL: the step's, or else its one track's */
    uint32_t first_member, member_count;
    int64_t total;
    ff_track_kind kind; /* of its tracks, unless `mixed` */
    bool mixed;
    bool slight; /* of threads that hardly ran */
} ff_row;

/* Borrows the timeline and the script. A zeroed value can be cleared. */
typedef struct {
    const ff_timeline *timeline;
    ff_row *items;
    size_t count, capacity;
    uint32_t *members; /* the numbers of the rows' tracks, row after row */
    size_t member_count, member_capacity;
    bool merged; /* by ff_rows_fit() */
} ff_rows;

bool ff_rows_init(ff_rows *rows, const ff_timeline *timeline, const ff_script *script,
                  GError **error);
void ff_rows_clear(ff_rows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_rows, ff_rows_clear)

/* A row of these members, with their kind and total, and no title of its own. */
ff_row ff_row_make(const ff_rows *rows, const ff_step *step, size_t first_member, size_t count);

static inline bool ff_row_is_section(const ff_row *row)
{
    return row->step->kind == FF_STEP_SECTION;
}

static inline const ff_track *ff_row_track(const ff_rows *rows, const ff_row *row, uint32_t member)
{
    return &rows->timeline->tracks[rows->members[row->first_member + member]];
}

/* Clean, one line. */
char *ff_row_title(const ff_rows *rows, const ff_row *row);

/* For each bucket, the sum of the tracks' shares of it; several tracks may come to more than 1. */
void ff_row_shares(const ff_rows *rows, const ff_row *row, double *shares);

#endif
