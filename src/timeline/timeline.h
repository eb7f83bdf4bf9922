/* The model: what went on during one stretch of a log. A track is the collector, a user span or a
 * thread. Times are in ns since the runtime started. */
#ifndef FF_TIMELINE_TIMELINE_H
#define FF_TIMELINE_TIMELINE_H

#include "profile/run.h"
#include "timeline/activity.h"
#include "timeline/spans.h"
#include "timeline/stretch.h"

#define FF_MAX_THREADS 5000000U
#define FF_MAX_THREAD_LABELS 10000000U
#define FF_MAX_BUCKETS 100000
#define FF_MAX_CELLS 50000000U

/* In the order in which `by name` sorts them. Scripts select only the first three. */
typedef enum {
    FF_TRACK_GC,
    FF_TRACK_SPAN,
    FF_TRACK_THREAD,
    FF_TRACK_WORK,  /* some thread runs, outside GC */
    FF_TRACK_MAJOR, /* the oldest generation is collected */
    FF_TRACK_SYNC,  /* the non-moving collector stops the program, which is not counted as GC */
    FF_TRACK_CAPABILITY, /* it runs a thread */
} ff_track_kind;

/* The numbers of the tracks that every timeline has. Those of its capabilities follow. */
enum { FF_GC_TRACK, FF_WORK_TRACK, FF_MAJOR_TRACK, FF_SYNC_TRACK, FF_FIXED_TRACKS };

static inline uint32_t ff_capability_track(uint32_t capability)
{
    return FF_FIXED_TRACKS + capability;
}

/* A bucket in which a track was active. */
typedef struct {
    uint32_t bucket;
    float share; /* of the bucket that counts towards the total */
    float brief; /* the share, GC included, in which a span too short for a bar was open */
} ff_bucket_share;

/* One long span, or a thread's wait that includes the start of a bucket. */
typedef struct {
    int64_t start, end;
    ff_activity activity;
} ff_bar;

typedef struct {
    ff_track_kind kind;
    uint32_t id;        /* a thread's or capability's own, or a span's number in `spans` */
    uint32_t label;     /* a thread's newest, or FF_NONE */
    int64_t last_start; /* the time of a span's latest START */

    /* The rest is of this stretch. */
    bool active;
    int64_t total;            /* a span's leaves out GC */
    int64_t elapsed, longest; /* these include it */
    int64_t times;            /* how often it was open */
    int64_t first;            /* when it first became active */
    ff_bucket_share *cells;   /* in order */
    ff_bar *bars;             /* likewise */
    uint32_t cell_count, bar_count;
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
    uint32_t *active; /* the numbers of the active tracks that scripts select, by name */
    uint32_t active_count;
    size_t active_capacity;
    uint32_t capability_count;
    uint32_t generations;

    ff_spans spans;
    uint32_t *span_tracks; /* by span */
    uint32_t span_track_count;
    size_t span_track_capacity;
    ff_index threads;             /* from id to track */
    uint32_t recent_threads[256]; /* by the end of an id: the track last found, to spare a search */
    ff_names label_texts;
    ff_thread_label *labels;
    uint32_t label_count;
    size_t label_capacity;

    ff_bucket *buckets; /* equal parts of the stretch, to within 1 ns; none is empty */
    uint32_t bucket_count;
    size_t cell_count;            /* and bars */
    int64_t allocated, residency; /* bytes; 0 if the stretch has no such figure */
    bool threads_ran; /* so the log has the scheduler's events, and other time was spent waiting */
    const char *guessed_span; /* a name whose STARTs and STOPs no thread could pair, or NULL */
    int64_t lost_from;        /* when the first capability's events end in a cut log, or -1 */
} ff_timeline;

bool ff_timeline_init(ff_timeline *timeline, uint32_t capabilities, GError **error);
void ff_timeline_clear(ff_timeline *timeline);

/* Forgets the last stretch's totals and buckets, and makes at most `buckets` new ones. */
bool ff_timeline_reset(ff_timeline *timeline, ff_stretch stretch, uint32_t buckets, GError **error);

/* Adds the track of the first of `spans` that has none. */
bool ff_timeline_add_span(ff_timeline *timeline, GError **error);

/* These give a track's number, or FF_NONE. The first adds the track if it is new. */
uint32_t ff_timeline_thread(ff_timeline *timeline, uint32_t id, GError **error);
uint32_t ff_timeline_find_thread(const ff_timeline *timeline, uint32_t id);
uint32_t ff_timeline_find_span(const ff_timeline *timeline, const char *text);

bool ff_timeline_label(ff_timeline *timeline, uint32_t track, ff_bytes text, GError **error);
bool ff_timeline_activate(ff_timeline *timeline, uint32_t track, int64_t time, GError **error);

/* Adds to the track's last cell, or starts a later one. */
bool ff_timeline_add_share(ff_timeline *timeline, ff_track *track, ff_bucket_share cell,
                           GError **error);
bool ff_timeline_add_bar(ff_timeline *timeline, ff_track *track, ff_bar bar, GError **error);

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

/* How long a span must be to get a bar: some six pixels of a picture. */
static inline int64_t ff_timeline_least_bar(const ff_timeline *timeline)
{
    return ff_timeline_length(timeline) / 160 + 1;
}

static inline bool ff_timeline_is_major(const ff_timeline *timeline, uint32_t generation)
{
    return generation != FF_NONE && generation + 1 >= timeline->generations;
}

static inline const char *ff_timeline_label_text(const ff_timeline *timeline, uint32_t label)
{
    return timeline->label_texts.items[timeline->labels[label].text].text;
}

/* How the time divides into work, GC and waiting, as a sentence; NULL if the log does not say. */
char *ff_timeline_describe(const ff_timeline *timeline);

/* "GC", "request (3)" or "newest label:older label:7", on one line. */
char *ff_track_title(const ff_timeline *timeline, const ff_track *track);

/* A thread's newest label, or else "thread 7"; on one line. */
char *ff_thread_name(const ff_timeline *timeline, const ff_track *thread);

#endif
