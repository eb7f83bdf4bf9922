#include "layout/flame/describe.h"

#include "base/text.h"
#include "profile/groups.h"
#include "profile/short_name.h"

#define LONGEST_PATH 48

void ff_describe_run(ff_heading *heading, const ff_profile *profile, int column,
                     const ff_style *style, const ff_notices *notices)
{
    ff_heading_of_run(heading, style, &profile->run, notices, column);
    heading->summary = ff_profile_summary(profile, column);
    if (profile->run.others_summed)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, "The sum of %d profiles.",
                       profile->run.others_summed + 1);
    if (profile->columns[column].metric.estimated)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, FF_ESTIMATE_CAVEAT);
}

static bool has_other_definitions(const ff_profile *profile, const ff_frame *function)
{
    for (uint32_t i = 0; i < profile->frames.count; i++) {
        const ff_frame *frame = &profile->frames.items[i];
        if (ff_same_function(frame, function) && strcmp(frame->source, function->source) != 0)
            return true;
    }
    return false;
}

/* Of the definitions that share the function's name, the one with the most self cost. */
static const ff_frame *hottest_definition(const ff_profile *profile, int column,
                                          const ff_frame *function, GError **error)
{
    g_auto(ff_groups) groups = {0};
    if (!ff_groups_init(&groups, profile, FF_BY_SOURCE, 0, error))
        return NULL;
    g_autofree ff_cost *costs = ff_group_rough_costs(&groups, profile, column, INT64_MAX, error);
    if (!costs)
        return NULL;
    int64_t most = 0;
    for (uint32_t group = 0; group < groups.keys.count; group++) {
        const ff_frame *frame = ff_group_frame(&groups, profile, group);
        if (costs[group].self > most && ff_same_function(frame, function)) {
            function = frame;
            most = costs[group].self;
        }
    }
    return function;
}

/* A long path keeps its last folders. */
static char *brief_path(ff_bytes file)
{
    g_autofree char *text = g_strndup(file.data, file.length);
    const char *rest = text;
    while (strlen(rest) > LONGEST_PATH && strpbrk(rest + 1, "/\\"))
        rest = strpbrk(rest + 1, "/\\");
    g_autofree char *line = ff_text_line(rest);
    return g_strconcat(rest == text ? "" : FF_ELLIPSIS, line, NULL);
}

/* Says where the function is, as far as that is known and its name does not say so. */
static bool append_location(GString *detail, const ff_profile *profile, int column,
                            const ff_frame *function, const char *name, GError **error)
{
    bool is_ambiguous = has_other_definitions(profile, function);
    if (is_ambiguous)
        function = hottest_definition(profile, column, function, error);
    if (!function)
        return false;
    if (function->location.line) {
        g_autofree char *path = brief_path(function->location.file);
        g_string_append_printf(detail, "%s at %s:%u", is_ambiguous ? ", chiefly" : "", path,
                               function->location.line);
    } else if (!is_ambiguous && !strstr(name, function->module)) {
        g_string_append_printf(detail, " in %s", function->module);
    }
    return true;
}

/* A script's full name holds the location, which the heading gives anyway. */
static char *name_for_heading(const ff_frame *frame)
{
    if (frame->location.line && strstr(frame->full, frame->source))
        return ff_title_name(frame->name);
    return ff_title_name(frame->full);
}

bool ff_describe_hottest(ff_heading *heading, const ff_profile *profile, int column,
                         const ff_frame **hottest, GError **error)
{
    int64_t self;
    if (!ff_hottest_function(profile, column, hottest, &self, error))
        return false;
    if (!*hottest)
        return true;
    const ff_column *weights = &profile->columns[column];
    heading->lead = g_strdup("Most self cost:");
    heading->lead_name = name_for_heading(*hottest);
    g_autoptr(GString) detail = g_string_new(NULL);
    g_string_printf(detail, "%s (%s)", ff_show_share(ff_share(self, weights->total)).text,
                    ff_show_amount(&weights->metric, self).text);
    if (!append_location(detail, profile, column, *hottest, heading->lead_name, error))
        return false;
    heading->lead_detail = g_strdup(detail->str);
    return true;
}
