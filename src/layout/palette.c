#include "layout/palette.h"

#include "base/index.h"

#define SLOTS ((size_t)FF_PALETTE_FAMILIES * FF_PALETTE_SHADES)

/* Any two differ for most readers, and any two of different families differ with protanopia,
 * deuteranopia and tritanopia as well. tests/test_palette.c measures both. */
static const ff_colour palette[FF_PALETTE_FAMILIES][FF_PALETTE_SHADES] = {
    {0x8BCDF7, 0xCABBF6, 0xA0E7E9}, /* light and cool */
    {0x6299E8, 0xA28ADF, 0x2FA2C0}, /* medium and cool */
    {0xFAD559, 0xBEE682, 0xF2CFA6}, /* light and warm */
    {0xF3982E, 0xA5B335, 0xEA7D56}, /* medium and warm */
    {0x60C1A5, 0xF2A5B4, 0xD2B08F}, /* neither cool nor warm */
    {0xB44A55, 0x2F7D5B, 0x7A5AA8}, /* dark */
};

static size_t usual_slot(const char *name)
{
    /* Any seed would do. With this one Main, which is wide in every Haskell profile, gets the
     * quietest colour. Changing it recolours everyone's pictures. */
    const uint64_t seed = 883735;
    return ff_hash(ff_bytes_of(name), seed) % SLOTS;
}

static size_t family_of(size_t slot)
{
    return slot % FF_PALETTE_FAMILIES;
}

static ff_colour colour_of(size_t slot)
{
    return palette[family_of(slot)][slot / FF_PALETTE_FAMILIES];
}

ff_colour ff_palette_usual(const char *name)
{
    return colour_of(usual_slot(name));
}

typedef struct {
    bool slot_taken[SLOTS], slot_wanted[SLOTS], family_taken[FF_PALETTE_FAMILIES];
    bool placed[SLOTS]; /* by name */
} choices;

/* Everyone who can gets their usual slot before anyone moves, and those who move avoid the slots
 * that others want, so that one clash causes no other. */
typedef enum { ONLY_USUAL, ONLY_UNWANTED, ANY } attempt;

static void place(choices *c, const char *name, size_t rank, attempt how, ff_colour *colour)
{
    size_t usual = usual_slot(name);
    for (size_t step = 0; !c->placed[rank] && step < (how == ONLY_USUAL ? 1 : SLOTS); step++) {
        size_t slot = (usual + step) % SLOTS;
        if (c->slot_taken[slot] || (how == ONLY_UNWANTED && c->slot_wanted[slot]) ||
            (rank < FF_PALETTE_FAMILIES && c->family_taken[family_of(slot)]))
            continue;
        c->placed[rank] = c->slot_taken[slot] = c->family_taken[family_of(slot)] = true;
        *colour = colour_of(slot);
    }
}

void ff_palette_assign(const char *const *names, size_t count, ff_colour *colours)
{
    choices c = {0};
    for (size_t i = 0; i < count; i++)
        c.slot_wanted[usual_slot(names[i])] = true;
    const size_t tiers[] = {0, MIN(count, FF_PALETTE_FAMILIES), count};
    for (size_t tier = 0; tier < 2; tier++)
        for (attempt how = ONLY_USUAL; how <= ANY; how++)
            for (size_t i = tiers[tier]; i < tiers[tier + 1]; i++)
                place(&c, names[i], i, how, &colours[i]);
}

static ff_colour shaded(ff_colour colour, unsigned shade)
{
    static const double lighter[] = {0, 0.4, -0.16, 0.22, -0.3, 0.58};
    double amount = lighter[shade % G_N_ELEMENTS(lighter)];
    return amount < 0 ? ff_colour_mix(colour, 0, -amount) : ff_colour_mix(colour, 0xFFFFFF, amount);
}

/* False if the module's colour is the palette's to choose. */
static bool find_fixed(const ff_style *style, const char *module, ff_colour *colour)
{
    const ff_colour *pinned = style->palette ? g_hash_table_lookup(style->palette, module) : NULL;
    if (pinned)
        *colour = *pinned;
    else if (!module[0])
        *colour = 0xB4BAC2;
    return pinned || !module[0];
}

ff_colour ff_palette_module(const ff_style *style, const char *module, unsigned shade)
{
    ff_colour colour = ff_palette_usual(module);
    find_fixed(style, module, &colour);
    return shaded(colour, shade);
}

void ff_palette_bands(const ff_style *style, const char *const *modules, size_t count,
                      ff_colour *colours)
{
    const char *distinct[SLOTS + 1] = {NULL};
    size_t distinct_count = 0;
    for (size_t i = 0; i < count && distinct_count < SLOTS; i++)
        if (modules[i][0] && !g_strv_contains(distinct, modules[i]))
            distinct[distinct_count++] = modules[i];
    ff_colour assigned[SLOTS] = {0};
    ff_palette_assign(distinct, distinct_count, assigned);
    for (size_t i = 0; i < count; i++) {
        ff_colour colour = ff_palette_usual(modules[i]);
        for (size_t k = 0; k < distinct_count; k++)
            if (strcmp(distinct[k], modules[i]) == 0)
                colour = assigned[k];
        find_fixed(style, modules[i], &colour);
        unsigned shade = 0;
        for (size_t k = 0; k < i; k++)
            if (strcmp(modules[k], modules[i]) == 0)
                shade++;
        colours[i] = shaded(colour, shade);
    }
}
