#include "output/writers.h"

#include "embed/carrier.h"
#include "embed/envelope.h"
#include "export/export.h"
#include "export/folded.h"
#include "html/figure.h"
#include "output/bug_report.h"

static ff_drawing drawing_of(const ff_writing *w)
{
    return (ff_drawing){w->result->scene, *w->job->typesetter, w->job->settings->style.scale};
}

static bool write_svg(const ff_writing *w, GError **error)
{
    ff_drawing drawing = drawing_of(w);
    return ff_render_svg(&drawing, w->output, error);
}

static bool write_png(const ff_writing *w, GError **error)
{
    ff_drawing drawing = drawing_of(w);
    return ff_render_png(&drawing, w->output, error);
}

static bool write_pdf(const ff_writing *w, GError **error)
{
    ff_drawing drawing = drawing_of(w);
    return ff_render_pdf(&drawing, w->output, error);
}

static bool write_figure_page(const ff_writing *w, GError **error)
{
    const GPtrArray *layouts = w->result->layouts;
    g_autoptr(GPtrArray) svgs = g_ptr_array_new_with_free_func((GDestroyNotify)ff_output_free);
    for (guint i = 0; i < layouts->len; i++) {
        ff_output *svg = ff_output_to_memory();
        g_ptr_array_add(svgs, svg);
        ff_drawing drawing = drawing_of(w);
        drawing.scene = layouts->pdata[i];
        if (!ff_render_svg(&drawing, svg, error) || !ff_output_flush(svg, error))
            return false;
    }
    ff_figure_page page = {layouts, svgs, w->result->report,
                           ff_settings_page_theme(w->job->settings)};
    ff_html_figure(&page, w->output);
    return ff_output_flush(w->output, error);
}

static bool write_html(const ff_writing *w, GError **error)
{
    if (!w->result->html)
        return write_figure_page(w, error);
    ff_output_text(w->output, w->result->html);
    return ff_output_flush(w->output, error);
}

static bool write_text(const ff_writing *w, GError **error)
{
    ff_report_write_text(w->result->report, w->terminal, w->output);
    return ff_output_flush(w->output, error);
}

static bool write_json(const ff_writing *w, GError **error)
{
    ff_json_write(w->result->report->document, w->output);
    return ff_output_flush(w->output, error);
}

static bool write_csv(const ff_writing *w, GError **error)
{
    ff_report_write_csv(w->result->report, w->output);
    return ff_output_flush(w->output, error);
}

static bool write_markdown(const ff_writing *w, GError **error)
{
    ff_report_link_sources(w->result->report, w->job->settings->style.source_url);
    ff_report_write_markdown(w->result->report, w->output);
    return ff_output_flush(w->output, error);
}

static bool write_folded(const ff_writing *w, GError **error)
{
    return ff_write_folded(w->result->profile, w->result->column, w->output, error);
}

static bool write_speedscope(const ff_writing *w, GError **error)
{
    return ff_write_speedscope(w->result->profile, w->result->column, w->output, error);
}

static bool write_pprof(const ff_writing *w, GError **error)
{
    return ff_write_pprof(w->result->profile, w->result->column, w->output, error);
}

/* A form's first row is its usual format. Of two extensions that fit a name, the first wins. */
static const ff_writer writers[] = {
    {"svg", {".svg"}, FF_FORM_PICTURE, .carries = true, .write = write_svg},
    {"png", {".png"}, FF_FORM_PICTURE, .binary = true, .carries = true, .write = write_png},
    {"pdf", {".pdf"}, FF_FORM_PICTURE, .binary = true, .write = write_pdf},
    {"html", {".html", ".htm"}, FF_FORM_HTML, .carries = true, .write = write_html},
    {"trace", {".trace.json"}, .form = FF_FORM_TRACE},
    {"text", {".totals.txt"}, .form = FF_FORM_TOTALS_TEXT},
    {"text", {".timed.txt"}, .form = FF_FORM_TIMED_TEXT},
    {"text", {NULL}, .form = FF_FORM_SUMMARY},
    {"text", {".txt"}, FF_FORM_TABLE, .write = write_text},
    {"json", {".json"}, FF_FORM_TABLE, .write = write_json},
    {"csv", {".csv"}, FF_FORM_TABLE, .write = write_csv},
    {"report", {".md", ".markdown"}, FF_FORM_REPORT, .write = ff_write_bug_report},
    {"markdown", {".md", ".markdown"}, FF_FORM_TABLE, .write = write_markdown},
    {"folded", {".folded", ".collapsed", ".txt"}, FF_FORM_STACKS, .write = write_folded},
    {"speedscope", {".json"}, FF_FORM_METRICS, .write = write_speedscope},
    {"pprof",
     {".pprof", ".pb.gz", ".pprof.gz"},
     FF_FORM_METRICS,
     .binary = true,
     .write = write_pprof},
    {0},
};

