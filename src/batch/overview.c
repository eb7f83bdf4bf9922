#include "batch/overview.h"

#include "profile/heap.h"

#include <math.h>

#define MARK_WITHIN_BYTES 512

bool ff_overview_is_at(const ff_overview *overview, const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(ff_input) input = ff_input_open(path, NULL, NULL);
    if (!input)
        return false;
    ff_bytes head = ff_input_peek(input, MARK_WITHIN_BYTES);
    head.length = MIN(head.length, MARK_WITHIN_BYTES);
    return ff_bytes_find(head, overview->mark) != NULL;
}

static const ff_picture *picture_at(const ff_item *item, guint place)
{
    return item->pictures->pdata[place];
}

/* A comparison comes right after its metric's own picture, and says all that that does. So does a
 * heap chart after the picture of its peak. */
static bool is_superseded(const ff_item *item, guint place)
{
    const ff_picture *picture = picture_at(item, place);
    if (place + 1 == item->pictures->len || picture->role != FF_PICTURE_PROFILE)
        return false;
    ff_picture_role next = picture_at(item, place + 1)->role;
    return next == FF_PICTURE_DIFF ||
           (next == FF_PICTURE_CHART && strcmp(picture->subject, FF_LIVE) == 0);
}

/* Each metric has one picture that stands for it. A chart stands for an input that has no other. */
static bool is_ranked(const ff_item *item, guint place)
{
    if (picture_at(item, place)->role == FF_PICTURE_CHART)
        return place == 0 || is_superseded(item, place - 1);
    return !is_superseded(item, place);
}

static bool has_changed(const ff_item *item)
{
    for (guint i = 0; i < item->pictures->len; i++)
        if (((const ff_picture *)item->pictures->pdata[i])->headline.changed)
            return true;
    return false;
}

static void add_rows(ff_ranking *ranking, const ff_item *item, guint number)
{
    guint ranked_before = ranking->rows->len;
    for (guint i = 0; i < item->pictures->len; i++) {
        const ff_picture *picture = item->pictures->pdata[i];
        if (!is_ranked(item, i))
            continue;
        /* An input with an error is listed as that, and never also as one that is in order. */
        if (item->status == FF_ITEM_ERROR && !picture->headline.over_limit)
            continue;
        ff_ranked_row row = {item, number, picture, i};
        if (picture->role != FF_PICTURE_DIFF || picture->headline.changed)
            g_array_append_val(ranking->rows, row);
    }
    if (ranking->rows->len == ranked_before && item->status == FF_ITEM_OK)
        g_array_append_val(ranking->unchanged, number);
}

static int urgency_of(const ff_picture *picture)
{
    if (picture->headline.over_limit)
        return 4;
    if (picture->role != FF_PICTURE_DIFF)
        return 0;
    if (picture->headline.growth == 0)
        return 2;
    return picture->headline.growth > 0 ? 3 : 1;
}

static int compare_pictures(const ff_picture *a, const ff_picture *b)
{
    if (urgency_of(a) != urgency_of(b))
        return urgency_of(b) - urgency_of(a);
    if (fabs(a->headline.growth) == fabs(b->headline.growth))
        return 0;
    return fabs(a->headline.growth) > fabs(b->headline.growth) ? -1 : 1;
}

static int compare_rows(const void *a, const void *b)
{
    return compare_pictures(((const ff_ranked_row *)a)->picture,
                            ((const ff_ranked_row *)b)->picture);
}

const ff_picture *ff_leading_picture(const ff_item *item)
{
    const ff_picture *leader = NULL;
    for (guint i = 0; i < item->pictures->len; i++) {
        const ff_picture *picture = picture_at(item, i);
        if (!is_ranked(item, i))
            continue;
        bool is_better = leader && picture->findings.count > 0 &&
                         (leader->findings.count == 0 || compare_pictures(picture, leader) < 0);
        if (!leader || is_better)
            leader = picture;
    }
    return leader;
}

static const char *profiles_word(unsigned count)
{
    return count == 1 ? "profile" : "profiles";
}

static ff_figure show_limit(double percent)
{
    ff_figure figure;
    g_ascii_formatd(figure.text, sizeof figure.text, "%g", percent);
    return figure;
}

/* `kind` stands before "limit". */
static char *name_limit(const ff_batch *batch, const char *kind, unsigned profiles)
{
    if (batch->has_own_limits)
        return g_strdup_printf(profiles == 1 ? "its %slimit" : "their %slimits", kind);
    return g_strdup_printf("the %slimit of %s%%", kind, show_limit(batch->limit).text);
}

