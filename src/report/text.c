/* Reports for a terminal or a plain file. */
#include "base/text.h"
#include "profile/short_name.h"
#include "report/report.h"

#define GAP 2

/* In a terminal's cells: how far names are cut before optional columns go, and how far at most. */
#define SHORT_NAME 24
#define SHORTEST_NAME 10

/* In a file no name is cut. The few that are longer than this push their row along. */
#define WIDEST_PADDED_NAME 60

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define RED "\033[31m"
#define BLUE "\033[34m"
#define PLAIN "\033[0m"

typedef struct {
    const ff_field *field;
    GPtrArray *cells; /* the heading, then one for each row */
    size_t width;     /* 0 if left out */
} column;

static void column_clear(void *data)
{
    g_ptr_array_unref(((column *)data)->cells);
}

static GArray *measure_columns(const ff_table *table)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(column));
    g_array_set_clear_func(columns, column_clear);
    for (guint i = 0; i < table->fields->len; i++) {
        const ff_field *field = &g_array_index(table->fields, ff_field, i);
        if (!field->heading)
            continue;
        column c = {field, g_ptr_array_new_with_free_func(g_free), 0};
        g_ptr_array_add(c.cells, g_strdup(field->heading));
        for (size_t row = 0; row < json_array_size(table->rows); row++) {
            g_ptr_array_add(c.cells, ff_field_text(field, json_array_get(table->rows, row)));
            c.width = MAX(c.width, ff_text_columns(c.cells->pdata[row + 1]));
        }
        c.width = c.width ? MAX(c.width, ff_text_columns(field->heading)) : 0;
        g_array_append_val(columns, c);
    }
    return columns;
}

/* With no name wider than `cap`. */
static size_t table_width(const GArray *columns, size_t cap)
{
    size_t width = 0;
    for (guint i = 0; i < columns->len; i++) {
        const column *c = &g_array_index(columns, column, i);
        if (c->width)
            width += (c->field->kind == FF_CELL_NAME ? MIN(c->width, cap) : c->width) + GAP;
    }
    return width ? width - GAP : 0;
}

/* Long names are shortened a little, then optional columns go, then names are shortened more. */
static void fit_columns(GArray *columns, size_t room)
{
    for (guint i = columns->len; i-- > 0 && table_width(columns, SHORT_NAME) > room;)
        if (g_array_index(columns, column, i).field->optional)
            g_array_index(columns, column, i).width = 0;
    size_t cap = MAX(room, SHORTEST_NAME);
    while (cap > SHORTEST_NAME && table_width(columns, cap) > room)
        cap--;
    for (guint i = 0; i < columns->len; i++) {
        column *c = &g_array_index(columns, column, i);
        c->width = c->field->kind == FF_CELL_NAME ? MIN(c->width, cap) : c->width;
    }
}

/* The end of a qualified name or a path says more than its start. */
static char *ending_of(const char *whole, size_t width)
{
    g_autofree char *brief = ff_text_columns(whole) > width ? ff_short_name(whole) : NULL;
    const char *text = brief ? brief : whole;
    size_t columns = ff_text_columns(text);
    if (columns <= width)
        return g_strdup(text);
    while (*text && (columns >= width || g_unichar_iszerowidth(g_utf8_get_char(text)))) {
        char character[8] = "";
        g_utf8_strncpy(character, text, 1);
        columns -= ff_text_columns(character);
        text = g_utf8_next_char(text);
    }
    return g_strconcat(FF_ELLIPSIS, text, NULL);
}

static const char *colour_of(const column *c, guint row, const char *text)
{
    bool is_change = c->field->kind == FF_CELL_CHANGE || c->field->kind == FF_CELL_POINTS;
    if (row == 0)
        return BOLD;
    if (is_change && !ff_is_digit(text[0]))
        return text[0] == '+' ? RED : BLUE;
    return c->field->optional ? FAINT : NULL;
}

static void append_cell(GString *line, const column *c, guint row, ff_terminal terminal)
{
    g_autofree char *text = ending_of(c->cells->pdata[row], c->width);
    const char *colour = terminal.colour && text[0] ? colour_of(c, row, text) : NULL;
    size_t width = terminal.columns ? c->width : MIN(c->width, WIDEST_PADDED_NAME);
    int padding = (int)(width - MIN(width, ff_text_columns(text)));
    bool left = ff_field_is_text(c->field);
    g_string_append_printf(line, "%*s%s%s%s%*s", left ? 0 : padding, "", colour ? colour : "", text,
                           colour ? PLAIN : "", GAP + (left ? padding : 0), "");
}

