/* Locations, and the check that all other tests rely on. */
#include "support.h"

#include "profile/validity.h"

static const char *parts_of(const char *text)
{
    ff_location at = ff_location_parse(ff_bytes_of(text));
    return text_of("%.*s %u %u %u", (int)at.file.length, at.file.data, at.line, at.column,
                   at.end_line);
}

TEST(a_location_comes_apart)
{
    CHECK_TEXT(parts_of("src/A.hs:12:3-9"), "src/A.hs 12 3 12");
    CHECK_TEXT(parts_of("C:\\my dir\\A.hs:(12,1)-(14,9)"), "C:\\my dir\\A.hs 12 1 14");
    CHECK_TEXT(parts_of("http://localhost:8080/app.js:7"), "http://localhost:8080/app.js 7 0 0");
    CHECK_TEXT(parts_of("<built-in>"), "<built-in> 0 0 0");
}

TEST(each_kind_of_broken_profile_is_noticed)
{
    ff_profile *profile = import_text("a;b 1\na;c 2\n");
    profile->columns[0].total++;
    CHECK_TEXT(ff_profile_flaw(profile), "the weights fall short of their total");
    profile->columns[0].self[FF_ROOT]++;
    CHECK_TEXT(ff_profile_flaw(profile), "the root has weight");
    profile->nodes[3].frame = profile->nodes[2].frame;
    CHECK_TEXT(ff_profile_flaw(profile), "two siblings have one frame");
    profile->nodes[1].depth++;
    CHECK_TEXT(ff_profile_flaw(profile), "a depth is wrong");
}
