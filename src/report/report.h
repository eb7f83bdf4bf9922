/* The one table model. A report is a JSON document, plus a description of which of its rows and
 * fields make tables for the other formats. */
#ifndef FF_REPORT_REPORT_H
#define FF_REPORT_REPORT_H

#include "base/json.h"
#include "base/notices.h"

typedef enum {
    FF_CELL_WORDS,  /* our own text */
    FF_CELL_NAME,   /* users' text, or a list of it; shortened if the terminal is narrow */
    FF_CELL_COUNT,  /* a plain number */
    FF_CELL_WEIGHT, /* of `metric` */
    FF_CELL_SHARE,  /* a weight as a part of `whole`, or if that is 0 a fraction */
    FF_CELL_CHANGE, /* a signed weight */
    FF_CELL_POINTS, /* a signed fraction, in percentage points */
} ff_cell_kind;

#define FF_PATH_LENGTH 3

typedef struct {
    const char *heading;              /* for people; NULL keeps it out of text and Markdown */
    const char *key;                  /* for CSV; NULL keeps it out of that */
    const char *path[FF_PATH_LENGTH]; /* keys that lead from a row to the value */
    ff_cell_kind kind;
    bool optional; /* left out if the terminal is too narrow, the last first */
    ff_metric metric;
    int64_t whole;
    bool is_symbol;   /* a full name, which people see demangled */
    bool is_source;   /* a location or a list of them, which Markdown can link */
    bool is_unbroken; /* in Markdown, its blanks are no-break spaces */
} ff_field;

typedef struct {
    const char *title; /* for people, or NULL */
    const char *key;   /* tells its rows from other tables' in CSV */
    json_t *rows;
    GArray *fields;         /* of ff_field; at least one has a heading */
    bool preformatted;      /* its spaces matter, so Markdown has it as text in a fence */
    const char *source;     /* the location that the table is about, or NULL */
    const char *source_url; /* the pattern that links locations, or NULL */
} ff_table;

typedef struct {
    const char *label; /* or NULL for a sentence */
    const char *text;
    /* NULL, or the text for a terminal: one line to paste into a shell, with whole paths. */
    const char *with_command;
} ff_fact;

typedef struct {
    json_t *document;
    GArray *facts;     /* of ff_fact; for people, above the tables */
    GPtrArray *tables; /* of ff_table */
    GArray *notes;     /* of ff_fact; for people, below them */
    GStringChunk *texts;
} ff_report;

/* The document starts with "schema" and with the "warnings" among `notices`. All of `notices`, as
 * they read for `column`, become the notes. */
ff_report *ff_report_new(const ff_notices *notices, int column);
void ff_report_free(ff_report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_report, ff_report_free)

/* Appends the facts and rows of a report that has the same tables. */
void ff_report_extend(ff_report *report, const ff_report *more);

/* Takes over `value`. */
void ff_report_set(ff_report *report, const char *key, json_t *value);

/* Sets "metric", "unit", "estimated" and, for time, "unit_ns". */
void ff_report_describe_metric(json_t *object, const ff_metric *metric);

/* Texts are copied by all of these. A fact with no text is dropped. */
void ff_report_fact(ff_report *report, const char *label, const char *text);
void ff_report_note(ff_report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A note that offers a command to run: "SUBJECT: COMMAND". `brief` is the command with no folders,
 * for the formats that get published. */
void ff_report_command(ff_report *report, const char *subject, const char *command,
                       const char *brief);

/* Adds a table with no rows. If `in_document`, they are the document's array under `key`. */
ff_table *ff_report_table(ff_report *report, const char *key, const char *title, bool in_document);
void ff_report_field(ff_report *report, ff_table *table, ff_field field);
void ff_report_fields(ff_report *report, ff_table *table, const ff_field *fields, size_t count);

/* Has Markdown link locations by `pattern`, which is borrowed and may be NULL. */
void ff_report_link_sources(ff_report *report, const char *pattern);

/* NULL if the row has no such value. */
const json_t *ff_field_value(const ff_field *field, const json_t *row);

/* The value as people read it, on one line. */
char *ff_field_text(const ff_field *field, const json_t *row);

static inline bool ff_field_is_text(const ff_field *field)
{
    return field->kind == FF_CELL_WORDS || field->kind == FF_CELL_NAME;
}

/* A zeroed value is no terminal: nothing is shortened or coloured. */
typedef struct {
    int columns;
    bool colour;
    bool (*has_shown)(const char *warning); /* or NULL: such a note is not repeated */
} ff_terminal;

void ff_report_write_text(const ff_report *report, ff_terminal terminal, ff_output *output);
void ff_table_write_rows(const ff_table *table, ff_terminal terminal, ff_output *output);
void ff_report_write_csv(const ff_report *report, ff_output *output);
void ff_report_write_markdown(const ff_report *report, ff_output *output);
void ff_table_write_markdown(const ff_table *table, ff_output *output);
void ff_markdown_write_facts(const GArray *facts, ff_output *output);

/* A location, linked by `url_pattern` unless that is NULL. */
void ff_markdown_write_source(const char *source, const char *url_pattern, ff_output *output);

/* `lines` ends in a newline. */
void ff_markdown_write_fenced(const char *language, const char *lines, ff_output *output);

/* Text that Markdown shows as it stands, also in a table: as code, or as prose. */
char *ff_markdown_code(const char *text);
char *ff_markdown_prose(const char *text);

#endif
