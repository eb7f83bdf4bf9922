/* What the tables of functions share: their rows' JSON, and their columns. */
#ifndef FF_REPORT_ROWS_H
#define FF_REPORT_ROWS_H

#include "blame/finding.h"
#include "profile/groups.h"
#include "profile/summary.h"
#include "report/report.h"

typedef struct {
    const ff_profile *profile;
    ff_groups groups;
    uint32_t *next_frame;           /* by frame: the next of its group, or FF_NONE */
    ff_cost *costs[FF_MAX_COLUMNS]; /* by column and group */
    int64_t *blame; /* by group, then by part, in the column shown; NULL until it is asked for */
} ff_functions;

bool ff_functions_init(ff_functions *functions, const ff_profile *profile, ff_group_by by,
                       GError **error);
bool ff_functions_blame(ff_functions *functions, int column, GError **error);
void ff_functions_clear(ff_functions *functions);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_functions, ff_functions_clear)

static inline int ff_descending(int64_t a, int64_t b)
{
    return (a < b) - (a > b);
}

/* By full name, module and source location: the order of rows whose figures are equal. */
int ff_functions_compare(const ff_functions *functions, uint32_t a, uint32_t b);

/* {"module", "name", "full_name", "sources", "relative_sources"} */
json_t *ff_row_new(const ff_functions *functions, uint32_t group);

/* {"self", "total"} */
json_t *ff_row_cost(const ff_metric *metric, ff_cost cost);

/* {NAME: {"self", "total"}} for the metrics from column `first` on: 0, or a pair's offset. */
json_t *ff_row_metrics(const ff_functions *functions, uint32_t group, ff_cost *const *costs,
                       int first);

/* Adds "self" and "total" for `column`, and "metrics", from `costs`. */
void ff_row_add_costs(json_t *row, const ff_functions *functions, uint32_t group,
                      ff_cost *const *costs, int column);

/* ff_row_new(), with those; and with "own" and "blame" after ff_functions_blame(). */
json_t *ff_row_with_costs(const ff_functions *functions, uint32_t group, ff_cost *const *costs,
                          int column);

/* Makes "PROGRAM: summary" the report's first line. */
void ff_report_title(ff_report *report, const ff_run *run, const char *summary);

/* A report with the metric, its "total", and a first line that says what is shown. */
ff_report *ff_profile_report(const ff_profile *profile, int column);

/* The same, headed by the profile's findings, which it leaves in `findings`. */
ff_report *ff_findings_report(const ff_profile *profile, int column, ff_findings *findings,
                              GError **error);

/* How many of `count` rows to show. If not all, a note says so. */
size_t ff_limit_rows(ff_report *report, size_t count, int limit);

/* A row's `key`, "self" or "total", as an amount and as a share of the column. */
void ff_add_cost_fields(ff_report *report, ff_table *table, const ff_column *weights,
                        const char *heading, const char *key);

/* The name columns; and after them the other metrics' `part`, "self" or "total", and the sources.
 */
void ff_add_name_fields(ff_report *report, ff_table *table, const ff_profile *profile);
void ff_add_other_fields(ff_report *report, ff_table *table, const ff_profile *profile, int column,
                         const char *part);

#endif
