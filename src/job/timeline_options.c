/* Each has the name that ghc-events-analyze gives it. */
#include "job/settings.h"

#define OPTION(type, field)                                                                        \
    FF_OPTIONS_TIMELINE, .kind = FF_VALUE_##type, .offset = FF_SETTING(timeline.field)

const ff_option ff_timeline_option_table[] = {
    {"totals", NULL, "write the totals to PROG.totals.txt", OPTION(FLAG, totals)},
    {"timed", NULL, "write the picture to PROG.timed.svg", OPTION(FLAG, timed)},
    {"timed-txt", NULL, "write each bucket's shares to PROG.timed.txt", OPTION(FLAG, timed_text)},
    {"buckets", "N", "how many parts to divide the time into (1000)", OPTION(INTEGER, look.buckets),
     .least = 1, .most = FF_MAX_BUCKETS, .letter = 'b'},
    {"start", "PREFIX", "of the messages that start a user span ('START ')",
     OPTION(TEXT, start_prefix)},
    {"stop", "PREFIX", "of those that stop one ('STOP ')", OPTION(TEXT, stop_prefix)},
    {"script-totals", "FILE", "the script that chooses the rows of the totals",
     OPTION(TEXT, totals_script), .is_path = true},
    {"script-timed", "FILE", "the script for the picture and the timed text",
     OPTION(TEXT, timed_script), .is_path = true},
    {"help-script", NULL, "describe the script language", OPTION(FLAG, help_script)},
    {"ms", NULL, "label the time axis in milliseconds", OPTION(FLAG, look.milliseconds)},
    {"tick-every", "N", "a tick every N buckets, instead of at round times",
     OPTION(INTEGER, look.tick_every), .least = 1, .most = FF_MAX_BUCKETS},
    {"bucket-width", "PX", "of each bucket; the picture's width follows from it",
     OPTION(NUMBER, look.bucket_width), .least = 0.1, .most = 1000},
    {"bucket-height", "PX", "of each row, like --row-height", OPTION(NUMBER, look.bucket_height),
     .least = 1, .most = 200},
    {"border-width", "PX", "of the gap between buckets that are wide enough (0)",
     OPTION(NUMBER, look.border_width), .most = 100},
    {0},
};
