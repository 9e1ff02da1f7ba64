/* The part of the index that knows of labels: where engines stand, and which belong to each pool. */
#include "hub/index.h"

#include <glib.h>

enum { FEW_WORDS = 64 };

static void put_member(Index *index, EngineSet *set, EngineId engine, bool is_member) {
    Spot spot = index->spots.at[engine];
    EngineWord *word = engine_set_need_word(&index->words, set, spot / WORD_BITS);
    word->first_engine = engine - spot % WORD_BITS;
    word->engines = (word->engines & ~bit_at(spot % WORD_BITS)) | (uint64_t)is_member << spot % WORD_BITS;
}

/* A run of engines with the same labels is not split over two blocks if one will hold it: they are asked for
 * together. Gives the number of blocks. */
static uint32_t lay_out_blocks(Index *index, const IdArray *labels) {
    uint32_t used = WORD_BITS, blocks = 0;
    for (EngineId engine = 0, run_end = 0; engine < labels->count; engine++) {
        if (engine == run_end) {
            while (run_end < labels->count && labels->at[run_end] == labels->at[engine]) run_end++;
            if (run_end - engine <= WORD_BITS && used + run_end - engine > WORD_BITS) used = WORD_BITS;
        }
        if (used == WORD_BITS) {
            blocks++;
            used = 0;
        }
        index->spots.at[engine] = (blocks - 1) * WORD_BITS + used++;
    }
    return blocks;
}

static uint32_t power_of_two_for(uint32_t count) {
    return count > 1 ? (uint32_t)bit_at(bits_highest(count - 1) + 1) : 1;
}

void index_init(Index *index, ArraySet *owner, const LabelSets *table, const IdArray *labels,
                uint32_t label_count) {
    ARRAY_ENROL(owner, index->spots, labels->count);
    ARRAY_ENROL(owner, index->blocks, lay_out_blocks(index, labels));
    ARRAY_ENROL(owner, index->loads, 0);
    ARRAY_ENROL(owner, index->barred_blocks, 0);
    ARRAY_ENROL(owner, index->waiting_bars, 0);
    ARRAY_ENROL(owner, index->words, 0);
    ARRAY_ENROL(owner, index->holders, label_count);
    ARRAY_ENROL(owner, index->pools, 0);
    ARRAY_ENROL(owner, index->firsts, 0);
    ARRAY_ENROL(owner, index->ties, 0);
    ARRAY_ENROL(owner, index->bounds.tree, 0);
    index->bounds.borrower = NO_ID;
    ARRAY_ENROL(owner, index->pool_ids, 0);
    ARRAY_ENROL(owner, index->first_link, label_count);
    ARRAY_ENROL(owner, index->links, 1);
    for (EngineId engine = 0; engine < labels->count; engine++) {
        put_member(index, &index->everyone, engine, true);
        LabelList own = label_sets_list(table, labels->at[engine]);
        for (uint32_t i = 0; i < own.count; i++)
            put_member(index, &index->holders.at[own.at[i]], engine, true);
    }
}

/* Makes the tree fit the members, whose words have changed places. */
static void plant_tree(Index *index, Pool *pool) {
    if (!pool->leaves || pool->leaves < pool->members.count) {
        pool->leaves = power_of_two_for(pool->members.count);
        pool->tree = index->firsts.count;
        for (uint32_t i = 0; i < 2 * pool->leaves; i++) ARRAY_PUSH(index->firsts, UINT64_MAX);
        ARRAY_RESIZE(index->ties, index->firsts.count);
    }
    index->has_trees |= pool->members.count > 1;
    pool->firsts_seen = pool->ties_seen =
        index->changes - UINT32_MAX; /* so far behind that it starts afresh */
}

static LabelId rarest_of(const Index *index, LabelList labels) {
    LabelId rarest = NO_ID;
    for (uint32_t i = 0; i < labels.count; i++)
        if (rarest == NO_ID || index->holders.at[labels.at[i]].count < index->holders.at[rarest].count)
            rarest = labels.at[i];
    return rarest;
}

/* P1, a word at a time. */
EngineWord index_match_block(const Index *index, PoolId id, uint32_t block) {
    EngineWord word = index->words.at[index->everyone.first + block];
    const PoolLink *link = &index->links.at[index->pools.at[id].own_links];
    for (; word.engines && link < index->links.at + index->links.count && link->pool == id; link++) {
        const EngineWord *held = engine_set_word(&index->words, index->holders.at[link->label], block);
        word.engines &= held ? held->engines : 0;
    }
    return word;
}

static void gather_members(Index *index, PoolId id) {
    Pool *pool = &index->pools.at[id];
    EngineSet narrowest =
        pool->rarest_label == NO_ID ? index->everyone : index->holders.at[pool->rarest_label];
    pool->members.first = index->words.count;
    for (uint32_t i = 0; i < narrowest.count; i++) {
        EngineWord word = index_match_block(index, id, index->words.at[narrowest.first + i].block);
        if (word.engines) ARRAY_PUSH(index->words, word);
    }
    pool->members.count = pool->members.capacity = index->words.count - pool->members.first;
}

