#include "eventlog/replay.h"
#include "eventlog_builder.h"
#include "golden.h"
#include "layout/timeline/plot.h"
#include "layout/timeline/timeline.h"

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
    g_autoptr(ff_replay) replay = log ? ff_replay_new(log, &(ff_range_request){0}, NULL) : NULL;
    if (!replay)
        return NULL;
    const ff_timeline *timeline =
        ff_replay_stretch(replay, (ff_stretch){log->start, log->end, 0},
                          w.look.buckets ? (uint32_t)w.look.buckets : 1000, NULL);
    g_autoptr(ff_script) script =
        ff_script_parse("s", ff_bytes_of(w.script ? w.script : ff_default_timed_script), NULL);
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

/* A character for each of 10 buckets of 50 px: the shade from 1 to 8, - for life, . for nothing. */
static const char *look_of(const ff_scene *scene, const char *title)
{
    ff_style style = FF_DEFAULT_STYLE;
    ff_page page = {.style = &style, .theme = ff_style_theme(&style)};
    ff_rect row = row_of(scene, title);
    char *look = text_of("..........");
    for (guint i = 0; i < scene->fills->len; i++) {
        const ff_fill *fill = &g_array_index(scene->fills, ff_fill, i);
        if (fill->rect.y <= row.y || fill->rect.y + fill->rect.height >= row.y + row.height)
            continue;
        char mark = '-';
        for (int shade = 1; shade <= FF_SHADES; shade++)
            if (fill->colour == ff_plot_colour(&page, FF_TRACK_THREAD, shade))
                mark = (char)('0' + shade);
        int first = (fill->rect.x - (row.x + row.width - 500)) / 50;
        memset(look + first, mark, (size_t)(fill->rect.width + 25) / 50);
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

TEST(a_row_shows_shares_and_life_and_a_sum_the_union)
{
    ff_scene *scene = draw(two_lives(), (wishes){"1 as \"a rather long title\" 2 sum thread",
                                                 .look = {.buckets = 10, .bucket_width = 50}});
    CHECK_TEXT(look_of(scene, "a rather long title"), ".84--.....");
    CHECK_TEXT(look_of(scene, "2"), ".......1-.");
    CHECK_TEXT(look_of(scene, "TOTAL"), ".84--..1-.");
}

TEST(the_picture_names_its_parts)
{
    const char *labels = labels_of(draw(two_lives(), (wishes){0}));
    CHECK_HAS(labels, "\nWorking 15.0% of the time, collecting garbage 10.0%, waiting 75.0%\n");
    CHECK_HAS(labels, "\n0 ms\n10 ms\n20 ms\n");
    CHECK_HAS(labels, "\nhalf <way>\n");
    CHECK_HAS(labels, "\nHeap, up to\n3.00 MiB\n");
    CHECK_HAS(labels, "\n1\n15 ms\n");
    CHECK_LACKS(labels, "USER EVENTS");
}

TEST(a_caption_explains_threads_that_run_during_gc)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    log_gc(log, 0, 80 * MS);
    log_block(log, 1);
    log_run(log, 1, 50 * MS, 100 * MS);
    const char *labels = labels_of(draw(log_finish(log), (wishes){0}));
    CHECK_HAS(labels, "Working 20.0% of the time, collecting garbage 80.0%, waiting 0%");
    CHECK_HAS(labels, "Threads also ran");
    CHECK_LACKS(labels_of(draw(two_lives(), (wishes){0})), "Threads also ran");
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
    ff_scene *scene = draw(log_finish(log), (wishes){0});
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
