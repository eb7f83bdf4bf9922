/* Chooses what a box says, so that it tells its function from the others in the picture. */
#ifndef FF_LAYOUT_LABELS_NAMING_H
#define FF_LAYOUT_LABELS_NAMING_H

#include "profile/spellings.h"
#include "scene/scene.h"

typedef struct {
    ff_spellings spellings;
    /* Set by ff_box_names_compare(). Both are of the bare name, without its leading underscores. */
    size_t common;  /* the most leading bytes that another has too, short of all */
    bool is_shared; /* another class or scope has a function of that name */
} ff_box_name;

/* Holds the names of one picture against each other, and sorts the array. */
void ff_box_names_compare(ff_box_name **names, size_t count);

/* The longest spelling, up to `shortest`, that fits whole in `room` px; or NULL. */
const char *ff_box_name_whole(const ff_box_name *name, int shortest, ff_measurer *measurer,
                              ff_font font, double room);

/* That, or else the part of the name that tells most. NULL if only a letter or two would fit. */
char *ff_box_name_fit(const ff_box_name *name, ff_measurer *measurer, ff_font font, double room);

#endif
