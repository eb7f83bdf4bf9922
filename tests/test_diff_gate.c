/* A gate passes only what it compared, and frames match whatever the build. */
#include "support.h"

static int gate(const char *arguments)
{
    return shell("flamefold diff %s --max-growth 5%%", arguments).status;
}

static const char *perf_sample(const char *program, const char *event, const char *leaf)
{
    return text_of("%s 1 1.0: %s:\n\t1 %s (/b/%s)\n\t2 main (/b/%s)\n\n", program, event, leaf,
                   program, program);
}

static const char *names_and_marks(const char *arguments)
{
    json_t *rows = json_at(json_of("flamefold diff %s --limit 0 --format json", arguments), "rows");
    const char *list = "";
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *mark = json_string_value(json_object_get(json_array_get(rows, i), "mark"));
        list = text_of("%s%s%s%s\n", list, text_at(json_array_get(rows, i), "name"),
                       mark ? " " : "", mark ? mark : "");
    }
    return list;
}

TEST(every_metric_asked_for_is_compared_or_is_an_error)
{
    const char *report = "$SAMPLES/interp.prof";
    CHECK_NUMBER(gate(text_of("%s %s --metric entries,alloc", report, report)), 0);
    CHECK_NUMBER(gate(text_of("%s %s --metric entries,aloc", report, report)), 1);
    outcome lost = shell(
        "flamefold diff %s $SAMPLES/interp.eventlog --metric time,alloc --max-growth 500", report);
    CHECK_NUMBER(lost.status, 1);
    CHECK_HAS(lost.err, "interp.eventlog has no alloc to compare with");
}

TEST(a_gate_does_not_turn_to_another_metric_in_silence)
{
    write_file("cycles", perf_sample("p", "1000 cycles", "f"));
    write_file("misses", perf_sample("p", "1000 cache-misses", "f"));
    outcome result = shell("flamefold diff cycles misses --max-growth 5");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "cycles measures cycles but misses measures cache-misses");
    CHECK_NUMBER(gate("cycles misses --metric samples"), 0);

    write_file("untimed",
               "Time and Allocation Profiling Report\nprog\n"
               "total time = 0.00 secs (0 ticks @ 0 us, 1 processor)\ntotal alloc = 8 bytes\n"
               "COST CENTRE MODULE SRC no. entries %time %alloc %time %alloc ticks bytes\n"
               "MAIN MAIN <built-in> 1 0 0.0 100.0 0.0 100.0 0 8\n");
    CHECK_NUMBER(gate("$SAMPLES/interp.prof untimed"), 1);
    CHECK_NUMBER(gate("untimed $SAMPLES/interp.prof"), 1);
    CHECK_NUMBER(gate("untimed untimed"), 0);
    output_of("mkdir runs && cp $SAMPLES/interp.prof runs/1.prof && cp untimed runs/2.prof");
    CHECK_NUMBER(gate("runs runs"), 1);
    CHECK_NUMBER(shell("flamefold trend runs/1.prof runs/2.prof --max-growth 5").status, 1);
}

TEST(cycles_never_meet_samples)
{
    write_file("period", perf_sample("p", "250000 cycles", "f"));
    write_file("bare", perf_sample("p", "cycles", "f"));
    CHECK_NUMBER(gate("period bare"), 1);
    CHECK_NUMBER(gate("period bare --metric cycles"), 1);
    json_t *diff = json_of("flamefold diff period bare --format json");
    CHECK_TEXT(text_at(diff, "metric"), "samples");
    CHECK_NUMBER(number_at(diff, "before"), 1);
    json_t *sum = json_of("flamefold top period bare --format json");
    CHECK_TEXT(text_at(sum, "metric"), "samples");
    CHECK_NUMBER(number_at(sum, "total"), 2);
    CHECK_HAS(text_at(sum, "warnings/0"), "bare has no cycles");
}

TEST(fractions_are_not_sample_counts)
{
    output_of("echo 'f 0.5' >half && echo 'f 4' >four && echo 'f 7.5' >more && echo 'f 7' >seven");
    CHECK_NUMBER(gate("half more"), 3);
    CHECK_NUMBER(gate("four more"), 3);
    CHECK_NUMBER(gate("four seven"), 0);
}

