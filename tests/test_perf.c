#include "support.h"

#define STACK "\t 4005 work+0x1f (/opt/prog)\n\t 4001 main+0x5 (/opt/prog)\n"
#define SAMPLE(heading) heading "\n" STACK "\n"
#define TIMED                                                                                      \
    SAMPLE("prog 7/7 10.0: 1 cycles:")                                                             \
    SAMPLE("prog 7/8 10.5: 20 cycles:") SAMPLE("prog 7/8 11.0: 300 cycles:")

static const char *stacks(const char *text, const char *metric)
{
    ff_profile *profile = import_text(text);
    CHECK_TEXT(profile->run.format, "perf");
    CHECK_TEXT(warnings_of(profile), "");
    return folded(profile, metric);
}

static const char *modules(const char *text)
{
    ff_profile *profile = import_text(text);
    const char *list = "";
    for (uint32_t node = 2; node < profile->node_count; node++)
        list = text_of("%s%s,", list, ff_profile_frame(profile, node)->module);
    return list;
}

TEST(a_sample_counts_under_its_whole_thread_name_whatever_the_fields)
{
    static const char *const threads[] = {"my io thread", "dd", "worker 2", "kworker/0:1",
                                          "pool K"};
    static const char *const fields[] = {
        "12 5.000001: 1000 cycles:u: ",
        "12/14 [003] 5.000000001: cycles:",
        "12/14 U      5.1:       1000 cycles:",
        "12 cpu-clock: ",
        "   12       1000 cycles:",
        "12 [001] 5.1: sched:sched_switch: prev_comm=a prev_pid=12 ==> next_comm=b",
        "12 5.1:",
        "12",
    };
    for (size_t t = 0; t < G_N_ELEMENTS(threads); t++)
        for (size_t f = 0; f < G_N_ELEMENTS(fields); f++)
            CHECK_TEXT(stacks(text_of("%s %s\n" STACK "\n", threads[t], fields[f]), "samples"),
                       text_of("%s;main;work 1\n", threads[t]));
}

TEST(the_layout_of_perf_text_does_not_matter)
{
    const char *clean = SAMPLE("dd 1 1.0: 5 cycles:") SAMPLE("dd 1 2.0: 5 cycles:");
    const char *variants[] = {
        text_of("%.*s", (int)strlen(clean) - 2, clean),
        replaced(clean, "\n\n", "\n"),
        replaced(clean, "\n", "\r\n"),
        replaced(clean, "\t ", ""),
        replaced(clean, "\t", "        "),
        replaced(clean, " ", "\u00A0"),
        replaced(clean, "prog)\n", "prog)\n  prog.c:12\n"),
        text_of("# ========\n# captured on: today\n# ========\n#\n%s", clean),
        text_of("dd 1 0.5: PERF_RECORD_COMM exec: dd:1/1\n%s", clean),
        text_of("```\n%s```\n", clean),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++)
        CHECK_TEXT(stacks(variants[i], "cycles"), "dd;main;work 10\n");
}

TEST(samples_recorded_without_stacks_have_one_frame_or_none)
{
    CHECK_TEXT(stacks("      dd 1 1.0:  5 cycles:      7f345eba97fa sin+0x5 (/lib/libm.so.6)\n"
                      "  s_sin.c:113\n"
                      "      dd 1 2.0:  5 cycles:  4001 main (/opt/prog)\n"
                      "      dd 1 3.0: syscalls:sys_enter_read: fd: 0x3, count: 0x10\n",
                      "samples"),
               "dd 1\ndd;main 1\ndd;sin 1\n");
}

TEST(a_symbol_is_kept_whole_but_for_its_offset)
{
    CHECK_TEXT(
        stacks("p 1 1.0: cycles:\n\t1 f<(E)0>::g+0x1 (/p)\n\t2 H<void (int)>::call (/a (b)/p)\n"
               "\t3 (anonymous namespace)::f+0x2 (/p (deleted))\n\t4 [unknown] (/l/libc.so)\n"
               "\t5 [unknown] ([unknown])\n",
               "samples"),
        "p;[unknown];[libc.so];(anonymous namespace)::f;H<void (int)>::call;f<(E)0>::g 1\n");
}

