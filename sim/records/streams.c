/* R1 and R2: copies read along a stream, each from a position of its own. */
#include "records/flow.h"

#include <math.h>

/* A copy reads at its throughput until it has caught up, then keeps pace if it can. */
static double position_after(const Records *records, const Reader *reader, const Copy *copy, double seconds) {
    if (seconds == 0) return copy->position;
    const RecordStream *stream = &records->streams.at[copy->stream];
    double growth = reader->growth + source_of(records, reader)->rate_per_s * seconds;
    double end = stream->end_at_rest + growth;
    return larger(copy->position, smaller(end, copy->position + copy->throughput_per_s * seconds));
}

/* O4: of the periodic reports before `now_ms`, only the last matters. */
static void make_last_report(Records *records, const Reader *reader, Millis now_ms) {
    Millis report_ms = (now_ms - 1) / records->report_interval_ms * records->report_interval_ms;
    if (report_ms < reader->until_ms) return;
    double seconds = seconds_between(reader->until_ms, report_ms);
    FOR_EACH_COPY (copy, records, reader)
        if (copy->reports && copy->stream != NO_ID)
            offset_report(&records->offsets.at[copy->offset], position_after(records, reader, copy, seconds),
                          copy->engine);
}

static double backlog_after(const Records *records, const Reader *reader, double seconds) {
    const SourceSettings *source = source_of(records, reader);
    double gained = 0;
    FOR_EACH_COPY (copy, records, reader) {
        if (copy->stream == NO_ID) continue;
        double lead =
            position_after(records, reader, copy, seconds) - records->streams.at[copy->stream].furthest;
        gained = source->kind == SOURCE_SHARED ? larger(gained, lead) : gained + larger(lead, 0);
    }
    return exact_backlog(reader) + source->rate_per_s * seconds * reader->alive_streams - gained;
}

static double seconds_to_reach_furthest(const Records *records, const Copy *copy) {
    return (records->streams.at[copy->stream].furthest - copy->position) / copy->throughput_per_s;
}

static void try_for_peak(const Records *records, Reader *reader, double at_seconds, double within_seconds) {
    if (at_seconds > 0 && at_seconds < within_seconds)
        reader->exact.peak_backlog =
            larger(reader->exact.peak_backlog, backlog_after(records, reader, at_seconds));
}

/* On one stream the backlog turns once: when a copy that outpaces the source has passed all that do not. */
static double seconds_to_turning(const Records *records, const Reader *reader) {
    double rate_per_s = source_of(records, reader)->rate_per_s, earliest = INFINITY;
    bool some_fall_behind = false;
    FOR_EACH_COPY (copy, records, reader) some_fall_behind |= copy->throughput_per_s <= rate_per_s;
    FOR_EACH_COPY (fast, records, reader) {
        if (fast->throughput_per_s <= rate_per_s) continue;
        double seconds = seconds_to_reach_furthest(records, fast);
        if (some_fall_behind)
            FOR_EACH_COPY (slow, records, reader)
                if (slow->throughput_per_s <= rate_per_s)
                    seconds = larger(seconds, (slow->position - fast->position) /
                                                  (fast->throughput_per_s - slow->throughput_per_s));
        earliest = smaller(earliest, seconds);
    }
    return earliest;
}

/* The backlog grows while a copy reads again what was read before, so it may peak between two happenings. */
static void find_peak_within(const Records *records, Reader *reader, double seconds) {
    if (reader->kind == SOURCE_SHARED) {
        try_for_peak(records, reader, seconds_to_turning(records, reader), seconds);
        return;
    }
    FOR_EACH_COPY (copy, records, reader)
        if (copy->stream != NO_ID && copy->throughput_per_s > 0)
            try_for_peak(records, reader, seconds_to_reach_furthest(records, copy), seconds);
}

/* Gives how many skipped records lie between the positions. A reader never begins inside a gap. */
static double read_gaps(Records *records, RecordStream *stream, double from, double to) {
    double filled = 0;
    for (uint32_t id = stream->latest_gap, later = 0; id && records->gaps.at[id].to > from;) {
        Gap gap = records->gaps.at[id];
        if (gap.from >= to) {
            later = id;
        } else if (gap.to > to) {
            filled += to - gap.from;
            records->gaps.at[later = id].from = to;
        } else {
            filled += gap.to - gap.from;
            *(later ? &records->gaps.at[later].earlier : &stream->latest_gap) = gap.earlier;
            records->gaps.at[id].earlier = records->free_gaps;
            records->free_gaps = id;
        }
        id = gap.earlier;
    }
    return filled;
}

/* Gives how many of the records it read had been read before. */
static double read_on(Records *records, Reader *reader, Copy *copy, double seconds) {
    RecordStream *stream = &records->streams.at[copy->stream];
    double from = copy->position, to = position_after(records, reader, copy, seconds);
    double filled = stream->latest_gap && to > from ? read_gaps(records, stream, from, to) : 0;
    double fresh = filled + larger(to - stream->furthest, 0);
    stream->furthest = larger(stream->furthest, to);
    copy->position = to;
    copy->just_read = to - from;
    reader->exact.read += to - from;
    reader->exact.distinct += fresh;
    reader->exact.skipped -= filled;
    return to - from - fresh;
}

/* What an instance had read and must read again is put down to why it must; the rest, to the copies' overlap.
 */
static void blame_duplicates(Records *records, Reader *reader, double duplicates) {
    RereadCause rest = REREAD_SEVERAL_INSTANCES;
    uint32_t instances = 0;
    FOR_EACH_COPY (copy, records, reader) {
        if (copy->is_orphan || copy->stream == NO_ID) continue;
        double *debts = records->offsets.at[copy->offset].debts,
               unexplained = smaller(copy->just_read, duplicates);
        for (int cause = 0; cause < REREAD_CAUSE_COUNT; cause++) {
            double paid = smaller(debts[cause], unexplained);
            debts[cause] -= paid;
            unexplained -= paid;
            duplicates -= paid;
            reader->exact.duplicates_by[cause] += paid;
        }
        rest = copy->reread_cause;
        instances++;
    }
    reader->exact.duplicates_by[instances < 2 && instances < reader->copies ? REREAD_ORPHAN : rest] +=
        duplicates;
}

void streams_flow(Records *records, Reader *reader, Millis now_ms) {
    double seconds = seconds_between(reader->until_ms, now_ms), duplicates = 0;
    double growth = source_of(records, reader)->rate_per_s * seconds;
    if (reader->copies) make_last_report(records, reader, now_ms);
    find_peak_within(records, reader, seconds);
    FOR_EACH_COPY (copy, records, reader) {
        if (copy->stream == NO_ID) continue;
        duplicates += read_on(records, reader, copy, seconds);
        if (copy->is_orphan) records->offsets.at[copy->offset].debts[REREAD_ORPHAN] += copy->just_read;
    }
    if (duplicates > 0) blame_duplicates(records, reader, duplicates);
    reader->growth += growth;
    reader->exact.produced += growth * reader->alive_streams;
}
