#include "scenario/holders.h"

#include "base/bits.h"

static uint64_t sketch_of(LabelList labels) {
    uint64_t sketch = 0;
    for (uint32_t i = 0; i < labels.count; i++) sketch |= bit_at(labels.at[i] % WORD_BITS);
    return sketch;
}

static LabelSetId labels_of(const Scenario *scenario, Kind kind, uint32_t id) {
    return kind == KIND_ENGINE ? scenario_engine(scenario, id)->labels : scenario_job(scenario, id)->labels;
}

static LabelList labels_of_run(const Holders *holders, const Scenario *scenario, Kind kind, uint32_t run) {
    return label_sets_list(&scenario->label_sets, labels_of(scenario, kind, holders->runs.at[run].first));
}

static void build(Holders *holders, const Scenario *scenario, Kind kind) {
    for (uint32_t id = 0; id < scenario_count(scenario, kind); id++) {
        if (!id || labels_of(scenario, kind, id) != labels_of(scenario, kind, id - 1))
            ARRAY_PUSH(holders->runs, (Span){id, 0});
        holders->runs.at[holders->runs.count - 1].count++;
    }
    uint32_t label_count = scenario->label_names.count;
    ARRAY_RESIZE(holders->starts, label_count + 1);
    for (uint32_t run = 0; run < holders->runs.count; run++) {
        LabelList labels = labels_of_run(holders, scenario, kind, run);
        for (uint32_t i = 0; i < labels.count; i++) holders->starts.at[labels.at[i]]++;
        ARRAY_PUSH(holders->sketches, sketch_of(labels));
    }
    for (uint32_t i = 1; i <= label_count; i++) holders->starts.at[i] += holders->starts.at[i - 1];
    ARRAY_RESIZE(holders->listed, holders->starts.at[label_count]);
    for (uint32_t run = holders->runs.count; run--;) {
        LabelList labels = labels_of_run(holders, scenario, kind, run);
        for (uint32_t i = 0; i < labels.count; i++)
            holders->listed.at[--holders->starts.at[labels.at[i]]] = run;
    }
}

static Span runs_with(const Holders *holders, LabelId label) {
    if (label >= holders->starts.count - 1) return (Span){0}; /* only an event names it */
    return (Span){holders->starts.at[label], holders->starts.at[label + 1] - holders->starts.at[label]};
}

HolderSearch holders_search(Holders *holders, const Scenario *scenario, Kind kind, LabelList labels) {
    if (!holders->starts.count) build(holders, scenario, kind);
    HolderSearch search = {holders, scenario, kind, labels, sketch_of(labels), {0, holders->runs.count}};
    for (uint32_t i = 0; i < labels.count; i++) {
        Span runs = runs_with(holders, labels.at[i]);
        if (runs.count <= search.left.count) search.left = runs;
    }
    return search;
}

bool holders_next(HolderSearch *search, Span *run) {
    const Holders *holders = search->holders;
    LabelList labels = search->labels;
    while (search->left.count) {
        uint32_t place = search->left.first++, met = 0;
        search->left.count--;
        if (labels.count) place = holders->listed.at[place];
        if (search->sketch & ~holders->sketches.at[place]) continue;
        *run = holders->runs.at[place];
        LabelSetId held = labels_of(search->scenario, search->kind, run->first);
        while (met < labels.count && label_sets_has(&search->scenario->label_sets, held, labels.at[met]))
            met++;
        if (met == labels.count) return true;
    }
    return false;
}

uint32_t holders_count(HolderSearch search, uint32_t enough) {
    uint32_t count = 0;
    for (Span run; count < enough && holders_next(&search, &run);) count += run.count;
    return count;
}

void holders_clear(Holders *holders) {
    ARRAY_FREE(holders->runs);
    ARRAY_FREE(holders->sketches);
    ARRAY_FREE(holders->starts);
    ARRAY_FREE(holders->listed);
}
