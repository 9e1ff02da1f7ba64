/* R: what a job's copies read. Every stream and partition is brought up to date whenever the clock moves. */
#include "reference/model/state.h"

#include <math.h>

typedef struct {
    double from, to;
} Stretch;

/* R1, R2 */
typedef struct {
    EngineId engine; /* NO_ID for a shared source */
    double length, furthest;
    GArray *read; /* Stretch: disjoint, in no order */
} RefStream;

/* R3: a copy's place in the group, which outlasts a crash. */
typedef struct {
    EngineId engine;
    int32_t threads;
    double throughput_per_s;
    Millis until_ms;
} Member;

typedef struct RefReading {
    GPtrArray *streams; /* RefStream */
    double *lags;       /* by partition */
    GPtrArray *crashed; /* Member */
    double produced, read, peak_backlog;
} RefReading;

static const SourceSettings *source_of(const Model *model, const RefJob *job) {
    return &model->sources[job->settings.source].settings;
}

bool ref_reads(const Model *model, const RefJob *job, SourceKind kind) {
    return job->settings.source != NO_ID && source_of(model, job)->kind == kind;
}

static void stream_free(gpointer stream) {
    g_array_unref(((RefStream *)stream)->read);
    g_free(stream);
}

static void add_stream(RefReading *reading, EngineId engine, double backlog) {
    RefStream stream = {engine, backlog, 0, g_array_new(false, false, sizeof(Stretch))};
    g_ptr_array_add(reading->streams, g_memdup2(&stream, sizeof stream));
    reading->produced += backlog;
}

static bool holds_stream(const Model *model, const RefJob *job, EngineId engine) {
    const Scenario *scenario = model->scenario;
    Span on = source_of(model, job)->on;
    if (on.first == ON_MATCHING_ENGINES)
        return !(job->labels & ~label_mask(&scenario->label_sets, scenario_engine(scenario, engine)->labels));
    for (uint32_t i = 0; i < on.count; i++)
        if (scenario->engine_lists.at[on.first + i] == engine) return true;
    return false;
}

void ref_reading_new(const Model *model, RefJob *job) {
    if (job->settings.source == NO_ID) return;
    const SourceSettings *source = source_of(model, job);
    RefReading *reading = job->reading = g_new0(RefReading, 1);
    reading->streams = g_ptr_array_new_with_free_func(stream_free);
    reading->crashed = g_ptr_array_new_with_free_func(g_free);
    double backlog = (double)source->backlog;
    if (source->kind == SOURCE_SHARED) add_stream(reading, NO_ID, backlog);
    FOR_EACH_ENGINE (engine, model)
        if (source->kind == SOURCE_LOCAL && holds_stream(model, job, engine->id))
            add_stream(reading, engine->id, backlog);
    if (source->kind == SOURCE_PARTITIONED) {
        reading->lags = g_new(double, (gsize)source->partitions);
        for (int32_t i = 0; i < source->partitions; i++) reading->lags[i] = backlog / source->partitions;
        reading->produced = backlog;
    }
    reading->peak_backlog = reading->produced;
}

void ref_reading_free(RefJob *job) {
    if (!job->reading) return;
    g_ptr_array_unref(job->reading->streams);
    g_ptr_array_unref(job->reading->crashed);
    g_free(job->reading->lags);
    g_free(job->reading);
}

static bool is_read_by(const RefStream *stream, const RefCopy *copy) {
    return stream->engine == NO_ID || stream->engine == copy->engine;
}

void ref_reading_begin(Model *model, RefJob *job, RefCopy *copy) {
    if (!job->reading) return;
    FOR_EACH (Member, member, job->reading->crashed)
        if (member->engine == copy->engine) member->until_ms = model->now_ms;
    FOR_EACH (RefStream, stream, job->reading->streams) {
        if (!is_read_by(stream, copy)) continue;
        if (stream->engine != NO_ID && copy->place.made_on != NO_ID && copy->place.made_on != copy->engine)
            ref_warn(model, WARNING_FOREIGN_OFFSET, job, copy->engine);
        copy->place = (RefOffset){fmin(copy->place.position, stream->length), copy->engine};
        stream->furthest = fmax(stream->furthest, copy->place.position);
    }
}

