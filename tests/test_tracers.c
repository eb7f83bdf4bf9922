#include "seeds.h"

TEST(bpftrace_has_the_kernels_stack_on_top_in_either_order)
{
    ff_profile *profile = import_seed("bpftrace/maps", NULL);
    CHECK_TEXT(folded(profile, "samples"),
               "demo;main 2\n"
               "demo;main;operator+(A, B);write;entry_SYSCALL_64_after_hwframe;do_syscall_64 7\n");
    CHECK_TEXT(folded(profile, "bytes"), "demo;main;read;entry_SYSCALL_64;vfs_read 4096\n");
    CHECK_NUMBER(profile->column_count, 2);
    CHECK_HAS(origin_of(profile, "do_syscall_64"), "kernel|");
    CHECK_HAS(origin_of(profile, "read"), "libc.so.6|");
    CHECK_TEXT(warnings_of(profile), "in: left out 5 samples with no stack\n");
}

TEST(a_bpftrace_stack_without_its_number_is_damage)
{
    ff_profile *profile = import_text("@[\n    a+1\n]: 2\n@[\n    b\n@[\n    c\n]: x\n@[\n    d\n");
    CHECK_TEXT(folded(profile, "samples"), "a 2\n");
    CHECK_HAS(warnings_of(profile), "in:6: a stack is not followed by its number; skipped 2");
    CHECK_HAS(warnings_of(profile), "the file ends within a stack");
    CHECK_HAS(import_error("Attaching 1 probe...\n@[bash]: 3\n"), "no stack here");
}

TEST(dtrace_has_modules_and_both_stacks)
{
    ff_profile *profile = import_seed("dtrace/both-stacks", NULL);
    CHECK_TEXT(folded(profile, "samples"),
               "demo;main;0x104d08831;outer;inner 2\ndemo;main;__write;sys_syscall;write 7\n");
    CHECK_HAS(origin_of(profile, "__write"), "libc.so.1|");
    CHECK_TEXT(warnings_of(profile), "in: left out 4 samples with no stack\n");
    CHECK_TEXT(folded(import_text("  a.out`f+0x1\n  a.out`main\n  3\n\n  5\n"), "samples"),
               "main;f 3\n");
    CHECK_TEXT(folded(import_text("  sh    12\n     sh`main\n     3\n"), "samples"),
               "sh 12;main 3\n");
}

TEST(folded_dtrace_stacks_stay_folded)
{
    CHECK_TEXT(import_text("a.out`main;a.out`f 3\n")->run.format, "folded");
}

TEST(bpftrace_gives_lines_and_inlined_functions)
{
    ff_profile *profile = import_seed("bpftrace/lines", NULL);
    CHECK_HAS(folded(profile, "samples"), "main;load_table;insert_row;hash_key 15\n");
    json_t *top =
        json_of("flamefold top %s --format json", source_path("tests/fuzz/seeds/bpftrace/lines"));
    CHECK_TEXT(text_at(top, "rows/0/name"), "parse_row");
    CHECK_NUMBER(number_at(top, "rows/0/self"), 55);
    CHECK_TEXT(folded(import_text("@[\n  memcpy@@GLIBC_2.14+3\n]: 1\n"), "samples"),
               "memcpy@@GLIBC_2.14 1\n");
}
