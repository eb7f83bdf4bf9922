#include "import/own/own.h"

#include "base/memory.h"
#include "base/names.h"
#include "import/own/languages.h"
#include "profile/pattern.h"

/* Code that is on fewer of the stacks than this is a configuration file or a launcher, and not the
 * program that was profiled. */
#define LEAST_PRESENCE 0.02

typedef struct {
    ff_origin_kind kind;
    uint32_t package;
    int language;
    bool is_command;
    bool is_related; /* its package is the project's, whoever calls it */
} verdict;

typedef struct {
    ff_profile *profile;
    verdict *verdicts; /* by frame */
    ff_names packages;
    bool *own_packages;
    ff_reach reaches[FF_LANGUAGES];
    int64_t *totals;     /* by node */
    bool *has_own_frame; /* by node; room for own_presence() to work in */
} guess;

static void guess_clear(guess *g)
{
    g_free(g->verdicts);
    ff_names_clear(&g->packages);
    g_free(g->own_packages);
    g_free(g->totals);
    g_free(g->has_own_frame);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(guess, guess_clear)

static bool is_present(const ff_language *language, const ff_frames *frames)
{
    for (uint32_t i = 0; language->proves && i < frames->count; i++)
        if (language->proves(&frames->items[i]))
            return true;
    return !language->proves;
}

static int language_of(const ff_frame *frame, const bool *present)
{
    int language = 0;
    while (!present[language] || !ff_languages[language].claims(frame))
        language++;
    return language;
}

static bool judge_frames(guess *g, GError **error)
{
    const ff_frames *frames = &g->profile->frames;
    bool present[FF_LANGUAGES];
    for (int i = 0; i < FF_LANGUAGES; i++)
        present[i] = is_present(&ff_languages[i], frames);
    for (uint32_t i = 0; i < frames->count; i++) {
        const ff_frame *frame = &frames->items[i];
        int language = language_of(frame, present);
        ff_origin origin = {.kind = FF_ORIGIN_STANDARD};
        if (!(frame->flags & FF_FRAME_SYNTHETIC))
            origin = ff_languages[language].origin(frame);
        ff_bytes name = origin.package.length ? origin.package : ff_bytes_of("");
        uint32_t package = ff_names_add(&g->packages, name, error);
        if (package == FF_NONE)
            return false;
        g->verdicts[i] = (verdict){origin.kind, package, language, origin.is_command, false};
    }
    g->own_packages = FF_NEW(bool, g->packages.count, error);
    return g->own_packages != NULL;
}

static const verdict *verdict_at(const guess *g, uint32_t node)
{
    return &g->verdicts[g->profile->nodes[node].frame];
}

static bool is_own(const guess *g, const verdict *v)
{
    return v->kind == FF_ORIGIN_PROJECT ||
           (v->kind == FF_ORIGIN_UNSURE && g->own_packages[v->package]);
}

/* Whether `name` is `family` or one of its parts: "shop_core" of "shop", "_pytest" of "pytest". */
static bool is_part_of(const ff_name *name, const ff_name *family)
{
    ff_bytes rest = {name->text, name->length};
    if (family->text[0] != '_')
        ff_bytes_take(&rest, "_");
    return family->length && ff_bytes_take(&rest, family->text) &&
           (rest.length == 0 || rest.data[0] == '_' || rest.data[0] == '-');
}

static bool are_related(const guess *g, uint32_t a, uint32_t b)
{
    const ff_name *names = g->packages.items;
    return a == b || is_part_of(&names[a], &names[b]) || is_part_of(&names[b], &names[a]);
}

/* The project's packages are own, with the relatives of the first, as in a Rust workspace. In a
 * language that has none, as in a server's threads, the outermost unsure package is the program. */
static void adopt_project_packages(guess *g)
{
    uint32_t count = g->profile->frames.count;
    uint32_t first = FF_NONE;
    for (uint32_t i = 0; i < count; i++) {
        if (g->verdicts[i].kind != FF_ORIGIN_PROJECT)
            continue;
        g->own_packages[g->verdicts[i].package] = true;
        if (first == FF_NONE && g->packages.items[g->verdicts[i].package].length)
            first = g->verdicts[i].package;
    }
    for (uint32_t package = 0; first != FF_NONE && package < g->packages.count; package++)
        g->own_packages[package] |= are_related(g, package, first);
    uint32_t own_frames[FF_LANGUAGES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        g->verdicts[i].is_related = is_own(g, &g->verdicts[i]);
        own_frames[g->verdicts[i].language] += g->verdicts[i].is_related;
    }
    for (int i = 0; i < FF_LANGUAGES; i++)
        g->reaches[i] = MAX(ff_languages[i].reach, own_frames[i] ? FF_REACH_NONE : FF_REACH_ONE);
}

/* Takes a stack on to a frame, whose package is own if it is unsure and within reach. Returns
 * whether what it calls is within reach. */
static bool step_into(guess *g, bool in_reach, const verdict *v)
{
    if (v->kind == FF_ORIGIN_PROJECT)
        return true;
    /* The insides of a native library have names like any others. */
    if (v->kind == FF_ORIGIN_SEALED || (v->kind == FF_ORIGIN_INSTALLED && v->language == FF_NATIVE))
        return false;
    if (v->kind != FF_ORIGIN_UNSURE || v->is_related || !in_reach)
        return in_reach;
    g->own_packages[v->package] |= g->reaches[v->language] != FF_REACH_NONE;
    return g->reaches[v->language] == FF_REACH_ANY;
}

/* Native frames are followed apart from the others, as a virtual machine's stand among those. */
static bool is_followed(const verdict *v, bool native)
{
    return (v->language == FF_NATIVE) == native;
}

static bool has_open_verdict(const guess *g, bool native)
{
    for (uint32_t i = 0; i < g->profile->frames.count; i++) {
        const verdict *v = &g->verdicts[i];
        if (is_followed(v, native) && v->kind == FF_ORIGIN_UNSURE && !is_own(g, v))
            return true;
    }
    return false;
}

static bool adopt_called_packages(guess *g, bool native, GError **error)
{
    const ff_profile *profile = g->profile;
    if (!has_open_verdict(g, native))
        return true;
    g_autofree bool *in_reach = FF_NEW(bool, profile->node_count, error);
    if (!in_reach)
        return false;
    in_reach[FF_ROOT] = true;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        const verdict *v = verdict_at(g, node);
        bool outer = in_reach[profile->nodes[node].parent];
        in_reach[node] = is_followed(v, native) ? step_into(g, outer, v) : outer;
    }
    return true;
}

