#include "output/show/tracks.h"

#include "output/record_sums.h"
#include "output/show/judgement.h"
#include "output/show/words.h"

enum { WORST_TRACKS = MOST_TRACKS - 1, HARM_KINDS = 6 };

/* A local source has a stream on each engine, and this many cost as much to ask about as a job. */
enum { STREAMS_PER_JOB = 32, CHEAP_SUM = 500 };

typedef struct {
    JobId job;
    double harm[HARM_KINDS]; /* the gravest kind first */
} Standing;

static Standing standing_of(Run *run, JobId job) {
    RecordFigures records = run_records(run, job);
    JobTimes times = run_job_times(run, job);
    return (Standing){job,
                      {records.duplicates + records.skipped, (double)(times.wanted_ms - times.running_ms),
                       run_job_measure(run, job, MEASURE_OFFSETS_LOST), records.peak_backlog,
                       run_job_measure(run, job, MEASURE_OFFSET_LOSS), (double)times.wanted_ms}};
}

static bool fared_worse(const Standing *one, const Standing *other) {
    unsigned kind = 0;
    while (kind + 1 < HARM_KINDS && one->harm[kind] == other->harm[kind]) kind++;
    return one->harm[kind] > other->harm[kind];
}

static bool has_source(const Scenario *scenario, JobId job) {
    return scenario_job(scenario, job)->source != NO_ID;
}

static void add_reader(Tracks *tracks, const Scenario *scenario, JobId job) {
    bool is_local = scenario_source(scenario, scenario_job(scenario, job)->source)->kind == SOURCE_LOCAL;
    ARRAY_PUSH(tracks->readers, job);
    tracks->sum_cost += 1 + (is_local ? scenario_count(scenario, KIND_ENGINE) / STREAMS_PER_JOB : 0);
}

static void add_job_track(Tracks *tracks, const Scenario *scenario, JobId job) {
    ARRAY_PUSH(tracks->tracks, (Track){.job = job,
                                       .name = visible(scenario_name(scenario, KIND_JOB, job)),
                                       .reads = has_source(scenario, job)});
}

static void add_sum_and_worst(Tracks *tracks, Run *run, const IdArray *jobs) {
    Standing worst[WORST_TRACKS + 1];
    for (uint32_t seen = 0; seen < jobs->count; seen++) {
        Standing standing = standing_of(run, jobs->at[seen]);
        uint32_t place = MIN(seen, WORST_TRACKS);
        for (; place > 0 && fared_worse(&standing, &worst[place - 1]); place--)
            worst[place] = worst[place - 1];
        worst[place] = standing;
    }
    ARRAY_PUSH(tracks->tracks, (Track){.job = NO_ID,
                                       .name = g_strdup_printf("all %s", counted(jobs->count, "job").text),
                                       .reads = tracks->readers.count > 0});
    for (uint32_t place = 0; place < MIN(jobs->count, WORST_TRACKS); place++)
        add_job_track(tracks, run_scenario(run), worst[place].job);
}

Tracks tracks_begin(Run *finished, const IdArray *jobs, Millis time_ms, Millis grain_ms) {
    const Scenario *scenario = run_scenario(finished);
    Tracks tracks = {.grain_ms = grain_ms, .shown_count = jobs->count};
    ARRAY_RESIZE(tracks.shown, scenario_count(scenario, KIND_JOB));
    ARRAY_FOR_EACH (job, *jobs) {
        tracks.shown.at[*job] = true;
        if (has_source(scenario, *job)) add_reader(&tracks, scenario, *job);
        if (!tracks_are_summed(&tracks)) add_job_track(&tracks, scenario, *job);
    }
    if (tracks_are_summed(&tracks)) add_sum_and_worst(&tracks, finished, jobs);
    ARRAY_FOR_EACH (track, tracks.tracks) ARRAY_PUSH(track->copies, (SeriesPoint){time_ms, 0});
    return tracks;
}

void tracks_hear(Tracks *tracks, const Happening *happening, Millis time_ms) {
    bool loss = happening->type == HAPPENING_WARNING && happening->warning == WARNING_OFFSET_LOSS;
    if (loss ? happening->step->time_ms < time_ms : happening->type != HAPPENING_COUNT) return;
    ARRAY_FOR_EACH (track, tracks->tracks) {
        if (track->job != NO_ID && track->job != happening->job) continue;
        Series *series = loss ? &track->losses[happening->fate] : &track->copies;
        double change = loss ? 1 : (double)(happening->have - happening->need);
        series_set(series, tracks->grain_ms, time_ms, series_last(series) + change);
    }
}

RecordFigures track_records(const Tracks *tracks, const Track *track, Run *run) {
    if (track->job != NO_ID) return run_records(run, track->job);
    RecordFigures sum = {0};
    ARRAY_FOR_EACH (job, tracks->readers) records_add(&sum, run_records(run, *job));
    return sum;
}

void tracks_sample(Tracks *tracks, Run *run, bool evenly_spaced) {
    ARRAY_FOR_EACH (track, tracks->tracks) {
        const Series *so_far = &track->curves[CURVE_READ];
        if (!track->reads || (so_far->count && so_far->at[so_far->count - 1].time_ms == run_now(run)))
            continue;
        if (track->job == NO_ID && tracks->sum_cost > CHEAP_SUM && !evenly_spaced) continue;
        RecordFigures now = track_records(tracks, track, run);
        const double values[CURVE_COUNT] = {now.produced,   now.read,    now.distinct,
                                            now.duplicates, now.skipped, now.backlog};
        for (unsigned curve = 0; curve < CURVE_COUNT; curve++)
            ARRAY_PUSH(track->curves[curve], (SeriesPoint){run_now(run), values[curve]});
    }
}

uint32_t tracks_colour(const Tracks *tracks, JobId job) {
    for (uint32_t place = 0; job != NO_ID && place < tracks->tracks.count; place++)
        if (tracks->tracks.at[place].job == job) return place + !tracks_are_summed(tracks);
    return 0;
}

void tracks_clear(Tracks *tracks) {
    ARRAY_FOR_EACH (track, tracks->tracks) {
        g_free(track->name);
        ARRAY_FREE(track->copies);
        for (unsigned fate = 0; fate < FATE_COUNT; fate++) ARRAY_FREE(track->losses[fate]);
        for (unsigned curve = 0; curve < CURVE_COUNT; curve++) ARRAY_FREE(track->curves[curve]);
    }
    ARRAY_FREE(tracks->tracks);
    ARRAY_FREE(tracks->shown);
    ARRAY_FREE(tracks->readers);
}
