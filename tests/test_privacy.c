/* Plants secrets in inputs, and looks for them in all that is made to be published. Every secret
 * has the word "secret" in it. */
#include "support.h"

#include "base/redact.h"
#include "eventlog_builder.h"

#define HOME "/home/secret-user/"
#define SHOP HOME "secret-client/shop/"
#define LIBRARY HOME ".venv/lib/python3.11/site-packages/"

#define SPIED                                                                                      \
    "main (" SHOP "app.py:3);work (" SHOP "cart/work.py:9);dumps (" LIBRARY                        \
    "yaml/dump.py:7) 500\n"                                                                        \
    "main (" SHOP "app.py:4);secret_rule (" SHOP "cart/rules.py:2) 100\n"

/* The inputs lie in a folder that is a secret too, and are named by their full paths. */
#define IN "\"$PWD\"/secret-folder/"

static void plant(const char *name, const char *text)
{
    output_of("mkdir -p \"$(dirname secret-folder/%s)\"", name);
    write_file(text_of("secret-folder/%s", name), text);
}

/* The secret takes the place of as many bytes, so that a binary file stays whole. */
static void plant_in_sample(const char *name, const char *sample, const char *word,
                            const char *secret)
{
    ff_bytes original = read_file(source_path(text_of("samples/%s", sample)));
    char *copy = keep_text(g_memdup2(original.data, original.length));
    char *at = memmem(copy, original.length, word, strlen(word));
    CHECK(at != NULL);
    CHECK_NUMBER(strlen(secret), strlen(word));
    memcpy(at, secret, strlen(secret)); // NOLINT(bugprone-not-null-terminated-result)
    plant(name, "");
    write_bytes(text_of("secret-folder/%s", name), (ff_bytes){copy, original.length});
}

static void check_published(const char *command, const char *text)
{
    const char *leak = strstr(text, "secret");
    if (leak)
        fail(__FILE__, __LINE__, "`%s` publishes: %.120s", command, MAX(leak - 60, text));
    CHECK(strlen(text) > 200);
}

/* A PNG's pixels are those of the SVG, so only its chunks of text are read. */
static void sweep(const char *command)
{
    const char *page = g_str_has_prefix(command, "callers") ? "" : "-o out.html";
    output_of(": > out.html; flamefold %s -o out.md -o out.svg -o out.png -o out.pdf %s", command,
              page);
    check_published(command,
                    output_of("cat out.md out.svg out.html; pdftotext out.pdf -; pdfinfo out.pdf;"
                              "tr -cd '[:print:]' < out.png"));
}

static void sweep_markdown(const char *command)
{
    check_published(command, output_of("flamefold %s --format markdown", command));
}

static void sweep_embedded(const char *command)
{
    output_of("flamefold %s --embed -o out.png", command);
    check_published(command, output_of("flamefold info out.png --format json &&"
                                       "flamefold top out.png --limit 0 --format json &&"
                                       "flamefold fold out.png --format speedscope"));
}

static void sweep_stacks(const char *arguments)
{
    sweep(arguments);
    sweep_embedded(arguments);
    sweep_markdown(text_of("top %s", arguments));
    sweep_markdown(text_of("tree %s", arguments));
}

TEST(ghcs_arguments_stay_private)
{
    plant_in_sample("a.prof", "interp.prof", "-P -l-au -RTS", "-RTS a secret");
    plant_in_sample("a.hp", "till.hp", "-i0.005", "-secret");
    output_of("cp $SAMPLES/quotes.eventlog secret-folder/a.eventlog");
    plant_in_sample("heap.eventlog", "till.eventlog", "-i0.005", "-secret");
    sweep_stacks(IN "a.prof");
    sweep("callers --function eval " IN "a.prof");
    sweep(IN "a.hp --metric live");
    static const char *const charts[] = {"heap " IN "a.hp", "heap " IN "a.hp " IN "heap.eventlog",
                                         "latency " IN "a.eventlog",
                                         "timeline " IN "heap.eventlog"};
    for (size_t i = 0; i < G_N_ELEMENTS(charts); i++) {
        sweep(charts[i]);
        sweep_markdown(charts[i]);
    }
    CHECK_HAS(output_of("flamefold info secret-folder/a.prof"), "a secret");
    CHECK_HAS(output_of("flamefold secret-folder/a.prof --command-line"), "a secret");
    CHECK_HAS(output_of("flamefold secret-folder/a.prof --command-line --embed | flamefold info -"),
              "a secret");
}

