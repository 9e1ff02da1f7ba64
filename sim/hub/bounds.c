/* The best engine of a wide pool that is seldom asked, without a look at each of its blocks.
 *
 * No member of a block ranks better than the block's best engine. So a copy of the whole fleet's tournament
 * is a tree of bounds for any pool. The block that leads it is looked at, and put in its true place, until
 * one keeps the lead. There is one such tree, lent to one pool at a time. */
#include "hub/ranking.h"

#include <string.h>

enum { FEW_CHANGES = 32 };

/* Gives the block's true leader. */
static uint64_t make_exact(Index *index, const Pool *pool, uint32_t block) {
    Bounds *bounds = &index->bounds;
    /* The pool's own words have long left the cache. Those of its labels serve many pools, and have not. */
    EngineWord word = index_match_block(index, bounds->borrower, block);
    uint64_t exact = packed(look_at_word(index, pool, &word)), best = exact;
    for (size_t node = bounds->tree.count / 2 + block; node > 1; node /= 2) {
        bounds->tree.at[node] = best;
        best = bounds->tree.at[node ^ 1] < best ? bounds->tree.at[node ^ 1] : best;
    }
    bounds->tree.at[1] = best;
    bounds->looks++;
    return exact;
}

static void lend_bounds(Index *index, PoolId id) {
    Bounds *bounds = &index->bounds;
    Pool *fleet = &index->pools.at[index->pools.at[id].fleet];
    index_hold_tournament(index, fleet);
    ARRAY_RESIZE(bounds->tree, 2 * fleet->leaves);
    memcpy(bounds->tree.at, &index->firsts.at[fleet->tree], bounds->tree.count * sizeof *bounds->tree.at);
    bounds->borrower = id;
    bounds->seen = index->changes;
    bounds->looks = 0;
}

static bool search(Index *index, const Pool *pool, Leader *best) {
    Bounds *bounds = &index->bounds;
    for (; bounds->seen != index->changes; bounds->seen++)
        make_exact(index, pool, index->changed_blocks[bounds->seen % LOGGED_CHANGES]);
    /* Past this, the pool's own tree would have cost less. */
    while (bounds->looks < pool->members.count / 2) {
        uint64_t leading = bounds->tree.at[1];
        *best = unpacked(leading);
        if (best->engine == NO_ID) return true;
        if (make_exact(index, pool, index->spots.at[best->engine] / WORD_BITS) == leading) return true;
    }
    return false;
}

FLATTENED APART bool index_best_by_bounds(Index *index, Pool *pool, Leader *best) {
    if (pool->fleet == NO_ID) return false;
    if (pool->shuns_bounds) {
        pool->shuns_bounds--;
        return false;
    }
    PoolId id = (PoolId)(pool - index->pools.at);
    bool was_just_asked = (uint32_t)index->changes - pool->last_asked <= FEW_CHANGES;
    pool->last_asked = (uint32_t)index->changes;
    if (index->bounds.borrower != id || index->changes - index->bounds.seen > FEW_CHANGES) {
        if (was_just_asked) return false; /* so often that its own tree will serve it better */
        lend_bounds(index, id);
    }
    if (search(index, pool, best)) return true;
    pool->shuns_bounds = SHUNNED_ASKINGS;
    return false;
}
