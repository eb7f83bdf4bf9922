/* Pairs a batch's inputs with the baseline's files, by path.
 *
 * The baseline mirrors some folder above the inputs, and nothing says which: `new`, `new/a new/b`
 * and `new/a/x.prof` are all ways to name files of one tree. So it is the nearest folder that holds
 * all the inputs and under which any of them pairs. Where another reading is possible, the input
 * gets an `ambiguity` instead of a partner. */
#include "batch/inputs.h"
#include "import/files.h"

#include <stdlib.h>

/* How Valgrind, PHP, V8 and the JVM name a profile: with a process number or a time of day. */
#define GENERATED_NAME "^((massif|callgrind|cachegrind)\\.out\\.|CPU\\.|Heap\\.|hotspot-pid-)[0-9]"

/* An input's absolute path. A depth is a number of its parts: those that the baseline's folder
 * stands for. The rest is then the partner's path in the baseline. */
typedef struct {
    ff_item *item;
    GStrv parts;
    int named_depth;    /* of the folder that was named, or that a named file is in */
    int partner_depth;  /* the same while it has no partner */
    GPtrArray *matches; /* in the baseline, that are nobody's partner */
} place;

typedef struct {
    const ff_settings *settings;
    GArray *places;
    GHashTable *taken; /* the partners' keys */
} pairing;

static GStrv split_path(const char *path)
{
    return g_strsplit(path + strspn(path, "/"), "/", -1);
}

static place place_of(ff_item *item, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_auto(GStrv) below = split_path(item->below);
    GStrv parts = split_path(whole);
    int depth = MAX(0, (int)g_strv_length(parts) - (int)g_strv_length(below));
    return (place){.item = item,
                   .parts = parts,
                   .named_depth = depth,
                   .partner_depth = depth,
                   .matches = g_ptr_array_new_with_free_func(g_free)};
}

static void place_clear(void *data)
{
    place *at = data;
    g_strfreev(at->parts);
    g_ptr_array_unref(at->matches);
}

static place *place_at(const pairing *p, guint i)
{
    return &g_array_index(p->places, place, i);
}

static bool is_same_path(const char *a, const char *b)
{
    g_autofree char *whole_a = g_canonicalize_filename(a, NULL);
    g_autofree char *whole_b = g_canonicalize_filename(b, NULL);
    return strcmp(whole_a, whole_b) == 0;
}

static bool is_taken(const pairing *p, const ff_item *item, const char *path)
{
    g_autofree char *key = ff_item_key(item, path);
    return g_hash_table_contains(p->taken, key);
}

static void take(const pairing *p, const ff_item *item, const char *path)
{
    g_hash_table_add(p->taken, ff_item_key(item, path));
}

/* A baseline is often kept packed, so "a.prof" pairs with "a.prof.gz" if it has no twin. */
static char *file_or_packed(const char *path)
{
    if (ff_is_file(path))
        return g_strdup(path);
    g_autofree char *other = g_str_has_suffix(path, ".gz")
                                 ? g_strndup(path, strlen(path) - strlen(".gz"))
                                 : g_strconcat(path, ".gz", NULL);
    return ff_is_file(other) ? g_steal_pointer(&other) : NULL;
}

static char *without_numbers(const char *path)
{
    g_autofree char *name = ff_unpacked_name(path);
    g_auto(GStrv) words = g_regex_split_simple("[0-9]+", name, G_REGEX_RAW, 0);
    return g_strjoinv("#", words);
}

/* If a profiler chose the name of `path`: the files beside it that it would call so in another run.
 * Otherwise none. */
static GPtrArray *namesakes_of(const char *path)
{
    GPtrArray *namesakes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *name = g_path_get_basename(path);
    if (!g_regex_match_simple(GENERATED_NAME, name, G_REGEX_RAW, 0))
        return namesakes;
    g_autofree char *wanted = without_numbers(name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) entries = ff_list_folder(folder);
    for (guint i = 0; entries && i < entries->len; i++) {
        g_autofree char *pattern = without_numbers(entries->pdata[i]);
        if (strcmp(pattern, wanted) == 0)
            g_ptr_array_add(namesakes, g_build_filename(folder, entries->pdata[i], NULL));
    }
    return namesakes;
}

