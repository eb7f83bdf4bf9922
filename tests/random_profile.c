#include "random_profile.h"

ff_profile *random_profile(guint32 seed, int64_t *total)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new("M0.f0;M1.f1 1\n");
    *total = 1;
    for (int lines = g_rand_int_range(random, 1, 120); lines > 0; lines--) {
        int depth = g_rand_int_range(random, 1, g_rand_int_range(random, 0, 10) ? 7 : 150);
        for (int i = 0; i < depth; i++) {
            int function = g_rand_int_range(random, 0, i < 2 ? 2 : 7);
            g_string_append_printf(text, "%sM%d.%s%d", i ? ";" : "", g_rand_int_range(random, 0, 3),
                                   function == 6 ? "CAF:c" : "f", function == 6 ? i % 2 : function);
        }
        int weight = g_rand_int_range(random, 0, 1 << g_rand_int_range(random, 1, 16));
        g_string_append_printf(text, " %d\n", weight);
        *total += weight;
    }
    return import_text(text->str);
}
