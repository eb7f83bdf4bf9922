#include "layout/labels/region.h"

#include "base/text.h"
#include "profile/pattern.h"

static void region_clear(void *data)
{
    ff_region *region = data;
    g_strfreev((GStrv)region->names);
    g_free((char *)region->subject);
    g_free((char *)region->tooltip);
    g_free((ff_band_column *)region->columns);
}

GArray *ff_regions_new(void)
{
    GArray *regions = g_array_new(FALSE, FALSE, sizeof(ff_region));
    g_array_set_clear_func(regions, region_clear);
    return regions;
}

void ff_regions_add(GArray *regions, ff_region region)
{
    region.names = (const char *const *)g_strdupv((GStrv)region.names);
    region.subject = g_strdup(region.subject);
    region.tooltip = g_strdup(region.tooltip);
    region.columns = g_memdup2(region.columns, (size_t)region.rect.width * sizeof *region.columns);
    g_array_append_val(regions, region);
}

static const char *subject_of(const ff_region *region)
{
    return region->subject || !region->names ? region->subject : region->names[0];
}

static bool is_about(const ff_finding *finding, const ff_region *region)
{
    if (region->frame && ff_finding_is_about(finding, region->frame))
        return true;
    return g_strcmp0(subject_of(region), finding->full) == 0;
}

bool ff_region_is_found(const ff_region *region, const ff_findings *findings)
{
    for (int i = 0; i < findings->count; i++)
        if (is_about(&findings->items[i], region))
            return true;
    return false;
}

uint32_t ff_region_of_finding(const GArray *regions, const ff_finding *finding)
{
    const ff_region *items = (const void *)regions->data;
    uint32_t best = FF_NONE;
    for (uint32_t i = 0; i < regions->len; i++)
        if ((best == FF_NONE || items[i].weight > items[best].weight) &&
            is_about(finding, &items[i]))
            best = i;
    return best;
}

static ff_frame_spec spec_of(const ff_region *region)
{
    const ff_frame *frame = region->frame;
    if (!frame)
        return (ff_frame_spec){.name = ff_bytes_of(subject_of(region))};
    return (ff_frame_spec){.module = ff_bytes_of(frame->module),
                           .name = ff_bytes_of(frame->name),
                           .full = ff_bytes_of(frame->full),
                           .sampled_line = frame->sampled_line,
                           .flags = frame->flags};
}

/* Patterns pick frames, so each region gets one. That of a region without a name is FF_NONE. */
static bool list_as_frames(const GArray *regions, ff_frames *frames, uint32_t *frame_of,
                           GError **error)
{
    for (guint i = 0; i < regions->len; i++) {
        const ff_region *region = &g_array_index(regions, ff_region, i);
        frame_of[i] = FF_NONE;
        if (!region->frame && !subject_of(region))
            continue;
        ff_frame_spec spec = spec_of(region);
        frame_of[i] = ff_frames_add(frames, &spec, error);
        if (frame_of[i] == FF_NONE)
            return false;
    }
    return true;
}

static uint32_t heaviest_match(const GArray *regions, const ff_profile *named,
                               const uint32_t *frame_of, const char *pattern)
{
    g_autofree bool *chosen = g_new0(bool, named->frames.count);
    if (!ff_pattern_choose(named, "--note", pattern, chosen, NULL))
        return FF_NONE;
    const ff_region *items = (const void *)regions->data;
    uint32_t best = FF_NONE;
    for (uint32_t i = 0; i < regions->len; i++)
        if (frame_of[i] != FF_NONE && chosen[frame_of[i]] &&
            (best == FF_NONE || items[i].weight > items[best].weight))
            best = i;
    return best;
}

static void refuse_note(const ff_profile *named, const char *note, GError **error)
{
    ff_bytes rest = ff_bytes_of(note);
    g_autofree char *pattern = ff_text_clean(ff_bytes_split(&rest, '='));
    if (!pattern[0] || !ff_bytes_trim_end(rest).length) {
        ff_set_error(error, FF_ERROR_USAGE,
                     "--note takes a pattern, = and a text, as in 'parse=Runs twice'");
        return;
    }
    g_autofree char *advice = ff_pattern_advice(named, pattern);
    ff_set_error(error, FF_ERROR_NOTHING,
                 "--note '%s' matches no box, band or row of the picture" FF_ADVICE "%s", pattern,
                 advice);
}

uint32_t ff_region_of_note(const GArray *regions, const char *note, const char **text,
                           GError **error)
{
    g_autoptr(ff_profile) named = ff_profile_new();
    g_autofree uint32_t *frame_of = g_new(uint32_t, regions->len);
    if (!list_as_frames(regions, &named->frames, frame_of, error))
        return FF_NONE;
    for (size_t length = ff_bytes_trim_end(ff_bytes_of(note)).length; length-- > 2;) {
        if (note[length - 1] != '=')
            continue;
        g_autofree char *pattern = g_strndup(note, length - 1);
        uint32_t place = heaviest_match(regions, named, frame_of, pattern);
        if (place == FF_NONE)
            continue;
        if (text)
            *text = note + length;
        return place;
    }
    refuse_note(named, note, error);
    return FF_NONE;
}
