/* A list of words as one text, with single spaces between them. In a word of the list, a star at
 * the end stands for any ending, and one at the start for any beginning. */
#ifndef FF_BASE_WORDS_H
#define FF_BASE_WORDS_H

#include "base/bytes.h"

bool ff_words_have(const char *words, ff_bytes word);

#endif
