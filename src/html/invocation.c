#include "html/invocation.h"

#include "base/redact.h"
#include "base/text.h"

json_t *ff_invocation_file(const char *path, char *const *others)
{
    g_autofree char *name = ff_path_shortest_ending(path, others);
    /* A name that starts with a dash would pass for an option. */
    g_autofree char *word = g_strconcat(name[0] == '-' && name[1] ? "./" : "", name, NULL);
    g_autofree char *line = ff_text_line(word);
    return json_string(line);
}

void ff_invocation_init(ff_invocation *invocation, char *const *inputs)
{
    *invocation =
        (ff_invocation){.inputs = json_array(), .reading = json_array(), .looks = json_array()};
    for (size_t i = 0; inputs[i]; i++)
        json_array_append_new(invocation->inputs, ff_invocation_file(inputs[i], inputs));
}

void ff_invocation_clear(ff_invocation *invocation)
{
    json_decref(invocation->inputs);
    json_decref(invocation->reading);
    json_decref(invocation->looks);
}

json_t *ff_pack_invocation(const ff_invocation *invocation)
{
    return json_pack("{s:O, s:O, s:O, s:s}", "inputs", invocation->inputs, "reading",
                     invocation->reading, "looks", invocation->looks, "withheld",
                     FF_WITHHELD_PATTERN);
}
