/* Input that is cut anywhere, or is past a limit. */
#include "support.h"

#include "kind/flame/arrange.h"

static const char *refusal(const char *line)
{
    outcome result = shell("%s", line);
    CHECK_NUMBER(result.status, 1);
    CHECK_TEXT(result.out, "");
    return result.err;
}

static void check_prefixes(const char *path)
{
    const ff_style style = FF_DEFAULT_STYLE;
    ff_bytes whole = read_file(path);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    /* Every prefix of a small file, and of a larger one a seeded choice. */
    int32_t stride = (int32_t)(whole.length < 1000 ? 1 : whole.length / 150);
    bool sound = true;
    for (size_t length = 0; length <= whole.length;
         length += (size_t)g_rand_int_range(random, 1, stride + 1)) {
        g_autoptr(GError) error = NULL;
        g_autoptr(ff_input) input = ff_input_from_memory("in", (ff_bytes){whole.data, length});
        g_autoptr(ff_profile) profile = ff_import(input, &(ff_import_options){0}, &error);
        sound &= profile ? !error
                         : g_str_has_prefix(error->message, "in:") &&
                               strlen(keep_text(ff_error_text(error))) > 20;
        if (profile && profile->columns[0].total) {
            g_autoptr(ff_scene) scene =
                ff_layout_flame(profile, 0, NULL, &style, &fixed_pitch, NULL);
            sound &= scene != NULL;
        }
    }
    if (!sound)
        fail(__FILE__, __LINE__, "a prefix of %s gave neither a picture nor a clear error", path);
    pass();
}

TEST(every_prefix_of_a_sample_gives_a_picture_or_a_clear_error)
{
    const char *paths =
        output_of("find $SAMPLES -maxdepth 1 -type f ! -name '*.c' ! -name '*.md' && "
                  "find $DATA/../fuzz/seeds -type f ! -path '*/script/*' ! -path '*/go-test/*' "
                  "! -path '*/samply-symbols/*'");
    CHECK_HAS(paths, "interp.prof\n");
    for (ff_bytes rest = ff_bytes_of(paths); rest.length;) {
        ff_bytes path = ff_bytes_split(&rest, '\n');
        check_prefixes(text_of("%.*s", (int)path.length, path.data));
    }
}

TEST(an_endless_line_or_name_is_refused)
{
    CHECK_HAS(refusal("(echo 'a;b 1'; tr '\\0' x </dev/zero) | flamefold fold"),
              "input:2: the line is longer than 64 MiB");
    CHECK_HAS(
        refusal(
            "(echo 'a;b 1'; head -c 2000000 /dev/zero | tr '\\0' x; echo ' 1') | flamefold fold"),
        "input:2: a name is longer than 1 MiB");
    CHECK_HAS(refusal("flamefold fold </dev/zero"), "binary data");
}

TEST(a_gzip_bomb_is_refused)
{
    output_of("(echo 'a;b 1'; yes \"$(printf '%%4000s')\" | head -c 8000000) | gzip >part");
    CHECK_HAS(refusal("while cat part; do :; done | flamefold fold"),
              "more than 500 times its size");
}

TEST(great_depth_is_drawn_and_greater_refused)
{
    CHECK_HAS(
        output_of(
            "(seq -f 'f%%g' -s ';' 100000 | tr -d '\\n'; echo ' 1') >a && flamefold a --reverse"),
        "more in this row");
    CHECK_HAS(refusal("flamefold a --max-depth 0"), "taller than 32767 px");
    CHECK_HAS(refusal("(yes 'f;' | head -n 1000001 | tr -d '\\n'; echo ' 1') | flamefold fold"),
              "deeper than 1000000");
}

TEST(an_oversized_bitmap_is_refused)
{
    CHECK_HAS(refusal("echo 'a 1' | flamefold --width 30000 --scale 2 -o a.png"),
              "the limit is 32767 a side");
    CHECK_TEXT(output_of("ls -A"), "");
}
