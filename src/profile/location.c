#include "profile/location.h"

static bool take_number(ff_bytes *rest, uint32_t *number)
{
    int64_t value;
    if (!ff_bytes_take_number(rest, &value) || value > INT32_MAX)
        return false;
    *number = (uint32_t)value;
    return true;
}

/* "(12,1)" */
static bool take_pair(ff_bytes *rest, uint32_t *line, uint32_t *column)
{
    return ff_bytes_take(rest, "(") && take_number(rest, line) && ff_bytes_take(rest, ",") &&
           take_number(rest, column) && ff_bytes_take(rest, ")");
}

/* `rest` is all that follows the colon after the file. */
static bool parse_position(ff_bytes rest, ff_location *location)
{
    uint32_t end_column;
    if (ff_bytes_starts(rest, "("))
        return take_pair(&rest, &location->line, &location->column) && ff_bytes_take(&rest, "-") &&
               take_pair(&rest, &location->end_line, &end_column) && rest.length == 0;
    if (!take_number(&rest, &location->line))
        return false;
    if (ff_bytes_take(&rest, ":") && !take_number(&rest, &location->column))
        return false;
    if (ff_bytes_take(&rest, "-") && take_number(&rest, &end_column))
        location->end_line = location->line;
    return rest.length == 0;
}

ff_location ff_location_parse(ff_bytes text)
{
    for (size_t at = 0; at < text.length; at++) {
        if (text.data[at] != ':')
            continue;
        ff_location location = {.file = {text.data, at}};
        if (parse_position(ff_bytes_after(text, at + 1), &location))
            return location;
    }
    return (ff_location){.file = text};
}
