/* Splits a line into words, in place. A line ends at a line feed, a carriage return or a NUL. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* What a word holds, outside quotes. A word with no marks is a plain name or value. */
typedef enum {
    MARK_QUOTE = 1 << 0,
    MARK_BRACE = 1 << 1,
    MARK_STAR = 1 << 2,
    MARK_DOLLAR = 1 << 3,
    MARK_COLON = 1 << 4,
    MARK_FOREIGN = 1 << 5, /* the punctuation of other languages: 'a', [a], a; // a */
    MARK_LIST = 1 << 6,    /* it is several items */
} Mark;

typedef struct {
    const char *at;
    uint32_t length;
    uint32_t marks;
} Word;

/* The first six are the Comparisons. */
typedef enum {
    SIGN_EQUAL,
    SIGN_NOT_EQUAL,
    SIGN_LESS,
    SIGN_AT_MOST,
    SIGN_MORE,
    SIGN_AT_LEAST,
    SIGN_ADD,
    SIGN_REMOVE,
    NO_SIGN,
} Sign;

/* `key=value`, or a lone word as a key with NO_SIGN. The value may be a list, or empty. */
typedef struct {
    Word key;
    Sign sign;
    Word value;
} Argument;

/* Each moves the cursor past spaces and what it reads. At the line's end or comment, a word is empty. */
Word scan_word(const char **cursor);
Word scan_value(const char **cursor);
Argument scan_argument(const char **cursor);

/* The words up to the first `key=`, or up to a later word for which `is_flag` holds, as one list. */
Word scan_names(const char **cursor, bool (*is_flag)(Word word));

/* Takes the first item off a list; false if none is left. */
bool scan_item(Word *list, Word *item);

bool scan_at_end(const char **cursor);
const char *scan_line_end(const char *line);

/* Where the line's `#` is, or else its end. */
const char *scan_comment(const char *line);

/* Puts the text of a word with MARK_QUOTE in `out`. Gives NULL, or a complaint (scenario/complaint.h). */
const char *word_unquote(Word word, GString *out);

static inline Word word_of(const char *text) {
    return (Word){text, (uint32_t)strlen(text), 0};
}

static inline Word word_between(const char *from, const char *to) {
    return (Word){from, (uint32_t)(to - from), 0};
}

static inline const char *word_end(Word word) {
    return word.at + word.length;
}

/* Whether the word, in any letter case, is `lower`. */
static inline bool word_is(Word word, const char *lower) {
    for (uint32_t i = 0; i < word.length; i++) {
        char c = word.at[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != lower[i]) return false;
    }
    return !lower[word.length];
}

/* Its place in a list that ends with NULL, or -1. */
static inline int word_among(Word word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (word_is(word, words[i])) return i;
    return -1;
}

/* Without the spaces at its ends. */
Word word_trimmed(Word word);
