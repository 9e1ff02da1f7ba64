/* Sets of engines as sparse bitsets: a sorted run of words, one for each block in which the set has had
 * members. */
#pragma once

#include "base/array.h"

#include <stdbool.h>

typedef struct {
    uint64_t engines;
    uint64_t leaders; /* in a pool: the best of them, as of its last look */
    uint32_t block;
    uint32_t first_engine; /* that of bit 0 */
} EngineWord;

typedef ARRAY(EngineWord) EngineWords;

/* Zero is the empty set. */
typedef struct {
    uint32_t first, count, capacity;
} EngineSet;

/* The word for this block, or NULL. */
EngineWord *engine_set_word(const EngineWords *words, EngineSet set, uint32_t block);

/* The word for this block, added if need be, which may move all the words. */
EngineWord *engine_set_need_word(EngineWords *words, EngineSet *set, uint32_t block);
