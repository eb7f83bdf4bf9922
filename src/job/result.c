#include "job/result.h"

void ff_result_add_verdict(ff_result *result, char *line)
{
    if (!result->verdicts)
        result->verdicts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(result->verdicts, line);
}

void ff_result_clear(ff_result *result)
{
    if (result->streamed.free)
        result->streamed.free(result->streamed.data);
    ff_scene_free(result->scene);
    g_free(result->html);
    ff_report_free(result->report);
    ff_profile_unref(result->profile);
    g_clear_pointer(&result->payload, g_bytes_unref);
    g_free(result->subject);
    g_clear_pointer(&result->verdicts, g_ptr_array_unref);
    *result = (ff_result){0};
}