static void add_pool(Index *index, const LabelSets *table, LabelSetId set, PoolOrder order) {
    LabelList labels = label_sets_list(table, set);
    PoolId id = index->pools.count;
    Pool pool = {
        .full_matters = order == RANK_BY_POLICY ? 0 : -1,
        .ranking = order == RANK_BY_LOAD_FULL_LAST && index->ranks_by_load ? BY_LOAD : BY_POLICY,
        .fleet = NO_ID,
        .labels = set,
        .own_links = index->links.count,
        .rarest_label = rarest_of(index, labels),
    };
    ARRAY_PUSH(index->pools, pool);
    for (uint32_t i = 0; i < labels.count; i++) {
        ARRAY_PUSH(index->links, (PoolLink){id, labels.at[i], index->first_link.at[labels.at[i]]});
        index->first_link.at[labels.at[i]] = index->links.count - 1;
    }
    gather_members(index, id);
    plant_tree(index, &index->pools.at[id]);
}

static PoolId need_pool(Index *index, const LabelSets *table, LabelSetId labels, PoolOrder order) {
    uint32_t key = labels * POOL_ORDERS + order;
    if (key >= index->pool_ids.count) ARRAY_RESIZE(index->pool_ids, table->sets.count * POOL_ORDERS);
    if (!index->pool_ids.at[key]) {
        add_pool(index, table, labels, order);
        index->pool_ids.at[key] = index->pools.count;
    }
    return index->pool_ids.at[key] - 1;
}

/* The fleet's leaders tell little of a pool that is missing from most blocks, and a few words need no help.
 */
static bool gains_from_bounds(const Index *index, const Pool *pool) {
    return pool->labels != NO_LABELS && pool->members.count > MAX(FEW_WORDS, index->blocks.count / 2);
}

PoolId index_pool(Index *index, const LabelSets *table, LabelSetId labels, PoolOrder order) {
    PoolId id = need_pool(index, table, labels, order);
    if (gains_from_bounds(index, &index->pools.at[id])) {
        PoolId fleet = need_pool(index, table, NO_LABELS, order);
        index->pools.at[id].fleet = fleet;
    }
    return id;
}

bool index_has_member(const Index *index, PoolId pool, EngineId engine) {
    Spot spot = index->spots.at[engine];
    const EngineWord *word = engine_set_word(&index->words, index->pools.at[pool].members, spot / WORD_BITS);
    return word && word->engines & bit_at(spot % WORD_BITS);
}

/* Follows up each label that `set` has and `other` lacks, for an engine whose labels are now `current`. */
static void follow_labels(Index *index, const LabelSets *table, EngineId engine, LabelSetId set,
                          LabelSetId other, LabelSetId current) {
    LabelList labels = label_sets_list(table, set);
    for (uint32_t i = 0; i < labels.count; i++) {
        if (label_sets_has(table, other, labels.at[i])) continue;
        put_member(index, &index->holders.at[labels.at[i]], engine, set == current);
        for (uint32_t link = index->first_link.at[labels.at[i]]; link; link = index->links.at[link].next) {
            PoolId id = index->links.at[link].pool;
            Pool *pool = &index->pools.at[id];
            bool matches = label_sets_match(table, current, pool->labels);
            if (matches == index_has_member(index, id, engine)) continue;
            uint32_t words_before = pool->members.count;
            put_member(index, &pool->members, engine, matches);
            if (pool->members.count != words_before) plant_tree(index, pool);
        }
    }
}

void index_relabel(Index *index, const LabelSets *table, EngineId engine, LabelSetId before,
                   LabelSetId after) {
    follow_labels(index, table, engine, before, after, after);
    follow_labels(index, table, engine, after, before, after);
    index_note_change(index, index->spots.at[engine] / WORD_BITS);
}

uint32_t index_count_responsive(const Index *index, PoolId pool, uint32_t enough) {
    EngineSet members = index->pools.at[pool].members;
    uint32_t count = 0;
    for (uint32_t i = members.first; i < members.first + members.count && count < enough; i++)
        count +=
            bits_count(index->words.at[i].engines & index->blocks.at[index->words.at[i].block].responsive);
    return count;
}

static void count_into(uint32_t *count, EngineId *example, const EngineWord *word, uint64_t engines) {
    if (engines && !*count) *example = word->first_engine + bits_lowest(engines);
    *count += bits_count(engines);
}

Census index_census(const Index *index, PoolId pool) {
    Census census = {.first_unresponsive = NO_ID, .first_over_threshold = NO_ID};
    EngineSet members = index->pools.at[pool].members;
    for (uint32_t i = 0; i < members.count; i++) {
        const EngineWord *word = &index->words.at[members.first + i];
        const EngineBlock *block = &index->blocks.at[word->block];
        count_into(&census.unresponsive, &census.first_unresponsive, word,
                   word->engines & block->registered & ~block->responsive);
        count_into(&census.over_threshold, &census.first_over_threshold, word,
                   word->engines & block->responsive & ~block->available);
        census.available += bits_count(word->engines & block->available);
        census.full += bits_count(word->engines & block->available & block->full);
    }
    return census;
}
