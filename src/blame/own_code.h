#ifndef FF_BLAME_OWN_CODE_H
#define FF_BLAME_OWN_CODE_H

#include "profile/profile.h"

/* The footnote that says what was taken as own code; NULL if the profile has nothing else. */
char *ff_describe_own_code(const ff_profile *profile);

#endif
