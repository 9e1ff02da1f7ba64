#include "hub/engine_sets.h"

#include <string.h>

/* The place of the first word that is not before the block. */
static uint32_t place_of(const EngineWords *words, EngineSet set, uint32_t block) {
    if (!set.count) return 0;
    const EngineWord *run = words->at + set.first;
    uint32_t without_gaps = block - run[0].block;
    if (without_gaps < set.count && run[without_gaps].block == block) return without_gaps;
    uint32_t low = 0, high = set.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (run[middle].block < block) low = middle + 1;
        else high = middle;
    }
    return low;
}

EngineWord *engine_set_word(const EngineWords *words, EngineSet set, uint32_t block) {
    uint32_t place = place_of(words, set, block);
    return place < set.count && words->at[set.first + place].block == block ? &words->at[set.first + place]
                                                                            : NULL;
}

static void make_room(EngineWords *words, EngineSet *set) {
    if (set->first + set->capacity == words->count) {
        ARRAY_RESIZE(*words, set->first + ++set->capacity);
        return;
    }
    uint32_t first = words->count;
    set->capacity = set->count * 2 + 1;
    ARRAY_RESIZE(*words, first + set->capacity);
    memcpy(words->at + first, words->at + set->first, set->count * sizeof *words->at);
    set->first = first;
}

EngineWord *engine_set_need_word(EngineWords *words, EngineSet *set, uint32_t block) {
    uint32_t place = place_of(words, *set, block);
    if (place < set->count && words->at[set->first + place].block == block)
        return &words->at[set->first + place];
    if (set->count == set->capacity) make_room(words, set);
    EngineWord *word = &words->at[set->first + place];
    memmove(word + 1, word, (set->count++ - place) * sizeof *word);
    *word = (EngineWord){.block = block};
    return word;
}
