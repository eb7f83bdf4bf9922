#include "support.h"

#include "import/ghc/ghc.h"

#define HEADER(time, alloc)                                                                        \
    "\tMon Aug 31 00:53 2009 Time and Allocation Profiling Report  (Final)\n\n"                    \
    "\t   prog +RTS -N2 -P -RTS in.txt -v\n\n"                                                     \
    "\ttotal time  =        0.10 secs   (" time ")\n"                                              \
    "\ttotal alloc = " alloc " bytes  (excludes profiling overheads)\n\n"

/* clang-format off */
#define FLAT_TABLE \
"COST CENTRE MODULE SRC                %time %alloc  ticks     bytes\n\n" \
"go          Größe  my src/G.hs:4:1-9   60.0   10.0     60      1000\n" \
"main        Main   src\\Main.hs:1:1     30.0   80.0     30      8000\n\n\n"

static const char report[] = HEADER("100 ticks @ 1000 us, 2 processors", "10,000") FLAT_TABLE
"                                                            individual      inherited\n"
"COST CENTRE MODULE SRC                no.     entries  %time %alloc   %time %alloc  ticks     bytes\n\n"
"MAIN        MAIN   <built-in>         1             0    0.0    0.0   100.0  100.0      0         0\n"
" CAF:x_r1A  Main   <no location info> 2             0    0.0   10.0     0.0   10.0      0      1000\n"
" main       Main   src\\Main.hs:1:1    3             1   30.0   80.0   100.0   90.0     30      8000\n"
"  go        Größe  my src/G.hs:4:1-9  4            20   60.0   10.0    60.0   10.0     60      1000\n"
"  go        Größe  my src/G.hs:8:1-9  5             5    4.0    0.0    10.0    0.0      4         0\n"
"   GC       Main   src\\Main.hs:7:1    6             1    6.0    0.0     6.0    0.0      6         0\n";

#define ROUGH_HEADING \
"COST CENTRE MODULE no.     entries  %time %alloc   %time %alloc\n\n"
/* clang-format on */

static const char report_time[] = "MAIN.MAIN;Main.main 30\n"
                                  "MAIN.MAIN;Main.main;Größe.go 64\n"
                                  "MAIN.MAIN;Main.main;Größe.go;Main.GC 6\n";

/* A -p report of 10,000 ticks with these rows. */
static ff_profile *rough(const char *rows)
{
    return import_text(text_of("%s%s", HEADER("10000 ticks @ 20 ms", "1,000") ROUGH_HEADING, rows));
}

TEST(the_model_keeps_the_header_and_each_cost_centre)
{
    ff_profile *profile = import_text(report);
    const ff_run *run = &profile->run;
    CHECK_TEXT(warnings_of(profile), "");
    CHECK_TEXT(run->date, "Mon Aug 31 00:53 2009");
    CHECK_TEXT(keep_text(ff_run_command_line(run)), "prog in.txt -v +RTS -N2 -P -RTS");
    CHECK_NUMBER(run->capabilities, 2);
    CHECK_NUMBER(run->total_ticks, 100);
    CHECK_NUMBER(run->total_alloc, 10000);
    CHECK_NUMBER(profile->columns[FF_GHC_TIME].metric.unit_ns, 1000000);
    CHECK_NUMBER(profile->columns[FF_GHC_ENTRIES].total, 27);
    CHECK_TEXT(ff_profile_frame(profile, 2)->source, "<no location info>");
    CHECK_NUMBER(ff_profile_frame(profile, 2)->flags, FF_FRAME_CAF);
    CHECK_TEXT(ff_profile_frame(profile, 3)->source, "src\\Main.hs:1:1");
    CHECK_TEXT(ff_profile_frame(profile, 4)->source, "my src/G.hs:4:1-9");
}

TEST(two_functions_of_one_name_are_two_frames_and_one_folded_name)
{
    ff_profile *profile = import_text(report);
    CHECK(profile->nodes[4].frame != profile->nodes[5].frame);
    CHECK_TEXT(folded(profile, "time"), report_time);
}

TEST(a_users_cost_centre_called_gc_is_an_ordinary_frame)
{
    CHECK_NUMBER(ff_profile_frame(import_text(report), 6)->flags, 0);
    CHECK_HAS(output_of("flamefold fold $DATA/names-ticks.prof"),
              "Ops.sccs;Ops.MAIN;Ops.work 25\n");
}

