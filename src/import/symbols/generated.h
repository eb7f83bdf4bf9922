/* The parts of names that compilers and virtual machines make up anew for each build or run. */
#ifndef FF_IMPORT_SYMBOLS_GENERATED_H
#define FF_IMPORT_SYMBOLS_GENERATED_H

#include "base/bytes.h"

/* A Java lambda or hidden class without its number and address, which tell people nothing:
 * `Job$$Lambda$11.0x0000000801001a00.run` gives `Job$$Lambda.run`. NULL if it has none. */
char *ff_without_class_address(ff_bytes name);

/* What two builds' names have in common: `parse.constprop.3` gives `parse.constprop`. NULL if that
 * is the whole name. */
char *ff_without_serial_numbers(ff_bytes name);

#endif
