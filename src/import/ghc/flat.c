#include "import/ghc/flat.h"

#include "import/ghc/ghc.h"
#include "import/ghc/tree.h"

static bool next_row(const ff_ghc_heading *heading, ff_bytes *table, ff_ghc_row *row)
{
    while (table->length)
        if (ff_ghc_parse_row(heading, ff_bytes_split(table, '\n'), row))
            return true;
    return false;
}

bool ff_ghc_flat_is_cut(const ff_ghc_heading *heading, ff_bytes table, const ff_run *run,
                        bool bytes_are_words)
{
    ff_ghc_row row = {0};
    ff_bytes last = table;
    bool after_row = false;
    bool is_row = true;
    for (ff_bytes rest = table; rest.length;) {
        last = ff_bytes_split(&rest, '\n');
        after_row = is_row;
        is_row = ff_ghc_parse_row(heading, last, &row);
        if (ff_bytes_starts(ff_bytes_trim(last), "indiv"))
            return true;
    }
    /* A count of bytes that lost its last digits still parses, but no longer fits its share. */
    if (is_row)
        return heading->has_exact && !bytes_are_words &&
               1000 * ff_share(row.exact[FF_GHC_ALLOC], run->total_alloc) <
                   row.own[FF_GHC_ALLOC] - 1;
    /* Unlike the text around a quotation, a row has its module under the heading. */
    return after_row && last.length > heading->module_start &&
           last.data[heading->module_start - 1] == ' ' &&
           g_ascii_isupper(last.data[heading->module_start]);
}

static uint32_t node_of_row(ff_profile *profile, uint32_t main, const ff_ghc_row *row,
                            GError **error)
{
    if (ff_bytes_is(row->label, "MAIN") && ff_bytes_is(row->module, "MAIN"))
        return main;
    return ff_profile_child(profile, main, ff_ghc_row_frame(profile, row, error), error);
}

static bool fill_column(ff_profile *profile, const ff_ghc_heading *heading, ff_bytes table,
                        int column, int64_t total, GError **error)
{
    ff_column *weights = &profile->columns[column];
    ff_ghc_row row;
    double listed = 0;
    for (ff_bytes rest = table; next_row(heading, &rest, &row);)
        listed += row.own[column];

    /* Rounding the running sum keeps the rows' errors from adding up. */
    double per_share = (double)total / MAX(listed, 1000);
    double shares_so_far = 0;
    uint32_t main = ff_ghc_main_node(profile, error);
    if (main == FF_NONE)
        return false;
    for (ff_bytes rest = table; next_row(heading, &rest, &row);) {
        shares_so_far += row.own[column];
        double reached = shares_so_far * per_share + 0.5;
        int64_t estimate = (reached < (double)total ? (int64_t)reached : total) - weights->total;
        if (!ff_profile_add(profile, node_of_row(profile, main, &row, error), column,
                            weights->metric.estimated ? estimate : row.exact[column], error))
            return false;
    }
    if (weights->total >= total)
        return true;
    uint32_t rest = ff_frames_add_synthetic(&profile->frames, "(not listed)", error);
    return ff_profile_add(profile, ff_profile_child(profile, main, rest, error), column,
                          total - weights->total, error);
}

bool ff_ghc_flat_read(ff_profile *profile, const ff_ghc_heading *heading, ff_bytes table,
                      bool bytes_are_words, GError **error)
{
    if (!ff_ghc_add_metrics(profile, FF_GHC_ALLOC + 1, error))
        return false;
    profile->columns[FF_GHC_TIME].metric.estimated = !heading->has_exact;
    profile->columns[FF_GHC_ALLOC].metric.estimated = !heading->has_exact || bytes_are_words;
    return fill_column(profile, heading, table, FF_GHC_TIME, profile->run.total_ticks, error) &&
           fill_column(profile, heading, table, FF_GHC_ALLOC, profile->run.total_alloc, error);
}
