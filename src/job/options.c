/* The options. Help, the manual page, shell completions and the library all read this table. */
#include "job/settings.h"

#define FLAG(field) .kind = FF_VALUE_FLAG, .offset = FF_SETTING(field)
#define TEXT(field) .kind = FF_VALUE_TEXT, .offset = FF_SETTING(field)
#define TEXTS(field) .kind = FF_VALUE_TEXTS, .offset = FF_SETTING(field)
#define CHOICE(field) .kind = FF_VALUE_CHOICE, .offset = FF_SETTING(field)
#define RANGE(type, field, from, to)                                                               \
    .kind = FF_VALUE_##type, .offset = FF_SETTING(field), .least = (from), .most = (to)

const ff_option ff_option_table[] = {
    {"output", "FILE", "write to FILE, in the format of its extension; may repeat",
     FF_OPTIONS_OUTPUT, TEXTS(outputs), .letter = 'o', .is_path = true},
    {"format", "FORMAT", "what to write to standard output", FF_OPTIONS_OUTPUT, TEXT(format)},

    {"strict", NULL, "refuse a damaged input instead of showing its readable part",
     FF_OPTIONS_COMMON, FLAG(import.strict)},
    {"quiet", NULL, "print errors, but no warnings or progress", FF_OPTIONS_COMMON, FLAG(quiet),
     .letter = 'q'},

    {"from", "TIME", "start at 1.5s, 200ms or an eventlog marker's text", FF_OPTIONS_RANGE,
     TEXT(import.from)},
    {"to", "TIME", "end there", FF_OPTIONS_RANGE, TEXT(import.to)},
    {"window", "NAME", "only what lies between an eventlog's START NAME and STOP NAME",
     FF_OPTIONS_RANGE, TEXT(import.window)},

    {"metric", "NAME", "time, alloc, entries, samples, or another that `info` lists",
     FF_OPTIONS_PROFILE, TEXT(metric)},
    {"runtime", NULL, "keep GHC's runtime cost centres: GC, IDLE, SYSTEM and the like",
     FF_OPTIONS_PROFILE, FLAG(view.runtime)},
    {"capability", "N", "only an eventlog's samples from this capability", FF_OPTIONS_PROFILE,
     TEXT(import.capability)},
    {"threads", NULL, "put each process and thread under a root of its own", FF_OPTIONS_PROFILE,
     FLAG(import.threads)},
    {"module-regex", "RE", "a function's module is RE's first group in its name",
     FF_OPTIONS_PROFILE, TEXT(view.module_regex)},
    {"module-depth", "N", "group modules by the first N parts of their names", FF_OPTIONS_PROFILE,
     RANGE(INTEGER, style.module_depth, 0, 100)},
    {"count-name", "WORD", "what the weights of folded stacks count, if not samples",
     FF_OPTIONS_PROFILE, TEXT(count_name)},

    {"exclude", "RE", "drop the stacks that go through a match; may repeat", FF_OPTIONS_VIEW,
     TEXTS(view.exclude)},
    {"focus", "RE", "keep only what lies in and under a match; may repeat", FF_OPTIONS_VIEW,
     TEXTS(view.focus)},
    {"hide", "RE", "drop matching frames, and give their cost to their callers; may repeat",
     FF_OPTIONS_VIEW, TEXTS(view.hide)},
    {"merge-cafs", NULL, "make one frame of each module's CAFs", FF_OPTIONS_VIEW,
     FLAG(view.merge_cafs)},
    {"by", "function|module|source", "merge by module; or, in `top`, keep source locations apart",
     FF_OPTIONS_VIEW, CHOICE(by)},
    {"collapse-recursion", NULL, "show each function once on a stack", FF_OPTIONS_VIEW,
     FLAG(view.collapse_recursion)},
    {"reverse", NULL, "show callers: of the --focus function, or else of all self cost",
     FF_OPTIONS_VIEW, FLAG(view.reverse)},
    {"min-percent", "PERCENT", "merge the calls that are smaller than this", FF_OPTIONS_VIEW,
     RANGE(PERCENT, view.min_percent, 0, 100)},

    {"title", "TEXT", "instead of the program's name", FF_OPTIONS_PICTURE, TEXT(style.title)},
    {"subtitle", "TEXT", "instead of the command line; '' for none", FF_OPTIONS_PICTURE,
     TEXT(style.subtitle)},
    {"width", "PX", "of the picture (1200)", FF_OPTIONS_PICTURE,
     RANGE(INTEGER, style.width, 200, FF_MAX_PICTURE_SIDE)},
    {"row-height", "PX", "of each row (19, and follows --font-size)", FF_OPTIONS_PICTURE,
     RANGE(INTEGER, style.row_height, 1, 200)},
    {"font", "FAMILY", "for all text (Open Sans, or else DejaVu Sans)", FF_OPTIONS_PICTURE,
     TEXT(style.font)},
    {"font-size", "PX", "of the labels (13)", FF_OPTIONS_PICTURE,
     RANGE(NUMBER, style.font_size, 4, 100)},
    {"scale", "FACTOR", "pixels of a PNG for each px; 2 suits dense screens", FF_OPTIONS_PICTURE,
     RANGE(NUMBER, style.scale, 0.1, 16)},
    {"theme", "light|dark", "the background and text colours", FF_OPTIONS_PICTURE,
     CHOICE(style.theme)},
    {"transparent", NULL, "draw no background", FF_OPTIONS_PICTURE, FLAG(style.transparent)},
    {"no-legend", NULL, "draw no legend", FF_OPTIONS_PICTURE, FLAG(style.no_legend)},

    {"icicle", NULL, "put the root on top", FF_OPTIONS_FLAME, FLAG(style.icicle)},
    {"order", "weight|name", "of siblings, from the left", FF_OPTIONS_FLAME, CHOICE(style.order)},
    {"highlight", "RE", "keep matches in colour and grey the rest; may repeat", FF_OPTIONS_FLAME,
     TEXTS(style.highlight)},
    {"color-by", "module|function|none", "what a colour stands for", FF_OPTIONS_FLAME,
     CHOICE(style.colour_by)},
    {"palette", "FILE", "pin colours, with JSON such as {\"Main\": \"#ff9900\"}", FF_OPTIONS_FLAME,
     FF_VALUE_PALETTE, FF_SETTING(style.palette), .is_path = true},
    {"max-depth", "ROWS", "the most rows to draw; 0 for all (what fits in 1400 px)",
     FF_OPTIONS_FLAME, RANGE(INTEGER, style.max_depth, 0, FF_MAX_DEPTH)},
    {"min-width", "PX", "thinner frames merge into one grey box (3)", FF_OPTIONS_FLAME,
     RANGE(NUMBER, style.min_width, 0, FF_MAX_PICTURE_SIDE)},

    {"limit", "N", "the most rows of a table; 0 for all", FF_OPTIONS_ROWS,
     RANGE(INTEGER, limit, 0, G_MAXINT)},
    {"sort", "self|total", "the cost to sort by", FF_OPTIONS_TOP, CHOICE(sort)},
    {"function", "NAME", "the function; its bare name will do if that is unique",
     FF_OPTIONS_CALLERS, TEXT(function)},

    {"normalize", NULL, "compare shares instead of amounts", FF_OPTIONS_DIFF, FLAG(normalize)},
    {"max-growth", "PERCENT", "exit with 3 if the total grew by more; implies --strict",
     FF_OPTIONS_DIFF, RANGE(PERCENT, max_growth, 0, 1e9)},

    {"out-dir", "DIR", "where the pictures, index.html, summary.md and report.json go",
     FF_OPTIONS_BATCH, TEXT(out_dir), .is_path = true},
    {"formats", "LIST", "any of svg,png,pdf,html (svg)", FF_OPTIONS_BATCH, TEXT(formats)},
    {"baseline", "DIR", "compare with the earlier profiles in DIR, paired by path",
     FF_OPTIONS_BATCH, TEXT(baseline), .is_path = true},
    {"jobs", "N", "how many profiles to work on at once (the cores)", FF_OPTIONS_BATCH,
     RANGE(INTEGER, jobs, 1, 1024), .letter = 'j'},
    {0},
};
