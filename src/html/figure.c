#include "html/figure.h"

#include "html/markup.h"

static const char css[] = "body{max-width:1280px}"
                          "figure{margin:0 0 16px}figure svg{max-width:100%;height:auto}"
                          "h2{margin:18px 0 4px;font-size:15px}p{margin:4px 0}";

static void write_facts(const GArray *facts, const char *class, ff_output *output)
{
    for (guint i = 0; i < facts->len; i++) {
        const ff_fact *fact = &g_array_index(facts, ff_fact, i);
        g_autofree char *line =
            fact->label ? g_strconcat(fact->label, ": ", fact->text, NULL) : g_strdup(fact->text);
        ff_html_element(output, "p", class, line);
        ff_output_text(output, "\n");
    }
}

void ff_html_figure(const char *title, ff_bytes svg, const ff_report *report, ff_output *output)
{
    ff_html_begin(output, title, "img-src data:", css);
    /* The XML declaration before it has no place in HTML. */
    ff_bytes element = ff_bytes_between(ff_bytes_find(svg, "<svg"), ff_bytes_end(svg));
    ff_output_text(output, "<figure>\n");
    ff_output_write(output, element.data, element.length);
    ff_output_text(output, "</figure>\n");
    write_facts(report->facts, NULL, output);
    for (guint i = 0; i < report->tables->len; i++) {
        const ff_table *table = report->tables->pdata[i];
        if (table->title)
            ff_html_element(output, "h2", NULL, table->title);
        ff_html_table(output, table);
    }
    write_facts(report->notes, "quiet", output);
    ff_output_text(output, "</body>\n</html>\n");
}
