/* Which samples --from, --to, --window and --label keep. Only the sink uses this. */
#ifndef FF_IMPORT_SELECTION_H
#define FF_IMPORT_SELECTION_H

#include "base/names.h"
#include "import/options.h"
#include "profile/profile.h"

/* In ns. It holds its start but not its end, so neighbours share no sample. */
typedef struct {
    int64_t start, end;
} ff_period;

/* The times that are wanted. A zeroed value wants them all. */
typedef struct {
    ff_period *periods; /* in order, and apart */
    size_t count;
    int64_t latest; /* of the times asked about */
    bool met;       /* some time asked about was wanted */
} ff_time_filter;

/* From --from and --to as durations since the first sample. */
bool ff_time_filter_parse(ff_time_filter *filter, const ff_import_options *options, GError **error);
bool ff_time_filter_set(ff_time_filter *filter, const ff_period *periods, size_t count,
                        GError **error);
bool ff_time_filter_holds(ff_time_filter *filter, int64_t time);

/* The first wanted part of `whole`, which is empty if there is none. */
ff_period ff_time_filter_clip(ff_time_filter *filter, ff_period whole);

/* After ff_time_filter_parse(): names the range in the caption, or fails if nothing was in it. */
bool ff_time_filter_finish(const ff_time_filter *filter, ff_profile *profile, GError **error);
void ff_time_filter_clear(ff_time_filter *filter);

typedef struct {
    ff_bytes key, value;
} ff_sample_label;

#define FF_MAX_LABELS_ASKED 64U
#define FF_MAX_LABELS_LISTED 1000U

/* A sample is wanted if, for each key that was asked for, it has one of the values asked for. */
typedef struct {
    GStrv asked;    /* borrowed; NULL wants every sample */
    uint64_t needs; /* a bit for each key: that of its first place in `asked` */
    ff_names seen;  /* KEY=VALUE */
} ff_label_filter;

bool ff_label_filter_init(ff_label_filter *filter, GStrv asked, GError **error);

/* Notes that the label exists, and adds to `meets` the bit of the key that it satisfies. */
bool ff_label_filter_see(ff_label_filter *filter, ff_sample_label label, uint64_t *meets,
                         GError **error);

/* Lists the labels in the profile's run, and names those asked for in the caption. With `met`
 * false it fails, and says which there are. */
bool ff_label_filter_finish(const ff_label_filter *filter, bool met, ff_profile *profile,
                            GError **error);
void ff_label_filter_clear(ff_label_filter *filter);

#endif
