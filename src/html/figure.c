#include "html/figure.h"

#include "base/units.h"
#include "html/markup.h"

/* A layout gives way to a narrower one before its text is scaled down further than this. */
#define LEAST_SCALE 0.85

static char *style_of(const ff_figure_page *page)
{
    g_autofree char *theme = ff_html_theme_css(page->theme);
    GString *css = g_string_new(ff_html_figure_css);
    g_string_append(css, theme);
    for (guint i = 1; i < page->scenes->len; i++) {
        const ff_scene *wider = page->scenes->pdata[i - 1];
        g_string_append_printf(css,
                               "@media (max-width:%dpx){figure:nth-of-type(%u){display:none}"
                               "figure:nth-of-type(%u){display:block}}",
                               (int)(wider->width * LEAST_SCALE), i, i + 1);
    }
    return g_string_free(css, FALSE);
}

/* In shares of the picture, which is scaled to fit. */
static void write_place(const ff_scene *scene, ff_rect rect, ff_output *output)
{
    ff_output_printf(output, " style=\"left:%s%%;top:%s%%;width:%s%%;height:%s%%\"",
                     ff_show_fixed(100.0 * rect.x / scene->width, 2).text,
                     ff_show_fixed(100.0 * rect.y / scene->height, 2).text,
                     ff_show_fixed(100.0 * rect.width / scene->width, 2).text,
                     ff_show_fixed(100.0 * rect.height / scene->height, 2).text);
}

static void write_links(const ff_scene *scene, ff_output *output)
{
    for (int i = 0; i < FF_MOST_LINKS; i++) {
        const ff_link *link = &scene->links[i];
        if (link->from.width == 0 || link->to.width == 0)
            continue;
        ff_output_printf(output, "<a href=\"#finding-%d-%d\" aria-label=\"Go to finding %d\"",
                         i + 1, scene->width, i + 1);
        write_place(scene, link->from, output);
        ff_output_printf(output, "></a><span id=\"finding-%d-%d\"", i + 1, scene->width);
        write_place(scene, link->to, output);
        ff_output_text(output, "></span>\n");
    }
}

static void write_figure(const ff_scene *scene, ff_bytes svg, ff_output *output)
{
    /* The XML declaration before it has no place in HTML. */
    ff_bytes element = ff_bytes_between(ff_bytes_find(svg, "<svg"), ff_bytes_end(svg));
    ff_output_text(output, "<figure>\n");
    ff_output_write(output, element.data, element.length);
    write_links(scene, output);
    ff_output_text(output, "</figure>\n");
}

static void write_fact(const ff_fact *fact, const char *class, ff_output *output)
{
    ff_output_printf(output, "<p class=\"%s\">", class);
    if (fact->label) {
        g_autofree char *label = g_strconcat(fact->label, ": ", NULL);
        ff_html_element(output, "span", "quiet", label);
    }
    ff_html_text(output, fact->text);
    ff_output_text(output, "</p>\n");
}

/* The title and the findings, which may have a badge or other words before them. */
static bool heads_picture(const ff_fact *fact, const ff_scene *scene)
{
    if (fact->label)
        return g_str_has_suffix(fact->text, scene->description);
    const char *words = g_utf8_next_char(fact->text);
    words += *words == ' ';
    return strcmp(fact->text, scene->title) == 0 || strstr(scene->description, words);
}

static void write_report(const ff_report *report, const ff_scene *scene, ff_output *output)
{
    for (guint i = 0; i < report->facts->len; i++) {
        const ff_fact *fact = &g_array_index(report->facts, ff_fact, i);
        if (!heads_picture(fact, scene))
            write_fact(fact, "fact", output);
    }
    for (guint i = 0; i < report->tables->len; i++) {
        const ff_table *table = report->tables->pdata[i];
        if (table->title)
            ff_html_element(output, "h2", NULL, table->title);
        ff_html_table(output, table, true);
    }
    for (guint i = 0; i < report->notes->len; i++)
        write_fact(&g_array_index(report->notes, ff_fact, i), "quiet", output);
}

void ff_html_figure(const ff_figure_page *page, ff_output *output)
{
    const ff_scene *widest = page->scenes->pdata[0];
    g_autofree char *css = style_of(page);
    ff_html_begin(output, widest->title, "script-src 'unsafe-inline'; img-src data:", css);
    for (guint i = 0; i < page->scenes->len; i++)
        write_figure(page->scenes->pdata[i], ff_output_bytes(page->svgs->pdata[i]), output);
    ff_output_text(output, "<div id=\"tooltip\" role=\"tooltip\" hidden></div>\n<main>\n");
    write_report(page->report, widest, output);
    ff_output_printf(output, "</main>\n<script type=\"module\">\n%s%s</script>\n</body>\n</html>\n",
                     ff_html_elements_js, ff_html_figure_js);
}
