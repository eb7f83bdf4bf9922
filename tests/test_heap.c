/* Heap profiles: their readers, the growing band, and the views of bands. */
#include "eventlog_builder.h"

#include "profile/series.h"

#define HEADER                                                                                     \
    "JOB \"prog +RTS -hc\"\nDATE \"today\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n"
#define PADDING "BEGIN_SAMPLE 0.0\nEND_SAMPLE 0.0\n"

/* Ten censuses: `table` is the largest and is loaded early, and `leak` gains `rate` in each. */
static const char *rising(int rate)
{
    const char *text = HEADER;
    for (int i = 1; i <= 10; i++)
        text = text_of("%sBEGIN_SAMPLE %d.0\n(1)table/main\t%d\n(2)leak/serve/main\t%d\n"
                       "END_SAMPLE %d.0\n",
                       text, i, 3000 * MIN(i, 3), 10 + rate * i, i);
    return text;
}

TEST(the_growing_band_need_not_be_the_largest)
{
    write_file("a.hp", rising(100));
    json_t *heap = json_of("flamefold heap a.hp --format json");
    CHECK_TEXT(text_at(heap, "growing"), "leak/serve/main");
    CHECK_NUMBER(number_at(heap, "censuses"), 10);
    CHECK_NUMBER(number_at(heap, "peak/time"), 10000000000);
    CHECK_NUMBER(number_at(heap, "peak/bytes"), 10010);
    CHECK_NUMBER(number_at(heap, "rows/1/growth"), 900);
    CHECK_HAS(output_of("flamefold heap a.hp"),
              "leak, called from serve/main, grew by 900 B in 9.00 s (100 B/s), and never fell");
    write_file("b.hp", rising(1));
    CHECK_HAS(output_of("flamefold heap b.hp"), "No band keeps growing");
}

TEST(a_census_is_a_profile_and_its_peak_can_be_gated)
{
    write_file("a.hp", rising(100));
    write_file("b.hp", rising(300));
    CHECK_TEXT(output_of("flamefold fold a.hp --at 2.2s"),
               "MAIN.MAIN;main;serve;leak 210\nMAIN.MAIN;main;table 6000\n");
    CHECK_NUMBER(shell("flamefold diff a.hp b.hp --max-growth 10%%").status, 3);
    CHECK_NUMBER(shell("flamefold diff b.hp a.hp --max-growth 10%%").status, 0);
    json_t *both = json_of("flamefold heap b.hp a.hp --format json");
    CHECK_NUMBER(number_at(both, "before/peak/bytes"), 12010);
    CHECK_NUMBER(number_at(both, "peak/bytes"), 10010);
}

TEST(views_work_on_bands_also_through_a_pipe)
{
    write_file("a.hp", rising(100));
    static const char *const views[] = {"--focus serve", "--focus leak/serve/main",
                                        "--exclude table"};
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        CHECK_NUMBER(number_at(json_of("cat a.hp | flamefold heap - %s --format json", views[i]),
                               "peak/bytes"),
                     1010);
    json_t *part = json_of("flamefold heap a.hp --from 1.5s --to 4.5s --format json");
    CHECK_NUMBER(number_at(part, "censuses"), 3);
    CHECK_HAS(shell("flamefold heap a.hp --by module").err, "its bands name no modules");
}

TEST(a_killed_programs_file_gives_its_finished_censuses)
{
    const char *first = HEADER PADDING "BEGIN_SAMPLE 0,5\n(1)f\t8\nEND_SAMPLE 0,5\n";
    CHECK_HAS(warnings_of(import_text(first)), "killed or is still running");
    ff_profile *cut = import_text(text_of("%sBEGIN_SAMPLE 1\n(1)f\t99", first));
    CHECK_TEXT(folded(cut, "live"), "MAIN.MAIN;f 8\n");
    CHECK_HAS(warnings_of(cut), "ends inside this census");
    CHECK_HAS(import_error(HEADER PADDING), "no finished census");
}

