#include "html/heading.h"

/* Plain text and names, by turns. */
static json_t *pack_sentence(const ff_finding *finding)
{
    const char *text = finding->text->str;
    json_t *parts = json_array();
    size_t done = 0;
    for (int i = 0; i < finding->name_count; i++) {
        ff_emphasis name = finding->names[i];
        json_array_append_new(parts, json_stringn(text + done, name.start - done));
        json_array_append_new(parts, json_stringn(text + name.start, name.length));
        done = name.start + name.length;
    }
    json_array_append_new(parts, json_string(text + done));
    return parts;
}

/* A frame of the function that the finding is about, or null. */
static json_t *pack_subject(const ff_packer *packer, const ff_finding *finding)
{
    for (uint32_t place = 0; place < packer->frame_count; place++)
        if (ff_finding_is_about(finding, ff_packer_frame(packer, place)))
            return json_integer(place);
    return json_null();
}

static json_t *pack_findings(const ff_packer *packer, const ff_findings *findings)
{
    json_t *packed = json_array();
    for (int i = 0; i < findings->count; i++) {
        const ff_finding *finding = &findings->items[i];
        json_array_append_new(packed, json_pack("{s:o, s:s?, s:o}", "parts", pack_sentence(finding),
                                                "source", finding->source, "frame",
                                                pack_subject(packer, finding)));
    }
    return packed;
}

static json_t *pack_captions(const ff_notices *captions)
{
    json_t *packed = json_array();
    for (guint i = 0; i < captions->len; i++) {
        const ff_notice *caption = captions->pdata[i];
        json_array_append_new(packed, json_pack("{s:s, s:b}", "text", caption->text, "damage",
                                                caption->kind == FF_NOTICE_DAMAGE));
    }
    return packed;
}

json_t *ff_pack_heading(const ff_packer *packer, const ff_heading *heading,
                        const ff_findings *findings)
{
    return json_pack("{s:s, s:s, s:o, s:s?, s:s?, s:s?, s:o}", "title", heading->title, "summary",
                     heading->summary, "findings", pack_findings(packer, findings), "remark",
                     findings->remark, "footnote", findings->footnote, "subtitle",
                     heading->subtitle, "captions", pack_captions(heading->captions));
}
