#include "support.h"

#include <math.h>

/* Bytes written out by field, so that the tests do not lean on our own .proto. */
#define KINDS                                                                                      \
    "\x0A\x04\x08\x01\x10\x02" /* objects, count */ "\x0A\x04\x08\x03\x10\x04" /* space, bytes */
#define SAMPLE "\x12\x08\x0A\x02\x07\x09\x12\x02\x03\x40" /* locations 7 in 9; 3 and 64 */
#define MAPPING "\x1A\x04\x08\x01\x28\x07"
#define LOCATIONS                                                                                  \
    "\x22\x04\x08\x07\x10\x01"                         /* no symbol */                             \
    "\x22\x0A\x08\x09\x22\x02\x08\x01\x22\x02\x08\x02" /* 1 inlined into 2 */
#define FUNCTIONS "\x2A\x04\x08\x01\x10\x05\x2A\x04\x08\x02\x10\x06"
#define STRINGS                                                                                    \
    "2\0"                                                                                          \
    "2\7objects"                                                                                   \
    "2\5count"                                                                                     \
    "2\5space"                                                                                     \
    "2\5bytes"                                                                                     \
    "2\11a/b.inner"                                                                                \
    "2\11main.main"                                                                                \
    "2\14/lib/libz.so"
#define WITH(samples) KINDS samples MAPPING LOCATIONS FUNCTIONS STRINGS
#define BYTES(literal) ((ff_bytes){literal, sizeof(literal) - 1})

static const char *default_metric(ff_bytes bytes)
{
    ff_profile *profile = import_bytes(bytes, NULL, NULL);
    return profile->columns[profile->default_column].metric.name;
}

static const char *error_of(ff_bytes bytes)
{
    const char *error;
    CHECK(import_bytes(bytes, NULL, &error) == NULL);
    return error;
}

TEST(inlined_lines_are_frames_and_a_mapping_names_what_has_no_symbol)
{
    ff_profile *profile = import_bytes(BYTES(WITH(SAMPLE)), NULL, NULL);
    CHECK_TEXT(folded(profile, "objects"), "main.main;a/b.inner;[libz.so] 3\n");
    CHECK_TEXT(folded(profile, "space"), "main.main;a/b.inner;[libz.so] 64\n");
    CHECK_NUMBER(profile->columns[1].metric.dimension, FF_DIMENSION_BYTES);
    CHECK_TEXT(ff_profile_frame(profile, 2)->module, "a/b");
    CHECK_TEXT(ff_profile_frame(profile, 3)->module, "libz.so");
}

TEST(the_default_sample_type_is_a_string_or_else_the_last)
{
    CHECK_TEXT(default_metric(BYTES(WITH(SAMPLE))), "space");
    CHECK_TEXT(default_metric(BYTES(WITH(SAMPLE) "\x70\x01")), "objects");
}

static const char *damage_of(ff_bytes bytes)
{
    return warnings_of(import_bytes(bytes, NULL, NULL));
}

TEST(a_faulty_pprof_field_is_named)
{
    CHECK_HAS(damage_of(BYTES(WITH("\x12\x06\x08\x05\x10\x01\x10\x01"))), "there is no location 5");
    CHECK_HAS(damage_of(BYTES(WITH(SAMPLE "\x12\x04\x08\x07\x10\x01"))), "1 of 2 samples lack");
    CHECK_HAS(damage_of(BYTES(WITH(SAMPLE) "\x70\x63")), "there is no string 99");
    CHECK_HAS(error_of(BYTES(WITH(SAMPLE) LOCATIONS)), "two locations have the id 7");
    CHECK_HAS(error_of(BYTES(WITH(SAMPLE) WITH(SAMPLE))), "was appended to another");
    CHECK_HAS(error_of(BYTES(KINDS SAMPLE MAPPING "\x22\x7F\x08")), "offset 28 is cut short");
    CHECK_HAS(error_of(BYTES(KINDS SAMPLE MAPPING "\x22\x01\x08" STRINGS)),
              "offset 28 is malformed");
    CHECK_HAS(error_of(BYTES("heap profile: 1: 2 [3: 4] @ heap/8\n")), "pprof");
}

TEST(a_cut_pprof_gives_its_readable_part)
{
    ff_bytes bytes = BYTES(WITH(SAMPLE));
    bytes.length -= strlen(".main2_/lib/libz.so");
    ff_profile *profile = import_bytes(bytes, NULL, NULL);
    CHECK_TEXT(folded(profile, "space"), "(unreadable frame);a/b.inner;[unknown] 64\n");
    CHECK_HAS(warnings_of(profile), "is cut short");
}

#define MINUS_ONE "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01"

