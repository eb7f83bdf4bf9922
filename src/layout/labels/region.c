#include "layout/labels/region.h"

static void region_clear(void *data)
{
    ff_region *region = data;
    g_strfreev((GStrv)region->names);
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
    region.tooltip = g_strdup(region.tooltip);
    region.columns = g_memdup2(region.columns, (size_t)region.rect.width * sizeof *region.columns);
    g_array_append_val(regions, region);
}
