#include "base/json.h"

#include "base/text.h"

json_t *ff_json_read(ff_input *input, GError **error)
{
    ff_bytes bytes;
    if (!ff_input_rest(input, &bytes, error))
        return NULL;
    json_error_t problem;
    json_t *document = json_loadb(bytes.data, bytes.length, JSON_ALLOW_NUL, &problem);
    if (!document && (json_error_code(&problem) == json_error_out_of_memory || !problem.text[0])) {
        ff_set_error(error, FF_ERROR_LIMIT, "out of memory");
    } else if (!document) {
        ff_input_set_line_number(input, (uint64_t)MAX(problem.line, 0));
        ff_set_error(error, FF_ERROR_INPUT, "broken JSON at column %d: %s", problem.column,
                     problem.text);
    }
    return document;
}

json_t *ff_json_text(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *clean = ff_text_clean(ff_bytes_of(text));
    return json_string_nocheck(clean);
}

json_t *ff_json_texts(char *const *texts)
{
    json_t *list = json_array();
    for (; texts && *texts; texts++)
        json_array_append_new(list, ff_json_text(*texts));
    return list;
}

json_t *ff_json_weight(const ff_metric *metric, int64_t weight)
{
    int64_t scale = ff_power_of_ten(metric->decimals);
    return weight % scale ? json_real((double)weight / (double)scale)
                          : json_integer(weight / scale);
}

static int write_part(const char *bytes, size_t count, void *output)
{
    ff_output_write(output, bytes, count);
    return ff_output_failed(output) ? -1 : 0;
}

void ff_json_dump(const json_t *value, size_t flags, ff_output *output)
{
    json_dump_callback(value, write_part, output, flags | JSON_ENCODE_ANY);
}

void ff_json_write(const json_t *value, ff_output *output)
{
    ff_json_dump(value, JSON_INDENT(2) | FF_JSON_PRECISION, output);
    ff_output_text(output, "\n");
}
