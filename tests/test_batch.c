#include "support.h"

#define SET_UP                                                                                     \
    "mkdir -p new/sub old/sub && cp $SAMPLES/interp-slower.prof new/sub/a.prof && "                \
    "gzip <$SAMPLES/interp.prof >old/sub/a.prof.gz && echo 'x;y 1' | tee new/b.folded "            \
    "old/b.folded"

static const char *files_in(const char *folder)
{
    return output_of("cd %s && find . -type f | cut -c3- | LC_ALL=C sort | xargs", folder);
}

TEST(outputs_mirror_the_tree_and_a_missing_metric_is_skipped)
{
    output_of(SET_UP " && echo '{\"name\": \"x\"}' >new/package.json && echo no >new/notes.txt && "
                     "cp $SAMPLES/server.eventlog new");
    outcome result =
        shell("flamefold batch new --formats png,svg --metric time,alloc --out-dir new/out");
    CHECK_NUMBER(result.status, 0);
    CHECK_HAS(result.err, "[3/3] ");
    const char *files = files_in("new/out");
    CHECK_TEXT(files,
               "index.html report.json server.eventlog.timeline.png server.eventlog.timeline.svg "
               "sub/a.prof.alloc.png sub/a.prof.alloc.svg sub/a.prof.time.png sub/a.prof.time.svg "
               "summary.md\n");
    json_t *report = json_of("cat new/out/report.json");
    CHECK_TEXT(text_at(report, "inputs/0/status"), "skipped");
    CHECK_HAS(text_at(report, "inputs/0/error"), "is absent");
    CHECK_TEXT(text_at(report, "inputs/2/path"), "new/sub/a.prof");
    CHECK_TEXT(text_at(report, "inputs/2/outputs/0"), "sub/a.prof.time.png");
    CHECK_NUMBER(number_at(report, "inputs/2/totals/time"), 7792);

    output_of("flamefold batch new --formats png,svg --metric time,alloc --out-dir new/out");
    CHECK(json_equal(json_of("cat new/out/report.json"), report));
    CHECK_TEXT(files_in("new/out"), files);
}

TEST(a_pattern_that_one_file_lacks_does_not_stop_its_picture)
{
    output_of(SET_UP
              " && flamefold batch new --highlight variable --exclude Data.Env --out-dir out");
    CHECK_HAS(files_in("out"), "b.folded.samples.svg");
    output_of("flamefold batch new --focus variable --out-dir focused");
    CHECK_TEXT(text_at(json_of("cat focused/report.json"), "inputs/0/status"), "skipped");
}

TEST(a_second_run_into_the_input_folder_does_not_read_the_first)
{
    output_of("mkdir in && echo 'x 1' >in/a.folded && flamefold batch in --out-dir in && flamefold "
              "batch in --out-dir in");
    CHECK_NUMBER(json_array_size(json_at(json_of("cat in/report.json"), "inputs")), 1);
}

TEST(no_two_inputs_share_an_output_and_none_leaves_the_folder)
{
    output_of(
        "mkdir -p x y work && echo 'x 1' >x/a.folded && echo 'y 1' | tee y/a.folded y/b.folded && "
        "ln -s .. y/loop && cd work && flamefold batch ../x ../y/b.folded ../y/a.folded "
        "../x/a.folded --out-dir out");
    CHECK_TEXT(files_in("work/out"), "b.folded.samples.svg index.html report.json summary.md "
                                     "x/a.folded.samples.svg y/a.folded.samples.svg\n");
    output_of("flamefold batch y --out-dir work/looped");
}

TEST(a_bad_file_is_listed_and_stops_no_other)
{
    output_of(SET_UP " && touch new/empty.prof && ln -s nowhere new/lost.prof");
    outcome result =
        shell("flamefold batch new missing.prof --baseline old --max-growth 1 --out-dir out");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "1 passed, 1 failed, 0 new, 0 gone, 3 errors");
    CHECK_HAS(files_in("out"), "sub/a.prof.time.diff.svg");
    CHECK_HAS(read_file("out/summary.md").data, "- **Error** `empty.prof`: ");
    CHECK_HAS(read_file("out/index.html").data, "the file is empty");
    CHECK_HAS(text_at(json_of("cat out/report.json"), "inputs/2/error"),
              "new/lost.prof: cannot open");
}

TEST(any_number_of_jobs_gives_the_same_bytes)
{
    output_of(
        SET_UP
        " && cp $DATA/names-ticks.prof $DATA/sccquote-pj.json $SAMPLES/server.eventlog new && "
        "for jobs in 1 4; do flamefold batch new --baseline old --formats svg,png,pdf,html "
        "--jobs $jobs --out-dir $jobs || exit; done");
    CHECK_TEXT(output_of("diff -r 1 4"), "");
}

