/* Where readers of heaps put their censuses. It keeps those that the options ask for as a series,
 * and makes one of them the profile's metric `live`. */
#ifndef FF_IMPORT_HEAP_COLLECTOR_H
#define FF_IMPORT_HEAP_COLLECTOR_H

#include "import/sink.h"
#include "profile/heap.h"

typedef struct {
    ff_sink *sink;
    ff_heap *heap; /* the options', or else `own` */
    int64_t at;    /* the census nearest to this time is chosen; FF_NO_TIME: the peak */
    int64_t met;   /* censuses that were not empty, wanted or not */

    /* The rest is the collector's own. */
    ff_heap own;
    ff_names keys;      /* in the order of the bands */
    uint32_t next_band; /* after the one last asked for */
    bool has_rows;      /* the open census, before any were left out */
    ff_census nearest;
} ff_collector;

/* Clear it whatever the result. */
bool ff_collector_init(ff_collector *collector, ff_sink *sink, ff_heap_clock clock, GError **error);
void ff_collector_clear(ff_collector *collector);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_collector, ff_collector_clear)

/* Sets `at` from --at. False if that is neither `peak` nor a time on the heap's clock. */
bool ff_collector_parse_at(ff_collector *collector);

/* The band that the input calls `key`. A new one has the node FF_ROOT, and the reader must give it
 * another before finishing. FF_NONE on failure. */
uint32_t ff_collector_band(ff_collector *collector, ff_bytes key, GError **error);

static inline ff_bytes ff_collector_key(const ff_collector *collector, uint32_t band)
{
    return (ff_bytes){collector->keys.items[band].text, collector->keys.items[band].length};
}

/* Adds to the open census. False, with the error left as it is, if `band` is FF_NONE. */
bool ff_collector_add(ff_collector *collector, uint32_t band, int64_t bytes, GError **error);

/* These end the open census. An empty one is passed over. */
bool ff_collector_close(ff_collector *collector, int64_t time, GError **error);
void ff_collector_discard(ff_collector *collector);

/* Adds a point to the heap's `size` or `live`, if its time is wanted. */
bool ff_collector_plot(ff_collector *collector, ff_series *line, int64_t time, int64_t bytes,
                       GError **error);

/* Adds the metric, unless the censuses are of groups. Fails if nothing was in range. */
bool ff_collector_finish(ff_collector *collector, GError **error);

#endif