static char *file_for(const char *path)
{
    char *file = file_or_packed(path);
    if (file)
        return file;
    g_autoptr(GPtrArray) namesakes = namesakes_of(path);
    return namesakes->len ? g_strdup(namesakes->pdata[0]) : NULL;
}

/* What is no profile pairs only with a profile: a failed run may have left it in that one's place.
 */
static char *profile_at(const char *path)
{
    g_autofree char *file = file_or_packed(path);
    g_autofree char *why = file ? ff_why_no_profile(file) : NULL;
    return why ? NULL : g_steal_pointer(&file);
}

/* What the baseline has for the input, if it stands for the folder at `depth`; or NULL. */
static char *match_at(const pairing *p, const place *at, int depth)
{
    g_autofree char *relative = g_strjoinv("/", at->parts + depth);
    g_autofree char *path = g_build_filename(p->settings->baseline, relative, NULL);
    /* The inputs may lie inside the baseline's folder. */
    if (depth != at->named_depth && is_same_path(path, at->item->path))
        return NULL;
    if (at->item->why_no_profile)
        return profile_at(path);
    bool is_of_snapshots = !p->settings->repeats && g_file_test(at->item->path, G_FILE_TEST_IS_DIR);
    if (is_of_snapshots)
        return g_file_test(path, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&path) : NULL;
    if (!p->settings->repeats)
        return file_for(path);
    g_auto(GStrv) runs = ff_benchmark_runs(p->settings, path, at->item->is_twin);
    return runs[0] ? g_steal_pointer(&path) : NULL;
}

static void set_partner(const pairing *p, ff_item *item, const char *path)
{
    item->baseline_path = g_strdup(path);
    if (p->settings->repeats && !item->why_no_profile)
        item->baseline_runs = ff_benchmark_runs(p->settings, path, item->is_twin);
    else
        item->baseline_runs = g_strdupv((char *[]){item->baseline_path, NULL});
    take(p, item, path);
}

static int common_depth(const pairing *p)
{
    const place *first = place_at(p, 0);
    int depth = first->named_depth;
    for (guint i = 1; i < p->places->len; i++) {
        const place *at = place_at(p, i);
        int most = MIN(depth, at->named_depth);
        for (depth = 0; depth < most; depth++)
            if (strcmp(at->parts[depth], first->parts[depth]) != 0)
                break;
    }
    return depth;
}

/* Whether any input pairs under a folder that holds them all. */
static bool pair_as_mirror(const pairing *p)
{
    for (int depth = common_depth(p); depth >= 0; depth--) {
        for (guint i = 0; i < p->places->len; i++) {
            place *at = place_at(p, i);
            g_autofree char *match = match_at(p, at, depth);
            if (!match)
                continue;
            set_partner(p, at->item, match);
            at->partner_depth = depth;
        }
        if (g_hash_table_size(p->taken))
            return true;
    }
    return false;
}

static void add_free_matches(const pairing *p, const place *at, GPtrArray *matches)
{
    for (int depth = 0; depth <= at->partner_depth; depth++) {
        g_autofree char *match = match_at(p, at, depth);
        if (match && !is_taken(p, at->item, match))
            g_ptr_array_add(matches, g_steal_pointer(&match));
    }
}

/* An input that is named through a link may pair by the path that the link leads to. */
static void find_free_matches(const pairing *p, place *at)
{
    add_free_matches(p, at, at->matches);
    if (at->item->baseline_path || at->matches->len)
        return;
    g_autofree char *real = realpath(at->item->path, NULL);
    if (!real)
        return;
    place target = place_of(at->item, real);
    add_free_matches(p, &target, at->matches);
    place_clear(&target);
}

static void refuse_two_partners(ff_item *item, const char *one, const char *other)
{
    ff_set_error(&item->ambiguity, FF_ERROR_INPUT,
                 "%s: both %s and %s could be its baseline" FF_ADVICE
                 "name the whole folder that the baseline mirrors, or give the --baseline folder "
                 "that holds only the right one",
                 item->path, one, other);
}

static void refuse_shared_partner(ff_item *item, const char *partner, const ff_item *rival)
{
    if (item->ambiguity)
        return;
    ff_set_error(&item->ambiguity, FF_ERROR_INPUT,
                 "%s: %s could be its baseline, or that of %s" FF_ADVICE
                 "name the whole folder that the baseline mirrors",
                 item->path, partner, rival->path);
}

