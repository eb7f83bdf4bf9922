#include "seeds.h"

TEST(a_firefox_profile_has_weights_cpu_time_and_modules)
{
    ff_profile *profile = import_seed("firefox/per-thread", NULL);
    CHECK_TEXT(folded(profile, "samples"), "main;draw 2\nmain;work 2\nwait 1\n");
    CHECK_TEXT(folded(profile, "cpu"), "main;draw 500\nmain;work 700\n");
    CHECK_HAS(origin_of(profile, "work"), "libdemo.so|");
    CHECK_TEXT(origin_of(profile, "draw"), "app.js|app.js:12");
    CHECK_TEXT(warnings_of(profile), "");
}

TEST(a_firefox_profile_has_threads_and_a_clock)
{
    ff_import_options options = {.threads = true, .ordered = true, .from = "1ms", .to = "3ms"};
    CHECK_TEXT(folded(import_seed("firefox/per-thread", &options), "samples"),
               "demo: helper 7/8;wait 1\ndemo: main 7/7;main;draw 2\n");
}

TEST(newer_firefox_profiles_share_their_tables)
{
    ff_profile *profile = import_seed("firefox/shared", NULL);
    CHECK_TEXT(folded(profile, "time"), "main;draw 250000\nmain;work 1500000\n");
    CHECK_TEXT(origin_of(profile, "draw"), "app.js|app.js:12");
    CHECK_TEXT(folded(import_seed("firefox/shared", &(ff_import_options){.from = "2ms"}), "time"),
               "main;draw 250000\n");
}

TEST(a_damaged_firefox_profile_gives_its_readable_part)
{
    ff_profile *profile = import_text(
        replaced(seed_bytes("firefox/per-thread").data, "[1,null,2,1]", "[1,null,9,1]"));
    CHECK_NUMBER(total_of(profile, "samples"), 3);
    CHECK_HAS(warnings_of(profile), "1 of the samples had an unknown stack");
    check_every_cut("firefox/per-thread", "samples");
    CHECK_HAS(import_error("{\"meta\":{\"stackwalk\":1},\"threads\":[]}"), "not yet processed");
}

TEST(samply_has_as_many_samples_as_perf_took_and_lacks_symbols)
{
    ff_profile *profile =
        import_bytes(read_file(source_path("samples/render.samply.json.gz")), NULL, NULL);
    CHECK_NUMBER(total_of(profile, "samples"), 62);
    CHECK_HAS(warnings_of(profile), "samply load");
}

TEST(samplys_names_come_from_beside_the_profile_if_they_are_of_the_same_build)
{
    const char *text = replaced(seed_bytes("firefox/per-thread").data, "\"work\"", "\"0x1a2b\"");
    text = replaced(text, "\"name\":[3]", "\"name\":[3],\"lib\":[0]");
    write_file(
        "p.json",
        replaced(text, "\"threads\"",
                 "\"libs\":[{\"breakpadId\":\"7B3A7FF8EC85E7FC6226E7540BDC6DFF0\"}],\"threads\""));
    const char *symbols =
        "{\"string_table\":[\"UNKNOWN\",\"shade\",\"ray.c\"],\"data\":[{"
        "\"debug_id\":\"7b3a7ff8-ec85-e7fc-6226-e7540bdc6dff\",\"known_addresses\":[[6699,0]],"
        "\"symbol_table\":[{\"rva\":6656,\"symbol\":1,\"frames\":[{\"function\":1,\"file\":2}]}]}]"
        "}";
    write_file("p.syms.json", symbols);
    CHECK_HAS(output_of("flamefold fold p.json"), "main;shade 2\n");
    CHECK_HAS(output_of("flamefold top p.json"), "ray.c");
    write_file("p.syms.json", replaced(symbols, "7b3a", "0000"));
    CHECK_HAS(output_of("flamefold fold p.json"), "main;0x1a2b 2\n");
    write_file("p.syms.json", "{\"string_table\":");
    CHECK_HAS(shell("flamefold fold p.json").err, "p.syms.json");
}
