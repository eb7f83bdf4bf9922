/* What a picture or table says first: at most three sentences, strongest first. They are plain
 * data that owns its texts, so any kind of picture can fill them. */
#ifndef FF_BLAME_FINDING_H
#define FF_BLAME_FINDING_H

#include "base/json.h"
#include "profile/frames.h"

#define FF_MOST_FINDINGS 3
#define FF_MOST_EMPHASES 4

typedef struct {
    size_t start, length; /* in bytes */
} ff_emphasis;

typedef struct {
    /* "Orders.load takes 77%, most of it in String.format (63%)": one line, with no full stop. */
    GString *text;
    ff_emphasis names[FF_MOST_EMPHASES]; /* the names in it, in order; the first is its subject */
    int name_count;
    char *source;        /* the line to open, as a location; or NULL */
    char *recorded_file; /* the subject's, to open and never to publish; or NULL */

    /* The subject, as a row of a table has it. */
    char *module, *name, *full;
    GPtrArray *sources;
    int64_t cost; /* in a comparison, the change */

    char *through; /* the full name of the call that most of the cost goes through, or NULL */
    int64_t through_cost;

    /* The band, row or run that it points at, as its kind of picture numbers them. It starts as
     * FF_NONE: among boxes, ff_finding_is_about() tells the subject's. */
    uint32_t place;
} ff_finding;

/* A zeroed value has none. */
typedef struct {
    ff_finding items[FF_MOST_FINDINGS];
    int count;
    char *remark;   /* sentences to go with them, such as why there are none; or NULL */
    char *footnote; /* what was taken as own code; or NULL */
} ff_findings;

void ff_findings_clear(ff_findings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_findings, ff_findings_clear)

/* `to` must be empty. */
void ff_findings_copy(ff_findings *to, const ff_findings *from);

/* Starts a finding with an empty sentence; there must be room. It is about the function of `frame`,
 * which is one of `frames` and gives the source line. */
ff_finding *ff_findings_add(ff_findings *findings, const ff_frames *frames, const ff_frame *frame,
                            int64_t cost);

/* The same, about something that is no function, such as a part of the runtime. */
ff_finding *ff_findings_add_named(ff_findings *findings, const char *name, int64_t cost);

/* These append to the sentence: plain words, a name, and a function's name as a heading has it. */
void ff_finding_say(ff_finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ff_finding_say_name(ff_finding *finding, const char *name);
void ff_finding_say_function(ff_finding *finding, const ff_frame *frame);

/* For the call that a cost goes through, which is said with its package: "lodash's cloneDeep". */
void ff_finding_say_call(ff_finding *finding, const ff_frame *frame);

/* The function's name as a sentence has it. */
char *ff_spoken_name(const ff_frame *frame);

/* Whether the frame is the subject's function, so that its box may carry the finding's badge. */
bool ff_finding_is_about(const ff_finding *finding, const ff_frame *frame);

/* [{"module", "name", "full_name", "sources", "cost", "through": {"full_name", "cost"} or null}] */
json_t *ff_findings_json(const ff_findings *findings, const ff_metric *metric);

/* The sentence and its source line, with no full stop. */
char *ff_finding_text(const ff_finding *finding);

/* "❶" for the first, for plain text. */
const char *ff_finding_badge(int index);

/* The findings and the remark as one paragraph, or NULL if there is nothing to say. */
char *ff_findings_text(const ff_findings *findings);

#endif
