#include "job/settings.h"

const ff_option ff_timeline_option_table[] = {
    {0},
};
