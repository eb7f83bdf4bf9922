/* A part of a run. Times are in ns since the runtime started. */
#ifndef FF_TIMELINE_STRETCH_H
#define FF_TIMELINE_STRETCH_H

#include <stdint.h>

/* 36 years. A later time is damage, and no difference of two times overflows. */
#define FF_MAX_TIME ((int64_t)1 << 60)

typedef struct {
    int64_t start, end;
    uint32_t number; /* which of the log's windows it is, also if --from leaves out earlier ones */
} ff_stretch;

#endif
