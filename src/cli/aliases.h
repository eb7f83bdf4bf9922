/* The flags of flamegraph.pl, inferno-flamegraph and ghc-prof-flamegraph, so that scripts written
 * for them keep working. docs/other-tools.md lists them for users. */
#ifndef FF_CLI_ALIASES_H
#define FF_CLI_ALIASES_H

#include <stdbool.h>

/* With none of `option`, `instead` and `warning`, the flag asks for what flamefold does anyway. */
typedef struct {
    const char *name;
    char letter;
    bool takes_value;
    const char *option; /* ours, which gets `value`, or else the value given */
    const char *value;
    const char *percent_option; /* ours, if the value ends in % */
    const char *warning;        /* accepted, with this said */
    const char *instead;        /* refused, with this advice */
} ff_alias;

/* A row with no name ends it. */
extern const ff_alias ff_aliases[];

#endif
