/* A batch's gate passes only what it compared. */
#include "support.h"

#include "batch/run.h"

#include <unistd.h>

#define SMALL "main;f 1000\n"
#define GROWN "main;f 9000\n"

static void put(const char *path, const char *text)
{
    g_mkdir_with_parents(keep_text(g_path_get_dirname(path)), 0777);
    write_file(path, text);
}

/* `paths` has spaces between them. */
static void put_all(const char *paths, const char *text)
{
    g_auto(GStrv) each = g_strsplit(paths, " ", -1);
    for (char **path = each; *path; path++)
        put(*path, text);
}

static outcome gate(const char *arguments)
{
    return shell("flamefold batch --baseline old --max-growth 5 --out-dir out %s", arguments);
}

static void check_gate(const char *arguments, int status, const char *said)
{
    outcome result = gate(arguments);
    CHECK_HAS(result.err, said);
    CHECK_NUMBER(result.status, status);
}

TEST(inputs_pair_by_path_however_they_are_named)
{
    put_all("old/k.folded old/x/p.folded old/y/p.folded new/k.folded new/y/p.folded", SMALL);
    put("new/x/p.folded", GROWN);
    output_of("ln -s new/x link");
    check_gate("new/*", 3, "2 passed, 1 failed, 0 new, 0 gone, 0 errors");
    check_gate("new/x/p.folded", 3, "0 passed, 1 failed, 0 new, 2 gone, 0 errors");
    check_gate("link", 3, "0 passed, 1 failed");
    put("old/p.folded", GROWN);
    check_gate("new/*", 3, "2 passed, 1 failed, 0 new, 1 gone, 0 errors");
}

TEST(two_possible_partners_are_an_error)
{
    put_all("old/p.folded new/x/p.folded", GROWN);
    put("old/x/p.folded", SMALL);
    check_gate("new/x/p.folded", 1, "both old/p.folded and old/x/p.folded could be its baseline");
    check_gate("new/x", 1, "0 passed, 0 failed, 0 new, 0 gone, 1 error");
    check_gate("new", 3, "0 passed, 1 failed, 0 new, 1 gone");
    check_gate("new/x/p.folded --baseline old/x", 3, "1 failed");
}

TEST(a_flat_baseline_pairs_by_name_unless_two_inputs_have_it)
{
    put_all("old/p.folded old/q.folded a/p.folded b/q.folded c/p.folded q.folded", SMALL);
    check_gate("a b/q.folded", 0, "2 passed");
    check_gate("a c", 1, "a/p.folded: old/p.folded could be its baseline, or that of c/p.folded");
    check_gate("q.folded a", 1, "a/p.folded: its baseline is ambiguous");
    put("a/p.folded", GROWN);
    check_gate("a b", 3, "1 passed, 1 failed");
}

TEST(a_folder_inside_one_of_its_own_name_pairs_with_its_mirror)
{
    put_all("old/p.folded old/bench/p.folded bench/bench/p.folded", SMALL);
    put("bench/p.folded", GROWN);
    check_gate("bench", 3, "1 passed, 1 failed, 0 new, 0 gone");
}

TEST(an_input_inside_the_baseline_is_not_its_own_partner)
{
    put("old/p.folded", SMALL);
    put("old/next/p.folded", GROWN);
    check_gate("old/next/p.folded", 3, "0 passed, 1 failed, 0 new, 0 gone");
}

TEST(names_that_differ_in_case_and_profiles_in_the_out_dir_are_compared)
{
    put_all("old/P.folded new/P.folded old/p.folded old/out/q.folded", SMALL);
    put_all("new/p.folded new/out/q.folded", GROWN);
    for (int run = 0; run < 2; run++)
        check_gate("new --out-dir new/out", 3, "1 passed, 2 failed, 0 new, 0 gone, 0 errors\n");
}