TEST(labels_with_a_quote_a_tab_a_newline_or_nothing_lose_no_cost)
{
    const char *path = source_path("tests/data/sccquote-ticks.prof");
    ff_profile *profile = import_bytes(read_file(path), NULL, NULL);
    CHECK_TEXT(warnings_of(profile), "");
    const char *stacks = folded(profile, "time");
    CHECK_HAS(stacks, "CAF:main9;Main.main;Main.say\"hi\";Main.work 33\n");
    CHECK_HAS(stacks, "CAF:main7;Main.main;Main.tab\there;Main.work 28\n");
    CHECK_HAS(stacks, "CAF:main5;Main.main;Main.new line;Main.work 22\n");
    CHECK_HAS(stacks, "CAF:main2;Main.main;Main.;Main.work 40\n");
}

TEST(an_empty_label_after_a_deeper_row_finds_its_parent)
{
    ff_profile *profile = rough("MAIN        MAIN   1  0   0.0  0.0 100.0 100.0\n"
                                " a          M      2  0   0.0  0.0 100.0 100.0\n"
                                "  b         M      3  0  60.0 50.0  60.0  50.0\n"
                                "            M      4  0  40.0 50.0  40.0  50.0\n");
    CHECK_TEXT(folded(profile, "time"), "MAIN.MAIN;M.a;M. 4000\nMAIN.MAIN;M.a;M.b 6000\n");
}

TEST(columns_that_touch_are_split)
{
    ff_profile *old = import_text(
        HEADER("10 ticks @ 1000 us, 1 processor",
               "80") "COST CENTRE MODULE           no.     entries  %time %alloc   %time %alloc\n\n"
                     "MAIN        MAIN           46127           0    0.0    0.0   100.0  100.0\n"
                     " parse      Some.Base64Two104975           3   50.0    0.0   100.0  100.0\n"
                     "  emit      Some.To.Base64104976           4   50.0  100.0    50.0  100.0\n");
    CHECK_TEXT(folded(old, "entries"), "MAIN.MAIN;Some.Base64Two.parse 3\n"
                                       "MAIN.MAIN;Some.Base64Two.parse;Some.To.Base64.emit 4\n");
    ff_profile *newer = import_text(
        HEADER("10 ticks @ 1000 us, 1 processor",
               "80") "COST CENTRE MODULE SRC      no.     entries  %time %alloc   %time %alloc\n\n"
                     "MAIN        MAIN   <b>      112          0    0.0    0.0   100.0  100.0\n"
                     " spin       Main   M.hs:5:1 22610000000001  100.0  100.0   100.0  100.0\n"
                     " whirl      Main   M.hs:6:1 227200000000001    0.0    0.0     0.0    0.0\n");
    CHECK_TEXT(folded(newer, "entries"),
               "MAIN.MAIN;Main.spin 10000000001\nMAIN.MAIN;Main.whirl 200000000001\n");
}

TEST(a_long_label_may_shift_its_row_and_indentation_may_jump)
{
    ff_profile *profile = rough("MAIN        MAIN   1  0    0.0   0.0 100.0 100.0\n"
                                "  aLabelFarTooLongForIt M 2 0 25.0 0.0 25.0 0.0\n"
                                " b          M      3  0   75.0 100.0  75.0 100.0\n");
    CHECK_TEXT(folded(profile, "time"),
               "MAIN.MAIN;M.aLabelFarTooLongForIt 2500\nMAIN.MAIN;M.b 7500\n");
    CHECK_NUMBER(profile->columns[FF_GHC_TIME].metric.unit_ns, 20000000);
}

