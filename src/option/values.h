/* Gives settings their values, from text and by the table of options, and releases them. */
#ifndef FF_OPTION_VALUES_H
#define FF_OPTION_VALUES_H

#include "option/table.h"

/* For a flag, `value` is NULL, "true" or "false". A wrong value is FF_ERROR_USAGE. */
bool ff_settings_set(ff_settings *settings, const ff_option *option, const char *value,
                     GError **error);

void ff_settings_clear(ff_settings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_settings, ff_settings_clear)

#endif
