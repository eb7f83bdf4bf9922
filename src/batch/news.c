#include "batch/news.h"

#include <math.h>

/* A comparison comes right after its metric's own sheet, and says all that that does. */
static bool is_superseded(const ff_item *item, guint place)
{
    if (place + 1 == item->sheets->len)
        return false;
    const ff_sheet *sheet = item->sheets->pdata[place];
    const ff_sheet *next = item->sheets->pdata[place + 1];
    return sheet->kind == FF_SHEET_PROFILE && next->kind == FF_SHEET_DIFF;
}

static bool has_changed(const ff_item *item)
{
    for (guint i = 0; i < item->sheets->len; i++)
        if (((const ff_sheet *)item->sheets->pdata[i])->headline.changed)
            return true;
    return false;
}

static void add_rows(ff_news *news, const ff_item *item, guint number)
{
    guint ranked_before = news->ranked->len;
    for (guint i = 0; i < item->sheets->len; i++) {
        const ff_sheet *sheet = item->sheets->pdata[i];
        if (is_superseded(item, i) || (sheet->kind == FF_SHEET_CHART && i > 0))
            continue;
        /* An input with an error is listed as that, and never also as one that is in order. */
        if (item->status == FF_ITEM_ERROR && !sheet->headline.over_limit)
            continue;
        ff_news_row row = {item, number, sheet};
        if (sheet->kind != FF_SHEET_DIFF || sheet->headline.changed)
            g_array_append_val(news->ranked, row);
    }
    if (news->ranked->len == ranked_before && item->status == FF_ITEM_OK)
        g_array_append_val(news->unchanged, number);
}

static int urgency_of(const ff_sheet *sheet)
{
    if (sheet->headline.over_limit)
        return 2;
    return sheet->kind == FF_SHEET_DIFF ? 1 : 0;
}

static int compare_rows(const void *first, const void *second)
{
    const ff_sheet *a = ((const ff_news_row *)first)->sheet;
    const ff_sheet *b = ((const ff_news_row *)second)->sheet;
    if (urgency_of(a) != urgency_of(b))
        return urgency_of(b) - urgency_of(a);
    if (fabs(a->headline.growth) == fabs(b->headline.growth))
        return 0;
    return fabs(a->headline.growth) > fabs(b->headline.growth) ? -1 : 1;
}

static const char *profiles_word(unsigned count)
{
    return count == 1 ? "profile" : "profiles";
}

static char *gate_verdict(const ff_batch *batch, const ff_news *news)
{
    char limit[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(limit, sizeof limit, "%g", batch->limit);
    unsigned failed = ff_batch_count(batch, FF_OUTCOME_FAILED);
    unsigned compared = failed + ff_batch_count(batch, FF_OUTCOME_PASSED);
    if (failed)
        return g_strdup_printf("Failed: %u of %u %s grew by more than the limit of %s%%", failed,
                               compared, profiles_word(compared), limit);
    if (news->is_bad)
        return g_strdup_printf("Error: not everything could be held to the limit of %s%%", limit);
    return g_strdup_printf("Passed: %u %s within the growth limit of %s%%", compared,
                           profiles_word(compared), limit);
}

static char *verdict_without_gate(const ff_batch *batch, const ff_news *news)
{
    unsigned drawn = 0;
    unsigned compared = 0;
    unsigned changed = 0;
    for (guint i = 0; i < batch->items->len; i++) {
        const ff_item *item = batch->items->pdata[i];
        if (item->status != FF_ITEM_OK)
            continue;
        drawn++;
        if (item->baseline_totals)
            compared++;
        if (has_changed(item))
            changed++;
    }
    const char *start = news->is_bad ? "Error: not everything could be done; " : "";
    if (compared == 0)
        return g_strdup_printf("%s%u %s, compared with no baseline", start, drawn,
                               profiles_word(drawn));
    return g_strdup_printf("%s%u of %u %s changed; no limit is set", start, changed, compared,
                           profiles_word(compared));
}

static const char *caveat_of(const ff_batch *batch, const ff_news *news)
{
    for (guint i = 0; i < batch->items->len; i++)
        if (((const ff_item *)batch->items->pdata[i])->rests_on_one_run)
            return "With one run a side, a gate on time cannot tell the machine from the code. "
                   "Gate on an exact metric, or give five runs of each with --repeats.";
    for (guint i = 0; i < news->ranked->len; i++)
        if (ff_news_row_at(news->ranked, i)->sheet->headline.is_of_repeats)
            return "Before and after are means of the runs. The change counts only what is "
                   "significant, and so leaves out chance differences in the machine's speed.";
    return NULL;
}

ff_news ff_news_of(const ff_batch *batch)
{
    ff_news news = {.tally = ff_batch_tally(batch),
                    .ranked = g_array_new(FALSE, FALSE, sizeof(ff_news_row)),
                    .unchanged = g_array_new(FALSE, FALSE, sizeof(guint)),
                    .errors = g_ptr_array_new(),
                    .damaged = g_ptr_array_new(),
                    .skipped = g_ptr_array_new()};
    for (guint i = 0; i < batch->items->len; i++) {
        ff_item *item = batch->items->pdata[i];
        add_rows(&news, item, i);
        if (item->status == FF_ITEM_ERROR)
            g_ptr_array_add(news.errors, item);
        else if (ff_notices_damage(item->notices))
            g_ptr_array_add(news.damaged, item);
        else if (item->status == FF_ITEM_SKIPPED)
            g_ptr_array_add(news.skipped, item);
    }
    g_array_sort(news.ranked, compare_rows);
    news.caveat = caveat_of(batch, &news);
    news.is_bad = batch->problem || news.errors->len || ff_batch_count(batch, FF_OUTCOME_FAILED);
    if (ff_batch_is_gated(batch))
        news.verdict = gate_verdict(batch, &news);
    else
        news.verdict = verdict_without_gate(batch, &news);
    return news;
}

void ff_news_clear(ff_news *news)
{
    g_free(news->verdict);
    g_free(news->tally);
    g_array_unref(news->ranked);
    g_array_unref(news->unchanged);
    g_ptr_array_unref(news->errors);
    g_ptr_array_unref(news->damaged);
    g_ptr_array_unref(news->skipped);
}

const char *ff_news_mark(const ff_batch *batch, const ff_news_row *row)
{
    ff_outcome outcome = ff_item_outcome(row->item);
    if (row->sheet->headline.over_limit)
        return "over the limit";
    if (ff_notices_damage(row->item->notices))
        return "damaged";
    if (outcome == FF_OUTCOME_NEW)
        return "new";
    if (outcome == FF_OUTCOME_UNGATED && ff_batch_is_gated(batch))
        return "not gated";
    return "";
}