TEST(percentages_always_add_up_to_the_headers_total)
{
    ff_profile *whole = rough("MAIN        MAIN   1  0    0.0   0.0 100.0 100.0\n"
                              " a          M      2  0  100.0 100.0 100.0 100.0\n");
    CHECK_TEXT(folded(whole, "time"), "MAIN.MAIN;M.a 10000\n");
    CHECK(whole->columns[FF_GHC_TIME].metric.estimated);
    CHECK(!whole->columns[FF_GHC_ENTRIES].metric.estimated);

    const char *over = "MAIN        MAIN   1  0    0.0   0.0 100.0 100.0\n"
                       " big        M      2  0   97.5 100.0  97.5 100.0\n";
    for (int i = 0; i < 50; i++)
        over = text_of("%s f%02d        M      3  0    0.1   0.0   0.1   0.0\n", over, i);
    ff_profile *profile = rough(over);
    CHECK_NUMBER(profile->columns[FF_GHC_TIME].total, 10000);
    CHECK(profile->columns[FF_GHC_TIME].self[2] >= 9745);
    CHECK_TEXT(warnings_of(profile), "");
}

TEST(cost_that_rounding_hid_is_not_the_callers_own)
{
    const char *rows = "MAIN        MAIN   1  0    0.0   0.0 100.0 100.0\n"
                       " a          M      2  0   84.0 100.0 100.0 100.0\n";
    for (int i = 0; i < 400; i++)
        rows = text_of("%s  f%03d      M      3  1    0.0   0.0   0.0   0.0\n", rows, i);
    ff_profile *profile = rough(rows);
    CHECK_TEXT(folded(profile, "time"),
               "MAIN.MAIN;M.a 8400\nMAIN.MAIN;M.a;(unlisted callees) 1600\n");
    CHECK_TEXT(warnings_of(profile), "");
}

TEST(a_cut_report_gives_its_readable_part_and_the_line)
{
    const char *cut = text_of("%.*s", (int)(strstr(report, "G.hs:8") - report), report);
    ff_profile *profile = import_text(cut);
    CHECK_TEXT(folded(profile, "time"),
               "MAIN.MAIN;Main.main 30\nMAIN.MAIN;Main.main;Größe.go 60\n");
    CHECK_HAS(warnings_of(profile), "in:21: the report is cut short");
    const char *error;
    CHECK(!import_bytes(ff_bytes_of(cut), &(ff_import_options){.strict = true}, &error));
    CHECK_HAS(error, "in:21: the report is cut short");

    profile = rough("MAIN        MAIN   1  0    0.0   0.0 100.0 100.0\n"
                    " a          M      2  0   60.0  60.0  60.0  60.0\n");
    CHECK_HAS(warnings_of(profile), "cut short");
    CHECK_TEXT(folded(profile, "time"), "MAIN.MAIN;(unlisted callees) 4000\nMAIN.MAIN;M.a 6000\n");
}

TEST(a_broken_row_never_becomes_a_root_or_gives_its_children_away)
{
    ff_profile *profile = import_text(replaced(report, "  go        Größe  my src/G.hs:8:1-9  5 ",
                                               "  go        Gr\nöße  my src/G.hs:8:1-9  5 "));
    CHECK_TEXT(folded(profile, "time"), "MAIN.MAIN;Main.main 30\n"
                                        "MAIN.MAIN;Main.main;(unreadable row);Main.GC 6\n"
                                        "MAIN.MAIN;Main.main;Größe.go 60\n");
    CHECK_HAS(warnings_of(profile), "in:21: 2 unreadable lines");
    profile = import_text(replaced(report, "MAIN        MAIN   <built-in>         1 ", "M"));
    CHECK_TEXT(folded(profile, "time"), report_time);
}

TEST(a_second_report_in_the_file_is_not_added_silently)
{
    ff_profile *profile = import_text(text_of("%s%s", report, report));
    CHECK_TEXT(folded(profile, "time"), report_time);
    CHECK_HAS(warnings_of(profile), "in:23: a second report starts here");
}

TEST(a_pasted_report_reads_like_the_clean_one)
{
    const char *const variants[] = {
        replaced(report, "\n", "\r\n"),
        replaced(report, "\n", "  \n"),
        replaced(report, "\n", "\n\n"),
        replaced(report, "\t", "    "),
        replaced(report, "\t", ""),
        replaced(report, " ", "\u00A0"),
        replaced(report, "  ", "\u00A0 "),
        text_of("\uFEFF%s", report),
        text_of("It is slow, see:\n\n```text\n%s```\n\nThanks, 1.0 2.0\n", report),
        text_of("    %s", replaced(report, "\n", "\n    ")),
        text_of("> %s", replaced(report, "\n", "\n> ")),
        g_strchomp(text_of("%s", report)),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        ff_profile *profile = import_text(variants[i]);
        CHECK_TEXT(folded(profile, "time"), report_time);
        CHECK_TEXT(warnings_of(profile), "");
        CHECK_TEXT(profile->run.date, "Mon Aug 31 00:53 2009");
        CHECK_TEXT(keep_text(ff_run_command_line(&profile->run)),
                   "prog in.txt -v +RTS -N2 -P -RTS");
    }
}

