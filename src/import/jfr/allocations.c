#include "import/jfr/allocations.h"

#include "base/memory.h"

/* One recording's chunks abut. In a longer gap the threads have allocated unseen. */
#define LONGEST_GAP_NS 1e7

typedef struct ff_jfr_allocator {
    bool is_young;      /* it started during the recording */
    int64_t first_time; /* of its first sample; 0 until it has one */
    int64_t first_weight;
} allocator;

static int64_t id_of(ff_jfr_value event, const char *field)
{
    return ff_jfr_number(ff_jfr_member(ff_jfr_member(event, field), "javaThreadId"));
}

static allocator *allocator_of(ff_jfr_allocations *all, int64_t id, GError **error)
{
    uint32_t count = all->threads.count;
    if (!FF_RESERVE(all->allocators, all->capacity, (size_t)count + 1, error))
        return NULL;
    all->allocators[count] = (allocator){0};
    uint32_t number = ff_names_add(&all->threads, (ff_bytes){(const char *)&id, sizeof id}, error);
    return number == FF_NONE ? NULL : &all->allocators[number];
}

static void trust(ff_jfr_allocations *all, int64_t weight)
{
    all->sum += (double)MAX(weight, 0);
    all->count++;
}

static void note_sample(ff_jfr_allocations *all, allocator *thread, ff_jfr_value sample)
{
    int64_t time = ff_jfr_time(sample, "startTime");
    int64_t weight = ff_jfr_number(ff_jfr_member(sample, "weight"));
    if (thread->first_time && thread->first_time <= time) {
        trust(all, weight);
        return;
    }
    if (thread->first_time)
        trust(all, thread->first_weight);
    thread->first_time = time;
    thread->first_weight = weight;
}

bool ff_jfr_allocations_survey(ff_jfr_allocations *allocations, const ff_jfr_chunk *chunk,
                               GError **error)
{
    uint32_t sample = ff_jfr_type_named(chunk, FF_JFR_ALLOCATION_SAMPLE);
    uint32_t start = ff_jfr_type_named(chunk, "jdk.ThreadStart");
    if (sample == FF_NONE)
        return true;
    if ((double)chunk->start_ns - allocations->end_ns > LONGEST_GAP_NS)
        ff_names_clear(&allocations->threads);
    allocations->end_ns = (double)chunk->start_ns + (double)chunk->duration_ns;
    ff_jfr_events events = ff_jfr_events_of(chunk);
    for (ff_jfr_value event; ff_jfr_next_event(&events, &event);) {
        if (event.type != sample && event.type != start)
            continue;
        int64_t id = id_of(event, event.type == sample ? "eventThread" : "thread");
        allocator *thread = allocator_of(allocations, id, error);
        if (!thread)
            return false;
        if (event.type == sample)
            note_sample(allocations, thread, event);
        else
            thread->is_young = true;
    }
    return true;
}

int64_t ff_jfr_allocations_weigh(const ff_jfr_allocations *allocations, ff_jfr_value sample)
{
    int64_t weight = ff_jfr_number(ff_jfr_member(sample, "weight"));
    int64_t id = id_of(sample, "eventThread");
    uint32_t number =
        ff_names_find(&allocations->threads, (ff_bytes){(const char *)&id, sizeof id});
    const allocator *thread = &allocations->allocators[number];
    if (thread->is_young || weight != thread->first_weight ||
        ff_jfr_time(sample, "startTime") != thread->first_time)
        return weight;
    double mean = allocations->sum / MAX(allocations->count, 1);
    return (double)weight > mean ? (int64_t)mean : weight;
}

void ff_jfr_allocations_clear(ff_jfr_allocations *allocations)
{
    ff_names_clear(&allocations->threads);
    g_free(allocations->allocators);
}
