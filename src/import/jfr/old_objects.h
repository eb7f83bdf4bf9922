/* At each dump the JVM lists those of its sampled objects that are still alive, and a recording
 * keeps the earlier dumps' lists too. An object's chance to be sampled follows its size, so each
 * one in the latest list stands for an equal part of the heap that the last collection left. */
#ifndef FF_IMPORT_JFR_OLD_OBJECTS_H
#define FF_IMPORT_JFR_OLD_OBJECTS_H

#include "import/jfr/event.h"

typedef struct {
    uint32_t thread, stack;
    int64_t time; /* of its allocation */
} ff_jfr_old_object;

/* A zeroed value is empty; its owner frees `items`. Times are since 1970. */
typedef struct {
    ff_jfr_old_object *items;
    size_t count, capacity;
    int64_t dump_time;
    int64_t jvm_start;
    int64_t heap_used, heap_time;
} ff_jfr_old_objects;

/* For a jdk.OldObjectSample, whose thread and stack have been looked up. */
bool ff_jfr_old_objects_add(ff_jfr_old_objects *objects, ff_jfr_value event, uint32_t thread,
                            uint32_t stack, GError **error);

/* For a jdk.GCHeapSummary. */
void ff_jfr_old_objects_note_heap(ff_jfr_old_objects *objects, ff_jfr_value event);

#endif