TEST(what_is_no_profile_of_the_program_is_no_gain)
{
    write_file("good", "main;f 9000\n");
    write_file("bad", "Build failed with exit code 1\n");
    outcome result = shell("flamefold diff good bad --max-growth 5");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "good and bad have no frame in common");
    CHECK_HAS(text_at(json_of("flamefold diff good bad --format json"), "warnings/0"),
              "no frame in common");
    output_of("mkdir runs && cp good runs && cp bad runs/bad.folded");
    CHECK_NUMBER(gate("good runs"), 1);
    CHECK_NUMBER(shell("flamefold trend good good bad --max-growth 5").status, 1);

    write_file("renamed", "main;g 90000\n");
    CHECK_NUMBER(gate("good renamed --focus f"), 1);
    CHECK_NUMBER(shell("flamefold trend good good renamed --focus f --max-growth 5").status, 1);
}

TEST(growth_exactly_at_the_limit_passes)
{
    static const int tenths[] = {1, 41, 82, 163, 323, 1001};
    for (size_t i = 0; i < G_N_ELEMENTS(tenths); i++) {
        for (int more = 0; more <= 1; more++) {
            outcome result =
                shell("echo 'f 1000000 %d' | flamefold diff --count-name bytes --max-growth %d.%d",
                      1000000 + 1000 * tenths[i] + more, tenths[i] / 10, tenths[i] % 10);
            CHECK_NUMBER(result.status, more ? 3 : 0);
        }
    }
}

TEST(one_timing_a_side_comes_with_a_caveat)
{
    const char *pair = "flamefold diff $SAMPLES/interp.prof $SAMPLES/interp.prof";
    const char *caveat = "cannot tell the machine from the code";
    CHECK_HAS(shell("%s --max-growth 5", pair).err, caveat);
    CHECK_HAS(output_of("%s --max-growth 5 -o a.pdf >/dev/null && pdftotext a.pdf -", pair),
              caveat);
    CHECK_LACKS(shell("%s --max-growth 5 --metric alloc", pair).err, caveat);
    CHECK_LACKS(shell("%s", pair).err, caveat);
}

TEST(two_builds_of_one_program_match)
{
    write_file("old", text_of("%s%s%s", perf_sample("app-old", "9 cycles", "work"),
                              perf_sample("app-old", "9 cycles", "[unknown]"),
                              perf_sample("app-old", "9 cycles", "dropped")));
    write_file("new", text_of("%s%s", perf_sample("app-new", "9 cycles", "work"),
                              perf_sample("app-new", "9 cycles", "[unknown]")));
    CHECK_TEXT(names_and_marks("old new"), "dropped gone\napp-new\nmain\n[app-new]\nwork\n");
    CHECK_LACKS(output_of("flamefold diff old new --by module --format csv"), "app-old");
}

TEST(namesakes_in_modules_that_both_sides_have_stay_apart)
{
    const char *sample =
        "p 1 1.0: 9 cycles:\n\t1 init (/b/%s)\n\t2 a (/b/liba.so)\n\t3 b (/b/libb.so)\n\n";
    write_file("old", replaced(sample, "%s", "liba.so"));
    write_file("new", replaced(sample, "%s", "libb.so"));
    CHECK_HAS(names_and_marks("old new"), "init gone\ninit new\n");
}

TEST(a_java_lambda_matches_without_its_number_and_address)
{
    write_file("old",
               "java/lang/Thread.run;app/Job$$Lambda$11.0x0000000801001a00.run;app/Job.step 2\n");
    write_file("new",
               "java/lang/Thread.run;app/Job$$Lambda$12.0x0000000801002b00.run;app/Job.step 2\n");
    CHECK_LACKS(names_and_marks("old new"), " new\n");
    CHECK_LACKS(names_and_marks("old new"), " gone\n");
}

TEST(a_profile_matches_its_own_exports)
{
    static const char *const files[] = {"grid.perf", "interp.prof", "render.cpuprofile",
                                        "words-cpu.pprof"};
    static const char *const exports[] = {"a.pprof", "a.speedscope.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        output_of("flamefold fold $SAMPLES/%s -o %s -o %s", files[i], exports[0], exports[1]);
        for (size_t k = 0; k < G_N_ELEMENTS(exports); k++) {
            json_t *diff = json_of("flamefold diff $SAMPLES/%s %s --format json --max-growth 0",
                                   files[i], exports[k]);
            CHECK_NUMBER(number_at(diff, "rows/0/change/self"), 0);
            CHECK_NUMBER(number_at(diff, "rows/0/change/total"), 0);
        }
    }
}

TEST(the_noise_mark_says_that_it_is_about_self_cost)
{
    write_file("two", "caller 100 101\ncaller;callee 9000 100\n");
    CHECK_HAS(output_of("flamefold diff two | grep caller"), "self: noise");
    CHECK_TEXT(text_at(json_of("flamefold diff two --format json"), "rows/1/mark"), "noise");
}
