#include "eventlog/replay.h"
#include "eventlog_builder.h"
#include "golden.h"
#include "kind/timeline/arrange.h"
#include "layout/activity_colours.h"

#define MS INT64_C(1000000)

typedef struct {
    const char *script; /* NULL: the default */
    ff_timeline_look look;
    int width;
} wishes;

static void release_scene(void *scene)
{
    ff_scene_free(scene);
}

/* NULL if the log or the picture is refused. `error` is the picture's. */
static ff_scene *lay_out(ff_bytes bytes, wishes w, GError **error)
{
    g_autoptr(ff_input) input = ff_input_from_memory("in", bytes);
    g_autoptr(ff_notices) notices = ff_notices_new();
    g_autoptr(ff_eventlog) log = ff_eventlog_open(input, notices, NULL);
    if (!log)
        return NULL;
    g_autoptr(ff_replay) replay = ff_replay_new(log, &(ff_replay_options){.detailed = true}, NULL);
    if (!replay)
        return NULL;
    const ff_timeline *timeline =
        ff_replay_stretch(replay, (ff_stretch){log->start, log->end, 0},
                          w.look.buckets ? (uint32_t)w.look.buckets : 1000, NULL);
    g_autoptr(ff_script) script =
        w.script ? ff_script_parse("s", ff_bytes_of(w.script), NULL) : NULL;
    ff_style style = FF_DEFAULT_STYLE;
    style.width = w.width ? w.width : style.width;
    return ff_layout_timeline(timeline, script, notices, &w.look, &style, &fixed_pitch, error);
}

static ff_scene *draw(ff_bytes bytes, wishes w)
{
    return keep(lay_out(bytes, w, NULL), release_scene);
}

static ff_rect row_of(const ff_scene *scene, const char *title)
{
    for (guint i = 0; i < scene->tooltips->len; i++) {
        const ff_tooltip *tooltip = &g_array_index(scene->tooltips, ff_tooltip, i);
        if (g_str_has_prefix(tooltip->text, text_of("%s\n", title)))
            return tooltip->rect;
    }
    fail(__FILE__, __LINE__, "there is no row %s", title);
}

static const ff_page *light_page(void)
{
    static const ff_style style = FF_DEFAULT_STYLE;
    static const ff_page page = {.style = &style};
    return &page;
}

static ff_colour colour_of(ff_activity activity)
{
    return ff_activity_colour(light_page(), activity);
}

static const ff_timeline_look ten_buckets = {
    .buckets = 10, .bucket_width = 50, .bucket_height = 14};

/* For each of `ten_buckets`, how many px of a row's 10 have this colour: a digit, or # for all. */
static const char *look_of(const ff_scene *scene, const char *title, ff_colour colour)
{
    ff_rect row = row_of(scene, title);
    char *look = text_of("..........");
    for (int bucket = 0; bucket < 10; bucket++) {
        int x = row.x + row.width - 475 + 50 * bucket;
        int height = 0;
        for (guint i = 0; i < scene->fills->len; i++) {
            ff_rect box = g_array_index(scene->fills, ff_fill, i).rect;
            bool inside =
                box.y >= row.y && box.y < row.y + row.height && box.x <= x && x < box.x + box.width;
            if (inside && g_array_index(scene->fills, ff_fill, i).colour == colour)
                height += box.height;
        }
        look[bucket] = ".123456789#"[MIN(height, 10)];
    }
    return look;
}

static void live(test_log *log, uint32_t thread, int64_t from, int64_t to, int64_t run)
{
    log_thread(log, FF_EVENT_CREATE_THREAD, from, thread, 0);
    log_run(log, thread, from, from + run);
    log_thread(log, FF_EVENT_STOP_THREAD, to, thread, FF_THREAD_FINISHED);
}

static ff_bytes two_lives(void)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    live(log, 1, 10 * MS, 45 * MS, 15 * MS);
    log_text(log, FF_EVENT_MARKER, 50 * MS, "half <way>");
    live(log, 2, 70 * MS, 85 * MS, 1);
    log_event(log, FF_EVENT_HEAP_SIZE, 90 * MS, (ff_bytes){"\0\0\0\0\0\0\0\0\0\x30\0\0", 12});
    log_gc(log, 90 * MS, 100 * MS);
    return log_finish(log);
}

#define LONG_TITLE "a title that is rather long"