TEST(a_flat_table_alone_is_one_level_under_the_root)
{
    ff_profile *profile =
        import_text(HEADER("100 ticks @ 1000 us, 1 processor", "10,000") FLAT_TABLE);
    CHECK_TEXT(folded(profile, "time"),
               "MAIN.MAIN;(not listed) 10\nMAIN.MAIN;Größe.go 60\nMAIN.MAIN;Main.main 30\n");
    CHECK_HAS(warnings_of(profile), "there are no stacks");
    CHECK(!ff_notices_damage(profile->notices));

    /* This old, the table's bytes are words, so the percentages count. */
    profile = import_text(HEADER("100 ticks @ 20 ms", "80,000") FLAT_TABLE);
    CHECK_HAS(folded(profile, "alloc"), "Main.main 64000\n");
}

TEST(a_report_cut_in_its_flat_table_is_damaged_and_a_quoted_one_is_not)
{
    static const char *const last_words[] = {"Main   src", "30      80", "individual"};
    for (size_t i = 0; i < G_N_ELEMENTS(last_words); i++) {
        int length = (int)(strstr(report, last_words[i]) - report) + (int)strlen(last_words[i]);
        CHECK(ff_notices_damage(import_text(text_of("%.*s", length, report))->notices) != NULL);
    }
    CHECK(!ff_notices_damage(import_text(HEADER("100 ticks @ 1000 us, 1 processor", "10,000")
                                             FLAT_TABLE "```\nWhy is it slow?")
                                 ->notices));
}

TEST(a_command_line_may_span_lines)
{
    ff_profile *profile =
        import_bytes(read_file(source_path("tests/data/args-ticks.prof")), NULL, NULL);
    CHECK_TEXT(keep_text(ff_run_command_line(&profile->run)),
               "args say \"hi\" a b C:\\dir\\new two lines +RTS -P -RTS");
}

TEST(what_is_no_profile_is_named_for_what_it_is)
{
    CHECK_HAS(import_error(""), "the file is empty");
    CHECK_HAS(import_error("JOB \"prog\"\nDATE \"x\"\nBEGIN_SAMPLE 0.00\nMAIN 160\n"),
              "heap profile");
    CHECK_HAS(import_error("<?xml version=\"1.0\"?>\n<svg/>"), "SVG");
    CHECK_HAS(import_error(strstr(report, "COST CENTRE")), "lacks its `total time`");
    CHECK_HAS(import_error(HEADER("1 ticks @ 20 ms", "8")), "ends before its first row");
}

TEST(a_leading_tab_is_eight_spaces)
{
    const ff_profile *profile = rough("MAIN MAIN 1 0 0.0 0.0 100.0 100.0\n"
                                      "       f M 2 1 10.0 0.0 100.0 100.0\n"
                                      "\tg M 3 1 20.0 0.0 90.0 100.0\n"
                                      "\t h M 4 1 70.0 100.0 70.0 100.0\n");
    CHECK_TEXT(folded(profile, "time"), "MAIN.MAIN;M.f 1000\n"
                                        "MAIN.MAIN;M.f;M.g 2000\n"
                                        "MAIN.MAIN;M.f;M.g;M.h 7000\n");
}

TEST(a_broken_row_of_percentages_passes_its_callees_their_share)
{
    const ff_profile *profile = rough("MAIN        MAIN     1 0 40.0 0.0 100.0 100.0\n"
                                      " f          M        2 1 0.0 ?\n"
                                      "  g         M        3 1 60.0 100.0 60.0 100.0\n");
    CHECK_TEXT(folded(profile, "time"), "MAIN.MAIN 4000\nMAIN.MAIN;(unreadable row);M.g 6000\n");
}
