/* Records (R): what running copies read. It hears of copies and offsets from the hub's happenings, owns every
 * position, and never calls the hub. Between happenings it works in closed form, and only when asked. */
#pragma once

#include "model/happening.h"
#include "model/states.h"

/* The chains below are linked by index, and 0 ends them. */
typedef struct {
    SourceSettings settings;
    uint32_t first_reader;
} Source;

/* Unread records behind the furthest position reached. */
typedef struct {
    double from, to;
    uint32_t earlier;
} Gap;

/* A shared source's one stream, or a local source's on one engine, as one job sees it. */
typedef struct {
    double end_at_rest; /* its length, less the reader's `growth` while it is alive */
    double furthest;
    uint32_t latest_gap;
    EngineId engine;
    uint32_t reader, next_on_engine;
    bool alive;
} RecordStream;

typedef struct {
    double position;
    double throughput_per_s;
    double just_read;
    Millis held_until_ms; /* R3: it has crashed, and holds its partitions until then; NEVER while it runs */
    EngineId engine;
    uint32_t stream; /* or NO_ID */
    uint32_t offset;
    int32_t threads;
    RereadCause reread_cause; /* for what no debt explains */
    bool is_orphan, reports;
} Copy;

typedef struct {
    double reported;
    double unreported;                /* where a silent engine's copy stopped, if `resumes` */
    double debts[REREAD_CAUSE_COUNT]; /* records that were read, and will be read again for this cause */
    EngineId made_on;
    bool was_reported, resumes;
} Offset;

/* One job's reading of its source, up to `until_ms`. */
typedef struct {
    Millis until_ms;
    double growth; /* the records that a stream alive since time 0 has gained */
    RecordFigures exact;
    double skipped_just_now; /* at `until_ms` itself */
    JobId job;
    SourceId source;
    uint32_t next_of_source;
    Span streams; /* of `streams`, by engine; for a partitioned source, of `lags` */
    EngineId first_stream_engine;
    uint32_t alive_streams;
    SourceKind kind;
    uint32_t first_offset;    /* of `offsets` */
    uint32_t first_offset_id; /* as happenings name it */
    Span copy_places;         /* of `copies`: those that run or hold partitions, in engine order */
    uint32_t copy_room;
    uint32_t copies, copies_before_step;
    int64_t consumers, consumers_before_step;
    bool changed; /* in this step */
} Reader;

typedef struct {
    Millis report_interval_ms;
    ARRAY(Source) sources;
    IdArray reader_of_job;
    ARRAY(Reader) readers;
    ARRAY(Offset) offsets;
    ARRAY(Copy) copies;
    ARRAY(RecordStream) streams;
    IdArray first_stream_on; /* by engine */
    ARRAY(Gap) gaps;
    ARRAY(double) lags; /* each partition's backlog */
    uint32_t free_gaps;

    /* What this step has done. Whoever drives the records empties both after records_settle(). */
    IdArray changed_readers;
    ARRAY(Happening) warnings;
} Records;

void records_init(Records *records, ArraySet *owner, Millis report_interval_ms);
void records_add_source(Records *records, const SourceSettings *settings);

/* Jobs are added in order. `offsets` are the ids that the job's happenings will carry. */
void records_add_job(Records *records, JobId job, SourceId source, Span offsets);

/* R2: a stream for the job just added, in engine order. */
void records_add_local_stream(Records *records, EngineId engine, bool alive);

/* 0 if the job has no source. */
static inline uint32_t records_reader_id(const Records *records, JobId job) {
    return job < records->reader_of_job.count ? records->reader_of_job.at[job] : 0;
}

/* A happening of a job that has a source. */
void records_hear(Records *records, const Happening *happening, const JobSettings *settings);

void records_set_rate(Records *records, SourceId source, double rate_per_s, Millis now_ms);

/* R2: whether the engine is up or cut. */
void records_set_alive(Records *records, EngineId engine, bool alive, Millis now_ms);

/* At the end of a step: adds the warnings of R1 and R3. */
void records_settle(Records *records);

/* R5. `just_before` leaves out what was skipped at this very instant. All zero for a job without a source. */
RecordFigures records_figures(Records *records, JobId job, Millis now_ms, bool just_before);
