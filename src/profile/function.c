#include "profile/function.h"

#include "base/memory.h"
#include "base/names.h"
#include "profile/pattern.h"
#include "profile/spellings.h"

#define MAX_CANDIDATES 10

static char *qualified_name(const ff_frame *frame)
{
    return g_strconcat(frame->module, frame->module[0] ? "." : "", frame->name, NULL);
}

typedef enum { UNLIKE, AS_SHOWN, BARE, FULL, QUALIFIED } likeness;

/* A full name wins over a bare one. Where two modules' functions have one full name, as in native
 * code, MODULE.NAME tells them apart; for a function of no module, that is its name alone. */
static likeness closeness(const ff_frame *frame, const char *name)
{
    g_autofree char *qualified = qualified_name(frame);
    if (ff_pattern_spells(name, qualified))
        return QUALIFIED;
    if (ff_pattern_spells(name, frame->full))
        return FULL;
    if (ff_pattern_spells(name, frame->name))
        return BARE;
    if (ff_frame_is_shown_as(frame, name) || ff_frame_is_spelt(frame, name))
        return AS_SHOWN;
    return UNLIKE;
}

static bool refuse_several(const char *name, const ff_names *candidates, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(candidates->count, MAX_CANDIDATES); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", candidates->items[i].text);
    if (candidates->count > MAX_CANDIDATES)
        g_string_append_printf(list, " and %u more", candidates->count - MAX_CANDIDATES);
    return FF_FAIL(error, FF_ERROR_NOTHING,
                   "%u functions are called '%s'" FF_ADVICE "name one of %s", candidates->count,
                   name, list->str);
}

static bool choose_function(const ff_profile *profile, const char *name, bool *chosen,
                            GError **error)
{
    const ff_frames *frames = &profile->frames;
    likeness best = AS_SHOWN;
    for (uint32_t i = 0; i < frames->count; i++)
        best = MAX(best, closeness(&frames->items[i], name));
    g_auto(ff_names) candidates = {0};
    const ff_frame *found = NULL;
    for (uint32_t i = 0; i < frames->count; i++) {
        if (closeness(&frames->items[i], name) != best)
            continue;
        found = &frames->items[i];
        g_autofree char *qualified = qualified_name(found);
        if (ff_names_add(&candidates, ff_bytes_of(qualified), error) == FF_NONE)
            return false;
    }
    if (!found) {
        g_autofree char *advice = ff_pattern_advice(profile, name);
        return FF_FAIL(error, FF_ERROR_NOTHING, "no function is called '%s'" FF_ADVICE "%s", name,
                       advice);
    }
    for (uint32_t i = 0; i < frames->count; i++)
        chosen[i] = ff_same_function(&frames->items[i], found);
    return candidates.count == 1 || refuse_several(name, &candidates, error);
}

bool *ff_find_function(const ff_profile *profile, const char *name, GError **error)
{
    g_autofree bool *chosen = FF_NEW(bool, profile->frames.count, error);
    if (!chosen || !choose_function(profile, name, chosen, error))
        return NULL;
    return g_steal_pointer(&chosen);
}

int ff_compare_frames(const ff_frame *a, const ff_frame *b)
{
    int order = strcmp(a->full, b->full);
    if (order == 0)
        order = strcmp(a->source, b->source);
    return order ? order : strcmp(a->module, b->module);
}
