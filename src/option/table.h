/* The options. Help, the manual page, shell completions and the library all read this table. */
#ifndef FF_OPTION_TABLE_H
#define FF_OPTION_TABLE_H

#include "option/settings.h"

/* A command takes the options of some of these. */
typedef enum {
    FF_OPTIONS_OUTPUT = 1 << 0,
    FF_OPTIONS_COMMON = 1 << 1,
    FF_OPTIONS_RANGE = 1 << 2,
    FF_OPTIONS_PROFILE = 1 << 3,
    FF_OPTIONS_VIEW = 1 << 4,
    FF_OPTIONS_PICTURE = 1 << 5,
    FF_OPTIONS_FLAME = 1 << 6,
    FF_OPTIONS_ROWS = 1 << 7,
    FF_OPTIONS_TOP = 1 << 8,
    FF_OPTIONS_CALLERS = 1 << 9,
    FF_OPTIONS_DIFF = 1 << 10,
    FF_OPTIONS_BATCH = 1 << 11,
    FF_OPTIONS_TIMELINE = 1 << 12,
    FF_OPTIONS_LIBRARY = 1 << 13,
    FF_OPTIONS_SOURCES = 1 << 14,
    FF_OPTIONS_EMBED = 1 << 15,
    FF_OPTIONS_RECORD = 1 << 24,
    /* These have no options of their own, but take some from the others. */
    FF_OPTIONS_TREND = 1 << 16,
    FF_OPTIONS_FOLD = 1 << 17,
    FF_OPTIONS_LATENCY = 1 << 18,
    FF_OPTIONS_HEAP = 1 << 19,
} ff_option_group;

#define FF_READS_TREES (FF_OPTIONS_COMMON | FF_OPTIONS_RANGE | FF_OPTIONS_PROFILE | FF_OPTIONS_VIEW)
#define FF_DRAWS_TREES (FF_OPTIONS_PICTURE | FF_OPTIONS_FLAME)
#define FF_DRAWS_CHARTS (FF_OPTIONS_COMMON | FF_OPTIONS_RANGE | FF_OPTIONS_PICTURE)

typedef enum {
    FF_VALUE_FLAG,    /* bool */
    FF_VALUE_TEXT,    /* char * */
    FF_VALUE_TEXTS,   /* GStrv; the option may repeat */
    FF_VALUE_INTEGER, /* int, from `least` to `most` */
    FF_VALUE_NUMBER,  /* double, likewise */
    FF_VALUE_PERCENT, /* double, likewise; a last % is allowed */
    FF_VALUE_LIMIT,   /* the same, or after "GLOB=" one of `own_limits` */
    FF_VALUE_CHOICE,  /* int: its place among the words of `value`, "a|b|c" */
    FF_VALUE_PALETTE, /* GHashTable *, from the JSON file named */
    FF_VALUE_SIZE,    /* ff_size */
} ff_value_kind;

typedef struct {
    const char *name;
    const char *value; /* what help calls the value; NULL for a flag */
    const char *help;
    ff_option_group group;
    ff_value_kind kind;
    size_t offset;
    double least, most;
    char letter;
    unsigned also; /* the other groups that it is in */
    bool is_path;  /* so that shells complete file names */
} ff_option;

#define FF_SETTING(field) offsetof(ff_settings, field)

/* A row with no name ends it. */
extern const ff_option ff_option_table[];

const ff_option *ff_option_find(const char *name);

#endif
