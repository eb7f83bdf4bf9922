#include "layout/trend.h"

#include "base/memory.h"
#include "base/text.h"
#include "compare/wording.h"
#include "layout/area.h"
#include "layout/palette.h"
#include "profile/short_name.h"
#include "profile/summary.h"

#include <math.h>

#define MAX_NAMED 9
#define MAX_BANDS (MAX_NAMED + 1)
#define MAX_MARKS 6
#define LEAST_COLUMN_WIDTH 2 /* px */
#define MAX_NAME_CHARACTERS 32

/* Runs are rescaled only by functions that hold this share of each. */
#define LEAST_STEADY_SHARE 0.2

typedef struct {
    const ff_trend *trend;
    ff_metric metric;
    GPtrArray *texts;

    bool *shifted; /* by function */
    bool small_ones_shifted;
    double *means; /* by function */

    uint32_t named[MAX_NAMED]; /* from the floor up: those that shifted, then the heaviest */
    size_t named_count;
    ff_area_band bands[MAX_BANDS]; /* from the top down */
    size_t band_count;

    size_t points_per_column, columns;
    const char **names;
    double *measured, *rescaled; /* by column and band */
    bool can_rescale;
} figure;

static void figure_clear(figure *f)
{
    g_ptr_array_unref(f->texts);
    g_free(f->shifted);
    g_free(f->means);
    g_free(f->names);
    g_free(f->measured);
    g_free(f->rescaled);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(figure, figure_clear)

static const char *kept(figure *f, char *text)
{
    g_ptr_array_add(f->texts, text);
    return text;
}

/* A function's place in `named`, or `named_count` if it is among the others. */
static size_t place_of(const figure *f, uint32_t function)
{
    size_t place = 0;
    while (place < f->named_count && f->named[place] != function)
        place++;
    return place;
}

static uint32_t heaviest_unnamed(const figure *f)
{
    uint32_t best = FF_NONE;
    for (uint32_t function = 0; function < f->trend->ledger->functions.count; function++) {
        double to_beat = best == FF_NONE ? 0 : f->means[best];
        if (f->means[function] > to_beat && place_of(f, function) == f->named_count)
            best = function;
    }
    return best;
}

/* What shifted lies on the floor, where a change in a band's height is easiest to see. */
static void choose_functions(figure *f)
{
    for (guint i = 0; i < f->trend->shifts->len; i++) {
        uint32_t function = ff_trend_shift(f->trend, i)->function;
        if (function == FF_NONE) {
            f->small_ones_shifted = true;
            continue;
        }
        if (!f->shifted[function] && f->named_count < MAX_MARKS)
            f->named[f->named_count++] = function;
        f->shifted[function] = true;
    }
    while (f->named_count < MAX_NAMED) {
        uint32_t function = heaviest_unnamed(f);
        if (function == FF_NONE)
            return;
        f->named[f->named_count++] = function;
    }
}

static void make_bands(figure *f, const ff_style *style)
{
    const ff_frame *functions = f->trend->ledger->functions.items;
    const char *modules[MAX_NAMED] = {NULL};
    ff_colour colours[MAX_NAMED];
    for (size_t place = 0; place < f->named_count; place++)
        modules[place] = functions[f->named[place]].module;
    ff_palette_bands(style, modules, f->named_count, colours);
    if (heaviest_unnamed(f) != FF_NONE)
        f->bands[f->band_count++] =
            (ff_area_band){.name = "other", .colour = ff_style_theme(style)->neutral};
    for (size_t place = f->named_count; place > 0; place--) {
        uint32_t function = f->named[place - 1];
        f->bands[f->band_count++] =
            (ff_area_band){.name = kept(f, ff_title_name(functions[function].full)),
                           .short_name = kept(f, ff_short_name(functions[function].name)),
                           .colour = colours[place - 1],
                           .bold = f->shifted[function]};
    }
}

/* The cost in one run of the functions that never shifted. */
static double steady_cost(const figure *f, const ff_ledger_run *run)
{
    double cost = 0;
    for (size_t i = 0; i < run->count; i++)
        if (!f->shifted[run->entries[i].function])
            cost += run->entries[i].cost;
    return cost;
}

static double usual_steady_cost(figure *f)
{
    const ff_ledger *ledger = f->trend->ledger;
    double sum = 0;
    f->can_rescale = !f->trend->exact && !f->small_ones_shifted && f->named_count > 1;
    for (size_t run = 0; run < ledger->run_count; run++) {
        double cost = steady_cost(f, &ledger->runs[run]);
        if (cost <= LEAST_STEADY_SHARE * ledger->runs[run].total)
            f->can_rescale = false;
        sum += cost;
    }
    return sum / (double)ledger->run_count;
}

static void fill_column(figure *f, size_t column, double usual)
{
    const ff_trend *trend = f->trend;
    size_t last = MIN((column + 1) * f->points_per_column, trend->points->len) - 1;
    size_t first = ff_trend_at(trend, column * f->points_per_column)->first;
    size_t end = ff_trend_at(trend, last)->end;
    double divisor = (double)(end - first) * ff_cost_of_weight(&f->metric);
    for (const ff_ledger_run *run = trend->ledger->runs + first; run < trend->ledger->runs + end;
         run++) {
        double scale = f->can_rescale ? usual / steady_cost(f, run) : 1;
        for (size_t i = 0; i < run->count; i++) {
            size_t band = f->band_count - 1 - place_of(f, run->entries[i].function);
            f->measured[column * f->band_count + band] += run->entries[i].cost / divisor;
            f->rescaled[column * f->band_count + band] += run->entries[i].cost * scale / divisor;
        }
    }
}

static bool all_start_with(const ff_trend *trend, ff_bytes start)
{
    for (guint i = 0; i < trend->points->len; i++) {
        const char *name = ff_trend_at(trend, i)->name;
        if (strncmp(name, start.data, start.length) != 0 || !name[start.length])
            return false;
    }
    return true;
}

static bool all_end_with(const ff_trend *trend, const char *ending)
{
    for (guint i = 0; i < trend->points->len; i++)
        if (!g_str_has_suffix(ff_trend_at(trend, i)->name, ending))
            return false;
    return true;
}

/* The points' names without the folders before, and the file name or extension after, that all
 * share. The array is by point. */
static bool shorten_names(figure *f, GError **error)
{
    const ff_trend *trend = f->trend;
    const char *model = ff_trend_at(trend, 0)->name;
    size_t start = 0;
    for (const char *slash = strchr(model, '/'); slash; slash = strchr(slash + 1, '/'))
        if (all_start_with(trend, ff_bytes_between(model, slash + 1)))
            start = (size_t)(slash + 1 - model);
    const char *ending = strpbrk(model + start, "/.");
    while (ending && !all_end_with(trend, ending))
        ending = strpbrk(ending + 1, "/.");
    size_t cut = ending ? strlen(ending) : 0;
    f->names = FF_NEW(const char *, trend->points->len, error);
    if (!f->names)
        return false;
    for (guint i = 0; i < trend->points->len; i++) {
        ff_bytes name = ff_bytes_of(ff_trend_at(trend, i)->name + start);
        if (name.length > cut)
            name.length -= cut;
        g_autofree char *excerpt = ff_text_excerpt(name, MAX_NAME_CHARACTERS);
        f->names[i] = kept(f, ff_text_line(excerpt));
    }
    return true;
}

static bool prepare(figure *f, const ff_style *style, GError **error)
{
    const ff_ledger *ledger = f->trend->ledger;
    f->shifted = FF_NEW(bool, ledger->functions.count, error);
    if (!f->shifted)
        return false;
    f->means = ff_ledger_means(ledger, 0, ledger->run_count, error);
    if (!f->means || !shorten_names(f, error))
        return false;
    choose_functions(f);
    make_bands(f, style);
    size_t points = f->trend->points->len;
    size_t most_columns = (size_t)MAX(style->width / LEAST_COLUMN_WIDTH, 1);
    f->points_per_column = (points + most_columns - 1) / most_columns;
    f->columns = (points + f->points_per_column - 1) / f->points_per_column;
    f->measured = g_new0(double, f->columns * f->band_count);
    f->rescaled = g_new0(double, f->columns * f->band_count);
    double usual = usual_steady_cost(f);
    for (size_t column = 0; column < f->columns; column++)
        fill_column(f, column, usual);
    return true;
}

static ff_area_mark mark_of(figure *f, const ff_shift *shift, const char *name)
{
    ff_figure change =
        ff_show_change(&f->metric, ff_weight_of_cost(&f->metric, shift->after - shift->before));
    char *text =
        shift->creeps
            ? g_strdup_printf("%s crept %s by %s", name, change.text, f->names[shift->until])
            : g_strdup_printf("%s %s at %s", name, change.text, f->names[shift->at]);
    return (ff_area_mark){.x = (int64_t)(shift->until / f->points_per_column),
                          .text = kept(f, text)};
}

static size_t make_marks(figure *f, ff_area_mark marks[MAX_MARKS])
{
    size_t count = MIN(f->trend->shifts->len, MAX_MARKS);
    for (size_t i = 0; i < count; i++) {
        const ff_shift *shift = ff_trend_shift(f->trend, i);
        g_autofree char *brief = ff_short_name(ff_shift_frame(f->trend, shift)->name);
        g_autofree char *name = ff_text_excerpt(ff_bytes_of(brief), MAX_NAME_CHARACTERS);
        marks[i] = mark_of(f, shift, name);
        marks[i].bold = i == 0;
    }
    return count;
}

static void draw_chart(figure *f, ff_page *page)
{
    ff_area_mark marks[MAX_MARKS + 1];
    size_t mark_count = make_marks(f, marks);
    size_t total_marks = 0;
    if (f->trend->total.at)
        marks[mark_count + total_marks++] = mark_of(f, &f->trend->total, "all");
    ff_area_plot plots[] = {
        {"With the machine's speed taken out", f->columns, .values = f->rescaled, .marks = marks,
         .mark_count = mark_count},
        {"As measured", f->columns, .values = f->measured, .marks = marks + mark_count,
         .mark_count = total_marks},
    };
    if (!f->can_rescale)
        plots[0] = (ff_area_plot){.count = f->columns,
                                  .values = f->measured,
                                  .marks = marks,
                                  .mark_count = mark_count + total_marks};
    g_autofree const char **names = g_new(const char *, f->columns);
    for (size_t column = 0; column < f->columns; column++)
        names[column] = f->names[column * f->points_per_column];
    ff_area_chart chart = {.metric = f->metric,
                           .bands = f->bands,
                           .band_count = f->band_count,
                           .names = names,
                           .plots = plots,
                           .plot_count = f->can_rescale ? 2 : 1};
    ff_area_draw(page, &chart);
}

static void describe(const figure *f, ff_heading *heading)
{
    const ff_trend *trend = f->trend;
    heading->summary = ff_trend_summary(trend);
    heading->lead = ff_trend_calm(trend);
    if (trend->shifts->len) {
        const ff_shift *largest = ff_trend_shift(trend, 0);
        g_autofree char *words = ff_shift_words(trend, largest);
        heading->lead = g_strdup("The self cost of");
        heading->lead_name = ff_title_name(ff_shift_frame(trend, largest)->full);
        heading->lead_detail = ff_text_line(words);
    }
    g_autofree char *total = ff_trend_total_words(trend);
    if (total)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, "%s", total);
    if (f->metric.estimated)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, FF_ESTIMATE_CAVEAT);
}

