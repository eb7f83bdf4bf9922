/* Blame, and the findings of one profile. */
#include "support.h"

#define LOGDIGEST "$SAMPLES/logdigest.pprof"

static const char orders[] = "shop.App.main;shop.App.load;java.lang.String.format 60\n"
                             "shop.App.main;shop.App.load 10\n"
                             "shop.App.main;shop.App.rank;java.util.List.sort 12\n"
                             "shop.App.main;shop.App.rank;java.util.List.sort;shop.App.order 3\n"
                             "GCTaskThread::run;steal 15\n";

/* What `top` says between its first line and its table. */
static const char *heading_of(const char *stacks)
{
    write_file("a", stacks);
    return output_of("flamefold top a | sed -n '/^$/q; 2,$p'");
}

TEST(a_stack_is_blamed_on_its_innermost_own_frame)
{
    CHECK_TEXT(heading_of(orders), "❶ App.load takes 70%, most of it in String.format (60%)\n"
                                   "❷ App.rank takes 12%, all of it in List.sort\n"
                                   "The garbage collector has 15%.\n");
    json_t *report = json_of("flamefold top a --sort blame --format json");
    CHECK_TEXT(text_at(report, "findings/0/through/full_name"), "java.lang.String.format");
    CHECK_NUMBER(number_at(report, "findings/0/through/cost"), 60);
    CHECK_TEXT(text_at(report, "rows/2/name"), "App.order");
    CHECK_NUMBER(number_at(report, "rows/2/blame"), 3);
    CHECK(json_is_true(json_at(report, "rows/2/own")));
    CHECK(json_is_false(json_at(report, "rows/3/own")));
    CHECK_TEXT(text_at(report, "parts/0/name"), "(garbage collector)");
    CHECK_NUMBER(number_at(report, "parts/0/blame"), 15);
    CHECK_NUMBER(
        number_at(json_of("flamefold callers a --function load --format json"), "function/blame"),
        70);
}

TEST(blame_adds_up_to_the_total)
{
    const char *samples[] = {"logdigest.pprof", "shop.jfr.gz", "grid.perf", "render.cpuprofile"};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        json_t *report = json_of("flamefold top $SAMPLES/%s --limit 0 --format json", samples[i]);
        json_t *rows = json_at(report, "rows");
        json_array_extend(rows, json_at(report, "parts"));
        int64_t sum = 0;
        for (size_t row = 0; row < json_array_size(rows); row++)
            sum += number_at(json_array_get(rows, row), "blame");
        CHECK_NUMBER(sum, number_at(report, "total"));
    }
}

TEST(no_view_that_reshapes_the_stacks_changes_a_finding)
{
    const char *views[] = {"--min-percent 60", "--reverse",   "--collapse-recursion",
                           "--by module",      "--by source", "--limit 1"};
    json_t *plain = json_at(json_of("flamefold top " LOGDIGEST " --format json"), "findings");
    CHECK_NUMBER(json_array_size(plain), 3);
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        CHECK(json_equal(plain,
                         json_at(json_of("flamefold top " LOGDIGEST " %s --format json", views[i]),
                                 "findings")));
}

TEST(stacks_with_no_weight_change_no_finding)
{
    const char *plain = heading_of(orders);
    const char *empty = output_of("seq 40 | sed 's/.*/shop.App.main;shop.App.f& 0/'");
    CHECK_TEXT(heading_of(text_of("%s%s%s", empty, orders, empty)), plain);
}

TEST(a_filter_chooses_what_the_findings_are_of)
{
    write_file("a", orders);
    CHECK_HAS(output_of("flamefold top a --exclude load --exclude GCTask --min-percent 50 "
                        "--count-name calls"),
              "❶ App.rank takes 80%");
}

TEST(a_finding_gives_the_line_that_makes_the_call)
{
    CHECK_HAS(output_of("flamefold tree " LOGDIGEST),
              "❶ access.classifyAgent takes 57%, most of it in regexp.MustCompile (48%), at "
              "internal/access/parse.go:57\n");
    CHECK_HAS(heading_of("f (app.py:2) 30\nf (app.py:3);loads (json/__init__.py:9) 25\n"),
              "❶ f takes 100%, much of it in json's loads (45%), at app.py:3\n");
}

