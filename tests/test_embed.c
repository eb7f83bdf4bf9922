/* Pictures that carry their profile. */
#include "support.h"

#include "embed/carrier.h"
#include "embed/envelope.h"
#include "embed/payload.h"
#include "random_profile.h"

#define INTERP "$SAMPLES/interp.prof"

static const char *rows_of(const char *input)
{
    return keep(
        json_dumps(json_at(json_of("flamefold top %s --limit 0 --format json", input), "rows"), 0),
        free);
}

TEST(each_carrier_gives_back_every_metric_and_source)
{
    output_of("flamefold " INTERP " --embed -o a.svg -o a.png -o a.html");
    CHECK_TEXT(rows_of("a.svg"), rows_of(INTERP));
    CHECK_TEXT(rows_of("a.png"), rows_of(INTERP));
    CHECK_TEXT(rows_of("a.html"), rows_of(INTERP));
    CHECK_TEXT(output_of("flamefold a.png --focus parse"),
               output_of("flamefold " INTERP " --focus parse"));
    CHECK_HAS(output_of("flamefold diff a.png " INTERP), "no change");
    CHECK(read_file("a.png").length < 100000);
    CHECK_HAS(read_file("a.html").data, FF_EMBEDDED_FOOTER);
    CHECK_HAS(read_file("a.svg").data, "The profile is inside this file");
}

/* These files stand for what users keep. They are never renewed. */
TEST(the_pictures_of_version_1_open_whole)
{
    CHECK_TEXT(rows_of("$DATA/embedded-1/ghc.png"), rows_of("$DATA/names-ticks.prof"));
    CHECK_HAS(output_of("flamefold info $DATA/embedded-1/ghc.png"), "+RTS -P");
    const char *const names[] = {"lines.svg", "lines.html"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        CHECK_TEXT(output_of("flamefold fold $DATA/embedded-1/%s", names[i]),
                   "main (app.py:9);work (app.py:4) 1.5\nmain (app.py:9);work (app.py:5) 2\n");
        const char *table = output_of("flamefold top $DATA/embedded-1/%s --by source", names[i]);
        CHECK_HAS(table, "app.py:5");
        CHECK_HAS(table, "Left out: some stacks, 50.0% of the whole.");
    }
}

static GBytes *kept(GBytes *bytes)
{
    CHECK(bytes != NULL);
    return keep(bytes, (GDestroyNotify)g_bytes_unref);
}

static ff_bytes payload_in(const char *path)
{
    return ff_bytes_in(kept(ff_carrier_read(read_file(path), NULL)));
}

TEST(what_was_removed_is_in_neither_payload_nor_caption)
{
    output_of("mkdir private && { cat " INTERP "; echo broken; } >private/a.prof && "
              "flamefold private/a.prof --embed --exclude Data.Primes --hide roundTrip "
              "--focus '^Main\\.(?!secret)' --subtitle '' -o a.svg 2>/dev/null");
    ff_bytes contents = ff_bytes_in(kept(ff_envelope_open(payload_in("a.svg"), NULL)));
    CHECK(ff_bytes_find(contents, "variable"));
    const char *const removed[] = {"Prime", "roundTrip", "secret", "-P", "private"};
    for (size_t i = 0; i < G_N_ELEMENTS(removed); i++)
        CHECK(!ff_bytes_find(contents, removed[i]));
    const char *drawn = output_of("grep -v flamefold-profile a.svg");
    CHECK_HAS(drawn, "Left out: some stacks");
    CHECK_LACKS(drawn, "Primes");
    CHECK_LACKS(drawn, "secret");
}

TEST(random_profiles_come_back_as_they_were)
{
    for (guint32 seed = 0; seed < RANDOM_SEEDS; seed++) {
        int64_t total;
        const ff_profile *profile = random_profile(seed, &total);
        ff_profile *back = ff_profile_new();
        CHECK(ff_payload_unpack(back, ff_bytes_in(kept(ff_payload_pack(profile, NULL))), NULL));
        CHECK_TEXT(folded(keep_profile(back), "samples"), folded(profile, "samples"));
    }
}

/* The error for a payload in which one byte is changed. */
static const char *error_with(size_t place, char change)
{
    ff_bytes payload = payload_in(source_path("tests/data/embedded-1/lines.svg"));
    char *changed = keep(g_memdup2(payload.data, payload.length), g_free);
    changed[place] = (char)(changed[place] ^ change);
    g_autoptr(ff_output) picture = ff_output_to_memory();
    ff_carrier_write(ff_bytes_of("<svg xmlns=''></svg>"), (ff_bytes){changed, payload.length},
                     picture);
    return import_error(ff_output_bytes(picture).data);
}

TEST(a_newer_version_or_any_damage_is_refused)
{
    const size_t version = strlen("flamefold");
    CHECK_HAS(error_with(version, 3), "is of version 2, and this flamefold reads up to 1");
    size_t length = payload_in(source_path("tests/data/embedded-1/lines.svg")).length;
    for (size_t place = 0; place < length; place++)
        CHECK_HAS(error_with(place, 1), "the embedded profile is damaged");
    CHECK_HAS(shell("head -c -40 $DATA/embedded-1/ghc.png | flamefold top").err, "cut short");
}

TEST(the_flag_is_for_one_flame_graph_and_never_implied)
{
    CHECK_HAS(shell("flamefold " INTERP " -o a.png && flamefold top a.png").err, "--embed");
    const char *const others[] = {
        INTERP " -o b.svg -o b.pdf",
        "$SAMPLES/grid.perf --order time -o b.svg",
        "diff " INTERP " " INTERP " -o b.svg",
        "timeline $SAMPLES/server.eventlog -o b.svg",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        outcome result = shell("flamefold %s --embed", others[i]);
        CHECK_NUMBER(result.status, 2);
        CHECK_HAS(result.err, "--embed");
    }
    CHECK_TEXT(output_of("ls"), "a.png\n");
}
