/* Readers and their copies: what all kinds of source have in common. */
#include "records/flow.h"

#include <string.h>

void records_init(Records *records, ArraySet *owner, Millis report_interval_ms) {
    records->report_interval_ms = report_interval_ms;
    ARRAY_ENROL(owner, records->sources, 0);
    ARRAY_ENROL(owner, records->reader_of_job, 0);
    ARRAY_ENROL(owner, records->readers, 1);
    ARRAY_ENROL(owner, records->offsets, 0);
    ARRAY_ENROL(owner, records->copies, 1);
    ARRAY_ENROL(owner, records->streams, 1);
    ARRAY_ENROL(owner, records->first_stream_on, 0);
    ARRAY_ENROL(owner, records->gaps, 1);
    ARRAY_ENROL(owner, records->lags, 0);
    ARRAY_ENROL(owner, records->changed_readers, 0);
    ARRAY_ENROL(owner, records->warnings, 0);
}

void records_add_source(Records *records, const SourceSettings *settings) {
    ARRAY_PUSH(records->sources, (Source){.settings = *settings});
}

static void add_stream(Records *records, EngineId engine, bool alive) {
    Reader *reader = &records->readers.at[records->readers.count - 1];
    double backlog = (double)source_of(records, reader)->backlog;
    ARRAY_PUSH(records->streams, (RecordStream){.end_at_rest = backlog,
                                                .engine = engine,
                                                .reader = records->readers.count - 1,
                                                .alive = alive});
    if (!reader->streams.count++) reader->first_stream_engine = engine;
    reader->alive_streams += alive;
    reader->exact.peak_backlog = reader->exact.produced += backlog;
}

void records_add_local_stream(Records *records, EngineId engine, bool alive) {
    add_stream(records, engine, alive);
    if (engine >= records->first_stream_on.count) ARRAY_RESIZE(records->first_stream_on, engine + 1);
    records->streams.at[records->streams.count - 1].next_on_engine = records->first_stream_on.at[engine];
    records->first_stream_on.at[engine] = records->streams.count - 1;
}

static void add_partitions(Records *records, Reader *reader, const SourceSettings *source) {
    reader->streams = (Span){records->lags.count, (uint32_t)source->partitions};
    reader->exact.peak_backlog = reader->exact.produced = (double)source->backlog;
    for (int32_t i = 0; i < source->partitions; i++)
        ARRAY_PUSH(records->lags, (double)source->backlog / source->partitions);
}

void records_add_job(Records *records, JobId job, SourceId source_id, Span offsets) {
    Source *source = &records->sources.at[source_id];
    uint32_t id = records->readers.count;
    ARRAY_PUSH(records->readers, (Reader){
                                     .job = job,
                                     .source = source_id,
                                     .next_of_source = source->first_reader,
                                     .kind = source->settings.kind,
                                     .first_offset = records->offsets.count,
                                     .first_offset_id = offsets.first,
                                     .copy_places = {records->copies.count, 0},
                                     .copy_room = offsets.count,
                                     .streams = {records->streams.count, 0},
                                 });
    source->first_reader = id;
    ARRAY_RESIZE(records->copies, records->copies.count + offsets.count);
    ARRAY_RESIZE(records->reader_of_job, job + 1);
    records->reader_of_job.at[job] = id;

    SourceKind kind = source->settings.kind;
    if (kind == SOURCE_SHARED || kind == SOURCE_LOCAL)
        ARRAY_RESIZE(records->offsets, records->offsets.count + offsets.count);
    if (kind == SOURCE_SHARED) add_stream(records, NO_ID, true);
    if (kind == SOURCE_PARTITIONED) add_partitions(records, &records->readers.at[id], &source->settings);
}

FLATTENED APART static void catch_up(Records *records, Reader *reader, Millis now_ms) {
    if (now_ms == reader->until_ms) return;
    switch (reader->kind) {
    case SOURCE_PARTITIONED: partitions_flow(records, reader, now_ms); break;
    case SOURCE_PUSH: push_flow(records, reader, now_ms); break;
    default: streams_flow(records, reader, now_ms); break;
    }
    reader->until_ms = now_ms;
    reader->skipped_just_now = 0;
    reader->exact.peak_backlog = larger(reader->exact.peak_backlog, exact_backlog(reader));
}

static Reader *begin_change(Records *records, uint32_t id, Millis now_ms) {
    Reader *reader = &records->readers.at[id];
    if (reader->changed) return reader;
    catch_up(records, reader, now_ms);
    reader->changed = true;
    reader->copies_before_step = reader->copies;
    reader->consumers_before_step = reader->consumers;
    ARRAY_PUSH(records->changed_readers, id);
    return reader;
}

/* The copy on this engine, or where one would stand. */
static Copy *place_for(const Records *records, const Reader *reader, EngineId engine) {
    Copy *low = records->copies.at + reader->copy_places.first;
    for (uint32_t count = reader->copy_places.count; count; count /= 2)
        if (low[count / 2].engine < engine) low += count-- / 2 + 1;
    return low;
}

static Copy *end_of_copies(const Records *records, const Reader *reader) {
    return records->copies.at + reader->copy_places.first + reader->copy_places.count;
}

static Copy *copy_on(const Records *records, const Reader *reader, EngineId engine) {
    Copy *copy = place_for(records, reader, engine);
    return copy != end_of_copies(records, reader) && copy->engine == engine ? copy : NULL;
}

void copy_release(Records *records, Reader *reader, Copy *copy) {
    reader->copy_places.count--;
    memmove(copy, copy + 1, (size_t)(end_of_copies(records, reader) - copy) * sizeof *copy);
}

