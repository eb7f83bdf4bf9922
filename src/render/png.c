/* cairo draws, and libdeflate packs: several times faster than cairo's own encoder would. */
#include "base/limit.h"
#include "base/memory.h"
#include "render/painter.h"

#include <libdeflate.h>
#include <math.h>

/* Flat colours pack no faster at a lower level. */
#define PACKING_LEVEL 3

/* Values of the PNG specification. */
enum { TRUECOLOUR = 2, TRUECOLOUR_WITH_ALPHA = 6 };
enum { FILTER_NONE = 0, FILTER_UP = 2 };
enum { UNIT_METRE = 1 };

#define PRINT_DPI 300
#define POINTS_PER_INCH 72
#define METRES_PER_INCH 0.0254

typedef struct libdeflate_compressor packer;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(packer, libdeflate_free_compressor)

typedef struct {
    const guchar *pixels;
    size_t width, height, stride;
    bool has_alpha;
} bitmap;

static void write_number(ff_output *output, uint32_t number)
{
    uint32_t big = GUINT32_TO_BE(number);
    ff_output_write(output, &big, sizeof big);
}

static void write_chunk(ff_output *output, const char *type, const void *data, size_t length)
{
    write_number(output, (uint32_t)length);
    ff_output_text(output, type);
    ff_output_write(output, data, length);
    write_number(output, libdeflate_crc32(libdeflate_crc32(0, type, strlen(type)), data, length));
}

static void write_header(ff_output *output, const bitmap *b)
{
    const uint32_t size[] = {GUINT32_TO_BE((uint32_t)b->width), GUINT32_TO_BE((uint32_t)b->height)};
    guchar header[13] = {[8] = CHAR_BIT, [9] = b->has_alpha ? TRUECOLOUR_WITH_ALPHA : TRUECOLOUR};
    memcpy(header, size, sizeof size);
    ff_output_text(output, "\x89PNG\r\n\x1A\n");
    write_chunk(output, "IHDR", header, sizeof header);
}

static void write_density(ff_output *output, const bitmap *b, double points_wide)
{
    double metres = points_wide / POINTS_PER_INCH * METRES_PER_INCH;
    uint32_t per_metre = GUINT32_TO_BE((uint32_t)lround((double)b->width / metres));
    guchar density[9] = {[8] = UNIT_METRE};
    memcpy(density, (uint32_t[]){per_metre, per_metre}, 2 * sizeof per_metre);
    write_chunk(output, "pHYs", density, sizeof density);
}

/* Of the chunks for text, only iTXt holds UTF-8. It is not packed, and names no language. */
static void write_text(ff_output *output, const char *keyword, const char *text)
{
    g_autoptr(GString) data = g_string_new(keyword);
    g_string_append_len(data, "\0\0\0\0\0", 5);
    g_string_append(data, text);
    write_chunk(output, "iTXt", data->str, data->len);
}

/* cairo's pixels are native words with premultiplied alpha; PNG's are plain bytes. */
static void convert_opaque_row(const uint32_t *pixels, size_t width, guchar *row)
{
    for (size_t x = 0; x < width; x++) {
        /* The fourth byte is overwritten by the next pixel, or by whatever follows the row. */
        uint32_t bytes = GUINT32_TO_BE(pixels[x] << 8);
        memcpy(row + 3 * x, &bytes, sizeof bytes);
    }
}

static void convert_row_with_alpha(const uint32_t *pixels, size_t width, guchar *row)
{
    for (size_t x = 0; x < width; x++) {
        uint32_t alpha = pixels[x] >> 24;
        for (int shift = 16; shift >= 0; shift -= 8) {
            uint32_t channel = pixels[x] >> shift & 0xFF;
            *row++ = (guchar)(alpha ? (channel * 255 + alpha / 2) / alpha : 0);
        }
        *row++ = (guchar)alpha;
    }
}

/* Each row starts with its filter. One that repeats the row above becomes zeros. */
static void convert_rows(const bitmap *b, size_t row_bytes, guchar *rows)
{
    for (size_t y = 0; y < b->height; y++) {
        const guchar *pixels = b->pixels + y * b->stride;
        guchar *row = rows + y * (1 + row_bytes);
        bool repeats = y > 0 && memcmp(pixels, pixels - b->stride, b->stride) == 0;
        *row++ = repeats ? FILTER_UP : FILTER_NONE;
        if (repeats)
            memset(row, 0, row_bytes);
        else if (b->has_alpha)
            convert_row_with_alpha((const void *)pixels, b->width, row);
        else
            convert_opaque_row((const void *)pixels, b->width, row);
    }
}

static bool write_pixels(ff_output *output, const bitmap *b, GError **error)
{
    size_t row_bytes = b->width * (b->has_alpha ? 4 : 3);
    size_t length = b->height * (1 + row_bytes);
    g_autoptr(packer) packing = libdeflate_alloc_compressor(PACKING_LEVEL);
    if (!packing)
        return FF_FAIL(error, FF_ERROR_LIMIT, "out of memory while encoding the PNG");
    size_t room = libdeflate_zlib_compress_bound(packing, length);
    g_autofree guchar *rows = NULL;
    if (!ff_resize(&rows, length + room, 1, error))
        return false;
    convert_rows(b, row_bytes, rows);
    guchar *packed = rows + length;
    write_chunk(output, "IDAT", packed,
                libdeflate_zlib_compress(packing, rows, length, packed, room));
    return true;
}

static bool encode(const ff_scene *scene, cairo_surface_t *surface, ff_output *output,
                   GError **error)
{
    ff_lazy.cairo_surface_flush(surface);
    bitmap b = {.pixels = ff_lazy.cairo_image_surface_get_data(surface),
                .width = (size_t)ff_lazy.cairo_image_surface_get_width(surface),
                .height = (size_t)ff_lazy.cairo_image_surface_get_height(surface),
                .stride = (size_t)ff_lazy.cairo_image_surface_get_stride(surface),
                .has_alpha = scene->transparent};
    write_header(output, &b);
    if (scene->paper.x > 0)
        write_density(output, &b, scene->paper.x);
    write_text(output, "Title", scene->title);
    write_text(output, "Description", scene->description);
    if (!write_pixels(output, &b, error))
        return false;
    write_chunk(output, "IEND", "", 0);
    return true;
}

bool ff_render_png(const ff_drawing *drawing, ff_output *output, GError **error)
{
    if (!ff_load_cairo(error))
        return false;
    const ff_scene *scene = drawing->scene;
    double scale = drawing->scale;
    if (scene->paper.x > 0)
        scale *= scene->paper.x / POINTS_PER_INCH * PRINT_DPI / scene->width;
    double width = round(scene->width * scale);
    double height = round(scene->height * scale);
    if (MAX(width, height) > FF_MAX_PICTURE_SIDE || width * height > FF_MAX_BITMAP_PIXELS)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the PNG would be %d by %d px, and the limit is %d a side and %d million in "
                       "all" FF_ADVICE "lower --scale, --width or --max-depth",
                       (int)width, (int)height, FF_MAX_PICTURE_SIDE,
                       FF_MAX_BITMAP_PIXELS / 1000000);
    cairo_surface_t *surface = ff_lazy.cairo_image_surface_create(
        scene->transparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, (int)width, (int)height);
    bool done = ff_paint(drawing, surface, (ff_paint_options){.scale = scale}, error);
    if (done)
        done = encode(scene, surface, output, error);
    return ff_paint_finish(surface, done, error);
}
