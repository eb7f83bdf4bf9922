#include "layout/page.h"

#include "base/text.h"
#include "layout/label.h"
#include "layout/labels/labels.h"

#include <math.h>

#define MARGIN 12
#define MAX_CAPTIONS 8

/* In font sizes. */
#define NARROW_PAGE 56
#define LOWEST_PLOT 4

static void add_captions(ff_heading *heading, const ff_notices *notices, int column, bool of_damage)
{
    for (guint i = 0; i < notices->len; i++) {
        const ff_notice *notice = notices->pdata[i];
        if ((notice->kind == FF_NOTICE_DAMAGE) != of_damage)
            continue;
        g_autofree char *text = ff_notice_text(notice, column);
        ff_notices_add(heading->captions, notice->kind, "%s%s", of_damage ? "Damaged input: " : "",
                       text);
    }
}

void ff_heading_init(ff_heading *heading, const ff_style *style, const char *title,
                     const char *subtitle, const ff_notices *notices, int column)
{
    title = style->title ? style->title : title;
    subtitle = style->subtitle ? style->subtitle : subtitle;
    *heading = (ff_heading){.title = ff_text_line(title ? title : ""),
                            .subtitle = subtitle && subtitle[0] ? ff_text_line(subtitle) : NULL,
                            .captions = ff_notices_new()};
    /* Damage first, so that it is never among the captions left out. */
    add_captions(heading, notices, column, true);
    add_captions(heading, notices, column, false);
}

void ff_heading_of_run(ff_heading *heading, const ff_style *style, const ff_run *run,
                       const ff_notices *notices, int column)
{
    g_autofree char *title = ff_run_title(run);
    g_autofree char *command = ff_run_command_line(run);
    bool says_more = style->title || g_strcmp0(title, command) != 0;
    ff_heading_init(heading, style, title, says_more ? command : NULL, notices, column);
}

void ff_heading_clear(ff_heading *heading)
{
    g_free(heading->title);
    g_free(heading->summary);
    g_free(heading->lead);
    g_free(heading->lead_name);
    g_free(heading->lead_detail);
    g_free(heading->subtitle);
    g_clear_pointer(&heading->captions, g_ptr_array_unref);
}

void ff_page_begin(ff_page *page, const ff_style *style, ff_measurer *measurer)
{
    *page = (ff_page){.scene = ff_scene_new(),
                      .regions = ff_regions_new(),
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

static void write_paragraph(ff_page *page, const char *text, ff_colour colour, int most_lines)
{
    ff_paragraph p = ff_page_paragraph(page, page->font, most_lines);
    ff_paragraph_write(&p, text, page->font, colour);
    ff_paragraph_end_line(&p);
}

static void write_captions(ff_page *page, const ff_notices *captions)
{
    guint shown = captions->len > MAX_CAPTIONS ? MAX_CAPTIONS - 1 : captions->len;
    for (guint i = 0; i < shown; i++) {
        const ff_notice *caption = captions->pdata[i];
        bool damage = caption->kind == FF_NOTICE_DAMAGE;
        write_paragraph(page, caption->text,
                        damage ? page->theme->warning_ink : page->theme->quiet_ink, 3);
    }
    if (shown == captions->len)
        return;
    g_autofree char *more = g_strdup_printf("and %u more notes", captions->len - shown);
    write_paragraph(page, more, page->theme->quiet_ink, 1);
}

void ff_page_heading(ff_page *page, const ff_heading *heading)
{
    const ff_theme *theme = page->theme;
    double large = round(page->font.size * 1.55);
    double medium = round(page->font.size * 1.15);
    g_autofree char *title = g_strjoin(heading->title[0] && heading->summary ? ": " : "",
                                       heading->title, heading->summary, NULL);
    g_autofree char *description =
        g_strjoin(" ", heading->lead, heading->lead_name, heading->lead_detail, NULL);
    ff_scene_describe(page->scene, title, description);

    ff_paragraph p = ff_page_paragraph(page, (ff_font){large, true}, 3);
    ff_paragraph_write(&p, heading->title, (ff_font){large, true}, theme->ink);
    if (p.x > page->left)
        p.x += round(large / 4);
    ff_paragraph_write(&p, heading->summary, (ff_font){large, false}, theme->ink);
    ff_paragraph_end_line(&p);

    p = ff_page_paragraph(page, (ff_font){medium, true}, 4);
    ff_paragraph_write(&p, heading->lead, (ff_font){medium, false}, theme->ink);
    if (heading->lead_name) {
        ff_font bold = {medium, true};
        g_autofree char *name =
            ff_label_fit(page->measurer, heading->lead_name, bold, page->right - page->left);
        ff_paragraph_write(&p, name, bold, theme->ink);
    }
    ff_paragraph_write(&p, heading->lead_detail, (ff_font){medium, false}, theme->ink);
    ff_paragraph_end_line(&p);

    write_paragraph(page, heading->subtitle, theme->quiet_ink, 1);
    write_captions(page, heading->captions);
    page->y += (int)lround(page->font.size * 0.6);
}

bool ff_page_is_narrow(const ff_page *page)
{
    return page->style->width < NARROW_PAGE * page->font.size;
}

static int footnote_lines(const ff_page *page)
{
    return ff_page_is_narrow(page) ? 4 : 2;
}

static int footnote_gap(const ff_page *page)
{
    return (int)lround(page->font.size * 0.4);
}

int ff_page_room(const ff_page *page)
{
    int lines = page->style->footer ? 2 * footnote_lines(page) : footnote_lines(page);
    return FF_USUAL_MAX_HEIGHT - page->y - footnote_gap(page) - lines * ff_line_height(page->font) -
           MARGIN;
}

int ff_page_plot_height(const ff_page *page, int usual, double share)
{
    double most = fmax(share * ff_page_room(page), LOWEST_PLOT * page->font.size);
    return MIN(usual, (int)most);
}

ff_scene *ff_page_finish(ff_page *page, const char *footnote, GError **error)
{
    ff_label_regions(page->scene, page->regions, page->style, page->measurer);
    page->y += footnote_gap(page);
    write_paragraph(page, footnote, page->theme->quiet_ink, footnote_lines(page));
    write_paragraph(page, page->style->footer, page->theme->quiet_ink, footnote_lines(page));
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
