/* A program's live memory over time. Each band is a stack in a profile's tree, whose innermost
 * frame is what holds the memory: a function, a type, a module. A zeroed ff_heap is empty. */
#ifndef FF_PROFILE_HEAP_H
#define FF_PROFILE_HEAP_H

#include "profile/profile.h"
#include "profile/series.h"

/* The metric of one census. */
#define FF_LIVE "live"
ff_metric ff_live_metric(void);

/* The names of the formats that hold nothing else. */
#define FF_HP "ghc-hp"
#define FF_MASSIF "massif"

#define FF_THREAD_STACKS "(thread stacks)"

#define FF_MAX_BANDS 1000000U

/* What bands are. Those up to FF_BANDS_ERAS have the numbers that GHC's eventlog gives them. */
typedef enum {
    FF_BANDS_UNKNOWN,
    FF_BANDS_COST_CENTRES,
    FF_BANDS_MODULES,
    FF_BANDS_CLOSURES,
    FF_BANDS_TYPES,
    FF_BANDS_RETAINERS,
    FF_BANDS_BIOGRAPHIES,
    FF_BANDS_CLOSURE_TYPES,
    FF_BANDS_INFO_TABLES,
    FF_BANDS_ERAS,
    FF_BANDS_CALL_STACKS, /* which become blamed functions, each with its heaviest callers */
} ff_breakdown;

/* The first two are in nanoseconds. */
typedef enum {
    FF_CLOCK_MUTATOR,
    FF_CLOCK_WALL,
    FF_CLOCK_INSTRUCTIONS,
    FF_CLOCK_BYTES,
    FF_CLOCK_CENSUSES, /* there is no clock, so they are numbered from 1 */
} ff_heap_clock;

/* What the patterns of options have matched. */
enum { FF_BAND_EXCLUDED = 1 << 0, FF_BAND_FOCUSED = 1 << 1, FF_BAND_HIGHLIGHTED = 1 << 2 };

typedef struct {
    uint32_t node;
    unsigned flags;
    char tag[20]; /* the input's own number for it, if another band has the same stack; or "" */
} ff_band;

/* Which bands of an input make one band. */
typedef struct {
    uint32_t *group_of; /* by band; FF_NONE leaves it out */
    size_t count;
} ff_band_groups;

typedef struct ff_heap {
    ff_profile *profile; /* has the run, the notices and the bands' stacks */
    ff_breakdown breakdown;
    ff_heap_clock clock;
    int64_t start, end;

    ff_band *bands;
    size_t band_count, band_capacity;
    ff_series censuses;
    bool is_of_snapshots; /* each census was a file, taken from a process that ran on */
    double sample_bytes;  /* that one sample stands for, or 0 if the censuses are exact */
    int64_t whole_peak;   /* before any view */
    bool is_part;         /* a view has left bands out, which `size` and `live` still count */

    /* Each has one band, or is empty: all that the runtime holds, and the part that is in use. */
    ff_series size, live;
    GArray *markers; /* of ff_marker, whose texts the array owns; or NULL */

    /* Borrowed. If it is set before reading, `censuses` are of these groups in place of bands. */
    const ff_band_groups *groups;
} ff_heap;

void ff_heap_clear(ff_heap *heap);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_heap, ff_heap_clear)

/* The new band's number, or FF_NONE on failure. */
uint32_t ff_heap_add_band(ff_heap *heap, ff_band band, GError **error);

/* Keeps the first FF_MAX_MARKERS. */
void ff_heap_mark(ff_heap *heap, int64_t time, ff_bytes text);

/* The largest census or, if there is none, the most live data. */
const ff_census *ff_heap_peak(const ff_heap *heap);

/* Massif has a tree for only some snapshots, but the total of all. So a snapshot's bands are taken
 * to lie between those of the kept censuses around it, as far along as its total does. */
typedef struct {
    size_t before, after;
    double way; /* from 0 to 1 */
} ff_between;

ff_between ff_heap_between(const ff_heap *heap, const ff_census *snapshot);

static inline const ff_frame *ff_band_frame(const ff_heap *heap, uint32_t band)
{
    return ff_profile_frame(heap->profile, heap->bands[band].node);
}

/* As for what has no stack, or lies below massif's threshold. */
bool ff_band_is_nameless(const ff_heap *heap, uint32_t band);

/* NULL if it has none. */
const ff_frame *ff_band_caller(const ff_heap *heap, uint32_t band);

#define FF_ALL_CALLERS G_MAXINT

/* The band's callers, innermost first as GHC writes them: "go/main". After `most` of them an
 * ellipsis stands for the rest. */
char *ff_band_callers(const ff_heap *heap, uint32_t band, int most);

/* "Stats.bump/go/main", followed by its tag. */
char *ff_band_name(const ff_heap *heap, uint32_t band, int most_callers);

/* Whether the band may be shown under this name. */
bool ff_band_is_called(const ff_heap *heap, uint32_t band, const char *name);

static inline bool ff_heap_is_massifs(const ff_heap *heap)
{
    return !heap->is_of_snapshots && strcmp(heap->profile->run.format, FF_MASSIF) == 0;
}

static inline bool ff_heap_is_timed(const ff_heap *heap)
{
    return heap->clock == FF_CLOCK_MUTATOR || heap->clock == FF_CLOCK_WALL;
}

static inline const char *ff_heap_moments(const ff_heap *heap)
{
    return heap->is_of_snapshots ? "snapshots" : "censuses";
}

/* A moment or a stretch on the heap's clock: "1.20 s", "5,000 instructions". */
ff_figure ff_heap_show_time(const ff_heap *heap, int64_t time);

/* Reads the text of --at, and leaves `time` alone for NULL or "peak". False if it is no time on the
 * heap's clock. */
bool ff_heap_parse_time(const ff_heap *heap, const char *text, int64_t *time);

/* For programs: "mutator". For people: "mutator time, which leaves out GC and waiting". */
const char *ff_heap_clock_name(const ff_heap *heap);
const char *ff_heap_clock_words(const ff_heap *heap);

/* "heap by cost centre" */
char *ff_heap_subject(const ff_heap *heap);

/* The same with the peak, or with the peaks of two heaps, before and after. */
char *ff_heap_summary(const ff_heap *heaps, size_t count);

#endif
