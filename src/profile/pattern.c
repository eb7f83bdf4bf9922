#include "profile/pattern.h"

#include "base/memory.h"
#include "base/text.h"

char *ff_pattern_advice(const ff_profile *profile, const char *wanted)
{
    g_autofree const char **names = FF_NEW(const char *, profile->frames.count, NULL);
    for (uint32_t i = 0; names && i < profile->frames.count; i++)
        names[i] = profile->frames.items[i].full;
    g_autofree char *nearest = names ? ff_text_nearest(wanted, names, profile->frames.count) : NULL;
    if (!nearest)
        return g_strdup("`flamefold top --limit 0` lists the names");
    return g_strdup_printf("did you mean %s?", nearest);
}

bool ff_pattern_spells(const char *pattern, const char *name)
{
    for (; *pattern && *name; pattern++, name++)
        if (*pattern != *name && !(*name == ';' && *pattern == ':') &&
            !(*name == '\n' && *pattern == ' '))
            return false;
    return *pattern == *name;
}

static bool choose_by_name(const ff_frames *frames, const char *pattern, bool *chosen)
{
    bool any = false;
    for (uint32_t i = 0; i < frames->count; i++)
        if (ff_pattern_spells(pattern, frames->items[i].full) ||
            ff_pattern_spells(pattern, frames->items[i].name))
            any = chosen[i] = true;
    return any;
}

bool ff_pattern_choose(const ff_profile *profile, const char *option, const char *pattern,
                       bool *chosen, GError **error)
{
    const ff_frames *frames = &profile->frames;
    g_autofree char *clean = ff_text_clean(ff_bytes_of(pattern));
    if (choose_by_name(frames, clean, chosen))
        return true;

    g_autoptr(GError) problem = NULL;
    g_autoptr(GRegex) regex = g_regex_new(clean, 0, 0, &problem);
    bool any = false;
    for (uint32_t i = 0; !problem && i < frames->count; i++)
        if (g_regex_match_full(regex, frames->items[i].full, -1, 0, 0, NULL, &problem))
            any = chosen[i] = true;
    if (any && !problem)
        return true;
    g_autofree char *advice = ff_pattern_advice(profile, clean);
    if (problem)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "%s '%s' is neither a function's name nor a usable pattern (%s)" FF_ADVICE
                       "%s",
                       option, clean, problem->message, advice);
    return FF_FAIL(error, FF_ERROR_NOTHING, "%s '%s' matches no function" FF_ADVICE "%s", option,
                   clean, advice);
}

int64_t ff_pattern_weight(const ff_profile *profile, int column, const bool *chosen, GError **error)
{
    g_autofree bool *inside = FF_NEW(bool, profile->node_count, error);
    if (!inside)
        return -1;
    int64_t weight = 0;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        inside[node] = inside[profile->nodes[node].parent] || chosen[profile->nodes[node].frame];
        weight += inside[node] ? profile->columns[column].self[node] : 0;
    }
    return weight;
}
