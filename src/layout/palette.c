#include "layout/palette.h"

#include "base/index.h"

#include <math.h>

#define HUES 12
#define KERNEL_COLOUR 0xF5A02E
#define NO_MODULE_COLOUR 0xB0B6BF

/* In Oklab: some three times the smallest difference that can be seen. */
#define CLEARLY_DIFFERENT 0.062

/* The heaviest cover much of the picture, in many shades, and so stay further apart. */
#define FAR_APART 0.115

enum { LIGHT, MEDIUM, DEEP, TONES };

/* All take dark ink, and stand out on a white and on a dark page. */
static const ff_colour palette[HUES][TONES] = {
    {0xFBBECB, 0xF38EA6, 0xD56C87}, /* rose */
    {0xFBBBB5, 0xF38D85, 0xD86E67}, /* red */
    {0xFBC7AD, 0xFBA173, 0xDE7F4B}, /* coral */
    {0xFBE7A9, 0xF6D157, 0xD1A901}, /* yellow */
    {0xD6ECA3, 0xB5D362, 0x8FAD29}, /* lime */
    {0xB3EBBD, 0x7CD18F, 0x52AF6A}, /* green */
    {0xA5ECD8, 0x5CCFB3, 0x1BAD91}, /* teal */
    {0x9DEAF3, 0x4ACCD9, 0x07A9B6}, /* cyan */
    {0xBAE1FB, 0x78C8FB, 0x2FA3E1}, /* sky */
    {0xBBD2FB, 0x88B1FC, 0x6490E4}, /* blue */
    {0xD4C8FB, 0xBAA4FB, 0x9C83DF}, /* violet */
    {0xF2C3EC, 0xDD9AD6, 0xBF79B9}, /* orchid */
};

/* Any seed would do. With this one Main, which is wide in every Haskell profile, gets a quiet
 * colour. Changing it recolours everyone's pictures. */
#define SEED 30653682