void ref_hold_partitions(const Model *model, RefJob *job, const RefCopy *copy) {
    if (!ref_reads(model, job, SOURCE_PARTITIONED)) return;
    Member member = {copy->engine, copy->threads, 0,
                     model->now_ms + source_of(model, job)->session_timeout_ms};
    g_ptr_array_add(job->reading->crashed, g_memdup2(&member, sizeof member));
}

/* Streams: R1 and R2. */

static void mark_read(RefStream *stream, Stretch stretch) {
    for (guint i = stream->read->len; i-- > 0;) {
        Stretch other = g_array_index(stream->read, Stretch, i);
        if (other.to < stretch.from || other.from > stretch.to) continue;
        stretch = (Stretch){fmin(stretch.from, other.from), fmax(stretch.to, other.to)};
        g_array_remove_index_fast(stream->read, i);
    }
    g_array_append_val(stream->read, stretch);
    stream->furthest = fmax(stream->furthest, stretch.to);
}

static double length_after(const Model *model, const RefJob *job, const RefStream *stream, double seconds) {
    EngineCondition condition =
        stream->engine == NO_ID ? ENGINE_UP : model->engines[stream->engine].condition;
    bool grows = condition == ENGINE_UP || condition == ENGINE_CUT;
    return stream->length + (grows ? source_of(model, job)->rate_per_s * seconds : 0);
}

static double position_after(const RefCopy *copy, double length, double seconds) {
    return fmin(length, copy->place.position + copy->throughput_per_s * seconds);
}

static void note_backlog_after(const Model *model, RefJob *job, double seconds, double at_most_seconds) {
    if (!(seconds > 0 && seconds <= at_most_seconds)) return;
    double backlog = 0;
    FOR_EACH (RefStream, stream, job->reading->streams) {
        double length = length_after(model, job, stream, seconds), furthest = stream->furthest;
        FOR_EACH (RefCopy, copy, job->copies)
            if (is_read_by(stream, copy)) furthest = fmax(furthest, position_after(copy, length, seconds));
        backlog += length - furthest;
    }
    job->reading->peak_backlog = fmax(job->reading->peak_backlog, backlog);
}

/* The backlog can turn from rising to falling only where a copy takes the lead in a stream. */
static void note_peak_backlog(const Model *model, RefJob *job, double seconds) {
    note_backlog_after(model, job, seconds, seconds);
    FOR_EACH (RefStream, stream, job->reading->streams) {
        FOR_EACH (RefCopy, copy, job->copies) {
            if (!is_read_by(stream, copy)) continue;
            note_backlog_after(model, job, (stream->furthest - copy->place.position) / copy->throughput_per_s,
                               seconds);
            FOR_EACH (RefCopy, slower, job->copies) {
                double faster_by = copy->throughput_per_s - slower->throughput_per_s;
                if (is_read_by(stream, slower) && faster_by > 0)
                    note_backlog_after(model, job,
                                       (slower->place.position - copy->place.position) / faster_by, seconds);
            }
        }
    }
}

static void read_streams(const Model *model, RefJob *job, double seconds) {
    note_peak_backlog(model, job, seconds);
    FOR_EACH (RefStream, stream, job->reading->streams) {
        double length = length_after(model, job, stream, seconds);
        job->reading->produced += length - stream->length;
        stream->length = length;
        FOR_EACH (RefCopy, copy, job->copies) {
            if (!is_read_by(stream, copy)) continue;
            Stretch stretch = {copy->place.position, position_after(copy, length, seconds)};
            mark_read(stream, stretch);
            job->reading->read += stretch.to - stretch.from;
            copy->place.position = stretch.to;
        }
    }
}

/* Partitions: R3. */

/* One copy's partitions, to each of which `arrivals` come. Gives how many records it read. */
static double drain(double *lags, int64_t count, double arrivals, double effort) {
    if (!count) return 0;
    double taken = fmin(arrivals, effort / (double)count), read = taken * (double)count;
    for (int64_t i = 0; i < count; i++) lags[i] += arrivals - taken;
    for (double spare = taken < arrivals ? 0 : effort - read; spare > 0;) {
        double behind = 0, least = INFINITY;
        for (int64_t i = 0; i < count; i++)
            if (lags[i] > 0) behind++, least = fmin(least, lags[i]);
        if (!behind) break;
        double each = fmin(least, spare / behind);
        for (int64_t i = 0; i < count; i++)
            if (lags[i] > 0) lags[i] -= each;
        read += each * behind;
        spare = each < least ? 0 : spare - each * behind;
    }
    return read;
}

