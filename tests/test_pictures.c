/* The files that the program draws. */
#include "support.h"

#include <png.h>

#define INTERP "$SAMPLES/interp.prof"

typedef struct {
    png_image image;
    const uint8_t *pixels; /* RGBA */
} bitmap;

static bitmap read_png(const char *path)
{
    bitmap b = {.image.version = PNG_IMAGE_VERSION};
    CHECK(png_image_begin_read_from_file(&b.image, path));
    b.image.format = PNG_FORMAT_RGBA;
    void *pixels = keep(g_malloc((size_t)4 * b.image.width * b.image.height), g_free);
    CHECK(png_image_finish_read(&b.image, NULL, pixels, 0, NULL));
    b.pixels = pixels;
    return b;
}

static size_t count_pixels(bitmap b, const char rgba[4])
{
    size_t count = 0;
    for (size_t i = 0; i < (size_t)b.image.width * b.image.height; i++)
        count += memcmp(b.pixels + 4 * i, rgba, 4) == 0;
    return count;
}

static void check_well_formed(const char *xml)
{
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    CHECK(g_markup_parse_context_parse(parser, xml, -1, NULL) &&
          g_markup_parse_context_end_parse(parser, NULL));
}

TEST(a_png_has_the_size_and_colours_asked_for)
{
    write_file("a", "A.f 1\n");
    write_file("palette.json", "\uFEFF{\"A\": \"#123456\"}");
    output_of("flamefold a --palette palette.json -o a.png && flamefold a --scale 2 --width 500 "
              "--transparent -o b.png"
              "&& flamefold a --theme dark -o c.png");
    bitmap plain = read_png("a.png");
    CHECK_NUMBER(plain.image.width, 1200);
    CHECK(count_pixels(plain, "\x12\x34\x56\xFF") > 20000);
    CHECK(memcmp(plain.pixels, "\xFF\xFF\xFF\xFF", 4) == 0);
    bitmap clear = read_png("b.png");
    CHECK_NUMBER(clear.image.width, 1000);
    CHECK_NUMBER(clear.pixels[3], 0);
    CHECK(memcmp(read_png("c.png").pixels, "\x14\x17\x1C\xFF", 4) == 0);
    CHECK_HAS(shell("echo '{\"A\": \"red\"}' >p && flamefold a --palette p").err,
              "p: the colour of A is not like");
}

/* Counts the dark pixels in the rows that are mostly of the box's colour. */
static size_t count_ink_on_box(bitmap b, const char rgba[4])
{
    size_t ink = 0;
    for (size_t y = 0; y < b.image.height; y++) {
        bitmap row = {.image = {.width = b.image.width, .height = 1},
                      .pixels = b.pixels + 4 * y * b.image.width};
        if (count_pixels(row, rgba) < b.image.width / 2)
            continue;
        for (size_t x = 0; x < b.image.width; x++)
            ink += row.pixels[4 * x] < 0x60;
    }
    return ink;
}

TEST(a_label_is_painted_on_its_box)
{
    write_file("short", "A.i 1\n");
    write_file("long", "A.mmmmmmmmmmmmmmmmmmmm 1\n");
    write_file("palette.json", "{\"A\": \"#ffcc00\"}");
    output_of("for name in short long; do flamefold $name --palette palette.json -o $name.png "
              "-o $name.pdf && pdftoppm -png -singlefile $name.pdf $name.pdf; done");
    const char yellow[] = "\xFF\xCC\x00\xFF";
    size_t little = count_ink_on_box(read_png("short.png"), yellow);
    CHECK(little > 10);
    CHECK(count_ink_on_box(read_png("long.png"), yellow) > little + 200);
    CHECK(count_ink_on_box(read_png("long.pdf.png"), yellow) >
          count_ink_on_box(read_png("short.pdf.png"), yellow) + 200);
}

TEST(a_letter_in_a_png_has_sixteen_shades)
{
    write_file("a", "A.the_quick_brown_fox_jumps_over_the_lazy_dog 1\n");
    write_file("palette.json", "{\"A\": \"#ffcc00\"}");
    output_of("flamefold a --palette palette.json --bare --transparent --scale 2 -o a.png");
    bitmap b = read_png("a.png");
    bool seen[256] = {false};
    for (size_t i = 0; i < (size_t)b.image.width * b.image.height; i++) {
        const uint8_t *pixel = b.pixels + 4 * i;
        bool is_ink_on_yellow = pixel[3] == 0xFF && pixel[2] < 0x20;
        seen[pixel[0]] |= is_ink_on_yellow;
    }
    int shades = 0;
    for (size_t red = 0; red < G_N_ELEMENTS(seen); red++)
        shades += seen[red];
    CHECK_NUMBER(shades, 16);
}

