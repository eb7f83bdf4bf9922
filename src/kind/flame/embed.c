#include "kind/flame/embed.h"

#include "base/text.h"
#include "embed/payload.h"
#include "job/load.h"
#include "transform/copier.h"

/* Notices about the input start with its path, which names the sender's folders. */
static ff_notices *shareable_notices(const ff_profile *profile)
{
    g_autoptr(ff_notices) discreet = ff_notices_discreet(profile->notices);
    g_autofree char *name = g_path_get_basename(profile->run.input);
    for (guint i = 0; i < discreet->len; i++) {
        ff_notice *notice = discreet->pdata[i];
        ff_bytes rest = ff_bytes_of(notice->text);
        if (!ff_bytes_take(&rest, profile->run.input))
            continue;
        char *text = g_strconcat(name, rest.data, NULL);
        g_free(notice->text);
        notice->text = text;
    }
    return g_steal_pointer(&discreet);
}

/* A profile like that of ff_apply_views() that no one else shares, so that it can be changed. */
static ff_profile *shareable(const ff_profile *profile, int column, const ff_view *view,
                             GError **error)
{
    g_autoptr(ff_profile) shown = ff_apply_views(profile, column, view, error);
    if (!shown)
        return NULL;
    ff_profile *copy = ff_profile_copy(shown, error);
    if (!copy)
        return NULL;
    g_ptr_array_unref(copy->notices);
    copy->notices = shareable_notices(shown);
    return copy;
}

/* Leaves in the run only what the heading shows. */
static void describe_as_drawn(ff_run *run, const ff_style *style)
{
    char *title = style->title ? ff_text_line(style->title) : ff_run_title(run);
    g_free(run->program);
    run->program = title;
    if (!style->subtitle)
        return;
    g_clear_pointer(&run->arguments, g_strfreev);
    g_clear_pointer(&run->runtime_arguments, g_strfreev);
}

/* These views would treat a function's lines one by one, and so keep what the picture has not. */
static bool needs_merged_lines(const ff_view *view)
{
    return view->zoom || view->min_percent > 0;
}

static GBytes *payload_of(const ff_job *job, const ff_profile *profile, int column, ff_view view,
                          GError **error)
{
    if (view.lines == FF_LINES_AS_SOURCES || !needs_merged_lines(&view))
        view.lines = FF_LINES_KEPT;
    g_autoptr(ff_profile) stored = shareable(profile, column, &view, error);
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
    view.hide_patterns = true;
    *payload = payload_of(job, profile, column, view, error);
    if (!*payload)
        return NULL;
    return shareable(profile, column, &view, error);
}

bool ff_refuse_embedding(const char *picture, GError **error)
{
    return FF_FAIL(error, FF_ERROR_USAGE,
                   "--embed is for the flame graph of one profile, and this is a %s" FF_ADVICE
                   "leave it out",
                   picture);
}
