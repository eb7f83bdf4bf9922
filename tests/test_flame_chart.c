/* --order time. */
#include "golden.h"

#include "kind/flame_chart/arrange.h"
#include "kind/flame_chart/lane_boxes.h"
#include "transform/view.h"

static const ff_profile *ordered(const char *text)
{
    return import_bytes(ff_bytes_of(text), &(ff_import_options){.ordered = true}, NULL);
}

static void release_order(void *order)
{
    ff_order_clear(order);
    g_free(order);
}

static const ff_order *order_of(const ff_profile *profile)
{
    ff_order *order = keep(g_new0(ff_order, 1), release_order);
    CHECK(ff_order_init(order, profile, 0, NULL));
    return order;
}

static ff_scene *chart_of(const ff_profile *profile)
{
    ff_style style = FF_DEFAULT_STYLE;
    return ff_layout_flame_chart(profile, 0, order_of(profile), NULL, &style, &fixed_pitch, NULL);
}

/* perf's text for a sample each millisecond from `first` on. */
static const char *samples(const char *thread, int first, int count, const char *function)
{
    GString *text = g_string_new(NULL);
    for (int ms = first; ms < first + count; ms++)
        g_string_append_printf(text,
                               "app %s 1.%03d000: cycles:\n\t10 %s (/app)\n\t20 main (/app)\n\n",
                               thread, ms, function);
    return keep_text(g_string_free(text, FALSE));
}

static const char *two_threads(void)
{
    return text_of("%s%s%s%s", samples("7", 0, 40, "load"), samples("8", 20, 60, "serve"),
                   samples("7", 70, 30, "save"), samples("9", 50, 1, "tick"));
}

TEST(a_flame_chart_is_as_it_was)
{
    check_golden("flame-chart", chart_of(ordered(two_threads())));
}

TEST(only_neighbours_merge)
{
    write_file("a", "main;late 10\nmain;early 20\nmain;early 30\nmain;late 40\n");
    CHECK_TEXT(output_of("flamefold fold a --order time"),
               "main;late 10\nmain;early 50\nmain;late 40\n");
    CHECK_TEXT(output_of("flamefold fold a --order time --exclude early"), "main;late 50\n");
    CHECK_TEXT(output_of("flamefold a --flamechart"), output_of("flamefold a --order time"));
    json_t *export = json_of("flamefold fold a --order time --format speedscope");
    CHECK_NUMBER(json_array_size(json_at(export, "profiles/0/samples")), 4);
    CHECK_NUMBER(number_at(export, "profiles/0/weights/3"), 40);
}