static GArray *members_at(const Model *model, const RefJob *job, Millis time_ms) {
    GArray *members = g_array_new(false, false, sizeof(Member));
    FOR_EACH_ENGINE (engine, model) {
        const RefCopy *copy = ref_copy_on(job, engine->id);
        if (copy)
            g_array_append_vals(members, &(Member){engine->id, copy->threads, copy->throughput_per_s, NEVER},
                                1);
        FOR_EACH (Member, member, job->reading->crashed)
            if (member->engine == engine->id && member->until_ms > time_ms)
                g_array_append_val(members, *member);
    }
    if (!members->len) g_array_append_vals(members, &(Member){NO_ID, 1, 0, NEVER}, 1); /* who reads nothing */
    return members;
}

/* Reads on until the partitions are next dealt, and gives that time. */
static Millis read_one_deal(const Model *model, RefJob *job, Millis from_ms, Millis until_ms) {
    const SourceSettings *source = source_of(model, job);
    RefReading *reading = job->reading;
    g_autoptr(GArray) members = members_at(model, job, from_ms);
    int64_t consumers = 0, consumer = 0;
    for (guint i = 0; i < members->len; i++) {
        consumers += g_array_index(members, Member, i).threads;
        until_ms = MIN(until_ms, g_array_index(members, Member, i).until_ms);
    }
    double seconds = (double)(until_ms - from_ms) / SECOND_MS, arrivals = source->rate_per_s * seconds;
    double *lags = reading->lags;
    for (guint i = 0; i < members->len; i++) {
        const Member *member = &g_array_index(members, Member, i);
        int64_t share = 0;
        for (int32_t thread = 0; thread < member->threads; thread++, consumer++)
            share += source->partitions / consumers + (consumer < source->partitions % consumers);
        reading->read +=
            drain(lags, share, arrivals / source->partitions, member->throughput_per_s * seconds);
        lags += share;
    }
    reading->produced += arrivals;
    reading->peak_backlog = fmax(reading->peak_backlog, reading->produced - reading->read);
    return until_ms;
}

/* R4 */
static void read_pushed(const Model *model, RefJob *job, double seconds) {
    double rate = source_of(model, job)->rate_per_s;
    job->reading->produced += rate * seconds;
    FOR_EACH (RefCopy, copy, job->copies)
        job->reading->read += fmin(copy->throughput_per_s, rate / job->copies->len) * seconds;
}

void ref_read_until(const Model *model, RefJob *job, Millis until_ms) {
    if (!job->reading) return;
    double seconds = (double)(until_ms - model->now_ms) / SECOND_MS;
    if (ref_reads(model, job, SOURCE_PUSH)) read_pushed(model, job, seconds);
    else if (!ref_reads(model, job, SOURCE_PARTITIONED)) read_streams(model, job, seconds);
    else
        for (Millis time_ms = model->now_ms; time_ms < until_ms;)
            time_ms = read_one_deal(model, job, time_ms, until_ms);
}

/* R5, before rounding. */
RecordFigures ref_records(const Model *model, const RefJob *job) {
    const RefReading *reading = job->reading;
    if (!reading) return (RecordFigures){0};
    RecordFigures figures = {
        .produced = reading->produced, .read = reading->read, .peak_backlog = reading->peak_backlog};
    FOR_EACH (RefStream, stream, reading->streams) {
        for (guint i = 0; i < stream->read->len; i++)
            figures.distinct +=
                g_array_index(stream->read, Stretch, i).to - g_array_index(stream->read, Stretch, i).from;
        figures.skipped += stream->furthest;
    }
    if (reading->streams->len) figures.skipped -= figures.distinct;
    else figures.distinct = figures.read;
    if (ref_reads(model, job, SOURCE_PUSH)) figures.skipped = figures.produced - figures.read;
    figures.duplicates = figures.read - figures.distinct;
    figures.backlog = figures.produced - figures.distinct - figures.skipped;
    return figures;
}
