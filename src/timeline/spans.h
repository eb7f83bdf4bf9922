/* User spans: the stretches between a program's messages "START name" and "STOP name". A whole
 * number before the name is a subscript, which keeps concurrent spans of one name apart. */
#ifndef FF_TIMELINE_SPANS_H
#define FF_TIMELINE_SPANS_H

#include "base/names.h"

#define FF_MAX_SPANS 2000000U

#define FF_START_PREFIX "START "
#define FF_STOP_PREFIX "STOP "

typedef struct {
    ff_bytes name;
    int64_t subscript; /* 0 if there is none */
    bool has_subscript;
    uint32_t number; /* of the name, among the `names` of an ff_spans */
} ff_span_name;

ff_span_name ff_span_name_parse(ff_bytes text);

/* "request (3)", on one line. */
char *ff_span_name_title(ff_span_name name);

typedef struct {
    ff_bytes start, stop;
} ff_span_prefixes;

/* Borrows them. NULL stands for the usual one. */
ff_span_prefixes ff_span_prefixes_of(const char *start, const char *stop);

typedef enum { FF_NO_SPAN, FF_SPAN_STARTS, FF_SPAN_STOPS } ff_span_edge;

/* Leaves the span's text, such as "3 request". */
ff_span_edge ff_span_take_prefix(const ff_span_prefixes *prefixes, ff_bytes *message);

/* Numbers the distinct spans of a log from 0. A zeroed value is empty. */
typedef struct {
    ff_names spellings; /* what followed a prefix; the value is the span's number */
    ff_names names;     /* clean, and without subscripts */
    ff_span_name *items;
    uint32_t count;
    size_t capacity;
} ff_spans;

void ff_spans_clear(ff_spans *spans);

/* The number of the span that `text` names, which is added if it is new. FF_NONE on failure. */
uint32_t ff_spans_add(ff_spans *spans, ff_bytes text, GError **error);

/* The number of the span that `text`, such as "3 request", names; or FF_NONE. */
uint32_t ff_spans_find(const ff_spans *spans, ff_bytes text);

#endif
