#include "study/plan/runner.h"

#include "replay/run.h"

#include <omp.h>

/* A thread takes a block of runs at a time: enough to be worth a lock, and few enough that the threads end
 * together. Finished blocks wait for their turn in a ring, which bounds the memory. */
enum { JOBS_IN_BLOCK = 2000, MOST_IN_BLOCK = 128, FEWEST_BLOCKS_EACH = 32, RING_BLOCKS_EACH = 4 };

typedef struct {
    Observation *runs;
    uint32_t finished;
    bool ready;
} RunBlock;

typedef struct {
    Tally *tally;
    const Effort *effort;
    uint64_t first, end; /* of the runs to make, counted from 0 */
    uint32_t block_runs, ring_size;
    RunBlock *ring;

    GMutex lock; /* for the rest, and for each block's `ready` */
    GCond has_room;
    uint64_t taken, added; /* blocks */
    bool adding;
} Runner;

/* False if there is no more to do. */
static bool take_block(Runner *runner, uint64_t *number) {
    g_mutex_lock(&runner->lock);
    while (runner->taken - runner->added == runner->ring_size) g_cond_wait(&runner->has_room, &runner->lock);
    bool has_more =
        runner->first + runner->taken * runner->block_runs < runner->end && !effort_stopped(runner->effort);
    if (has_more) *number = runner->taken++;
    g_mutex_unlock(&runner->lock);
    return has_more;
}

static void fill_block(const Runner *runner, RunBlock *block, uint64_t first) {
    uint32_t count = 0;
    for (uint64_t place = first; count < runner->block_runs && place < runner->end; count++, place++) {
        if (!omp_get_thread_num()) effort_report(runner->effort, (double)place / (double)runner->end, place);
        if (!observe_run(&block->runs[count], runner->tally->scenario, FIRST_RUN + place, runner->effort))
            break;
    }
    block->finished = count;
}

/* Whichever thread finds the next block ready adds it, while the others go on. */
static void hand_in(Runner *runner, RunBlock *block) {
    g_mutex_lock(&runner->lock);
    block->ready = true;
    for (RunBlock *next;
         !runner->adding && (next = &runner->ring[runner->added % runner->ring_size])->ready;) {
        runner->adding = true;
        g_mutex_unlock(&runner->lock);
        /* Runs beyond an unfinished one are dropped: to keep them would favour the runs that end soonest. */
        bool follows_on = runner->tally->runs == runner->first + runner->added * runner->block_runs;
        for (uint32_t i = 0; follows_on && i < next->finished; i++) tally_add(runner->tally, &next->runs[i]);
        g_mutex_lock(&runner->lock);
        runner->adding = next->ready = false;
        runner->added++;
        g_cond_broadcast(&runner->has_room);
    }
    g_mutex_unlock(&runner->lock);
}

void runner_extend(Tally *tally, uint64_t runs, const Effort *effort) {
    if (tally->runs >= runs) return;
    uint64_t count = runs - tally->runs, threads = MIN((uint64_t)effort_threads(effort), count);
    uint64_t block_runs = MIN(JOBS_IN_BLOCK / tally->subjects, count / threads / FEWEST_BLOCKS_EACH);
    Runner runner = {tally,
                     effort,
                     tally->runs,
                     runs,
                     (uint32_t)CLAMP(block_runs, 1, MOST_IN_BLOCK),
                     .ring_size = threads > 1 ? (uint32_t)threads * RING_BLOCKS_EACH : 1};
    size_t slots = (size_t)runner.ring_size * runner.block_runs;
    g_autofree Observation *observations = g_new0(Observation, slots);
    g_autofree RunBlock *ring = runner.ring = g_new0(RunBlock, runner.ring_size);
    for (size_t i = 0; i < runner.ring_size; i++) ring[i].runs = observations + i * runner.block_runs;
    g_mutex_init(&runner.lock);
    g_cond_init(&runner.has_room);

#pragma omp parallel num_threads((int)threads)
    for (uint64_t number = 0; take_block(&runner, &number);) {
        RunBlock *block = &ring[number % runner.ring_size];
        fill_block(&runner, block, runner.first + number * runner.block_runs);
        hand_in(&runner, block);
    }

    g_cond_clear(&runner.has_room);
    g_mutex_clear(&runner.lock);
    for (size_t i = 0; i < slots; i++) ARRAY_FREE(observations[i].sightings);
}
