#include "export/trace.h"
#include "support.h"

TEST(a_trace_keeps_nanoseconds_and_escapes_names)
{
    g_autoptr(ff_output) output = ff_output_to_memory();
    ff_trace trace = ff_trace_begin(output);
    ff_trace_lane lane = {.group = 2, .number = 7};
    ff_trace_name_group(&trace, 2, "all");
    ff_trace_name_lane(&trace, lane, "a\\b");
    ff_trace_slice(&trace, lane, "say \"µ\"\n", 1005, 3000001);
    ff_trace_marker(&trace, "now", 20);
    ff_trace_end(&trace);
    CHECK_TEXT(
        ff_output_bytes(output).data,
        replaced("{'traceEvents':[\n"
                 "{'ph':'M','pid':2,'tid':0,'name':'process_name','args':{'name':'all'}},\n"
                 "{'ph':'M','pid':2,'tid':7,'name':'thread_name','args':{'name':'a\\\\b'}},\n"
                 "{'ph':'X','pid':2,'tid':7,'name':'say \\'µ\\'\\n','ts':1.005,'dur':2998.996},\n"
                 "{'ph':'i','pid':1,'tid':0,'name':'now','s':'g','ts':0.020}\n"
                 "]}\n",
                 "'", "\""));
}
