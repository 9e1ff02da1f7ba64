/* The index's blocks: each engine's rank and standing. pools.c says who is in a pool, and leaders.c who is
 * best. */
#include "hub/index.h"

enum { PLANES_AT_ONCE = 4 };

#define SPREAD(n)                                                                                            \
    {                                                                                                        \
        0 - ((n)&UINT64_C(1)), 0 - ((n) >> 1 & UINT64_C(1)), 0 - ((n) >> 2 & UINT64_C(1)),                   \
            0 - ((n) >> 3 & UINT64_C(1))                                                                     \
    }
#define SPREAD_FOUR(n) SPREAD(n), SPREAD((n) + 1), SPREAD((n) + 2), SPREAD((n) + 3)

/* Each bit of the row's number as a whole word, so that planes are flipped without a branch. */
static const uint64_t SPREAD_BITS[1 << PLANES_AT_ONCE][PLANES_AT_ONCE] = {SPREAD_FOUR(0), SPREAD_FOUR(4),
                                                                          SPREAD_FOUR(8), SPREAD_FOUR(12)};

void index_begin_ranking(Index *index, uint32_t ranking, Rank rank) {
    index->top_plane[ranking] = USUAL_PLANES - 1;
    index->steady_bits[ranking] = rank >> USUAL_PLANES << USUAL_PLANES;
    if (ranking == BY_LOAD) ARRAY_RESIZE(index->loads, index->blocks.count * WORD_BITS);
    ARRAY_FOR_EACH (block, index->blocks)
        for (uint32_t bit = 0; bit <= RANK_BITS; bit++)
            block->zeros[ranking][bit] = rank >> bit & 1 ? 0 : UINT64_MAX;
}

static inline void flip_planes(uint64_t *restrict zeros, Rank flipped, uint64_t engine) {
    const uint64_t *spread = SPREAD_BITS[flipped % (1 << PLANES_AT_ONCE)];
    for (int i = 0; i < PLANES_AT_ONCE; i++) zeros[i] ^= spread[i] & engine;
}

APART static void flip_higher_planes(uint64_t *zeros, Rank flipped, uint64_t engine) {
    while (flipped >>= PLANES_AT_ONCE) flip_planes(zeros += PLANES_AT_ONCE, flipped, engine);
}

static inline void rerank(Index *index, uint32_t which, Spot spot, Rank *held, Rank rank) {
    uint64_t *zeros = index->blocks.at[spot / WORD_BITS].zeros[which];
    Rank flipped = rank ^ *held;
    *held = rank;
    flip_planes(zeros, flipped, bit_at(spot % WORD_BITS));
    if (RARELY(flipped >> PLANES_AT_ONCE)) {
        while (index->top_plane[which] < bits_highest(flipped))
            index->steady_bits[which] &= ~((Rank)1 << ++index->top_plane[which]);
        flip_higher_planes(zeros, flipped, bit_at(spot % WORD_BITS));
    }
}

APART static void rank_by_another_policy(Index *index, IndexEntry *entry, const EngineUse *use,
                                         const EngineSettings *settings) {
    rerank(index, BY_POLICY, entry->spot, &entry->rank, index->policy->rank(use, settings) & WORST_RANK);
    if (index->ranks_by_load)
        rerank(index, BY_LOAD, entry->spot, &index->loads.at[entry->spot],
               fewest_pipelines_rank(use, settings));
}

void index_rank(Index *index, IndexEntry *entry, const EngineUse *use, const EngineSettings *settings) {
    if (index->has_default_policy)
        rerank(index, BY_POLICY, entry->spot, &entry->rank, fewest_pipelines_rank(use, settings));
    else rank_by_another_policy(index, entry, use, settings);
    index_note_change(index, entry->spot / WORD_BITS);
}

static void put_bit(uint64_t *word, uint64_t bit, bool on) {
    *word = on ? *word | bit : *word & ~bit;
}

void index_set_blocks(Index *index, EngineId engine, unsigned blocks) {
    Spot spot = index->spots.at[engine];
    EngineBlock *block = &index->blocks.at[spot / WORD_BITS];
    uint64_t bit = bit_at(spot % WORD_BITS);
    put_bit(&block->registered, bit, !(blocks & BLOCK_UNREGISTERED));
    put_bit(&block->responsive, bit, !(blocks & BLOCKS_ABSENT));
    put_bit(&block->available, bit, !(blocks & BLOCKS_UNAVAILABLE));
    put_bit(&block->full, bit, blocks & BLOCK_FULL);
    index_note_change(index, spot / WORD_BITS);
}