/* The share of the weight that is on stacks with an own frame of a language before `end`. */
static double own_presence(const guess *g, int end)
{
    int64_t weight = 0;
    for (uint32_t node = 1; node < g->profile->node_count; node++) {
        const verdict *v = verdict_at(g, node);
        bool above = g->has_own_frame[g->profile->nodes[node].parent];
        g->has_own_frame[node] = above || (v->language < end && is_own(g, v));
        if (g->has_own_frame[node] && !above)
            weight += g->totals[node];
    }
    return ff_share(weight, g->totals[FF_ROOT]);
}

/* Of the candidates, the package that is outermost on the most stacks; FF_NONE if that is few.
 * `weights` is by package, and only room to work in. */
static uint32_t outermost_package(const guess *g, const bool *candidates, int64_t *weights)
{
    memset(weights, 0, g->packages.count * sizeof *weights);
    uint32_t best = 0;
    for (ff_walk walk = {0}; ff_walk_next(g->profile, &walk);) {
        const verdict *v = verdict_at(g, walk.node);
        if (walk.leaving || v->kind != FF_ORIGIN_INSTALLED || !candidates[v->package])
            continue;
        weights[v->package] += g->totals[walk.node];
        best = weights[v->package] > weights[best] ? v->package : best;
        walk.leaving = true;
    }
    return ff_share(weights[best], g->totals[FF_ROOT]) < LEAST_PRESENCE ? FF_NONE : best;
}

static void nominate(const guess *g, int end, bool only_commands, bool *candidates)
{
    for (uint32_t i = 0; i < g->profile->frames.count; i++) {
        const verdict *v = &g->verdicts[i];
        if (v->kind == FF_ORIGIN_INSTALLED && v->language < end &&
            (v->is_command || !only_commands))
            candidates[v->package] = true;
    }
}

/* Makes the program of an installed package, in a language before `end`: all of `tsc` is in
 * node_modules. One with a command goes first, since a server's stacks start in its framework. */
static bool adopt_entry_package(guess *g, int end, GError **error)
{
    g_autofree int64_t *weights = FF_NEW(int64_t, g->packages.count, error);
    g_autofree bool *candidates = weights ? FF_NEW(bool, g->packages.count, error) : NULL;
    if (!candidates)
        return false;
    nominate(g, end, true, candidates);
    uint32_t entry = outermost_package(g, candidates, weights);
    if (entry == FF_NONE) {
        nominate(g, end, false, candidates);
        entry = outermost_package(g, candidates, weights);
    }
    for (uint32_t i = 0; entry != FF_NONE && i < g->profile->frames.count; i++)
        if (g->verdicts[i].kind == FF_ORIGIN_INSTALLED &&
            are_related(g, g->verdicts[i].package, entry))
            g->verdicts[i].kind = FF_ORIGIN_PROJECT;
    return true;
}