TEST(other_formats_commands_and_folders_stay_private)
{
    static const char *const inputs[] = {
        /* py-spy with --subprocesses */
        "process 12:\"python3 " SHOP "app.py --key secret\";main (" HOME "run.py:1) 9\n",
        /* callgrind */
        "version: 1\ncreator: callgrind\ncmd: " SHOP "bin/app --key secret\nevents: Ir\n"
        "ob=" SHOP "bin/app\nfl=" SHOP "src/app.c\nfn=main\n3 900\n",
        /* massif */
        "desc: --massif-out-file=" HOME "m\ncmd: " SHOP "app --key secret\ntime_unit: i\n"
        "#-----------\nsnapshot=0\n#-----------\ntime=9\nmem_heap_B=80\nmem_heap_extra_B=0\n"
        "mem_stacks_B=0\nheap_tree=peak\nn1: 80 (heap allocation functions) malloc\n"
        " n0: 80 0x1: grow (in " SHOP "app)\n",
        /* perf script with --header */
        "# cmdline : /usr/bin/perf record " SHOP "app --key secret\n"
        "app 1 1.0: 5 cycles:\n\t10 work+0x1 (" SHOP "app)\n\t20 [unknown] (" HOME "libx.so)\n\n",
        /* speedscope, as py-spy and rbspy name their threads */
        "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\"name\":\"" SHOP
        "app.py secret\",\"shared\":{\"frames\":[{\"name\":\"f\",\"file\":\"C:\\\\Users\\\\secret"
        "\\\\app.py\",\"line\":1}]},\"profiles\":[{\"type\":\"sampled\",\"name\":\"python app.py "
        "--key secret\",\"unit\":\"none\",\"samples\":[[0]],\"weights\":[7]}]}",
        /* a compiler's trace */
        "{\"traceEvents\":[{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":1,\"args\":{\"name\":"
        "\"" SHOP "cc --key secret\"}},{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"ts\":0,\"dur\":9,"
        "\"name\":\"Parse " SHOP "src/a.h:3:1\"}]}",
        /* V8 */
        "{\"nodes\":[{\"id\":1,\"callFrame\":{\"functionName\":\"(root)\",\"url\":\"\"},"
        "\"children\":[2,3]},{\"id\":2,\"callFrame\":{\"functionName\":\"\",\"url\":\"file://" HOME
        "app.js\",\"lineNumber\":1}},{\"id\":3,\"callFrame\":{\"functionName\":\"f\",\"url\":"
        "\"http://localhost/a.js?key=secret\",\"lineNumber\":1}}],\"startTime\":0,\"endTime\":9,"
        "\"samples\":[2,3],\"timeDeltas\":[1,4]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        const char *name = text_of("input-%zu", i);
        plant(name, inputs[i]);
        bool has_threads = i >= 3;
        sweep_stacks(text_of(IN "%s %s", name,
                             i == 2                 ? "--metric live"
                             : has_threads && i < 6 ? "--threads"
                                                    : ""));
        if (has_threads)
            sweep(text_of(IN "%s --order time", name));
    }
    sweep("heap " IN "input-2");
}

TEST(patterns_and_folders_stay_private_in_every_view_of_stacks)
{
    static const char *const runs[] = {"old/1.folded", "old/2.folded", "new/1.folded",
                                       "new/2.folded"};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
        plant(runs[i], text_of(SPIED "main (" SHOP "app.py:5) %zu\ncut", 10 * i + 1));
    sweep_stacks(IN "old/1.folded " IN "new/1.folded --hide secret_rule");
    sweep_stacks(IN "old/1.folded --exclude 'secret_rule|secret_other'");
    static const char *const commands[] = {
        "diff " IN "old/1.folded " IN "new/1.folded", "diff " IN "old " IN "new",
        "diff --side-by-side " IN "old " IN "new", "trend " IN "old " IN "new",
        "callers --function work " IN "old/1.folded"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        sweep(text_of("%s --hide secret_rule", commands[i]));
        sweep_markdown(text_of("%s --exclude secret_rule", commands[i]));
    }
}