TEST(a_png_of_many_chunks_is_whole)
{
    output_of("flamefold " INTERP " --scale 4 --theme dark --embed -o a.png");
    CHECK(read_file("a.png").length > 200000);
    bitmap b = read_png("a.png");
    size_t last = (size_t)b.image.width * b.image.height - 1;
    CHECK(memcmp(b.pixels + 4 * last, "\x14\x17\x1C\xFF", 4) == 0);
    CHECK_TEXT(output_of("flamefold fold a.png"), output_of("flamefold fold " INTERP));
}

TEST(an_svg_stands_alone_and_has_tooltips)
{
    const char *svg = output_of("flamefold " INTERP);
    check_well_formed(svg);
    CHECK_HAS(svg, "width=\"1200");
    CHECK_LACKS(svg, "pt\"");
    CHECK_HAS(svg, "viewBox=\"0 0 1200 ");
    CHECK_HAS(svg, "<title>Lang.Eval.variable\nLang/Eval.hs:26:1-62\nself 72 ms (3.4%)\ntotal 560 "
                   "ms (26.4%)</title>");
    CHECK_LACKS(svg, "<script");
    CHECK_LACKS(svg, "<image");
}

TEST(an_svg_has_real_text_in_the_order_of_reading)
{
    const char *svg = output_of("flamefold " INTERP);
    CHECK_HAS(svg, "font-weight=\"bold\">interp</text>\n<text ");
    CHECK_LACKS(svg, "</title><rect");
    CHECK_HAS(svg, ">Lang.Eval.variable</text>\n<text ");
    CHECK(strstr(svg, ">Self cost by module:<") < strstr(svg, ">Lang.Eval.variable<"));
    CHECK(strstr(svg, ">Lang.Eval.variable<") < strstr(svg, ">Width is the share"));
    CHECK_LACKS(svg, "role=\"img\"");
    CHECK_LACKS(svg, "<style");
    CHECK_LACKS(svg, "<a ");
}

TEST(an_svg_has_one_outline_of_a_letter_for_all_sizes)
{
    write_file("a", "mm 1\n");
    const char *svg = output_of("flamefold a --title m --font-size 10");
    CHECK_HAS(svg, "scale(0.01600)\" fill=\"#14181f\"><use ");
    CHECK_HAS(svg, "scale(0.01000)\" fill=\"#14181f\"><use ");
    CHECK_LACKS(svg, "<symbol");
    CHECK_TEXT(output_of("flamefold a | grep -o ' d=\"M [^\"]*C[^\"]*' | sort | uniq -d"), "");
    CHECK(strlen(output_of("flamefold " INTERP)) < 150000);
}

TEST(one_svg_serves_light_and_dark_pages)
{
    const char *svg = output_of("flamefold " INTERP " --theme auto -o auto.png --format svg");
    check_well_formed(svg);
    CHECK_HAS(svg, "@media (prefers-color-scheme: dark)");
    const char *dark = strstr(svg, "class=\"flamefold-dark\" display=\"none\"");
    CHECK(dark != NULL);
    /* The red of the dark background, 0x14. */
    CHECK_HAS(dark, "rgb(7.843137%");
    CHECK_TEXT(output_of("flamefold " INTERP " --theme auto | grep -c '>Self cost by module:<'"),
               "1\n");
    output_of("flamefold " INTERP " -o light.png && cmp light.png auto.png");
}

TEST(a_box_links_to_its_source)
{
    const char *svg =
        output_of("flamefold " INTERP " --source-url 'https://example.org/{file}?a&l={line}'");
    check_well_formed(svg);
    CHECK_HAS(svg, "<a xlink:href=\"https://example.org/Lang/Eval.hs?a&amp;l=26\" target=\"_top\">"
                   "<rect ");
    CHECK_HAS(svg, "\n<rect x=\"12\" ");
}

TEST(the_svg_does_not_depend_on_what_else_is_drawn)
{
    write_file("a", "main;\U0001F600 smile 5\n");
    output_of(
        "flamefold a -o alone.svg && flamefold a -o a.png -o after.svg && cmp alone.svg after.svg");
    /* cairo's own ids count through the process. */
    CHECK_TEXT(
        output_of("grep -o ' id=\"[^\"]*' after.svg | grep -v '\"f[0-9a-f]*-[0-9a-f]*$' | cat"),
        "");
}

