/* Lists a profile's hot stacks and draws it.
 *     cc example.c $(pkg-config --cflags --libs flamefold) -o example
 *     ./example interp.prof interp.png */
#include <flamefold/flamefold.h>
#include <stdio.h>

static int print_if_hot(const flamefold_node *node, void *seconds_per_weight)
{
    double seconds = (double)flamefold_node_self(node) * *(double *)seconds_per_weight;
    if (seconds >= 0.1)
        printf("%.2f s in %s.%s\n", seconds, flamefold_node_module(node),
               flamefold_node_name(node));
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    flamefold_error *error = NULL;
    flamefold_profile *profile = NULL;
    flamefold_options *options = flamefold_options_new();
    int failed = flamefold_options_set(options, "width", "900", &error) ||
                 flamefold_profile_read_file(&profile, argv[1], options, &error);
    if (!failed) {
        double scale = flamefold_profile_scale(profile, "time");
        failed = flamefold_profile_walk(profile, "time", print_if_hot, &scale, &error) ||
                 flamefold_draw_file(profile, argv[2], options, &error);
    }
    if (failed)
        (void)fprintf(stderr, "%s\n", flamefold_error_message(error));
    flamefold_error_free(error);
    flamefold_profile_free(profile);
    flamefold_options_free(options);
    return failed;
}