TEST(every_view_keeps_the_order_of_what_it_leaves)
{
    const ff_view views[] = {
        {.hide = (char *[]){"main", "load", NULL}},
        {.exclude = (char *[]){"serve", NULL}},
        {.focus = (char *[]){"save", NULL}, .reverse = true},
        {.by_module = true, .collapse_recursion = true},
        {.min_percent = 25, .zoom = "app;main"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        /* keep_profile() checks that the steps add up to the weights. */
        const ff_profile *shown =
            keep_profile(ff_view_apply(ordered(two_threads()), 0, &views[i], NULL));
        CHECK(shown && shown->sequence && shown->sequence->count > 0);
    }
}

/* "NAME FIRST-END SHARE", a line for each box of row 1 in 100 columns, from the right. */
static const char *boxes_of(const char *stacks)
{
    const ff_profile *profile = ordered(stacks);
    const ff_order *order = order_of(profile);
    g_auto(ff_grid) grid = {.columns = 100, .rows = 2};
    CHECK(ff_grid_fill(&grid, profile, order, order->lanes, NULL));
    g_autoptr(GArray) boxes = ff_lane_boxes_find(&grid, profile);
    const char *text = "";
    for (guint i = 0; i < boxes->len; i++) {
        const ff_lane_box *box = &g_array_index(boxes, ff_lane_box, i);
        if (box->row == 1)
            text = text_of("%s%s %d-%d %s\n", text, ff_profile_frame(profile, box->node)->name,
                           box->first, box->end, ff_show_share(box->share).text);
    }
    return text;
}

static const char *repeated(const char *lines, int times)
{
    GString *text = g_string_new(NULL);
    while (times-- > 0)
        g_string_append(text, lines);
    return keep_text(g_string_free(text, FALSE));
}

TEST(a_call_of_one_column_keeps_its_box)
{
    CHECK_TEXT(boxes_of("m;a 50\nm;b 1\nm;a 49\n"), "a 51-100 100%\nb 50-51 100%\na 0-50 100%\n");
}

TEST(short_calls_make_one_box_that_says_their_share)
{
    CHECK_TEXT(boxes_of(repeated("m;a 6\nm;b 4\n", 1000)), "a 0-100 60.0%\n");
    CHECK_TEXT(boxes_of(repeated("m;a 1\nm 9\n", 1000)), "");
    const char *busy_then_not = text_of("m;a 5000\n%s", repeated("m;a 4\nm 6\n", 500));
    CHECK_TEXT(boxes_of(busy_then_not), "a 0-50 100%\na 50-100 40.0%\n");
}

TEST(a_trace_has_a_slice_for_each_unbroken_call)
{
    write_file("a", text_of("%s%s%s", samples("7", 0, 4, "load"), samples("7", 4, 2, "save"),
                            samples("7", 50, 1, "load")));
    json_t *events = json_at(json_of("flamefold a --format trace"), "traceEvents");
    const char *slices = "";
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        const char *phase = text_at(event, "ph");
        if (strcmp(phase, "M") != 0 && strcmp(text_at(event, "name"), "app") != 0)
            slices = text_of("%s%s %s %g, ", slices, phase, text_at(event, "name"),
                             json_number_value(json_at(event, "ts")) / 1000);
    }
    CHECK_TEXT(slices, "B main 0, B load 0, E load 4, B save 4, E save 6, E main 6, "
                       "B main 50, B load 50, E load 51, E main 51, ");
}

TEST(an_input_with_no_clock_says_what_to_record)
{
    outcome result = shell("flamefold $SAMPLES/interp.prof --order time");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "+RTS -p -l");
    CHECK_NUMBER(shell("flamefold $SAMPLES/grid.perf $SAMPLES/grid.perf --order time").status, 2);
    CHECK_HAS(output_of("flamefold $SAMPLES/grid.perf --order time --format html"), "<table>");
}

TEST(every_thread_has_a_lane_when_every_row_is_asked_for)
{
    g_autoptr(GString) trace = g_string_new("[");
    for (int thread = 1; thread <= 12; thread++)
        g_string_append_printf(
            trace, "%s{\"ph\":\"X\",\"name\":\"job%d\",\"pid\":1,\"tid\":%d,\"ts\":0,\"dur\":%d}",
            thread > 1 ? "," : "", thread, thread, 1000 - thread);
    write_file("a.json", g_string_append(trace, "]")->str);
    const char *usual = output_of("flamefold a.json --order time --format svg");
    CHECK_HAS(usual, "Not drawn: 4 quieter threads");
    CHECK_LACKS(usual, "<title>job9");
    const char *all = output_of("flamefold a.json --order time --max-depth 0 --format svg");
    CHECK_LACKS(all, "Not drawn");
    CHECK_HAS(all, "<title>job12");
}

TEST(a_part_of_an_order_with_no_clock_is_cut_at_running_totals)
{
    ff_view view = {.then = (char *[]){"part=3-9", NULL}};
    const ff_profile *part =
        keep_profile(ff_view_apply(ordered("a 4\nb 2\na;c 5\nd 1\n"), 0, &view, NULL));
    CHECK_TEXT(folded(part, "samples"), "a 1\na;c 3\nb 2\n");
    CHECK_NUMBER(order_of(part)->count, 3);
}
