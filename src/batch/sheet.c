#include "batch/sheet.h"

#include "base/text.h"
#include "batch/headline.h"
#include "kind/diff/study.h"
#include "kind/flame/present.h"
#include "kind/heap/study.h"
#include "kind/timeline/study.h"
#include "profile/summary.h"
#include "report/top.h"

static void add_output(const ff_desk *desk, const char *suffix, const ff_writer *writer,
                       ff_sheet *sheet)
{
    char *name = g_strconcat(desk->item->stem, ".", suffix, writer->extensions[0], NULL);
    g_ptr_array_add(sheet->outputs, name);
    bool is_image = strcmp(writer->name, "svg") == 0 || strcmp(writer->name, "png") == 0;
    if (is_image && !sheet->thumbnail)
        sheet->thumbnail = name;
}

/* Plans STEM.SUFFIX in each of the client's formats among `forms`, and as SVG if the index could
 * show none of those. Sets the job to make them. */
static ff_sheet *plan_sheet(const ff_desk *desk, ff_sheet_kind kind, const char *suffix,
                            unsigned forms)
{
    ff_sheet *sheet = ff_sheet_new(kind);
    desk->job->forms = FF_FORM_PICTURE;
    for (guint i = 0; i < desk->client->writers->len; i++) {
        const ff_writer *writer = desk->client->writers->pdata[i];
        if (!(writer->form & forms))
            continue;
        add_output(desk, suffix, writer, sheet);
        desk->job->forms |= writer->form;
    }
    if (!sheet->thumbnail)
        add_output(desk, suffix, ff_writer_usual(FF_FORM_PICTURE), sheet);
    return sheet;
}

/* Takes over `*sheet`, but only if it was written: no other may be listed. The result's table, if
 * it has one, becomes the sheet's. */
static bool store_sheet(const ff_desk *desk, ff_result *result, ff_sheet **sheet, GError **error)
{
    if (!desk->client->store(desk->job, result, *sheet, error))
        return false;
    if (result->report && result->report->tables->len)
        (*sheet)->table = g_steal_pointer(&result->report);
    g_ptr_array_add(desk->item->sheets, g_steal_pointer(sheet));
    return true;
}

/* A page's command line names the job's inputs, which must be only those that it shows. */
static bool present_profile(const ff_desk *desk, const ff_profile *shown, int column,
                            ff_result *result, GError **error)
{
    GStrv inputs = desk->job->inputs;
    desk->job->inputs = desk->item->runs;
    bool made = ff_present(desk->job, shown, column, result, error);
    desk->job->inputs = inputs;
    return made;
}

bool ff_sheet_of_profile(const ff_desk *desk, const ff_profile *shown, int column, GError **error)
{
    g_autofree char *suffix = ff_text_for_file_name(shown->columns[column].metric.name);
    g_autoptr(ff_sheet) sheet =
        plan_sheet(desk, FF_SHEET_PROFILE, suffix, FF_FORM_PICTURE | FF_FORM_HTML);
    sheet->summary = ff_profile_summary(shown, column);
    sheet->table =
        ff_report_top(shown, column, (ff_top_options){.limit = desk->job->settings->limit}, error);
    if (!sheet->table)
        return false;
    sheet->headline = ff_headline_of_profile(&shown->columns[column], sheet->table);
    g_auto(ff_result) result = {0};
    if (!present_profile(desk, shown, column, &result, error))
        return false;
    return store_sheet(desk, &result, &sheet, error);
}

bool ff_sheet_of_ruling(const ff_desk *desk, const ff_ruling *ruling, GError **error)
{
    g_autofree char *metric = ff_text_for_file_name(ruling->metric);
    g_autofree char *suffix = g_strconcat(metric, ".diff", NULL);
    g_autoptr(ff_sheet) sheet =
        plan_sheet(desk, FF_SHEET_DIFF, suffix, FF_FORM_PICTURE | FF_FORM_HTML);
    sheet->summary = ff_change_summary(&ruling->comparison);
    g_auto(ff_result) result = {0};
    if (!ff_present_comparison(desk->job, &ruling->comparison, desk->job->settings->limit, &result,
                               error))
        return false;
    sheet->headline = ff_headline_of_ruling(ruling, result.report);
    return store_sheet(desk, &result, &sheet, error);
}

bool ff_sheet_of_timeline(const ff_desk *desk, ff_input *input, GError **error)
{
    g_autoptr(ff_sheet) sheet = plan_sheet(desk, FF_SHEET_CHART, "timeline", FF_FORM_PICTURE);
    sheet->summary = g_strdup("timeline of the threads and of garbage collection");
    sheet->headline = (ff_headline){.metric = {"timeline"}};
    g_auto(ff_result) result = {0};
    result.scene = ff_timeline_default_picture(desk->job, input, desk->item->notices, error);
    if (!result.scene)
        return false;
    return store_sheet(desk, &result, &sheet, error);
}

bool ff_sheet_of_heap(const ff_desk *desk, ff_input *input, GError **error)
{
    g_autoptr(ff_sheet) sheet =
        plan_sheet(desk, FF_SHEET_CHART, "heap", FF_FORM_PICTURE | FF_FORM_HTML);
    g_auto(ff_result) result = {0};
    if (!ff_heap_default_result(desk->job, input, desk->item->notices, &result, error))
        return false;
    sheet->summary = g_strdup(g_array_index(result.report->facts, ff_fact, 0).text);
    sheet->headline = ff_headline_of_heap(result.report);
    return store_sheet(desk, &result, &sheet, error);
}
