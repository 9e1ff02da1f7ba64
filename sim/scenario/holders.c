#include "scenario/holders.h"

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

uint32_t holders_find(Holders *holders, const Scenario *scenario, Kind kind, LabelList labels,
                      SpanArray *found) {
    uint32_t total = 0;
    found->count = 0;
    if (!labels.count) {
        ARRAY_PUSH(*found, (Span){0, scenario_count(scenario, kind)});
        return scenario_count(scenario, kind);
    }
    if (!holders->starts.count) build(holders, scenario, kind);
    Span rarest = runs_with(holders, labels.at[0]);
    for (uint32_t i = 1; i < labels.count; i++)
        if (runs_with(holders, labels.at[i]).count < rarest.count) rarest = runs_with(holders, labels.at[i]);
    for (uint32_t i = 0; i < rarest.count; i++) {
        Span run = holders->runs.at[holders->listed.at[rarest.first + i]];
        LabelSetId held = labels_of(scenario, kind, run.first);
        uint32_t met = 0;
        while (met < labels.count && label_sets_has(&scenario->label_sets, held, labels.at[met])) met++;
        if (met < labels.count) continue;
        ARRAY_PUSH(*found, run);
        total += run.count;
    }
    return total;
}

void holders_clear(Holders *holders) {
    ARRAY_FREE(holders->runs);
    ARRAY_FREE(holders->starts);
    ARRAY_FREE(holders->listed);
}
