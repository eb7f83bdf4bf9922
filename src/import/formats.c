#include "import/format.h"

extern const ff_format ff_format_eventlog;
extern const ff_format ff_format_ghc_json;
extern const ff_format ff_format_ghc_text;
extern const ff_format ff_format_cpuprofile;
extern const ff_format ff_format_speedscope;
extern const ff_format ff_format_pprof;
extern const ff_format ff_format_perf;
extern const ff_format ff_format_folded;

/* The looser a format's signature, the later it stands. */
const ff_format *const ff_formats[] = {
    &ff_format_eventlog,   &ff_format_pprof,    &ff_format_cpuprofile,
    &ff_format_speedscope, &ff_format_ghc_json, &ff_format_ghc_text,
    &ff_format_perf,       &ff_format_folded,   NULL,
};
