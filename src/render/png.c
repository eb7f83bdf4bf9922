/* cairo draws, ISA-L packs and libpng frames: many times faster than cairo's own encoder. */
#include "base/limit.h"
#include "base/memory.h"
#include "render/painter.h"

#include <isa-l/igzip_lib.h>
#include <math.h>
#include <png.h>

/* The next level takes ten times as long, and saves 4%. */
#define PACKING_LEVEL 2
#define CHUNK_BYTES 65536

/* ISA-L's main loop hashes an address if it is the first to see a stream, and one file in 16,000
 * would then differ from run to run. A piece this short starts the stream without that loop. */
#define OPENING_BYTES 8

#define PRINT_DPI 300
#define POINTS_PER_INCH 72
#define METRES_PER_INCH 0.0254

typedef struct {
    const guchar *pixels;
    size_t width, height, stride;
    bool has_alpha;
} bitmap;

typedef struct {
    struct isal_zstream stream;
    guchar workspace[ISAL_DEF_LVL2_DEFAULT];
    guchar chunk[CHUNK_BYTES];
    guchar row[]; /* its filter, then its pixels */
} packer;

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

/* A row that repeats the one above becomes zeros. Returns its length, with the filter. */
static size_t convert_row(const bitmap *b, size_t y, guchar *row)
{
    const guchar *pixels = b->pixels + y * b->stride;
    size_t length = b->width * (b->has_alpha ? 4 : 3);
    bool repeats = y > 0 && memcmp(pixels, pixels - b->stride, b->stride) == 0;
    *row++ = repeats ? PNG_FILTER_VALUE_UP : PNG_FILTER_VALUE_NONE;
    if (repeats)
        memset(row, 0, length);
    else if (b->has_alpha)
        convert_row_with_alpha((const void *)pixels, b->width, row);
    else
        convert_opaque_row((const void *)pixels, b->width, row);
    return 1 + length;
}

static void write_chunk(png_structp png, packer *p)
{
    png_write_chunk(png, (png_const_bytep) "IDAT", p->chunk, CHUNK_BYTES - p->stream.avail_out);
    p->stream.next_out = p->chunk;
    p->stream.avail_out = CHUNK_BYTES;
}

static void pack(png_structp png, packer *p, guchar *bytes, size_t count, uint16_t flush)
{
    p->stream.next_in = bytes;
    p->stream.avail_in = (uint32_t)count;
    p->stream.flush = flush;
    while (isal_deflate(&p->stream) == COMP_OK) {
        if (p->stream.avail_out > 0)
            return;
        write_chunk(png, p);
    }
    png_error(png, "cannot pack");
}

static void write_pixels(png_structp png, packer *p, const bitmap *b)
{
    isal_deflate_init(&p->stream);
    p->stream.gzip_flag = IGZIP_ZLIB;
    p->stream.level = PACKING_LEVEL;
    p->stream.level_buf = p->workspace;
    p->stream.level_buf_size = sizeof p->workspace;
    p->stream.next_out = p->chunk;
    p->stream.avail_out = CHUNK_BYTES;

    size_t length = convert_row(b, 0, p->row);
    size_t opening = MIN(length, OPENING_BYTES);
    pack(png, p, p->row, opening, SYNC_FLUSH);
    pack(png, p, p->row + opening, length - opening, NO_FLUSH);
    for (size_t y = 1; y < b->height; y++)
        pack(png, p, p->row, convert_row(b, y, p->row), NO_FLUSH);
    p->stream.end_of_stream = true;
    pack(png, p, p->row, 0, NO_FLUSH);
    write_chunk(png, p);
}

static void describe(png_structp png, png_infop info, const ff_scene *scene, const bitmap *b)
{
    png_set_IHDR(png, info, (png_uint_32)b->width, (png_uint_32)b->height, CHAR_BIT,
                 b->has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Of the chunks for text, only iTXt holds UTF-8. */
    png_text texts[] = {
        {PNG_ITXT_COMPRESSION_NONE, "Title", .text = (char *)scene->title},
        {PNG_ITXT_COMPRESSION_NONE, "Description", .text = (char *)scene->description},
    };
    png_set_text(png, info, texts, G_N_ELEMENTS(texts));
    if (scene->paper.x == 0)
        return;
    double metres = scene->paper.x / POINTS_PER_INCH * METRES_PER_INCH;
    png_uint_32 per_metre = (png_uint_32)lround((double)b->width / metres);
    png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
}

static bool try_to_write(png_structp png, png_infop info, const ff_scene *scene, const bitmap *b,
                         packer *p)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    describe(png, info, scene, b);
    png_write_info(png, info);
    write_pixels(png, p, b);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return true;
}

static bool encode(const ff_scene *scene, cairo_surface_t *surface, ff_output *output,
                   GError **error)
{
    cairo_surface_flush(surface);
    bitmap b = {.pixels = cairo_image_surface_get_data(surface),
                .width = (size_t)cairo_image_surface_get_width(surface),
                .height = (size_t)cairo_image_surface_get_height(surface),
                .stride = (size_t)cairo_image_surface_get_stride(surface),
                .has_alpha = scene->transparent};
    g_autofree packer *p = NULL;
    if (!ff_resize(&p, sizeof *p + 1 + b.stride, 1, error))
        return false;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, output, write_bytes, flush_nothing);
    bool written = info && try_to_write(png, info, scene, &b, p);
    png_destroy_write_struct(&png, &info);
    if (!written)
        return FF_FAIL(error, FF_ERROR_LIMIT, "out of memory while encoding the PNG");
    return true;
}

bool ff_render_png(const ff_drawing *drawing, ff_output *output, GError **error)
{
    const ff_scene *scene = drawing->scene;
    double scale = drawing->scale;
    if (scene->paper.x > 0)
        scale *= scene->paper.x / POINTS_PER_INCH * PRINT_DPI / scene->width;
    double width = round(scene->width * scale);
    double height =
        round(scene->paper.x > 0 ? width * scene->paper.y / scene->paper.x : scene->height * scale);
    if (MAX(width, height) > FF_MAX_PICTURE_SIDE || width * height > FF_MAX_BITMAP_PIXELS)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the PNG would be %d by %d px, and the limit is %d a side and %d million in "
                       "all" FF_ADVICE "lower --scale, --width or --max-depth",
                       (int)width, (int)height, FF_MAX_PICTURE_SIDE,
                       FF_MAX_BITMAP_PIXELS / 1000000);
    cairo_surface_t *surface = cairo_image_surface_create(
        scene->transparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, (int)width, (int)height);
    bool done = ff_paint(drawing, surface, (ff_paint_options){.scale = scale}, error);
    if (done)
        done = encode(scene, surface, output, error);
    return ff_paint_finish(surface, done, error);
}
