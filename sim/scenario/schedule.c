/* Puts the `at` lines in time order, keeping file order at one instant. */
#include "scenario/reader.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, PART_BITS = 32 };

typedef struct {
    uint32_t part; /* of its time */
    uint32_t statement;
} Due;

static void sort_by_digit(const Due *from, Due *into, uint32_t count, uint32_t shift) {
    uint32_t starts[DIGITS + 1] = {0};
    for (uint32_t i = 0; i < count; i++) starts[(from[i].part >> shift) % DIGITS + 1]++;
    for (uint32_t digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
    for (uint32_t i = 0; i < count; i++) into[starts[(from[i].part >> shift) % DIGITS]++] = from[i];
}

/* By the 32 bits of each time from `lowest_bit` up. `latest` holds those bits of the latest time, and any
 * above. */
static void sort_by_part(Scenario *scenario, uint32_t lowest_bit, Millis latest) {
    uint32_t count = scenario->schedule.count, *ids = scenario->schedule.at;
    g_autofree Due *both = g_new0(Due, 2 * (size_t)count);
    Due *sorted = both, *spare = both + count;
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (Due){(uint32_t)(scenario->statements.at[ids[i]].at_ms >> lowest_bit), ids[i]};
    for (uint32_t shift = 0; shift < PART_BITS && latest >> shift; shift += DIGIT_BITS) {
        sort_by_digit(sorted, spare, count, shift);
        Due *emptied = sorted;
        sorted = spare;
        spare = emptied;
    }
    for (uint32_t i = 0; i < count; i++) ids[i] = sorted[i].statement;
}

void schedule_statements(Scenario *scenario) {
    Millis latest_ms = 0;
    bool in_order = true;
    for (uint32_t i = 0; i < scenario->statements.count; i++) {
        const Statement *statement = &scenario->statements.at[i];
        if (statement->form != FORM_AT) continue;
        in_order &= statement->at_ms >= latest_ms;
        latest_ms = MAX(latest_ms, statement->at_ms);
        ARRAY_PUSH(scenario->schedule, i);
    }
    /* A radix sort: on a million lines a comparison sort would cost more than reading them. */
    for (uint32_t bit = 0; !in_order && bit <= PART_BITS && latest_ms >> bit; bit += PART_BITS)
        sort_by_part(scenario, bit, latest_ms >> bit);
}
