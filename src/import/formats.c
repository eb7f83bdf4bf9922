#include "import/format.h"

extern const ff_format ff_format_eventlog;
extern const ff_format ff_format_trace;
extern const ff_format ff_format_heapprofile;
extern const ff_format ff_format_pstats;
extern const ff_format ff_format_callgrind;
extern const ff_format ff_format_jfr;
extern const ff_format ff_format_bpftrace;
extern const ff_format ff_format_dtrace;
extern const ff_format ff_format_firefox;
extern const ff_format ff_format_hp;
extern const ff_format ff_format_massif;
extern const ff_format ff_format_perf_data;
extern const ff_format ff_format_embedded;
extern const ff_format ff_format_pprof;
extern const ff_format ff_format_cpuprofile;
extern const ff_format ff_format_speedscope;
extern const ff_format ff_format_ghc_json;
extern const ff_format ff_format_ghc_text;
extern const ff_format ff_format_perf;
extern const ff_format ff_format_folded;

/* Probing stops at a sure format, so GHC's come early; of the others, the looser stand later. */
const ff_format *const ff_formats[] = {
    &ff_format_eventlog,  &ff_format_ghc_text,    &ff_format_ghc_json,
    &ff_format_trace,     &ff_format_heapprofile, &ff_format_pstats,
    &ff_format_callgrind, &ff_format_jfr,         &ff_format_bpftrace,
    &ff_format_dtrace,    &ff_format_firefox,     &ff_format_hp,
    &ff_format_massif,    &ff_format_perf_data,   &ff_format_embedded,
    &ff_format_pprof,     &ff_format_cpuprofile,  &ff_format_speedscope,
    &ff_format_perf,      &ff_format_folded,      NULL,
};