static char *gate_verdict(const ff_batch *batch, const ff_ranking *ranking)
{
    unsigned failed = ff_batch_count(batch, FF_OUTCOME_FAILED);
    unsigned compared = failed + ff_batch_count(batch, FF_OUTCOME_PASSED);
    if (failed) {
        g_autofree char *limit = name_limit(batch, "", failed);
        return g_strdup_printf("Failed: %u of %u %s grew by more than %s", failed, compared,
                               profiles_word(compared), limit);
    }
    if (ranking->is_bad) {
        g_autofree char *limit = name_limit(batch, "", 1);
        return g_strconcat("Error: not everything could be held to ", limit, NULL);
    }
    g_autofree char *limit = name_limit(batch, "growth ", compared);
    return g_strdup_printf("Passed: %u %s within %s", compared, profiles_word(compared), limit);
}

static char *verdict_without_gate(const ff_batch *batch, const ff_ranking *ranking)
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
    const char *start = ranking->is_bad ? "Error: not everything could be done; " : "";
    if (compared == 0)
        return g_strdup_printf("%s%u %s, compared with no baseline", start, drawn,
                               profiles_word(drawn));
    return g_strdup_printf("%s%u of %u %s changed; no limit is set", start, changed, compared,
                           profiles_word(compared));
}

static const char *caveat_of(const ff_batch *batch, const ff_ranking *ranking)
{
    for (guint i = 0; i < batch->items->len; i++)
        if (((const ff_item *)batch->items->pdata[i])->rests_on_one_run)
            return "With one run a side, a gate on time cannot tell the machine from the code. "
                   "Gate on an exact metric, or give five runs of each with --repeats.";
    for (guint i = 0; i < ranking->rows->len; i++)
        if (ff_ranked_row_at(ranking->rows, i)->picture->headline.is_of_repeats)
            return "Before and after are means of the runs. The change counts only what is "
                   "significant, and so leaves out chance differences in the machine's speed.";
    return NULL;
}

ff_ranking ff_ranking_of(const ff_batch *batch)
{
    ff_ranking ranking = {.tally = ff_batch_tally(batch),
                          .rows = g_array_new(FALSE, FALSE, sizeof(ff_ranked_row)),
                          .unchanged = g_array_new(FALSE, FALSE, sizeof(guint)),
                          .errors = g_ptr_array_new(),
                          .damaged = g_ptr_array_new(),
                          .skipped = g_ptr_array_new()};
    for (guint i = 0; i < batch->items->len; i++) {
        ff_item *item = batch->items->pdata[i];
        add_rows(&ranking, item, i);
        if (item->status == FF_ITEM_ERROR)
            g_ptr_array_add(ranking.errors, item);
        else if (ff_notices_damage(item->notices))
            g_ptr_array_add(ranking.damaged, item);
        else if (item->status == FF_ITEM_SKIPPED)
            g_ptr_array_add(ranking.skipped, item);
    }
    g_array_sort(ranking.rows, compare_rows);
    ranking.caveat = caveat_of(batch, &ranking);
    ranking.is_bad =
        batch->problem || ranking.errors->len || ff_batch_count(batch, FF_OUTCOME_FAILED);
    if (ff_batch_is_gated(batch))
        ranking.verdict = gate_verdict(batch, &ranking);
    else
        ranking.verdict = verdict_without_gate(batch, &ranking);
    return ranking;
}

void ff_ranking_clear(ff_ranking *ranking)
{
    g_free(ranking->verdict);
    g_free(ranking->tally);
    g_array_unref(ranking->rows);
    g_array_unref(ranking->unchanged);
    g_ptr_array_unref(ranking->errors);
    g_ptr_array_unref(ranking->damaged);
    g_ptr_array_unref(ranking->skipped);
}

ff_figure ff_ranking_mark(const ff_batch *batch, const ff_ranked_row *row)
{
    const ff_item *item = row->item;
    ff_outcome outcome = ff_item_outcome(item);
    bool is_over = row->picture->headline.over_limit;
    if (!is_over && ff_notices_damage(item->notices))
        return (ff_figure){"damaged"};
    if (outcome == FF_OUTCOME_NEW)
        return (ff_figure){"new"};
    if (outcome == FF_OUTCOME_UNGATED)
        return ff_batch_is_gated(batch) ? (ff_figure){"not gated"} : (ff_figure){""};
    if (!batch->has_own_limits)
        return is_over ? (ff_figure){"over the limit"} : (ff_figure){""};
    ff_figure mark;
    g_snprintf(mark.text, sizeof mark.text, "%s its limit of %s%%", is_over ? "over" : "within",
               show_limit(item->limit).text);
    return mark;
}
