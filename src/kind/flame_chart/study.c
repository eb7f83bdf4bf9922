#include "kind/flame_chart/study.h"

#include "export/calls.h"
#include "job/draw.h"
#include "kind/flame_chart/arrange.h"
#include "report/top.h"

#define ROWS_IN_HTML 20

typedef struct {
    const ff_profile *profile;
    int column;
    ff_order order;
} subject;

static ff_scene *lay_out(const void *data, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    const subject *s = data;
    return ff_layout_flame_chart(s->profile, s->column, &s->order, style, measurer, error);
}

static ff_scene *draw(ff_job *job, const ff_profile *shown, int column, GError **error)
{
    subject s = {.profile = shown, .column = column};
    ff_scene *scene = NULL;
    if (ff_order_init(&s.order, shown, column, error))
        scene = ff_job_draw(job, lay_out, &s, error);
    ff_order_clear(&s.order);
    return scene;
}

static bool write_trace(void *data, ff_form form, ff_output *output, GError **error)
{
    (void)form;
    const ff_result *result = data;
    return ff_write_calls(result->profile, result->column, output, error);
}

bool ff_present_flame_chart(ff_job *job, const ff_profile *shown, int column, ff_result *result,
                            GError **error)
{
    if (!shown->sequence)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "--order time is for the flame chart of one recording" FF_ADVICE
                       "leave it out here");
    result->profile = ff_profile_ref(shown);
    result->column = column;
    result->streamed = (ff_streamed){.write = write_trace, .data = result};
    if (ff_job_wants(job, FF_FORM_HTML)) {
        result->report =
            ff_report_top(shown, column, (ff_top_options){.limit = ROWS_IN_HTML}, error);
        if (!result->report)
            return false;
    }
    if (!ff_job_wants(job, FF_FORM_PICTURE | FF_FORM_HTML))
        return true;
    result->scene = draw(job, shown, column, error);
    return result->scene != NULL;
}
