#include "kind/timeline/text.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/units.h"

#include <inttypes.h>
#include <math.h>

/* A longer title pushes its own figures to the right, and does not pad every other row. */
#define WIDEST_TITLE 200

static size_t title_width(const ff_rows *rows)
{
    size_t width = 0;
    for (size_t i = 0; i < rows->count; i++) {
        g_autofree char *title = ff_row_title(rows, &rows->items[i]);
        size_t columns = ff_row_is_section(&rows->items[i]) ? 0 : ff_text_columns(title);
        if (columns <= WIDEST_TITLE)
            width = MAX(width, columns);
    }
    return width;
}

/* Writes a section's heading, or the start of any other row. True if figures are to follow. */
static bool write_title(const ff_rows *rows, const ff_row *row, size_t width, ff_output *output)
{
    g_autofree char *title = ff_row_title(rows, row);
    if (ff_row_is_section(row)) {
        ff_output_printf(output, "\n%s\n", title);
        return false;
    }
    size_t columns = ff_text_columns(title);
    ff_output_printf(output, "%s%*s", title, (int)(width - MIN(width, columns)), "");
    return true;
}

static ff_figure seconds_of(int64_t nanoseconds)
{
    return ff_show_fixed((double)nanoseconds / 1e9, 3);
}

void ff_write_totals(const ff_rows *rows, ff_output *output)
{
    int64_t largest = 0;
    for (size_t i = 0; i < rows->count; i++)
        largest = MAX(largest, rows->items[i].total);
    size_t width = title_width(rows);
    int digits = (int)strlen(ff_show_raw(&(ff_metric){0}, largest).text);
    int second_digits = (int)strlen(seconds_of(largest).text);
    for (size_t i = 0; i < rows->count; i++) {
        const ff_row *row = &rows->items[i];
        if (write_title(rows, row, width, output))
            ff_output_printf(output, "   %*" PRId64 "ns   %*ss\n", digits, row->total,
                             second_digits, seconds_of(row->total).text);
    }
}

/* There may be a hundred million of these, too many for printf(). */
static void append_share(GString *line, double share)
{
    int64_t hundredths = share > 0 ? llround(share * 100) : 0;
    g_string_append_c(line, ' ');
    if (hundredths >= 1000)
        g_string_append_printf(line, "%" PRId64, hundredths / 1000);
    g_string_append_c(line, (char)('0' + hundredths / 100 % 10));
    g_string_append_c(line, '.');
    g_string_append_c(line, (char)('0' + hundredths / 10 % 10));
    g_string_append_c(line, (char)('0' + hundredths % 10));
}

bool ff_write_timed(const ff_rows *rows, ff_output *output, GError **error)
{
    uint32_t buckets = rows->timeline->bucket_count;
    if ((uint64_t)rows->count * buckets > FF_MAX_TIMED_FIGURES)
        return FF_FAIL(
            error, FF_ERROR_LIMIT,
            "the timed text would have more than %u figures, which is the limit" FF_ADVICE
            "ask for fewer --buckets, or only for --totals and --timed",
            FF_MAX_TIMED_FIGURES);
    g_autofree double *shares = FF_NEW(double, buckets, error);
    if (!shares)
        return false;
    g_autoptr(GString) line = g_string_new(NULL);
    size_t width = title_width(rows);
    for (size_t i = 0; i < rows->count && !ff_output_failed(output); i++) {
        if (!write_title(rows, &rows->items[i], width, output))
            continue;
        ff_row_shares(rows, &rows->items[i], shares);
        g_string_truncate(line, 0);
        for (uint32_t bucket = 0; bucket < buckets; bucket++)
            append_share(line, shares[bucket]);
        g_string_append_c(line, '\n');
        ff_output_write(output, line->str, line->len);
    }
    return true;
}
