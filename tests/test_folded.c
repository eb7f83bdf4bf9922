#include "support.h"

#define CLEAN "a;b 2\na;b;c 3\nd 4\n"

static const char *refolded(const char *text)
{
    return folded(import_text(text), "samples");
}

TEST(files_as_people_save_them_read_like_the_clean_one)
{
    static const char *const variants[] = {
        "a;b 2\r\na;b;c 3\r\nd 4\r\n",
        "a;b 2\ra;b;c 3\rd 4\r",
        "a;b 2\ra;b;c 3\r\r\nd 4\n",
        ("\xEF\xBB\xBF" CLEAN),
        "a;b\t2\na;b;c    3  \n  d \t 4\t\n",
        "\n\na;b 2\n\n   \na;b;c 3\nd 4\n\n",
        "# 12 samples\n#rate is 99\na;b 2\n# a;b 7\na;b;c 3\nd 4\n",
        "a;b 2\na;b;c 3\nd 4",
        "d 4\na;b;c 1\na; b 2\na ;b;c 2\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        ff_profile *profile = import_text(variants[i]);
        CHECK_TEXT(folded(profile, "samples"), CLEAN);
        CHECK_TEXT(warnings_of(profile), "");
    }
}

TEST(utf16_of_either_byte_order_is_read)
{
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        gsize length;
        char *bytes = keep_text(
            g_convert("\uFEFFgröße;𝑓 2\r\n", -1, encodings[i], "UTF-8", NULL, &length, NULL));
        CHECK_TEXT(folded(import_bytes((ff_bytes){bytes, length}, NULL, NULL), "samples"),
                   "größe;𝑓 2\n");
    }
}

TEST(lines_with_no_count_are_skipped_with_a_warning)
{
    ff_profile *profile = import_text("// comment\n" CLEAN "oops\n");
    CHECK_TEXT(folded(profile, "samples"), CLEAN);
    CHECK_TEXT(warnings_of(profile),
               "in:1: the line ends in `comment`, not in a count; skipped 2 such lines\n");
    CHECK_HAS(warnings_of(import_text(CLEAN "e 1,5\n")), "in:4: the line ends in `1,5`");
}

TEST(a_number_before_the_count_belongs_to_the_frame)
{
    ff_profile *profile = import_text("main;worker 2 10\n");
    CHECK_TEXT(ff_profile_frame(profile, 2)->name, "worker 2");
    CHECK_NUMBER(profile->columns[0].total, 10);
}

TEST(two_counts_are_a_comparison_when_asked_for)
{
    ff_profile *pair = import_bytes(ff_bytes_of("main;worker 2 10\nmain 0.5 1\n"),
                                    &(ff_import_options){.two_counts = true}, NULL);
    CHECK_TEXT(folded(pair, "samples"), "main 1\nmain;worker 10\n");
    CHECK_NUMBER(pair->columns[1].metric.decimals, 1);
    CHECK_NUMBER(pair->columns[1].total, 25);
}

TEST(fractions_and_exponents_are_kept_exactly)
{
    CHECK_TEXT(refolded("a 7\nb 1.5\nc 1e3\nb .25\nd 2.5E-1\ne 0.30000000000000004\nf 3.0\n"),
               "a 7\nb 1.75\nc 1000\nd 0.25\ne 0.3\nf 3\n");
}

TEST(negative_and_oversized_weights_are_errors_with_their_line)
{
    CHECK_HAS(import_error("a 1\nb -2\n"), "in:2: a weight is negative");
    CHECK_HAS(import_error("a 9223372036854775807\nb 1\n"),
              "in:2: the weights add up to more than 64");
    CHECK_HAS(import_error("a 1\n\nb 1e30\n"), "in:3: a weight is more than 64 bits");
    CHECK_HAS(import_error("a 99999999999999999999\n"), "in:1: a weight is more than 64 bits");
}

TEST(no_frame_goes_missing_or_is_split)
{
    CHECK_TEXT(refolded("a;m;x 5\nb;m 0\n"), "a;m;x 5\n");
    ff_profile *profile = import_text("a 1\na.b 1\na;x 1\n");
    CHECK_NUMBER(profile->node_count, 4);
    CHECK_TEXT(folded(profile, "samples"), "a 1\na.b 1\na;x 1\n");
}

