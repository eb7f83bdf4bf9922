/* pprof's bytes to protobuf-c's structures. */
#ifndef FF_IMPORT_PPROF_WIRE_H
#define FF_IMPORT_PPROF_WIRE_H

#include "base/bytes.h"
#include "base/error.h"
#include "profile/pprof.pb-c.h"

typedef Ff__Pprof__Profile ff_pprof;

/* The format has no signature, so this asks whether the first fields fit it. */
bool ff_pprof_probe(ff_bytes head);

/* Of bytes that are cut short or broken it gives the fields before that, and `damage` says where.
 */
ff_pprof *ff_pprof_unpack(ff_bytes bytes, char **damage, GError **error);
void ff_pprof_free(ff_pprof *message);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_pprof, ff_pprof_free)

#endif
