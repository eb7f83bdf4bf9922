#include "layout/page.h"

#include "base/text.h"
#include "layout/label.h"

#include <math.h>

#define MARGIN 12
#define MAX_CAPTIONS 8
#define MAX_PARAGRAPH_CHARACTERS 400
#define MAX_FOOTNOTE_LINES 2

void ff_heading_init(ff_heading *heading, const ff_style *style, const char *title,
                     const char *subtitle, const ff_notices *notices, int column)
{
    title = style->title ? style->title : title;
    subtitle = style->subtitle ? style->subtitle : subtitle;
    *heading = (ff_heading){.title = ff_text_line(title ? title : ""),
                            .subtitle = subtitle && subtitle[0] ? ff_text_line(subtitle) : NULL,
                            .captions = ff_notices_new()};
    /* Damage first, so that it is never among the captions left out. */
    for (int damage = 1; damage >= 0; damage--) {
        for (guint i = 0; i < notices->len; i++) {
            const ff_notice *notice = notices->pdata[i];
            if ((notice->kind == FF_NOTICE_DAMAGE) != damage)
                continue;
            g_autofree char *text = ff_notice_text(notice, column);
            ff_notices_add(heading->captions, notice->kind, "%s%s", damage ? "Damaged input: " : "",
                           text);
        }
    }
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

static void legend_entry_clear(void *data)
{
    ff_legend_entry *entry = data;
    g_free(entry->name);
    g_free(entry->figure);
}

GArray *ff_legend_new(void)
{
    GArray *legend = g_array_new(FALSE, FALSE, sizeof(ff_legend_entry));
    g_array_set_clear_func(legend, legend_entry_clear);
    return legend;
}

ff_legend_entry *ff_legend_add(GArray *legend, const char *name, const char *figure,
                               const ff_colour *swatches, int swatch_count)
{
    ff_legend_entry entry = {.swatch_count = swatch_count,
                             .name = g_strdup(name ? name : ""),
                             .figure = g_strdup(figure ? figure : "")};
    for (int i = 0; i < swatch_count; i++)
        entry.swatches[i] = swatches[i];
    g_array_append_val(legend, entry);
    return &g_array_index(legend, ff_legend_entry, legend->len - 1);
}

void ff_legend_add_line(GArray *legend, const char *name, const char *figure, ff_pen line)
{
    /* It takes the room of three swatches, so that dashes show. */
    const ff_colour swatches[] = {line.colour, line.colour, line.colour};
    ff_legend_add(legend, name, figure, swatches, G_N_ELEMENTS(swatches))->line = line;
}

void ff_page_begin(ff_page *page, const ff_style *style, ff_measurer *measurer)
{
    *page = (ff_page){.scene = ff_scene_new(),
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

double ff_page_measure(const ff_page *page, const char *text, ff_font font)
{
    return page->measurer->width(page->measurer, text, font);
}

/* A paragraph under way. Its runs share one baseline, set by the tallest font. */
typedef struct {
    ff_page *page;
    ff_font tallest;
    double x;
    int lines_left;
} paragraph;

static int line_height(ff_font font)
{
    return (int)lround(font.size * 1.45);
}

static paragraph paragraph_begin(ff_page *page, ff_font tallest, int most_lines)
{
    return (paragraph){page, tallest, page->left, most_lines};
}

static void end_line(paragraph *p)
{
    if (p->x > p->page->left) {
        p->page->y += line_height(p->tallest);
        p->lines_left--;
    }
    p->x = p->page->left;
}

static void put(paragraph *p, const char *text, ff_font font, ff_colour colour)
{
    ff_page *page = p->page;
    g_autofree char *fitted = ff_label_fit(page->measurer, text, font, page->right - p->x);
    if (!fitted || !fitted[0])
        return;
    int baseline = ff_label_baseline(page->y, line_height(p->tallest), p->tallest);
    ff_scene_label(page->scene, (ff_label){fitted, p->x, baseline, font, colour});
    p->x = round(p->x + ff_page_measure(page, fitted, font) + font.size * 0.4);
}

/* The last space up to which `text` fits, its end if all does, or NULL. */
static char *break_point(const paragraph *p, char *text, ff_font font)
{
    double room = p->page->right - p->x;
    if (ff_page_measure(p->page, text, font) <= room)
        return text + strlen(text);
    char *best = NULL;
    for (char *space = text; (space = strchr(space, ' ')); space++) {
        *space = '\0';
        bool fits = ff_page_measure(p->page, text, font) <= room;
        *space = ' ';
        if (!fits)
            break;
        best = space;
    }
    return best;
}

/* Breaks at spaces. The last line allowed, and a word longer than any line, get an ellipsis. */
static void write_run(paragraph *p, const char *run, ff_font font, ff_colour colour)
{
    if (!run)
        return;
    g_autofree char *copy = ff_text_excerpt(ff_bytes_of(run), MAX_PARAGRAPH_CHARACTERS);
    for (char *text = copy; *text;) {
        char *end = p->lines_left > 1 ? break_point(p, text, font) : text + strlen(text);
        if (!end && p->x > p->page->left) {
            end_line(p);
            continue;
        }
        end = end ? end : text + strcspn(text, " ");
        bool more = *end != '\0';
        *end = '\0';
        put(p, text, font, colour);
        if (more)
            end_line(p);
        text = end + more;
    }
}

static void write_paragraph(ff_page *page, const char *text, ff_colour colour, int most_lines)
{
    paragraph p = paragraph_begin(page, page->font, most_lines);
    write_run(&p, text, page->font, colour);
    end_line(&p);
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
    ff_scene_set_title(page->scene, title);

    paragraph p = paragraph_begin(page, (ff_font){large, true}, 3);
    write_run(&p, heading->title, (ff_font){large, true}, theme->ink);
    p.x += p.x > page->left ? round(large / 4) : 0;
    write_run(&p, heading->summary, (ff_font){large, false}, theme->ink);
    end_line(&p);

    p = paragraph_begin(page, (ff_font){medium, true}, 3);
    write_run(&p, heading->lead, (ff_font){medium, false}, theme->ink);
    g_autofree char *name = heading->lead_name
                                ? ff_label_fit(page->measurer, heading->lead_name,
                                               (ff_font){medium, true}, page->right - page->left)
                                : NULL;
    write_run(&p, name, (ff_font){medium, true}, theme->ink);
    write_run(&p, heading->lead_detail, (ff_font){medium, false}, theme->ink);
    end_line(&p);

    write_paragraph(page, heading->subtitle, theme->quiet_ink, 1);
    write_captions(page, heading->captions);
    page->y += (int)lround(page->font.size * 0.6);
}

static void draw_key(ff_page *page, const ff_legend_entry *entry, ff_rect swatch)
{
    if (entry->line.width > 0) {
        double y =
            round(swatch.y + (swatch.height - entry->line.width) / 2) + entry->line.width / 2;
        ff_point ends[] = {{swatch.x, y}, {swatch.x + entry->swatch_count * swatch.width, y}};
        ff_scene_line(page->scene, FF_LAYER_BOXES, ends, 2, entry->line);
        return;
    }
    for (int i = 0; i < entry->swatch_count; i++, swatch.x += swatch.width)
        ff_scene_fill(page->scene, FF_LAYER_BOXES, swatch, entry->swatches[i]);
}

static void write_legend_entry(paragraph *p, const ff_legend_entry *entry)
{
    ff_page *page = p->page;
    int side = (int)lround(page->font.size * 0.95);
    int step = entry->swatch_count > 1 && entry->swatch_count <= 3 ? (side + 2) / 3 : side;
    if (entry->line.width > 0)
        step = (side + 2) / 2;
    int swatches = entry->swatch_count ? entry->swatch_count * step + side / 2 : 0;
    double figure = ff_page_measure(page, entry->figure, page->font) + page->font.size;
    double room = MIN(page->right - page->left - swatches - figure, 28 * page->font.size);
    g_autofree char *name = ff_label_fit(page->measurer, entry->name, page->font, room);
    if (!name)
        return;
    if (p->x + swatches + ff_page_measure(page, name, page->font) + figure > page->right)
        end_line(p);
    int top = page->y + (line_height(p->tallest) - side + 1) / 2;
    draw_key(page, entry, (ff_rect){(int)p->x, top, step, side});
    p->x += swatches;
    put(p, name, page->font, page->theme->ink);
    put(p, entry->figure, page->font, page->theme->quiet_ink);
    p->x += entry->swatch_count ? round(page->font.size * 0.9) : 0;
}

void ff_page_legend(ff_page *page, const GArray *legend)
{
    if (page->style->no_legend || legend->len == 0)
        return;
    paragraph p = paragraph_begin(page, page->font, G_MAXINT);
    for (guint i = 0; i < legend->len; i++)
        write_legend_entry(&p, &g_array_index(legend, ff_legend_entry, i));
    end_line(&p);
    page->y += (int)lround(page->font.size * 0.7);
}

static int footnote_gap(const ff_page *page)
{
    return (int)lround(page->font.size * 0.4);
}

int ff_page_room(const ff_page *page)
{
    int lines = page->style->footer ? 2 * MAX_FOOTNOTE_LINES : MAX_FOOTNOTE_LINES;
    return FF_USUAL_MAX_HEIGHT - page->y - footnote_gap(page) - lines * line_height(page->font) -
           MARGIN;
}

ff_scene *ff_page_finish(ff_page *page, const char *footnote, GError **error)
{
    page->y += footnote_gap(page);
    write_paragraph(page, footnote, page->theme->quiet_ink, MAX_FOOTNOTE_LINES);
    write_paragraph(page, page->style->footer, page->theme->quiet_ink, MAX_FOOTNOTE_LINES);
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
}
