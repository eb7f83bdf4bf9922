#include "import/firefox/symbols.h"

#include <inttypes.h>

/* The profile's ids are in capitals and end in an age; those of the symbols have dashes. */
#define ID_DIGITS 32

typedef struct {
    char text[ID_DIGITS + sizeof "0x1234567812345678"];
} key;

/* The library's id, and then the address as the profile spells it. */
static key key_of(ff_bytes id, ff_bytes address)
{
    key k = {""};
    size_t length = 0;
    for (size_t i = 0; i < id.length && length < ID_DIGITS; i++)
        if (g_ascii_isxdigit(id.data[i]))
            k.text[length++] = g_ascii_tolower(id.data[i]);
    g_snprintf(k.text + length, sizeof k.text - length, "%.*s", (int)address.length, address.data);
    return k;
}

static ff_bytes text_of(const json_t *string)
{
    return ff_bytes_of(json_is_string(string) ? json_string_value(string) : "");
}

static bool remember(ff_names *names, key k, json_int_t value, GError **error)
{
    uint32_t number = ff_names_add(names, ff_bytes_of(k.text), error);
    if (number != FF_NONE)
        names->items[number].value = (uint32_t)value;
    return number != FF_NONE;
}

static size_t recall(const ff_names *names, key k)
{
    uint32_t number = ff_names_find(names, ff_bytes_of(k.text));
    return number == FF_NONE ? SIZE_MAX : names->items[number].value;
}

static bool index_library(ff_samply_symbols *symbols, size_t number, const json_t *library,
                          GError **error)
{
    ff_bytes id = text_of(json_object_get(library, "debug_id"));
    const json_t *addresses = json_object_get(library, "known_addresses");
    for (size_t i = 0; i < json_array_size(addresses); i++) {
        const json_t *pair = json_array_get(addresses, i);
        g_autofree char *address =
            g_strdup_printf("0x%" PRIx64, (uint64_t)json_integer_value(json_array_get(pair, 0)));
        if (!remember(&symbols->places, key_of(id, ff_bytes_of(address)),
                      json_integer_value(json_array_get(pair, 1)), error))
            return false;
    }
    return remember(&symbols->libraries, key_of(id, ff_bytes_of("")), (json_int_t)number, error);
}

/* samply replaces only the last extension: profile.json.gz has profile.json.syms.json. */
static char *path_beside(const char *profile_path)
{
    const char *dot = strrchr(profile_path, '.');
    size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - profile_path) : strlen(profile_path);
    return g_strdup_printf("%.*s.syms.json", (int)stem, profile_path);
}

static json_t *read_document(const char *path, GError **error)
{
    g_autoptr(ff_input) input = ff_input_open(path, NULL, error);
    if (!input)
        return NULL;
    GError *failure = NULL;
    g_autoptr(json_t) document = ff_json_read(input, &failure);
    g_autoptr(ff_notices) notices = ff_notices_new();
    return ff_input_finish(input, failure, notices, true, error) ? g_steal_pointer(&document)
                                                                 : NULL;
}

bool ff_samply_symbols_read(ff_samply_symbols *symbols, const char *profile_path, GError **error)
{
    g_autofree char *path = path_beside(profile_path);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    symbols->document = read_document(path, error);
    const json_t *libraries = json_object_get(symbols->document, "data");
    for (size_t i = 0; i < json_array_size(libraries); i++)
        if (!index_library(symbols, i, json_array_get(libraries, i), error))
            return false;
    return symbols->document != NULL;
}

void ff_samply_symbols_clear(ff_samply_symbols *symbols)
{
    json_decref(symbols->document);
    ff_names_clear(&symbols->places);
    ff_names_clear(&symbols->libraries);
}

static ff_bytes string_at(const ff_samply_symbols *symbols, const json_t *object,
                          const char *member)
{
    const json_t *number = json_object_get(object, member);
    const json_t *strings = json_object_get(symbols->document, "string_table");
    return text_of(json_is_integer(number)
                       ? json_array_get(strings, (size_t)json_integer_value(number))
                       : NULL);
}

void ff_samply_name(const ff_samply_symbols *symbols, ff_bytes library_id, ff_symbol *symbol)
{
    size_t library = recall(&symbols->libraries, key_of(library_id, ff_bytes_of("")));
    const json_t *table = json_object_get(
        json_array_get(json_object_get(symbols->document, "data"), library), "symbol_table");
    const json_t *entry =
        json_array_get(table, recall(&symbols->places, key_of(library_id, symbol->text)));
    ff_bytes name = string_at(symbols, entry, "symbol");
    if (name.length == 0)
        return;
    symbol->text = name;
    /* The frames are those of one address, and the last is the function that they are inlined in.
     */
    const json_t *frames = json_object_get(entry, "frames");
    symbol->file = string_at(symbols, json_array_get(frames, json_array_size(frames) - 1), "file");
}