/* Beside another language, native code is its runtime, unless it is a library of the project. */
static void disown_native_code(guess *g)
{
    for (uint32_t i = 0; i < g->profile->frames.count; i++) {
        verdict *v = &g->verdicts[i];
        bool is_library = strstr(g->profile->frames.items[i].source, ".so") != NULL;
        if (v->language == FF_NATIVE && !is_library)
            v->kind = FF_ORIGIN_SEALED;
    }
}

/* One that has an interpreter built in. Bare names may as well be a virtual machine's. */
static bool has_native_program(const guess *g)
{
    for (uint32_t i = 0; i < g->profile->frames.count; i++)
        if (g->verdicts[i].language == FF_NATIVE && g->verdicts[i].kind == FF_ORIGIN_PROJECT)
            return own_presence(g, FF_LANGUAGES) > 1 - LEAST_PRESENCE;
    return false;
}

/* Where the usual metric has no weight, as in a heap's profile, every node weighs the same. */
static int64_t *usual_totals(const ff_profile *profile, GError **error)
{
    const ff_column *usual = &profile->columns[profile->default_column];
    if (usual->total > 0)
        return ff_profile_totals(profile, usual->self, error);
    g_autofree int64_t *ones = FF_NEW(int64_t, profile->node_count, error);
    for (uint32_t node = 1; ones && node < profile->node_count; node++)
        ones[node] = 1;
    return ones ? ff_profile_totals(profile, ones, error) : NULL;
}

/* Whether anything but what is own so far could be the program. */
static bool has_rivals(const guess *g)
{
    for (uint32_t i = 0; i < g->profile->frames.count; i++) {
        const verdict *v = &g->verdicts[i];
        if (v->kind == FF_ORIGIN_INSTALLED || (v->language == FF_NATIVE && is_own(g, v)))
            return true;
    }
    return false;
}

static bool find_program(guess *g, GError **error)
{
    g->totals = usual_totals(g->profile, error);
    g->has_own_frame = g->totals ? FF_NEW(bool, g->profile->node_count, error) : NULL;
    if (!g->has_own_frame)
        return false;
    if (own_presence(g, FF_NATIVE) < LEAST_PRESENCE && !has_native_program(g) &&
        !adopt_entry_package(g, FF_NATIVE, error))
        return false;
    if (own_presence(g, FF_NATIVE) >= LEAST_PRESENCE)
        disown_native_code(g);
    else if (own_presence(g, FF_LANGUAGES) < LEAST_PRESENCE)
        return adopt_entry_package(g, FF_LANGUAGES, error);
    return true;
}

static bool guess_own_code(ff_profile *profile, GError **error)
{
    g_auto(guess) g = {profile, .verdicts = FF_NEW(verdict, profile->frames.count, error)};
    if (!g.verdicts || !judge_frames(&g, error))
        return false;
    adopt_project_packages(&g);
    if (!adopt_called_packages(&g, false, error) || !adopt_called_packages(&g, true, error))
        return false;
    if (has_rivals(&g) && !find_program(&g, error))
        return false;
    for (uint32_t i = 0; i < profile->frames.count; i++)
        ff_frames_set_own(&profile->frames, i, is_own(&g, &g.verdicts[i]));
    return true;
}

/* One side of a comparison may lack a function, so it is enough that one pattern matches. */
static bool mark_named(ff_profile *profile, GStrv patterns, GError **error)
{
    g_autofree bool *chosen = FF_NEW(bool, profile->frames.count, error);
    if (!chosen)
        return false;
    g_autoptr(GError) miss = NULL;
    bool any = false;
    for (; *patterns; patterns++) {
        g_clear_error(&miss);
        any |= ff_pattern_choose(profile, "--own", *patterns, chosen, &miss);
        if (miss && miss->code != FF_ERROR_NOTHING)
            return ff_fail_with(error, miss);
    }
    if (!any)
        return ff_fail_with(error, miss);
    profile->frames.has_own = false;
    for (uint32_t i = 0; i < profile->frames.count; i++)
        ff_frames_set_own(&profile->frames, i, chosen[i]);
    return true;
}

bool ff_settle_own_code(ff_profile *profile, const ff_import_options *options, GError **error)
{
    if (profile->frames.count == 0)
        return true;
    g_autoptr(GError) failure = NULL;
    if (options->own && mark_named(profile, options->own, &failure))
        return true;
    if (failure && (failure->code != FF_ERROR_NOTHING || !options->own_may_miss))
        return ff_fail_with(error, failure);
    if (failure)
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "%s: --own matches nothing here, so own code is guessed",
                       profile->run.input);
    return profile->frames.has_own || guess_own_code(profile, error);
}