TEST(a_batchs_folder_is_private)
{
    plant("old/a.folded", SPIED);
    plant("new/a.folded", SPIED "main (" SHOP "app.py:5) 300\ncut");
    plant("old/gone.folded", SPIED);
    plant("new/empty.prof", "");
    plant("new/notes.txt", "Nothing here.\n");
    plant_in_sample("new/a.hp", "till.hp", "-i0.005", "-secret");
    const char *command = "batch " IN "new --baseline " IN "old --out-dir " IN "out --hide secret_";
    CHECK_NUMBER(shell("flamefold %s", command).status, 1);
    check_published(command, output_of("cd secret-folder/out && find . && cat $(find . -type f) | "
                                       "tr -cd '[:print:]\\n'"));
    plant("other/b.folded", SPIED);
    command = "batch " IN "old --baseline " IN "other --max-growth 5 --out-dir out --hide secret_";
    CHECK_NUMBER(shell("flamefold %s", command).status, 1);
    check_published(command, output_of("cat out/index.html out/summary.md out/report.json"));
}

TEST(own_files_are_relative_to_their_root_and_a_librarys_to_its_package)
{
    write_file("in", SPIED);
    json_t *top = json_of("flamefold top in --sort total --format json");
    CHECK_TEXT(text_at(top, "rows/0/full_name"), "main (app.py)");
    CHECK_TEXT(text_at(top, "rows/0/sources/0"), SHOP "app.py");
    CHECK_TEXT(text_at(top, "rows/1/relative_sources/0"), "yaml/dump.py");
    CHECK_TEXT(text_at(top, "rows/2/relative_sources/0"), "cart/work.py");
    CHECK_TEXT(output_of("flamefold fold in"), SPIED);
    CHECK_LACKS(output_of("flamefold fold in --hide site-packages"), "dumps");
}

static const char *relative_sources(const char *stacks)
{
    const ff_frames *frames = &import_text(stacks)->frames;
    const char *list = "";
    for (uint32_t i = 0; i < frames->count; i++)
        list = text_of("%s%s%s", list, i ? " " : "", frames->items[i].source);
    return list;
}

TEST(a_stray_file_does_not_pull_the_root_above_the_project)
{
    CHECK_TEXT(relative_sources("a (/tmp/start.py:1);b (" SHOP "b.py:1);c (" SHOP "x/c.py:1) 1\n"),
               "start.py b.py x/c.py");
    CHECK_TEXT(relative_sources("a (" HOME ".local/bin/a.py:1);b (" SHOP "b.py:1) 1\n"),
               "a.py b.py");
    CHECK_TEXT(relative_sources("a (/a.py:1);b (/srv/shop/src/b.py:1) 1\n"), "a.py src/b.py");
    CHECK_TEXT(relative_sources("a (/app/home/views/a.py:1);b (/app/cart/b.py:1) 1\n"),
               "home/views/a.py cart/b.py");
}

TEST(profiles_with_different_roots_still_sum_to_one_tree)
{
    write_file("a", "f (/srv/shop/cart/f.py:1) 1\n");
    write_file("b", "f (/srv/shop/cart/f.py:1) 2\ng (/srv/shop/g.py:1) 1\n");
    json_t *tree = json_of("flamefold tree a b --format json");
    CHECK_NUMBER(json_array_size(json_at(tree, "rows")), 2);
    CHECK_NUMBER(number_at(tree, "rows/0/total"), 3);
}

TEST(only_own_files_are_linked)
{
    write_file("in", "JS:main " SHOP "app.js:1:1;JS:work " SHOP "cart/work.js:9:1;JS:dump " SHOP
                     "node_modules/yaml/dump.js:2:1 500\n");
    static const char *const commands[] = {"render", "top --format markdown"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *text =
            output_of("flamefold %s in --source-url 'https://x.org/{file}#L{line}'", commands[i]);
        CHECK_HAS(text, "https://x.org/cart/work.js#L9");
        CHECK_LACKS(text, "https://x.org/yaml");
    }
}

