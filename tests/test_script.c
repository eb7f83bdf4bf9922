#include "eventlog_builder.h"
#include "timeline/script.h"

static void save_log(void)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    log_span(log, "b", 1, 3);
    log_span(log, "2 a", 4, 7);
    log_span(log, "a", 8, 9);
    log_gc(log, 10, 110);
    log_label(log, 111, 2, "worker");
    log_label(log, 111, 2, "busy");
    log_label(log, 111, 3, "timer");
    log_run(log, 3, 120, 130);
    log_run(log, 12, 130, 170);
    log_run(log, 2, 170, 190);
    log_save(log);
}

/* "TITLE TOTAL," for each row, and "TITLE," for each section. */
static const char *run_bytes(ff_bytes script)
{
    save_log();
    write_bytes("s", script);
    return output_of("flamefold timeline p.eventlog --script-totals s -o t.txt && "
                     "sed -e '/^$/d' -e 's/ *\\( [0-9]*\\)ns .*/\\1/' t.txt | tr '\\n' ,");
}

static const char *run(const char *script)
{
    return run_bytes(ff_bytes_of(script));
}

static const char *fault_in(const char *script, ff_error_code code)
{
    g_autoptr(GError) error = NULL;
    CHECK(ff_script_parse("s", ff_bytes_of(script), &error) == NULL);
    CHECK_NUMBER(error->code, code);
    return keep_text(ff_error_text(error));
}

TEST(single_events_may_be_renamed_or_absent)
{
    CHECK_TEXT(run("section \"S\" GC as \"collector\" \"a\" \"2 a\" 2 0xC as \"t\" 99 \"z\""),
               "S,collector 100,a 1,a (2) 3,busy:worker:2 20,t 40,99 0,z 0,");
}

TEST(all_sorts_by_name_total_or_start)
{
    CHECK_TEXT(run("all user by name"), "a 1,a (2) 3,b 2,");
    CHECK_TEXT(run("all user by total"), "a (2) 3,b 2,a 1,");
    CHECK_TEXT(run("all user by start"), "b 2,a (2) 3,a 1,");
    CHECK_TEXT(run("all thread by name"), "busy:worker:2 20,timer:3 10,12 40,");
}

TEST(a_list_keeps_its_order_and_counts_each_match_once)
{
    CHECK_TEXT(run("all [12, any [GC, [3]], 99, 12]"), "12 40,GC 100,timer:3 10,");
    CHECK_TEXT(run("sum [thread, 2, \"b\"] sum user as \"mine\" sum 99"),
               "TOTAL 72,mine 6,TOTAL 0,");
}

TEST(a_thread_pattern_matches_any_label_or_the_id)
{
    CHECK_TEXT(run("all thread \"^work\""), "busy:worker:2 20,");
    CHECK_TEXT(run("all thread \"-^work\""), "timer:3 10,12 40,");
    CHECK_TEXT(run("sum thread \"^\\\\d*2$\""), "TOTAL 60,");
}

TEST(strings_and_comments_are_haskells)
{
    CHECK_TEXT(run("-- GC\n{- a {- nested -} GC -} section \"\\\"\\955\\&1\\x41\\o102\\SP\\\n"
                   "   \\é\\SOH\\^A--\""),
               "\"λ1AB é␁␁--,");
}

TEST(scripts_as_people_save_them_read_the_same)
{
    static const char script[] = "\uFEFFsection \"é\" -- note\r\nGC\r\n";
    gsize length;
    char *wide = keep_text(g_convert(script, -1, "UTF-16LE", "UTF-8", NULL, &length, NULL));
    CHECK_TEXT(run(script), "é,GC 100,");
    CHECK_TEXT(run_bytes((ff_bytes){wide, length}), "é,GC 100,");
}

TEST(errors_give_line_and_column)
{
    static const char *const cases[][2] = {
        {"", "s:1:1: expected a command"},
        {"GC\r\n  \"é\" al user", "s:2:7: expected a command"},
        {"all user by size", "s:1:13: expected total, name or start, but found `size`"},
        {"sum [GC user]", "s:1:9: expected a comma or ]"},
        {"sum []", "s:1:6: expected a filter"},
        {"sum any GC", "s:1:9: expected ["},
        {"GC as", "s:1:6: expected a title in quotes, but found the end of the script"},
        {"GC\nsection \"a\nGC", "s:2:9: this string never ends"},
        {"all thread \"\\d\"", "s:1:13: this is no Haskell escape"},
        {"all thread \"(\"", "s:1:12: "},
        {"GC {- {- -}", "s:1:4: this comment never ends"},
        {"4294967296", "s:1:1: this is no thread's id"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_HAS(fault_in(cases[i][0], FF_ERROR_INPUT), cases[i][1]);
}

TEST(huge_scripts_are_refused)
{
    CHECK_HAS(fault_in(text_of("all %s", keep_text(g_strnfill(5000, '['))), FF_ERROR_LIMIT),
              "more than 100 lists");
    CHECK_HAS(fault_in(keep_text(g_strnfill(FF_MAX_SCRIPT_BYTES + 1, ' ')), FF_ERROR_LIMIT), "MiB");
    const char *many = replaced(keep_text(g_strnfill(FF_MAX_SCRIPT_TERMS + 1, 'x')), "x", "GC ");
    CHECK_HAS(fault_in(many, FF_ERROR_LIMIT), "more than 10000 commands");
}

TEST(every_prefix_of_a_script_parses_or_names_a_place)
{
    const char *script =
        "{- c -} section \"a\\tb\\^A\\NUL\\ \\\" all any [1, thread \"-x\"] by start";
    for (size_t length = 0; length <= strlen(script); length++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *prefix = g_memdup2(script, length);
        g_autoptr(ff_script) parsed = ff_script_parse("s", (ff_bytes){prefix, length}, &error);
        CHECK(parsed || g_str_has_prefix(error->message, "s:1:"));
    }
}

TEST(help_script_needs_no_log_and_shows_the_defaults)
{
    CHECK_HAS(output_of("flamefold timeline --help-script </dev/null"), ff_default_totals_script);
}

TEST(a_pattern_that_would_never_end_is_refused)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    log_label(log, 1, 2, "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!");
    log_run(log, 2, 10, 20);
    log_save(log);
    write_file("s", "all thread \"^(a+)+$\"");
    outcome result = shell("flamefold timeline p.eventlog --script-totals s -o t.txt");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "takes too long on thread 2");
}
