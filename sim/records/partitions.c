/* R3: the broker deals partitions to consumers, and keeps each one's position. */
#include "records/flow.h"

/* Takes `spare` records evenly from the partitions that are behind, and gives how many there were to take. */
static double work_off_lags(double *lags, uint32_t count, double spare) {
    double taken = 0;
    for (bool some_caught_up = true; some_caught_up && taken < spare;) {
        uint32_t behind = 0;
        for (uint32_t i = 0; i < count; i++) behind += lags[i] > 0;
        if (!behind) break;
        double share = (spare - taken) / behind;
        some_caught_up = false;
        for (uint32_t i = 0; i < count; i++) {
            double bite = smaller(lags[i], share);
            some_caught_up |= bite > 0 && bite < share;
            lags[i] -= bite;
            taken += bite;
        }
    }
    return taken;
}

/* A copy's throughput goes first to the arrivals. Gives how many records it read. */
static double read_partitions(double *lags, uint32_t count, double arrivals_each, double able_to_read) {
    double arrivals = arrivals_each * count;
    if (able_to_read > arrivals) return arrivals + work_off_lags(lags, count, able_to_read - arrivals);
    for (uint32_t i = 0; i < count; i++) lags[i] += arrivals_each - able_to_read / count;
    return able_to_read;
}

/* The first partition of a consumer's range. The first few consumers get one more than the rest. */
static uint32_t first_partition(int64_t consumer, int64_t consumers, uint32_t partitions) {
    int64_t extra = partitions % consumers;
    return (uint32_t)(consumer * (partitions / consumers) + (consumer < extra ? consumer : extra));
}

static void flow_under_one_deal(Records *records, Reader *reader, double seconds) {
    uint32_t partitions = reader->streams.count;
    double *lags = &records->lags.at[reader->streams.first];
    double arrivals = source_of(records, reader)->rate_per_s * seconds, read = 0;
    int64_t consumers = 0, dealt = 0;
    FOR_EACH_COPY (copy, records, reader) consumers += copy->threads;
    if (!consumers) read_partitions(lags, partitions, arrivals / partitions, 0);

    uint32_t first = 0;
    FOR_EACH_COPY (copy, records, reader) {
        if (first == partitions || !consumers) break;
        uint32_t end = first_partition(dealt += copy->threads, consumers, partitions);
        double able_to_read = copy->held_until_ms == NEVER ? copy->throughput_per_s * seconds : 0;
        read += read_partitions(lags + first, end - first, arrivals / partitions, able_to_read);
        first = end;
    }
    reader->exact.produced += arrivals;
    reader->exact.distinct = reader->exact.read += read;
    reader->exact.peak_backlog = larger(reader->exact.peak_backlog, exact_backlog(reader));
}

/* Partitions are dealt again each time the session of a crashed copy runs out. */
void partitions_flow(Records *records, Reader *reader, Millis now_ms) {
    for (Millis from_ms = reader->until_ms; from_ms < now_ms;) {
        Copy *first_to_expire = NULL;
        Millis to_ms = now_ms;
        FOR_EACH_COPY (copy, records, reader)
            if (copy->held_until_ms < to_ms) to_ms = (first_to_expire = copy)->held_until_ms;
        if (to_ms > from_ms) flow_under_one_deal(records, reader, seconds_between(from_ms, to_ms));
        if (first_to_expire) copy_release(records, reader, first_to_expire);
        from_ms = to_ms;
    }
}
