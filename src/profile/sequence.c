#include "profile/sequence.h"

#include "base/memory.h"

ff_sequence *ff_sequence_new(void)
{
    ff_sequence *sequence = g_new0(ff_sequence, 1);
    sequence->lanes = g_ptr_array_new_with_free_func(g_free);
    sequence->markers = ff_markers_new();
    return sequence;
}

ff_sequence *ff_sequence_new_like(const ff_sequence *model)
{
    ff_sequence *sequence = g_new0(ff_sequence, 1);
    sequence->lanes = g_ptr_array_ref(model->lanes);
    sequence->markers = g_array_ref(model->markers);
    return sequence;
}

void ff_sequence_free(ff_sequence *sequence)
{
    if (!sequence)
        return;
    g_free(sequence->steps);
    g_ptr_array_unref(sequence->lanes);
    g_array_unref(sequence->markers);
    g_free(sequence);
}

bool ff_sequence_add(ff_sequence *sequence, ff_sequence_step step, GError **error)
{
    if (sequence->count == FF_MAX_STEPS)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "more than %u samples, which is the limit for --order time" FF_ADVICE
                       "choose a part with --from and --to",
                       FF_MAX_STEPS);
    if (!FF_RESERVE(sequence->steps, sequence->capacity, sequence->count + 1, error))
        return false;
    sequence->steps[sequence->count++] = step;
    return true;
}

void ff_sequence_rescale(ff_sequence *sequence, int column, int64_t factor, int64_t divisor)
{
    for (size_t i = 0; sequence && i < sequence->count; i++)
        if (sequence->steps[i].column == column)
            sequence->steps[i].weight = sequence->steps[i].weight * factor / divisor;
}

void ff_sequence_remove_column(ff_sequence *sequence, int column)
{
    if (!sequence)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < sequence->count; i++) {
        ff_sequence_step step = sequence->steps[i];
        if (step.column == column)
            continue;
        if (step.column > column)
            step.column--;
        sequence->steps[kept++] = step;
    }
    sequence->count = kept;
}
