/* Everything that a command line or a library caller can ask for. */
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

    bool normalize, paired;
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

/* See option/values.h for the rest of their life. */
void ff_settings_init(ff_settings *settings);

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

#endif
