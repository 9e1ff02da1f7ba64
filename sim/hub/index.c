/* The half of the index that knows of ranks. */
#include "hub/index.h"

enum {
    PLANES_AT_ONCE = 4,
    USUAL_PLANES = 5, /* enough for any load within the default capacity */
};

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
    ARRAY_FOR_EACH (block, index->blocks) {
        BlockRanking *begun = &block->rankings[ranking];
        for (uint32_t i = 0; i < WORD_BITS; i++) begun->ranks[i] = rank;
        for (uint32_t bit = 0; bit <= RANK_BITS; bit++) begun->zeros[bit] = rank >> bit & 1 ? 0 : UINT64_MAX;
    }
}

static inline void flip_planes(uint64_t *restrict zeros, Rank flipped, uint64_t engine) {
    const uint64_t *spread = SPREAD_BITS[flipped % (1 << PLANES_AT_ONCE)];
    for (int i = 0; i < PLANES_AT_ONCE; i++) zeros[i] ^= spread[i] & engine;
}

APART static void flip_higher_planes(uint64_t *zeros, Rank flipped, uint64_t engine) {
    while (flipped >>= PLANES_AT_ONCE) flip_planes(zeros += PLANES_AT_ONCE, flipped, engine);
}

static inline void rerank(Index *index, uint32_t which, Spot spot, Rank rank) {
    BlockRanking *ranking = &index->blocks.at[spot / WORD_BITS].rankings[which];
    Rank flipped = rank ^ ranking->ranks[spot % WORD_BITS];
    ranking->ranks[spot % WORD_BITS] = rank;
    flip_planes(ranking->zeros, flipped, bit_at(spot % WORD_BITS));
    if (RARELY(flipped >> PLANES_AT_ONCE)) {
        if (bits_highest(flipped) > index->top_plane[which]) index->top_plane[which] = bits_highest(flipped);
        flip_higher_planes(ranking->zeros, flipped, bit_at(spot % WORD_BITS));
    }
}

APART static void rank_by_another_policy(Index *index, Spot spot, const EngineUse *use,
                                         const EngineSettings *settings) {
    rerank(index, BY_POLICY, spot, index->policy->rank(use, settings) & WORST_RANK);
    if (index->ranks_by_load) rerank(index, BY_LOAD, spot, fewest_pipelines_rank(use, settings));
}

void index_rank(Index *index, Spot spot, const EngineUse *use, const EngineSettings *settings) {
    if (index->has_default_policy) rerank(index, BY_POLICY, spot, fewest_pipelines_rank(use, settings));
    else rank_by_another_policy(index, spot, use, settings);
    index_note_change(index, spot / WORD_BITS);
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

void index_bar(Index *index, EngineId engine) {
    Spot spot = index->spots.at[engine];
    EngineBlock *block = &index->blocks.at[spot / WORD_BITS];
    if (!block->barred) ARRAY_PUSH(index->barred_blocks, spot / WORD_BITS);
    block->barred |= bit_at(spot % WORD_BITS);
    index_note_change(index, spot / WORD_BITS);
}

void index_lift_bars(Index *index) {
    while (index->barred_blocks.count) {
        uint32_t block = index->barred_blocks.at[--index->barred_blocks.count];
        index->blocks.at[block].barred = 0;
        index_note_change(index, block);
    }
}

bool index_is_barred(const Index *index, EngineId engine) {
    Spot spot = index->spots.at[engine];
    return index->blocks.at[spot / WORD_BITS].barred & bit_at(spot % WORD_BITS);
}

static inline uint64_t prefer(uint64_t engines, uint64_t preferred) {
    return engines & preferred ? engines & preferred : engines;
}

/* From the highest bit of the rank down, keeps the engines that have a 0 there, if any has. */
static inline Leaders find_leaders(const Index *index, const Pool *pool, EngineWord *word) {
    const EngineBlock *block = &index->blocks.at[word->block];
    const BlockRanking *ranking = &block->rankings[pool->ranking];
    uint64_t candidates = word->engines & block->available & ~block->barred;
    if (RARELY(!candidates)) return NO_LEADERS;

    uint64_t full = block->full & pool->full_matters, leaders = prefer(candidates, ~full);
    for (size_t bit = index->top_plane[pool->ranking]; RARELY(bit >= USUAL_PLANES); bit--)
        leaders = prefer(leaders, ranking->zeros[bit]);
    for (size_t bit = USUAL_PLANES; bit--;) leaders = prefer(leaders, ranking->zeros[bit]);
    word->leaders = leaders;
    Rank rank = ranking->ranks[bits_lowest(leaders)] | (leaders & full ? FULL_PENALTY : 0);
    return (Leaders){(uint64_t)rank << 32 | (block->first_engine + bits_lowest(leaders)), bits_count(leaders),
                     bits_count(candidates)};
}

static inline uint32_t tied_with(Leaders some, Leaders best) {
    return some.tied & -(uint32_t)(leaders_rank(some) == leaders_rank(best));
}

static inline Leaders play_off(Leaders a, Leaders b) {
    Leaders best = {a.first < b.first ? a.first : b.first, 0, a.candidates + b.candidates};
    best.tied = tied_with(a, best) + tied_with(b, best);
    return best;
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
        uint32_t block = index->changed_blocks[change % LOGGED_CHANGES];
        EngineWord *word = block == previous ? NULL : engine_set_word(&index->words, pool->members, block);
        previous = block;
        if (!word) continue;
        size_t node = pool->leaves + (size_t)(word - &index->words.at[pool->members.first]);
        Leaders leaders = tree[node] = find_leaders(index, pool, word);
        for (; node > 1; node /= 2) tree[node / 2] = leaders = play_off(leaders, tree[node ^ 1]);
    }
}

FLATTENED APART static Leaders update_tree(Index *index, Pool *pool) {
    Leaders *tree = &index->nodes.at[pool->tree];
    uint64_t missed = index->changes - pool->changes_seen;
    if (missed > pool->members.count / 2 || missed > LOGGED_CHANGES) look_at_every_word(index, pool, tree);
    else look_at_changed_words(index, pool, tree);
    pool->changes_seen = index->changes;
    return tree[1];
}

Leaders index_leaders(Index *index, PoolId id) {
    Pool *pool = &index->pools.at[id];
    return pool->members.count == 1 ? find_leaders(index, pool, &index->words.at[pool->members.first])
                                    : update_tree(index, pool);
}

APART EngineId index_leader(const Index *index, PoolId id, uint32_t place) {
    const Pool *pool = &index->pools.at[id];
    const Leaders *tree = &index->nodes.at[pool->tree];
    size_t node = 1;
    while (node < pool->leaves) {
        uint32_t on_left = tied_with(tree[2 * node], tree[1]), go_right = place >= on_left;
        place -= on_left & -go_right;
        node = 2 * node + go_right;
    }
    const EngineWord *word = &index->words.at[pool->members.first + node - pool->leaves];
    return index->blocks.at[word->block].first_engine + bits_select(word->leaders, place);
}