TEST(a_route_is_no_path_and_a_name_is_no_command)
{
    CHECK(ff_redact(ff_bytes_of("GET /api/v1/orders")) == NULL);
    CHECK(ff_redact(ff_bytes_of("System.FilePath.</>")) == NULL);
    CHECK_TEXT(keep_text(ff_redact(ff_bytes_of("load /data/ann/q3/rows.csv"))), "load q3/rows.csv");
    CHECK_TEXT(keep_text(ff_redact_command(ff_bytes_of("C2 CompilerThread0"))),
               "C2 CompilerThread0");
    CHECK_TEXT(keep_text(ff_redact_command(ff_bytes_of("/bin/python3 /a/b/app.py -x"))),
               "python3 app.py");
}

TEST(a_warning_is_printed_once_where_both_outputs_meet)
{
    write_file("in", "main;f 5\nmain;g 5\nmain;h 5\ncut");
    outcome apart = shell("flamefold top in");
    const char *warning = g_strchomp(text_of("%s", apart.err + strlen("flamefold: ")));
    CHECK_HAS(apart.out, warning);
    const char *together = output_of("flamefold top in 2>&1");
    CHECK_HAS(together, warning);
    CHECK_LACKS(strstr(together, warning) + 1, warning);
    CHECK_HAS(output_of("flamefold top in --quiet 2>&1"), warning);
}

TEST(a_picture_says_that_its_profile_was_removed)
{
    write_file("in", "main;f 5\n");
    output_of("flamefold in --embed | sed 's/<metadata.*<.metadata>//' > stripped.svg");
    outcome refusal = shell("flamefold top stripped.svg");
    CHECK_HAS(refusal.err, "removed it");
    CHECK_LACKS(refusal.err, "--embed");
}

TEST(a_heaps_band_can_be_withheld)
{
    plant("a.hp", "JOB \"p\"\nDATE \"d\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n"
                  "BEGIN_SAMPLE 1.0\n(1)secret/load/main\t800\n(2)load/main\t100\n(3)secret\t50\n"
                  "(4)parse/secret/main\t8\nEND_SAMPLE 1.0\n");
    sweep("heap " IN "a.hp --hide secret");
    sweep("heap " IN "a.hp --exclude secret");
    sweep("heap " IN "a.hp --focus secret --hide secret");
    json_t *heap = json_of("flamefold heap " IN "a.hp --hide secret --format json");
    CHECK_NUMBER(number_at(heap, "peak/bytes"), 958);
    CHECK_TEXT(text_at(heap, "rows/0/name"), "load/main");
    CHECK_NUMBER(number_at(heap, "rows/0/peak"), 900);
    CHECK_TEXT(text_at(heap, "rows/1/name"), "MAIN.MAIN");
    CHECK_TEXT(text_at(heap, "rows/2/name"), "parse/main");
    CHECK_HAS(output_of("flamefold heap " IN "a.hp --exclude secret"), "100 B without them");
}

TEST(paths_in_an_eventlogs_own_words_lose_their_folders)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    log_label(log, 1, 1, "reader of " SHOP "rows.csv");
    log_text(log, FF_EVENT_MARKER, 2, "opened " SHOP "rows.csv");
    log_span(log, "load " SHOP "rows.csv", 10, 500);
    log_run(log, 1, 600, 900);
    write_bytes("a.eventlog", log_finish(log));
    sweep("timeline a.eventlog");
    sweep("latency a.eventlog");
    CHECK_HAS(output_of("cat out.md"), "load shop/rows.csv");
}

TEST(a_blank_in_a_folders_name_gives_nothing_away)
{
    plant("node.folded", "JS:*get total /home/secret user (x)/shop/app.js:1:11 9\n");
    plant(
        "folder.out",
        "version: 1\ncreator: callgrind\ncmd: /home/secret user/app\nevents: Ir\nfn=main\n3 900\n");
    plant("argument.folded", "process 1:\"/srv/app data/secret.csv\";main (a.py:1) 9\n");
    sweep_stacks(IN "node.folded");
    CHECK_HAS(output_of("cat out.md"), "`app.js:1:11`");
    sweep_stacks(IN "folder.out");
    sweep_stacks(IN "argument.folded");
}