TEST(every_metric_asked_for_is_compared_or_an_error)
{
    output_of(
        "mkdir old new && for side in old new; do cp $SAMPLES/interp.prof $side/a.prof; done");
    put_all("old/b.folded new/b.folded", SMALL);
    check_gate("new --metric entries,aloc", 1, "no pair of profiles has the metric 'aloc'");
    check_gate("new --metric alloc,samples", 0,
               "alloc: 1 passed, 0 failed, 0 new, 0 gone, 0 errors, 1 not gated");
    output_of("cp $SAMPLES/interp.prof old/c.prof && cp $SAMPLES/interp.eventlog new/c.prof");
    check_gate("new --metric time,alloc", 1, "alloc: 1 passed, 0 failed, 0 new, 0 gone, 1 error");
    output_of("mv old/c.prof swap && mv new/c.prof old && mv swap new/c.prof");
    check_gate("new --metric time,alloc", 1, "c.prof has no alloc");
}

TEST(a_log_that_lost_its_samples_is_an_error)
{
    put_all("old/b.folded new/b.folded", SMALL);
    output_of("cp $SAMPLES/server.eventlog old/a.eventlog && cp old/a.eventlog new");
    check_gate("new", 0, "1 passed, 0 failed, 0 new, 0 gone, 0 errors, 1 not gated");
    output_of("cp -f $SAMPLES/interp.eventlog old/a.eventlog");
    check_gate("new", 1, "new/a.eventlog: it has no time to compare");
}

TEST(with_repeats_each_folder_is_one_benchmark)
{
    put_all("old/a/1.folded old/a/2.folded old/b/1.folded old/b/2.folded old/c/1.folded", SMALL);
    put_all("new/a/x.folded new/a/y.folded new/a/z.folded new/d/1.folded", SMALL);
    put_all("new/b/1.folded new/b/2.folded", GROWN);
    put("new/a/package.json", "{\"name\": \"a\"}");
    check_gate("new --repeats --formats html", 3, "1 passed, 1 failed, 1 new, 1 gone, 0 errors");
    json_t *report = json_of("cat out/report.json");
    CHECK_TEXT(text_at(report, "inputs/1/name"), "b");
    CHECK_TEXT(text_at(report, "inputs/1/baseline"), "old/b");
    CHECK_TEXT(text_at(report, "inputs/1/gate/verdict"), "fail");
    CHECK(json_number_value(json_at(report, "inputs/0/totals/samples")) == 1000);
    output_of("test -s out/b.samples.diff.svg && test -s out/b.samples.diff.html");
    check_gate("new/*/*.folded --repeats", 3, "1 passed, 1 failed, 1 new, 1 gone, 0 errors");
    check_gate("new/b --repeats --baseline old/b", 3, "0 passed, 1 failed, 0 new, 0 gone");
}

static void hear_nothing(void *data, const ff_item *item, size_t done, size_t count)
{
    (void)data, (void)item, (void)done, (void)count;
}

/* The status of a gate on `inputs`, which have spaces between them. */
static int status_of(const char *inputs, const char *baseline)
{
    ff_settings settings = FF_DEFAULT_SETTINGS;
    settings.baseline = (char *)baseline;
    settings.max_growth = 5;
    settings.jobs = 1;
    settings.out_dir = text_of("%s/../out", baseline);
    g_auto(GStrv) paths = g_strsplit(g_strstrip(text_of("%s", inputs)), " ", -1);
    g_autoptr(ff_typesetter) typesetter = NULL;
    ff_job job = {.settings = &settings, .inputs = paths, .typesetter = &typesetter};
    g_autoptr(ff_batch) batch = ff_batch_run(&job, (ff_batch_listener){hear_nothing, NULL}, NULL);
    CHECK(batch != NULL);
    if (batch->problem || ff_batch_count(batch, FF_OUTCOME_ERROR))
        return 1;
    return ff_batch_count(batch, FF_OUTCOME_FAILED) ? 3 : 0;
}

/* Fills old/ and new/ with files whose names recur from folder to folder. Returns the status that
 * pairing by path gives. */
static int make_trees(GRand *random)
{
    static const char *const folders[] = {"", "x/", "y/", "x/y/"};
    static const char *const names[] = {"p", "P"};
    enum { SAME, ALSO_SAME, GREW, NEW, GONE, FATES_WITH_ABSENT = 9 };
    bool paired = false;
    bool grew = false;
    put("new/x/y/z.folded", SMALL);
    put("old/z/z/z.folded", SMALL);
    for (size_t i = 0; i < G_N_ELEMENTS(folders) * G_N_ELEMENTS(names); i++) {
        const char *path = text_of("%s%s.folded", folders[i / 2], names[i % 2]);
        int fate = g_rand_int_range(random, 0, FATES_WITH_ABSENT);
        /* Each path has a size of its own, so that a wrong partner changes the verdict. */
        int weight = 1000 << g_rand_int_range(random, 0, 6);
        if (fate <= GREW || fate == GONE)
            put(text_of("old/%s", path), text_of("main;f %d\n", weight));
        if (fate <= NEW)
            put(text_of("new/%s", path),
                text_of("main;f %d\n", fate == GREW ? 2 * weight : weight));
        paired |= fate <= GREW;
        grew |= fate == GREW;
    }
    if (!paired)
        return 1;
    return grew ? 3 : 0;
}

