#include "option/settings.h"

#include "profile/groups.h"

void ff_settings_init(ff_settings *settings)
{
    *settings = (ff_settings)FF_DEFAULT_SETTINGS;
}

ff_view ff_settings_view(const ff_settings *settings)
{
    ff_view view = settings->view;
    view.by_module = settings->by == FF_BY_MODULE;
    if (settings->by == FF_BY_SOURCE)
        view.lines = FF_LINES_AS_SOURCES;
    view.module_depth = settings->style.module_depth;
    return view;
}

bool ff_settings_given(const ff_settings *settings, const char *option)
{
    for (char **given = settings->given; given && *given; given += 2)
        if (strcmp(given[0], option) == 0)
            return true;
    return false;
}

int ff_settings_page_theme(const ff_settings *settings)
{
    return ff_settings_given(settings, "theme") ? settings->style.theme : FF_THEME_AUTO;
}

bool ff_settings_are_strict(const ff_settings *settings)
{
    return settings->import.strict || settings->max_growth >= 0;
}

int ff_settings_rows(const ff_settings *settings, int usual)
{
    return settings->limit < 0 ? usual : settings->limit;
}
