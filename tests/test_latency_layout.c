#include "eventlog/bystanders.h"
#include "eventlog/replay.h"
#include "golden.h"
#include "kind/latency/arrange.h"

static ff_scene *lay_out(int width)
{
    g_autoptr(ff_input) input = ff_input_open(source_path("samples/quotes.eventlog"), NULL, NULL);
    g_autoptr(ff_notices) notices = ff_notices_new();
    g_autoptr(ff_eventlog) log = ff_eventlog_open(input, notices, NULL);
    g_auto(ff_latency) latency = {0};
    ff_replay_options options = {.detailed = true, .observer = ff_latency_observer(&latency)};
    g_autoptr(ff_replay) replay = ff_replay_new(log, &options, NULL);
    ff_stretch stall = {.start = 400000000, .end = 1650000000};
    const ff_timeline *timeline = ff_replay_stretch(replay, stall, 0, NULL);
    ff_latency_add_stretch(&latency, timeline);
    ff_latency_finish(&latency, timeline, 0, notices);
    g_autoptr(GPtrArray) slowest = ff_latency_slowest(&latency);
    ff_find_bystanders(log, slowest, NULL);
    ff_style style = FF_DEFAULT_STYLE;
    style.width = width;
    ff_latency_picture picture = {.latency = &latency, .zoom = "ZOOM", .notices = notices};
    return ff_layout_latency(&picture, &style, &fixed_pitch, NULL);
}

static void release_scene(void *scene)
{
    ff_scene_free(scene);
}

TEST(the_picture_alone_tells_the_cause)
{
    const char *labels = labels_of(keep(lay_out(1200), release_scene));
    CHECK_HAS(labels, "The slowest spent 98.8% blocked on an MVar while importer ran");
    CHECK_HAS(labels,
              "\nquote at 440 ms\n1.18 s\nblocked on an MVar, 1.17 s\nimporter ran 1.13 s\n");
    CHECK_HAS(labels, "\nmax: 1.18 s\n");
}

TEST(a_narrow_picture_stays_within_its_page)
{
    for (int width = 200; width < 600; width += 130) {
        const ff_scene *scene = keep(lay_out(width), release_scene);
        for (guint i = 0; i < scene->fills->len; i++) {
            ff_rect box = g_array_index(scene->fills, ff_fill, i).rect;
            CHECK(box.x >= 0 && box.x + box.width <= width);
        }
    }
}

TEST(a_picture_of_latencies_is_as_it_was)
{
    check_golden("latency", lay_out(880));
}
