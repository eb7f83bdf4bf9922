/* Telling own code from libraries, a language at a time. */
#include "support.h"

#include "blame/own_code.h"
#include "command/commands.h"

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The names of the own functions, in order, with a space between two. */
static const char *own_in(const char *input)
{
    const ff_frames *frames = &import_text(input)->frames;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (uint32_t i = 0; i < frames->count; i++) {
        const char *name = frames->items[i].name;
        if (frames->items[i].own &&
            !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, (char *)name);
    }
    g_ptr_array_sort(names, compare_texts);
    g_ptr_array_add(names, NULL);
    return keep_text(g_strjoinv(" ", (char **)names->pdata));
}

/* One sample of `perf script`, whose frames are "SYMBOL (BINARY)", the innermost first. */
static const char *perf_sample(const char *frames)
{
    return text_of("app 7 1.0: 1000 cpu-clock:\n\t1 %s\n\n", replaced(frames, "\n", "\n\t1 "));
}

TEST(pythons_libraries_are_told_by_their_folders_even_inside_the_project)
{
    CHECK_TEXT(
        own_in("<module> (/app/run.py:1);load (/app/shop/db.py:2);"
               "query (/app/.venv/lib/python3.11/site-packages/orm/q.py:3);"
               "loads (/usr/lib/python3.11/json/__init__.py:4);hook (/app/shop/db.py:9) 5\n"),
        "<module> hook load");
}

TEST(py_spy_leaves_only_the_packages_names)
{
    CHECK_TEXT(own_in("<module> (run.py:1);load (shop/db.py:2);query (orm/q.py:3) 5\n"
                      "<module> (run.py:1);loads (json/__init__.py:4) 5\n"
                      "<module> (run.py:1);get (requests/api.py:4) 5\n"),
               "<module> load");
}

TEST(an_installed_program_is_its_own_package)
{
    CHECK_TEXT(own_in("<module> (/usr/bin/tool:3);run (/x/site-packages/tool/cli.py:2);"
                      "parse (/x/site-packages/other/p.py:3) 5\n"),
               "run");
    CHECK_TEXT(own_in(perf_sample("JS:*map /p/node_modules/lodash/map.js:1:1 (/tmp/perf-7.map)\n"
                                  "JS:*check /p/node_modules/tsc/c.js:1:1 (/tmp/perf-7.map)\n"
                                  "JS:*load node:internal/loader:1:1 (/tmp/perf-7.map)\n"
                                  "node::Start (/home/me/.nvm/bin/node)")),
               "check");
}

TEST(an_installed_server_is_not_its_framework)
{
    const char *start =
        perf_sample("JS:*run /p/node_modules/shop/bin/shop.js:1:1 (/tmp/perf-7.map)\n"
                    "JS:*load node:internal/loader:1:1 (/tmp/perf-7.map)");
    const char *request =
        perf_sample("JS:*list /p/node_modules/shop/lib/list.js:1:1 (/tmp/perf-7.map)\n"
                    "JS:*handle /p/node_modules/express/lib/layer.js:1:1 (/tmp/perf-7.map)");
    CHECK_TEXT(own_in(text_of("%s%s%s", start, request, request)), "list run");
}

TEST(gos_workers_need_no_main)
{
    CHECK_TEXT(own_in("runtime.goexit;net/http.(*conn).serve;github.com/gin-gonic/gin.Next;"
                      "github.com/me/shop/api.list;github.com/some/lib.Encode;runtime.memmove 5\n"),
               "list");
}

TEST(javas_own_code_is_the_package_of_its_main_class)
{
    CHECK_TEXT(own_in("com.shop.App.main;org.some.Lib.each;com.shop.db.Row.read;"
                      "java.lang.String.format 5\n"),
               "App.main Row.read");
}

TEST(the_jvms_own_frames_are_not_the_program)
{
    CHECK_TEXT(own_in("start_thread;java_start;JavaThread::run;Interpreter;java/lang/Thread.run;"
                      "io/netty/Loop.run;com/shop/Handler.read;org/some/Lib.parse 5\n"
                      "start_thread;java_start;GCTaskThread::run 1\n"),
               "Handler.read");
    CHECK_TEXT(own_in(perf_sample("kernel_sendmsg ([kernel.kallsyms])\n"
                                  "Ljava/net/Socket;.write (/tmp/perf-7.map)\n"
                                  "Lcom/shop/Handler;.read (/tmp/perf-7.map)\n"
                                  "JavaCalls::call (/usr/lib/jvm/17/libjvm.so)")),
               "Handler;.read");
}

TEST(native_libraries_are_told_by_binary_and_by_namespace)
{
    CHECK_TEXT(own_in(perf_sample("inflate (/usr/lib/libz.so.1)\n"
                                  "plug (/app/libplugin.so)\n"
                                  "std::sort<int*> (/app/shop)\n"
                                  "boost::visit (/app/shop)\n"
                                  "main (/app/shop)\n"
                                  "__libc_start_main (/usr/lib/libc.so.6)")),
               "main plug");
}