/* The columns to write side by side: the first, and those from `*next` on, which it moves past.
 * A table that is too wide is split only if its first column names the rows in each part. */
static GPtrArray *take_columns(GArray *columns, guint *next, ff_terminal terminal)
{
    column *first = &g_array_index(columns, column, 0);
    bool may_split = terminal.columns && first->field->kind == FF_CELL_NAME;
    GPtrArray *taken = g_ptr_array_new();
    if (first->width)
        g_ptr_array_add(taken, first);
    size_t width = first->width;
    for (; *next < columns->len; ++*next) {
        column *c = &g_array_index(columns, column, *next);
        if (c->width == 0)
            continue;
        width += GAP + c->width;
        if (may_split && taken->len > 1 && width > (size_t)terminal.columns)
            break;
        g_ptr_array_add(taken, c);
    }
    return taken;
}

static void write_columns(const GPtrArray *columns, size_t rows, ff_terminal terminal,
                          ff_output *output)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint row = 0; row <= rows; row++) {
        g_string_truncate(line, 0);
        for (guint i = 0; i < columns->len; i++)
            append_cell(line, columns->pdata[i], row, terminal);
        ff_output_printf(output, "%s\n", g_strchomp(line->str));
    }
}

void ff_table_write_rows(const ff_table *table, ff_terminal terminal, ff_output *output)
{
    if (json_array_size(table->rows) == 0) {
        ff_output_text(output, "(none)\n");
        return;
    }
    g_autoptr(GArray) columns = measure_columns(table);
    if (terminal.columns)
        fit_columns(columns, (size_t)terminal.columns);
    for (guint next = 1;;) {
        g_autoptr(GPtrArray) part = take_columns(columns, &next, terminal);
        write_columns(part, json_array_size(table->rows), terminal, output);
        if (next == columns->len)
            return;
        ff_output_text(output, "\n");
    }
}

static void write_table(const ff_table *table, ff_terminal terminal, ff_output *output)
{
    if (table->title)
        ff_output_printf(output, "%s%s%s\n", terminal.colour ? BOLD : "", table->title,
                         terminal.colour ? PLAIN : "");
    if (table->source)
        ff_output_printf(output, "%s\n", table->source);
    ff_table_write_rows(table, terminal, output);
}

/* Breaks at spaces, and indents the later lines by `indent`, where the first one already stands. */
static void write_wrapped(const char *text, size_t indent, ff_terminal terminal, ff_output *output)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    size_t at = indent;
    for (size_t i = 0; words[i]; i++) {
        size_t width = ff_text_columns(words[i]);
        bool wrap = i > 0 && terminal.columns && at + 1 + width > (size_t)terminal.columns;
        if (wrap)
            ff_output_printf(output, "\n%*s", (int)indent, "");
        ff_output_printf(output, "%s%s", i > 0 && !wrap ? " " : "", words[i]);
        at = (wrap ? indent : at + (i > 0)) + width;
    }
    ff_output_text(output, "\n");
}

static void write_facts(const GArray *facts, ff_terminal terminal, ff_output *output)
{
    size_t indent = 0;
    for (guint i = 0; i < facts->len; i++)
        if (g_array_index(facts, ff_fact, i).label)
            indent = MAX(indent, strlen(g_array_index(facts, ff_fact, i).label) + GAP);
    for (guint i = 0; i < facts->len; i++) {
        const ff_fact *fact = &g_array_index(facts, ff_fact, i);
        if (fact->label)
            ff_output_printf(output, "%-*s", (int)indent, fact->label);
        if (fact->with_command)
            ff_output_printf(output, "%s\n", fact->with_command);
        else
            write_wrapped(fact->text, fact->label ? indent : 0, terminal, output);
    }
}

static GArray *new_notes(const ff_report *report, ff_terminal terminal)
{
    GArray *notes = g_array_new(FALSE, FALSE, sizeof(ff_fact));
    for (guint i = 0; i < report->notes->len; i++) {
        const ff_fact *note = &g_array_index(report->notes, ff_fact, i);
        if (!terminal.has_shown || !terminal.has_shown(note->text))
            g_array_append_val(notes, *note);
    }
    return notes;
}

void ff_report_write_text(const ff_report *report, ff_terminal terminal, ff_output *output)
{
    write_facts(report->facts, terminal, output);
    for (guint i = 0; i < report->tables->len; i++) {
        if (i > 0 || report->facts->len)
            ff_output_text(output, "\n");
        write_table(report->tables->pdata[i], terminal, output);
    }
    g_autoptr(GArray) notes = new_notes(report, terminal);
    if (notes->len)
        ff_output_text(output, "\n");
    write_facts(notes, terminal, output);
}
