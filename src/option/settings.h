/* Everything that a command line or a library caller can ask for, set by name from one table. */
#ifndef FF_OPTION_SETTINGS_H
#define FF_OPTION_SETTINGS_H

#include "import/import.h"
#include "layout/style.h"
#include "transform/view.h"

/* The settings that only `timeline` has. A zeroed value asks for the defaults. */
typedef struct {
    bool totals, timed, timed_text; /* which files to write under their usual names */
    char *start_prefix, *stop_prefix;
    char *totals_script, *timed_script; /* paths */
    ff_timeline_look look;
    bool help_script;
} ff_timeline_options;

/* What --max-growth GLOB=LIMIT sets. */
typedef struct {
    char *glob;
    double percent;
} ff_own_limit;

/* Owns every text and table in it, those of the nested structs too. */
typedef struct {
    GStrv outputs;
    char *format;
    bool quiet;

    ff_import_options import;
    char *metric; /* NULL, a name, or names between commas */
    char *count_name;
    ff_view view; /* but see ff_settings_view() */
    int by;       /* an ff_group_by */
    ff_style style;

    bool embed;
    char *source_dir;

    int limit; /* of rows; 0: all; -1: the command's default */
    int sort;
    char *function;

    bool normalize;
    double max_growth;  /* percent, or negative for no gate */
    GArray *own_limits; /* of ff_own_limit, in the order given; or NULL */

    char *out_dir, *baseline, *formats;
    bool repeats;
    int jobs; /* 0: the cores */

    char *profiler, *against;
    int runs; /* 0: the usual number */

    ff_timeline_options timeline;

    GStrv given; /* each option that was set, in order: its name, then its value or "" */
} ff_settings;

#define FF_DEFAULT_SETTINGS                                                                        \
    {                                                                                              \
        .style = FF_DEFAULT_STYLE, .limit = -1, .max_growth = -1                                   \
    }

void ff_settings_init(ff_settings *settings);
void ff_settings_clear(ff_settings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_settings, ff_settings_clear)

/* The view, with what other settings imply for it. Borrows from `settings`. */
ff_view ff_settings_view(const ff_settings *settings);

bool ff_settings_given(const ff_settings *settings, const char *option);

/* A still picture is light unless told otherwise; a page follows the browser. */
int ff_settings_page_theme(const ff_settings *settings);

static inline bool ff_settings_have_gate(const ff_settings *settings)
{
    return settings->max_growth >= 0 || settings->own_limits;
}

/* Whether damaged input is refused: under --strict, and under a gate. */
bool ff_settings_are_strict(const ff_settings *settings);

#define FF_USUAL_ROWS 20

/* How many rows a table has at most, 0 for all: --limit, or else `usual`. */
int ff_settings_rows(const ff_settings *settings, int usual);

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

/* For a flag, `value` is NULL, "true" or "false". A wrong value is FF_ERROR_USAGE. */
bool ff_settings_set(ff_settings *settings, const ff_option *option, const char *value,
                     GError **error);

#endif
