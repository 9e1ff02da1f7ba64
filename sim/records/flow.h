/* How records flow while nothing happens, for each kind of source. */
#pragma once

#include "base/hints.h"
#include "records/records.h"

#include <math.h>

#define FOR_EACH_COPY(each, records, reader)                                                                 \
    for (Copy * (each) = (records)->copies.at + (reader)->copy_places.first,                                 \
                *end_of_##each = (each) + (reader)->copy_places.count;                                       \
         (each) != end_of_##each; (each)++)

/* Each brings the reader's figures from `until_ms` to `now_ms`, which is later. */
void streams_flow(Records *records, Reader *reader, Millis now_ms);
void partitions_flow(Records *records, Reader *reader, Millis now_ms);
void push_flow(Records *records, Reader *reader, Millis now_ms);

/* Where copies of shared and local sources start and stop. */
void streams_hear(Records *records, Reader *reader, Copy *copy, const Happening *happening);

/* Takes the copy from its reader's places; those after it move up. */
void copy_release(Records *records, Reader *reader, Copy *copy);

static inline const SourceSettings *source_of(const Records *records, const Reader *reader) {
    return &records->sources.at[reader->source].settings;
}

static inline uint32_t offset_place(const Reader *reader, const Happening *happening) {
    return reader->first_offset + (happening->offset - reader->first_offset_id);
}

static inline double seconds_between(Millis from_ms, Millis to_ms) {
    return (double)(to_ms - from_ms) / 1000;
}

static inline double smaller(double a, double b) {
    return a < b ? a : b;
}

static inline double larger(double a, double b) {
    return a > b ? a : b;
}

/* Halves go up, also those that a sum of fractions has left a hair short. */
static inline double whole_records(double records) {
    return larger(floor(records + 0.5 + 1e-7), 0);
}

static inline double exact_backlog(const Reader *reader) {
    return reader->exact.produced - reader->exact.distinct - reader->exact.skipped;
}

static inline double stream_end(const Reader *reader, const RecordStream *stream) {
    return stream->end_at_rest + (stream->alive ? reader->growth : 0);
}

/* O4. */
static inline void offset_report(Offset *offset, double position, EngineId engine) {
    offset->reported = position;
    offset->made_on = engine;
    offset->was_reported = true;
}
