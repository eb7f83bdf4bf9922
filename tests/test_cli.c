/* Arguments, streams and files, as the shell sees them. */
#include "support.h"

#define INTERP "$SAMPLES/interp.prof"

/* With a terminal for all three streams. */
static const char *on_terminal(const char *line)
{
    write_file("line.sh", line);
    return output_of("TERM=xterm script -qec 'sh line.sh' /dev/null");
}

TEST(help_and_version_go_to_standard_output)
{
    CHECK_TEXT(output_of("flamefold --version"), PACKAGE_STRING "\n");
    CHECK_HAS(output_of("flamefold --help"), "flamefold prog.prof -o prog.svg");
    CHECK_HAS(output_of("flamefold top -h"), "--sort self|total");
    CHECK_LACKS(output_of("flamefold top -h"), "--icicle");
    CHECK_HAS(on_terminal("flamefold"), "Usage: flamefold");
}

TEST(wrong_usage_is_status_2_and_says_what_to_do)
{
    static const char *const cases[][2] = {
        {"--widht 3", "did you mean --width"},
        {"--width wide", "--width takes a whole number from 200 to 32767, not 'wide'"},
        {"--width", "--width"},
        {"--theme pink", "takes light|dark"},
        {"--icicle=yes", "takes no value"},
        {"--sort total", "`flamefold top` does"},
        {"-o a.gif", "it writes .svg, .png, .pdf, .html"},
        {"--format csv", "it writes svg, png, pdf, html"},
        {"--total 5", "no counterpart in flamefold; use `flamefold diff`"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome result = shell("flamefold " INTERP " %s", cases[i][0]);
        CHECK_NUMBER(result.status, 2);
        CHECK_HAS(result.err, cases[i][1]);
        CHECK_TEXT(result.out, "");
    }
    CHECK_HAS(shell("flamefold timelin x").err, "did you mean timeline?");
    CHECK_TEXT(output_of("ls"), "");
}

TEST(other_tools_flags_mean_what_ours_do)
{
    static const char *const cases[][2] = {
        {"--height=16 --fonttype Serif --fontsize 11",
         "--row-height 16 --font Serif --font-size 11"},
        {"--inverted --hash --cp --colors=hot", "--icicle --color-by function"},
        {"--minwidth 20", "--min-width 20"},
        {"--minwidth 2%", "--min-percent 2"},
        {"--bytes", "--metric alloc"},
        {"--entries --flamegraph-option=--title=T --flamegraph-option -i",
         "--metric entries --title T --icicle"},
        {"--ticks --flamegraph-option --width --flamegraph-option 500", "--width 500"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_TEXT(output_of("flamefold %s <" INTERP " | cksum", cases[i][0]),
                   output_of("flamefold %s <" INTERP " >a.svg && cksum <a.svg", cases[i][1]));
    CHECK_HAS(output_of("echo 'a 1200' | flamefold --countname bytes"),
              "<title>1,200 bytes</title>");
}

TEST(input_may_be_piped_or_gzipped_whatever_its_name)
{
    const char *stacks = output_of("flamefold fold " INTERP);
    CHECK_TEXT(output_of("gzip <" INTERP " | flamefold fold"), stacks);
    CHECK_TEXT(output_of("(head -n 99 " INTERP " | gzip; tail -n +100 " INTERP
                         " | gzip) >a.svg && flamefold fold a.svg"),
               stacks);
    CHECK_TEXT(output_of("cp " INTERP " ./-x && flamefold fold -- -x"), stacks);
    outcome cut = shell("gzip <" INTERP " | head -c 5000 | flamefold fold");
    CHECK_NUMBER(cut.status, 0);
    CHECK_HAS(cut.err, "standard input: the gzip data is cut short at byte 5000");
    CHECK_HAS(shell("flamefold .").err, "this is a folder");
    CHECK_HAS(shell("flamefold fold a.svg --from 1s").err, "need one with a clock");
}

TEST(on_a_terminal_the_picture_goes_to_a_file_and_tables_get_colour)
{
    CHECK_TEXT(on_terminal("flamefold " INTERP), "interp.prof.time.svg\r\n");
    CHECK_HAS(read_file("interp.prof.time.svg").data, "</svg>");
    CHECK_HAS(on_terminal("env -u NO_COLOR flamefold top " INTERP), "\033[1m");
    CHECK_LACKS(on_terminal("NO_COLOR=1 flamefold top " INTERP), "\033");
    CHECK_HAS(on_terminal("flamefold fold " INTERP " --format pprof || true"),
              "no format for a terminal");
}

TEST(slow_reading_shows_progress_on_a_terminal)
{
    CHECK_HAS(on_terminal("(echo 'a 1'; sleep 2; echo 'a 1') | flamefold -o a.svg"),
              "8 B standard input\033[K");
}

TEST(the_extension_picks_the_format_and_format_what_is_printed)
{
    CHECK_TEXT(output_of("flamefold top " INTERP " -o a.CSV -o a.md -o a.json -o a.txt"), "");
    CHECK_TEXT(output_of("head -qc4 a.CSV a.md a.json a.txt"), "self- in{\n  inte");
    CHECK_HAS(output_of("flamefold top " INTERP " -o a.md --format json"), "\"schema\"");
    CHECK_HAS(output_of("flamefold " INTERP " --format pdf -o plain && head -c4 plain"), "%PDF");
    CHECK_HAS(output_of("flamefold " INTERP " -o -"), "</svg>");
}

TEST(an_output_never_replaces_an_input)
{
    write_file("a.txt", "a 1\n");
    static const char *const lines[] = {"fold a.txt -o a.txt", "top a.txt -o link.txt",
                                        "fold -o ./a.txt <a.txt"};
    output_of("ln -s a.txt link.txt");
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        CHECK_HAS(shell("flamefold %s", lines[i]).err, "one of the inputs");
    CHECK_TEXT(read_file("a.txt").data, "a 1\n");
}

TEST(a_failure_leaves_old_files_whole_and_no_new_ones)
{
    write_file("a.svg", "old");
    outcome result = shell("flamefold " INTERP " -o a.svg -o b.pdf -o nowhere/c.png");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err,
              "nowhere/c.png: cannot write it: No such file or directory; create its folder");
    /* A limit on file size fails a write half way, as a full disk does. */
    CHECK_HAS(shell("ulimit -f 8; flamefold " INTERP " -o a.svg").err,
              "a.svg: cannot write it: File too large");
    CHECK_HAS(shell("flamefold " INTERP " -o /proc/a.svg").err, "/proc/a.svg: cannot write it");
    CHECK_HAS(shell("flamefold top " INTERP " >/dev/full").err,
              "No space left on device; free some space");
    CHECK_TEXT(output_of("ls -A && cat a.svg"), "a.svg\nold");
}

TEST(a_closed_pipe_is_a_quiet_failure)
{
    outcome result = shell(
        "seq -f 'f%%g 1' 90000 >a && (flamefold fold a; echo $? >status) | head -n1; cat status");
    CHECK_TEXT(result.out, "f1 1\n1\n");
    CHECK_TEXT(result.err, "");
}

TEST(links_fifos_and_devices_are_written_through)
{
    const char *svg = output_of("flamefold " INTERP);
    CHECK_TEXT(output_of("flamefold " INTERP " -o /dev/stdout"), svg);
    CHECK_TEXT(output_of("(echo first; flamefold " INTERP " -o /dev/stdout) >out && cat out"),
               text_of("first\n%s", svg));
    CHECK_TEXT(output_of("mkfifo f.svg; cat f.svg & flamefold " INTERP
                         " -o f.svg && wait && test -p f.svg"),
               svg);
    CHECK_TEXT(output_of("mkdir d && ln -s real d/l.svg && flamefold " INTERP
                         " -o d/l.svg && test -L d/l.svg && cat d/real"),
               svg);
    CHECK_TEXT(
        output_of("chmod 640 d/real && flamefold " INTERP " -o d/l.svg && stat -c %%a d/real"),
        "640\n");
}

TEST(odd_file_names_work_and_do_not_reach_the_terminal)
{
    const char *name = "a b\n\033[2J\xFF'%s.folded";
    write_file(name, "a 1\nbroken\n");
    outcome result = shell("flamefold a*.folded -o \"$(echo a*.folded).svg\" && flamefold batch . "
                           "--out-dir out && ls out/a*.svg a*.svg");
    CHECK_NUMBER(result.status, 0);
    CHECK_HAS(result.err, "a b ␛[2J\uFFFD'%s.folded:2: ");
    CHECK_LACKS(result.err, "\033");
    CHECK_HAS(text_at(json_of("cat out/report.json"), "inputs/0/path"), "a b\n␛[2J");
}