TEST(each_event_is_a_metric_of_its_own)
{
    const char *text = SAMPLE("p 1 1.0: 100 cycles:upp:") SAMPLE("p 1 1.1: 7 instructions:u:")
        SAMPLE("p 1 1.2: 300 cycles:upp:") SAMPLE("p 1 1.3: 2 instructions:k:");
    CHECK_TEXT(stacks(text, "cycles"), "p;main;work 400\n");
    CHECK_TEXT(stacks(text, "instructions:u"), "p;main;work 7\n");
    CHECK_TEXT(stacks(text, "samples"), "p;main;work 4\n");
    ff_profile *profile = import_text(text);
    CHECK_TEXT(profile->columns[profile->default_column].metric.name, "cycles");
    CHECK_NUMBER(profile->columns[profile->default_column].metric.sample_weight, 200);
    CHECK_TEXT(stacks(SAMPLE("p 1 1.0: 250000 cpu-clock:"), "time"), "p;main;work 250000\n");
}

TEST(the_module_is_the_binary_also_for_inlined_code)
{
    CHECK_TEXT(
        modules("p 1 1.0: cycles:\n\tffffffff81000001 read ([kernel.kallsyms])\n"
                "\t70 a::helper (inlined)\n\t70 a::sin (/lib/libm.so.6)\n\t40 main (/opt/p)\n"),
        "p,libm.so.6,libm.so.6,kernel,");
}

TEST(packages_are_the_modules_of_go_rust_and_jit_code)
{
    CHECK_TEXT(
        modules("p 1 1.0: cycles:\n\t1 net/http.Get (/p)\n\t2 runtime.main (/p)\n\t3 start (/p)\n"),
        "p,runtime,net/http,");
    CHECK_TEXT(modules("p 1 1.0: cycles:\n\t1 app::db::load (/p)\n\t2 std::rt::lang_start (/p)\n"),
               "std::rt,app::db,");
    CHECK_TEXT(modules("p 1 1.0: cycles:\n\t1 Lapp/A;::f->Ljava/io/B;::g (/tmp/perf-1.map)\n"
                       "\t2 Interpreter (/tmp/perf-1.map)\n"),
               "JIT,app,java/io,");
}

TEST(threads_get_their_own_roots_when_asked)
{
    CHECK_TEXT(folded(import_bytes(ff_bytes_of(TIMED), &(ff_import_options){.threads = true}, NULL),
                      "cycles"),
               "prog 7/7;main;work 1\nprog 7/8;main;work 320\n");
}

TEST(a_range_counts_from_the_first_perf_sample)
{
    const char *error;
    ff_import_options range = {.from = "500ms", .to = "1s"};
    CHECK_TEXT(folded(import_bytes(ff_bytes_of(TIMED), &range, NULL), "cycles"),
               "prog;main;work 20\n");
    import_bytes(ff_bytes_of(SAMPLE("p 1 cycles:")), &range, &error);
    CHECK_HAS(error, "in:1: a sample has no time");
    import_bytes(ff_bytes_of(TIMED), &(ff_import_options){.from = "2s"}, &error);
    CHECK_HAS(error, "the recording lasts 1.00 s");
    import_bytes(ff_bytes_of(TIMED), &(ff_import_options){.to = "end"}, &error);
    CHECK_HAS(error, "--to end is not a time");
}

TEST(damaged_perf_text_gives_its_whole_samples_and_the_line)
{
    ff_profile *cut = import_text(SAMPLE("p 1 1.0: cycles:") "p 1 2.0: cycles:\n\t 4005 wo");
    CHECK_TEXT(folded(cut, "samples"), "p;main;work 1\n");
    CHECK_HAS(warnings_of(cut), "in:5: the file ends in the middle of this sample");
    ff_profile *headless = import_text(STACK "\n" SAMPLE("p 1 1.0: cycles:") "oops\n");
    CHECK_TEXT(folded(headless, "samples"), "p;main;work 1\n");
    CHECK_HAS(warnings_of(headless),
              "in:1: `4005 work+0x1f (/opt/prog)` is no part of a sample; skipped 3");
}

TEST(what_is_not_perf_text_gets_advice)
{
    CHECK_HAS(import_error("PERFILE2h"), "perf script");
    CHECK_HAS(import_error("# ========\n# captured on: today\n"), "no whole sample");
    const char *many = "";
    for (int i = 0; i < FF_MAX_METRICS; i++)
        many = text_of("%sp 1 1.0: e%d:\n", many, i);
    CHECK_HAS(import_error(many), "in:16: more than 15 events");
}

TEST(every_prefix_of_a_perf_recording_gives_a_tree_or_an_error)
{
    ff_bytes whole = read_file(source_path("samples/grid.perf"));
    for (size_t length = 1; length < 1500; length += 3) {
        const char *error;
        ff_profile *profile = import_bytes((ff_bytes){whole.data, length}, NULL, &error);
        CHECK(profile ? profile->node_count > 1 : g_str_has_prefix(error, "in"));
    }
    CHECK_NUMBER(import_bytes(whole, NULL, NULL)->columns[0].total,
                 g_ascii_strtoll(output_of("grep -c cpu-clock $SAMPLES/grid.perf"), NULL, 10));
}

