#ifndef FF_IMPORT_OPTIONS_H
#define FF_IMPORT_OPTIONS_H

#include <glib.h>
#include <stdbool.h>

/* Texts are borrowed, and NULL if not given. A zeroed value asks for nothing special. */
typedef struct {
    char *format;      /* its name, to overrule detection */
    bool strict;       /* refuse a damaged file */
    bool two_counts;   /* folded stacks end in BEFORE AFTER, and the result is a comparison */
    bool may_compare;  /* a file that holds a comparison is read as one */
    bool run_programs; /* a reader may start one, as that of perf.data must */
    GStrv own;         /* patterns of the program's own functions, which are guessed otherwise */
    bool own_may_miss; /* if none of them matches, that is only a warning */

    /* The sink applies these. */
    bool ordered; /* keep the sequence */
    bool threads; /* a root for each process and thread */
    GStrv labels; /* each is KEY=VALUE */
    char *capability;
    char *from, *to; /* a duration, or an eventlog marker's text */
    char *window;    /* the name of an eventlog's user span */

    /* For heaps. */
    const char *metrics; /* between commas; an eventlog's censuses are read only if `live` is one */
    char *at;            /* the census that is `live`: "peak", a time or a marker's text */
    GStrv names;         /* paths of GHC's reports, to complete the stacks of a .hp file */
    struct ff_heap *heap; /* if not NULL, receives all censuses (profile/heap.h) */
} ff_import_options;

#endif