TEST(a_baseline_adds_changes_new_and_gone_and_the_gate)
{
    output_of(SET_UP " && echo 'x 1' | tee new/young.folded old/retired.folded");
    outcome result = shell("flamefold batch new --baseline old --max-growth 20%% --out-dir out");
    CHECK_NUMBER(result.status, 3);
    CHECK_HAS(result.err, "flamefold: 1 passed, 1 failed, 1 new, 1 gone, 0 errors\n");
    CHECK_HAS(result.err, "sub/a.prof: time, 2.12 s to 7.79 s (+268%); Lang.Eval.variable grew by "
                          "5.34 s (252.0% of the total); "
                          "growth limit 20%: FAILED\n");
    json_t *report = json_of("cat out/report.json");
    CHECK_TEXT(text_at(report, "inputs/0/gate/verdict"), "pass");
    CHECK_TEXT(text_at(report, "inputs/1/gate/verdict"), "fail");
    CHECK_NUMBER(number_at(report, "inputs/1/baseline_totals/time"), 2119);
    CHECK(json_is_null(json_at(report, "inputs/2/gate")));
    CHECK_TEXT(text_at(report, "gone/0"), "retired.folded");
    const char *summary = read_file("out/summary.md").data;
    CHECK_HAS(summary, "1 passed, 1 failed, 1 new, 1 gone, 0 errors");
    CHECK_HAS(summary, "| `Lang.Eval.variable` grew by 5.34 s");
    CHECK_NUMBER(shell("flamefold batch new --baseline old --out-dir out").status, 0);
}

TEST(a_gate_never_passes_for_want_of_a_comparison)
{
    output_of(SET_UP " && mkdir empty");
    static const char *const lines[] = {
        "flamefold batch new --baseline empty",
        "flamefold batch new --baseline missing",
        "flamefold batch new --baseline old --metric nonsense",
        "echo 'x 1' >new/sub/a.prof && flamefold batch new --baseline old",
        "flamefold batch new --baseline old --metric time,samples",
        "echo broken >>old/b.folded && flamefold batch new/b.folded --baseline old",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        CHECK_NUMBER(shell("%s --max-growth 999 --out-dir out", lines[i]).status, 1);
    CHECK_NUMBER(shell("flamefold batch new --max-growth 5 --out-dir out").status, 2);
    CHECK_NUMBER(shell("flamefold batch empty --out-dir out").status, 1);
}

TEST(somebody_elses_overview_is_never_replaced)
{
    static const char *const names[] = {"index.html", "summary.md", "report.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        outcome result = shell(
            "mkdir %zu && echo mine >%zu/%s && flamefold batch $SAMPLES/interp.prof --out-dir %zu",
            i, i, names[i], i);
        CHECK_NUMBER(result.status, 1);
        CHECK_HAS(result.err, "will not replace it");
        CHECK_TEXT(output_of("cat %zu/*", i), "mine\n");
    }
}

TEST(the_overviews_hold_nothing_that_a_view_removed)
{
    output_of(
        SET_UP
        " && flamefold batch new --baseline old --formats html --hide variable --exclude Data.Env "
        "--subtitle '' --out-dir out");
    const char *all = output_of("cat out/index.html out/summary.md out/report.json out/sub/*.html");
    CHECK_HAS(all, "Lang.Eval.eval");
    CHECK_LACKS(all, "variable");
    CHECK_LACKS(all, "Data.Env");
    CHECK_LACKS(all, "+RTS -P");
}

TEST(the_summary_fits_a_pull_request_comment)
{
    const char *long_name = keep_text(g_strnfill(200, 'n'));
    output_of("mkdir in && for i in $(seq 300); do touch in/${i}%s.prof; done", long_name);
    CHECK_NUMBER(shell("flamefold batch in --out-dir out").status, 1);
    CHECK(read_file("out/summary.md").length < 65536);
    CHECK_HAS(read_file("out/summary.md").data, "more are in `index.html`");
}

TEST(an_interrupted_batch_leaves_no_file)
{
    output_of("mkdir in && for i in 1 2 3; do ln -s $SAMPLES/interp.prof in/$i.prof; done");
    /* The last output is a FIFO that nobody reads, so the batch is sure to be in mid-write. */
    outcome result =
        shell("mkdir out; mkfifo out/3.prof.time.svg; "
              "(until [ $(ls -A out | wc -l) = 6 ]; do sleep 0.05; done; kill -INT $$) "
              ">/dev/null 2>&1 & exec env --default-signal=INT flamefold batch in "
              "--formats png,svg -j1 --out-dir out");
    CHECK_NUMBER(result.status, 130);
    CHECK_TEXT(output_of("ls -A out"), "3.prof.time.svg\n");
}

