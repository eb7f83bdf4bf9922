#include "layout/flame/picture.h"

#include "profile/summary.h"

void ff_describe_run(ff_heading *heading, const ff_profile *profile, int column,
                     const ff_style *style, const ff_notices *notices)
{
    ff_heading_of_run(heading, style, &profile->run, notices, column);
    heading->summary = ff_profile_summary(profile, column);
    if (profile->run.others_summed)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, "The sum of %d profiles.",
                       profile->run.others_summed + 1);
    if (profile->columns[column].metric.estimated)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, FF_ESTIMATE_CAVEAT);
}

void ff_flame_picture_init(ff_flame_picture *picture, const ff_profile *profile, int column,
                           const ff_style *style, ff_measurer *measurer)
{
    *picture =
        (ff_flame_picture){.profile = profile, .column = column, .footnote = g_string_new(NULL)};
    ff_page_begin(&picture->page, style, measurer);
    ff_describe_run(&picture->heading, profile, column, style, profile->notices);
}

void ff_flame_picture_clear(ff_flame_picture *picture)
{
    ff_page_clear(&picture->page);
    ff_heading_clear(&picture->heading);
    ff_colouring_clear(&picture->colouring);
    ff_highlight_clear(&picture->highlight);
    if (picture->footnote)
        g_string_free(picture->footnote, TRUE);
}

bool ff_flame_picture_draw_heading(ff_flame_picture *picture, GError **error)
{
    const ff_profile *profile = picture->profile;
    const ff_style *style = picture->page.style;
    ff_heading *heading = &picture->heading;
    int column = picture->column;
    if (!ff_highlight_init(&picture->highlight, profile, column, style, heading, error))
        return false;
    if (!ff_colouring_init(&picture->colouring, profile, column, style, error))
        return false;
    ff_page_heading(&picture->page, heading);
    return true;
}

bool ff_flame_picture_draw_top(ff_flame_picture *picture, GError **error)
{
    if (!ff_flame_picture_draw_heading(picture, error))
        return false;
    ff_page_legend(&picture->page, picture->colouring.legend);
    return true;
}

ff_box_look ff_flame_picture_look(const ff_flame_picture *picture, const ff_frame *frame)
{
    if (!frame)
        return (ff_box_look){.fill = picture->page.theme->neutral};
    return ff_highlight_look(&picture->highlight, &picture->colouring, frame);
}
