/* `record` with Python, and with stand-ins. tools/test-profilers runs the other profilers. */
#include "support.h"

#define SLOW "def slow():\n    return sum(n * n for n in range(30000))\n"

static void write_program(const char *path, const char *text)
{
    write_file(path, text);
    output_of("chmod +x %s", path);
}

/* It stands in for perf, whose profile is what the program prints on descriptor 3. */
static void install_perf(void)
{
    output_of("mkdir bin");
    write_program("bin/perf", "#!/bin/sh\n"
                              "while [ \"$1\" != -- ]; do case $1 in --output=*) file=${1#*=};; "
                              "esac; shift; done\nshift\nexec \"$@\" 3>\"$file\"\n");
}

TEST(a_recording_keeps_the_profile_and_leaves_the_program_its_streams)
{
    write_file("app.py", SLOW "import sys\nslow()\nprint(sys.argv[1:], input())\n");
    outcome result =
        shell("mkdir tmp && echo typed | TMPDIR=tmp flamefold record -- python3 app.py "
              "'$HOME; x' -- -o hunter2");
    CHECK_NUMBER(result.status, 0);
    CHECK_TEXT(result.out, "['$HOME; x', '--', '-o', 'hunter2'] typed\n");
    CHECK_HAS(result.err, " python3 app.py '$HOME; x' -- -o hunter2\n");
    CHECK_TEXT(output_of("ls -A . tmp"),
               ".:\napp.py\napp.py.pstats\napp.py.pstats.svg\ntmp\n\ntmp:\n");
    CHECK_HAS(read_file("app.py.pstats.svg").data, "slow");
    CHECK_LACKS(read_file("app.py.pstats.svg").data, "hunter2");
    CHECK_LACKS(output_of("flamefold top app.py.pstats | grep 'Own code'"), "sitecustomize");
}

TEST(a_recording_replaces_no_earlier_one)
{
    write_file("app.py", SLOW "slow()\n");
    write_file("app.py.pstats", "mine");
    CHECK_HAS(shell("flamefold record -o a.svg -- python3 app.py").err, "is in app.py.2.pstats\n");
    CHECK_TEXT(read_file("app.py.pstats").data, "mine");
}

TEST(a_program_that_fails_is_drawn_all_the_same)
{
    static const char *const endings[][2] = {{"sys.exit(5)", "ended with status 5"},
                                             {"os._exit(6)", "ended with status 6"},
                                             {"1 / 0", "ended with status 1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        write_file("app.py", text_of(SLOW "import os, sys\nslow()\n%s\n", endings[i][0]));
        outcome result = shell("flamefold record -o %zu.svg -- python3 app.py", i);
        CHECK_NUMBER(result.status, 1);
        CHECK_HAS(result.err, endings[i][1]);
        CHECK_HAS(read_file(text_of("%zu.svg", i)).data, "slow");
    }
}

TEST(a_signal_for_flamefold_stops_the_program_and_gets_the_picture)
{
    write_file("app.py", SLOW "import os, signal, time\nslow()\n"
                              "os.kill(os.getppid(), signal.SIGTERM)\ntime.sleep(60)\n");
    outcome result = shell("flamefold record -o a.svg -- python3 app.py");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "python3 ended by a signal");
    CHECK_HAS(read_file("a.svg").data, "slow");
}

TEST(pythons_threads_and_pools_work_and_are_recorded)
{
    output_of("mkdir lib");
    write_file("lib/sitecustomize.py", "print('theirs')\n");
    write_file("profile.py", "MINE = True\n");
    write_program("app", "#!/usr/bin/env python3\n"
                         "import multiprocessing, threading\nfrom profile import MINE\n"
                         "def pooled(n): return n\ndef threaded(): pass\n"
                         "if __name__ == '__main__':\n"
                         "    with multiprocessing.Pool(2) as pool: pool.map(pooled, range(7))\n"
                         "    threading.Thread(target=threaded).start()\n");
    CHECK_HAS(output_of("flamefold record -o a.svg -- env PYTHONPATH=lib ./app"), "theirs\n");
    const char *calls = output_of("python3 -I -c \"import pstats; print([(key[2], row[0]) for key, "
                                  "row in pstats.Stats('app.pstats').stats.items()])\"");
    CHECK_HAS(calls, "('pooled', 7)");
    CHECK_HAS(calls, "('threaded', 1)");
}