/* Orphans and crashed consumers can take a job past the room that its instances need. */
static void double_copy_room(Records *records, Reader *reader) {
    uint32_t first = records->copies.count;
    ARRAY_RESIZE(records->copies, first + (reader->copy_room *= 2));
    memcpy(records->copies.at + first, records->copies.at + reader->copy_places.first,
           reader->copy_places.count * sizeof(Copy));
    reader->copy_places.first = first;
}

/* R3: it takes the place of a crashed copy that still holds its share on this engine. */
static Copy *start_copy(Records *records, Reader *reader, const Happening *happening,
                        const JobSettings *settings) {
    Copy *copy = copy_on(records, reader, happening->engine);
    if (!copy) {
        if (reader->copy_places.count == reader->copy_room) double_copy_room(records, reader);
        copy = place_for(records, reader, happening->engine);
        memmove(copy + 1, copy, (size_t)(end_of_copies(records, reader) - copy) * sizeof *copy);
        reader->copy_places.count++;
    }
    *copy = (Copy){
        .throughput_per_s = settings->throughput_per_s,
        .held_until_ms = NEVER,
        .engine = happening->engine,
        .offset = offset_place(reader, happening),
        .threads = settings->threads,
        .reports = true,
    };
    reader->copies++;
    reader->consumers += copy->threads;
    return copy;
}

static void stop_copy(Records *records, Reader *reader, Copy *copy, Cause cause) {
    const SourceSettings *source = source_of(records, reader);
    reader->copies--;
    reader->consumers -= copy->threads;
    if (source->kind == SOURCE_PARTITIONED && cause == CAUSE_CRASH)
        copy->held_until_ms = reader->until_ms + source->session_timeout_ms;
    else copy_release(records, reader, copy);
}

void records_hear(Records *records, const Happening *happening, const JobSettings *settings) {
    Reader *reader =
        begin_change(records, records->reader_of_job.at[happening->job], happening->step->time_ms);
    Copy *copy = happening->type == HAPPENING_COPY_START ? start_copy(records, reader, happening, settings)
                                                         : copy_on(records, reader, happening->engine);
    SourceKind kind = reader->kind;
    if (kind == SOURCE_SHARED || kind == SOURCE_LOCAL) streams_hear(records, reader, copy, happening);
    if (happening->type == HAPPENING_COPY_STOP && copy) stop_copy(records, reader, copy, happening->cause);
}

void records_set_rate(Records *records, SourceId source, double rate_per_s, Millis now_ms) {
    for (uint32_t id = records->sources.at[source].first_reader; id;)
        id = begin_change(records, id, now_ms)->next_of_source;
    records->sources.at[source].settings.rate_per_s = rate_per_s;
}

void records_set_alive(Records *records, EngineId engine, bool alive, Millis now_ms) {
    if (engine >= records->first_stream_on.count) return;
    for (uint32_t id = records->first_stream_on.at[engine]; id; id = records->streams.at[id].next_on_engine) {
        RecordStream *stream = &records->streams.at[id];
        if (stream->alive == alive) return;
        Reader *reader = begin_change(records, stream->reader, now_ms);
        stream->alive = alive;
        stream->end_at_rest += alive ? -reader->growth : reader->growth;
        reader->alive_streams += alive ? 1 : UINT32_MAX;
    }
}

static void warn(Records *records, const Reader *reader, Warning code, int64_t have, int64_t need) {
    Happening warning = warning_of(code, reader->job, NO_ID);
    warning.have = have;
    warning.need = need;
    ARRAY_PUSH(records->warnings, warning);
}

void records_settle(Records *records) {
    ARRAY_FOR_EACH (id, records->changed_readers) {
        Reader *reader = &records->readers.at[*id];
        const SourceSettings *source = source_of(records, reader);
        reader->changed = false;
        /* R1. */
        if (source->kind == SOURCE_SHARED && reader->copies_before_step < 2 && reader->copies >= 2)
            warn(records, reader, WARNING_DUPLICATE_READ, reader->copies, 1);
        /* R3. */
        if (source->kind == SOURCE_PARTITIONED && reader->consumers_before_step <= source->partitions &&
            reader->consumers > source->partitions)
            warn(records, reader, WARNING_IDLE_CONSUMERS, reader->consumers, source->partitions);
    }
}

/* Rounds the running total, so that the parts add up to the whole. */
static void share_out_duplicates(RecordFigures *figures, const double *exact) {
    double total = 0, so_far = 0, given = 0;
    for (int cause = 0; cause < REREAD_CAUSE_COUNT; cause++) total += exact[cause];
    for (int cause = 0; cause < REREAD_CAUSE_COUNT; cause++) {
        so_far += exact[cause];
        double due = so_far < total ? floor(figures->duplicates * so_far / total + 0.5) : figures->duplicates;
        figures->duplicates_by[cause] = due - given;
        given = due;
    }
}

RecordFigures records_figures(Records *records, JobId job, Millis now_ms, bool just_before) {
    if (!records_reader_id(records, job)) return (RecordFigures){0};
    Reader *reader = &records->readers.at[records->reader_of_job.at[job]];
    catch_up(records, reader, now_ms);
    RecordFigures figures = {
        .produced = whole_records(reader->exact.produced),
        .read = whole_records(reader->exact.read),
        .distinct = whole_records(reader->exact.distinct),
        .skipped = whole_records(reader->exact.skipped - (just_before ? reader->skipped_just_now : 0)),
    };
    figures.duplicates = larger(figures.read - figures.distinct, 0);
    figures.backlog = larger(figures.produced - figures.distinct - figures.skipped, 0);
    figures.peak_backlog = larger(whole_records(reader->exact.peak_backlog), figures.backlog);
    share_out_duplicates(&figures, reader->exact.duplicates_by);
    return figures;
}
