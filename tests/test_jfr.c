#include "seeds.h"

#define SEED "jfr/two-chunks"

TEST(a_flight_recording_is_read_by_its_own_metadata)
{
    ff_profile *profile = import_seed(SEED, NULL);
    CHECK_TEXT(folded(profile, "samples"), "(callers dropped by JFR);shop.Shop.price 1\n"
                                           "shop.Shop.main;JVM_Sleep;schedule 1\n"
                                           "shop.Shop.main;shop.Shop.price 2\n");
    CHECK_TEXT(folded(profile, "alloc"), "shop.Shop.main;shop.Shop.price 4096\n");
    CHECK_NUMBER(profile->column_count, 2);
    CHECK_HAS(origin_of(profile, "JVM_Sleep"), "libjvm.so|");
    CHECK_HAS(origin_of(profile, "schedule"), "kernel|");
    CHECK_TEXT(profile->run.program, "shop.Shop");
    CHECK_HAS(warnings_of(profile), "stackdepth=");
}

TEST(a_flight_recordings_clock_runs_on_through_its_chunks)
{
    ff_import_options options = {.threads = true, .ordered = true, .from = "50ms", .to = "1.2s"};
    CHECK_TEXT(
        folded(import_seed(SEED, &options), "samples"),
        "café 12;shop.Shop.main;shop.Shop.price 1\nw😀 11;shop.Shop.main;shop.Shop.price 1\n");
}

TEST(a_cut_flight_recording_gives_its_whole_chunks)
{
    ff_bytes bytes = seed_bytes(SEED);
    bytes.length = bytes.length * 2 / 3;
    ff_profile *profile = import_bytes(bytes, NULL, NULL);
    CHECK_NUMBER(total_of(profile, "samples"), 2);
    CHECK_HAS(warnings_of(profile), "chunk 2 of the recording is cut short");
    const char *error = NULL;
    bytes.length = 100;
    CHECK(!import_bytes(bytes, NULL, &error));
    CHECK_HAS(error, "chunk 1 of the recording is cut short");
}

/* The figures are those of `jfr summary` and `jfr print`, less the 15 MB that the main thread had
 * allocated before the recording began. */
TEST(a_real_flight_recording_has_the_jdks_own_totals)
{
    ff_profile *profile = import_bytes(read_file(source_path("samples/shop.jfr.gz")), NULL, NULL);
    CHECK_NUMBER(total_of(profile, "samples"), 167);
    CHECK_NUMBER(total_of(profile, "alloc"), 488206646);
    CHECK(!ff_notices_damage(profile->notices));
}

static ff_profile *import_data(const char *name)
{
    return import_bytes(read_file(source_path(text_of("tests/data/%s", name))), NULL, NULL);
}

TEST(chunks_are_read_in_the_order_of_time_and_each_once)
{
    ff_bytes bytes = seed_bytes(SEED);
    const char *second = memmem(bytes.data + 1, bytes.length - 1, "FLR", sizeof "FLR");
    g_autoptr(GString) joined = g_string_new_len(second, ff_bytes_end(bytes) - second);
    g_string_append_len(joined, bytes.data, (gssize)bytes.length);
    ff_import_options options = {.from = "50ms", .to = "1.2s"};
    CHECK_TEXT(
        folded(import_bytes((ff_bytes){joined->str, joined->len}, &options, NULL), "samples"),
        "shop.Shop.main;shop.Shop.price 2\n");
}

/* The program allocated 2 GB before it began to record, and 200 MB after. */
TEST(a_threads_first_allocation_sample_does_not_carry_its_past)
{
    CHECK_NUMBER((total_of(import_data("late-start.jfr.gz"), "alloc") + 5000000) / 10000000, 20);
}

/* `jfr print` lists 42 objects for each of two dumps, and a heap of 26,532,952 bytes at the end. */
TEST(the_last_dumps_old_objects_share_the_live_heap)
{
    ff_profile *profile = import_data("old-objects.jfr.gz");
    CHECK_TEXT(folded(profile, "old-objects"), "Keep.main;Keep.keep 42\n");
    CHECK_NUMBER(total_of(profile, "live"), 26532952L / 42 * 42);
}

TEST(waits_for_monitors_and_parks_weigh_their_durations)
{
    CHECK_NUMBER(total_of(import_data("old-objects.jfr.gz"), "lock"), 57730560 + 30736758);
}

/* JDK 25's `jfr print` lists 20 samples, each with a period of 10 ms. */
TEST(a_cpu_time_sample_weighs_its_period)
{
    ff_profile *profile = import_data("cpu-time.jfr.gz");
    CHECK_NUMBER(total_of(profile, "cpu"), 200000000);
    CHECK_NUMBER(total_of(profile, "cpu-samples"), 20);
}