TEST(height_follows_the_share_and_a_line_shows_the_wait)
{
    ff_scene *scene =
        draw(two_lives(), (wishes){"1 as \"" LONG_TITLE "\" 2 sum thread", .look = ten_buckets});
    CHECK_TEXT(look_of(scene, LONG_TITLE, colour_of(FF_RUNNING)), ".#5.......");
    CHECK_TEXT(look_of(scene, LONG_TITLE, colour_of(FF_RUNNABLE)), "...11.....");
    CHECK_TEXT(look_of(scene, "2", colour_of(FF_RUNNING)), "..........");
    CHECK_TEXT(look_of(scene, "TOTAL", colour_of(FF_RUNNABLE)), "...11...1.");
}

TEST(capabilities_have_rows_and_major_collections_differ_from_minor_ones)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    log_run(log, 1, 0, 30 * MS);
    log_collection(log, 0, 50 * MS, 55 * MS);
    log_collection(log, 1, 90 * MS, 100 * MS);
    log_block(log, 1);
    log_run(log, 2, 20 * MS, 42 * MS);
    ff_scene *scene =
        draw(log_finish(log), (wishes){"GC 1 as \"" LONG_TITLE "\"", .look = ten_buckets});
    CHECK_TEXT(look_of(scene, "Capability 0", colour_of(FF_RUNNING)), "###.......");
    CHECK_TEXT(look_of(scene, "Capability 1", colour_of(FF_RUNNING)), "..##2.....");
    CHECK_TEXT(look_of(scene, "GC", ff_ink_colour(light_page(), FF_INK_MINOR_GC)), ".....5....");
    CHECK_TEXT(look_of(scene, "GC", ff_ink_colour(light_page(), FF_INK_MAJOR_GC)), ".........#");
    CHECK_HAS(labels_of(scene), "\nBusy capabilities\n0.5 of 2\n");
}

TEST(a_long_span_is_one_bar_through_gc_and_brief_ones_are_not)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    log_span(log, "1 " LONG_TITLE, 0, 40 * MS);
    for (int64_t time = 60 * MS; time < 100 * MS; time += MS / 2)
        log_span(log, "2 " LONG_TITLE, time, time + MS / 2);
    log_block(log, 1);
    log_gc(log, 10 * MS, 30 * MS);
    log_gc(log, 70 * MS, 80 * MS);
    ff_scene *scene = draw(log_finish(log), (wishes){.look = ten_buckets});
    const char *title = LONG_TITLE " × 81";
    CHECK_TEXT(look_of(scene, title, ff_ink_colour(light_page(), FF_INK_SPAN)), "####......");
    CHECK_TEXT(look_of(scene, title, ff_ink_colour(light_page(), FF_INK_BRIEF_SPANS)),
               "......####");
    CHECK_HAS(labels_of(scene), " × 81\n80 ms\n");
}

TEST(a_waiting_thread_says_why)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    log_thread(log, FF_EVENT_RUN_THREAD, 0, 1, 0);
    log_thread(log, FF_EVENT_STOP_THREAD, 20 * MS, 1, FF_THREAD_STM);
    log_thread(log, FF_EVENT_WAKE_THREAD, 70 * MS, 1, 0);
    log_run(log, 1, 90 * MS, 100 * MS);
    ff_bytes bytes = log_finish(log);
    ff_scene *scene = draw(bytes, (wishes){"1 as \"" LONG_TITLE "\"", .look = ten_buckets});
    CHECK_TEXT(look_of(scene, LONG_TITLE, colour_of(FF_ON_STM)), "..33333...");
    CHECK_TEXT(look_of(scene, LONG_TITLE, colour_of(FF_RUNNABLE)), ".......11.");
    CHECK_HAS(labels_of(draw(bytes, (wishes){0})), "\nSTM, 50 ms\n");
}

TEST(threads_that_hardly_ran_share_a_row_unless_their_label_adds_up)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    for (uint32_t thread = 10; thread < 40; thread++) {
        int64_t time = thread * MS;
        if (thread < 30)
            log_label(log, time, thread, "pool");
        log_run(log, thread, time, time + (thread < 30 ? 50000 : 1000));
    }
    log_run(log, 99, 50 * MS, 100 * MS);
    CHECK_HAS(labels_of(draw(log_finish(log), (wishes){0})),
              "\nTHREAD EVENTS\n99\n50 ms\npool (20 threads)\n1 ms\n10 that hardly ran\n10 µs\n");
}

TEST(the_picture_names_its_parts)
{
    const char *labels = labels_of(draw(two_lives(), (wishes){0}));
    CHECK_HAS(labels, "\nWorking 15.0% of the time, collecting garbage 10.0%, waiting 75.0%\n");
    CHECK_HAS(labels, "\n0 ms\n10 ms\n20 ms\n");
    CHECK_HAS(labels, "\nhalf <way>\n");
    CHECK_HAS(labels, "\n0\n2 MiB\n4 MiB\nHeap\n");
    CHECK_HAS(labels, "\n1\n15 ms\n");
    CHECK_LACKS(labels, "USER EVENTS");
}

