#include "batch/overview.h"

#define MARK_WITHIN_BYTES 512

bool ff_overview_is_at(const ff_overview *overview, const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(ff_input) input = ff_input_open(path, NULL, NULL);
    if (!input)
        return false;
    ff_bytes head = ff_input_peek(input, MARK_WITHIN_BYTES);
    head.length = MIN(head.length, MARK_WITHIN_BYTES);
    return ff_bytes_find(head, overview->mark) != NULL;
}
