/* The fixed words of the language, in any letter case. Each lookup gives its table's COUNT for any other
 * word. */
#pragma once

#include "model/event.h"
#include "model/measures.h"
#include "scenario/scan.h"

typedef enum {
    KEYWORD_AT,
    KEYWORD_EVERY,
    KEYWORD_RANDOM,
    KEYWORD_ALWAYS,
    KEYWORD_ENGINE, /* these four are in the order of Kind */
    KEYWORD_JOB,
    KEYWORD_SOURCE,
    KEYWORD_HUB,
    KEYWORD_PARAM,
    KEYWORD_INCLUDE,
    KEYWORD_END,
    KEYWORD_COUNT,
} Keyword;

extern const char *const KEYWORDS[KEYWORD_COUNT + 1];

/* Reads a line's first word. */
Keyword scan_keyword(const char **cursor);

Verb verb_named(Word word);
Key key_named(Word word);
Measure measure_named(Word word);

/* `noticed` and `together`, which follow an event's targets. */
bool is_flag_word(Word word);

/* `w1..3` or `w[1-3]`, which are more likely slips than names. */
bool looks_like_a_range(Word word);

/* Given what follows an event's keyword, the place after its verb if that is `join`, or else NULL. */
const char *after_join(const char *cursor);