TEST(a_thread_does_not_pass_for_the_module_of_its_name)
{
    write_file("a", TIMED);
    CHECK_TEXT(output_of("flamefold fold a --by module"), "(prog);prog 321\n");
}

TEST(frame_lines_that_never_repeat_are_read_alike)
{
    /* More than the reader remembers, so it starts afresh in the middle of a stack. */
    enum { SAMPLES = 6000 };
    const char *padding = keep_text(g_strnfill(3001, ' '));
    output_of("awk 'BEGIN { for (i = 1; i <= %d; i++) printf \"prog 7 1.0: 1 cycles:\\n"
              "\\t 4005 work+0x1f (/opt/prog)\\n\\t%s%%x main+0x5 (/opt/prog)\\n\\n\", i }' >a",
              SAMPLES, padding);
    CHECK_TEXT(output_of("flamefold fold a --strict"), text_of("prog;main;work %d\n", SAMPLES));
}

TEST(an_event_is_summed_over_the_kinds_of_core)
{
    const char *text =
        SAMPLE("p 1 1.0: 1 cpu_atom/cycles/P:") SAMPLE("p 1 1.1: 40 cpu_core/cycles/P:")
            SAMPLE("p 1 1.2: 7 cpu_core/instructions:u/:") SAMPLE("p 1 1.3: 40 cpu_core/cycles/P:");
    CHECK_TEXT(stacks(text, "cycles"), "p;main;work 81\n");
    CHECK_TEXT(stacks(text, "cpu_atom/cycles/P"), "p;main;work 1\n");
    CHECK_TEXT(stacks(text, "instructions"), "p;main;work 7\n");
    ff_profile *profile =
        import_bytes(ff_bytes_of(text), &(ff_import_options){.ordered = true}, NULL);
    CHECK_TEXT(profile->columns[profile->default_column].metric.name, "cycles");
    CHECK_NUMBER(profile->columns[profile->default_column].metric.sample_weight, 27);
}

static ff_profile *recursion(int depth, const char *outermost)
{
    const char *frames =
        replaced(keep_text(g_strnfill((gsize)depth - 1, 'x')), "x", "\t1 deep (/p)\n");
    return import_text(text_of("p 1 1.0: cycles:\n%s\t2 %s (/p)\n\n", frames, outermost));
}

TEST(a_stack_as_deep_as_the_cap_has_lost_its_callers)
{
    ff_profile *capped = recursion(127, "deep");
    CHECK_HAS(folded(capped, "samples"), "p;(callers dropped by perf);deep;");
    CHECK_HAS(warnings_of(capped), "kernel.perf_event_max_stack");
    CHECK_TEXT(warnings_of(recursion(126, "deep")), "");
    CHECK_TEXT(warnings_of(recursion(128, "deep")), "");
    CHECK_TEXT(warnings_of(recursion(127, "_start")), "");
}

TEST(optional_fields_are_passed_over)
{
    static const char *const before[] = {
        "", "    562fa1acd010 __TMC_END__+0x0 (/opt/prog)",
        "               0      1e05080021 |OP N/A|LVL N/A or N/A|SNP N/A|TLB N/A               0"};
    static const char *const after[] = {"",
                                        " ABI:2    AX:0x56530678e17b    BX:0x7 ",
                                        " ilen: 3 insn: 48 89 e5",
                                        "       10a3c4000 4K 2M",
                                        " 0x4005/0x4001/P/-/-/0  0x4003/0x4002/M/-/-/1 ",
                                        " N/A",
                                        " \t IPC: 0.50 (1/2) "};
    for (size_t b = 0; b < G_N_ELEMENTS(before); b++) {
        for (size_t a = 0; a < G_N_ELEMENTS(after); a++) {
            const char *heading =
                text_of("p 1 2026-03-01 10:11:12.123456 1.0: 1 cycles: %s", before[b]);
            CHECK_TEXT(stacks(text_of("%s\n" STACK "%s\n", heading, after[a]), "samples"),
                       "p;main;work 1\n");
            CHECK_TEXT(
                stacks(text_of("%s             4005 work+0x1f (/opt/prog)%s\n", heading, after[a]),
                       "samples"),
                "p;work 1\n");
        }
    }
}

