/* usage: baseline ENGINES GROUP_SIZE DAYS
 *
 * The churn workload of workloads.sh done the plain way, as something to measure hubsim against: a binary
 * heap of events, and a scan of the job's group for each placement. It has no thresholds, offsets, warnings
 * or metrics. */
#include "kernel/random.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { JOBS_PER_ENGINE = 10, MOST_INSTANCES = 4, UNPLACED = -1 };
typedef enum { JOB_STOPS, JOB_STARTS, ENGINE_CRASHES, ENGINE_TIMES_OUT, ENGINE_RECOVERS } What;

typedef struct {
    Millis time_ms;
    What what;
    int who;
} Due;

typedef struct {
    int group_size;
    int *loads;
    bool *unresponsive;
    int (*homes)[MOST_INSTANCES]; /* by job: the engine of each instance */
    Due *heap;                    /* from 1 */
    size_t due_count;
    Stream luck;
    uint64_t placements;
} World;

static Millis about(World *world, Millis mean_ms) {
    return 1 + (Millis)(-log(stream_share(&world->luck)) * (double)mean_ms);
}

static void expect_at(World *world, Millis time_ms, What what, int who) {
    size_t hole = ++world->due_count;
    while (hole > 1 && world->heap[hole / 2].time_ms > time_ms) {
        world->heap[hole] = world->heap[hole / 2];
        hole /= 2;
    }
    world->heap[hole] = (Due){time_ms, what, who};
}

static Due take_earliest(World *world) {
    Due *heap = world->heap, earliest = heap[1], moved = heap[world->due_count--];
    size_t hole = 1;
    while (2 * hole <= world->due_count) {
        /* The item past the end is the one being moved, so it does no harm as a sibling. */
        size_t below = 2 * hole + (heap[2 * hole + 1].time_ms < heap[2 * hole].time_ms);
        if (heap[below].time_ms >= moved.time_ms) break;
        heap[hole] = heap[below];
        hole = below;
    }
    heap[hole] = moved;
    return earliest;
}

static void unplace(World *world, int *home) {
    if (*home != UNPLACED) world->loads[*home]--;
    *home = UNPLACED;
}

static void place(World *world, int job, int *home) {
    const int *homes = world->homes[job];
    int first = job / JOBS_PER_ENGINE / world->group_size * world->group_size, best = UNPLACED,
        least = INT_MAX;
    for (int engine = first; engine < first + world->group_size; engine++) {
        if (world->loads[engine] >= least || world->unresponsive[engine]) continue;
        if (engine == homes[0] || engine == homes[1] || engine == homes[2] || engine == homes[3]) continue;
        least = world->loads[best = engine];
    }
    if (best != UNPLACED) world->loads[ *home = best]++;
    world->placements++;
}

static void start(World *world, Millis now_ms, int job) {
    for (int i = 0; i <= job % MOST_INSTANCES; i++) place(world, job, &world->homes[job][i]);
    expect_at(world, now_ms + about(world, DAY_MS), JOB_STOPS, job);
}

static void fail_over(World *world, int engine) {
    int jobs = world->group_size * JOBS_PER_ENGINE, first = engine / world->group_size * jobs;
    world->unresponsive[engine] = true;
    for (int job = first; job < first + jobs && world->loads[engine]; job++) {
        for (int *home = world->homes[job]; home < world->homes[job] + MOST_INSTANCES; home++) {
            if (*home != engine) continue;
            unplace(world, home);
            place(world, job, home);
        }
    }
}

static void happen(World *world, Due due) {
    if (due.what == JOB_STOPS) {
        for (int i = 0; i <= due.who % MOST_INSTANCES; i++) unplace(world, &world->homes[due.who][i]);
        expect_at(world, due.time_ms + MINUTE_MS, JOB_STARTS, due.who);
    } else if (due.what == JOB_STARTS) {
        start(world, due.time_ms, due.who);
    } else if (due.what == ENGINE_CRASHES) {
        Millis down_ms = about(world, HOUR_MS);
        if (down_ms > 5 * MINUTE_MS) expect_at(world, due.time_ms + 5 * MINUTE_MS, ENGINE_TIMES_OUT, due.who);
        expect_at(world, due.time_ms + down_ms, ENGINE_RECOVERS, due.who);
    } else if (due.what == ENGINE_TIMES_OUT) {
        fail_over(world, due.who);
    } else {
        world->unresponsive[due.who] = false;
        expect_at(world, due.time_ms + about(world, 30 * DAY_MS), ENGINE_CRASHES, due.who);
    }
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    int engines = (int)strtol(argv[1], NULL, 10), jobs = engines * JOBS_PER_ENGINE;
    World world = {.group_size = (int)strtol(argv[2], NULL, 10)};
    world.loads = g_new0(int, engines);
    world.unresponsive = g_new0(bool, engines);
    world.homes = g_malloc0_n(jobs, sizeof *world.homes);
    world.heap = g_new0(Due, 2 * engines + jobs + 2);

    /* The first placement is dealt round each group, so that only the churn is timed. */
    for (int job = 0, dealt = 0; job < jobs; job++) {
        int first = job / JOBS_PER_ENGINE / world.group_size * world.group_size;
        for (int i = 0; i < MOST_INSTANCES; i++) {
            world.homes[job][i] = i <= job % MOST_INSTANCES ? first + dealt++ % world.group_size : UNPLACED;
            if (world.homes[job][i] != UNPLACED) world.loads[world.homes[job][i]]++;
        }
        expect_at(&world, about(&world, DAY_MS), JOB_STOPS, job);
    }
    for (int engine = 0; engine < engines; engine++)
        expect_at(&world, about(&world, 30 * DAY_MS), ENGINE_CRASHES, engine);

    Millis end_ms = (Millis)(g_ascii_strtod(argv[3], NULL) * (double)DAY_MS);
    while (world.heap[1].time_ms <= end_ms) happen(&world, take_earliest(&world));
    printf("%" G_GUINT64_FORMAT " placements\n", world.placements);
    return 0;
}
