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
    CHECK_TEXT(folded(profile, "time"), "(program) 80\na 150\n");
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
        {NODES ",'samples':[2,2],'timeDeltas':[1]", "2 samples but 1 times"},
        {NODES ",'samples':[2,2],'timeDeltas':[1,1e300]", "samples[1] is too large"},
        {NODES ",\n'samples':[2,", "in:2: broken JSON at column"},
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
    CHECK_HAS(import_error(json("'traceEvents':[]")), "Chrome trace");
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
