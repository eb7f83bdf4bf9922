#include "support.h"

#include "base/text.h"
#include "report/top.h"

#define INTERP "$SAMPLES/interp.prof"

static const char stacks[] = "M.main;A.f 1\nM.main;A.f;A.g 2\nM.main;A.f;A.g;A.f 4\n"
                             "M.main;A.f;A.g;A.f;B.g 8\nM.other;A.f 16\nM.other 32\n";

static const char *top_as_text(const char *text, ff_terminal terminal)
{
    g_autoptr(ff_report) report = ff_report_top(import_text(text), 0, (ff_top_options){0}, NULL);
    g_autoptr(ff_output) output = ff_output_to_memory();
    ff_report_write_text(report, terminal, output);
    return text_of("%s", ff_output_bytes(output).data);
}

TEST(top_counts_a_recursive_function_once_a_stack)
{
    write_file("a", stacks);
    CHECK_TEXT(output_of("flamefold top a --limit 3"),
               "a: 63 samples\n"
               "❶ M.other takes 51%\n❷ A.f takes 33%\n❸ B.g takes 13%\n\n"
               "self      %  total      %  function\n"
               "  32  50.8%     48  76.2%  M.other\n"
               "  21  33.3%     31  49.2%  A.f\n"
               "   8  12.7%      8  12.7%  B.g\n\n"
               "The first 3 of 5 rows; --limit 0 shows all.\n");
    CHECK_TEXT(text_at(json_of("flamefold top a --sort total --format json"), "rows/2/name"),
               "main");
    json_t *modules = json_of("flamefold top a --by module --format json");
    CHECK_TEXT(text_at(modules, "rows/1/module"), "A");
    CHECK_NUMBER(number_at(modules, "rows/1/self"), 23);
    CHECK_NUMBER(number_at(modules, "rows/1/total"), 31);
}

TEST(top_as_json_has_raw_weights_and_their_unit)
{
    json_t *top = json_of("flamefold top " INTERP " --format json");
    CHECK_NUMBER(number_at(top, "schema"), 1);
    CHECK_NUMBER(json_array_size(json_at(top, "warnings")), 0);
    CHECK_TEXT(text_at(top, "unit"), "ticks");
    CHECK_NUMBER(number_at(top, "unit_ns"), 1000000);
    CHECK(json_is_false(json_at(top, "estimated")));
    CHECK_NUMBER(number_at(top, "total"), 2119);
    CHECK_NUMBER(json_array_size(json_at(top, "rows")), 20);
    CHECK_NUMBER(number_at(top, "rows/0/self"), 404);
    CHECK_NUMBER(number_at(top, "rows/0/metrics/entries/self"), 38133536);
    CHECK_TEXT(text_at(top, "rows/0/sources/0"), "Lang/Eval.hs:(16,1)-(23,38)");
}

TEST(top_by_source_agrees_with_the_reports_flat_table)
{
    const char *flat =
        output_of("sed -n '10,/^$/p' " INTERP " | awk 'NF {print $2 \".\" $1, $3, $6, $7}'");
    json_t *rows =
        json_at(json_of("flamefold top " INTERP " --by source --limit 0 --format json"), "rows");
    const char *ours = "";
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        ours =
            text_of("%s\n%s %s %d %d\n", ours, text_at(row, "full_name"), text_at(row, "sources/0"),
                    (int)number_at(row, "self"), (int)number_at(row, "metrics/alloc/self"));
    }
    CHECK(strlen(flat) > 500);
    for (ff_bytes rest = ff_bytes_of(flat); rest.length;) {
        ff_bytes line = ff_bytes_split(&rest, '\n');
        CHECK_HAS(ours, text_of("\n%.*s\n", (int)line.length, line.data));
    }
    json_t *merged =
        json_of("flamefold callers " INTERP " --function Lang.Pretty.pretty --format json");
    CHECK_NUMBER(json_array_size(json_at(merged, "function/sources")), 2);
}

TEST(callers_and_callees_each_add_up_to_the_function)
{
    write_file("a", stacks);
    CHECK_TEXT(output_of("flamefold callers a --function f --format csv | cut -d, -f1-5"),
               "table,total,self,module,name\n"
               "function,31,21,A,f\n"
               "callers,16,16,M,other\ncallers,15,1,M,main\ncallers,0,4,A,g\n"
               "callees,8,8,B,g\ncallees,2,2,A,g\n");
    json_t *report = json_of("flamefold callers " INTERP " --function variable --format json");
    CHECK_NUMBER(number_at(report, "callers/0/metrics/entries/self"),
                 number_at(report, "function/metrics/entries/self"));
}