TEST(lines_come_out_sorted_as_whole_lines)
{
    CHECK_TEXT(refolded("a;x 1\na 5 1\na 7\na 3;y 2\na! 1\n"),
               "a 3;y 2\na 5 1\na 7\na! 1\na;x 1\n");
}

TEST(a_rust_array_type_is_one_frame)
{
    ff_profile *profile = import_text("main;f<[u8;x 1\nmain;f<[u8; 4]>;g 2\n");
    CHECK_TEXT(folded(profile, "samples"), "main;f<[u8: 4]>;g 2\nmain;f<[u8;x 1\n");
}

TEST(annotations_stay_in_the_stacks_and_off_the_names)
{
    const char *text = "run_[j];step_[i];read_[k];wake_[w] 1\n";
    ff_profile *profile = import_text(text);
    CHECK_TEXT(folded(profile, "samples"), text);
    CHECK_TEXT(ff_profile_frame(profile, 1)->name, "run");
    CHECK_TEXT(ff_profile_frame(profile, 2)->name, "step");
    CHECK_TEXT(ff_profile_frame(profile, 3)->name, "read");
    CHECK_TEXT(ff_profile_frame(profile, 3)->module, "kernel");
    CHECK_TEXT(ff_profile_frame(profile, 4)->name, "wake");
}

TEST(control_bytes_and_invalid_text_become_plain_characters)
{
    ff_profile *profile = import_text("a\033[31m;b\xFF;c\uFFFE 1\na\033[31m 1\n");
    CHECK_TEXT(folded(profile, "samples"), "a␛[31m 1\na␛[31m;b\uFFFD;c\uFFFD 1\n");
    CHECK_HAS(warnings_of(profile), "not UTF-8");
}

TEST(a_count_with_no_stack_is_kept)
{
    CHECK_TEXT(refolded("a;b 1\n 5\n"), "(no stack) 5\na;b 1\n");
}

TEST(a_first_frame_may_look_like_another_kind_of_file)
{
    CHECK_TEXT(refolded("<svg onload=x>;b 1\n"), "<svg onload=x>;b 1\n");
    CHECK_TEXT(refolded("{closure};b 1\n"), "{closure};b 1\n");
}

TEST(a_long_stack_reads_the_same_when_it_comes_again)
{
    /* Each padding puts the end of a remembered prefix at another place in the frames after it.
     * A prefix is noted the first time, remembered the second and skipped the third. */
    for (gsize padding = 100; padding < 260; padding++) {
        const char *start = keep_text(g_strnfill(padding, 'x'));
        const char *line = text_of("%s;f<[u8; 4]>;%s;g;h", start, start);
        CHECK_TEXT(
            refolded(text_of("%s 1\n%s 2\na;%s 4\n%s 8\n%s;i 16\n", line, line, line, line, line)),
            replaced(text_of("a;%s 4\n%s 11\n%s;i 16\n", line, line, line), "; ", ": "));
    }
}

TEST(each_of_many_lines_keeps_its_count_and_its_number)
{
    GString *lines = g_string_new("");
    for (int i = 100; i < 200; i++)
        g_string_append_printf(lines, "main;f%d;g %d\n", i, i);
    const char *text = keep_text(g_string_free(lines, FALSE));
    CHECK_TEXT(refolded(text), text);
    CHECK_HAS(import_error(text_of("%sa;b %" G_GINT64_FORMAT "\n%s", text, G_MAXINT64, text)),
              "101");
}

TEST(prose_is_not_taken_for_stacks)
{
    CHECK_HAS(import_error("Notes\n\nSee chapter 2\nfor more; it is short.\n"),
              "no profile format");
}

