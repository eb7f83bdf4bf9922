/* Functions that are named by their lines, in comparisons. */
#include "support.h"

#include "compare/function_index.h"

/* Each function is "NAME LINE [sampled]", with commas between; the name - is a lambda's. */
static ff_profile *profile_of(const char *module, const char *functions)
{
    ff_profile *profile = keep_profile(ff_profile_new());
    g_auto(GStrv) list = g_strsplit(functions, ", ", -1);
    for (char **function = list; *function; function++) {
        g_auto(GStrv) words = g_strsplit(*function, " ", -1);
        const char *name = words[0][0] == '-' ? text_of("<lambda>:%s", words[1]) : words[0];
        ff_frame_spec spec = {.module = ff_bytes_of(module),
                              .full = ff_bytes_of(name),
                              .name = ff_bytes_of(name),
                              .source = ff_bytes_of(text_of("app.py:%s", words[1]))};
        spec.sampled_line = words[2] ? 99 : 0;
        CHECK(ff_frames_add(&profile->frames, &spec, NULL) != FF_NONE);
    }
    return profile;
}

/* What each function of `second` is called once it is matched with those of `first`. */
static const char *matches(const char *first, const char *second)
{
    ff_frames *known = &keep_profile(ff_profile_new())->frames;
    g_auto(ff_function_index) index = {.functions = known};
    const ff_profile *profile = profile_of("new/app.py", second);
    uint32_t functions[8];
    CHECK(ff_match_frames(&index, profile_of("old/app.py", first), functions, NULL));
    CHECK(ff_match_frames(&index, profile, functions, NULL));
    const char *names = known->items[functions[0]].name;
    for (uint32_t i = 1; i < profile->frames.count; i++)
        names = text_of("%s, %s", names, known->items[functions[i]].name);
    return replaced(names, "<lambda>", "");
}

TEST(a_lambda_moves_with_the_named_functions_around_it)
{
    CHECK_TEXT(matches("f 10, - 13, - 14", "f 11, - 14, - 15"), "f, :13, :14");
    CHECK_TEXT(matches("f 10, - 13, - 14", "f 11, - 15"), "f, :14");
    CHECK_TEXT(matches("f 10, - 12, - 14, g 20", "f 10, - 12, - 17, g 23"), "f, :12, :14, g");
}

TEST(without_named_functions_lambdas_move_as_a_family)
{
    CHECK_TEXT(matches("- 1, - 3, - 4", "- 1, - 4, - 5"), ":1, :3, :4");
    CHECK_TEXT(matches("- 1, - 3", "- 1, - 4, - 4 sampled"), ":1, :3, :3");
    CHECK_TEXT(matches("- 3, - 4", "- 3, - 9"), ":3, :4");
}

TEST(a_lambda_that_only_one_side_sampled_stays_apart)
{
    CHECK_TEXT(matches("f 2, - 10, - 20, g 40", "f 2, - 20, - 30, g 40"), "f, :20, :30, g");
    CHECK_TEXT(matches("f 10, - 13, g 20", "f 11, - 13, - 14, g 21"), "f, :13 (another), :13, g");
}
