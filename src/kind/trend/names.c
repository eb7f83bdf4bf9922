#include "kind/trend/names.h"

#include "base/text.h"

#define MAX_CHARACTERS 32

static bool all_start_with(const ff_trend *trend, ff_bytes start)
{
    for (guint i = 0; i < trend->points->len; i++) {
        const char *name = ff_trend_at(trend, i)->name;
        if (strncmp(name, start.data, start.length) != 0 || !name[start.length])
            return false;
    }
    return true;
}

static bool all_end_with(const ff_trend *trend, const char *ending)
{
    for (guint i = 0; i < trend->points->len; i++)
        if (!g_str_has_suffix(ff_trend_at(trend, i)->name, ending))
            return false;
    return true;
}

GStrv ff_trend_short_names(const ff_trend *trend)
{
    const char *model = ff_trend_at(trend, 0)->name;
    size_t start = 0;
    for (const char *slash = strchr(model, '/'); slash; slash = strchr(slash + 1, '/'))
        if (all_start_with(trend, ff_bytes_between(model, slash + 1)))
            start = (size_t)(slash + 1 - model);
    const char *ending = strpbrk(model + start, "/.");
    while (ending && !all_end_with(trend, ending))
        ending = strpbrk(ending + 1, "/.");
    size_t cut = ending ? strlen(ending) : 0;
    GStrv names = g_new0(char *, trend->points->len + 1);
    for (guint i = 0; i < trend->points->len; i++) {
        ff_bytes name = ff_bytes_of(ff_trend_at(trend, i)->name + start);
        if (name.length > cut)
            name.length -= cut;
        g_autofree char *excerpt = ff_text_excerpt(name, MAX_CHARACTERS);
        names[i] = ff_text_line(excerpt);
    }
    return names;
}
