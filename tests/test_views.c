#include "random_profile.h"

#include "transform/view.h"

#define LIST(...) ((char *[]){__VA_ARGS__, NULL})

static const char stacks[] = "M.main 1\n"
                             "M.main;A.run 2\n"
                             "M.main;A.run;B.go 4\n"
                             "M.main;A.run;B.go;A.run;B.<|> 8\n"
                             "M.main;B.go 16\n"
                             "M.CAF:x;A.runAll 32\n"
                             "M.CAF:y;A.runAll 64\n";

static ff_profile *apply(const ff_profile *profile, ff_view view)
{
    ff_profile *result = keep_profile(ff_view_apply(profile, 0, &view, NULL));
    CHECK(result != NULL);
    return result;
}

static const char *viewed(ff_view view)
{
    return folded(apply(import_text(stacks), view), "samples");
}

static const char *view_error(ff_view view)
{
    g_autoptr(GError) error = NULL;
    CHECK(!keep_profile(ff_view_apply(import_text(stacks), 0, &view, &error)));
    return keep_text(ff_error_text(error));
}

TEST(focus_re_roots_at_the_outermost_match)
{
    CHECK_TEXT(viewed((ff_view){.focus = LIST("A.run")}),
               "A.run 2\nA.run;B.go 4\nA.run;B.go;A.run;B.<|> 8\n");
    CHECK_TEXT(viewed((ff_view){.focus = LIST("go")}), "B.go 20\nB.go;A.run;B.<|> 8\n");
}

TEST(a_name_is_a_name_and_anything_else_a_pattern)
{
    CHECK_TEXT(viewed((ff_view){.focus = LIST("B.<|>")}), "B.<|> 8\n");
    CHECK_TEXT(viewed((ff_view){.focus = LIST("<|>")}), "B.<|> 8\n");
    CHECK_HAS(viewed((ff_view){.focus = LIST("A\\.ru")}), "A.runAll 96\n");
    CHECK_TEXT(viewed((ff_view){.focus = LIST("<|>", "runAll")}), "A.runAll 96\nB.<|> 8\n");
    /* Still the name after an earlier view has dropped it, and not now a pattern for runAll. */
    CHECK_TEXT(viewed((ff_view){.exclude = LIST("main"), .hide = LIST("A.run")}),
               "M.CAF:x;A.runAll 32\nM.CAF:y;A.runAll 64\n");
}

TEST(a_pattern_that_matches_nothing_suggests_names)
{
    CHECK_TEXT(view_error((ff_view){.hide = LIST("A.runAl1")}),
               "--hide 'A.runAl1' matches no function; did you mean A.runAll, A.run?");
    CHECK_HAS(view_error((ff_view){.focus = LIST("f(")}), "nor a usable pattern");
    CHECK_HAS(shell("flamefold fold $SAMPLES/interp.json --focus GC.GC").err, "--runtime keeps it");
}

TEST(exclude_drops_stacks_and_hide_drops_frames)
{
    CHECK_TEXT(viewed((ff_view){.exclude = LIST("go", "CAF")}), "M.main 1\nM.main;A.run 2\n");
    CHECK_TEXT(viewed((ff_view){.hide = LIST("^M|B")}),
               "(hidden) 17\nA.run 6\nA.run;A.run 8\nA.runAll 96\n");
}

TEST(reverse_with_focus_gives_that_functions_callers)
{
    CHECK_HAS(viewed((ff_view){.reverse = true}), "B.<|>;A.run;B.go;A.run;M.main 8\n");
    CHECK_TEXT(viewed((ff_view){.focus = LIST("go"), .reverse = true}),
               "B.go;A.run;M.main 12\nB.go;M.main 16\n");
}

TEST(recursion_collapses_back_to_the_first_call)
{
    CHECK_HAS(viewed((ff_view){.collapse_recursion = true}), "M.main;A.run;B.<|> 8\n");
    ff_profile *profile = import_text("a;b;c;a;d;b 1\na;b;c;d 2\na;b;c;b 4\na;a;a 8\n");
    CHECK_TEXT(folded(apply(profile, (ff_view){.collapse_recursion = true}), "samples"),
               "a 8\na;b 4\na;b;c;d 2\na;d;b 1\n");
}

