#include "job/kinds.h"

#include "export/export.h"
#include "export/folded.h"

static ff_drawing drawing_of(const ff_writing *w)
{
    return (ff_drawing){w->result->scene, w->job->typesetter, w->job->settings->style.scale};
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

static bool write_page(const ff_writing *w, GError **error)
{
    ff_output_text(w->output, w->result->page);
    return ff_output_flush(w->output, error);
}

static bool write_text(const ff_writing *w, GError **error)
{
    ff_terminal terminal = w->is_standard_output ? w->job->listener.terminal : (ff_terminal){0};
    ff_report_write_text(w->result->report, terminal, w->output);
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

const ff_kind ff_kinds[] = {
    {"svg", {".svg"}, FF_PICTURE, .write = write_svg},
    {"png", {".png"}, FF_PICTURE, .binary = true, .write = write_png},
    {"pdf", {".pdf"}, FF_PICTURE, .binary = true, .write = write_pdf},
    {"html", {".html", ".htm"}, FF_PAGE, .write = write_page},
    {"text", {".txt"}, FF_TABLE, .write = write_text},
    {"json", {".json"}, FF_TABLE, .write = write_json},
    {"csv", {".csv"}, FF_TABLE, .write = write_csv},
    {"markdown", {".md", ".markdown"}, FF_TABLE, .write = write_markdown},
    {"folded", {".folded", ".collapsed", ".txt"}, FF_STACKS, .write = write_folded},
    {"speedscope", {".json"}, FF_STACKS, .write = write_speedscope},
    {"pprof", {".pprof", ".pb.gz", ".pprof.gz"}, FF_STACKS, .binary = true, .write = write_pprof},
    {0},
};
