/* The words above a figure, which are its description too. */
#include "base/text.h"
#include "layout/label.h"
#include "layout/labels/badge.h"
#include "layout/page.h"

#include <math.h>

#define MAX_CAPTIONS 8
#define MOST_LINES_OF_A_FINDING 4

/* In font sizes. */
#define LONGEST_PATH 26
#define TITLE_TYPE 1.55
#define FINDING_TYPE 1.15
#define NARROW_TYPE 0.87 /* of those, on a narrow page */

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
    g_autofree char *command = style->command_line ? ff_run_command_line(run) : NULL;
    ff_heading_init(heading, style, title, command, notices, column);
}

void ff_heading_clear(ff_heading *heading)
{
    g_free(heading->title);
    g_free(heading->summary);
    g_free(heading->subtitle);
    g_clear_pointer(&heading->captions, g_ptr_array_unref);
}

static ff_font font_of(const ff_page *page, double type, bool bold)
{
    if (ff_page_is_narrow(page))
        type *= NARROW_TYPE;
    return (ff_font){round(page->font.size * type), bold};
}

static void write_title(ff_page *page, const ff_heading *heading)
{
    ff_font bold = font_of(page, TITLE_TYPE, true);
    ff_paragraph p = ff_page_paragraph(page, bold, 3);
    ff_paragraph_write(&p, heading->title, bold, page->theme->ink);
    if (p.x > page->left)
        p.x += round(bold.size / 4);
    ff_font plain = font_of(page, TITLE_TYPE, false);
    if (heading->summary && p.x + ff_page_measure(page, heading->summary, plain) > p.right)
        ff_paragraph_end_line(&p);
    ff_paragraph_write(&p, heading->summary, plain, page->theme->ink);
    ff_paragraph_end_line(&p);
}

/* A path gives up its first folders to fit in `room` px. */
static char *brief_path(const ff_page *page, const char *path, double room)
{
    room -= ff_page_measure(page, FF_ELLIPSIS, page->font);
    const char *rest = path;
    while (strpbrk(rest + 1, "/\\") && !ff_label_fits(page->measurer, rest, page->font, room))
        rest = strpbrk(rest + 1, "/\\");
    return g_strconcat(rest == path ? "" : FF_ELLIPSIS, rest, NULL);
}

static void write_sentence(const ff_page *page, ff_paragraph *p, const ff_finding *finding)
{
    const char *text = finding->text->str;
    ff_font plain = font_of(page, FINDING_TYPE, false);
    size_t done = 0;
    for (const ff_emphasis *name = finding->names; name < finding->names + finding->name_count;
         name++) {
        g_autofree char *before = g_strndup(text + done, name->start - done);
        g_autofree char *bold = g_strndup(text + name->start, name->length);
        ff_paragraph_continue(p, before, plain, page->theme->ink);
        ff_paragraph_continue(p, bold, font_of(page, FINDING_TYPE, true), page->theme->ink);
        done = name->start + name->length;
    }
    ff_paragraph_continue(p, text + done, plain, page->theme->ink);
}

static void write_finding(ff_page *page, const ff_finding *finding, int number)
{
    ff_font font = font_of(page, FINDING_TYPE, false);
    int width = ff_badge_width(page->font.size);
    ff_point centre = {page->left + width / 2.0, page->y + ceil(ff_line_height(font) / 2.0)};
    ff_badge_draw(page->scene, page->measurer, number, centre, page->font.size,
                  page->theme->background);
    ff_paragraph p = ff_page_paragraph(page, font, MOST_LINES_OF_A_FINDING);
    p.left += width + (int)lround(page->font.size / 2);
    p.x = p.left;
    write_sentence(page, &p, finding);
    if (finding->source) {
        p.x = round(p.x + font.size);
        double room = fmin(p.right - p.x, LONGEST_PATH * page->font.size);
        g_autofree char *path = brief_path(page, finding->source, room);
        ff_paragraph_write(&p, path, page->font, page->theme->quiet_ink);
    }
    ff_paragraph_end_line(&p);
}

/* With no findings the remark is the headline. They and the colours rest on what is taken as own
 * code, so that is said here. */
static void write_findings(ff_page *page)
{
    const ff_findings *findings = page->findings;
    for (int i = 0; i < findings->count; i++) {
        int top = page->y;
        write_finding(page, &findings->items[i], i + 1);
        page->scene->links[i].from =
            (ff_rect){page->left, top, page->right - page->left, page->y - top};
    }
    ff_font font = findings->count ? page->font : font_of(page, FINDING_TYPE, false);
    ff_paragraph p = ff_page_paragraph(page, font, MOST_LINES_OF_A_FINDING);
    ff_paragraph_write(&p, findings->remark, font, page->theme->ink);
    if (!page->style->terse)
        ff_paragraph_write(&p, findings->footnote, page->font, page->theme->quiet_ink);
    ff_paragraph_end_line(&p);
}

static void write_captions(ff_page *page, const ff_notices *captions)
{
    guint shown = captions->len > MAX_CAPTIONS ? MAX_CAPTIONS - 1 : captions->len;
    for (guint i = 0; i < shown; i++) {
        const ff_notice *caption = captions->pdata[i];
        bool damage = caption->kind == FF_NOTICE_DAMAGE;
        ff_page_write(page, caption->text,
                      damage ? page->theme->warning_ink : page->theme->quiet_ink, 3);
    }
    if (shown == captions->len)
        return;
    g_autofree char *more = g_strdup_printf("and %u more notes", captions->len - shown);
    ff_page_write(page, more, page->theme->quiet_ink, 1);
}

static void describe(const ff_page *page, const ff_heading *heading)
{
    g_autofree char *title = g_strjoin(heading->title[0] && heading->summary ? ": " : "",
                                       heading->title, heading->summary, NULL);
    g_autofree char *words = ff_findings_text(page->findings);
    g_autofree char *description = ff_text_line(words ? words : title);
    ff_scene_describe(page->scene, title, description);
}

static void write_damage(ff_page *page, const ff_notices *captions)
{
    g_autoptr(ff_notices) damage = ff_notices_new();
    for (guint i = 0; i < captions->len; i++) {
        const ff_notice *caption = captions->pdata[i];
        if (caption->kind == FF_NOTICE_DAMAGE)
            ff_notices_add(damage, caption->kind, "%s", caption->text);
    }
    write_captions(page, damage);
}

static void write_heading(ff_page *page, const ff_heading *heading)
{
    write_title(page, heading);
    write_findings(page);
    ff_page_write(page, heading->subtitle, page->theme->quiet_ink, 1);
    write_captions(page, heading->captions);
    page->y += (int)lround(page->font.size * 0.6);
}

void ff_page_heading(ff_page *page, const ff_heading *heading)
{
    if (heading->findings)
        page->findings = heading->findings;
    describe(page, heading);
    if (page->style->bare)
        write_damage(page, heading->captions);
    else
        write_heading(page, heading);
    page->top = page->y;
    page->y += page->style->padding / 2;
}
