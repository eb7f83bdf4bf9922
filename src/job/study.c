#include "job/study.h"

ff_study *ff_study_new(const ff_kind *kind, const ff_job *job, size_t size)
{
    ff_study *study = g_malloc0(size);
    *study = (ff_study){.kind = kind,
                        .job = job,
                        .inputs = g_ptr_array_new_with_free_func((GDestroyNotify)ff_input_free),
                        .notices = ff_notices_new(),
                        .subject = g_strdup(kind->name),
                        .verdicts = g_ptr_array_new_with_free_func(g_free),
                        .part_count = 1};
    return study;
}

void ff_study_free(ff_study *study)
{
    if (!study)
        return;
    if (study->kind->clear)
        study->kind->clear(study);
    ff_profile_unref(study->shown);
    g_ptr_array_unref(study->inputs);
    g_ptr_array_unref(study->notices);
    g_free(study->subject);
    ff_findings_clear(&study->findings);
    g_clear_pointer(&study->payload, g_bytes_unref);
    g_ptr_array_unref(study->verdicts);
    g_free(study);
}

bool ff_study_show(ff_study *study, ff_profile *shown, int column)
{
    if (!shown)
        return false;
    study->shown = shown;
    study->column = column;
    ff_notices_copy(study->notices, shown->notices);
    g_free(study->subject);
    study->subject = g_strdup(shown->columns[column].metric.name);
    return true;
}

ff_input *ff_study_open(ff_study *study, ff_input *opened, const char *path, GError **error)
{
    if (opened)
        return opened;
    ff_input *input = ff_job_open(study->job, path, error);
    if (input)
        g_ptr_array_add(study->inputs, input);
    return input;
}
