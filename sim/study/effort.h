/* How a long study shares out its work and keeps in touch. None of it changes a finished study's result. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_THREADS = 1024 };

/* `done` is a share of the whole, as far as that can be foreseen. Called often, on the calling thread. */
typedef void ProgressListener(void *context, double done, uint64_t count);

/* A zeroed Effort is one thread, unwatched. */
typedef struct {
    uint32_t threads;
    ProgressListener *on_progress;
    void *context;
    const atomic_bool *stop; /* once it is true, a plan ends with the runs that it has finished */
} Effort;

static inline int effort_threads(const Effort *effort) {
    return effort->threads ? (int)effort->threads : 1;
}

static inline bool effort_stopped(const Effort *effort) {
    return effort->stop && atomic_load_explicit(effort->stop, memory_order_relaxed);
}

static inline void effort_report(const Effort *effort, double done, uint64_t count) {
    if (effort->on_progress) effort->on_progress(effort->context, done, count);
}
