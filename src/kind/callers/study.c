#include "kind/callers/study.h"

#include "job/load.h"
#include "kind/callers/table.h"
#include "kind/flame/arrange.h"
#include "profile/function.h"
#include "transform/steps.h"

typedef struct {
    ff_study base;
    bool *chosen;                  /* by frame of the stacks shown */
    ff_profile *callers, *callees; /* only if there is to be a picture */
} callers_study;

static void clear(ff_study *study)
{
    callers_study *s = (callers_study *)study;
    g_free(s->chosen);
    ff_profile_unref(s->callers);
    ff_profile_unref(s->callees);
}

static bool check_usage(const ff_settings *settings, GError **error)
{
    if (!settings->function)
        return FF_FAIL(error, FF_ERROR_USAGE, "name the function with --function NAME");
    if (settings->style.order == FF_ORDER_TIME)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "callers have no order of time" FF_ADVICE
                       "use `flamefold render` with --focus");
    if (settings->view.reverse)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "--reverse would make callers and callees change places" FF_ADVICE
                       "`callers` shows both, so leave it out");
    return true;
}

static bool find_neighbours(callers_study *s, const char *name, GError **error)
{
    const ff_profile *shown = s->base.shown;
    s->callees = ff_callees_of(shown, name, error);
    if (!s->callees)
        return false;
    if (s->callees->columns[s->base.column].total == 0)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "%s has no %s to draw" FF_ADVICE "try another --metric", name,
                       shown->columns[s->base.column].metric.name);
    s->callers = ff_callers_of(shown, name, error);
    return s->callers != NULL;
}

static ff_study *study_inputs(const ff_job *job, ff_input *first, GError **error)
{
    (void)first;
    const char *name = job->settings->function;
    if (!check_usage(job->settings, error))
        return NULL;
    g_autoptr(ff_study) study = ff_study_new(&ff_kind_callers, job, sizeof(callers_study));
    callers_study *s = (callers_study *)study;
    int column = 0;
    ff_profile *shown = ff_load_shown(job, false, &column, error);
    if (!ff_study_show(study, shown, column))
        return NULL;
    s->chosen = ff_find_function(s->base.shown, name, error);
    if (!s->chosen) {
        g_prefix_error(error, "%s: ", s->base.shown->run.input);
        return NULL;
    }
    if (ff_job_wants(job, FF_FORM_PICTURE) && !find_neighbours(s, name, error))
        return NULL;
    return g_steal_pointer(&study);
}

static ff_report *tabulate(const ff_study *study, GError **error)
{
    const callers_study *s = (const callers_study *)study;
    int rows = ff_settings_rows(study->job->settings, 0);
    return ff_report_callers(s->base.shown, s->base.column, s->chosen, rows, error);
}

static ff_scene *arrange(const ff_study *study, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    const callers_study *s = (const callers_study *)study;
    ff_neighbourhood views = {.whole = s->base.shown, .callers = s->callers, .callees = s->callees};
    return ff_layout_callers(&views, s->base.column, style, measurer, error);
}

const ff_kind ff_kind_callers = {
    .name = "callers",
    .usage = {"INPUT... --function NAME",
              "show who calls a function and what it calls",
              {"flamefold callers prog.prof --function variable -o callers.png"}},
    .groups =
        FF_OPTIONS_OUTPUT | FF_READS_TREES | FF_DRAWS_TREES | FF_OPTIONS_ROWS | FF_OPTIONS_CALLERS,
    .forms = FF_FORM_TABLE | FF_FORM_PICTURE,
    .study = study_inputs,
    .clear = clear,
    .tabulate = tabulate,
    .arrange = arrange,
};