TEST(names_completes_cut_stacks_from_the_same_runs_report)
{
    write_file("a.hp", HEADER "BEGIN_SAMPLE 1\n(7)inner/ou...\t8\nEND_SAMPLE 1\n");
    const char *report = "total time = 0.00 secs (0 ticks @ 1000 us, 1 processor)\n"
                         "total alloc = 8 bytes\n"
                         "COST CENTRE MODULE no. entries %time %alloc %time %alloc ticks bytes\n"
                         "MAIN        MAIN   1 0 0.0 0.0 0.0 100.0 0 0\n"
                         " outer      A      6 1 0.0 0.0 0.0 100.0 0 0\n"
                         "  inner     B      7 1 0.0 100.0 0.0 100.0 0 8\n";
    write_file("a.prof", report);
    write_file("b.prof", replaced(report, "inner", "other"));
    CHECK_HAS(shell("flamefold fold a.hp").err, "GHC cut some names short");
    CHECK_TEXT(output_of("flamefold fold a.hp --names a.prof"), "MAIN.MAIN;A.outer;B.inner 8\n");
    CHECK_HAS(shell("flamefold fold a.hp --names b.prof").err, "numbers its stacks otherwise");
}

TEST(a_long_series_is_thinned_but_keeps_its_peaks)
{
    ff_series series = {0};
    for (int64_t time = 0; time < 50000; time++) {
        CHECK(ff_series_add(&series, 0, time == 777 ? 900 : 100, NULL));
        CHECK(ff_series_add(&series, 1, time == 778 ? 50 : 1, NULL));
        CHECK(ff_series_close(&series, time, NULL));
    }
    CHECK(ff_series_finish(&series, NULL));
    int64_t highest = 0;
    for (size_t i = 0; i < series.kept_count; i++)
        highest = MAX(highest, series.kept[i].total);
    CHECK_NUMBER(series.count, 50000);
    CHECK(series.kept_count >= FF_MAX_KEPT_CENSUSES / 2);
    CHECK(series.kept_count <= FF_MAX_KEPT_CENSUSES);
    CHECK_NUMBER(series.peak.time, 777);
    CHECK_NUMBER(highest, 901);
    CHECK_NUMBER(ff_series_band_peak(&series, 1), 50);
    ff_series_clear(&series);
}

TEST(thinning_keeps_phases_that_take_turns_and_changes_no_range)
{
    ff_series series = {0};
    for (int64_t time = 0; time < 5000; time++) {
        CHECK(ff_series_add(&series, (uint32_t)time % 3, 30 + time % 3, NULL));
        CHECK(ff_series_add(&series, 3, time + 1, NULL));
        CHECK(ff_series_close(&series, time, NULL));
    }
    CHECK(ff_series_finish(&series, NULL));
    size_t shown[3] = {0};
    for (size_t i = 0; i < series.kept_count; i++)
        shown[series.kept[i].rows[0].band]++;
    ff_band_range phase[FF_MAX_SLICES];
    ff_band_range rise[FF_MAX_SLICES];
    ff_series_ranges(&series, 1, phase);
    ff_series_ranges(&series, 3, rise);
    for (size_t i = 0; i < series.slice_count; i++) {
        CHECK(phase[i].low == 0 && phase[i].high == 31);
        CHECK(rise[i].low == series.slices[i].start + 1 &&
              rise[i].high == series.slices[i].end + 1);
    }
    CHECK(MIN(shown[0], MIN(shown[1], shown[2])) > series.kept_count / 5);
    ff_series_clear(&series);
}

TEST(a_long_profiles_growth_is_from_its_very_first_census)
{
    g_autoptr(GString) text = g_string_new(HEADER);
    for (int i = 0; i < 3000; i++)
        g_string_append_printf(text, "BEGIN_SAMPLE %d\nsaw\t%d\nEND_SAMPLE %d\n", i,
                               100 + i % 5 * 1000, i);
    write_file("a.hp", text->str);
    CHECK_NUMBER(number_at(json_of("flamefold heap a.hp --format json"), "rows/0/growth"), 4000);
}

#define BYTES(text) ((ff_bytes){text, sizeof(text) - 1})
#define ZEROS "\0\0\0\0\0\0\0\0"

TEST(an_eventlog_gives_censuses_only_when_asked_and_names_info_tables)
{
    test_log *log = log_new(0);
    log_block(log, FF_NO_CAPABILITY);
    log_profiling(log, 1000000);
    log_sample(log, 5, 0, "a");
    log_event(log, FF_EVENT_INFO_TABLE, 6,
              BYTES("\0\0\0\0\0\0\0\x2A"
                    "sat_info\0"
                    "15\0Int\0go\0M\0M.hs:3:1\0"));
    log_event(log, FF_EVENT_CENSUS_START, 10, BYTES(ZEROS));
    log_event(log, FF_EVENT_CENSUS_NAME, 11,
              BYTES(ZEROS "\x18"
                          "0x2a\0"));
    log_event(log, FF_EVENT_CENSUS_END, 12, BYTES(ZEROS));
    log_save(log);
    CHECK_TEXT(output_of("flamefold fold p.eventlog"), "MAIN.MAIN;M.a 1\n");
    CHECK_TEXT(output_of("flamefold fold p.eventlog --metric live"), "M.go (thunk :: Int) 24\n");
    CHECK_TEXT(text_at(json_of("flamefold heap p.eventlog --format json"), "rows/0/source"),
               "M.hs:3:1");
}