/* Whether a module's leading part is shared by libraries that have nothing else in common. */
static bool is_generic(ff_bytes part)
{
    static const char *const parts[] = {
        "Control", "Data", "Database", "Network", "System", "Text", "com", "io", "java",
        "javax",   "net",  "org",      "github",  "golang", "x",    "lib", "src"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (ff_bytes_is(part, parts[i]))
            return true;
    return part.length == 0;
}

/* The first part that says something: Pandoc of Text.Pandoc.Shared, json of json/encoder.py. */
static ff_bytes library_of(const char *module)
{
    for (;;) {
        ff_bytes part = {module, strcspn(module, "./:")};
        if (!module[part.length] || !is_generic(part))
            return part;
        module += part.length + 1;
    }
}

typedef struct {
    int library_hue;
    int hue, tone; /* the hue is the library's or next to it, and may lie off either end */
} slot;

static slot usual_slot(const char *name)
{
    int library_hue = (int)(ff_hash(library_of(name), SEED) % HUES);
    uint64_t own = ff_hash(ff_bytes_of(name), SEED) >> 8;
    return (slot){library_hue, library_hue - 1 + (int)(own % 3), (int)(own / 3 % TONES)};
}

static ff_colour colour_at(ff_tones tones, int hue, int tone)
{
    int column = tone % TONES;
    if (tones == FF_ONE_TONE || (tones == FF_STRONG_TONES && column == LIGHT))
        column = MEDIUM;
    return palette[(hue + HUES) % HUES][column];
}

const ff_colour *ff_palette_pinned(const ff_style *style, const char *name)
{
    return style->palette ? g_hash_table_lookup(style->palette, name) : NULL;
}

bool ff_palette_is_fixed(const ff_style *style, const char *name)
{
    return ff_palette_pinned(style, name) || !name[0] || strcmp(name, "kernel") == 0;
}

ff_colour ff_palette_usual(const ff_style *style, ff_tones tones, const char *name)
{
    const ff_colour *pinned = ff_palette_pinned(style, name);
    if (pinned)
        return *pinned;
    /* Grey would pass for a library. */
    if (!name[0] && tones == FF_STRONG_TONES)
        return FF_PLAIN_COLOUR;
    if (ff_palette_is_fixed(style, name))
        return name[0] ? KERNEL_COLOUR : NO_MODULE_COLOUR;
    slot usual = usual_slot(name);
    /* A whole program may be one module, and a wall of a deep colour is hard to read. */
    return colour_at(tones, usual.hue, tones == FF_ALL_TONES ? usual.tone : MEDIUM);
}

typedef struct {
    ff_tones tones;
    const char *const *names;
    ff_colour *colours; /* by rank; at first the usual ones */
    bool placed[FF_PALETTE_SIZE];
    size_t count;
} choices;

/* How far two modules' colours are apart, as a part of how far they should be. */
static double separation(const choices *c, size_t rank, ff_colour colour, size_t other)
{
    double distance = ff_colour_distance(colour, c->colours[other], false);
    if (MAX(rank, other) >= FF_PALETTE_SAFE)
        return distance / CLEARLY_DIFFERENT;
    /* Of the two needs this one comes first, so falling short of it counts for more. */
    double for_everyone = ff_colour_distance(colour, c->colours[other], true) / CLEARLY_DIFFERENT;
    if (for_everyone < 1)
        return for_everyone / 4;
    return distance / FAR_APART;
}

/* 1 if the colour is clear of all that are placed, and less the more it clashes. */
static double clearance(const choices *c, size_t rank, ff_colour colour)
{
    double least = 1;
    for (size_t other = 0; other < c->count; other++)
        if (c->placed[other])
            least = fmin(least, separation(c, rank, colour, other));
    return least;
}

/* The clear colour nearest to the library's hue, or else the one that clashes least. */
static ff_colour substitute(const choices *c, size_t rank, slot usual)
{
    ff_colour best = 0;
    double best_clearance = -1;
    for (int step = 0; step < HUES * TONES && best_clearance < 1; step++) {
        /* Strong colours cover much, so every medium one is tried before a deep one. */
        bool by_tone = c->tones == FF_STRONG_TONES;
        int turn = by_tone ? step % HUES : step / TONES;
        int tone = by_tone ? MEDIUM + step / HUES : usual.tone + step;
        int offset = turn % 2 ? (turn + 1) / 2 : -turn / 2;
        ff_colour colour = colour_at(c->tones, usual.library_hue + offset, tone);
        double room = clearance(c, rank, colour);
        if (room > best_clearance) {
            best = colour;
            best_clearance = room;
        }
    }
    return best;
}

/* Everyone who can gets their usual colour before anyone moves, so one clash causes no other. */
static void place(choices *c, size_t from, size_t to)
{
    for (size_t rank = from; rank < to; rank++)
        if (!c->placed[rank] && clearance(c, rank, c->colours[rank]) >= 1)
            c->placed[rank] = true;
    for (size_t rank = from; rank < to; rank++) {
        if (!c->placed[rank])
            c->colours[rank] = substitute(c, rank, usual_slot(c->names[rank]));
        c->placed[rank] = true;
    }
}

void ff_palette_assign(const ff_style *style, ff_tones tones, const char *const *names,
                       size_t count, ff_colour *colours)
{
    choices c = {.tones = tones, .names = names, .colours = colours, .count = count};
    for (size_t i = 0; i < count; i++) {
        colours[i] = ff_palette_usual(style, tones, names[i]);
        c.placed[i] = ff_palette_is_fixed(style, names[i]);
    }
    place(&c, 0, MIN(count, FF_PALETTE_SAFE));
    place(&c, FF_PALETTE_SAFE, count);
}

/* A negative amount darkens. */
static ff_colour lightened(ff_colour colour, double amount)
{
    return amount < 0 ? ff_colour_mix(colour, 0, -amount) : ff_colour_mix(colour, 0xFFFFFF, amount);
}

/* The colour seen through itself: darker, and richer where black would make it muddy. */
static ff_colour doubled(ff_colour colour)
{
    ff_colour product = 0;
    for (int channel = 0; channel < 3; channel++)
        product =
            product << 8 | (ff_colour)lround(245 * pow(ff_colour_channel(colour, channel), 2));
    return product;
}

ff_colour ff_palette_vary(ff_colour colour, const char *function)
{
    /* Small, so that a shade is nearer to its own module's colour than to a heavy other's. */
    static const double amounts[] = {-0.2, -0.1, 0, 0.11, 0.22};
    double amount = amounts[ff_hash(ff_bytes_of(function), 0) % G_N_ELEMENTS(amounts)];
    if (amount < 0)
        return ff_colour_mix(colour, doubled(colour), -amount);
    return lightened(colour, amount);
}

/* The first shade that differs clearly from all of `others`, or else the one that differs most. */
static ff_colour clearest_shade(ff_colour colour, const GArray *others)
{
    static const double band_shades[] = {0, 0.42, -0.16, 0.68, -0.32, 0.2};
    ff_colour best = colour;
    double best_room = -1;
    for (size_t i = 0; i < G_N_ELEMENTS(band_shades) && best_room < CLEARLY_DIFFERENT; i++) {
        ff_colour shade = lightened(colour, band_shades[i]);
        double room = 1;
        for (guint k = 0; k < others->len; k++)
            room =
                fmin(room, ff_colour_distance(shade, g_array_index(others, ff_colour, k), false));
        if (room > best_room) {
            best = shade;
            best_room = room;
        }
    }
    return best;
}

/* Its place among `count` names, or `count`. */
static size_t place_of(const char *name, const char *const *names, size_t count)
{
    size_t place = 0;
    while (place < count && strcmp(names[place], name) != 0)
        place++;
    return place;
}

void ff_palette_bands(const ff_style *style, const char *const *modules, size_t count,
                      ff_colour *colours)
{
    const char *names[FF_PALETTE_SIZE] = {NULL};
    size_t name_count = 0;
    for (size_t i = 0; i < count && name_count < FF_PALETTE_SIZE; i++)
        if (place_of(modules[i], names, name_count) == name_count)
            names[name_count++] = modules[i];
    ff_colour assigned[FF_PALETTE_SIZE] = {0};
    ff_palette_assign(style, FF_ALL_TONES, names, name_count, assigned);

    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(ff_colour));
    g_array_append_vals(taken, assigned, (guint)name_count);
    for (size_t i = 0; i < count; i++) {
        size_t place = place_of(modules[i], names, name_count);
        colours[i] = place < name_count ? assigned[place]
                                        : ff_palette_usual(style, FF_ALL_TONES, modules[i]);
        bool is_first_of_module = place_of(modules[i], modules, i) == i;
        if (!is_first_of_module)
            colours[i] = clearest_shade(colours[i], taken);
        g_array_append_val(taken, colours[i]);
    }
}
