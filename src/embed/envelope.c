#include "embed/envelope.h"

#include "base/limit.h"
#include "base/memory.h"

#include <zlib.h>

#define MARK "flamefold"

/* zlib can do no better than this, so a larger claim is damage, and no reason to allocate. */
#define BEST_RATIO 1032

/* Every version starts with the first two fields. The numbers are big-endian. */
typedef struct {
    char mark[sizeof MARK - 1];
    uint8_t version;
    uint8_t size[4];     /* of the contents */
    uint8_t checksum[4]; /* CRC-32 of the zlib stream that follows */
} header;

static void put_number(uint8_t bytes[4], uint32_t number)
{
    uint32_t big = GUINT32_TO_BE(number);
    memcpy(bytes, &big, sizeof big);
}

static uint32_t number_in(const uint8_t bytes[4])
{
    uint32_t big;
    memcpy(&big, bytes, sizeof big);
    return GUINT32_FROM_BE(big);
}

static uint32_t checksum_of(const void *bytes, size_t count)
{
    return (uint32_t)crc32_z(0, bytes, count);
}

static bool check_size(size_t size, GError **error)
{
    if (size <= FF_MAX_DOCUMENT_BYTES)
        return true;
    return FF_FAIL(error, FF_ERROR_LIMIT,
                   "the embedded profile is larger than %zu MiB, which is the limit" FF_ADVICE
                   "embed less of it, with --min-percent or --focus",
                   FF_MAX_DOCUMENT_BYTES / FF_MIB);
}

GBytes *ff_envelope_seal(ff_bytes contents, GError **error)
{
    if (!check_size(contents.length, error))
        return NULL;
    uLongf length = compressBound(contents.length);
    g_autofree uint8_t *sealed = FF_NEW(uint8_t, sizeof(header) + length, error);
    if (!sealed)
        return NULL;
    uint8_t *stream = sealed + sizeof(header);
    if (compress(stream, &length, (const Bytef *)contents.data, contents.length) != Z_OK) {
        ff_set_error(error, FF_ERROR_LIMIT, "out of memory");
        return NULL;
    }
    header head = {.version = FF_PAYLOAD_VERSION};
    memcpy(head.mark, MARK, sizeof head.mark);
    put_number(head.size, (uint32_t)contents.length);
    put_number(head.checksum, checksum_of(stream, length));
    memcpy(sealed, &head, sizeof head);
    return g_bytes_new_take(g_steal_pointer(&sealed), sizeof head + length);
}

static bool refuse_damaged(const char *how, GError **error)
{
    return FF_FAIL(error, FF_ERROR_INPUT, "the embedded profile is damaged: %s" FF_GET_IT_AGAIN,
                   how);
}

static bool read_header(header *head, ff_bytes sealed, GError **error)
{
    if (sealed.length <= sizeof *head || !ff_bytes_starts(sealed, MARK))
        return refuse_damaged("it has no header", error);
    memcpy(head, sealed.data, sizeof *head);
    if (head->version > FF_PAYLOAD_VERSION)
        return FF_FAIL(
            error, FF_ERROR_INPUT,
            "the embedded profile is of version %u, and this flamefold reads up to %d" FF_ADVICE
            "install a newer one",
            head->version, FF_PAYLOAD_VERSION);
    ff_bytes stream = ff_bytes_after(sealed, sizeof *head);
    if (head->version == 0 || number_in(head->size) / BEST_RATIO > stream.length)
        return refuse_damaged("its header is wrong", error);
    if (number_in(head->checksum) != checksum_of(stream.data, stream.length))
        return refuse_damaged("its checksum is wrong", error);
    return check_size(number_in(head->size), error);
}

GBytes *ff_envelope_open(ff_bytes sealed, GError **error)
{
    header head;
    if (!read_header(&head, sealed, error))
        return NULL;
    uLongf length = number_in(head.size);
    g_autofree uint8_t *contents = FF_NEW(uint8_t, length, error);
    if (!contents)
        return NULL;
    ff_bytes stream = ff_bytes_after(sealed, sizeof head);
    int status = uncompress(contents, &length, (const Bytef *)stream.data, stream.length);
    if (status != Z_OK || length != number_in(head.size)) {
        refuse_damaged("it does not unpack", error);
        return NULL;
    }
    return g_bytes_new_take(g_steal_pointer(&contents), length);
}
