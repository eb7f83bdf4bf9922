/* The language of ghc-events-analyze's scripts, which choose the rows of a report. */
#ifndef FF_TIMELINE_SCRIPT_H
#define FF_TIMELINE_SCRIPT_H

#include "base/input.h"

#define FF_MAX_SCRIPT_BYTES FF_MIB
#define FF_MAX_SCRIPT_TERMS 10000U /* commands, and the filters in them */
#define FF_MAX_SCRIPT_NESTING 100U

typedef enum {
    FF_TERM_GC,
    FF_TERM_SPAN,
    FF_TERM_THREAD,
    FF_TERM_ALL_SPANS,
    FF_TERM_ALL_THREADS,
} ff_term_kind;

/* A filter is a list of these, of which any may match. Nested lists are flattened. */
typedef struct {
    ff_term_kind kind;
    char *span;
    uint32_t thread;
    GRegex *labels; /* narrows FF_TERM_ALL_THREADS; or NULL */
    bool excludes;  /* the threads that `labels` does not match */
} ff_term;

typedef enum { FF_STEP_SECTION, FF_STEP_ONE, FF_STEP_ALL, FF_STEP_SUM } ff_step_kind;
typedef enum { FF_AS_LISTED, FF_BY_NAME, FF_BY_TOTAL, FF_BY_START } ff_step_order;

/* One command of a script. */
typedef struct {
    ff_step_kind kind;
    char *title; /* clean, one line; or NULL */
    ff_step_order order;
    guint first_term, term_count;
} ff_step;

typedef struct {
    GArray *steps, *terms;
} ff_script;

extern const char ff_default_totals_script[];
extern const char ff_default_timed_script[];
extern const char ff_script_grammar[];

/* Errors start with "NAME:LINE:COLUMN: ". */
ff_script *ff_script_parse(const char *name, ff_bytes text, GError **error);
ff_script *ff_script_read(ff_input *input, GError **error);

void ff_script_free(ff_script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_script, ff_script_free)

#endif
