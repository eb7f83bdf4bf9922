#include "profile/pattern.h"

#include "base/matcher.h"
#include "base/memory.h"
#include "base/text.h"
#include "profile/groups.h"
#include "profile/short_name.h"
#include "profile/spellings.h"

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

char *ff_name_without_line(const char *full, const ff_frame *frame)
{
    g_autofree char *line = g_strdup_printf(":%u", frame->sampled_line);
    const char *at = frame->sampled_line ? g_strrstr(full, line) : NULL;
    /* An anonymous function is named after its first line, which may be the sampled one too. */
    if (!at || ff_is_digit(at[strlen(line)]) || strcmp(full, frame->name) == 0)
        return g_strdup(full);
    return g_strdup_printf("%.*s%s", (int)(at - full), full, at + strlen(line));
}

char *ff_full_name_without_line(const ff_frame *frame)
{
    return ff_name_without_line(frame->full, frame);
}

/* An ellipsis in `text` stands for any run of characters. */
static bool reads_as(const char *name, const char *text)
{
    const char *gap = strstr(text, FF_ELLIPSIS);
    if (!gap)
        return strcmp(name, text) == 0;
    size_t start = (size_t)(gap - text);
    const char *end = gap + strlen(FF_ELLIPSIS);
    return strncmp(name, text, start) == 0 && g_str_has_suffix(name + start, end);
}

static bool is_form_of(const char *name, const char *text)
{
    g_autofree char *readable = ff_readable_name(ff_bytes_of(name));
    g_autofree char *brief = ff_short_name(readable);
    return reads_as(readable, text) || reads_as(brief, text);
}

bool ff_frame_is_shown_as(const ff_frame *frame, const char *text)
{
    g_autofree char *full = ff_full_name_without_line(frame);
    if (is_form_of(full, text) || is_form_of(frame->name, text))
        return true;
    ff_bytes rest = ff_bytes_of(text);
    if (!frame->module[0] || !ff_bytes_take(&rest, frame->module))
        return false;
    return (ff_bytes_take(&rest, ".") || ff_bytes_take(&rest, "::")) &&
           is_form_of(frame->name, rest.data);
}

static bool is_named(const ff_frame *frame, const char *pattern)
{
    return ff_pattern_spells(pattern, frame->full) || ff_pattern_spells(pattern, frame->name) ||
           ff_pattern_spells(pattern, ff_frame_recorded_full(frame));
}

static bool is_shown_or_in_module(const ff_frame *frame, const char *pattern)
{
    if (ff_frame_is_shown_as(frame, pattern))
        return true;
    if (frame->flags & FF_FRAME_SYNTHETIC)
        return false;
    return reads_as(frame->module[0] ? frame->module : FF_NO_MODULE, pattern);
}

/* Returns whether any frame was chosen. */
static bool choose_where(const ff_frames *frames, bool (*fits)(const ff_frame *, const char *),
                         const char *pattern, bool *chosen)
{
    bool any = false;
    for (uint32_t i = 0; i < frames->count; i++)
        if (fits(&frames->items[i], pattern))
            any = chosen[i] = true;
    return any;
}

static bool matches_name(ff_matcher *matcher, const ff_frame *frame)
{
    if (ff_matcher_try(matcher, frame->full, NULL))
        return true;
    if (frame->recorded_full && ff_matcher_try(matcher, frame->recorded_full, NULL))
        return true;
    /* The name is part of the full name, unless that is mangled. */
    return !strstr(frame->full, frame->name) && ff_matcher_try(matcher, frame->name, NULL);
}

static bool matches_module(ff_matcher *matcher, const ff_frame *frame)
{
    return frame->module[0] && ff_matcher_try(matcher, frame->module, NULL);
}

static bool choose_by_regex(const ff_frames *frames, bool (*fits)(ff_matcher *, const ff_frame *),
                            ff_matcher *matcher, bool *chosen)
{
    bool any = false;
    for (uint32_t i = 0; !matcher->failure && i < frames->count; i++)
        if (fits(matcher, &frames->items[i]))
            any = chosen[i] = true;
    return any;
}

bool ff_pattern_choose(const ff_profile *profile, const char *option, const char *pattern,
                       bool *chosen, GError **error)
{
    const ff_frames *frames = &profile->frames;
    g_autofree char *clean = ff_text_clean(ff_bytes_of(pattern));
    if (choose_where(frames, is_named, clean, chosen))
        return true;
    bool any = choose_where(frames, is_shown_or_in_module, clean, chosen);
    /* The brackets and stars of a name such as `map::operator[]` were not meant as a pattern. */
    if (any && strpbrk(clean, "\\^$|?*+()[]{}"))
        return true;

    g_auto(ff_matcher) matcher;
    ff_matcher_init(&matcher, clean);
    any |= choose_by_regex(frames, matches_name, &matcher, chosen);
    /* Only then modules, lest `--hide app` take all of app.py along with `append`. */
    if (!any)
        any = choose_by_regex(frames, matches_module, &matcher, chosen);
    if (any && !matcher.failure)
        return true;
    /* A label's shortest forms come last, since they are slow to work out. */
    if (choose_where(frames, ff_frame_is_spelt, clean, chosen))
        return true;
    g_autofree char *advice = ff_pattern_advice(profile, clean);
    if (matcher.failure)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "%s '%s' is neither a function's name nor a usable pattern (%s)" FF_ADVICE
                       "%s",
                       option, clean, matcher.failure->message, advice);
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