TEST(a_batch_that_fails_as_a_whole_leaves_the_folder_as_it_was)
{
    static const char *const failures[] = {
        "new --focus nonsense", "nwe", "new --title other --baseline empty --max-growth 5",
        "new --title other --baseline old --max-growth 5 --metric time,aloc"};
    output_of(SET_UP " && mkdir empty && flamefold batch new --out-dir out && cp -R out before && "
                     "mkdir -p new/more/deep && cp new/sub/a.prof new/more/deep");
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++) {
        CHECK_NUMBER(shell("flamefold batch %s --out-dir out", failures[i]).status, 1);
        CHECK_TEXT(output_of("diff -r before out"), "");
    }
    CHECK_NUMBER(shell("flamefold batch %s --out-dir fresh", failures[0]).status, 1);
    CHECK_HAS(text_at(json_of("cat fresh/report.json"), "error"), "every input was skipped");
}

TEST(names_that_differ_only_in_case_get_outputs_that_differ_anywhere)
{
    output_of("mkdir in && echo 'x 1' | tee in/A.folded in/a.folded && "
              "flamefold batch in --out-dir out");
    CHECK_TEXT(files_in("out"), "A.folded.samples.svg a.folded~2.samples.svg index.html "
                                "report.json summary.md\n");
}

TEST(a_batch_needs_files_and_a_folder_for_its_outputs)
{
    outcome no_folder = shell("flamefold batch $SAMPLES");
    CHECK_NUMBER(no_folder.status, 2);
    CHECK_HAS(no_folder.err, "--out-dir DIR");
    outcome piped = shell("echo 'x 1' | flamefold batch - --out-dir out");
    CHECK_NUMBER(piped.status, 2);
    CHECK_HAS(piped.err, "standard input");
}

TEST(outputs_have_names_that_upload_artifact_takes)
{
    output_of("mkdir -p in/.stack-work && cd in && echo 'x 1' | "
              "tee .stack-work/.a.folded bench:all.folded bench_all.folded 'why?<*>|\".folded'");
    output_of("flamefold batch in --out-dir out");
    CHECK_TEXT(files_in("out"), "_stack-work/_a.folded.samples.svg bench_all.folded.samples.svg "
                                "bench_all.folded~2.samples.svg index.html report.json summary.md "
                                "why______.folded.samples.svg\n");
    CHECK_TEXT(text_at(json_of("cat out/report.json"), "inputs/1/name"), "bench:all.folded");
}

TEST(stale_outputs_are_removed_and_nothing_else)
{
    output_of("mkdir -p in/sub in/kept && echo 'main;secret 5' | tee in/sub/a.folded "
              "in/kept/a.folded && printf 'main;secret 5\\nmain;f 5\\n' >in/b.folded && "
              "flamefold batch in --formats svg,html --out-dir out && "
              "touch out/mine.time.svg out/kept/notes.txt");
    output_of("flamefold batch in --exclude secret --out-dir out");
    CHECK_TEXT(output_of("cd out && find * | LC_ALL=C sort | xargs"),
               "b.folded.samples.svg index.html kept kept/notes.txt mine.time.svg report.json "
               "summary.md\n");
}

TEST(an_edited_report_removes_only_what_a_batch_could_have_written_there)
{
    output_of("mkdir out beside && echo 'x 1' >a.folded && ln -s ../beside out/link && "
              "ln -s ../beside/a.time.svg out/b.time.svg && "
              "touch beside/a.time.svg out/logo.svg out/old.a.prof out/stale.time.svg");
    write_file("out/report.json",
               text_of("{\"generator\": \"flamefold\", \"inputs\": [7, {\"outputs\": [7, \"\", "
                       "\"../beside/a.time.svg\", \"%s/beside/a.time.svg\", \"link/a.time.svg\", "
                       "\"b.time.svg\", \"logo.svg\", \"old.a.prof\", \"stale.time.svg\"]}]}",
                       keep_text(g_get_current_dir())));
    output_of("flamefold batch a.folded --out-dir out");
    CHECK_TEXT(output_of("find beside/* out/* | LC_ALL=C sort | xargs"),
               "beside/a.time.svg out/a.folded.samples.svg out/b.time.svg out/index.html out/link "
               "out/logo.svg out/old.a.prof out/report.json out/summary.md\n");
}

TEST(the_action_and_the_manuals_gitlab_job_run)
{
    output_of("%s \"$(command -v flamefold)\"", source_path("tools/test-action"));
}
