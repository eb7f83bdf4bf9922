#include "report/annotate.h"

#include "base/memory.h"
#include "base/text.h"
#include "profile/pattern.h"
#include "profile/short_name.h"
#include "report/rows.h"

/* Lines shown around those that have a cost, where the function's extent is unknown or long. */
#define CONTEXT 2U
#define LONGEST_WHOLE 30U
#define LINE_CHARACTERS 200

/* What each line of the source costs. A frame stands on its sampled line, or else on the first
 * line of its definition, as GHC's cost centres do. */
typedef struct {
    ff_groups groups; /* by file and line */
    ff_cost *costs;
} line_costs;

static char *key_of(ff_bytes file, uint32_t line)
{
    return g_strdup_printf("%.*s:%u", (int)file.length, file.data, line);
}

static bool line_costs_init(line_costs *lines, const ff_profile *profile, int column,
                            GError **error)
{
    *lines = (line_costs){.groups.of_frame = FF_NEW(uint32_t, profile->frames.count, error)};
    if (!lines->groups.of_frame)
        return false;
    for (uint32_t i = 0; i < profile->frames.count; i++) {
        const ff_frame *frame = &profile->frames.items[i];
        g_autofree char *key = key_of(ff_frame_recorded_file(frame), ff_frame_line(frame));
        lines->groups.of_frame[i] = ff_names_add(&lines->groups.keys, ff_bytes_of(key), error);
        if (lines->groups.of_frame[i] == FF_NONE)
            return false;
    }
    lines->costs = ff_group_costs(&lines->groups, profile, column, error);
    return lines->costs != NULL;
}

static void line_costs_clear(line_costs *lines)
{
    ff_groups_clear(&lines->groups);
    g_free(lines->costs);
}

/* Zero for a line that no frame stands on. */
static ff_cost line_cost(const line_costs *lines, ff_bytes file, uint32_t line)
{
    g_autofree char *key = key_of(file, line);
    uint32_t group = ff_names_find(&lines->groups.keys, ff_bytes_of(key));
    return group == FF_NONE ? (ff_cost){0} : lines->costs[group];
}

/* One definition of a function. */
typedef struct {
    const ff_frame *frame;
    uint32_t first, last; /* lines */
    uint32_t last_own;    /* the last that is sure to be the function's */
} excerpt;

typedef struct {
    const ff_profile *profile;
    int column;
    const ff_annotation *annotation;
    ff_functions functions;
    line_costs line_costs;
    ff_report *report;
    json_t *rows;
} annotator;

