#include "layout/page.h"

#include "layout/label.h"
#include "layout/labels/labels.h"

#include <math.h>

#define MARGIN 12
#define FOOTER_LINES 3

/* In font sizes. */
#define NARROW_PAGE 56
#define LOWEST_PLOT 4
#define FOOTNOTE_LENGTH 270 /* at most */

void ff_page_begin(ff_page *page, const ff_style *style, ff_measurer *measurer)
{
    static const ff_findings none;
    *page = (ff_page){.scene = ff_scene_new(),
                      .regions = ff_regions_new(),
                      .findings = &none,
                      .style = style,
                      .theme = ff_style_theme(style),
                      .measurer = measurer,
                      .font = {style->font_size, false},
                      .left = MARGIN,
                      .right = style->width - MARGIN,
                      .y = MARGIN - 2};
    page->scene->width = style->width;
    page->scene->background = page->theme->background;
    page->scene->transparent = style->transparent;
}

void ff_page_label(const ff_page *page, ff_label label, double room)
{
    g_autofree char *fitted = ff_label_fit(page->measurer, label.text, label.font, room);
    if (!fitted)
        return;
    label.text = fitted;
    ff_scene_label(page->scene, label);
}

double ff_page_measure(const ff_page *page, const char *text, ff_font font)
{
    return page->measurer->width(page->measurer, text, font);
}

void ff_page_region(const ff_page *page, ff_region region)
{
    region.labels_before = page->scene->labels->len;
    if (!page->style->bare && !ff_style_highlights(page->style) && region.kind != FF_REGION_ROW)
        region.bold |= ff_region_is_found(&region, page->findings);
    ff_regions_add(page->regions, region);
}

ff_paragraph ff_page_paragraph(ff_page *page, ff_font tallest, int most_lines)
{
    return (ff_paragraph){.scene = page->scene,
                          .measurer = page->measurer,
                          .left = page->left,
                          .right = page->right,
                          .y = &page->y,
                          .tallest = tallest,
                          .x = page->left,
                          .lines_left = most_lines};
}

void ff_page_write(ff_page *page, const char *text, ff_colour colour, int most_lines)
{
    ff_paragraph p = ff_page_paragraph(page, page->font, most_lines);
    ff_paragraph_write(&p, text, page->font, colour);
    ff_paragraph_end_line(&p);
}

bool ff_page_is_narrow(const ff_page *page)
{
    return page->style->width < NARROW_PAGE * page->font.size;
}

static int footnote_lines(const ff_page *page)
{
    if (page->style->terse)
        return 1;
    return (int)ceil(FOOTNOTE_LENGTH * page->font.size / page->style->width);
}

static int footnote_gap(const ff_page *page)
{
    return (int)lround(page->font.size * 0.4);
}

int ff_page_room(const ff_page *page)
{
    int height = page->style->height ? page->style->height : FF_USUAL_MAX_HEIGHT;
    int lines =
        (page->style->bare ? 0 : footnote_lines(page)) + (page->style->footer ? FOOTER_LINES : 0);
    return height - (page->y - page->style->padding / 2) - footnote_gap(page) -
           lines * ff_line_height(page->font) - MARGIN;
}

int ff_page_plot_height(const ff_page *page, int usual, double share)
{
    double most = fmax(share * ff_page_room(page), LOWEST_PLOT * page->font.size);
    return page->style->height ? (int)most : MIN(usual, (int)most);
}

static bool label(ff_page *page, GError **error)
{
    ff_label_regions(page->scene, page->regions, page->findings, page->style, page->measurer);
    ff_rect figure = {page->left, page->top, page->right - page->left, page->y - page->top};
    if (!ff_label_notes(page->scene, page->regions, &figure, page->style, page->measurer, error))
        return false;
    page->y = figure.y + figure.height;
    return true;
}

static void write_footnote(ff_page *page, const char *footnote)
{
    g_autofree char *words = g_strdup(footnote ? footnote : "");
    char *second_sentence = strstr(words, ". ");
    if (page->style->terse && second_sentence)
        second_sentence[1] = '\0';
    page->y += footnote_gap(page);
    if (!page->style->bare)
        ff_page_write(page, words, page->theme->quiet_ink, footnote_lines(page));
    ff_page_write(page, page->style->footer, page->theme->quiet_ink, FOOTER_LINES);
}

ff_scene *ff_page_finish(ff_page *page, const char *footnote, GError **error)
{
    if (!label(page, error))
        return NULL;
    page->y += (page->style->padding + 1) / 2;
    write_footnote(page, footnote);
    page->scene->height = page->y + MARGIN - 4;
    if (MAX(page->scene->width, page->scene->height) <= FF_MAX_PICTURE_SIDE)
        return g_steal_pointer(&page->scene);
    ff_set_error(error, FF_ERROR_LIMIT,
                 "the picture would be %d by %d px, and the limit is %d a side" FF_ADVICE
                 "ask for fewer or smaller rows",
                 page->scene->width, page->scene->height, FF_MAX_PICTURE_SIDE);
    return NULL;
}

void ff_page_clear(ff_page *page)
{
    g_clear_pointer(&page->scene, ff_scene_free);
    g_clear_pointer(&page->regions, g_array_unref);
}
