/* cairo draws and libpng encodes, several times faster than cairo's own encoder would. */
#include "base/limit.h"
#include "base/memory.h"
#include "render/painter.h"

#include <math.h>
#include <png.h>
#include <zlib.h>

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    ff_output_write(png_get_io_ptr(png), bytes, count);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

/* libpng's own handler would print. */
static void give_up(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

/* cairo's pixels are native words with premultiplied alpha; PNG's are plain bytes. */
static void convert_opaque_row(const uint32_t *pixels, size_t width, png_bytep row)
{
    for (size_t x = 0; x < width; x++) {
        /* The fourth byte is overwritten by the next pixel, or lands in the row's spare room. */
        uint32_t bytes = GUINT32_TO_BE(pixels[x] << 8);
        memcpy(row + 3 * x, &bytes, sizeof bytes);
    }
}

static void convert_row_with_alpha(const uint32_t *pixels, size_t width, png_bytep row)
{
    for (size_t x = 0; x < width; x++) {
        uint32_t alpha = pixels[x] >> 24;
        for (int shift = 16; shift >= 0; shift -= 8) {
            uint32_t channel = pixels[x] >> shift & 0xFF;
            *row++ = (png_byte)(alpha ? (channel * 255 + alpha / 2) / alpha : 0);
        }
        *row++ = (png_byte)alpha;
    }
}

static void write_image(png_structp png, png_infop info, cairo_surface_t *surface, png_bytep row)
{
    bool has_alpha = cairo_image_surface_get_format(surface) == CAIRO_FORMAT_ARGB32;
    png_uint_32 width = (png_uint_32)cairo_image_surface_get_width(surface);
    png_uint_32 height = (png_uint_32)cairo_image_surface_get_height(surface);
    size_t stride = (size_t)cairo_image_surface_get_stride(surface);
    const unsigned char *pixels = cairo_image_surface_get_data(surface);

    png_set_IHDR(png, info, width, height, 8, has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, 3);
    /* Flat colours need few hash slots, and zlib walks through them all for every 32 KiB. */
    png_set_compression_mem_level(png, 6);
    png_write_info(png, info);
    for (png_uint_32 y = 0; y < height; y++) {
        const uint32_t *line = (const void *)(pixels + y * stride);
        if (has_alpha)
            convert_row_with_alpha(line, width, row);
        else
            convert_opaque_row(line, width, row);
        png_write_row(png, row);
    }
    png_write_end(png, info);
}

/* Of the chunks for text, only iTXt holds UTF-8. */
static void describe(png_structp png, png_infop info, const ff_scene *scene)
{
    png_text texts[] = {
        {PNG_ITXT_COMPRESSION_NONE, "Title", .text = (char *)scene->title},
        {PNG_ITXT_COMPRESSION_NONE, "Description", .text = (char *)scene->description},
    };
    png_set_text(png, info, texts, G_N_ELEMENTS(texts));
}

static bool try_to_write(png_structp png, png_infop info, const ff_scene *scene,
                         cairo_surface_t *surface, png_bytep row)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    describe(png, info, scene);
    write_image(png, info, surface, row);
    return true;
}

static bool encode(const ff_scene *scene, cairo_surface_t *surface, ff_output *output,
                   GError **error)
{
    g_autofree png_bytep row =
        FF_NEW(png_byte, (size_t)cairo_image_surface_get_stride(surface), error);
    if (!row)
        return false;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, output, write_bytes, flush_nothing);
    cairo_surface_flush(surface);
    bool written = info && try_to_write(png, info, scene, surface, row);
    png_destroy_write_struct(&png, &info);
    if (!written)
        return FF_FAIL(error, FF_ERROR_LIMIT, "out of memory while encoding the PNG");
    return true;
}

bool ff_render_png(const ff_drawing *drawing, ff_output *output, GError **error)
{
    const ff_scene *scene = drawing->scene;
    double width = round(scene->width * drawing->scale);
    double height = round(scene->height * drawing->scale);
    if (MAX(width, height) > FF_MAX_PICTURE_SIDE || width * height > FF_MAX_BITMAP_PIXELS)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the PNG would be %d by %d px, and the limit is %d a side and %d million in "
                       "all" FF_ADVICE "lower --scale, --width or --max-depth",
                       (int)width, (int)height, FF_MAX_PICTURE_SIDE,
                       FF_MAX_BITMAP_PIXELS / 1000000);
    cairo_surface_t *surface = cairo_image_surface_create(
        scene->transparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, (int)width, (int)height);
    bool done = ff_paint(drawing, surface, (ff_paint_options){.scale = drawing->scale}, error);
    if (done)
        done = encode(scene, surface, output, error);
    return ff_paint_finish(surface, done, error);
}
