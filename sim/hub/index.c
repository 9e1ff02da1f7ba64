/* The half of the index that knows of ranks. */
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

void index_begin_ranking(Index *index, uint32_t ranking, const Policy *policy, Rank rank) {
    Ranking *begun = &index->rankings[ranking];
    begun->policy = policy;
    ARRAY_RESIZE(begun->ranks, index->places.count);
    ARRAY_RESIZE(begun->planes, index->blocks.count);
    ARRAY_FOR_EACH (each, begun->ranks) *each = rank;
    ARRAY_FOR_EACH (planes, begun->planes)
        for (uint32_t bit = 0; bit <= RANK_BITS; bit++) planes->zeros[bit] = rank >> bit & 1 ? 0 : UINT64_MAX;
}

static inline void rerank(Ranking *ranking, EngineId engine, uint32_t place, Rank rank) {
    Rank flipped = rank ^ ranking->ranks.at[engine];
    ranking->ranks.at[engine] = rank;
    ranking->varying |= flipped;
    uint64_t bit = bit_at(place % WORD_BITS), *zeros = ranking->planes.at[place / WORD_BITS].zeros;
    do {
        const uint64_t *spread = SPREAD_BITS[flipped % (1 << PLANES_AT_ONCE)];
        for (int i = 0; i < PLANES_AT_ONCE; i++) zeros[i] ^= spread[i] & bit;
        zeros += PLANES_AT_ONCE;
    } while (flipped >>= PLANES_AT_ONCE);
}

void index_rank(Index *index, EngineId engine, const EngineUse *use, const EngineSettings *settings) {
    uint32_t place = index->places.at[engine];
    Ranking *first = &index->rankings[0], *second = &index->rankings[1];
    rerank(first, engine, place, first->policy->rank(use, settings) & WORST_RANK);
    if (second->policy) rerank(second, engine, place, second->policy->rank(use, settings));
    index_note_change(index, place / WORD_BITS);
}

static void put_bit(uint64_t *word, uint64_t bit, bool on) {
    *word = on ? *word | bit : *word & ~bit;
}

void index_set_blocks(Index *index, EngineId engine, unsigned blocks) {
    uint32_t place = index->places.at[engine];
    EngineBlock *block = &index->blocks.at[place / WORD_BITS];
    uint64_t bit = bit_at(place % WORD_BITS);
    put_bit(&block->registered, bit, !(blocks & BLOCK_UNREGISTERED));
    put_bit(&block->responsive, bit, !(blocks & BLOCKS_ABSENT));
    put_bit(&block->available, bit, !(blocks & BLOCKS_UNAVAILABLE));
    put_bit(&block->full, bit, blocks & BLOCK_FULL);
    index_note_change(index, place / WORD_BITS);
}

void index_bar(Index *index, EngineId engine) {
    uint32_t place = index->places.at[engine];
    EngineBlock *block = &index->blocks.at[place / WORD_BITS];
    if (!block->barred) ARRAY_PUSH(index->barred_blocks, place / WORD_BITS);
    block->barred |= bit_at(place % WORD_BITS);
    index_note_change(index, place / WORD_BITS);
}

void index_lift_bars(Index *index) {
    while (index->barred_blocks.count) {
        uint32_t block = index->barred_blocks.at[--index->barred_blocks.count];
        index->blocks.at[block].barred = 0;
        index_note_change(index, block);
    }
}

bool index_is_barred(const Index *index, EngineId engine) {
    uint32_t place = index->places.at[engine];
    return index->blocks.at[place / WORD_BITS].barred & bit_at(place % WORD_BITS);
}

static inline uint64_t prefer(uint64_t engines, uint64_t preferred) {
    return engines & preferred ? engines & preferred : engines;
}

/* From the highest bit of the rank down, keeps the engines that have a 0 there, if any has. */
static inline Leaders find_leaders(const Index *index, const Pool *pool, EngineWord *word) {
    const Ranking *ranking = &index->rankings[pool->ranking];
    const EngineBlock *block = &index->blocks.at[word->block];
    uint64_t candidates = word->engines & block->available & ~block->barred;
    if (!candidates) return (Leaders){.rank = UINT32_MAX};

    uint64_t full = block->full & pool->full_matters, leaders = prefer(candidates, ~full);
    const uint64_t *zeros = ranking->planes.at[word->block].zeros;
    for (uint32_t bit = bits_highest(ranking->varying | 1) + 1; bit--;) leaders = prefer(leaders, zeros[bit]);
    word->leaders = leaders;
    Rank rank = ranking->ranks.at[block->first_engine + bits_lowest(leaders)];
    return (Leaders){rank | (leaders & full ? FULL_PENALTY : 0), bits_count(leaders), bits_count(candidates)};
}

static inline Leaders play_off(Leaders a, Leaders b) {
    Rank rank = a.rank < b.rank ? a.rank : b.rank;
    uint32_t tied = (a.tied & -(uint32_t)(a.rank == rank)) + (b.tied & -(uint32_t)(b.rank == rank));
    return (Leaders){rank, tied, a.candidates + b.candidates};
}

static void look_at_every_word(Index *index, const Pool *pool, Leaders *tree) {
    uint32_t count = pool->members.count;
    for (uint32_t i = 0; i < count; i++)
        tree[pool->leaves + i] = find_leaders(index, pool, &index->words.at[pool->members.first + i]);
    for (size_t level = pool->leaves / 2; level; level /= 2) {
        count = (count + 1) / 2;
        for (size_t node = level; node < level + count; node++)
            tree[node] = play_off(tree[2 * node], tree[2 * node + 1]);
    }
}

static void look_at_changed_words(Index *index, const Pool *pool, Leaders *tree) {
    uint32_t previous = NO_ID;
    for (uint64_t change = pool->changes_seen; change != index->changes; change++) {
        uint32_t block = index->changed_blocks.at[change & (index->changed_blocks.count - 1)];
        EngineWord *word = block == previous ? NULL : engine_set_word(&index->words, pool->members, block);
        previous = block;
        if (!word) continue;
        size_t node = pool->leaves + (size_t)(word - &index->words.at[pool->members.first]);
        Leaders leaders = tree[node] = find_leaders(index, pool, word);
        for (; node > 1; node /= 2) tree[node / 2] = leaders = play_off(leaders, tree[node ^ 1]);
    }
}

Leaders index_leaders(Index *index, PoolId id) {
    Pool *pool = &index->pools.at[id];
    if (pool->members.count == 1) return find_leaders(index, pool, &index->words.at[pool->members.first]);
    Leaders *tree = &index->nodes.at[pool->tree];
    if (index->changes - pool->changes_seen > pool->members.count / 2) look_at_every_word(index, pool, tree);
    else look_at_changed_words(index, pool, tree);
    pool->changes_seen = index->changes;
    return tree[1];
}

EngineId index_leader(const Index *index, PoolId id, uint32_t place) {
    const Pool *pool = &index->pools.at[id];
    const Leaders *tree = &index->nodes.at[pool->tree];
    size_t node = 1;
    while (node < pool->leaves) {
        const Leaders *left = &tree[2 * node];
        uint32_t on_left = left->tied & -(uint32_t)(left->rank == tree[1].rank);
        uint32_t go_right = place >= on_left;
        place -= on_left & -go_right;
        node = 2 * node + go_right;
    }
    const EngineWord *word = &index->words.at[pool->members.first + node - pool->leaves];
    return index->blocks.at[word->block].first_engine + bits_select(word->leaders, place);
}
