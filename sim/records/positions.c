/* O4 and R2: where a copy starts reading, and what becomes of its position when it stops. */
#include "records/flow.h"

#include <string.h>

static uint32_t stream_on(const Records *records, const Reader *reader, EngineId engine) {
    uint32_t low = reader->streams.first, end = low + reader->streams.count, high = end;
    uint32_t without_gaps = engine - reader->first_stream_engine;
    if (without_gaps < reader->streams.count && records->streams.at[low + without_gaps].engine == engine)
        return low + without_gaps;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (records->streams.at[middle].engine < engine) low = middle + 1;
        else high = middle;
    }
    return low < end && records->streams.at[low].engine == engine ? low : NO_ID;
}

static uint32_t add_gap(Records *records, Gap gap) {
    uint32_t id = records->free_gaps;
    if (id) records->free_gaps = records->gaps.at[id].earlier;
    else ARRAY_RESIZE(records->gaps, (id = records->gaps.count) + 1);
    records->gaps.at[id] = gap;
    return id;
}

/* So that no copy begins inside a gap. */
static void split_gap_at(Records *records, const RecordStream *stream, double position) {
    uint32_t id = stream->latest_gap;
    while (id && records->gaps.at[id].from >= position) id = records->gaps.at[id].earlier;
    if (!id || records->gaps.at[id].to <= position) return;
    Gap gap = records->gaps.at[id];
    uint32_t before = add_gap(records, (Gap){gap.from, position, gap.earlier});
    records->gaps.at[id] = (Gap){position, gap.to, before};
}

/* R2: the offset is taken at face value, as far as the end of the stream. */
static void start_from_foreign_offset(Records *records, Reader *reader, Copy *copy, const Happening *start) {
    RecordStream *stream = &records->streams.at[copy->stream];
    Offset *offset = &records->offsets.at[copy->offset];
    copy->position = smaller(offset->reported, stream_end(reader, stream));
    copy->reread_cause = REREAD_FOREIGN_OFFSET;
    memset(offset->debts, 0, sizeof offset->debts);

    double skipped = larger(copy->position - stream->furthest, 0);
    if (skipped > 0) {
        stream->latest_gap = add_gap(records, (Gap){stream->furthest, copy->position, stream->latest_gap});
        stream->furthest = copy->position;
        reader->exact.skipped += skipped;
        reader->skipped_just_now += skipped;
    }
    Happening warning = warning_of(WARNING_FOREIGN_OFFSET, start->job, start->engine);
    warning.instance = start->instance;
    warning.from = offset->made_on;
    warning.records = whole_records(skipped);
    ARRAY_PUSH(records->warnings, warning);
}

static void start_reading(Records *records, Reader *reader, Copy *copy, const Happening *start) {
    const Offset *offset = &records->offsets.at[copy->offset];
    copy->position = offset->reported;
    if (reader->kind == SOURCE_SHARED) {
        copy->stream = reader->streams.first;
        return;
    }
    copy->stream = stream_on(records, reader, copy->engine);
    if (copy->stream == NO_ID) return;
    copy->reread_cause = offset->was_reported ? REREAD_STALE_REPORT : REREAD_LOST_OFFSET;
    if (offset->was_reported && offset->made_on != copy->engine)
        start_from_foreign_offset(records, reader, copy, start);
    split_gap_at(records, &records->streams.at[copy->stream], copy->position);
}

/* The hub keeps only the last report, so the work since will be done again. */
static void fall_back_to_report(Offset *offset, double position) {
    offset->debts[REREAD_STALE_REPORT] += larger(position - offset->reported, 0);
    offset->resumes = false;
}

/* On a silent engine it may yet resume exactly, unless the engine is leaving. */
static void stop_reading(Offset *offset, const Copy *copy, const Happening *stop) {
    offset->resumes = !stop->reported;
    offset->unreported = copy->position;
    if (stop->reported) offset_report(offset, copy->position, copy->engine);
    else if (stop->cause == CAUSE_LEAVE) fall_back_to_report(offset, copy->position);
}

static void hear_of_copy(Offset *offset, Copy *copy, const Happening *happening) {
    switch (happening->type) {
    case HAPPENING_COPY_STOP: stop_reading(offset, copy, happening); break;
    case HAPPENING_CONTACT_LOST: copy->reports = false; break;
    case HAPPENING_CONTACT_BACK:
        copy->reports = true;
        offset_report(offset, copy->position, copy->engine);
        break;
    case HAPPENING_COPY_ORPHAN:
        copy->is_orphan = true;
        fall_back_to_report(offset, copy->position);
        break;
    default: break;
    }
}

static void hear_of_offset(Offset *offset, const Happening *happening) {
    if (happening->type == HAPPENING_OFFSET_DROP) {
        offset->debts[REREAD_LOST_OFFSET] += offset->reported;
        offset->reported = 0;
        offset->was_reported = false;
    } else if (offset->resumes && happening->type == HAPPENING_WITHDRAW) {
        fall_back_to_report(offset, offset->unreported);
    } else if (offset->resumes && happening->type == HAPPENING_CONTACT_BACK) {
        offset_report(offset, offset->unreported, happening->engine);
        offset->resumes = false;
    }
}

void streams_hear(Records *records, Reader *reader, Copy *copy, const Happening *happening) {
    Offset *offset = &records->offsets.at[offset_place(reader, happening)];
    if (happening->type == HAPPENING_COPY_START) start_reading(records, reader, copy, happening);
    else if (copy && copy->stream != NO_ID && !copy->is_orphan) hear_of_copy(offset, copy, happening);
    hear_of_offset(offset, happening);
}
