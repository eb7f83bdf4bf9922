/* The words above the explorer's chart, for its script. */
#ifndef FF_HTML_HEADING_H
#define FF_HTML_HEADING_H

#include "html/packer.h"
#include "layout/page.h"

/* `findings` are of the packer's profile. */
json_t *ff_pack_heading(const ff_packer *packer, const ff_heading *heading,
                        const ff_findings *findings);

#endif