TEST(ticks_follow_ms_and_tick_every)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    log_gc(log, 0, 3000 * MS);
    ff_bytes bytes = log_finish(log);
    CHECK_HAS(labels_of(draw(bytes, (wishes){0})), "\n0 s\n0.5 s\n1.0 s\n");
    wishes w = {.look = {.buckets = 10, .tick_every = 3, .milliseconds = true}};
    CHECK_HAS(labels_of(draw(bytes, w)), "\n0 ms\n900 ms\n1800 ms\n2700 ms\n");
}

TEST(thousands_of_threads_collapse_by_label_heaviest_first)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    for (uint32_t thread = 0; thread < 3000; thread++) {
        int64_t time = INT64_C(1000) * thread;
        if (thread >= 1000)
            log_label(log, time, thread, thread < 2000 ? "pool" : text_of("job %u", thread));
        log_run(log, thread, time, time + (thread < 1000 ? 5 : thread < 2000 ? 7 : 1));
    }
    ff_scene *scene = draw(log_finish(log), (wishes){.script = "all thread"});
    const char *labels = labels_of(scene);
    CHECK(scene->width == 1200 && scene->height <= 1400 && scene->height > 1300);
    CHECK_HAS(labels,
              "\npool (1,000 threads)\n7 µs\nno label (1,000 threads)\n5 µs\njob 2000:2000\n");
    int rest =
        1000 -
        ((int)g_strv_length(keep(g_strsplit(labels, "\njob ", -1), (GDestroyNotify)g_strfreev)) -
         1);
    CHECK_HAS(labels, text_of("\n%d other threads\n%d ns\n", rest, rest));
}

TEST(a_picture_past_the_limit_is_refused)
{
    CHECK(draw(two_lives(), (wishes){.look = {.bucket_width = 14}})->width > 14000);
    GError *error = NULL;
    CHECK(lay_out(two_lives(), (wishes){.look = {.bucket_width = 40}}, &error) == NULL);
    CHECK(error != NULL);
    keep(error, (GDestroyNotify)g_error_free);
    CHECK_NUMBER(error->code, FF_ERROR_LIMIT);
    CHECK_HAS(error->message, "32767");
}

TEST(a_timeline_is_as_it_was)
{
    check_golden("timeline", lay_out(two_lives(), (wishes){.look = {.buckets = 10}}, NULL));
}

static void check_within_page(const ff_scene *scene)
{
    CHECK(scene->height <= FF_USUAL_MAX_HEIGHT);
    for (guint i = 0; i < scene->fills->len; i++) {
        ff_rect rect = g_array_index(scene->fills, ff_fill, i).rect;
        if (rect.x < 0 || rect.y < 0 || rect.x + rect.width > scene->width ||
            rect.y + rect.height > scene->height)
            fail(__FILE__, __LINE__, "a box at %d, %d leaves the page", rect.x, rect.y);
    }
}

TEST(garbled_logs_are_drawn_within_the_page_or_refused)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    ff_bytes sample = read_file(source_path("samples/server.eventlog"));
    int drawn = 0;
    for (int round = 0; round < 100; round++) {
        int length = g_rand_int_range(random, 2500, 30000);
        char *bytes = keep_text(g_memdup2(sample.data, (size_t)length));
        for (int i = 0; i < 8; i++)
            bytes[g_rand_int_range(random, 2400, length)] = (char)g_rand_int(random);
        wishes w = {.width = g_rand_int_range(random, 200, 2000)};
        const ff_scene *scene = draw((ff_bytes){bytes, (size_t)length}, w);
        drawn += scene != NULL;
        if (scene)
            check_within_page(scene);
    }
    CHECK(drawn > 50);
}

TEST(markers_in_one_bucket_share_a_label)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    log_run(log, 1, 0, 100 * MS);
    log_text(log, FF_EVENT_MARKER, 101 * MS, "first");
    log_text(log, FF_EVENT_MARKER, 101 * MS + 1, "second");
    log_text(log, FF_EVENT_MARKER, 101 * MS + 2, "third");
    log_run(log, 1, 102 * MS, 200 * MS);
    CHECK_HAS(labels_of(draw(log_finish(log), (wishes){0})), "\nfirst and 2 more\n");
}

TEST(a_cut_log_shows_where_a_capabilitys_events_end)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    log_run(log, 1, 0, 50 * MS);
    log_block(log, 1);
    log_run(log, 2, 0, 200 * MS);
    CHECK_HAS(labels_of(draw(log_killed(log), (wishes){0})), "events are missing from here");
    CHECK_LACKS(labels_of(draw(log_finish(log), (wishes){0})), "events are missing from here");
}
