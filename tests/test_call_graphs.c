#include "seeds.h"

#include "import/files.h"

static ff_profile *import_sample(const char *name)
{
    return import_bytes(read_file(source_path(text_of("samples/%s", name))), NULL, NULL);
}

static int64_t self_of(const ff_profile *profile, int column, const char *name)
{
    int64_t sum = 0;
    for (uint32_t node = 1; node < profile->node_count; node++)
        if (strcmp(ff_profile_frame(profile, node)->name, name) == 0)
            sum += profile->columns[column].self[node];
    return sum;
}

TEST(callgrind_has_short_forms_and_a_metric_for_each_event)
{
    ff_profile *profile = import_seed("callgrind/compressed", NULL);
    CHECK_TEXT(folded(profile, "Ir"), "main 10\nmain;copy 40\nmain;parse 20\nmain;parse;parse 10\n"
                                      "main;parse;parse;copy 20\n");
    CHECK_TEXT(folded(profile, "Dr"),
               "main 1\nmain;copy 2\nmain;parse 2\nmain;parse;parse;copy 2\n");
    CHECK_TEXT(folded(profile, "entries"),
               "main;copy 1\nmain;parse 2\nmain;parse;parse 1\nmain;parse;parse;copy 3\n");
    CHECK_TEXT(origin_of(profile, "copy"), "libc.so.6|copy.c");
    CHECK_TEXT(profile->run.program, "./demo");
    CHECK(!ff_notices_damage(profile->notices));
    CHECK_HAS(warnings_of(profile), "tree is an estimate");
}

TEST(callgrinds_own_total_is_checked)
{
    const char *text = seed_bytes("callgrind/compressed").data;
    CHECK_HAS(warnings_of(import_text(replaced(text, "0x3c", "59"))),
              "the costs add up to 99, but the file states 100");
    CHECK_HAS(warnings_of(import_text(replaced(text, "jump=", "jump "))), "in:16: the line is not");
    CHECK_HAS(import_error("# callgrind format\nfn=main\n1 5\n"), "no `events:` line");
    CHECK_NUMBER(total_of(import_sample("grid.callgrind.gz"), "Ir"), 2534796754);
}

TEST(xdebugs_events_have_units)
{
    ff_profile *profile = import_seed("callgrind/xdebug", NULL);
    CHECK_TEXT(folded(profile, "time"), "{main} 300\n{main};work 700\n");
    CHECK_TEXT(folded(profile, "memory"), "{main} 64\n");
    CHECK(!ff_notices_damage(profile->notices));
    check_every_cut("callgrind/xdebug", "time");
}

TEST(a_callee_is_shared_out_as_its_caller_is)
{
    ff_profile *profile = import_text("events: n\n"
                                      "fn=a\ncfn=mid\ncalls=1 0\n0 30\n"
                                      "fn=b\ncfn=mid\ncalls=1 0\n0 60\n"
                                      "fn=mid\n0 40\ncfn=leaf\ncalls=1 0\n0 80\n"
                                      "fn=leaf\n0 80\n");
    CHECK_TEXT(folded(profile, "n"),
               "a;mid 10\na;mid;leaf 20\nb;mid 20\nb;mid;leaf 40\nmid 10\nmid;leaf 20\n");
}

TEST(a_cycle_has_the_stacks_that_its_calls_need)
{
    ff_profile *profile = import_text("events: n\n"
                                      "fn=odd\n0 4\ncfn=even\ncalls=3 0\n0 7\n"
                                      "fn=even\n0 6\ncfn=odd\ncalls=4 0\n0 11\n"
                                      "fn=main\n0 1\ncfn=even\ncalls=1 0\n0 10\n");
    CHECK_TEXT(folded(profile, "n"),
               "main 1\nmain;even 4\nmain;even;odd 4\nmain;even;odd;even 2\n");
    CHECK_NUMBER(self_of(profile, 1, "even"), 4);
}

/* With 200 functions that call 8 others each, the paths are too many to count. */
TEST(any_graph_keeps_each_functions_cost_in_a_bounded_tree)
{
    enum { FUNCTIONS = 200, CALLS = 8 };
    for (uint32_t seed = 0; seed < 4; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) text = g_string_new("events: n\n");
        int64_t self[FUNCTIONS];
        int64_t entries[FUNCTIONS] = {0};
        for (int f = 0; f < FUNCTIONS; f++) {
            self[f] = (int64_t)g_rand_int(random) << (seed * 7);
            g_string_append_printf(text, "fn=f%d\n0 %" G_GINT64_FORMAT "\n", f, self[f]);
            for (int i = 0; i < CALLS; i++) {
                int callee = g_rand_int_range(random, 0, FUNCTIONS);
                entries[callee] += i;
                g_string_append_printf(text, "cfn=f%d\ncalls=%d 0\n0 %u\n", callee, i,
                                       g_rand_int(random) * (uint32_t)i);
            }
        }
        ff_profile *profile = import_text(text->str);
        CHECK(profile->node_count < 250000);
        for (int f = 0; f < FUNCTIONS; f += 23) {
            CHECK_NUMBER(self_of(profile, 0, text_of("f%d", f)), self[f]);
            CHECK_NUMBER(self_of(profile, 1, text_of("f%d", f)), entries[f]);
        }
    }
}

