#include "seeds.h"

TEST(a_v8_heap_profile_gives_each_nodes_own_bytes)
{
    ff_profile *profile = import_seed("heapprofile/nested", NULL);
    CHECK_TEXT(folded(profile, "alloc"), "main 16\nmain;make 96\nmain;parse 32\n");
    CHECK_TEXT(origin_of(profile, "make"), "app.js|app.js:5");
    CHECK_NUMBER(profile->columns[0].metric.sample_weight, 48);
    check_every_cut("heapprofile/nested", "alloc");
}

TEST(a_v8_heap_profile_may_be_of_any_depth)
{
    g_autoptr(GString) json = g_string_new("{\"head\":");
    for (int i = 0; i < 5000; i++)
        g_string_append(json,
                        "{\"callFrame\":{\"functionName\":\"f\"},\"selfSize\":1,\"children\":[");
    for (int i = 0; i < 5000; i++)
        g_string_append(json, "]}");
    ff_profile *profile = import_text(text_of("%s}", json->str));
    CHECK_NUMBER(profile->nodes[profile->node_count - 1].depth, 5000);
    CHECK_TEXT(warnings_of(profile), "");
}
