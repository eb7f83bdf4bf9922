#include "report/tree.h"

#include "base/memory.h"
#include "base/text.h"
#include "profile/short_name.h"
#include "report/pruning.h"
#include "report/rows.h"

#include <math.h>

#define BAR_CELLS 10
#define EIGHTHS 8
#define NAME_CHARACTERS 72
#define MOST_ROWS 1000000U

typedef struct {
    uint32_t node;
    size_t indent;      /* bytes of the prefix that its line keeps */
    const char *branch; /* before its name */
    const char *trunk;  /* in that place on the lines below it */
} pending;

typedef struct {
    const ff_profile *profile;
    const ff_column *weights;
    ff_pruning pruning;
    GArray *stack; /* of pending; the next is last */
    GString *prefix;
    json_t *rows;  /* for programs */
    json_t *lines; /* the same, with what people see */
} lister;

static void lister_clear(lister *l)
{
    ff_pruning_clear(&l->pruning);
    g_array_unref(l->stack);
    g_string_free(l->prefix, TRUE);
    json_decref(l->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lister, lister_clear)

static int lightest_first(const void *first, const void *second, void *data)
{
    const lister *l = data;
    uint32_t a = ((const pending *)first)->node;
    uint32_t b = ((const pending *)second)->node;
    int order = ff_descending(l->pruning.totals[b], l->pruning.totals[a]);
    return order ? order
                 : strcmp(ff_profile_frame(l->profile, b)->full,
                          ff_profile_frame(l->profile, a)->full);
}

/* An only child stands right below its caller, so that a long chain needs no width. */
static void push_children(lister *l, uint32_t parent)
{
    const ff_node *nodes = l->profile->nodes;
    guint first = l->stack->len;
    for (uint32_t child = nodes[parent].first_child; child; child = nodes[child].next_sibling) {
        pending next = {child, l->prefix->len, "├─ ", "│  "};
        if (l->pruning.fates[child] != FF_NODE_DROPPED)
            g_array_append_val(l->stack, next);
    }
    guint count = l->stack->len - first;
    if (count == 0)
        return;
    pending *last = &g_array_index(l->stack, pending, first);
    ff_sort(last, count, sizeof *last, lightest_first, l);
    last->branch = count > 1 ? "└─ " : "";
    last->trunk = count > 1 ? "   " : "";
}

static uint32_t kept_child(const lister *l, uint32_t parent)
{
    const ff_node *nodes = l->profile->nodes;
    uint32_t child = nodes[parent].first_child;
    while (l->pruning.fates[child] == FF_NODE_DROPPED)
        child = nodes[child].next_sibling;
    return child;
}

static char *bar_of(double share)
{
    static const char *const partial[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    long eighths = MAX(lround(share * BAR_CELLS * EIGHTHS), 1);
    GString *bar = g_string_new(NULL);
    for (long cell = 0; cell < eighths / EIGHTHS; cell++)
        g_string_append(bar, "█");
    return g_string_free(g_string_append(bar, partial[eighths % EIGHTHS]), FALSE);
}

/* Takes over `row`. */
static void add_row(lister *l, const pending *at, json_t *row, const char *text)
{
    int64_t total = l->pruning.totals[at->node];
    json_object_set_new(row, "depth", json_integer(l->profile->nodes[at->node].depth - 1));
    json_object_set_new(row, "total", ff_json_weight(&l->weights->metric, total));

    json_t *line = json_copy(row);
    g_autofree char *bar = bar_of(ff_share(total, l->weights->total));
    g_autofree char *outline = g_strconcat(l->prefix->str, at->branch, text, NULL);
    json_object_set_new(line, "bar", json_string(bar));
    json_object_set_new(line, "outline", json_string(outline));
    if (json_number_value(json_object_get(row, "self")) > 0)
        json_object_set(line, "own", json_object_get(row, "self"));
    json_array_append_new(l->lines, line);
    json_array_append_new(l->rows, row);
}

static char *name_of(const lister *l, uint32_t node)
{
    g_autofree char *title = ff_title_name(ff_profile_frame(l->profile, node)->full);
    return ff_text_excerpt(ff_bytes_of(title), NAME_CHARACTERS);
}

static void add_frame(lister *l, const pending *at)
{
    const ff_frame *frame = ff_profile_frame(l->profile, at->node);
    json_t *row =
        json_pack("{s:s, s:s, s:s, s:s, s:o}", "module", frame->module, "name", frame->name,
                  "full_name", frame->full, "source", ff_frame_recorded_source(frame), "self",
                  ff_json_weight(&l->weights->metric, l->weights->self[at->node]));
    g_autofree char *name = name_of(l, at->node);
    int mark = ff_pruning_mark(&l->pruning, at->node);
    g_autofree char *text =
        mark < 0 ? g_strdup(name) : g_strconcat(name, "  ← ", ff_finding_badge(mark), NULL);
    add_row(l, at, row, text);
}

/* Returns the last of the nodes that the line stands for. */
static uint32_t add_fold(lister *l, const pending *at)
{
    uint32_t last = at->node;
    int64_t count = 1;
    int64_t self = l->weights->self[last];
    for (; l->pruning.fates[kept_child(l, last)] == FF_NODE_FOLDED; count++) {
        last = kept_child(l, last);
        self += l->weights->self[last];
    }
    g_autofree char *first = name_of(l, at->node);
    g_autofree char *text =
        g_strdup_printf("%s " FF_ELLIPSIS " and %s more", first, ff_show_count(count - 1).text);
    add_row(l, at,
            json_pack("{s:I, s:o}", "folded", (json_int_t)count, "self",
                      ff_json_weight(&l->weights->metric, self)),
            text);
    return last;
}

static bool list_rows(lister *l, GError **error)
{
    push_children(l, FF_ROOT);
    while (l->stack->len) {
        if (json_array_size(l->rows) == MOST_ROWS)
            return FF_FAIL(error, FF_ERROR_LIMIT,
                           "the tree has more than %u rows, which is the limit" FF_ADVICE
                           "give a --limit, or use `flamefold fold`",
                           MOST_ROWS);
        pending at = g_array_index(l->stack, pending, l->stack->len - 1);
        g_array_set_size(l->stack, l->stack->len - 1);
        g_string_truncate(l->prefix, at.indent);
        uint32_t last = at.node;
        if (l->pruning.fates[at.node] == FF_NODE_FOLD)
            last = add_fold(l, &at);
        else
            add_frame(l, &at);
        g_string_append(l->prefix, at.trunk);
        push_children(l, last);
    }
    return true;
}

static void add_fields(ff_report *report, ff_table *table, const ff_column *weights)
{
    const ff_metric *metric = &weights->metric;
    const ff_field fields[] = {
        {NULL, "depth", {"depth"}, .kind = FF_CELL_COUNT},
        {"total", "total", {"total"}, FF_CELL_WEIGHT, .metric = *metric},
        {"%", NULL, {"total"}, FF_CELL_SHARE, .metric = *metric, .whole = weights->total},
        {"", NULL, {"bar"}, .kind = FF_CELL_WORDS},
        {"self", NULL, {"own"}, FF_CELL_SHARE, .metric = *metric, .whole = weights->total},
        {NULL, "self", {"self"}, FF_CELL_WEIGHT, .metric = *metric},
        {"function", NULL, {"outline"}, .kind = FF_CELL_WORDS},
        {NULL, "module", {"module"}, .kind = FF_CELL_NAME},
        {NULL, "name", {"name"}, .kind = FF_CELL_NAME},
        {NULL, "source", {"source"}, .kind = FF_CELL_NAME},
        {NULL, "folded", {"folded"}, .kind = FF_CELL_COUNT},
    };
    ff_report_fields(report, table, fields, G_N_ELEMENTS(fields));
}

ff_report *ff_report_tree(const ff_profile *profile, int column, int limit, GError **error)
{
    g_auto(lister) l = {.profile = profile,
                        .weights = &profile->columns[column],
                        .stack = g_array_new(FALSE, FALSE, sizeof(pending)),
                        .prefix = g_string_new(NULL),
                        .rows = json_array()};
    g_auto(ff_findings) findings = {0};
    g_autoptr(ff_report) report = ff_findings_report(profile, column, &findings, error);
    if (!report || !ff_pruning_init(&l.pruning, profile, column, &findings, limit, error))
        return NULL;
    ff_table *table = ff_report_table(report, "rows", NULL, false);
    table->preformatted = true;
    add_fields(report, table, l.weights);
    l.lines = table->rows;
    if (!list_rows(&l, error))
        return NULL;
    ff_report_set(report, "rows", json_incref(l.rows));
    ff_report_note(report, "%s",
                   profile->reversed ? "A line with no branch calls the line above it."
                                     : "A line with no branch is called by the line above it.");
    if (l.pruning.least > 1) {
        ff_report_note(report, "Calls under %s are left out; --limit 0 shows all.",
                       ff_show_share(ff_share(l.pruning.least, l.weights->total)).text);
    }
    return g_steal_pointer(&report);
}