TEST(however_the_same_files_are_named_the_verdict_is_the_same_or_an_error)
{
    static const char *const namings[] = {
        "new/*",
        "$(find new -type f | sort -r)",
        "$(find new -mindepth 2 -maxdepth 2) $(find new -maxdepth 1 -type f)",
        "$(find $PWD/new -name p.folded) ./old/../new/",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    int decided[4] = {0};
    for (int round = 0; round < 16; round++) {
        output_of("rm -rf old new");
        int right = make_trees(random);
        CHECK_NUMBER(status_of("new", "old"), right);
        for (size_t i = 0; i < G_N_ELEMENTS(namings); i++) {
            int status = status_of(output_of("echo %s", namings[i]), "old");
            if (status != 1 && right != 1)
                CHECK_NUMBER(status, right);
            decided[status]++;
        }
        CHECK(chdir("new") == 0);
        int from_within = status_of(".", "../old");
        CHECK(chdir("..") == 0);
        CHECK_NUMBER(from_within, right);
    }
    /* Refusing everything would satisfy the rule too. */
    CHECK(decided[0] >= 10 && decided[3] >= 10 && decided[1] < decided[0] + decided[3]);
}

static outcome gate_with(const char *limits)
{
    return shell("flamefold batch new --baseline old --out-dir out %s", limits);
}

TEST(a_glob_gives_its_inputs_a_limit_of_their_own)
{
    output_of("mkdir -p old/noisy new/noisy && echo 'f 100000' | tee old/a.folded new/a.folded "
              ">old/noisy/b.folded && echo 'f 120000' >new/noisy/b.folded");
    CHECK_NUMBER(gate_with("--max-growth 5").status, 3);
    CHECK_NUMBER(gate_with("--max-growth 'noisy*=50%' --max-growth 5").status, 0);
    CHECK_HAS(read_file("out/summary.md").data, "Passed: 2 profiles within their growth limits");
    CHECK_NUMBER(gate_with("--max-growth '*=10' --max-growth 'new/noisy/*=50'").status, 0);
    CHECK_NUMBER(gate_with("--max-growth 'noisy*=50' --max-growth '*=10'").status, 3);
    CHECK_HAS(read_file("out/summary.md").data, "over its limit of 10%");
    CHECK_HAS(gate_with("--max-growth 'a.*=5'").err, "1 passed, 0 failed, 0 new, 0 gone, 0 errors, "
                                                     "1 not gated");
}

TEST(a_glob_that_cannot_apply_is_an_error)
{
    output_of("mkdir old new && echo 'f 100' | tee old/a.folded >new/a.folded");
    outcome result = gate_with("--max-growth 50 --max-growth 'nosy*=5'");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "no input matches 'nosy*'");
    CHECK_TEXT(output_of("ls"), "new\nold\n");
    CHECK_NUMBER(gate_with("--max-growth 'a*=lots'").status, 2);
    CHECK_NUMBER(shell("flamefold batch new --out-dir out --max-growth 'a*=5'").status, 2);
    CHECK_NUMBER(shell("flamefold diff old new --max-growth '*=5'").status, 2);
    CHECK_NUMBER(shell("flamefold trend old new new --max-growth '*=5'").status, 2);
}

TEST(a_file_in_a_folder_of_runs_that_is_no_run_is_named)
{
    output_of("mkdir runs && echo 'f 100' >runs/1.folded && echo 'Build failed with exit code 1' | "
              "tee runs/1.txt >runs/2");
    outcome result = shell("flamefold diff runs runs");
    CHECK_HAS(result.err, "2 is not counted as a run");
    CHECK_LACKS(result.err, "1.txt");
}