TEST(a_line_end_that_two_reads_divide_is_one)
{
    const size_t one_read = (size_t)128 * 1024;
    for (size_t length = one_read - 4; length <= one_read; length++) {
        char *first = keep_text(g_strnfill(length, 'a'));
        char *text = keep_text(g_strconcat(first, "\r\r\nb\n", NULL));
        ff_input *input =
            keep(ff_input_from_memory("in", ff_bytes_of(text)), (GDestroyNotify)ff_input_free);
        ff_bytes line;
        CHECK(ff_input_line(input, &line) && ff_bytes_is(line, first));
        CHECK(ff_input_line(input, &line) && ff_bytes_is(line, "b"));
        CHECK(!ff_input_line(input, &line));
    }
}

TEST(line_ends_of_any_kind_may_follow_long_stretches_of_another)
{
    static const char *const ends[] = {"\n", "\r\n", "\n", "\r", "\r\r\n"};
    const int lines_of_a_kind = 30000; /* more than one read */
    const int count = lines_of_a_kind * (int)G_N_ELEMENTS(ends);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%d%s", i, ends[i / lines_of_a_kind]);
    ff_bytes bytes = ff_bytes_of(keep_text(g_string_free(text, FALSE)));
    ff_input *input = keep(ff_input_from_memory("in", bytes), (GDestroyNotify)ff_input_free);
    int in_order = 0;
    ff_bytes line;
    int64_t number;
    while (ff_input_line(input, &line) && ff_bytes_to_number(line, &number) && number == in_order)
        in_order++;
    CHECK_NUMBER(in_order, count);
}

TEST(an_input_can_be_read_twice)
{
    ff_input *input = keep(ff_input_from_memory("in", ff_bytes_of("\uFEFFone\rtwo\r")),
                           (GDestroyNotify)ff_input_free);
    for (int round = 0; round < 2; round++) {
        ff_bytes line;
        CHECK(ff_input_rewind(input, NULL));
        CHECK(ff_input_line(input, &line) && ff_bytes_is(line, "one"));
        CHECK_NUMBER(ff_input_line_number(input), 1);
    }
}

TEST(a_private_method_is_no_comment)
{
    CHECK_TEXT(refolded("#priv 90\n#priv;z 10\n#_x (a.js:1:2) 1\n#no count;here\n"),
               "#_x (a.js:1:2) 1\n#priv 90\n#priv;z 10\n");
}

TEST(files_that_were_joined_keep_one_root)
{
    CHECK_TEXT(refolded("\uFEFFmain;f 10\r\n\uFEFFmain;f 10\r\n"), "main;f 20\n");
}

TEST(a_frame_with_no_name_keeps_its_cost)
{
    CHECK_TEXT(refolded("main;write; 3\nmain;write 1\nmain;;f 2\n"),
               "main;(unnamed);f 2\nmain;write 1\nmain;write;(unnamed) 3\n");
}

TEST(a_semicolon_after_every_stack_starts_no_frame)
{
    CHECK_TEXT(refolded("main (w.c);hoard (w.c); 3000\nmain (w.c); 1000\n"),
               "main (w.c) 1000\nmain (w.c);hoard (w.c) 3000\n");
    CHECK_TEXT(refolded("f;Lapp/Job; 2\ng;Lapp/Job; 1\n"), "f;Lapp/Job: 2\ng;Lapp/Job: 1\n");
    CHECK_TEXT(refolded("main;write; 3\n"), "main;write;(unnamed) 3\n");
}

TEST(a_java_signature_is_one_frame)
{
    static const char *const frames[] = {
        "app/Main.main([Ljava/lang/String;)V",
        "app/Job.step(ILjava/lang/String;[[JLapp/Job;I)V",
        "app/Job.name()Ljava/lang/String;",
        "app/Job.name()Ljava/lang/String;_[j]",
        "Lapp/Main;::main",
        "Loop",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        const char *line = frames[i];
        for (int depth = 1; depth < 40; depth++)
            line = text_of("%s;%s", line, frames[i]);
        ff_profile *profile = import_text(text_of("%s 1\n%s 1\n%s 1\n", line, line, line));
        CHECK_NUMBER(profile->node_count, 41);
        CHECK_NUMBER(profile->frames.count, 1);
        CHECK_TEXT(profile->frames.items[0].full, frames[i]);
    }
}

