/* Engines that are out of the running for one placement.
 *
 * In a pool of many blocks a bar costs two climbs of the tree, yet it matters only to an engine that would
 * lead. So there a bar waits until a leader ranks no better than the engine does. */
#include "hub/index.h"

static void enforce(Index *index, Spot spot) {
    EngineBlock *block = &index->blocks.at[spot / WORD_BITS];
    if (!block->barred) ARRAY_PUSH(index->barred_blocks, spot / WORD_BITS);
    block->barred |= bit_at(spot % WORD_BITS);
    index_note_change(index, spot / WORD_BITS);
}

void index_bar(Index *index, PoolId id, IndexEntry entry) {
    const Pool *pool = &index->pools.at[id];
    if (pool->members.count == 1) {
        enforce(index, entry.spot);
        return;
    }
    Rank rank = pool->ranking == BY_POLICY ? entry.rank : index->loads.at[entry.spot];
    if (!index->waiting_bars.count || rank < index->best_waiting) index->best_waiting = rank;
    ARRAY_PUSH(index->waiting_bars, entry.spot);
}

APART void index_enforce_bars(Index *index) {
    while (index->waiting_bars.count) enforce(index, index->waiting_bars.at[--index->waiting_bars.count]);
}

void index_lift_bars(Index *index) {
    index->waiting_bars.count = 0;
    while (index->barred_blocks.count) {
        uint32_t block = index->barred_blocks.at[--index->barred_blocks.count];
        index->blocks.at[block].barred = 0;
        index_note_change(index, block);
    }
}

bool index_is_barred(Index *index, Spot spot) {
    index_enforce_bars(index);
    return index->blocks.at[spot / WORD_BITS].barred & bit_at(spot % WORD_BITS);
}
