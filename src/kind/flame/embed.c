#include "kind/flame/embed.h"

#include "base/text.h"
#include "embed/payload.h"
#include "job/load.h"
#include "transform/copier.h"

/* Leaves in the run only what the heading shows. */
static void describe_as_drawn(ff_run *run, const ff_style *style)
{
    char *title = style->title ? ff_text_line(style->title) : ff_run_title(run);
    g_free(run->program);
    run->program = title;
    if (style->command_line && !style->subtitle)
        return;
    g_clear_pointer(&run->arguments, g_strfreev);
    g_clear_pointer(&run->runtime_arguments, g_strfreev);
}

/* These views would treat a function's lines one by one, and so keep what the picture has not. */
static bool needs_merged_lines(const ff_view *view)
{
    return view->zoom || view->min_percent > 0 || view->then;
}

static GBytes *payload_of(const ff_job *job, const ff_profile *profile, int column, ff_view view,
                          GError **error)
{
    if (view.lines == FF_LINES_AS_SOURCES || !needs_merged_lines(&view))
        view.lines = FF_LINES_KEPT;
    g_autoptr(ff_profile) shown = ff_apply_views(profile, column, &view, error);
    if (!shown)
        return NULL;
    g_autoptr(ff_profile) stored = ff_profile_copy(shown, error);
    if (!stored)
        return NULL;
    stored->default_column = column;
    describe_as_drawn(&stored->run, &job->settings->style);
    return ff_payload_pack(stored, error);
}

ff_profile *ff_embed(const ff_job *job, const ff_profile *profile, int column, ff_view view,
                     GBytes **payload, GError **error)
{
    view.one_metric = false;
    *payload = payload_of(job, profile, column, view, error);
    if (!*payload)
        return NULL;
    return ff_apply_views(profile, column, &view, error);
}

bool ff_refuse_embedding(const char *picture, GError **error)
{
    return FF_FAIL(error, FF_ERROR_USAGE,
                   "--embed is for the flame graph of one profile, and this is a %s" FF_ADVICE
                   "leave it out",
                   picture);
}
