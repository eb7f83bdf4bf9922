#include "kind/trend/arrange.h"

#include "base/text.h"
#include "compare/findings.h"
#include "compare/wording.h"
#include "kind/trend/bands.h"
#include "layout/area.h"
#include "layout/palette.h"
#include "profile/short_name.h"
#include "profile/summary.h"

#define MAX_MARKS 6
#define MAX_MARK_CHARACTERS 32

/* Beside bands that changed, the others fade this far into the background. */
#define UNCHANGED_WASH 0.6

#define MAX_CHARACTERS 32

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

/* The points' names without what all of them share: the folders before, and the file name or
 * extension after. "history/a1b2/app.prof" becomes "a1b2". */
static GStrv short_names(const ff_trend *trend)
{
    const char *model = ff_trend_at(trend, 0)->name;
    size_t start = 0;
    for (const char *slash = strchr(model, '/'); slash; slash = strchr(slash + 1, '/'))
        if (all_start_with(trend, ff_bytes_between(model, slash + 1)))
            start = (size_t)(slash + 1 - model);
    const char *ending = strpbrk(model + start, "/.");
    while (ending && !all_end_with(trend, ending))
        ending = strpbrk(ending + 1, "/.");
    size_t cut = ending ? strlen(ending) : 0;
    GStrv names = g_new0(char *, trend->points->len + 1);
    for (guint i = 0; i < trend->points->len; i++) {
        ff_bytes name = ff_bytes_of(ff_trend_at(trend, i)->name + start);
        if (name.length > cut)
            name.length -= cut;
        g_autofree char *excerpt = ff_text_excerpt(name, MAX_CHARACTERS);
        names[i] = ff_text_line(excerpt);
    }
    return names;
}

typedef struct {
    const ff_trend *trend;
    const ff_trend_bands *bands;
    char *const *names; /* by point */
    ff_metric metric;
    GPtrArray *texts; /* what the chart borrows */
} figure;

static const char *kept(const figure *f, char *text)
{
    g_ptr_array_add(f->texts, text);
    return text;
}

/* Bands of one module, or of none, would all look alike in its colour. */
static bool has_several_modules(const ff_trend_bands *bands)
{
    const char *known = "";
    for (size_t place = 0; place < bands->named_count; place++) {
        const char *module = bands->trend->matrix->functions.items[bands->named[place]].module;
        if (known[0] && module[0] && strcmp(module, known) != 0)
            return true;
        known = module[0] ? module : known;
    }
    return false;
}

/* From the top down. */
static void dress_bands(const figure *f, const ff_page *page, ff_area_band *looks)
{
    const ff_trend_bands *bands = f->bands;
    const ff_frame *functions = f->trend->matrix->functions.items;
    const char *modules[FF_TREND_MAX_NAMED] = {NULL};
    ff_colour colours[FF_TREND_MAX_NAMED];
    bool by_module = has_several_modules(bands);
    for (size_t place = 0; place < bands->named_count; place++) {
        const ff_frame *function = &functions[bands->named[place]];
        modules[place] = by_module && function->module[0] ? function->module : function->name;
    }
    ff_palette_bands(page->style, modules, bands->named_count, colours);
    looks[0] = (ff_area_band){.name = "other", .colour = page->theme->neutral};
    for (size_t place = 0; place < bands->named_count; place++) {
        uint32_t function = bands->named[place];
        if (f->trend->shifts->len && !bands->shifted[function])
            colours[place] = ff_colour_mix(colours[place], page->theme->background, UNCHANGED_WASH);
        looks[bands->count - 1 - place] =
            (ff_area_band){.name = kept(f, ff_title_name(functions[function].full)),
                           .short_name = kept(f, ff_short_name(functions[function].name)),
                           .subject = functions[function].full,
                           .colour = colours[place],
                           .bold = bands->shifted[function]};
    }
}

/* On a narrow page a mark has room only for the name. */
static ff_area_mark mark_of(const figure *f, const ff_page *page, const ff_shift *shift,
                            const char *name)
{
    int64_t x = (int64_t)(shift->until / f->bands->points_per_column);
    if (ff_page_is_narrow(page))
        return (ff_area_mark){.x = x, .text = kept(f, g_strdup(name))};
    int64_t change = ff_weight_of_cost(&f->metric, shift->after - shift->before);
    ff_figure amount = ff_show_change(&f->metric, change);
    const char *place = f->names[shift->until];
    char *text = shift->creeps
                     ? g_strdup_printf("%s %s, slowly, up to %s", name, amount.text, place)
                     : g_strdup_printf("%s %s at %s", name, amount.text, place);
    return (ff_area_mark){.x = x, .text = kept(f, text)};
}