TEST(cafs_and_modules_merge)
{
    CHECK_HAS(viewed((ff_view){.merge_cafs = true}), "M.CAF;A.runAll 96\n");
    CHECK_TEXT(viewed((ff_view){.by_module = true}), "M 1\nM;A 98\nM;A;B 4\nM;A;B;A;B 8\nM;B 16\n");
    ff_profile *profile = import_text("A.B.C.f;A.B.D.g;A.B.h;x 1\n");
    CHECK_TEXT(folded(apply(profile, (ff_view){.by_module = true, .module_depth = 2}), "samples"),
               "A.B.*;A.B;(no module) 1\n");
}

TEST(a_module_regex_reassigns_modules_and_keeps_functions_apart)
{
    ff_profile *profile =
        apply(import_text("A.B.f;A.C.f;sys_read 1\n"), (ff_view){.module_regex = "^(A|sys)[._]"});
    CHECK_TEXT(folded(profile, "samples"), "A.B.f;A.C.f;sys_read 1\n");
    CHECK_TEXT(ff_profile_frame(profile, 2)->module, "A");
    CHECK_TEXT(ff_profile_frame(profile, 2)->name, "C.f");
    CHECK_TEXT(ff_profile_frame(profile, 3)->module, "sys");
}

TEST(small_calls_merge_and_do_not_become_self_cost)
{
    CHECK_TEXT(viewed((ff_view){.min_percent = 12}),
               "M.CAF:x;A.runAll 32\nM.CAF:y;A.runAll 64\nM.main 1\nM.main;(under 12%) "
               "14\nM.main;B.go 16\n");
}

TEST(zoom_keeps_one_stack)
{
    CHECK_TEXT(viewed((ff_view){.zoom = "M.main;A.run;B.go"}), "B.go 4\nB.go;A.run;B.<|> 8\n");
    CHECK_HAS(view_error((ff_view){.zoom = "A.run"}), "names no stack");
}

TEST(the_caption_says_what_was_removed_and_what_is_shown)
{
    write_file("a", stacks);
    const char *text = output_of("flamefold top a --exclude CAF:y --focus go --hide '<|>'");
    CHECK_HAS(text, "Left out: some stacks, 50.4% of the whole.");
    CHECK_HAS(text, "Focus: only some stacks.");
    CHECK_HAS(output_of("flamefold top a --focus go"), "Focus: only stacks through go.");
    CHECK_HAS(text, "hidden. Their self cost, 6.3% of the whole, goes to their callers.");
    CHECK_HAS(text, "Shown: 22.0% of the whole");
}

TEST(every_view_conserves_weight_or_accounts_for_it)
{
    const ff_view conserving[] = {
        {.hide = LIST("f[01]")},
        {.reverse = true},
        {.collapse_recursion = true},
        {.merge_cafs = true},
        {.by_module = true},
        {.min_percent = 5},
        {.module_regex = "f(\\d)"},
        {.hide = LIST("f1"),
         .merge_cafs = true,
         .collapse_recursion = true,
         .reverse = true,
         .min_percent = 1},
    };
    for (guint32 seed = 0; seed < RANDOM_SEEDS; seed++) {
        int64_t total;
        ff_profile *profile = random_profile(seed, &total);
        CHECK_NUMBER(profile->columns[0].total, total);
        for (size_t i = 0; i < G_N_ELEMENTS(conserving); i++)
            CHECK_NUMBER(apply(profile, conserving[i])->columns[0].total, total);
        int64_t focused = apply(profile, (ff_view){.focus = LIST("M1.f1")})->columns[0].total;
        CHECK_NUMBER(
            focused + apply(profile, (ff_view){.exclude = LIST("M1.f1")})->columns[0].total, total);
        CHECK_NUMBER(
            apply(profile, (ff_view){.focus = LIST("M1.f1"), .reverse = true})->columns[0].total,
            focused);
        ff_profile *twice =
            apply(apply(profile, (ff_view){.reverse = true}), (ff_view){.reverse = true});
        CHECK_TEXT(folded(twice, "samples"), folded(profile, "samples"));
        CHECK_TEXT(folded(import_text(folded(profile, "samples")), "samples"),
                   folded(profile, "samples"));
    }
}

