/* What one frame says about whose code it is, by the rules of its language. */
#ifndef FF_IMPORT_OWN_LANGUAGES_H
#define FF_IMPORT_OWN_LANGUAGES_H

#include "profile/frames.h"

typedef enum {
    FF_ORIGIN_STANDARD,  /* never own, but it may call own code back */
    FF_ORIGIN_SEALED,    /* never own, and no reason to think that what it calls is */
    FF_ORIGIN_INSTALLED, /* a library, unless the program is this package */
    FF_ORIGIN_UNSURE,    /* only its place in the tree can tell */
    FF_ORIGIN_PROJECT,   /* own */
} ff_origin_kind;

typedef struct {
    ff_origin_kind kind;
    ff_bytes package; /* borrowed from the frame; what is unsure in one package has one verdict */
    bool is_command;  /* the frame is in a script that starts its package */
} ff_origin;

/* Through how many unsure packages calls from the project stay own. */
typedef enum { FF_REACH_NONE, FF_REACH_ONE, FF_REACH_ANY } ff_reach;

typedef struct {
    /* Whether the frame proves that the profile holds this language. NULL if `claims` does. */
    bool (*proves)(const ff_frame *frame);
    bool (*claims)(const ff_frame *frame);
    ff_origin (*origin)(const ff_frame *frame);
    ff_reach reach;
} ff_language;

/* The first that is present and claims a frame judges it. Native code claims all that is left. */
enum { FF_LANGUAGES = 7, FF_NATIVE = FF_LANGUAGES - 1 };
extern const ff_language ff_languages[FF_LANGUAGES];

#endif