static void log_census(test_log *log, int64_t time, ff_bytes row)
{
    log_event(log, FF_EVENT_CENSUS_START, time, BYTES(ZEROS));
    log_event(log, FF_EVENT_CENSUS_NAME, time, row);
    log_event(log, FF_EVENT_CENSUS_END, time, BYTES(ZEROS));
}

TEST(censuses_under_a_biography_filter_are_numbered_as_their_times_are_false)
{
    test_log *log = log_new(0);
    log_block(log, FF_NO_CAPABILITY);
    log_event(log, FF_EVENT_HEAP_PROFILE, 1, BYTES(ZEROS "\0\0\0\0\x04\0\0\0\0\0\0drag\0"));
    log_census(log, 9000, BYTES(ZEROS "\x18Map\0"));
    log_census(log, 9001, BYTES(ZEROS "\x30Map\0"));
    log_save(log);
    json_t *heap = json_of("flamefold heap p.eventlog --format json");
    CHECK_TEXT(text_at(heap, "clock"), "censuses");
    CHECK_NUMBER(number_at(heap, "peak/time"), 2);
    CHECK_TEXT(output_of("flamefold fold p.eventlog --at 1"), "Map 24\n");
    CHECK_HAS(shell("flamefold heap p.eventlog --from 5ns").err, "censuses have no times");
}

TEST(live_data_that_no_retainer_explains_is_the_band_that_ghc_does_not_log)
{
    test_log *log = log_new(0);
    log_block(log, FF_NO_CAPABILITY);
    log_event(log, FF_EVENT_HEAP_PROFILE, 1, BYTES(ZEROS "\0\0\0\0\x05\0\0\0\0\0\0\0"));
    log_census(log, 10, BYTES(ZEROS "\x18(2)main\0"));
    log_event(log, FF_EVENT_HEAP_LIVE, 11, BYTES(ZEROS "\x01\0\0\0"));
    log_save(log);
    CHECK_TEXT(output_of("flamefold fold p.eventlog --metric live"),
               "MANY (at least) 8388584\nmain 24\n");
}

TEST(a_real_runs_two_files_agree_and_name_the_leak)
{
    json_t *hp = json_of("flamefold heap $SAMPLES/till.hp --format json");
    json_t *log = json_of("flamefold heap $SAMPLES/till.eventlog --format json");
    CHECK_NUMBER(number_at(hp, "peak/bytes"), number_at(log, "peak/bytes"));
    CHECK_NUMBER(number_at(hp, "censuses"), number_at(log, "censuses"));
    CHECK_HAS(text_at(log, "growing"), "Ledger.addSale/record");
    CHECK_HAS(output_of("flamefold heap $SAMPLES/till.eventlog"), "Ledger.hs:11");
    CHECK_HAS(shell("flamefold top $SAMPLES/till.eventlog").err, "but it has heap censuses");
}

TEST(massifs_peak_is_its_own_and_its_bands_are_the_programs_functions)
{
    const char *path = source_path("tests/fuzz/seeds/massif/trees");
    json_t *heap = json_of("flamefold heap %s --format json", path);
    CHECK_NUMBER(number_at(heap, "peak/bytes"), 1000);
    CHECK_NUMBER(number_at(heap, "peak/time"), 20000000);
    CHECK_TEXT(text_at(heap, "rows/1/name"), "shop::order(int)");
    CHECK_NUMBER(number_at(heap, "rows/1/at_peak"), 690);
    CHECK_HAS(output_of("flamefold fold %s", path), "main;shop::load() 300\n");
    CHECK_HAS(shell("sed 's/n1: 690/n1: 990/' %s | flamefold heap -", path).err,
              "at odds with its total");
}

/* `kind` is massif's word. A tree has all bytes in `load`. */
static const char *snapshot(int time, int heap, int stacks, const char *kind)
{
    const char *tree =
        text_of("n1: %d (heap allocation functions)\n n0: %d 0x1: load (a.c:1)\n", heap, heap);
    return text_of("snapshot=%d\ntime=%d\nmem_heap_B=%d\nmem_heap_extra_B=0\nmem_stacks_B=%d\n"
                   "heap_tree=%s\n%s",
                   time, time, heap, stacks, kind, strcmp(kind, "empty") == 0 ? "" : tree);
}