TEST(pstats_keeps_namesakes_apart_and_counts_every_call)
{
    ff_profile *profile = import_seed("pstats/cprofile", NULL);
    CHECK_TEXT(folded(profile, "time"),
               "main 1000000\n"
               "main;__init__ (line 5) 2000000\n"
               "main;__init__ (line 5);<built-in method builtins.len> 1000000\n"
               "main;__init__ (line 9) 5000000\n"
               "main;__init__ (line 9);<built-in method builtins.len> 3000000\n");
    CHECK_NUMBER(self_of(profile, 1, "__init__ (line 5)"), 4);
    CHECK_NUMBER(self_of(profile, 1, "<built-in method builtins.len>"), INT64_C(3) << 31);
    CHECK_TEXT(origin_of(profile, "main"), "app.py|app.py:1");
    CHECK_TEXT(folded(import_seed("pstats/profile", NULL), "time"),
               "main 1000000\nmain;__init__ 3000000\n");
    check_every_cut("pstats/cprofile", "time");
}

TEST(a_real_pstats_file_has_pythons_own_totals)
{
    ff_profile *profile = import_sample("tally.pstats");
    CHECK_NUMBER(total_of(profile, "entries"), 277030);
    CHECK_NUMBER(self_of(profile, 1, "spell"), 222018);
}

TEST(callgrinds_usual_names_are_found_in_folders)
{
    CHECK(ff_import_knows_extension("runs/callgrind.out.1234"));
    CHECK(!ff_import_knows_extension("callgrind.out/notes.txt"));
}

/* Cumulative times in nanoseconds, as Python's pstats gives them. */
#define PRICE INT64_C(800099987)
#define TABLES INT64_C(537312076)

static int64_t total_in_top(const char *arguments, const char *name)
{
    json_t *rows = json_at(json_of("flamefold top %s --limit 0 --format json", arguments), "rows");
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (strcmp(text_at(json_array_get(rows, i), "name"), name) == 0)
            return number_at(json_array_get(rows, i), "total");
    return -1;
}

TEST(a_function_in_a_cycle_has_the_total_that_pstats_states)
{
    CHECK_NUMBER(total_in_top("$DATA/decorator.pstats", "price"), PRICE);
    CHECK_NUMBER(total_in_top("$DATA/lazy-import.pstats", "load_tables"), TABLES);
    CHECK_NUMBER(total_in_top("$DATA/lazy-import.pstats $DATA/lazy-import.pstats", "load_tables"),
                 2 * TABLES);
    json_t *focused = json_of("flamefold top $DATA/decorator.pstats --focus price --format json");
    CHECK(ABS(number_at(focused, "total") - PRICE) < PRICE / 100);
}

TEST(a_program_that_cprofile_runs_is_not_taken_for_one_of_its_modules)
{
    const char *text = output_of("flamefold fold $DATA/lazy-import.pstats | grep 'build_table;'");
    CHECK(g_str_has_prefix(text, "<built-in method builtins.exec>;<module>;main;load_report;"));
}

TEST(a_call_too_small_for_the_tree_still_counts_in_its_callers_total)
{
    write_file("in",
               "events: n\nfn=a\ncfn=mid\ncalls=1 0\n0 99999000\nfn=b\ncfn=mid\ncalls=1 0\n0 1000\n"
               "fn=mid\n0 50000000\ncfn=leaf\ncalls=1 0\n0 50000000\nfn=leaf\n0 50000000\n");
    CHECK_LACKS(output_of("flamefold fold in"), "b;mid;leaf");
    CHECK_NUMBER(total_in_top("in", "b"), 1000);
}

TEST(only_what_a_shared_callee_passes_on_is_a_guess)
{
    ff_profile *profile = import_text("events: n\n"
                                      "fn=a\ncfn=mid\ncalls=1 0\n0 30\n"
                                      "fn=b\ncfn=mid\ncalls=1 0\n0 60\n"
                                      "fn=mid\n0 40\ncfn=leaf\ncalls=1 0\n0 50\n"
                                      "fn=leaf\n0 50\n");
    CHECK_NUMBER(profile->node_count, 7);
    for (uint32_t node = 1; node < profile->node_count; node++)
        CHECK_NUMBER(profile->nodes[node].guessed,
                     strcmp(ff_profile_frame(profile, node)->name, "leaf") == 0);
}

TEST(old_xdebug_names_neither_itself_nor_a_callees_file)
{
    ff_profile *profile = import_seed("callgrind/xdebug-2.1", NULL);
    CHECK_TEXT(folded(profile, "time"), "{main} 30\n{main};php::strlen 70\n");
    CHECK(!ff_notices_damage(profile->notices));
}

TEST(yappi_counts_microseconds_and_may_fill_the_head_with_names)
{
    g_autoptr(GString) names = g_string_new("Ticks\n");
    for (int i = 2; i < 5000; i++)
        g_string_append_printf(names, "fl=(%d) unused.py\n", i);
    ff_profile *profile =
        import_text(replaced(seed_bytes("callgrind/yappi").data, "Ticks\n", names->str));
    CHECK_TEXT(folded(profile, "time"), "main 10\nmain;Table.parse 218\n");
    CHECK_NUMBER(profile->columns[0].metric.unit_ns, 1000);
    CHECK_TEXT(origin_of(profile, "Table.parse"), "my app.py|my app.py:5");
}

TEST(python_2_refers_to_its_strings_in_another_way)
{
    ff_profile *profile = import_seed("pstats/python2", NULL);
    CHECK_NUMBER(self_of(profile, 1, "spell"), 300);
    CHECK_NUMBER(self_of(profile, 0, "spell"), 58000);
    check_every_cut("pstats/python2", "time");
}

TEST(sampled_pstats_has_samples_by_line)
{
    ff_profile *profile = import_seed("pstats/sampled", NULL);
    CHECK_NUMBER(total_of(profile, "samples"), 719);
    CHECK_NUMBER(self_of(profile, 1, "parse"), 531);
    CHECK_NUMBER(self_of(profile, 0, "parse"), 531000000);
    CHECK(!ff_notices_damage(profile->notices));
}
