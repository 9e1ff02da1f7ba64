/* The best engines of a pool, found by a tournament between its blocks. */
#include "hub/ranking.h"

/* A figure that is kept for each node of a pool's tree. */
typedef struct {
    void (*at_leaf)(Index *index, const Pool *pool, EngineWord *word, size_t node);
    void (*at_parent)(Index *index, const Pool *pool, size_t child);
} TreeFigure;

static inline void work_out_whole_tree(Index *index, const Pool *pool, TreeFigure figure) {
    size_t count = pool->members.count;
    for (size_t i = 0; i < count; i++)
        figure.at_leaf(index, pool, &index->words.at[pool->members.first + i], pool->leaves + i);
    for (size_t level = pool->leaves; level > 1; level /= 2, count = (count + 1) / 2)
        for (size_t node = level; node < level + count; node += 2) figure.at_parent(index, pool, node);
}

/* Works the figure out again for each word that has changed since `seen`, and for the nodes above it. */
static inline void catch_up(Index *index, const Pool *pool, uint64_t *seen, TreeFigure figure) {
    uint64_t change = *seen, end = *seen = index->changes;
    if (is_far_behind(index, pool, change)) {
        work_out_whole_tree(index, pool, figure);
        return;
    }
    for (uint32_t previous = NO_ID; change != end; change++) {
        uint32_t block = index->changed_blocks[change % LOGGED_CHANGES];
        EngineWord *word = block == previous ? NULL : engine_set_word(&index->words, pool->members, block);
        previous = block;
        if (!word) continue;
        size_t node = pool->leaves + (size_t)(word - &index->words.at[pool->members.first]);
        figure.at_leaf(index, pool, word, node);
        for (; node > 1; node /= 2) figure.at_parent(index, pool, node);
    }
}

static inline void first_at_leaf(Index *index, const Pool *pool, EngineWord *word, size_t node) {
    index->firsts.at[pool->tree + node] = packed(look_at_word(index, pool, word));
}

static inline void first_at_parent(Index *index, const Pool *pool, size_t child) {
    uint64_t *firsts = &index->firsts.at[pool->tree];
    firsts[child / 2] = firsts[child] < firsts[child ^ 1] ? firsts[child] : firsts[child ^ 1];
}

Leader index_hold_tournament(Index *index, Pool *pool) {
    catch_up(index, pool, &pool->firsts_seen, (TreeFigure){first_at_leaf, first_at_parent});
    return unpacked(index->firsts.at[pool->tree + 1]);
}

FLATTENED APART static Leader best_of_many_words(Index *index, Pool *pool) {
    for (;;) {
        Leader best;
        if (!is_far_behind(index, pool, pool->firsts_seen) || !index_best_by_bounds(index, pool, &best))
            best = index_hold_tournament(index, pool);
        if (!index->waiting_bars.count || best.rank < index->best_waiting) return best;
        index_enforce_bars(index);
    }
}

Leader index_best(Index *index, PoolId id) {
    Pool *pool = &index->pools.at[id];
    if (pool->members.count == 1) return look_at_word(index, pool, &index->words.at[pool->members.first]);
    return best_of_many_words(index, pool);
}

APART static uint32_t count_in_every_word(Index *index, PoolId id, uint32_t enough) {
    /* In a crowded fleet the tree knows sooner than a scan whether there is any. */
    if (index_best(index, id).engine == NO_ID) return 0;
    if (enough == 1) return 1;
    EngineSet members = index->pools.at[id].members;
    uint32_t count = 0;
    for (uint32_t i = 0; i < members.count && count < enough; i++)
        count += bits_count(candidates_in(index, &index->words.at[members.first + i]));
    return count;
}

uint32_t index_count_candidates(Index *index, PoolId id, uint32_t enough) {
    EngineSet members = index->pools.at[id].members;
    uint32_t in_first_word =
        members.count ? bits_count(candidates_in(index, &index->words.at[members.first])) : 0;
    return in_first_word >= enough || members.count <= 1 ? in_first_word
                                                         : count_in_every_word(index, id, enough);
}

/* The leaders under a node that rank equal with those of its parent. */
static inline uint32_t tied_with_parent(const Index *index, const Pool *pool, size_t node) {
    const uint64_t *firsts = &index->firsts.at[pool->tree];
    return index->ties.at[pool->tree + node] &
           -(uint32_t)(unpacked(firsts[node]).rank == unpacked(firsts[node / 2]).rank);
}

static inline void ties_at_leaf(Index *index, const Pool *pool, EngineWord *word, size_t node) {
    index->ties.at[pool->tree + node] = bits_count(word->leaders);
}

static inline void ties_at_parent(Index *index, const Pool *pool, size_t child) {
    index->ties.at[pool->tree + child / 2] =
        tied_with_parent(index, pool, child) + tied_with_parent(index, pool, child ^ 1);
}

FLATTENED APART uint32_t index_count_tied(Index *index, PoolId id) {
    Pool *pool = &index->pools.at[id];
    if (pool->members.count == 1) return bits_count(index->words.at[pool->members.first].leaders);
    /* Bounds tell nothing of ties. */
    pool->shuns_bounds = SHUNNED_ASKINGS;
    if (RARELY(pool->firsts_seen != index->changes)) index_hold_tournament(index, pool);
    catch_up(index, pool, &pool->ties_seen, (TreeFigure){ties_at_leaf, ties_at_parent});
    return index->ties.at[pool->tree + 1];
}

APART EngineId index_tied_engine(const Index *index, PoolId id, uint32_t place) {
    const Pool *pool = &index->pools.at[id];
    size_t node = 1;
    while (node < pool->leaves) {
        uint32_t on_left = tied_with_parent(index, pool, 2 * node), go_right = place >= on_left;
        place -= on_left & -go_right;
        node = 2 * node + go_right;
    }
    const EngineWord *word = &index->words.at[pool->members.first + node - pool->leaves];
    return word->first_engine + bits_select(word->leaders, place);
}