static const char *peak_of(const char *first, const char *second)
{
    return folded(import_text(text_of("desc: x\ncmd: a\ntime_unit: i\n%s%s", first, second)),
                  "live");
}

TEST(massifs_peak_need_not_be_marked_and_counts_the_threads_stacks)
{
    const char *end = snapshot(2, 900, 0, "empty");
    CHECK_TEXT(peak_of(snapshot(1, 100, 0, "detailed"), end), "(no stack) 800\nload 100\n");
    CHECK_TEXT(peak_of("", end), "(no stack) 900\n");
    /* What the marked peak held may have been freed since. */
    CHECK_TEXT(peak_of(snapshot(1, 100, 0, "peak"), end), "(no stack) 900\n");
    CHECK_TEXT(peak_of(snapshot(1, 100, 0, "peak"), snapshot(2, 900, 0, "detailed")), "load 900\n");
    CHECK_TEXT(peak_of(snapshot(1, 100, 5000, "peak"), end), "(thread stacks) 5000\nload 100\n");
}

/* A hundred censuses, each with the rows that `rows` gives. */
static json_t *heap_of(const char *(*rows)(int census))
{
    g_autoptr(GString) text = g_string_new(HEADER);
    for (int i = 0; i < 100; i++)
        g_string_append_printf(text, "BEGIN_SAMPLE %d\n%sEND_SAMPLE %d\n", i, rows(i), i);
    write_file("a.hp", text->str);
    return json_of("flamefold heap a.hp --format json");
}

static const char *two_leaks_after_a_peak(int census)
{
    return text_of("load\t%d\nslow\t%d\nfast\t%d\n", census == 5 ? 9000 : 0, 10 * census,
                   30 * census);
}

TEST(leaks_after_an_early_peak_are_the_findings_greatest_first)
{
    json_t *heap = heap_of(two_leaks_after_a_peak);
    CHECK_TEXT(text_at(heap, "growing"), "fast");
    CHECK_NUMBER(json_array_size(json_at(heap, "findings")), 2);
    CHECK_TEXT(text_at(heap, "findings/1/name"), "slow");
    CHECK_NUMBER(number_at(heap, "findings/1/cost"), 980);
}

static const char *small_leaks(const char *format, int census)
{
    const char *rows = "(99)table/main\t50000\n";
    for (int i = 0; i < 60; i++)
        rows = text_of("%s(%d)%s\t%d\n", rows, i + 1,
                       replaced(format, "#", text_of("%c%c", 'a' + i % 26, 'a' + i / 26)),
                       10 + 10 * census);
    return rows;
}

static const char *with_one_stem(int census)
{
    return small_leaks("handle_#/main", census);
}

static const char *with_one_caller(int census)
{
    return small_leaks("#_page/route/main", census);
}

TEST(a_leak_in_many_small_bands_is_named_by_what_they_share)
{
    json_t *heap = heap_of(with_one_stem);
    CHECK_TEXT(text_at(heap, "growing"), "handle_*");
    CHECK_NUMBER(number_at(heap, "findings/0/cost"), 60L * 990);
    heap_of(with_one_caller);
    CHECK_HAS(output_of("flamefold heap a.hp -o a.svg"),
              "60 bands called from route together grew");
    CHECK_HAS(read_file("a.svg").data, "under route × 60");
}

static const char *band_over(const char *wrapper, const char *other_caller)
{
    write_file("a.massif",
               text_of("desc: x\ncmd: a\ntime_unit: i\nsnapshot=0\ntime=1\nmem_heap_B=90\n"
                       "mem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree=peak\nn1: 90 (heap)\n"
                       " n1: 90 0x1: _M_get_node (stl_list.h:5)\n  n2: 90 0x2: %s (a.c:2)\n"
                       "   n0: 60 0x3: keep (a.c:3)\n   n0: 30 0x4: %s (a.c:4)\n",
                       wrapper, other_caller));
    return text_at(json_of("flamefold heap a.massif --format json"), "rows/0/name");
}

TEST(massifs_bands_are_neither_libraries_nor_the_programs_wrappers_of_malloc)
{
    CHECK_TEXT(band_over("xmalloc", "keep"), "keep");
    CHECK_TEXT(band_over("obtain", "load"), "keep");
    CHECK_TEXT(band_over("allocate_seat", "keep"), "allocate_seat");
}
