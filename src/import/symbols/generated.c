#include "import/symbols/generated.h"

/* Removes each match. Only a name with a digit can have one. */
static char *without(GRegex **regex, const char *pattern, ff_bytes name)
{
    size_t at = 0;
    while (at < name.length && !ff_is_digit(name.data[at]))
        at++;
    if (at == name.length)
        return NULL;
    if (g_once_init_enter(regex))
        g_once_init_leave(regex, g_regex_new(pattern, G_REGEX_RAW, 0, NULL));
    if (!g_regex_match_full(*regex, name.data, (gssize)name.length, 0, 0, NULL, NULL))
        return NULL;
    return g_regex_replace_literal(*regex, name.data, (gssize)name.length, 0, "", 0, NULL);
}

char *ff_without_class_address(ff_bytes name)
{
    static GRegex *regex;
    if (!ff_bytes_find(name, "$"))
        return NULL;
    return without(&regex, "\\$(\\$Lambda|[BD]?MH)\\K(\\$\\d+|[./+_]0x[[:xdigit:]]+|[./]\\d+)+",
                   name);
}

char *ff_without_serial_numbers(ff_bytes name)
{
    static GRegex *regex;
    if (!ff_bytes_find(name, ".") && !ff_bytes_find(name, "::") && !ff_bytes_ends(name, ">"))
        return NULL;
    return without(&regex,
                   "\\.(llvm|constprop|isra|part|lto_priv|cold|__uniq)\\K\\.\\d+|"
                   "(Generated\\w+Accessor|\\$Proxy)\\K\\d+|"
                   "CGLIB\\$\\$\\K[[:xdigit:]]+|"
                   "<[[:xdigit:]]{16}>$", /* google-pprof's address */
                   name);
}
