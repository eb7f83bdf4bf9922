#include "support.h"

#define NODE(id, name, rest)                                                                       \
    "{'id':" #id ",'callFrame':{'functionName':'" name "','url':''}" rest "}"
#define NODES                                                                                      \
    "'nodes':[" NODE(1, "(root)", ",'children':[2,4]") "," NODE(                                   \
        2, "a", ",'hitCount':3,'children':[3]") "," NODE(3, "b",                                   \
                                                         ",'hitCount':1") "," NODE(4, "(program)", \
                                                                                   "") "]"

static const char *json(const char *members)
{
    return g_strdelimit(text_of("{%s}", members), "'", '"');
}

TEST(the_first_delta_is_an_offset_and_time_does_not_drift)
{
    ff_profile *profile =
        import_text(json(NODES ",'startTime':1000,'endTime':901230,"
                               "'samples':[2,3,4,2],'timeDeltas':[900000,100,-20,100]"));
    CHECK_TEXT(folded(profile, "time"), "(program) 20\na 130\na;b 80\n");
    CHECK_NUMBER(profile->columns[profile->default_column].metric.unit_ns, 1000);
}

TEST(every_sample_counts_whatever_the_hit_counts_say)
{
    CHECK_TEXT(
        folded(import_text(json(NODES ",'samples':[3,3,4,1],'timeDeltas':[1,1,1,1]")), "samples"),
        "(program) 1\n(root) 1\na;b 2\n");
}

TEST(hit_counts_serve_where_there_are_no_samples)
{
    CHECK_TEXT(folded(import_text(json(NODES ",'startTime':0,'endTime':400")), "time"),
               "a 300\na;b 100\n");
}

TEST(the_nested_form_is_read)
{
    ff_profile *profile = import_text(
        json("'head':{'functionName':'(root)','id':1,'children':[{'functionName':'a','id':2,"
             "'children':[{'functionName':'','url':'/x/lib/m.js','lineNumber':7,'id':3}]}]},"
             "'startTime':5,'endTime':5,'samples':[2,3,3],'timestamps':[5000100,5000110,5000140]"));
    CHECK_TEXT(folded(profile, "time"), "a 10\na;(anonymous m.js:7) 30\n");
    CHECK_TEXT(folded(profile, "samples"), "a 1\na;(anonymous m.js:7) 2\n");
    CHECK_TEXT(ff_profile_frame(profile, 2)->module, "lib/m.js");
}

TEST(nodes_may_name_their_parents_and_come_after_long_lists)
{
    const char *ones = replaced(keep_text(g_strnfill(40000, '1')), "1", "3,");
    ff_profile *profile = import_text(json(text_of(
        "'samples':[%s3],'nodes':[" NODE(3, "b", ",'parent':2") "," NODE(2, "a", "") "]", ones)));
    CHECK_TEXT(folded(profile, "samples"), "a;b 40001\n");
}

TEST(a_range_cuts_v8_samples)
{
    const char *text = json(NODES ",'samples':[2,3,4],'timeDeltas':[50,1000,1000]");
    ff_profile *profile = import_bytes(ff_bytes_of(text),
                                       &(ff_import_options){.from = "500us", .to = "1200us"}, NULL);
    CHECK_TEXT(folded(profile, "time"), "a 500\na;b 200\n");
    CHECK_TEXT(folded(profile, "samples"), "a;b 1\n");
}

