/* Folders of snapshots of one process, each read as one run. */
#include "support.h"

#define MIB 1048576L

/* `keep` holds `kept` bytes by way of a library. Each sample has an ordinal of its own. */
static const char *heapprofile(long kept, int ordinal)
{
    static const char node[] = "{\"callFrame\":{\"functionName\":\"%s\",\"url\":\"%s\","
                               "\"lineNumber\":%d},\"selfSize\":%ld,\"children\":[%s]}";
    const char *app = "file:///srv/app/app.js";
    const char *parse = text_of(node, "parse", "file:///srv/app/node_modules/x/x.js", 1, kept, "");
    const char *both = text_of("%s,%s", text_of(node, "keep", app, 6, 0L, parse),
                               text_of(node, "table", app, 2, 8 * MIB, ""));
    const char *samples = "{\"size\":7,\"ordinal\":1}";
    for (int i = 0; i < 100; i++)
        samples = text_of("%s,{\"size\":1,\"ordinal\":%d}", samples, ordinal + i);
    return text_of("{\"head\":%s,\"samples\":[%s]}",
                   text_of(node, "(root)", "", -1, 0L, text_of(node, "main", app, 0, 0L, both)),
                   samples);
}

static void take_snapshots(const char *folder, long step)
{
    output_of("mkdir -p %s", folder);
    for (int i = 1; i <= 12; i++)
        write_file(text_of("%s/%d.heapprofile", folder, i), heapprofile(i * step, 1000 * i));
}

TEST(snapshots_are_in_the_order_of_their_numbers_and_their_bands_are_own_functions)
{
    take_snapshots("run", MIB);
    json_t *heap = json_of("flamefold heap run --format json");
    CHECK_TEXT(text_at(heap, "growing"), "keep");
    CHECK_NUMBER(number_at(heap, "censuses"), 12);
    CHECK_NUMBER(number_at(heap, "peak/bytes"), 20 * MIB);
    CHECK_NUMBER(number_at(heap, "findings/0/cost"), 11 * MIB);
    const char *sentence = "keep grew by 11.0 MiB over 12 snapshots, and never fell";
    CHECK_HAS(output_of("flamefold heap run/*"), sentence);
    output_of("flamefold run -o a.svg");
    CHECK_HAS(read_file("a.svg").data, sentence);
}

TEST(views_apply_to_each_snapshot)
{
    take_snapshots("run", MIB);
    json_t *part = json_of("flamefold heap run --exclude table --format json");
    CHECK_NUMBER(number_at(part, "peak/bytes"), 12 * MIB);
    CHECK_TEXT(text_at(json_of("flamefold heap run --hide keep --format json"), "growing"), "main");
    CHECK_NUMBER(shell("flamefold heap run --exclude tabel").status, 1);
    CHECK_HAS(shell("flamefold heap run --from 1s").err, "have no times");
}

TEST(a_folder_stands_for_its_largest_snapshot_or_the_one_asked_for)
{
    take_snapshots("run", MIB);
    CHECK_HAS(output_of("flamefold fold run --metric live"), "parse 12582912\n");
    CHECK_HAS(output_of("flamefold fold run --at 2"), "parse 2097152\n");
}

TEST(two_runs_are_drawn_on_one_scale_and_gated_on_their_peaks)
{
    take_snapshots("old/run", MIB / 8);
    take_snapshots("new/run", MIB);
    json_t *both = json_of("flamefold heap old/run new/run --format json");
    CHECK_NUMBER(number_at(both, "before/peak/bytes"), 19 * MIB / 2);
    CHECK_NUMBER(json_array_size(json_at(both, "findings")), 1);
    CHECK_HAS(output_of("flamefold heap old/run new/run"), "; before, it grew by 1.38 MiB");
    CHECK_NUMBER(shell("flamefold diff old/run new/run --max-growth 100%%").status, 3);
    CHECK_NUMBER(shell("flamefold diff old/run new/run --max-growth 120%%").status, 0);
    CHECK_NUMBER(shell("flamefold batch new --baseline old --out-dir out --max-growth 9%%").status,
                 3);
    json_t *inputs = json_at(json_of("cat out/report.json"), "inputs");
    CHECK_NUMBER(json_array_size(inputs), 1);
    CHECK_HAS(output_of("cat out/run.heap.svg"), "keep grew by 11.0 MiB");
}

TEST(repeats_of_a_benchmark_are_not_taken_for_snapshots)
{
    output_of("mkdir runs");
    for (int i = 1; i <= 5; i++)
        write_file(text_of("runs/%d.heapprofile", i), heapprofile(MIB + i, 1000 + i));
    CHECK_NUMBER(number_at(json_of("flamefold diff runs runs --format json"), "runs/after"), 5);
}

TEST(diff_of_one_folder_is_its_growth_and_trend_does_not_rescale_it)
{
    take_snapshots("run", MIB);
    json_t *growth = json_of("flamefold diff run --format json");
    CHECK_TEXT(text_at(growth, "findings/0/name"), "keep");
    CHECK_NUMBER(number_at(growth, "findings/0/cost"), 11 * MIB);
    write_file("run/0.heapprofile", heapprofile(0, 200));
    CHECK_TEXT(text_at(json_of("flamefold diff run --format json"), "findings/0/name"), "keep");
    CHECK_HAS(output_of("flamefold trend $(ls -v $SAMPLES/depot/*)"), "audit.Note crept up");
}

TEST(a_bad_snapshot_is_named_and_the_rest_drawn_but_it_fails_a_gate)
{
    take_snapshots("run", MIB);
    output_of("truncate -s 300 run/5.heapprofile");
    json_t *heap = json_of("flamefold heap run --format json");
    CHECK_NUMBER(number_at(heap, "censuses"), 11);
    CHECK_HAS(text_at(heap, "warnings/0"), "5.heapprofile");
    CHECK_NUMBER(shell("flamefold heap run --strict").status, 1);
    CHECK_NUMBER(shell("flamefold diff run run --max-growth 5%%").status, 1);
}

TEST(gos_snapshots_are_in_the_order_of_their_own_times)
{
    output_of("cp -r $SAMPLES/depot run && chmod -R u+w run && mv run/1.pprof run/99.pprof");
    json_t *heap = json_of("flamefold heap run --format json");
    CHECK_TEXT(text_at(heap, "clock"), "wall");
    CHECK_HAS(text_at(heap, "growing"), "audit.Note");
    CHECK_NUMBER(json_array_size(json_at(heap, "findings")), 1);
    CHECK_HAS(output_of("flamefold heap run"), "over 12 snapshots, and never fell");
    CHECK_NUMBER(number_at(json_of("flamefold heap run --to 3.5s --format json"), "censuses"), 4);
}
