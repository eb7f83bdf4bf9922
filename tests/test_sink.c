#include "support.h"

#include "import/clock.h"

#define MS INT64_C(1000000)

static void release_sink(void *sink)
{
    ff_sink_clear(sink);
    g_free(sink);
}

/* Its metrics are "time", in ms, which is the clock's, and "samples". */
static ff_sink *new_sink(ff_import_options options)
{
    ff_profile *profile = keep_profile(ff_profile_new());
    const ff_import_options *kept = keep(g_memdup2(&options, sizeof options), g_free);
    ff_sink *sink = keep(g_new0(ff_sink, 1), release_sink);
    CHECK(ff_sink_init(sink, profile, kept, false, NULL));
    ff_sink_set_clock(sink, ff_profile_add_metric(profile, ff_time_metric("time", MS), NULL));
    CHECK_NUMBER(ff_profile_add_metric(profile, ff_samples_metric(), NULL), 1);
    return sink;
}

static uint32_t frame(ff_sink *sink, const char *name)
{
    return ff_frames_add(&sink->profile->frames, &(ff_frame_spec){.name = ff_bytes_of(name)}, NULL);
}

static uint32_t thread(ff_sink *sink, const char *name)
{
    ff_thread spec = {.title = ff_bytes_of(name), .name = ff_bytes_of(name)};
    return ff_sink_thread(sink, &spec, NULL);
}

static void sample(ff_sink *sink, const char *thread_name, const char *name, int64_t ms,
                   const char *tenant)
{
    ff_sample_label label = {ff_bytes_of("tenant"), ff_bytes_of(tenant)};
    ff_sample s = {.thread = thread(sink, thread_name),
                   .frames = (uint32_t[]){frame(sink, name)},
                   .depth = 1,
                   .time = ms * MS,
                   .duration = 10 * MS,
                   .weights = {[1] = 1},
                   .labels = &label,
                   .label_count = 1};
    CHECK(ff_sink_sample(sink, &s, NULL));
}

static ff_sink *three_samples(ff_import_options options)
{
    ff_sink *sink = new_sink(options);
    sample(sink, "one", "f", 0, "a");
    sample(sink, "two", "g", 10, "a");
    sample(sink, "one", "h", 20, "b");
    return sink;
}

static const ff_profile *finished(ff_sink *sink)
{
    CHECK(ff_sink_finish(sink, NULL));
    return keep_profile(ff_profile_ref(sink->profile));
}

TEST(a_range_clips_durations_and_counts_the_samples_that_start_in_it)
{
    const ff_profile *profile =
        finished(three_samples((ff_import_options){.from = "4ms", .to = "13ms"}));
    CHECK_TEXT(folded(profile, "time"), "f 6\ng 3\n");
    CHECK_TEXT(folded(profile, "samples"), "g 1\n");
}

TEST(threads_get_roots_and_order_is_kept_only_on_request)
{
    const ff_profile *plain = finished(three_samples((ff_import_options){0}));
    CHECK_TEXT(folded(plain, "samples"), "f 1\ng 1\nh 1\n");
    CHECK(plain->sequence == NULL);

    ff_import_options options = {.threads = true, .ordered = true};
    const ff_profile *full = finished(three_samples(options));
    CHECK_TEXT(folded(full, "samples"), "one;f 1\none;h 1\ntwo;g 1\n");
    CHECK_NUMBER(full->sequence->count, 6);
    CHECK_TEXT(full->sequence->lanes->pdata[full->sequence->steps[2].lane], "two");
}

static const char *labelled(GStrv labels)
{
    return folded(finished(three_samples((ff_import_options){.labels = labels})), "samples");
}

TEST(labels_of_one_key_widen_and_those_of_two_narrow)
{
    CHECK_TEXT(labelled((char *[]){"tenant=a", NULL}), "f 1\ng 1\n");
    CHECK_TEXT(labelled((char *[]){"tenant=a", "tenant=b", NULL}), "f 1\ng 1\nh 1\n");
    CHECK_TEXT(labelled((char *[]){"tenant=a", "thread=one", NULL}), "f 1\n");

    g_autoptr(GError) error = NULL;
    ff_import_options options = {.labels = (char *[]){"tenant=c", NULL}};
    CHECK(!ff_sink_finish(three_samples(options), &error));
    CHECK_TEXT(ff_error_advice(error), "there is tenant=a, tenant=b, thread=one, thread=two");
}

TEST(time_goes_to_the_frame_that_was_entered_last)
{
    ff_sink *sink = new_sink((ff_import_options){.from = "1ms", .ordered = true});
    uint32_t one = thread(sink, "one");
    CHECK(ff_sink_leave(sink, one, 0, NULL));
    CHECK(ff_sink_enter(sink, one, 0, frame(sink, "f"), NULL));
    CHECK(ff_sink_enter(sink, one, 3 * MS, frame(sink, "g"), NULL));
    CHECK(ff_sink_leave(sink, one, 7 * MS, NULL));
    CHECK(ff_sink_leave(sink, one, 8 * MS, NULL));
    CHECK_NUMBER(ff_sink_entered(sink, one), FF_NONE);
    CHECK(ff_sink_leave(sink, one, 20 * MS, NULL));
    CHECK_TEXT(folded(finished(sink), "time"), "f 3\nf;g 4\n");
}

TEST(the_readers_of_samples_keep_their_order_when_asked)
{
    static const char *const files[] = {
        "samples/grid.perf", "samples/render.cpuprofile", "tests/fuzz/seeds/speedscope/evented",
        "tests/fuzz/seeds/speedscope/sampled", "tests/fuzz/seeds/folded/mixed"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        ff_bytes bytes = read_file(source_path(files[i]));
        ff_profile *ordered = import_bytes(bytes, &(ff_import_options){.ordered = true}, NULL);
        const char *metric = ordered->columns[ordered->default_column].metric.name;
        CHECK(ordered->sequence->count > 1);
        CHECK_TEXT(folded(ordered, metric), folded(import_bytes(bytes, NULL, NULL), metric));
    }
}