const ff_writer *ff_writer_usual(ff_form form)
{
    const ff_writer *writer = writers;
    while (writer->form != form)
        writer++;
    return writer;
}

static char *list(unsigned forms, bool by_extension, const char *separator)
{
    GString *text = g_string_new(NULL);
    const char *last = "";
    for (const ff_writer *writer = writers; writer->name; writer++) {
        const char *word = by_extension ? writer->extensions[0] : writer->name;
        if (!(writer->form & forms) || strcmp(word, last) == 0)
            continue;
        g_string_append_printf(text, "%s%s", text->len ? separator : "", word);
        last = word;
    }
    return g_string_free(text, FALSE);
}

char *ff_writer_names(unsigned forms, const char *separator)
{
    return list(forms, false, separator);
}

const ff_writer *ff_writer_named(const char *name, unsigned forms, GError **error)
{
    for (const ff_writer *writer = writers; writer->name; writer++)
        if ((writer->form & forms) && strcmp(writer->name, name) == 0)
            return writer;
    g_autofree char *names = ff_writer_names(forms, ", ");
    ff_set_error(error, FF_ERROR_USAGE, "this command cannot write '%s'" FF_ADVICE "it writes %s",
                 name, names);
    return NULL;
}

const ff_writer *ff_writer_of_path(const char *path, unsigned forms)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (const ff_writer *writer = writers; writer->name; writer++)
        for (size_t i = 0; (writer->form & forms) && writer->extensions[i]; i++)
            if (g_str_has_suffix(lower, writer->extensions[i]))
                return writer;
    return NULL;
}

const ff_writer *ff_writer_for_file(const char *path, unsigned forms, const ff_writer *otherwise,
                                    GError **error)
{
    const ff_writer *writer = ff_writer_of_path(path, forms);
    if (writer)
        return writer;
    g_autofree char *name = g_path_get_basename(path);
    if (!strchr(name, '.'))
        return otherwise;
    g_autofree char *extensions = list(forms, true, ", ");
    ff_set_error(error, FF_ERROR_USAGE,
                 "%s: this command cannot write such a file" FF_ADVICE "it writes %s", path,
                 extensions);
    return NULL;
}

static bool write_with_payload(const ff_writer *writer, const ff_writing *writing, GError **error)
{
    if (!writer->carries)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "--embed cannot put a profile into %s" FF_ADVICE "use svg, png or html",
                       writer->name);
    g_autoptr(ff_output) file = ff_output_to_memory();
    ff_writing plain = *writing;
    plain.output = file;
    if (!writer->write(&plain, error) || !ff_output_flush(file, error))
        return false;
    ff_carrier_write(ff_output_bytes(file), ff_bytes_in(writing->result->study->payload),
                     writing->output);
    return true;
}

bool ff_write(const ff_writer *writer, const ff_writing *writing, GError **error)
{
    const ff_study *study = writing->result->study;
    bool written;
    if (study && study->payload && writer->form != FF_FORM_REPORT)
        written = write_with_payload(writer, writing, error);
    else if (writer->write)
        written = writer->write(writing, error);
    else
        written = study && study->kind->stream(writing->result->study, writer->form,
                                               writing->terminal, writing->output, error);
    return written && ff_output_flush(writing->output, error);
}