static const char *repeated(const char *text, int count)
{
    GString *texts = g_string_new(NULL);
    while (count--)
        g_string_append(texts, text);
    return keep_text(g_string_free(texts, FALSE));
}

TEST(stacks_that_perf_cut_short_get_advice)
{
    const char *whole = perf_sample("f (/app/shop)\nmain (/app/shop)");
    const char *cut = perf_sample("memcpy (/usr/lib/libc.so.6)\n[unknown] ([unknown])");
    write_file("a", text_of("%s%s", whole, repeated(cut, 29)));
    CHECK_HAS(output_of("flamefold top a"),
              "❶ Code with no own caller takes 97%, all of it in memcpy\n"
              "If perf lost the callers, record with --call-graph dwarf.\n");
}

TEST(a_stripped_program_is_blamed_and_told_to_keep_its_symbols)
{
    write_file("a", repeated(perf_sample("read (/usr/lib/libc.so.6)\n[unknown] (/app/shop)"), 30));
    CHECK_HAS(output_of("flamefold top a"), "❶ [shop] takes 100%, all of it in read\n"
                                            "A name in brackets is code with no symbols;");
}

TEST(an_anonymous_namespace_is_no_script)
{
    CHECK_TEXT(own_in("main;shop::(anonymous namespace)::word;malloc;_int_malloc 5\n"),
               "(anonymous namespace)::word main");
    CHECK_TEXT(own_in(perf_sample("(anonymous namespace)::word (/app/shop)\nmain (/app/shop)")),
               "(anonymous namespace)::word main");
}

TEST(templates_that_lost_their_scope_are_not_own)
{
    CHECK_TEXT(own_in(perf_sample("operator() (inlined)\n"
                                  "sort<int*, rank()::<lambda(int, int)> > (inlined)\n"
                                  "rank (inlined)\n"
                                  "__invoke<main()::<lambda()> > (inlined)\n"
                                  "_M_run (inlined)\n"
                                  "main (/app/shop)")),
               "main rank");
}

TEST(the_unnamed_packages_inner_classes_are_own)
{
    CHECK_TEXT(own_in("Jobs.main;Jobs$Seen.add;java.util.ArrayList.contains 5\n"),
               "Jobs$Seen.add main");
}

TEST(rusts_built_in_types_are_not_of_the_crate_that_holds_them)
{
    CHECK_TEXT(own_in(perf_sample("<u64>::rotate_left (/app/shop)\nshop::main (/app/shop)\n"
                                  "std::rt::lang_start (/app/shop)")),
               "main");
}

TEST(rusts_own_crates_are_that_of_main_and_its_relatives)
{
    CHECK_TEXT(own_in("std::rt::lang_start;shop::main;shop_core::price;some_lib::parse;"
                      "core::ptr::drop_in_place 5\n"),
               "main price");
}

TEST(haskell_is_own_unless_it_is_known_or_only_libraries_call_it)
{
    CHECK_TEXT(own_in("MAIN.MAIN;Main.main;Data.Env.find;Data.Map.Internal.lookup;Hidden.help 5\n"),
               "find main");
}

TEST(a_heaps_cost_centres_are_own_without_their_modules)
{
    CHECK_TEXT(text_at(json_of("flamefold top $SAMPLES/till.hp --format json"), "findings/0/name"),
               "addSale");
}

TEST(own_overrules_the_guess_and_the_footnote_follows)
{
    write_file("a", "com.shop.App.main;org.some.Lib.each;java.lang.String.format 50\n");
    CHECK_HAS(output_of("flamefold top a"), "Own code: com.shop (--own sets it).");
    const char *text = output_of("flamefold top a --own Lib --own nothing");
    CHECK_HAS(text, "❶ Lib.each takes 100%, all of it in String.format\n");
    CHECK_HAS(text, "Own code: org.some (");
}

TEST(own_that_matches_nothing_is_refused_unless_there_are_other_inputs)
{
    write_file("a", "main;f 50\n");
    write_file("b", "main;g 50\n");
    outcome alone = shell("flamefold top a --own g");
    CHECK(alone.status != 0);
    CHECK_HAS(alone.err, "--own");
    outcome beside = shell("flamefold diff a b --own g");
    CHECK_NUMBER(beside.status, 0);
    CHECK_HAS(beside.err, "--own matches nothing here");
}

TEST(a_profile_with_no_library_needs_no_footnote)
{
    CHECK(ff_describe_own_code(import_text("main;f 5\n")) == NULL);
}

TEST(every_command_takes_own)
{
    for (const ff_command *command = ff_commands(); command->name; command++)
        CHECK_HAS(output_of("flamefold %s --help", command->name), "--own RE");
}