static char *footnote_of(const figure *f)
{
    GString *footnote = g_string_new("Height is self cost.");
    if (f->can_rescale)
        g_string_append(footnote, " In the upper chart each run is scaled until the functions that "
                                  "never changed cost the same.");
    if (f->points_per_column > 1)
        g_string_append_printf(footnote, " A column is the mean of %zu inputs.",
                               f->points_per_column);
    if (f->trend->shifts->len > MAX_MARKS)
        g_string_append_printf(footnote, " The largest %d of %u changes are marked.", MAX_MARKS,
                               f->trend->shifts->len);
    return g_string_free(footnote, FALSE);
}

ff_scene *ff_layout_trend(const ff_trend *trend, const ff_run *run, const ff_notices *notices,
                          int column, const ff_style *style, ff_measurer *measurer, GError **error)
{
    g_auto(figure)
        f = {trend, ff_trend_metric(trend), .texts = g_ptr_array_new_with_free_func(g_free)};
    if (!prepare(&f, style, error))
        return NULL;
    g_autofree char *title = ff_run_title(run);
    g_auto(ff_heading) heading = {0};
    ff_heading_init(&heading, style, title, NULL, notices, column);
    describe(&f, &heading);
    g_auto(ff_page) page = {0};
    ff_page_begin(&page, style, measurer);
    ff_page_heading(&page, &heading);
    draw_chart(&f, &page);
    g_autofree char *footnote = footnote_of(&f);
    return ff_page_finish(&page, footnote, error);
}
