#include "import/pprof/wire.h"

#include "base/limit.h"

/* Two bytes can unpack to over a hundred. */
#define MAX_UNPACKED_MIB 1024
#define BLOCK_BYTES ((size_t)32 * 1024)
#define LEAST_BYTES_FOR_A_FIELD 64

enum { WIRE_NUMBER = 0, WIRE_BYTES = 2 };
enum { LAST_LIST_FIELD = 6, PERIOD_KIND_FIELD = 11, COMMENT_FIELD = 13, LAST_KNOWN_FIELD = 14 };

typedef enum { WHOLE, CUT, MALFORMED } field_state;

static bool take_varint(ff_bytes *rest, uint64_t *value)
{
    *value = 0;
    for (unsigned shift = 0; rest->length && shift < 64; shift += 7) {
        uint8_t byte = (uint8_t)rest->data[0];
        *rest = ff_bytes_after(*rest, 1);
        *value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static bool fits_profile(uint64_t field, uint64_t wire)
{
    if (field == COMMENT_FIELD || field > LAST_KNOWN_FIELD)
        return wire == WIRE_NUMBER || wire == WIRE_BYTES;
    bool has_length = field <= LAST_LIST_FIELD || field == PERIOD_KIND_FIELD;
    return field > 0 && wire == (has_length ? WIRE_BYTES : WIRE_NUMBER);
}

/* protobuf-c tells no position and reads no part of a message, so the outer fields are walked. */
static field_state skip_field(ff_bytes *rest)
{
    ff_bytes after = *rest;
    uint64_t tag;
    uint64_t value;
    if (!take_varint(&after, &tag))
        return after.length ? MALFORMED : CUT;
    if (!fits_profile(tag >> 3, tag & 7))
        return MALFORMED;
    if (!take_varint(&after, &value))
        return after.length ? MALFORMED : CUT;
    uint64_t length = (tag & 7) == WIRE_BYTES ? value : 0;
    if (length > after.length)
        return CUT;
    *rest = ff_bytes_after(after, (size_t)length);
    return WHOLE;
}

bool ff_pprof_probe(ff_bytes head)
{
    const int enough = 4;
    ff_bytes rest = head;
    for (int fields = 0; fields < enough; fields++)
        if (skip_field(&rest) != WHOLE)
            return false;
    /* Text can pass for fields, but lacks the byte that starts every inner message. */
    size_t length = head.length - rest.length;
    return memchr(head.data, '\b', length) || memchr(head.data, '\0', length);
}

/* A message has very many small parts, so they are cut from blocks that are freed together. */
typedef struct {
    ff_pprof message;
    GSList *blocks;
    char *next;
    size_t left, spent;
    bool is_exhausted;
} arena;

static void *allocate(void *data, size_t size)
{
    arena *a = data;
    size = (size / G_MEM_ALIGN + 1) * G_MEM_ALIGN;
    if (size > a->left) {
        size_t block = MAX(size, BLOCK_BYTES);
        a->spent += block;
        a->next = a->spent / FF_MIB < MAX_UNPACKED_MIB ? g_try_malloc(block) : NULL;
        a->left = a->next ? block : 0;
        a->is_exhausted |= !a->next;
        if (!a->next)
            return NULL;
        a->blocks = g_slist_prepend(a->blocks, a->next);
    }
    a->left -= size;
    return a->next + a->left;
}

static void release(G_GNUC_UNUSED void *data, G_GNUC_UNUSED void *memory)
{
}

static ff_pprof *unpack(ff_bytes bytes, bool *exhausted)
{
    arena *a = g_new0(arena, 1);
    g_autoptr(ff_pprof) message = &a->message;
    ProtobufCAllocator allocator = {allocate, release, a};
    const ff_pprof *unpacked =
        ff__pprof__profile__unpack(&allocator, bytes.length, (const uint8_t *)bytes.data);
    *exhausted = a->is_exhausted;
    if (!unpacked)
        return NULL;
    *message = *unpacked;
    return g_steal_pointer(&message);
}

/* Each outer field is a message by itself. */
static ff_bytes sound_part(ff_bytes bytes, char **damage)
{
    ff_bytes rest = bytes;
    field_state state = WHOLE;
    while (rest.length) {
        ff_bytes after = rest;
        state = skip_field(&after);
        if (state != WHOLE)
            break;
        bool exhausted;
        g_autoptr(ff_pprof) field = unpack(ff_bytes_between(rest.data, after.data), &exhausted);
        if (!field)
            break;
        rest = after;
    }
    bytes.length -= rest.length;
    *damage = g_strdup_printf("the pprof field at offset %zu is %s", bytes.length,
                              state == CUT ? "cut short" : "malformed");
    return bytes;
}

/* Counting refuses a bomb of tiny fields before any memory is spent on it. */
static bool has_too_many_fields(ff_bytes bytes)
{
    size_t room = MAX_UNPACKED_MIB * (FF_MIB / LEAST_BYTES_FOR_A_FIELD);
    while (room && skip_field(&bytes) == WHOLE)
        room--;
    return room == 0;
}

ff_pprof *ff_pprof_unpack(ff_bytes bytes, char **damage, GError **error)
{
    bool exhausted = has_too_many_fields(bytes);
    ff_pprof *message = exhausted ? NULL : unpack(bytes, &exhausted);
    if (!message && !exhausted)
        message = unpack(sound_part(bytes, damage), &exhausted);
    if (!message)
        ff_set_error(error, FF_ERROR_LIMIT,
                     "it needs more memory than there is, or than the limit of %d MiB",
                     MAX_UNPACKED_MIB);
    return message;
}

void ff_pprof_free(ff_pprof *message)
{
    if (message)
        g_slist_free_full(((arena *)message)->blocks, g_free);
    g_free(message);
}
