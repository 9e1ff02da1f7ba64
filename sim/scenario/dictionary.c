#include "scenario/dictionary.h"

#include "base/bits.h"

enum { FIRST_SLOTS = 32, CHUNK_BYTES = 4096, QUAD = sizeof(uint32_t) };

static inline uint64_t quads_at(const char *first, const char *second) {
    uint32_t high, low;
    memcpy(&high, first, QUAD);
    memcpy(&low, second, QUAD);
    return (uint64_t)high << QUAD * CHAR_BIT | low;
}

static inline uint32_t hash_of(Word word) {
    uint64_t hash = bits_mix(word.length);
    if (word.length < QUAD) {
        for (uint32_t i = 0; i < word.length; i++)
            hash ^= (uint64_t)(unsigned char)word.at[i] << i * CHAR_BIT;
        return (uint32_t)bits_mix(hash);
    }
    /* The last pieces overlap the others, which spares a loop over the odd bytes. */
    const char *at = word.at, *last = word_end(word) - QUAD;
    for (; last - at > QUAD; at += QUAD + QUAD) hash = bits_mix(hash ^ quads_at(at, at + QUAD));
    return (uint32_t)bits_mix(hash ^ quads_at(MIN(at, last), last));
}

/* The word's slot, or the free one that it would take. */
static inline Slot *slot_of(const Dictionary *dictionary, Word word, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        Slot *slot = &dictionary->slots.at[i & (dictionary->slots.count - 1)];
        if (!slot->entry) return slot;
        if (slot->hash != hash) continue;
        const DictionaryEntry *entry = &dictionary->entries.at[slot->entry - 1];
        if (entry->length == word.length && memcmp(entry->text, word.at, word.length) == 0) return slot;
    }
}

static void grow(Dictionary *dictionary) {
    uint32_t old_count = dictionary->slots.count, count = MAX(old_count * 2, FIRST_SLOTS);
    g_autofree Slot *old = dictionary->slots.at;
    dictionary->slots.raw = (RawArray){0};
    ARRAY_RESIZE(dictionary->slots, count);
    for (uint32_t i = 0; i < old_count; i++) {
        if (!old[i].entry) continue;
        uint32_t place = old[i].hash & (count - 1);
        while (dictionary->slots.at[place].entry) place = (place + 1) & (count - 1);
        dictionary->slots.at[place] = old[i];
    }
    if (!dictionary->texts) dictionary->texts = g_string_chunk_new(CHUNK_BYTES);
}

uint32_t dictionary_find(const Dictionary *dictionary, Word word) {
    if (!dictionary->slots.count) return NO_ID;
    const Slot *slot = slot_of(dictionary, word, hash_of(word));
    return slot->entry ? dictionary->entries.at[slot->entry - 1].value : NO_ID;
}

DictionaryEntry *dictionary_enter(Dictionary *dictionary, Word word) {
    if (dictionary->entries.count >= dictionary->slots.count / 2) grow(dictionary);
    uint32_t hash = hash_of(word);
    Slot *slot = slot_of(dictionary, word, hash);
    if (!slot->entry) {
        const char *text = g_string_chunk_insert_len(dictionary->texts, word.at, word.length);
        ARRAY_PUSH(dictionary->entries, (DictionaryEntry){text, word.length, NO_ID});
        *slot = (Slot){hash, dictionary->entries.count};
    }
    return &dictionary->entries.at[slot->entry - 1];
}

bool dictionary_add(Dictionary *dictionary, Word word) {
    DictionaryEntry *entry = dictionary_enter(dictionary, word);
    bool is_new = entry->value == NO_ID;
    entry->value = 0;
    return is_new;
}

void dictionary_clear(Dictionary *dictionary) {
    ARRAY_FREE(dictionary->entries);
    ARRAY_FREE(dictionary->slots);
    g_clear_pointer(&dictionary->texts, g_string_chunk_free);
}