static size_t mark_functions(const figure *f, const ff_page *page, ff_area_mark marks[MAX_MARKS])
{
    size_t count = MIN(f->trend->shifts->len, MAX_MARKS);
    for (size_t i = 0; i < count; i++) {
        const ff_shift *shift = ff_trend_shift(f->trend, i);
        g_autofree char *brief = ff_short_name(ff_shift_frame(f->trend, shift)->name);
        g_autofree char *name = ff_text_excerpt(ff_bytes_of(brief), MAX_MARK_CHARACTERS);
        marks[i] = mark_of(f, page, shift, name);
        marks[i].bold = i == 0;
    }
    return count;
}

static void draw_chart(const figure *f, ff_page *page)
{
    const ff_trend_bands *bands = f->bands;
    ff_area_band looks[FF_TREND_MAX_NAMED + 1];
    dress_bands(f, page, looks);
    ff_area_mark marks[MAX_MARKS + 1];
    size_t of_functions = mark_functions(f, page, marks);
    size_t mark_count = of_functions;
    if (f->trend->total.at)
        marks[mark_count++] = mark_of(f, page, &f->trend->total, "all");

    ff_area_plot alone = {.count = bands->columns,
                          .values = bands->measured,
                          .marks = marks,
                          .mark_count = mark_count};
    ff_area_plot both[] = {
        {"With the machine's speed taken out", bands->columns, .values = bands->rescaled,
         .marks = marks, .mark_count = of_functions},
        {"As measured", bands->columns, .values = bands->measured, .marks = marks + of_functions,
         .mark_count = mark_count - of_functions},
    };
    g_autofree const char **names = g_new(const char *, bands->columns);
    for (size_t column = 0; column < bands->columns; column++)
        names[column] = f->names[column * bands->points_per_column];
    ff_area_chart chart = {.metric = f->metric,
                           .bands = looks,
                           .band_count = bands->count,
                           .names = names,
                           .plots = bands->rescaled ? both : &alone,
                           .plot_count = bands->rescaled ? G_N_ELEMENTS(both) : 1};
    ff_area_draw(page, &chart);
}

static void describe(const figure *f, ff_heading *heading)
{
    const ff_trend *trend = f->trend;
    heading->summary = ff_trend_summary(trend);
    g_autofree char *total = ff_trend_total_words(trend);
    if (total)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, "%s", total);
    if (f->metric.estimated)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, FF_ESTIMATE_CAVEAT);
}

static char *footnote_of(const ff_trend_bands *bands)
{
    guint shifts = bands->trend->shifts->len;
    GString *footnote =
        g_string_new("Height is a function's cost, with that of the libraries that it calls.");

    if (bands->rescaled)
        g_string_append(footnote, " In the upper chart each run is scaled until the functions that "
                                  "never changed cost the same.");
    if (bands->points_per_column > 1)
        g_string_append_printf(footnote, " A column is the mean of %zu inputs.",
                               bands->points_per_column);
    if (shifts > MAX_MARKS)
        g_string_append_printf(footnote, " The largest %d of %u changes are marked.", MAX_MARKS,
                               shifts);
    if (shifts)
        g_string_append(footnote, " Pale bands did not change.");
    return g_string_free(footnote, FALSE);
}

ff_scene *ff_layout_trend(const ff_trend *trend, const ff_profile *latest,
                          const ff_notices *notices, int column, const ff_style *style,
                          ff_measurer *measurer, GError **error)
{
    g_auto(ff_heading) heading = {0};
    g_autofree char *program = ff_run_program(&latest->run);
    ff_heading_init(&heading, style, program, NULL, notices, column);
    g_auto(ff_trend_bands) bands = {0};
    if (!ff_trend_bands_init(&bands, trend, style, &heading, error))
        return NULL;
    g_auto(GStrv) names = short_names(trend);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    figure f = {trend, &bands, names, ff_trend_metric(trend), texts};
    describe(&f, &heading);
    g_auto(ff_findings) findings = {0};
    if (!ff_find_shifts(trend, (ff_latest){latest, column}, names, &findings, error))
        return NULL;
    heading.findings = &findings;

    g_auto(ff_page) page = {0};
    ff_page_begin(&page, style, measurer);
    ff_page_heading(&page, &heading);
    draw_chart(&f, &page);
    g_autofree char *footnote = footnote_of(&bands);
    return ff_page_finish(&page, footnote, error);
}
