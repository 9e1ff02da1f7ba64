#include "scenario/grammar.h"

const char *const KEYWORDS[KEYWORD_COUNT + 1] = {"at",     "every", "random", "always",  "engine", "job",
                                                 "source", "hub",   "param",  "include", "end",    NULL};

Keyword scan_keyword(const char **cursor) {
    const char *at = *cursor;
    if (at[0] == 'a' && at[1] == 't' && at[2] == ' ') { /* as nearly every line of a long file does */
        *cursor = at + 3;
        return KEYWORD_AT;
    }
    int place = word_among(scan_word(cursor), KEYWORDS);
    return place < 0 ? KEYWORD_COUNT : (Keyword)place;
}

/* Most rows are ruled out by their first letter. */
static inline bool is_named(Word word, const char *name) {
    return (word.at[0] | ('a' - 'A')) == name[0] && word_is(word, name);
}

Verb verb_named(Word word) {
    Verb verb = 0;
    while (verb < VERB_COUNT && !is_named(word, VERBS[verb].name)) verb++;
    return verb;
}

Key key_named(Word word) {
    Key key = 0;
    while (key < KEY_COUNT && !is_named(word, KEYS[key].name)) key++;
    return key;
}

Measure measure_named(Word word) {
    Measure measure = 0;
    while (measure < MEASURE_COUNT && !is_named(word, MEASURES[measure].name)) measure++;
    return measure;
}

bool is_flag_word(Word word) {
    return is_named(word, "noticed") || is_named(word, "together");
}

bool looks_like_a_range(Word word) {
    bool in_brackets = false;
    for (const char *at = word.at; at + 2 < word_end(word); at++) {
        in_brackets |= *at == '[';
        if (!g_ascii_isdigit(*at)) continue;
        const char *next = at[1] == '.' && at[2] == '.'  ? at + 3
                           : in_brackets && at[1] == '-' ? at + 2
                                                         : NULL;
        if (next && next < word_end(word) && g_ascii_isdigit(*next)) return true;
    }
    return false;
}

/* It does not read the times, so that a bad one does not also lose the engines that the line names. */
const char *after_join(const char *cursor) {
    const char *at = cursor;
    while (g_ascii_isalnum(*at)) at++;
    /* The usual case, a time with its unit and then the verb, is settled by one letter. */
    if (g_ascii_isdigit(*cursor) && at[-1] >= 'a' && *at == ' ' && at[1] >= 'a' && at[1] != 'j' &&
        at[1] != 'f')
        return NULL;
    enum { MOST_WORDS = 6 }; /* 1 day from 2 h join */
    for (int i = 0; i < MOST_WORDS; i++) {
        Word word = scan_word(&cursor);
        if (!g_ascii_isalpha(word.at[0])) continue;
        Verb verb = verb_named(word);
        if (verb != NO_VERB || is_named(word, "expect")) return verb == VERB_JOIN ? cursor : NULL;
    }
    return NULL;
}