TEST(annotate_shows_the_own_lines_that_call_the_libraries)
{
    const char *text =
        output_of("flamefold annotate " LOGDIGEST " --source-dir $SAMPLES/src/logdigest");
    CHECK_HAS(text, "3.23 s  57.0%    57          if m := regexp.MustCompile(");
    CHECK_LACKS(text, "No source");
}

TEST(annotate_finds_a_package_below_the_usual_source_roots)
{
    output_of("mkdir -p src/main/java/shop && cp $SAMPLES/src/shop/Shop.java src/main/java/shop");
    CHECK_HAS(output_of("flamefold annotate $SAMPLES/shop.jfr.gz --limit 1"),
              "\nsrc/main/java/shop/Shop.java:");
}

TEST(glue_is_not_what_a_cost_goes_through)
{
    CHECK_TEXT(heading_of("main.main;runtime.asyncPreempt 40\nmain.main 10\n"),
               "❶ main.main takes 100%\n");
    CHECK_TEXT(heading_of("main;memcpy@plt;memcpy 40\n"),
               "❶ main takes 100%, all of it in memcpy\n");
}

TEST(an_operator_is_named_without_its_templates_arguments)
{
    CHECK_TEXT(heading_of("main;std::operator+<char, std::allocator<char> > 40\n"),
               "❶ main takes 100%, all of it in std::operator+\n");
}

TEST(a_few_samples_name_nothing)
{
    CHECK_HAS(heading_of("main;f 5\nmain;g 1\n"), "too few samples");
    CHECK_NUMBER(json_array_size(json_at(json_of("flamefold top a --format json"), "findings")), 0);
    CHECK_HAS(heading_of("(idle) 5000\nmain;f 5\n"), "too few samples");
}

TEST(waiting_is_no_finding)
{
    CHECK_TEXT(heading_of("(idle) 500\nmain;serve;epoll_wait 400\nmain;render 100\n"),
               "❶ render takes 100% of the busy time\n90% of the time is waiting.\n");
    CHECK_TEXT(heading_of("(idle) 2\nmain;render 98\n"),
               "❶ render takes 98%\n2% of the time is waiting.\n");
    CHECK_TEXT(heading_of("swapper;do_idle;halt 50\n"), "100% of the time is waiting.\n");
}

TEST(samples_with_no_stack_are_no_finding)
{
    CHECK_TEXT(heading_of(" 70\nmain;f 30\n"),
               "❶ f takes 30%\nCode with no recorded stack has 70%.\n");
}

TEST(the_runtime_is_a_finding_if_it_has_most_of_the_cost)
{
    CHECK_TEXT(heading_of("runtime.gcBgMarkWorker;runtime.scanobject 70\nmain.main 30\n"),
               "❶ The garbage collector takes 70%\n❷ main.main takes 30%\n");
}

/* Lines that spread `count` times 10 samples over as many functions above `stack`. */
static const char *spread(const char *stack, int count)
{
    GString *lines = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(lines, "%s;%s%d 10\n", stack, strrchr(stack, ';') + 1, i);
    return keep_text(g_string_free(lines, FALSE));
}

TEST(a_flat_profile_gets_its_phases_which_no_helper_names)
{
    const char *stacks = text_of("%s%s%s%s", spread("main;run;each;check;types", 50),
                                 spread("main;run;each;check;names", 10),
                                 spread("main;run;parse;each", 30), spread("main;emit", 10));
    CHECK_TEXT(heading_of(stacks), "❶ check takes 60% with its callees, most of it in types (50%)\n"
                                   "❷ parse takes 30% with its callees\n"
                                   "❸ emit takes 10% with its callees\n"
                                   "No one function stands out.\n");
}

TEST(a_flight_recording_has_its_lines)
{
    const char *text = output_of("flamefold annotate $SAMPLES/shop.jfr.gz --limit 1 --source-dir "
                                 "$SAMPLES/src");
    CHECK_HAS(text, "❶ Shop.makeOrders takes 78%, most of it in String.format (74%), at shop/Shop");
    CHECK(g_regex_match_simple("\\d%  +\\d+ .*String.format", text, 0, 0));
}