TEST(a_collapsed_stack_holds_no_function_twice)
{
    for (guint32 seed = 0; seed < RANDOM_SEEDS; seed++) {
        int64_t total;
        const ff_profile *flat =
            apply(random_profile(seed, &total), (ff_view){.collapse_recursion = true});
        bool repeats = false;
        for (uint32_t node = 1; node < flat->node_count; node++)
            for (uint32_t up = flat->nodes[node].parent; up != FF_ROOT; up = flat->nodes[up].parent)
                repeats |= flat->nodes[up].frame == flat->nodes[node].frame;
        CHECK(!repeats);
    }
}

/* A picture reads one column, so stacks with no weight there may be dropped early. */
TEST(a_view_of_one_metric_is_that_of_the_whole_profile)
{
    const ff_profile *profile = import_text(read_file(source_path("samples/interp.json")).data);
    const ff_view views[] = {
        {0},
        {.reverse = true},
        {.focus = LIST("eval"), .collapse_recursion = true},
        {.hide = LIST("Lang.Parser")},
        {.exclude = LIST("CAF")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        ff_view narrow = views[i];
        narrow.one_metric = true;
        const ff_profile *whole = apply(profile, views[i]);
        const ff_profile *pruned = apply(profile, narrow);
        CHECK_TEXT(folded(pruned, "time"), folded(whole, "time"));
        CHECK(pruned->node_count <= whole->node_count);
        CHECK(i > 0 || pruned->node_count < whole->node_count);
    }
}

TEST(a_reversed_zoom_keeps_the_function_that_ran)
{
    CHECK_TEXT(viewed((ff_view){.reverse = true, .zoom = "B.go;A.run"}), "B.go;A.run;M.main 4\n");
}

TEST(steps_follow_the_views_and_each_other)
{
    CHECK_TEXT(viewed((ff_view){.zoom = "M.main;A.run", .then = LIST("callers=B.go")}),
               "B.go;A.run 12\n");
    CHECK_TEXT(viewed((ff_view){.then = LIST("callees=B.go", "zoom=B.go;A.run", "callers")}),
               "B.<|>;A.run 8\n");
    CHECK_HAS(view_error((ff_view){.then = LIST("calers")}), "is no step");
    CHECK_HAS(view_error((ff_view){.then = LIST("callers", "callers")}), "cannot follow");
}

TEST(ranks_take_boxes_by_weight)
{
    CHECK_TEXT(viewed((ff_view){.then = LIST("ranks=3.2.1x2")}), "A.run;B.<|> 8\n");
    CHECK_TEXT(viewed((ff_view){.then = LIST("ranks=1-2")}),
               "M.CAF:x;A.runAll 32\nM.CAF:y;A.runAll 64\n");
    char *const wrong[] = {"ranks=", "ranks=0", "ranks=4", "ranks=2-1", "ranks=1x9", "ranks=1,a"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        CHECK_HAS(view_error((ff_view){.then = LIST(wrong[i])}), "no box has the ranks");
}

TEST(folded_libraries_leave_own_frames_and_the_calls_that_they_make)
{
    ff_profile *profile = import_text("start;main 1\nstart;main;sort;merge 2\n"
                                      "start;main;sort;merge;compare;strcmp 4\ngc;mark 8\n");
    for (uint32_t i = 0; i < profile->frames.count; i++)
        ff_frames_set_own(&profile->frames, i,
                          strstr("main compare", profile->frames.items[i].name) != NULL);
    CHECK_TEXT(folded(apply(profile, (ff_view){.then = LIST("fold-libraries")}), "samples"),
               "gc 8\nmain 1\nmain;compare;strcmp 4\nmain;sort 2\n");
}
