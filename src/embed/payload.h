/* A profile as the bytes that a picture carries. docs/formats.md describes the format. */
#ifndef FF_EMBED_PAYLOAD_H
#define FF_EMBED_PAYLOAD_H

#include "profile/profile.h"

/* Among a stored frame's flags. A payload with no such frame has its own code guessed. */
#define FF_STORED_OWN 8U

/* Stores the stacks that have weight and the frames on them, and nothing of the input's path. */
GBytes *ff_payload_pack(const ff_profile *profile, GError **error);

/* Fills a profile that is empty. */
bool ff_payload_unpack(ff_profile *profile, ff_bytes payload, GError **error);

#endif