TEST(source_lines_are_kept_apart_from_the_function)
{
    ff_profile *profile = import_text("p 1 1.0: cycles:\n\t10 helper+0x1\n  util.h:3 (inlined)\n"
                                      "\t10 leaf+0x1 (/opt/p)\n  leaf.c:12\n"
                                      "\t20 [unknown] (/lib/ld.so)\n  ld.so[11634]\n\n");
    CHECK_TEXT(ff_frame_recorded_source(ff_profile_frame(profile, 2)), "/lib/ld.so");
    CHECK_TEXT(ff_profile_frame(profile, 3)->source, "leaf.c");
    CHECK_NUMBER(ff_profile_frame(profile, 3)->sampled_line, 12);
    CHECK_TEXT(ff_profile_frame(profile, 4)->module, "p");
    CHECK_NUMBER(ff_profile_frame(profile, 4)->sampled_line, 3);
}

TEST(a_label_keeps_the_samples_of_a_thread_or_process)
{
    write_file("a", SAMPLE("prog 7/7 1.0: 1 cycles:") SAMPLE("io 7/8 1.1: 20 cycles:")
                        SAMPLE("other 9/9 1.2: 300 cycles:"));
    CHECK_TEXT(output_of("flamefold fold a --label thread=io"), "io;main;work 20\n");
    CHECK_TEXT(output_of("flamefold fold a --label pid=9"), "other;main;work 300\n");
    CHECK_TEXT(output_of("flamefold fold a --label process=prog"),
               "io;main;work 20\nprog;main;work 1\n");
}

TEST(lost_samples_get_a_warning_and_mostly_other_text_an_error)
{
    CHECK_HAS(warnings_of(import_text(TIMED "prog 7/8 12.0: PERF_RECORD_LOST lost 12\n")),
              "perf lost samples");
    CHECK_HAS(import_error(SAMPLE("p 1 1.0: cycles:") "so\nmuch\nother\ntext\n"),
              "4 of 7 lines are unreadable");
}

/* Reads a recording with a stand-in for perf, which runs this script. */
static outcome with_perf(const char *script)
{
    write_file("perf.data", "PERFILE2");
    write_file("text", TIMED);
    write_file("perf", text_of("#!/bin/sh\n%s\n", script));
    return shell("chmod +x perf && PATH=$PWD:$PATH flamefold fold perf.data");
}

TEST(a_recording_goes_through_perf_script_whose_complaints_are_passed_on)
{
    outcome read = with_perf("grep -q PERFILE2 /dev/stdin && cat text; echo lost 3 chunks >&2");
    CHECK_TEXT(read.out, "prog;main;work 321\n");
    CHECK_HAS(read.err, "`perf script` says: lost 3 chunks");
    CHECK_HAS(with_perf("cat text; exit 1").err, "`perf script` failed");
    outcome refused = with_perf("echo incompatible file format >&2; exit 1");
    CHECK_NUMBER(refused.status, 1);
    CHECK_HAS(refused.err, "incompatible file format");
    CHECK_HAS(shell("PATH=/nowhere $(command -v flamefold) fold perf.data").err, "linux-perf");
}

TEST(lines_that_differ_only_in_address_and_offset_are_one_frame_at_their_own_addresses)
{
    ff_profile *profile =
        import_text("p 1 1.0: 1 cycles:\n\t10 step+0x1 (inlined)\n\t10 a+0x1 (/liba++.so)\n\n"
                    "p 1 2.0: 1 cycles:\n\t20 step+0x2 (inlined)\n\t20 b+0x2 (/libb.so)\n\n"
                    "p 1 3.0: 1 cycles:\n\t30 step+0x3 (inlined)\n\t30 a+0x3 (/liba++.so)\n\n"
                    "p 1 4.0: 1 cycles:\n\t40 stub+0x1 x+0x4 (/libb.so)\n\n"
                    "p 1 5.0: 1 cycles:\n\t40 stub+0x2 x+0x4 (/libb.so)\n\n");
    CHECK_TEXT(folded(profile, "samples"),
               "p;a;step 2\np;b;step 1\np;stub+0x1 x 1\np;stub+0x2 x 1\n");
    CHECK_NUMBER(profile->node_count, 8);
}

TEST(a_recording_may_be_a_folder)
{
    with_perf("test \"$4\" = . && test -f data.0 && cat ../text");
    output_of("mkdir parts && mv perf.data parts/data && touch parts/data.0");
    CHECK_TEXT(output_of("PATH=$PWD:$PATH flamefold fold parts"), "prog;main;work 321\n");
    CHECK_HAS(output_of("PATH=$PWD:$PATH flamefold diff parts parts/"), "321 to 321");
}
