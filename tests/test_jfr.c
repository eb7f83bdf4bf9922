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

/* The figures are those of `jfr summary` and `jfr print`. */
TEST(a_real_flight_recording_has_the_jdks_own_totals)
{
    ff_profile *profile = import_bytes(read_file(source_path("samples/shop.jfr.gz")), NULL, NULL);
    CHECK_NUMBER(total_of(profile, "samples"), 167);
    CHECK_NUMBER(total_of(profile, "alloc"), 503699936);
    CHECK(!ff_notices_damage(profile->notices));
}