TEST(an_ambiguous_or_unknown_function_lists_candidates)
{
    write_file("a", stacks);
    outcome result = shell("flamefold callers a --function g");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "name one of A.g, B.g");
    CHECK_HAS(shell("flamefold callers a --function othr").err, "did you mean M.other?");
    CHECK_NUMBER(shell("flamefold callers a").status, 2);
}

TEST(text_lines_up_with_wide_characters_and_fits_the_terminal)
{
    const char *long_name = keep_text(g_strnfill(200, 'x'));
    const char *text =
        top_as_text(text_of("合計合計 2\n%s.end 1\n", long_name), (ff_terminal){.columns = 50});
    for (ff_bytes rest = ff_bytes_of(text); rest.length;) {
        ff_bytes line = ff_bytes_split(&rest, '\n');
        CHECK(ff_text_columns(text_of("%.*s", (int)line.length, line.data)) <= 50);
    }
    CHECK_HAS(text, "xxx.end\n");
    CHECK_LACKS(text, "\033");
    CHECK_HAS(top_as_text("a 1\n", (ff_terminal){.columns = 80, .colour = true}),
              "\033[1mfunction\033[0m");

    const char *table = output_of("flamefold top $DATA/names-ticks.prof");
    CHECK_HAS(table, "  Größe.Maß.合計.λ           0 B");
    CHECK_HAS(table, "  Größe.Maß.größe       5.43 MiB");
}

TEST(names_never_become_markup_escapes_or_formulas)
{
    write_file("a", "=cmd|'/c calc'!A1 5\n<b>@x</b> `a` 4\n\033]0;x\a 3\n\"q\",r 2\n -2+3 1\n");
    const char *csv = output_of("flamefold top a --format csv");
    CHECK_HAS(csv, ",\"'=cmd|'/c calc'!A1\",");
    CHECK_HAS(csv, ",\"\"\"q\"\",r\",");
    CHECK_HAS(csv, ",\"'-2+3\",");
    const char *markdown = output_of("mv a '<i>_a_' && flamefold top '<i>_a_' --format markdown");
    CHECK_HAS(markdown, "- \\<i\\>\\_a\\_: 15 samples\n");
    CHECK_HAS(markdown, "| `=cmd\\|'/c calc'!A1` |\n");
    CHECK_HAS(markdown, "| `` <b>@x</b> `a` `` |\n");
    CHECK_HAS(output_of("flamefold top '<i>_a_'"), "␛]0");
}

TEST(info_describes_the_run)
{
    json_t *info = json_of("flamefold info $SAMPLES/interp.json --format json");
    CHECK_TEXT(text_at(info, "format"), "ghc-json");
    CHECK_TEXT(text_at(info, "command_line"), "interp +RTS -pj -l-au -RTS");
    CHECK_NUMBER(number_at(info, "header/ticks"), 3023);
    CHECK_NUMBER(number_at(info, "metrics/0/total"), 3023 - 947);
    CHECK_TEXT(text_at(info, "metrics/1/amount"), "1.94 GiB");
    CHECK_HAS(output_of("echo 'a 0' | flamefold info"), "samples");
}

TEST(figures_are_in_real_units)
{
    CHECK_TEXT(ff_show_duration(2119e6).text, "2.12 s");
    CHECK_TEXT(ff_show_duration(5e6).text, "5 ms");
    CHECK_TEXT(ff_show_duration(999.7e6).text, "1.00 s");
    CHECK_TEXT(ff_show_duration(12345e9).text, "12,345 s");
    CHECK_TEXT(ff_show_bytes(2084624736).text, "1.94 GiB");
    CHECK_TEXT(ff_show_bytes(1000).text, "1,000 B");
    CHECK_TEXT(ff_show_share(0.0001).text, "<0.1%");
    CHECK_TEXT(ff_show_growth(-0.728).text, "−72.8%");
    CHECK_TEXT(ff_show_count(INT64_MAX).text, "9,223,372,036,854,775,807");
}