TEST(runs_alternate_read_the_same_input_and_are_gated)
{
    install_perf();
    write_program("work", "#!/bin/sh\necho \"$1 $(cat)\" >>log\necho \"main;f $2\" >&3\n");
    outcome result = shell("echo in | PATH=bin:$PATH flamefold record --runs 5 --max-growth 5%% -o "
                           "a.html --against \"./work 'old hunter2' 10000\" -- ./work new 20000");
    CHECK_NUMBER(result.status, 3);
    CHECK_TEXT(output_of("head -n 3 log && wc -l <log"),
               "old hunter2 in\nnew in\nold hunter2 in\n10\n");
    CHECK_TEXT(output_of("ls work.runs/before | wc -l"), "5\n");
    CHECK_LACKS(read_file("a.html").data, "hunter2");
}

TEST(a_run_that_failed_is_never_compared)
{
    install_perf();
    write_program("work", "#!/bin/sh\necho >>log\necho 'main;f 100' >&3\n[ $(wc -l <log) != 4 ]\n");
    outcome result = shell("PATH=bin:$PATH flamefold record -o a.svg --against ./work -- ./work");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "./work ended with status 1, so nothing was compared");
    CHECK_TEXT(output_of("find . -name '*.data' -o -name '*.svg' | sort"),
               "./work.runs/after/001.perf.data\n./work.runs/before/001.perf.data\n"
               "./work.runs/before/002.perf.data\n./work.runs/failed.perf.data\n");
}

TEST(what_cannot_work_is_refused_before_the_program_starts)
{
    static const char *const cases[][2] = {
        {"-o a.jpg -- ./work", "jpg"},
        {"--max-growth 5 -- ./work", "--max-growth needs --against"},
        {"--embed --against ./work -- ./work", "--embed does not go with --against"},
        {"--against \"'\" -- ./work", "--against takes a command"},
        {"--against ./absent -- ./work", "./absent: no such program"},
        {"--against python3 -- ./work", "one command is for cProfile and the other for perf"},
        {"--profiler gprof -- ./work", "--profiler takes node|python|java|go|ghc|perf"},
        {"-- work", "write ./work"},
        {"-- bin/npm start", "only starts your program"},
        {"", "name the command to record"},
    };
    install_perf();
    write_program("work", "#!/bin/sh\necho >started\n");
    output_of("cp work bin/npm");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome result = shell("PATH=bin:$PATH flamefold record %s", cases[i][0]);
        CHECK(result.status == 1 || result.status == 2);
        CHECK_HAS(result.err, cases[i][1]);
    }
    CHECK_TEXT(output_of("ls"), "bin\nwork\n");
}

TEST(ghc_is_not_given_a_folder_that_it_would_split)
{
    write_program("work", "#!/bin/sh\n");
    outcome result =
        shell("mkdir 'a b' && TMPDIR=\"$PWD/a b\" flamefold record --profiler ghc -- ./work");
    CHECK_NUMBER(result.status, 2);
    CHECK_HAS(result.err, "set TMPDIR to one without");
}

TEST(a_profiler_that_is_missing_or_writes_nothing_gets_advice)
{
    write_program("work", "#!/bin/sh\n");
    outcome result =
        shell("program=$(command -v flamefold) && PATH=$PWD/none $program record ./work");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "perf, which is not installed; run `sudo ");
    CHECK_HAS(shell("flamefold record -- python3 -I -c pass").err,
              "cProfile wrote no profile; it needs Python 3.7 or later without -E, -I or -S");
}

TEST(a_wrapper_gets_the_profiler_asked_for_and_its_runs_are_summed)
{
    write_file("app.py", SLOW "slow()\n");
    write_program("run", "#!/bin/sh\npython3 app.py\n");
    output_of("flamefold record --profiler python --runs 2 -- ./run hunter2 </dev/null");
    CHECK_TEXT(output_of("ls -d run.* run.runs/*"),
               "run.runs\nrun.runs.svg\nrun.runs/001.pstats\nrun.runs/002.pstats\n");
    CHECK_HAS(read_file("run.runs.svg").data, "slow");
}

TEST(env_may_give_a_command_its_folder)
{
    output_of("mkdir old");
    write_program("old/app",
                  "#!/usr/bin/env python3\nimport os\nprint(os.listdir(), os.getenv('A'))\n");
    CHECK_TEXT(output_of("flamefold record -o a.svg -- env -C old A=1 ./app"), "['app'] 1\n");
    CHECK_TEXT(output_of("ls"), "a.svg\napp.pstats\nold\n");
}
