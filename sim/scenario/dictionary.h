/* Words to numbers. Every line looks a name up, in place, which GHashTable could do only from a copy. */
#pragma once

#include "base/array.h"
#include "model/ids.h"
#include "scenario/scan.h"

typedef struct {
    const char *text; /* NUL-terminated; it never moves */
    uint32_t length;
    uint32_t value;
} DictionaryEntry;

typedef struct {
    uint32_t hash;
    uint32_t entry; /* from 1; 0 if the slot is free */
} Slot;

/* Start from {0}. */
typedef struct {
    ARRAY(DictionaryEntry) entries; /* in the order added */
    ARRAY(Slot) slots;
    GStringChunk *texts;
} Dictionary;

/* The value, or NO_ID. */
uint32_t dictionary_find(const Dictionary *dictionary, Word word);

/* A new entry has the value NO_ID. The pointer holds until the next call. */
DictionaryEntry *dictionary_enter(Dictionary *dictionary, Word word);

/* For a dictionary that is only a set; false if it had the word. */
bool dictionary_add(Dictionary *dictionary, Word word);

void dictionary_clear(Dictionary *dictionary);
