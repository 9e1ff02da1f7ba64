/* Random streams. A stream is eight bytes, so everything that draws can have its own. */
#pragma once

#include "base/bits.h"
#include "base/distribution.h"
#include "base/time.h"

typedef struct {
    uint64_t counter;
} Stream;

/* What a stream is for. The place of a `random` line among its like is added to STREAM_LINES. */
enum { STREAM_TIES, STREAM_QUEUE, STREAM_DURATIONS, STREAM_STUDY, STREAM_LINES };

/* The same arguments give the same stream on every machine. `name` is "" for a stream that is no target's. */
Stream stream_for(int64_t seed, uint64_t run, uint64_t purpose, const char *name);

/* SplitMix64. */
static inline uint64_t stream_next(Stream *stream) {
    stream->counter += UINT64_C(0x9e3779b97f4a7c15);
    return bits_mix(stream->counter);
}

/* Evenly between 0 and 1, and never either. */
static inline double stream_share(Stream *stream) {
    return ((double)(int64_t)(stream_next(stream) >> 12) + 0.5) * 0x1p-52;
}

/* Evenly from 0 to count - 1. */
static inline uint32_t stream_below(Stream *stream, uint32_t count) {
    return (uint32_t)(stream_share(stream) * count);
}

/* At least 1 ms; 0 for DISTRIBUTION_NONE. Neither that nor a fixed time moves the stream. */
Millis stream_duration(Stream *stream, const Distribution *distribution);
