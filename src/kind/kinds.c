#include "kind/kinds.h"

#include "job/snapshot_folder.h"
#include "kind/callers/study.h"
#include "kind/diff/study.h"
#include "kind/flame/study.h"
#include "kind/flame_chart/study.h"
#include "kind/heap/study.h"
#include "kind/latency/study.h"
#include "kind/timeline/study.h"
#include "kind/trend/study.h"

const ff_kind *const ff_kinds[] = {
    &ff_kind_flame, &ff_kind_flame_chart, &ff_kind_callers,  &ff_kind_diff, &ff_kind_trend,
    &ff_kind_heap,  &ff_kind_latency,     &ff_kind_timeline, NULL,
};

bool ff_kind_suits(const ff_kind *kind, unsigned contents)
{
    return kind->needs && (contents & kind->needs) == kind->needs && !(contents & kind->yields_to);
}

/* Such an option says how to draw, where the others say what. */
static bool is_for_drawing(const ff_option *option)
{
    return (option->group & FF_OPTIONS_FLAME) || option->offset == FF_SETTING(view.min_percent);
}

static bool obeys(const ff_kind *kind, const ff_option *option)
{
    return ((option->group | option->also) & (kind->groups | FF_OPTIONS_LIBRARY)) != 0;
}

static bool shows_what_is_asked(const ff_kind *kind, const ff_settings *settings)
{
    for (char **given = settings->given; given && *given; given += 2) {
        const ff_option *option = ff_option_find(given[0]);
        if (!obeys(kind, option) && !is_for_drawing(option))
            return false;
    }
    return true;
}

/* An option that only stacks obey asks for a flame graph. If the input has none, its reader says
 * how to record some. */
static const ff_kind *kind_for(unsigned contents, const ff_settings *settings)
{
    for (const ff_kind *const *kind = ff_kinds; *kind; kind++)
        if (ff_kind_suits(*kind, contents) && shows_what_is_asked(*kind, settings))
            return *kind;
    return &ff_kind_flame;
}

static void warn_of_idle_options(const ff_job *job, const ff_kind *kind)
{
    g_autoptr(ff_notices) notices = ff_notices_new();
    for (char **given = job->settings->given; given && *given; given += 2) {
        const ff_option *option = ff_option_find(given[0]);
        if (!obeys(kind, option) && is_for_drawing(option))
            ff_notices_add(notices, FF_NOTICE_WARNING,
                           "--%s is for flame graphs, and has no effect on a %s chart" FF_ADVICE
                           "--metric asks for a flame graph",
                           option->name, kind->name);
    }
    ff_job_warn(job, notices);
}

ff_study *ff_study_inputs(const ff_job *job, GError **error)
{
    if (job->settings->style.order == FF_ORDER_TIME || ff_job_wants(job, FF_FORM_TRACE))
        return ff_kind_flame_chart.study(job, NULL, error);
    if (job->inputs[1])
        return ff_kind_flame.study(job, NULL, error);
    if (ff_holds_snapshots(job, job->inputs[0]))
        return kind_for(FF_HOLDS_CENSUSES, job->settings)->study(job, NULL, error);

    g_autoptr(ff_input) input = ff_job_open(job, job->inputs[0], error);
    unsigned contents;
    if (!input || !ff_contents_of(input, &job->settings->import, FF_HOLDS_STACKS, &contents, error))
        return NULL;
    const ff_kind *kind = kind_for(contents, job->settings);
    warn_of_idle_options(job, kind);
    ff_study *study = kind->study(job, input, error);
    if (study)
        g_ptr_array_add(study->inputs, g_steal_pointer(&input));
    return study;
}

ff_study *ff_study_profile(const ff_job *job, const ff_profile *profile, int column, ff_view view,
                           GError **error)
{
    if (job->settings->style.order == FF_ORDER_TIME)
        return ff_study_flame_chart(job, profile, column, view, error);
    return ff_study_flame(job, profile, column, view, error);
}
