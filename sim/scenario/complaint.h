/* The wording of problems. A complaint is a cause and then, after a line feed, a likely fix. */
#pragma once

#include "scenario/problems.h"
#include "scenario/scan.h"

enum { SHOWN_BYTES = 80 };

typedef struct {
    char text[SHOWN_BYTES + sizeof "..."];
} Shown;

/* A user's word as it can stand in a complaint: on one line, and cut short if it is long. */
Shown word_shown(Word word);
Shown number_shown(double number); /* 20,000,000 */

#define SHOWN(word) (word_shown(word).text)
#define GROUPED(number) (number_shown((double)(number)).text)

/* Looks for what a word is a slip for. Start from {.word = ...}. */
typedef struct {
    Word word;
    const char *best; /* or NULL */
    uint32_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);

/* "did you mean `labels`?", or else "expected `a`, `b` or `c`". The list ends with NULL; the caller frees. */
char *fix_among(Word word, const char *const *choices);

/* Adds a problem at a word of a line; with no line, at the whole file or flag. */
void problems_complain(Problems *problems, const char *file, uint32_t number, const char *line, Word word,
                       const char *complaint);