TEST(a_metric_with_negative_values_is_left_out_or_a_comparison)
{
    ff_profile *some =
        import_bytes(BYTES(WITH(SAMPLE "\x12\x0F\x08\x07\x10\x01\x10" MINUS_ONE)), NULL, NULL);
    CHECK_NUMBER(some->column_count, 1);
    CHECK_NUMBER(some->columns[0].total, 4);
    CHECK_HAS(warnings_of(some), "space has negative values");
    ff_bytes all = BYTES(WITH(SAMPLE "\x12\x18\x08\x07\x10" MINUS_ONE "\x10" MINUS_ONE));
    CHECK_HAS(error_of(all), "`flamefold diff FILE` shows it");
    ff_profile *pair = import_bytes(all, &(ff_import_options){.may_compare = true}, NULL);
    CHECK_NUMBER(pair->columns[1].total, 64);
    CHECK_NUMBER(pair->columns[1 + pair->pair_offset].total, 1);
}

TEST(kilobytes_are_bytes)
{
    ff_profile *profile = import_bytes(
        BYTES("\x0A\x04\x08\x03\x10\x08\x12\x04\x08\x07\x10\x02" MAPPING LOCATIONS FUNCTIONS STRINGS
              "2\11kilobytes"),
        NULL, NULL);
    CHECK_NUMBER(profile->columns[0].metric.dimension, FF_DIMENSION_BYTES);
    CHECK_NUMBER(profile->columns[0].total, 2048);
}

TEST(a_label_keeps_some_pprof_samples)
{
    char *labels[] = {"count=bytes", NULL};
    ff_bytes bytes = BYTES(WITH(SAMPLE "\x12\x0C\x08\x07\x10\x01\x10\x05\x1A\x04\x08\x02\x10\x04"));
    ff_profile *profile = import_bytes(bytes, &(ff_import_options){.labels = labels}, NULL);
    CHECK_TEXT(folded(profile, "space"), "[libz.so] 5\n");
}

TEST(a_pprof_has_the_lines_that_ran)
{
    json_t *top =
        json_of("flamefold top $SAMPLES/words-cpu.pprof --by source --limit 0 --format json");
    json_t *merged = json_of("flamefold top $SAMPLES/words-cpu.pprof --limit 0 --format json");
    CHECK(json_array_size(json_at(top, "rows")) > json_array_size(json_at(merged, "rows")));
}

TEST(an_export_to_pprof_keeps_its_modules)
{
    output_of("flamefold fold $SAMPLES/grid.perf -o out.pb.gz");
    CHECK_TEXT(output_of("flamefold fold out.pb.gz --by module | cut -d';' -f2-"),
               output_of("flamefold fold $SAMPLES/grid.perf --by module | cut -d';' -f2-"));
}

TEST(millions_of_empty_samples_are_refused)
{
    const size_t length = 40 * FF_MIB;
    char *bytes = keep_text(g_malloc0(length));
    for (size_t i = 0; i < length; i += 2)
        bytes[i] = '\x12';
    CHECK_HAS(error_of((ff_bytes){bytes, length}), "the limit of 1024 MiB");
}

TEST(any_changed_byte_of_a_pprof_gives_a_profile_or_an_error)
{
    char bytes[] = WITH(SAMPLE);
    GRand *random = keep(g_rand_new_with_seed(6), (GDestroyNotify)g_rand_free);
    for (size_t round = 0; round < 10 * sizeof bytes; round++) {
        char *changed = &bytes[round % sizeof bytes];
        char original = *changed;
        const char *error;
        *changed = (char)g_rand_int(random);
        ff_profile *profile = import_bytes(BYTES(bytes), NULL, &error);
        CHECK(profile ? profile->column_count > 0 : g_str_has_prefix(error, "in"));
        *changed = original;
    }
}

TEST(recordings_of_go_have_their_units_and_sample_sizes)
{
    ff_profile *cpu = import_bytes(read_file(source_path("samples/words-cpu.pprof")), NULL, NULL);
    const ff_column *time = &cpu->columns[ff_profile_find_metric(cpu, "time")];
    CHECK_NUMBER(time->total * time->metric.unit_ns, 2240000000);
    CHECK_NUMBER(time->metric.sample_weight, 10000000);
    CHECK_TEXT(cpu->run.program, "words");
    ff_profile *heap = import_bytes(read_file(source_path("samples/words-heap.pprof")), NULL, NULL);
    CHECK_NUMBER(heap->default_column, ff_profile_find_metric(heap, "alloc"));
    CHECK_NUMBER(heap->columns[heap->default_column].total, 486546385);
    CHECK_NUMBER(lround(heap->columns[heap->default_column].metric.sample_weight), 512 * 1024);
}

TEST(a_ghc_profile_survives_export_to_pprof)
{
    output_of(
        "flamefold fold $SAMPLES/interp.prof --metric alloc -o out.pb.gz && gzip -t out.pb.gz");
    CHECK_TEXT(output_of("flamefold fold out.pb.gz"),
               output_of("flamefold fold $SAMPLES/interp.prof --metric alloc"));
    CHECK_TEXT(output_of("flamefold fold out.pb.gz --metric time | sed 's/000000$//'"),
               output_of("flamefold fold $SAMPLES/interp.prof --metric time"));
}
