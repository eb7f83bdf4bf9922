#include "base/words.h"

static bool fits(ff_bytes listed, ff_bytes word)
{
    if (listed.data[listed.length - 1] == '*') {
        listed.length--;
        word.length = word.length < listed.length ? word.length : listed.length;
    } else if (listed.data[0] == '*' && word.length >= listed.length - 1) {
        listed = ff_bytes_after(listed, 1);
        word = ff_bytes_after(word, word.length - listed.length);
    }
    return ff_bytes_equal(listed, word);
}

/* Tries only the listed words that start with `first`, which strchr() finds fast. */
static bool have_among(const char *words, char first, ff_bytes word)
{
    for (const char *at = strchr(words, first); at; at = strchr(at + 1, first)) {
        bool starts_word = at == words || at[-1] == ' ';
        if (starts_word && fits(ff_bytes_between(at, strchrnul(at, ' ')), word))
            return true;
    }
    return false;
}

bool ff_words_have(const char *words, ff_bytes word)
{
    if (word.length == 0 || word.data[0] == '\0' || word.data[0] == ' ')
        return false;
    return have_among(words, word.data[0], word) || have_among(words, '*', word);
}
