#include "import/command.h"

#include "base/text.h"

/* The last one holds the rest. */
#define MAX_ARGUMENTS 1000

void ff_note_command(ff_run *run, ff_bytes command)
{
    command = ff_bytes_trim(command);
    if (run->program || command.length == 0)
        return;
    run->program = ff_text_clean(ff_bytes_take_word(&command));
    g_autofree char *arguments = ff_text_clean(ff_bytes_trim(command));
    run->arguments = g_strsplit(arguments, " ", MAX_ARGUMENTS);
}