static void refuse_guess(ff_item *item, const char *match)
{
    ff_set_error(&item->ambiguity, FF_ERROR_INPUT,
                 "%s: its baseline is ambiguous: other inputs pair by path, but only its name "
                 "leads to %s" FF_ADVICE "keep the baseline's folders as the inputs'",
                 item->path, match);
}

/* A baseline may also be flat: a copy of what each named folder holds, and of each named file. So
 * if it is no mirror, an input takes the one file that there is for it, unless another wants that.
 */
static void settle_free_matches(const pairing *p, bool is_mirror)
{
    g_autoptr(GHashTable) claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < p->places->len; i++) {
        const place *at = place_at(p, i);
        ff_item *item = at->item;
        if (at->matches->len == 0)
            continue;
        char *match = at->matches->pdata[0];
        g_autofree char *key = ff_item_key(item, match);
        ff_item *rival = g_hash_table_lookup(claims, key);
        if (item->baseline_path) {
            refuse_two_partners(item, item->baseline_path, match);
        } else if (at->matches->len > 1) {
            refuse_two_partners(item, at->matches->pdata[1], match);
        } else if (is_mirror) {
            refuse_guess(item, match);
        } else if (rival) {
            refuse_shared_partner(item, match, rival);
            refuse_shared_partner(rival, match, item);
        } else {
            set_partner(p, item, match);
            g_hash_table_insert(claims, g_steal_pointer(&key), item);
        }
    }
}

/* Names that differ in their numbers pair only if there is one on each side. */
static void check_namesakes(const pairing *p, const place *at)
{
    ff_item *item = at->item;
    if (!item->baseline_path || item->ambiguity || p->settings->repeats)
        return;
    g_autofree char *name = ff_unpacked_name(item->path);
    g_autofree char *partner = ff_unpacked_name(item->baseline_path);
    if (strcmp(name, partner) == 0)
        return;
    g_autoptr(GPtrArray) after = namesakes_of(item->path);
    g_autoptr(GPtrArray) before = namesakes_of(item->baseline_path);
    if (after->len == 1 && before->len == 1)
        return;
    g_ptr_array_extend_and_steal(at->matches, g_steal_pointer(&before));
    ff_set_error(
        &item->ambiguity, FF_ERROR_INPUT,
        "%s: its baseline is ambiguous, since several profiles differ only in a process "
        "number" FF_ADVICE
        "give each a name of its own, or take them as runs of one benchmark with --repeats",
        item->path);
}

/* None of the files between which an input could not choose is its partner, or gone. */
static void withdraw_ambiguous(const pairing *p, const place *at)
{
    if (!at->item->ambiguity)
        return;
    for (guint i = 0; i < at->matches->len; i++)
        take(p, at->item, at->matches->pdata[i]);
    g_clear_pointer(&at->item->baseline_path, g_free);
    g_clear_pointer(&at->item->baseline_runs, g_strfreev);
}

static void list_gone(const pairing *p, ff_batch *batch, const ff_job *job)
{
    for (guint i = 0; i < batch->items->len; i++)
        take(p, batch->items->pdata[i], ((const ff_item *)batch->items->pdata[i])->path);
    g_autoptr(GPtrArray) earlier = ff_find_baseline(job);
    for (guint i = 0; i < earlier->len; i++) {
        const ff_item *item = earlier->pdata[i];
        if (item->found && !item->why_no_profile && !is_taken(p, item, item->path))
            g_ptr_array_add(batch->gone, g_strdup(item->name));
    }
}

void ff_batch_pair(ff_batch *batch, const ff_job *job)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(place));
    g_array_set_clear_func(places, place_clear);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    pairing p = {job->settings, places, taken};
    for (guint i = 0; i < batch->items->len; i++) {
        ff_item *item = batch->items->pdata[i];
        place at = place_of(item, item->path);
        g_array_append_val(places, at);
    }

    bool is_mirror = places->len > 0 && pair_as_mirror(&p);
    for (guint i = 0; i < places->len; i++)
        find_free_matches(&p, place_at(&p, i));
    settle_free_matches(&p, is_mirror);
    for (guint i = 0; i < places->len; i++) {
        check_namesakes(&p, place_at(&p, i));
        withdraw_ambiguous(&p, place_at(&p, i));
    }
    list_gone(&p, batch, job);
}
