/* The model: what went on during one stretch of a log. A track is the collector, a user span or a
 * thread. Times are in ns since the runtime started. */
#ifndef FF_TIMELINE_TIMELINE_H
#define FF_TIMELINE_TIMELINE_H

#include "profile/run.h"
#include "timeline/spans.h"
#include "timeline/stretch.h"

#define FF_MAX_THREADS 5000000U
#define FF_MAX_THREAD_LABELS 10000000U
#define FF_MAX_BUCKETS 100000
#define FF_MAX_CELLS 50000000U

/* In the order in which `by name` sorts them. */
typedef enum {
    FF_TRACK_GC,
    FF_TRACK_SPAN,
    FF_TRACK_THREAD,
    FF_TRACK_WORK, /* some thread runs, outside GC; no script selects this */
} ff_track_kind;

/* The numbers of the two tracks that every timeline has. */
enum { FF_GC_TRACK, FF_WORK_TRACK, FF_FIXED_TRACKS };

/* A bucket in which a track was active, and for what share of it. */
typedef struct {
    uint32_t bucket;
    float share;
} ff_cell;

typedef struct {
    ff_track_kind kind;
    uint32_t id;    /* a thread's own, or a span's number in `spans` */
    uint32_t label; /* a thread's newest, or FF_NONE */
    bool active;    /* in this stretch; otherwise the next five fields are 0 */
    int64_t total;  /* a span's leaves out GC */
    int64_t first;  /* when it first became active */
    ff_cell *cells; /* in order */
    uint32_t cell_count, cell_capacity;
    int64_t born, died; /* of a thread: 0 and FF_MAX_TIME where the log does not say */
} ff_track;

typedef struct {
    uint32_t text;  /* in `label_texts` */
    uint32_t older; /* the thread's previous label, or FF_NONE */
} ff_thread_label;

typedef struct {
    int64_t heap_size, heap_live; /* bytes, at most; -1 if not known yet */
    /* The first marker in the bucket. */
    char *marker;
    int64_t marker_time;
    int64_t marker_count;
} ff_bucket;

typedef struct {
    ff_run run;
    ff_stretch stretch;

    ff_track *tracks; /* all that the log has shown so far */
    uint32_t track_count;
    size_t track_capacity;
    uint32_t *active; /* the active tracks' numbers, by name, without FF_WORK_TRACK */
    uint32_t active_count;
    size_t active_capacity;

    ff_spans spans;
    uint32_t *span_tracks; /* by span */
    uint32_t span_track_count;
    size_t span_track_capacity;
    ff_index threads; /* from id to track */
    ff_names label_texts;
    ff_thread_label *labels;
    uint32_t label_count;
    size_t label_capacity;

    ff_bucket *buckets; /* equal parts of the stretch, to within 1 ns; none is empty */
    uint32_t bucket_count;
    size_t cell_count;
    bool threads_ran;  /* so the log has the scheduler's events, and other time was spent waiting */
    int64_t lost_from; /* when the first capability's events end in a cut log, or -1 */
} ff_timeline;

bool ff_timeline_init(ff_timeline *timeline, const char *start_prefix, const char *stop_prefix,
                      GError **error);
void ff_timeline_clear(ff_timeline *timeline);

/* Forgets the last stretch's totals and buckets, and makes at most `buckets` new ones. */
bool ff_timeline_reset(ff_timeline *timeline, ff_stretch stretch, uint32_t buckets, GError **error);

/* These give a track's number, or FF_NONE. The first two add the track if it is new, and spans
 * must come in the order of their numbers. */
uint32_t ff_timeline_thread(ff_timeline *timeline, uint32_t id, GError **error);
uint32_t ff_timeline_span(ff_timeline *timeline, uint32_t span, GError **error);
uint32_t ff_timeline_find_thread(const ff_timeline *timeline, uint32_t id);
uint32_t ff_timeline_find_span(const ff_timeline *timeline, const char *text);

bool ff_timeline_label(ff_timeline *timeline, uint32_t track, ff_bytes text, GError **error);
bool ff_timeline_activate(ff_timeline *timeline, uint32_t track, int64_t time, GError **error);

/* Adds to the track's last cell, or starts a later one. */
bool ff_timeline_add_share(ff_timeline *timeline, ff_track *track, uint32_t bucket, double share,
                           GError **error);

/* A GCompareDataFunc for track numbers, whose data is the timeline. */
int ff_timeline_by_name(const void *first, const void *second, void *timeline);

/* When a bucket starts; `bucket_count` gives the stretch's end. */
int64_t ff_timeline_edge(const ff_timeline *timeline, uint32_t bucket);

/* The bucket that holds `time`, or the nearest. There must be buckets. */
uint32_t ff_timeline_bucket(const ff_timeline *timeline, int64_t time);

static inline int64_t ff_timeline_length(const ff_timeline *timeline)
{
    return timeline->stretch.end - timeline->stretch.start;
}

static inline const char *ff_timeline_label_text(const ff_timeline *timeline, uint32_t label)
{
    return timeline->label_texts.items[timeline->labels[label].text].text;
}

/* "GC", "request (3)" or "newest label:older label:7", on one line. */
char *ff_track_title(const ff_timeline *timeline, const ff_track *track);

#endif