TEST(nodes_that_form_no_tree_are_refused)
{
    static const char *const cases[][2] = {
        {"'nodes':[" NODE(1, "a", ",'children':[2]") "," NODE(2, "b", ",'children':[1]") "]",
         "cycle"},
        {"'nodes':[" NODE(1, "a", ",'children':[2]") "," NODE(2, "b", ",'children':[2]") "]",
         "node 2 has two parents"},
        {"'nodes':[" NODE(1, "a", ",'children':[9]") "]", "nodes[0] names node 9"},
        {"'nodes':[" NODE(1, "a", "") "," NODE(1, "b", "") "]", "two nodes have the id 1"},
        {NODES ",'samples':[2,9],'timeDeltas':[1,1]", "samples[1] names node 9"},
        {NODES ",'samples':[2,2],'timeDeltas':[1,1e300]", "samples[1] is too large"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_HAS(import_error(json(cases[i][0])), cases[i][1]);
}

TEST(unrelated_json_is_no_profile)
{
    static const char *const others[] = {
        "'name':'app','scripts':{'samples':'x'},'nodes':[{'id':1}]",
        "'schema':1,'inputs':[{'totals':{'samples':3}}],'warnings':[]",
        "'profiles':{'dev':{}},'shared':true",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        CHECK_HAS(import_error(json(others[i])), "this JSON is no profile format");
}

TEST(a_code_fence_around_json_is_named_as_the_cause)
{
    CHECK_HAS(import_error(text_of("```json\n%s\n```\n", json(NODES))), "a line stands before");
}

TEST(a_recording_of_node_has_files_for_modules)
{
    const char *table = output_of("flamefold top $SAMPLES/render.cpuprofile --by module");
    CHECK_HAS(table, "demo/render.js");
    CHECK_HAS(table, "node:internal/util/inspect");
}

#define CALL(id, name, url, column, rest)                                                          \
    "{'id':" #id ",'callFrame':{'functionName':'" name "','url':'" url                             \
    "','lineNumber':2,'columnNumber':" #column "}" rest "}"

TEST(samples_out_of_order_are_sorted_by_time)
{
    CHECK_TEXT(folded(import_text(json(NODES ",'startTime':0,'endTime':11,'samples':[2,3,4,2],"
                                             "'timeDeltas':[0,9,-8,9]")),
                      "time"),
               "(program) 8\na 2\na;b 1\n");
}

TEST(functions_on_one_line_are_told_apart_by_column)
{
    ff_profile *profile = import_text(
        json("'nodes':[" CALL(1, "t", "a.js", 4, "") "," CALL(2, "t", "a.js", 9, "") "," CALL(
            3, "", "a.js", 900, "") "," CALL(4, "u", "a.js", 20, "") "],'samples':[1,2,3,4]"));
    CHECK_TEXT(ff_profile_frame(profile, 1)->source, "a.js:3:5");
    CHECK_TEXT(ff_profile_frame(profile, 2)->source, "a.js:3:10");
    CHECK_TEXT(ff_profile_frame(profile, 3)->name, "(anonymous a.js:3:901)");
    CHECK_TEXT(ff_profile_frame(profile, 4)->source, "a.js:3");
}

TEST(escapes_in_urls_and_half_a_surrogate_pair_are_read)
{
    ff_profile *profile = import_text(json("'nodes':[" CALL(
        1, "x\\ud800", "file:///gr%C3%B6%C3%9Fe/a%20b.js", 0, "") "],'samples':[1]"));
    CHECK_TEXT(ff_profile_frame(profile, 1)->name, "x\uFFFD");
    CHECK_TEXT(ff_profile_frame(profile, 1)->module, "größe/a b.js");
}

TEST(samples_are_shared_among_the_lines_that_were_hit)
{
    write_file("a", json("'nodes':[" CALL(1, "f", "a.js", 0,
                                          ",'positionTicks':[{'line':7,'ticks':3},{'line':9,'ticks'"
                                          ":1}]") "],'samples':[1,1,1,1]"));
    json_t *top = json_of("flamefold top a --metric samples --by source --format json");
    CHECK_TEXT(text_at(top, "rows/0/sources/0"), "a.js:7");
    CHECK_NUMBER(number_at(top, "rows/0/self"), 3);
    CHECK_TEXT(text_at(top, "rows/1/sources/0"), "a.js:9");
}

TEST(a_line_before_its_function_is_an_inlined_callees)
{
    write_file(
        "a", json("'nodes':[" CALL(1, "f", "a.js", 0,
                                   ",'positionTicks':[{'line':2,'ticks':2}]") "],'samples':[1,1]"));
    json_t *top = json_of("flamefold top a --metric samples --by source --format json");
    CHECK_TEXT(text_at(top, "rows/0/sources/0"), "a.js:3");
}

TEST(a_cut_cpuprofile_gives_its_readable_part)
{
    const char *whole =
        json(NODES ",'startTime':0,'endTime':400,'samples':[2,3,2],'timeDeltas':[1,20,30]");
    static const char *const cases[][3] = {{"30]", "time", "a 20\n"},
                                           {",2],", "time", "a 300\na;b 100\n"},
                                           {"(program)", "samples", "a 3\na;b 1\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ff_profile *cut =
            import_bytes(ff_bytes_between(whole, strstr(whole, cases[i][0])), NULL, NULL);
        CHECK_TEXT(folded(cut, cases[i][1]), cases[i][2]);
        CHECK_HAS(warnings_of(cut), "the JSON is cut short");
    }
    CHECK_HAS(import_error(text_of("%.60s", whole)), "in: the JSON is cut short at byte");
}

TEST(json_nested_without_end_is_past_a_limit)
{
    const char *deep = text_of("{\"nodes\":[{\"hitCount\":%s", keep_text(g_strnfill(3000, '[')));
    CHECK_HAS(import_error(deep), "nested more than 2048 deep");
}

TEST(an_anonymous_function_is_one_box_though_its_first_line_was_sampled)
{
    const char *picture = output_of("flamefold $SAMPLES/render.cpuprofile --format svg");
    CHECK_HAS(picture, "<title>(anonymous render.js:16)");
    CHECK_LACKS(picture, "(anonymous render.js)");
}
