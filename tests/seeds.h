/* The fuzzer's seeds are small files with known contents, so the readers' tests use them too. */
#ifndef FF_TESTS_SEEDS_H
#define FF_TESTS_SEEDS_H

#include "support.h"

static inline ff_bytes seed_bytes(const char *name)
{
    return read_file(source_path(text_of("tests/fuzz/seeds/%s", name)));
}

/* `options` may be NULL. */
static inline ff_profile *import_seed(const char *name, const ff_import_options *options)
{
    return import_bytes(seed_bytes(name), options, NULL);
}

static inline int64_t total_of(const ff_profile *profile, const char *metric)
{
    int column = ff_profile_find_metric(profile, metric);
    CHECK(column >= 0);
    return profile->columns[column].total;
}

/* The first frame with this name, as "MODULE|SOURCE". */
static inline const char *origin_of(const ff_profile *profile, const char *name)
{
    for (uint32_t i = 0; i < profile->frames.count; i++)
        if (strcmp(profile->frames.items[i].name, name) == 0)
            return text_of("%s|%s", profile->frames.items[i].module,
                           profile->frames.items[i].source);
    return "no such frame";
}

/* However the seed is cut, it is refused, or said to be damaged, or has lost nothing. */
static inline void check_every_cut(const char *name, const char *metric)
{
    ff_bytes bytes = seed_bytes(name);
    const ff_profile *whole = import_bytes(bytes, NULL, NULL);
    ff_import_options options = {.format = (char *)whole->run.format};
    int salvaged = 0;
    while (--bytes.length) {
        const char *error = NULL;
        const ff_profile *part = import_bytes(bytes, &options, &error);
        if (part && ff_notices_damage(part->notices))
            salvaged++;
        else if (part && total_of(part, metric) != total_of(whole, metric))
            fail(name, 0, "a cut at byte %zu passes in silence", bytes.length);
    }
    CHECK(salvaged > 0);
}

#endif
