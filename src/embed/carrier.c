#include "embed/carrier.h"

#include "base/memory.h"
#include "embed/envelope.h"

#include <zlib.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1A\n"

/* By the case of its letters the chunk is optional, private, and safe for an editor to copy. */
#define CHUNK_TYPE "ffPr"
/* Its length and type stand before a chunk's data, and its checksum after. */
#define CHUNK_HEAD 8
#define CHUNK_OVERHEAD 12

/* Users' text in our markup never has a bare quote next to this word, since quotes are escaped. */
#define CLASS "class=\"flamefold-profile\""

/* A file's first tag is within so many bytes. */
#define PROLOGUE_BYTES 1024

ff_carrier ff_carrier_of(ff_bytes head)
{
    if (ff_bytes_starts(head, PNG_SIGNATURE))
        return FF_CARRIER_PNG;
    head = ff_bytes_trim_start(head);
    head.length = MIN(head.length, PROLOGUE_BYTES);
    if (!ff_bytes_starts(head, "<"))
        return FF_CARRIER_NONE;
    if (ff_bytes_find(head, "<meta name=\"generator\" content=\"flamefold\""))
        return FF_CARRIER_HTML;
    bool starts_as_svg = ff_bytes_starts(head, "<?xml") || ff_bytes_starts(head, "<svg");
    return starts_as_svg && ff_bytes_find(head, "<svg") && ff_bytes_find(head, "xmlns")
               ? FF_CARRIER_SVG
               : FF_CARRIER_NONE;
}

/* The last place where `text` occurs, or NULL. */
static const char *find_last(ff_bytes file, const char *text)
{
    const char *last = NULL;
    for (const char *at; (at = ff_bytes_find(file, text)); last = at)
        file = ff_bytes_between(at + 1, ff_bytes_end(file));
    return last;
}

static void write_number(uint32_t number, ff_output *output)
{
    uint32_t big = GUINT32_TO_BE(number);
    ff_output_write(output, &big, sizeof big);
}

static void write_chunk(ff_bytes payload, ff_output *output)
{
    uLong checksum = crc32_z(0, (const Bytef *)CHUNK_TYPE, strlen(CHUNK_TYPE));
    write_number((uint32_t)payload.length, output);
    ff_output_text(output, CHUNK_TYPE);
    ff_output_write(output, payload.data, payload.length);
    write_number((uint32_t)crc32_z(checksum, (const Bytef *)payload.data, payload.length), output);
}

static void write_element(const char *tag, ff_bytes payload, ff_output *output)
{
    g_autofree char *text = g_base64_encode((const guchar *)payload.data, payload.length);
    ff_output_printf(output, "<%s " CLASS ">%s</%s>\n", tag, text, tag);
}

void ff_carrier_write(ff_bytes file, ff_bytes payload, ff_output *output)
{
    ff_carrier carrier = ff_carrier_of(file);
    /* A PNG ends in an empty chunk. */
    const char *ending = ff_bytes_end(file) - CHUNK_OVERHEAD;
    if (carrier != FF_CARRIER_PNG)
        ending = find_last(file, carrier == FF_CARRIER_SVG ? "</svg>" : "</body>");
    ff_output_write(output, file.data, (size_t)(ending - file.data));
    if (carrier == FF_CARRIER_PNG) {
        write_chunk(payload, output);
    } else if (carrier == FF_CARRIER_SVG) {
        write_element("metadata", payload, output);
    } else {
        ff_output_text(output, "<p class=\"quiet\">" FF_EMBEDDED_FOOTER "</p>\n");
        write_element("template", payload, output);
    }
    ff_output_write(output, ending, (size_t)(ff_bytes_end(file) - ending));
}

static GBytes *refuse_cut(GError **error)
{
    ff_set_error(error, FF_ERROR_INPUT, "the file is cut short" FF_ADVICE "copy it again");
    return NULL;
}

#define ASK_FOR_THE_ORIGINAL "ask for the original file, in a zip archive"

/* A PNG's footer is pixels, so only its reader can tell. */
static GBytes *refuse_plain_png(GError **error)
{
    ff_set_error(error, FF_ERROR_NOT_PROFILE,
                 "this is a picture with no profile inside" FF_ADVICE
                 "if its last line says that it has one, a site or an editor removed it, "
                 "so " ASK_FOR_THE_ORIGINAL "; if not, have it drawn with --embed");
    return NULL;
}

static GBytes *refuse_plain_markup(ff_bytes file, GError **error)
{
    if (ff_bytes_find(file, FF_EMBEDDED_CLAIM))
        ff_set_error(
            error, FF_ERROR_INPUT,
            "this picture had a profile inside, but a site or an editor removed it" FF_ADVICE
                ASK_FOR_THE_ORIGINAL);
    else
        ff_set_error(error, FF_ERROR_NOT_PROFILE,
                     "this is a picture with no profile inside" FF_ADVICE
                     "give the profile that it was drawn from, or have it drawn with --embed");
    return NULL;
}

static GBytes *read_chunk(ff_bytes file, GError **error)
{
    ff_bytes rest = ff_bytes_after(file, strlen(PNG_SIGNATURE));
    while (rest.length >= CHUNK_OVERHEAD) {
        uint32_t length;
        memcpy(&length, rest.data, sizeof length);
        length = GUINT32_FROM_BE(length);
        ff_bytes type = {rest.data + sizeof length, strlen(CHUNK_TYPE)};
        if (length > rest.length - CHUNK_OVERHEAD)
            break;
        if (ff_bytes_is(type, CHUNK_TYPE))
            return g_bytes_new_static(rest.data + CHUNK_HEAD, length);
        if (ff_bytes_is(type, "IEND"))
            return refuse_plain_png(error);
        rest = ff_bytes_after(rest, (size_t)length + CHUNK_OVERHEAD);
    }
    return refuse_cut(error);
}

static GBytes *read_element(ff_bytes file, GError **error)
{
    const char *class = find_last(file, CLASS);
    if (!class)
        return refuse_plain_markup(file, error);
    ff_bytes rest = ff_bytes_between(class, ff_bytes_end(file));
    ff_bytes_split(&rest, '>');
    ff_bytes text = ff_bytes_split(&rest, '<');
    if (rest.length == 0)
        return refuse_cut(error);
    guchar *payload = FF_NEW(guchar, text.length / 4 * 3 + 3, error);
    if (!payload)
        return NULL;
    int state = 0;
    guint saved = 0;
    return g_bytes_new_take(payload,
                            g_base64_decode_step(text.data, text.length, payload, &state, &saved));
}

GBytes *ff_carrier_read(ff_bytes file, GError **error)
{
    if (ff_carrier_of(file) == FF_CARRIER_PNG)
        return read_chunk(file, error);
    return read_element(file, error);
}
