#include "output/verdict.h"

#include "output/append.h"
#include "output/escape.h"
#include "output/figures.h"
#include "scenario/values.h"

static const char *label_name(const Run *run, LabelId label) {
    return run_scenario(run)->label_names.at[label];
}

static void append_engine_name(GString *out, const Run *run, EngineId engine) {
    append_for_terminal(out, scenario_name(run_scenario(run), KIND_ENGINE, engine));
}

void append_labels(GString *out, const Run *run, LabelSetId labels) {
    LabelList list = label_sets_list(run_label_sets(run), labels);
    if (!list.count) append_text(out, "none");
    for (uint32_t i = 0; i < list.count; i++) {
        if (i) append_text(out, ", ");
        append_for_terminal(out, label_name(run, list.at[i]));
    }
}

static void append_other_case(GString *out, const Run *run, LabelSetId offered, const char *missing) {
    LabelList list = label_sets_list(run_label_sets(run), offered);
    g_autofree char *folded = list.count ? g_utf8_casefold(missing, -1) : NULL;
    for (uint32_t i = 0; i < list.count; i++) {
        g_autofree char *other = g_utf8_casefold(label_name(run, list.at[i]), -1);
        if (!g_str_equal(folded, other)) continue;
        append_text(out, " (it has ");
        append_for_terminal(out, label_name(run, list.at[i]));
        append_text(out, ")");
        return;
    }
}

static void append_missing_labels(GString *out, const Run *run, LabelSetId required, LabelSetId offered) {
    LabelList list = label_sets_list(run_label_sets(run), required);
    const char *lead = "lacks label ";
    for (uint32_t i = 0; i < list.count; i++) {
        if (label_sets_has(run_label_sets(run), offered, list.at[i])) continue;
        append_text(out, lead);
        append_for_terminal(out, label_name(run, list.at[i]));
        append_other_case(out, run, offered, label_name(run, list.at[i]));
        lead = " and label ";
    }
}

static void append_reached_percent(GString *out, const char *what, int64_t use, Percent limit) {
    append_text(out, what);
    value_append_percent(out, use);
    append_text(out, " has reached ");
    value_append_percent(out, limit);
}

static void append_reached_load(GString *out, int32_t load, const char *key, int32_t limit) {
    append_text(out, "load ");
    append_grouped(out, load);
    append_text(out, " has reached ");
    append_text(out, key);
    append_grouped(out, limit);
}

static void append_block(GString *out, const Run *run, JobId job, const EngineView *engine, Block block) {
    const EngineSettings *limits = engine->settings;
    switch (block) {
    case BLOCK_UNREGISTERED: append_text(out, "not registered"); break;
    case BLOCK_UNRESPONSIVE:
        append_text(out, engine->condition == ENGINE_CUT ? "unresponsive (cut off)" : "unresponsive (down)");
        break;
    case BLOCK_CPU: append_reached_percent(out, "CPU ", engine->use.cpu, limits->max_cpu); break;
    case BLOCK_MEMORY: append_reached_percent(out, "memory ", engine->use.memory, limits->max_memory); break;
    case BLOCK_PIPELINES:
        append_reached_load(out, engine->use.load, "max-pipelines ", limits->max_pipelines);
        break;
    case BLOCK_FULL: append_reached_load(out, engine->use.load, "its capacity of ", limits->capacity); break;
    case BLOCK_LABELS:
        append_missing_labels(out, run, run_job(run, job).settings->labels, limits->labels);
        break;
    case BLOCK_HAS_INSTANCE: append_text(out, "has an instance of the job already"); break;
    case BLOCK_FAILED_HERE: append_text(out, "the job has failed here, so failover tries it last"); break;
    default: append_text(out, "the job has used up its engine-retries here");
    }
}

void append_blocks(GString *out, const Run *run, JobId job, EngineId engine, unsigned blocks) {
    if (!blocks) append_text(out, "available");
    EngineView view = run_engine(run, engine);
    for (unsigned rest = blocks; rest; rest &= rest - 1) {
        if (rest != blocks) append_text(out, "; ");
        append_block(out, run, job, &view, (Block)(rest & -rest));
    }
}

/* False, with nothing appended, for a count of 0. */
static bool append_group(GString *out, uint32_t count, const char *singular, const char *plural) {
    if (!count) return false;
    append_text(out, ", ");
    append_counted(out, count, singular, plural);
    return true;
}

static void open_example(GString *out, const Run *run, uint32_t count, EngineId engine) {
    append_text(out, count == 1 ? " (" : " (such as ");
    append_engine_name(out, run, engine);
}

void append_census(GString *out, const Run *run, JobId job, const Census *census) {
    uint32_t engines = scenario_count(run_scenario(run), KIND_ENGINE);
    if (!engines) {
        append_text(out, "the scenario has no engines");
        return;
    }
    append_text(out, "of ");
    append_counted(out, engines, "engine", "engines");
    append_group(out, census->available, "is available", "are available");
    if (append_group(out, census->over_threshold, "is at a threshold", "are at a threshold")) {
        EngineId example = census->first_over_threshold;
        open_example(out, run, census->over_threshold, example);
        append_text(out, ": ");
        append_blocks(out, run, job, example, run_engine(run, example).blocks & BLOCKS_THRESHOLD);
        append_text(out, ")");
    }
    if (append_group(out, census->unresponsive, "is unresponsive", "are unresponsive")) {
        open_example(out, run, census->unresponsive, census->first_unresponsive);
        append_text(out, ")");
    }
    if (append_group(out, census->unmatched, "lacks ", "lack ")) {
        LabelSetId labels = run_job(run, job).settings->labels;
        append_text(out,
                    label_sets_list(run_label_sets(run), labels).count > 1 ? "one of the labels " : "label ");
        append_labels(out, run, labels);
    }
    append_group(out, census->unregistered, "is not registered", "are not registered");
}
