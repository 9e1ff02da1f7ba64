/* T3: the jobs that wait for an engine, kept so that a step looks only at those that it may have helped.
 *
 * After a step nothing that waits can be placed. So a job needs another look only if it has itself changed,
 * or if an engine of its pool has opened. Jobs that wait for the same thing stand in one line, and a line is
 * left as soon as its pool has too little to offer. */
#pragma once

#include "base/heap.h"
#include "hub/index.h"

typedef struct Hub Hub;

typedef enum { WAIT_FOR_BACKUP, WAIT_IN_QUEUE, WAIT_TO_SCALE, WAIT_REASONS } WaitReason;

typedef struct {
    uint32_t tickets; /* a heap */
    PoolId pool;
    uint32_t need;
    WaitReason reason;
    uint32_t next_of_pool;
    uint32_t next_of_label; /* while it is posted */
    bool posted;            /* under its pool's rarest label, where an engine that opens will find it */
    bool on_agenda;
} WaitLine;

typedef struct {
    JobId job;
    uint64_t rank;
} Waiter;

/* A job's place in a line. Few jobs wait at a time, so these are used again, and stay in the cache. */
typedef struct {
    JobId job;
    uint32_t line;
} Ticket;

typedef struct {
    /* Line 0 ends every chain. The next WAIT_REASONS hold the jobs that have changed, whatever their pools.
     */
    ARRAY(WaitLine) lines;
    ARRAY(Ticket) tickets;
    ARRAY(HeapNode) line_nodes, ticket_nodes;
    IdArray free_tickets;
    IdArray ticket_of_job;
    IdArray first_of_pool;
    IdArray first_of_label; /* by label and reason; pools with no label come first */
    uint32_t waiting[WAIT_REASONS];
    IdArray opened[WAIT_REASONS];
    ARRAY(Waiter) still_waiting;
    bool has_news;
} Waitlist;

void waitlist_init(Waitlist *list, ArraySet *owner, uint32_t job_count, uint32_t label_count);

/* A job that can get nothing now. Jobs of a lower rank are served first. */
void waitlist_add(Hub *hub, JobId id, WaitReason reason, uint64_t rank);

/* A job that has changed, and is to be looked at when this step ends. It ranks in the order declared. */
void waitlist_recheck(Hub *hub, JobId job, WaitReason reason);

void waitlist_remove(Hub *hub, JobId job);

/* The engine may now suit jobs that it did not. */
void waitlist_engine_opened(Hub *hub, EngineId engine, WaitReason reason);

/* Offers each job that may now be placed to `attempt`, in order of rank. That gives true if the job still
 * waits. */
void waitlist_serve(Hub *hub, WaitReason reason, bool (*attempt)(Hub *hub, JobId job));

/* The Blocks that make an engine useless to those who wait for this reason. */
static inline unsigned waitlist_blocks(WaitReason reason) {
    return reason == WAIT_FOR_BACKUP ? BLOCKS_UNAVAILABLE | BLOCK_FULL : BLOCKS_UNAVAILABLE;
}
