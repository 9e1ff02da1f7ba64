/* Puts the `at` lines in time order, keeping file order at one instant. */
#include "scenario/reader.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

typedef struct {
    Millis at_ms;
    uint32_t statement;
} Due;

static void sort_by_digit(const Due *from, Due *into, uint32_t count, uint32_t shift) {
    uint32_t starts[DIGITS + 1] = {0};
    for (uint32_t i = 0; i < count; i++) starts[(from[i].at_ms >> shift) % DIGITS + 1]++;
    for (uint32_t digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
    for (uint32_t i = 0; i < count; i++) into[starts[(from[i].at_ms >> shift) % DIGITS]++] = from[i];
}

/* A radix sort: on a million lines a comparison sort would cost more than reading them. */
static void sort_schedule(Scenario *scenario, Millis latest_ms) {
    uint32_t count = scenario->schedule.count, *ids = scenario->schedule.at;
    g_autofree Due *both = g_new0(Due, 2 * (size_t)count);
    Due *sorted = both, *spare = both + count;
    for (uint32_t i = 0; i < count; i++) sorted[i] = (Due){scenario->statements.at[ids[i]].at_ms, ids[i]};
    for (uint32_t shift = 0; latest_ms >> shift; shift += DIGIT_BITS) {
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
    if (!in_order) sort_schedule(scenario, latest_ms);
}