TEST(names_with_one_hash_stay_apart)
{
    /* XXH3 multiplies by the first eight bytes, less these, which start its secret. */
    const char *start = "\xB8\xFE\x6C\x39\x23\xA4\x4B\xBE";
    const char *end = "xxxxxxxxxxxxxxxx";
    const char *first = text_of("%saaaaaaaa%s", start, end);
    const char *second = text_of("%sbbbbbbbb%s", start, end);
    CHECK(ff_hash(ff_bytes_of(first), 0) == ff_hash(ff_bytes_of(second), 0));
    CHECK_NUMBER(import_text(text_of("%s 1\n%s 2\n", first, second))->node_count, 3);
}

TEST(lines_that_all_end_in_two_counts_are_noticed)
{
    const char *text = "main;parse 100 300\nmain;write 50 20\n";
    ff_profile *table = import_text(text);
    CHECK_TEXT(folded(table, "samples"), "main;parse 300\nmain;write 20\n");
    CHECK_HAS(warnings_of(table), "`flamefold diff FILE` compares them");
    ff_profile *pair =
        import_bytes(ff_bytes_of(text), &(ff_import_options){.may_compare = true}, NULL);
    CHECK_NUMBER(pair->columns[pair->pair_offset].total, 150);
    CHECK_HAS(warnings_of(pair), "as before and after");
    CHECK_TEXT(warnings_of(import_text("main;worker 2 10\nmain 3\n")), "");
    CHECK_TEXT(warnings_of(import_text("f - a.rb line 2 10\ng - a.rb line 3 5\n")), "");
}

TEST(a_timestamp_or_colour_before_the_stacks_gets_a_warning)
{
    static const char *const starts[] = {"2026-03-01T10:11:12.1234567Z ", "[10:11:12] ", "\033[0m",
                                         "Mar  1 10:11:12 host ", "1767225600.5 "};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        CHECK_HAS(warnings_of(import_text(text_of("%smain;f 1\n", starts[i]))),
                  "a timestamp or colour code stands before the stacks");
    CHECK_TEXT(warnings_of(import_text("f (a.js:10:11:12) x;g 1\n")), "");
}

TEST(a_text_that_is_mostly_no_stacks_is_refused_unless_its_format_is_named)
{
    const char *text = "one\ntwo\nthree\na;b 2\n";
    CHECK_HAS(import_error(text), "in:1: the line ends in `one`, not in a count, and 3 of 4 lines");
    ff_import_options named = {.format = "folded"};
    CHECK_TEXT(folded(import_bytes(ff_bytes_of(text), &named, NULL), "samples"), "a;b 2\n");
}

TEST(fractions_are_not_counts_of_samples)
{
    CHECK(import_text("f 7.5\n")->columns[0].metric.sample_weight == 0);
    CHECK(import_text("f 7\n")->columns[0].metric.sample_weight == 1);
}

TEST(one_odd_line_does_not_change_how_many_counts_the_others_have)
{
    CHECK_TEXT(folded(import_text(" 6 3\nmain;f 10 30\nmain;g 5 5\n"), "samples"),
               "(no stack) 3\nmain;f 30\nmain;g 5\n");
    ff_profile *cut = import_text("main;f 10 30\nmain;g 5 5\nmain;h 7");
    CHECK_TEXT(folded(cut, "samples"), "main;f 30\nmain;g 5\n");
    CHECK_HAS(warnings_of(cut), "not in two counts");
    CHECK_TEXT(folded(import_text("main;worker 1 30\nmain;g 5\n"), "samples"),
               "main;g 5\nmain;worker 1 30\n");
}

TEST(pythons_sampler_gives_threads_and_lines)
{
    write_file("in",
               "tid:7;app.py:main:9;app.py:parse:4 3\ntid:8;app.py:main:9;app.py:parse:6 2\n");
    json_t *top = json_of("flamefold top in --format json");
    CHECK_NUMBER(json_array_size(json_at(top, "rows")), 2);
    CHECK_TEXT(text_at(top, "rows/0/name"), "parse");
    CHECK_NUMBER(number_at(top, "rows/0/self"), 5);
    CHECK_HAS(output_of("flamefold fold in --threads"), "tid:8;app.py:main");
}
