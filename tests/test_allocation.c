/* Fails each allocation in turn. All that grows with the input goes through g_try_realloc_n(),
 * which the linker sends here, or through jansson's allocator. The sanitizers' run then shows any
 * leak on the way out. */
#include "support.h"

#include "base/json.h"
#include "base/json_memory.h"
#include "command/commands.h"
#include "option/values.h"

void *__real_g_try_realloc_n(void *memory, gsize count, gsize size);
void *__wrap_g_try_realloc_n(void *memory, gsize count, gsize size);

/* How many more succeed before one fails; negative for all. */
static _Thread_local int64_t countdown = -1;

static bool is_to_fail(void)
{
    return countdown >= 0 && countdown-- == 0;
}

void *__wrap_g_try_realloc_n(void *memory, gsize count, gsize size)
{
    return is_to_fail() ? NULL : __real_g_try_realloc_n(memory, count, size);
}

static void *allocate_for_jansson(size_t size)
{
    return is_to_fail() ? NULL : malloc(size);
}

__attribute__((constructor)) static void give_jansson_the_allocator(void)
{
    json_set_alloc_funcs(allocate_for_jansson, free);
}

/* Each one among the first, and later ones at growing distances, since most are then of one kind.
 */
static int64_t next_to_fail(int64_t place)
{
    return place + 1 + place / 150;
}

/* `words` are options and their values, by turns. */
static void fail_each_allocation(const char *command, char **inputs, const char *format,
                                 const char *const *words)
{
    g_auto(ff_settings) settings;
    ff_settings_init(&settings);
    for (; words && *words; words += 2)
        CHECK(ff_settings_set(&settings, ff_option_find(words[0]), words[1], NULL));
    g_autoptr(ff_typesetter) typesetter = NULL;
    ff_job job = {.settings = &settings, .inputs = inputs, .typesetter = &typesetter};
    g_autoptr(ff_output) whole = ff_output_to_memory();
    if (!ff_command_write(ff_command_find(command), &job, format, whole, NULL))
        fail(__FILE__, __LINE__, "%s %s fails with all the memory it wants", command, inputs[0]);

    for (int64_t place = 0;; place = next_to_fail(place)) {
        g_autoptr(ff_output) output = ff_output_to_memory();
        g_autoptr(GError) error = NULL;
        ff_json_memory_watch();
        countdown = place;
        bool done = ff_command_write(ff_command_find(command), &job, format, output, &error);
        bool reached = countdown < 0;
        countdown = -1;
        bool sound = done
                         ? !error && ff_bytes_equal(ff_output_bytes(output), ff_output_bytes(whole))
                         : g_error_matches(error, FF_ERROR, FF_ERROR_LIMIT);
        if (!sound)
            fail(__FILE__, __LINE__, "%s %s, with allocation %d failing: %s", command, inputs[0],
                 (int)place, error ? error->message : "another result, and no error");
        if (!reached) {
            CHECK(place > 0);
            return;
        }
    }
}

static char *seed(const char *name)
{
    return (char *)source_path(text_of("tests/fuzz/seeds/%s", name));
}

TEST(every_reader_survives_a_lack_of_memory)
{
    /* The largest seed of each format that gives a table. */
    const char *paths =
        output_of("for folder in $DATA/../fuzz/seeds/*; do for name in $(ls -S $folder); do "
                  "flamefold top $folder/$name >/dev/null 2>&1 && echo $folder/$name && break; "
                  "done; done; true");
    CHECK_HAS(paths, "/perf/");
    for (ff_bytes rest = ff_bytes_of(paths); rest.length;) {
        ff_bytes path = ff_bytes_split(&rest, '\n');
        fail_each_allocation("top", (char *[]){text_of("%.*s", (int)path.length, path.data), NULL},
                             "json", NULL);
    }
}

TEST(every_view_and_command_survives_a_lack_of_memory)
{
    write_file("a",
               "M.main;A.run 2\nM.main;A.run;B.go;A.run 8\nM.main;B.stop 16\nM.CAF:x;A.all 3\n");
    char *one[] = {"a", NULL};
    char *two[] = {"a", "a", NULL};
    char *log[] = {seed("ghc-eventlog/server"), NULL};
    const char *const views[] = {"module-regex",
                                 "^.",
                                 "exclude",
                                 "stop",
                                 "focus",
                                 "main",
                                 "hide",
                                 "go",
                                 "merge-cafs",
                                 "true",
                                 "collapse-recursion",
                                 "true",
                                 "reverse",
                                 "true",
                                 "min-percent",
                                 "1",
                                 NULL};
    const char *const in_order[] = {"order", "time", "hide", "go", NULL};
    fail_each_allocation("render", two, "svg", views);
    fail_each_allocation("render", one, "html", NULL);
    fail_each_allocation("render", one, "svg", in_order);
    fail_each_allocation("render", one, "trace", NULL);
    fail_each_allocation("fold", one, "folded", in_order);
    fail_each_allocation("fold", one, "speedscope", NULL);
    fail_each_allocation("fold", one, "pprof", NULL);
    fail_each_allocation("callers", one, "svg", (const char *const[]){"function", "run", NULL});
    fail_each_allocation("diff", two, "svg", (const char *const[]){"max-growth", "5", NULL});
    fail_each_allocation("render", one, "svg", (const char *const[]){"embed", "true", NULL});
    fail_each_allocation("top", one, "text", NULL);
    fail_each_allocation("top", one, "csv", NULL);
    fail_each_allocation("top", one, "markdown", NULL);
    fail_each_allocation("callers", one, "json", (const char *const[]){"function", "run", NULL});
    fail_each_allocation("diff", two, "text", (const char *const[]){"max-growth", "5", NULL});
    fail_each_allocation("trend", two, "text", NULL);
    fail_each_allocation("latency", log, "text", NULL);
    fail_each_allocation("heap", (char *[]){seed("ghc-hp/cost-centres"), NULL}, "json", NULL);
    fail_each_allocation("tree", one, "text", NULL);
    fail_each_allocation("annotate", one, "text", NULL);
    fail_each_allocation("trend", two, "svg", NULL);
    fail_each_allocation("latency", log, "svg", NULL);
    fail_each_allocation("info", log, "json", NULL);
    fail_each_allocation("timeline", log, "svg", NULL);
}
