#include "layout/labels/region.h"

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

static bool is_about(const ff_finding *finding, const ff_region *region)
{
    if (region->frame && ff_finding_is_about(finding, region->frame))
        return true;
    const char *subject = region->subject || !region->names ? region->subject : region->names[0];
    return g_strcmp0(subject, finding->full) == 0;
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