TEST(a_character_that_no_font_has_gives_a_warning)
{
    write_file("a", "main;f\U0010FFF0 5\n");
    outcome result = shell("flamefold a -o a.png");
    CHECK_NUMBER(result.status, 0);
    CHECK_HAS(result.err, "(U+10FFF0), so the picture shows a box in its place; install");
    write_file("a", "main;größe λ 5\n");
    CHECK_LACKS(shell("flamefold a -o a.png").err, "no font");
}

TEST(two_svgs_share_no_id_and_refer_only_to_their_own)
{
    output_of("flamefold " INTERP " >a.svg && flamefold " INTERP " --metric alloc >b.svg");
    CHECK_TEXT(output_of("grep -oh ' id=\"[^\"]*' a.svg b.svg | sort | uniq -d"), "");
    CHECK_TEXT(output_of("grep -o ' id=\"[^\"]*' a.svg | cut -c6- | sort -u >ids && test -s ids && "
                         "grep -o 'href=\"[^\"]*' a.svg | cut -c8- | sort -u | comm -23 - ids"),
               "");
}

TEST(hostile_names_stay_text_in_every_picture)
{
    write_file("a", "<b>&amp]]></script> 5\n\x01\xFF\uFFFE\" id=\"x 4\n=合計(λ)\\ 3\n");
    const char *svg =
        output_of("flamefold a --title '</title>\xFF' -o a.png -o a.pdf -o a.html --format svg");
    check_well_formed(svg);
    CHECK_HAS(svg, "<title>&lt;b&gt;&amp;amp]]&gt;&lt;/script&gt;\n");
    CHECK_HAS(output_of("pdftotext a.pdf -"), "<b>&amp]]></script>");
    CHECK_TEXT(output_of("grep -c '</script>' a.html"), "3\n");
}

TEST(a_pdf_can_be_searched_and_is_dated_only_on_request)
{
    write_file("a", "Office.difficult 1\n");
    CHECK_HAS(output_of("flamefold a -o a.pdf && pdftotext a.pdf -"), "Office.difficult");
    CHECK_HAS(output_of("pdfinfo a.pdf"), "900 x ");
    CHECK_LACKS(output_of("env -u SOURCE_DATE_EPOCH flamefold a -o a.pdf && pdfinfo a.pdf"),
                "CreationDate");
    CHECK_HAS(
        output_of("SOURCE_DATE_EPOCH=1000000000 flamefold a -o a.pdf && pdfinfo -isodates a.pdf"),
        "2001-09-09");
}

TEST(the_bytes_do_not_depend_on_the_run_the_locale_or_the_home_folder)
{
    static const char *const settings[] = {
        "", "LC_ALL=C", "LC_ALL=de_DE.UTF-8", "LANG=ja_JP.UTF-8", "-u HOME", "HOME=/nonexistent"};
    const char *first = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        const char *sums =
            output_of("env %s flamefold $DATA/names-ticks.prof --font-size 12.5 --title größe "
                      "-o a.svg -o a.png -o a.pdf -o a.html && cksum a.*",
                      settings[i]);
        first = first ? first : sums;
        CHECK_TEXT(sums, first);
    }
}

TEST(with_no_font_the_error_names_a_package)
{
    write_file("fonts.conf", "<fontconfig><cachedir>.</cachedir></fontconfig>");
    outcome result = shell("FONTCONFIG_FILE=$PWD/fonts.conf flamefold " INTERP " -o a.png");
    CHECK_NUMBER(result.status, 1);
    CHECK_HAS(result.err, "fonts-open-sans");
    CHECK_NUMBER(shell("test -e a.png").status, 1);
    output_of("FONTCONFIG_FILE=$PWD/fonts.conf flamefold top " INTERP);
}

TEST(the_callers_picture_has_callers_above_and_callees_below)
{
    const char *words =
        output_of("flamefold callers " INTERP " --function variable -o a.pdf >/dev/null && "
                  "pdftotext -layout a.pdf - | tail -n +5");
    const char *function = strstr(words, "Lang.Eval.variable");
    CHECK(function != NULL);
    CHECK_HAS(text_of("%.*s", (int)(function - words), words), "Lang.Eval.eval");
    CHECK_HAS(function, "Data.Env.!?");
    CHECK_LACKS(words, "Lang.Parser");
}

TEST(a_page_holds_only_what_the_views_left)
{
    const char *page = output_of("flamefold " INTERP " --format html --command-line");
    CHECK_HAS(page, "isPrime");
    CHECK_HAS(page, "+RTS -P");
    page = output_of("flamefold " INTERP " --format html --exclude Data.Primes --hide roundTrip");
    CHECK_HAS(page, "Lang.Eval.variable");
    CHECK_LACKS(page, "Prime");
    CHECK_LACKS(page, "roundTrip");
    CHECK_LACKS(page, "+RTS -P");
}
