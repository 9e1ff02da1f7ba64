/* The index: which engine is the best for a job, found without a scan.
 *
 * Engines stand in file order in blocks of 64, one bit each. A block holds its engines' ranks as bit planes,
 * so the best of any subset is found in a few word operations, whatever the policy or the loads. A pool is
 * the engines that match one set of labels, with a tournament tree over its blocks. A change to an engine
 * touches only its block and a log; a pool reads the log when it is next asked, so pools may overlap at no
 * cost. One that has fallen far behind goes by the whole fleet's tree (bounds.c). */
#pragma once

#include "base/bits.h"
#include "base/hints.h"
#include "hub/engine_sets.h"
#include "model/labels.h"
#include "policy/policy.h"

typedef uint32_t PoolId;

typedef enum {
    RANK_BY_POLICY,           /* P4 */
    RANK_BY_POLICY_FULL_LAST, /* P7 */
    RANK_BY_LOAD_FULL_LAST,   /* Y5 */
    POOL_ORDERS,
} PoolOrder;

/* The first of the best among some candidates, which are the engines that are available and not barred. */
typedef struct {
    EngineId engine; /* NO_ID if there is no candidate */
    Rank rank;
} Leader;

/* Added to the rank of a full engine, in the pools that put those last. */
#define FULL_PENALTY ((Rank)1 << RANK_BITS)

/* An engine's block * 64 + its bit. */
typedef uint32_t Spot;

/* What an engine keeps for the index, in the cache line that a placement has at hand. */
typedef struct {
    Spot spot;
    Rank rank; /* by the policy */
} IndexEntry;

/* A pool that has missed more changes than these looks at all its blocks again. */
enum { LOGGED_CHANGES = 1024 };

enum { BY_POLICY, BY_LOAD, RANKINGS };

/* These hold any load within the default capacity, and are always looked at. */
enum { USUAL_PLANES = 5 };

/* The masks and the lowest planes share a cache line. */
typedef struct {
    _Alignas(CACHE_LINE) uint64_t available;
    uint64_t full, barred;
    uint64_t zeros[RANKINGS][RANK_BITS + 1]; /* for each bit of a rank, the engines in which it is 0 */
    uint64_t responsive, registered;
} EngineBlock;

typedef struct {
    EngineSet members;
    /* A heap-shaped stretch of `firsts` and `ties`: the root at 1, the words from `leaves`. */
    uint32_t tree, leaves;
    LabelSetId labels;
    uint64_t firsts_seen, ties_seen; /* how much of the log each has read */
    int32_t full_matters;            /* all ones or none */
    uint32_t own_links;              /* where its links begin, one for each of its labels */
    LabelId rarest_label;            /* the one in the fewest blocks; NO_ID if it has none */
    uint16_t ranking;

    /* For bounds.c. */
    uint16_t shuns_bounds; /* for this many askings */
    uint32_t last_asked;   /* in `changes` */
    PoolId fleet; /* the pool of all engines in the same order; NO_ID if this one never uses bounds */
} Pool;

typedef struct {
    PoolId pool;
    LabelId label;
    uint32_t next; /* of that label */
} PoolLink;

/* See bounds.c. */
typedef struct {
    ARRAY(uint64_t) tree; /* shaped as a pool's, with a leaf for every block */
    PoolId borrower;      /* or NO_ID */
    uint32_t looks;       /* since it was lent */
    uint64_t seen;        /* of the log */
} Bounds;

typedef struct {
    IdArray spots; /* by engine */
    ARRAY(EngineBlock) blocks;
    const Policy *policy;
    bool has_default_policy;
    bool ranks_by_load;           /* as well, because the policy does not and Y5 has asked */
    IdArray loads;                /* by spot, while it ranks by load */
    uint32_t top_plane[RANKINGS]; /* no higher bit of a rank has ever changed, so none needs a look */
    Rank steady_bits[RANKINGS];   /* those bits */
    IdArray barred_blocks;
    IdArray waiting_bars; /* spots: see bars.c */
    Rank best_waiting;

    bool has_trees; /* until some pool has more than one block, no one reads the log */
    uint64_t changes;

    EngineWords words;
    EngineSet everyone;
    ARRAY(EngineSet) holders; /* by label */
    ARRAY(Pool) pools;
    ARRAY(uint64_t) firsts; /* the leader under each node, packed */
    IdArray ties;           /* how many rank equal with it; often nobody asks */
    IdArray pool_ids;       /* by label set and order: the id + 1 */
    IdArray first_link;     /* by label: its pools, as a chain of `links`; 0 ends it */
    ARRAY(PoolLink) links;
    Bounds bounds;

    uint32_t changed_blocks[LOGGED_CHANGES]; /* a ring of the latest */
} Index;

/* `labels` holds each engine's label set. Every engine then needs index_rank() and index_set_blocks(). */
void index_init(Index *index, ArraySet *owner, const LabelSets *table, const IdArray *labels,
                uint32_t label_count);

/* Sets a ranking going, with every engine at this rank. */
void index_begin_ranking(Index *index, uint32_t ranking, Rank rank);

void index_rank(Index *index, IndexEntry *entry, const EngineUse *use, const EngineSettings *settings);
void index_set_blocks(Index *index, EngineId engine, unsigned blocks);
void index_relabel(Index *index, const LabelSets *table, EngineId engine, LabelSetId before,
                   LabelSetId after);

/* Made when it is first asked for. */
PoolId index_pool(Index *index, const LabelSets *table, LabelSetId labels, PoolOrder order);

/* Takes an engine out of the running (P3, F2, F3). Until index_lift_bars(), ask about no other pool. */
void index_bar(Index *index, PoolId id, IndexEntry entry);
void index_lift_bars(Index *index);
bool index_is_barred(Index *index, Spot spot);
void index_enforce_bars(Index *index); /* for leaders.c */

Leader index_best(Index *index, PoolId id);

/* With no bars in place. It stops counting once it has reached `enough`. */
uint32_t index_count_candidates(Index *index, PoolId id, uint32_t enough);

/* Likewise, those that only a threshold could block. */
uint32_t index_count_responsive(const Index *index, PoolId pool, uint32_t enough);

/* How many rank equal with the leader that index_best() has just given, that one included. */
uint32_t index_count_tied(Index *index, PoolId id);

/* One of those just counted, by its place among them in file order. */
EngineId index_tied_engine(const Index *index, PoolId id, uint32_t place);

/* The pool's word for a block, worked out afresh from its labels. */
EngineWord index_match_block(const Index *index, PoolId id, uint32_t block);

bool index_has_member(const Index *index, PoolId pool, EngineId engine);

/* Leaves out `unregistered` and `unmatched`, which are about engines outside the pool. */
Census index_census(const Index *index, PoolId pool);

static inline bool leader_has_room(Leader leader) {
    return leader.rank < FULL_PENALTY;
}

static inline void index_note_change(Index *index, uint32_t block) {
    if (index->has_trees) index->changed_blocks[index->changes++ % LOGGED_CHANGES] = block;
}