static void annotator_clear(annotator *a)
{
    ff_functions_clear(&a->functions);
    line_costs_clear(&a->line_costs);
    ff_report_free(a->report);
    json_decref(a->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(annotator, annotator_clear)

static void widen(excerpt *e, const ff_frame *frame)
{
    uint32_t line = ff_frame_line(frame);
    uint32_t defined = frame->location.line;
    uint32_t first = defined ? MIN(defined, line) : line - MIN(line - 1, CONTEXT);
    uint32_t last = frame->location.end_line ? frame->location.end_line : line + CONTEXT;
    e->first = MIN(e->first, first);
    e->last_own = MAX(e->last_own, line);
    e->last = MAX(e->last, MAX(last, line));
}

/* Where only the function's start is known, the lines after its last sample may be another's. */
static void stop_at_next_function(const annotator *a, excerpt *e)
{
    const ff_frames *frames = &a->profile->frames;
    for (uint32_t i = 0; !e->frame->location.end_line && i < frames->count; i++) {
        const ff_frame *other = &frames->items[i];
        uint32_t line = other->location.line;
        if (line > e->last_own && line <= e->last &&
            ff_bytes_equal(ff_frame_recorded_file(other), ff_frame_recorded_file(e->frame)))
            e->last = line - 1;
    }
}

static int compare_excerpts(const void *first, const void *second)
{
    const excerpt *a = first;
    const excerpt *b = second;
    return a->first != b->first ? ff_descending(b->first, a->first)
                                : strcmp(a->frame->source, b->frame->source);
}

static GArray *excerpts_of(const annotator *a, uint32_t group)
{
    GArray *excerpts = g_array_new(FALSE, FALSE, sizeof(excerpt));
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = a->functions.groups.keys.items[group].value; i != FF_NONE;
         i = a->functions.next_frame[i]) {
        const ff_frame *frame = &a->profile->frames.items[i];
        if (ff_frame_line(frame) == 0 || ff_frame_line(frame) > G_MAXINT)
            continue;
        if (!g_hash_table_contains(places, frame->source)) {
            excerpt fresh = {frame, .first = UINT32_MAX};
            g_hash_table_insert(places, (char *)frame->source, GUINT_TO_POINTER(excerpts->len));
            g_array_append_val(excerpts, fresh);
        }
        widen(&g_array_index(excerpts, excerpt,
                             GPOINTER_TO_UINT(g_hash_table_lookup(places, frame->source))),
              frame);
    }
    for (guint i = 0; i < excerpts->len; i++)
        stop_at_next_function(a, &g_array_index(excerpts, excerpt, i));
    g_array_sort(excerpts, compare_excerpts);
    return excerpts;
}

static bool is_worth_showing(const annotator *a, const excerpt *e, uint32_t line)
{
    if (e->last - e->first < LONGEST_WHOLE || line == e->first)
        return true;
    for (uint32_t near = line - MIN(line - 1, CONTEXT); near <= line + CONTEXT; near++)
        if (line_cost(&a->line_costs, ff_frame_recorded_file(e->frame), near).total)
            return true;
    return false;
}

static char *name_of(const ff_frame *frame)
{
    g_autofree char *full = ff_full_name_without_line(frame);
    return ff_title_name(full);
}

static ff_table *add_table(annotator *a, uint32_t group, const excerpt *e, const char *file)
{
    const ff_column *weights = &a->profile->columns[a->column];
    const ff_metric *metric = &weights->metric;
    ff_cost cost = a->functions.costs[a->column][group];
    g_autofree char *name = name_of(e->frame);
    g_autofree char *title =
        g_strdup_printf("%s: blame %s, self %s (%s), total %s (%s)", name,
                        ff_show_share(ff_share(a->functions.blame[group], weights->total)).text,
                        ff_show_amount(metric, cost.self).text,
                        ff_show_share(ff_share(cost.self, weights->total)).text,
                        ff_show_amount(metric, cost.total).text,
                        ff_show_share(ff_share(cost.total, weights->total)).text);
    g_autofree char *source = g_strdup_printf("%s:%u", file, e->first);
    ff_table *table = ff_report_table(a->report, "lines", title, false);
    table->preformatted = true;
    table->source = g_string_chunk_insert(a->report->texts, source);
    const ff_field fields[] = {
        {NULL, "function", {"function"}, .kind = FF_CELL_NAME},
        {"self", "self", {"self"}, FF_CELL_WEIGHT, .metric = *metric},
        {"total", "total", {"total"}, FF_CELL_WEIGHT, .metric = *metric},
        {"%", NULL, {"total"}, FF_CELL_SHARE, .metric = *metric, .whole = weights->total},
        {NULL, "file", {"file"}, .kind = FF_CELL_NAME},
        {"line", NULL, {"number"}, .kind = FF_CELL_WORDS},
        {NULL, "line", {"line"}, .kind = FF_CELL_COUNT},
        {"", "text", {"text"}, .kind = FF_CELL_WORDS},
    };
    ff_report_fields(a->report, table, fields, G_N_ELEMENTS(fields));
    return table;
}

/* Adds one line to the function's list, for programs, and to the table, for people. */
static void add_line(const annotator *a, const excerpt *e, json_t *line, json_t *list,
                     ff_table *table)
{
    const ff_metric *metric = &a->profile->columns[a->column].metric;
    uint32_t number = (uint32_t)json_integer_value(json_object_get(line, "line"));
    ff_cost cost = line_cost(&a->line_costs, ff_frame_recorded_file(e->frame), number);
    json_t *shown = json_copy(line);
    json_object_set_new(shown, "function", json_string(e->frame->name));
    json_object_set_new(shown, "number", json_sprintf("%4u", number));
    if (cost.total)
        json_object_update_new(shown, ff_row_cost(metric, cost));
    json_array_append_new(table->rows, shown);
    json_object_update_new(line, ff_row_cost(metric, cost));
    json_array_append_new(list, line);
}

static void note_missing(annotator *a, const ff_frame *frame, const char *why)
{
    g_autofree char *name = name_of(frame);
    ff_report_note(a->report, "No source for %s: %s.", name, why);
}

static size_t indent_of(const char *line)
{
    return strspn(line, " \t");
}

/* Some profiles give only where a function starts, and not the lines from which it calls. Its body
 * is then what is indented under that. */
static void take_in_body(excerpt *e, const GPtrArray *texts)
{
    const ff_location *defined = &e->frame->location;
    if (defined->line == 0 || defined->line > texts->len || defined->end_line)
        return;
    size_t indent = indent_of(texts->pdata[defined->line - 1]);
    for (uint32_t line = defined->line + 1; line <= MIN(texts->len, e->first + LONGEST_WHOLE - 1);
         line++) {
        const char *text = texts->pdata[line - 1];
        if (text[indent_of(text)] == '\0')
            continue;
        if (indent_of(text) <= indent)
            return;
        e->last = MAX(e->last, line);
    }
}

static bool add_excerpt(annotator *a, uint32_t group, excerpt *e, json_t *list, GError **error)
{
    ff_bytes file = e->frame->location.file;
    g_autofree char *found = NULL;
    g_autoptr(GError) problem = NULL;
    ff_source_file source = {ff_frame_recorded_file(e->frame), file,
                             ff_frame_is_own(&a->profile->frames, e->frame)};
    g_autoptr(GPtrArray) texts = a->annotation->read(source, &found, a->annotation->data, &problem);
    if (texts && e->first > texts->len)
        ff_set_error(&problem, FF_ERROR_NOTHING,
                     "it has no line %u, so it has changed since the run", e->first);
    if (g_error_matches(problem, FF_ERROR, FF_ERROR_LIMIT))
        return ff_fail_with(error, problem);
    if (!texts || problem) {
        g_prefix_error(&problem, "%.*s: ", (int)file.length, file.data);
        g_autofree char *why = ff_error_text(problem);
        note_missing(a, e->frame, why);
        return true;
    }
    take_in_body(e, texts);
    ff_table *table = add_table(a, group, e, found);
    for (uint32_t number = e->first; number <= MIN(e->last, texts->len); number++) {
        if (!is_worth_showing(a, e, number))
            continue;
        g_autofree char *text =
            ff_text_excerpt(ff_bytes_of(texts->pdata[number - 1]), LINE_CHARACTERS);
        add_line(
            a, e,
            json_pack("{s:s, s:I, s:s}", "file", found, "line", (json_int_t)number, "text", text),
            list, table);
    }
    return true;
}

static bool add_function(annotator *a, uint32_t group, GError **error)
{
    const ff_frame *frame = ff_group_frame(&a->functions.groups, a->profile, group);
    json_t *row = ff_row_with_costs(&a->functions, group, a->functions.costs, a->column);
    g_autoptr(json_t) list = json_array();
    g_autofree char *full = ff_full_name_without_line(frame);
    json_object_set_new(row, "full_name", json_string(full));
    json_object_set(row, "lines", list);
    json_array_append_new(a->rows, row);
    g_autoptr(GArray) excerpts = excerpts_of(a, group);
    if (excerpts->len == 0)
        note_missing(a, frame, "the profile gives no line for it");
    for (guint i = 0; i < excerpts->len; i++)
        if (!add_excerpt(a, group, &g_array_index(excerpts, excerpt, i), list, error))
            return false;
    return true;
}

static int most_blamed_first(const void *first, const void *second, void *data)
{
    const annotator *a = data;
    uint32_t one = *(const uint32_t *)first;
    uint32_t other = *(const uint32_t *)second;
    const int64_t *blame = a->functions.blame;
    int order = ff_descending(blame[one], blame[other]);
    return order ? order : ff_functions_compare(&a->functions, one, other);
}

static bool add_functions(annotator *a, GError **error)
{
    const ff_groups *groups = &a->functions.groups;
    const bool *chosen = a->annotation->chosen;
    g_autofree uint32_t *order = FF_NEW(uint32_t, groups->keys.count, error);
    if (!order)
        return false;
    size_t count = 0;
    for (uint32_t group = 0; group < groups->keys.count; group++)
        if (chosen ? chosen[groups->keys.items[group].value] : a->functions.blame[group] > 0)
            order[count++] = group;
    ff_sort(order, count, sizeof *order, most_blamed_first, a);
    size_t limit = (size_t)a->annotation->limit;
    for (size_t i = 0; i < count && (limit == 0 || i < limit); i++)
        if (!add_function(a, order[i], error))
            return false;
    return true;
}

ff_report *ff_report_annotate(const ff_profile *profile, int column,
                              const ff_annotation *annotation, GError **error)
{
    g_auto(ff_findings) findings = {0};
    g_auto(annotator) a = {.profile = profile,
                           .column = column,
                           .annotation = annotation,
                           .report = ff_findings_report(profile, column, &findings, error),
                           .rows = json_array()};
    if (!a.report || !ff_functions_init(&a.functions, profile, FF_BY_FUNCTION, error) ||
        !ff_functions_blame(&a.functions, column, error) ||
        !line_costs_init(&a.line_costs, profile, column, error) || !add_functions(&a, error))
        return NULL;
    ff_report_set(a.report, "rows", json_incref(a.rows));
    return g_steal_pointer(&a.report);
}
