/* R4: arriving records are spread evenly over the running copies, and what they cannot take is skipped. */
#include "records/flow.h"

void push_flow(Records *records, Reader *reader, Millis now_ms) {
    double seconds = seconds_between(reader->until_ms, now_ms),
           rate_per_s = source_of(records, reader)->rate_per_s;
    double missed_per_s = reader->copies ? 0 : rate_per_s;
    FOR_EACH_COPY (copy, records, reader)
        missed_per_s += larger(rate_per_s / reader->copies - copy->throughput_per_s, 0);
    reader->exact.produced += rate_per_s * seconds;
    reader->exact.skipped += missed_per_s * seconds;
    reader->exact.distinct = reader->exact.read += (rate_per_s - missed_per_s) * seconds;
}
