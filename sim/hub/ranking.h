/* The best engines within one block, found by its bit planes. For leaders.c and bounds.c. */
#pragma once

#include "hub/index.h"

/* In a tree the rank stands above the id, so that the lower word is the better. No leader is all ones. */
static inline uint64_t packed(Leader leader) {
    return (uint64_t)leader.rank << 32 | leader.engine;
}

static inline Leader unpacked(uint64_t word) {
    return (Leader){(EngineId)word, (Rank)(word >> 32)};
}

static inline uint64_t candidates_in(const Index *index, const EngineWord *word) {
    const EngineBlock *block = &index->blocks.at[word->block];
    return word->engines & block->available & ~block->barred;
}

/* Keeps the preferred among the leaders, if there are any. If not, the rank's next bit is 1. */
static inline void prefer(uint64_t preferred, uint64_t *leaders, Rank *rank) {
    uint64_t kept = *leaders & preferred;
    *leaders = UNPREDICTABLE(kept) ? kept : *leaders;
    *rank += *rank + !kept;
}

/* From the highest bit of the rank down, keeps the engines that have a 0 there, if any has. */
static inline Leader look_at_word(const Index *index, const Pool *pool, EngineWord *word) {
    const EngineBlock *block = &index->blocks.at[word->block];
    const uint64_t *zeros = block->zeros[pool->ranking];
    uint64_t leaders = candidates_in(index, word);
    if (RARELY(!leaders)) {
        word->leaders = 0;
        return unpacked(UINT64_MAX);
    }
    Rank is_full = 0, rank = 0;
    prefer(~(block->full & (uint64_t)pool->full_matters), &leaders, &is_full);
    for (size_t bit = index->top_plane[pool->ranking]; RARELY(bit >= USUAL_PLANES); bit--)
        prefer(zeros[bit], &leaders, &rank);
    for (size_t bit = USUAL_PLANES; bit--;) prefer(zeros[bit], &leaders, &rank);
    word->leaders = leaders;
    rank |= index->steady_bits[pool->ranking] | is_full * FULL_PENALTY;
    return (Leader){word->first_engine + bits_lowest(leaders), rank};
}

/* If so, reading the log from `seen` would cost more than starting afresh. */
static inline bool is_far_behind(const Index *index, const Pool *pool, uint64_t seen) {
    return index->changes - seen > pool->members.count / 2 || index->changes - seen > LOGGED_CHANGES;
}

/* For how long a pool does without bounds once they have been of no use to it. */
enum { SHUNNED_ASKINGS = 16 };

/* Neither of these heeds the bars that wait. The second gives false if the first would be cheaper. */
Leader index_hold_tournament(Index *index, Pool *pool);
bool index_best_by_bounds(Index *index, Pool *pool, Leader *best);
