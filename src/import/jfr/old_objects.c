#include "import/jfr/old_objects.h"

#include "base/memory.h"

static void note_heap(ff_jfr_old_objects *objects, int64_t time, ff_jfr_value used)
{
    if (time < objects->heap_time || ff_jfr_number(used) <= 0)
        return;
    objects->heap_time = time;
    objects->heap_used = ff_jfr_number(used);
}

bool ff_jfr_old_objects_add(ff_jfr_old_objects *objects, ff_jfr_value event, uint32_t thread,
                            uint32_t stack, GError **error)
{
    int64_t dump_time = ff_jfr_time(event, "startTime");
    if (dump_time < objects->dump_time)
        return true;
    if (dump_time > objects->dump_time)
        objects->count = 0;
    objects->dump_time = dump_time;
    /* The JVM's ticks count from its start. */
    objects->jvm_start = dump_time - MAX(ff_jfr_duration(event, "startTime"), 0);
    if (!FF_RESERVE(objects->items, objects->capacity, objects->count + 1, error))
        return false;
    int64_t time = MAX(ff_jfr_time(event, "allocationTime"), 0);
    objects->items[objects->count++] = (ff_jfr_old_object){thread, stack, time};
    note_heap(objects, time, ff_jfr_member(event, "lastKnownHeapUsage"));
    return true;
}

void ff_jfr_old_objects_note_heap(ff_jfr_old_objects *objects, ff_jfr_value event)
{
    if (ff_jfr_text_is(ff_jfr_member(event, "when"), "After GC"))
        note_heap(objects, ff_jfr_time(event, "startTime"), ff_jfr_member(event, "heapUsed"));
}
