/* Each engine stands in one group, by its weightiest reason, and its line gives every reason. */
#include "output/append.h"
#include "output/colour.h"
#include "output/escape.h"
#include "output/explain/explanation.h"
#include "output/figures.h"
#include "output/layout.h"
#include "output/verdict.h"
#include "policy/policy.h"
#include "scenario/values.h"

#include <stdlib.h>

typedef enum {
    GROUP_HOSTS,
    GROUP_AVAILABLE,
    GROUP_FULL,
    GROUP_THRESHOLD,
    GROUP_UNRESPONSIVE,
    GROUP_UNMATCHED,
    GROUP_UNREGISTERED,
    GROUP_COUNT,
} Group;

static const struct {
    const char *singular, *plural;
    Rule rule;
} GROUPS[GROUP_COUNT] = {
    [GROUP_HOSTS] = {"has an instance of it", "have an instance of it", RULE_P3},
    [GROUP_AVAILABLE] = {"is available", "are available", RULE_P2},
    [GROUP_FULL] = {"looks available to the hub, but is full", "look available to the hub, but are full",
                    RULE_P7},
    [GROUP_THRESHOLD] = {"is at a threshold", "are at a threshold", RULE_P2},
    [GROUP_UNRESPONSIVE] = {"is unresponsive", "are unresponsive", RULE_E3},
    [GROUP_UNMATCHED] = {"lacks a label", "lack a label", RULE_P1},
    [GROUP_UNREGISTERED] = {"is not registered", "are not registered", RULE_P2},
};

static const struct {
    Block block;
    const char *words;
} REASONS[] = {
    {BLOCK_LABELS, "labels"},
    {BLOCK_CPU, "CPU"},
    {BLOCK_MEMORY, "memory"},
    {BLOCK_PIPELINES, "max-pipelines"},
    {BLOCK_FULL, "capacity"},
    {BLOCK_UNRESPONSIVE, "unresponsive"},
    {BLOCK_UNREGISTERED, "not registered"},
    {BLOCK_RETRIES, "engine-retries"},
};

typedef struct {
    Group group;
    Rank rank;
    EngineId engine;
    unsigned blocks;
    bool chosen;
} Verdict;

static Group group_of(unsigned blocks) {
    if (blocks & BLOCK_HAS_INSTANCE) return GROUP_HOSTS;
    if (blocks & BLOCK_UNREGISTERED) return GROUP_UNREGISTERED;
    if (blocks & BLOCK_LABELS) return GROUP_UNMATCHED;
    if (blocks & BLOCK_UNRESPONSIVE) return GROUP_UNRESPONSIVE;
    if (blocks & BLOCKS_THRESHOLD) return GROUP_THRESHOLD;
    return blocks & BLOCK_FULL ? GROUP_FULL : GROUP_AVAILABLE;
}

static int compare_verdicts(const void *left, const void *right) {
    const Verdict *one = left, *other = right;
    if (one->group != other->group) return one->group < other->group ? -1 : 1;
    if (one->rank != other->rank) return one->rank < other->rank ? -1 : 1;
    return one->engine < other->engine ? -1 : 1;
}

static const Policy *policy_of(const Run *run) {
    return POLICIES[run_scenario(run)->hub.placement];
}

static Verdict *judge_engines(const Run *run, const ExplainOptions *options, uint32_t count) {
    Verdict *verdicts = g_new(Verdict, count);
    for (EngineId engine = 0; engine < count; engine++) {
        unsigned blocks = run_verdict(run, options->job, engine);
        /* An engine that has yet to join has no labels or figures to judge. */
        if (blocks & BLOCK_UNREGISTERED && run_scenario(run)->joins_later.at[engine])
            blocks = BLOCK_UNREGISTERED;
        EngineView view = run_engine(run, engine);
        Group group = group_of(blocks);
        Rank rank = group == GROUP_AVAILABLE ? policy_of(run)->rank(&view.use, view.settings) : 0;
        verdicts[engine] = (Verdict){group, rank, engine, blocks, !options->engines};
    }
    if (options->engines)
        ARRAY_FOR_EACH (engine, *options->engines) verdicts[*engine].chosen = true;
    qsort(verdicts, count, sizeof *verdicts, compare_verdicts);
    return verdicts;
}

static void append_use(GString *out, const EngineView *engine) {
    append_text(out, "load ");
    append_grouped(out, engine->use.load);
    value_append_percent(g_string_append(out, ", CPU "), engine->use.cpu);
    value_append_percent(g_string_append(out, " of "), engine->settings->max_cpu);
    value_append_percent(g_string_append(out, ", memory "), engine->use.memory);
    value_append_percent(g_string_append(out, " of "), engine->settings->max_memory);
}

static void append_verdict_line(GString *out, const Run *run, JobId job, const Verdict *verdict) {
    EngineView view = run_engine(run, verdict->engine);
    unsigned blocks = verdict->blocks & ~(unsigned)BLOCK_HAS_INSTANCE;
    append_text(out, "    ");
    append_for_terminal(out, scenario_name(run_scenario(run), KIND_ENGINE, verdict->engine));
    append_text(out, ": ");
    if (verdict->group <= GROUP_AVAILABLE) append_use(out, &view);
    if (verdict->group <= GROUP_AVAILABLE && blocks) append_text(out, "; ");
    if (blocks) append_blocks(out, run, job, verdict->engine, blocks);
    if (view.condition != ENGINE_UP && !(blocks & BLOCKS_ABSENT))
        append_text(out, view.condition == ENGINE_CUT ? "; cut off, but the hub has not noticed yet"
                                                      : "; down, but the hub has not noticed yet");
    append_text(out, "\n");
}

static void append_group(GString *out, const Run *run, const ExplainOptions *options, const Verdict *first,
                         uint32_t count, uint32_t most) {
    append_text(out, "  ");
    append_counted(out, count, GROUPS[first->group].singular, GROUPS[first->group].plural);
    g_string_append_printf(out, " [%s]", RULE_NAMES[GROUPS[first->group].rule]);
    if (first->group == GROUP_AVAILABLE && count > 1)
        g_string_append_printf(out, "; the best is the one with %s [P4]", policy_of(run)->best);
    append_text(out, "\n");

    uint32_t chosen = 0;
    for (const Verdict *verdict = first; verdict < first + count; verdict++)
        if (verdict->chosen && chosen++ < most) append_verdict_line(out, run, options->job, verdict);
    if (chosen <= most) return;
    append_text(out, "    and ");
    append_grouped(out, chosen - most);
    append_text(out, " more; --all lists them\n");
}

/* The groups hide lesser reasons, which a shortened list would then not show at all. */
static void append_reason_counts(GString *out, const Verdict *verdicts, uint32_t count) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t reason = 0; reason < G_N_ELEMENTS(REASONS); reason++) {
        uint32_t engines = 0;
        for (uint32_t i = 0; i < count; i++) engines += (verdicts[i].blocks & REASONS[reason].block) != 0;
        if (!engines) continue;
        append_text(line, line->len ? ", " : "Every reason, of which an engine may have several: ");
        g_string_append_printf(line, "%s ", REASONS[reason].words);
        append_grouped(line, engines);
    }
    if (line->len) append_wrapped(g_string_append(out, "  "), line->str, 4, PAGE_WIDTH);
}

void append_engine_verdicts(GString *out, const Run *run, const ExplainOptions *options) {
    uint32_t count = scenario_count(run_scenario(run), KIND_ENGINE);
    append_text(out, "\n");
    append_colour(out, options->colour, COLOUR_BOLD);
    append_text(out, count ? "Of " : "The scenario has no engines");
    if (count) append_counted(out, count, "engine", "engines");
    append_colour(out, options->colour, COLOUR_OFF);
    append_text(out, "\n");
    if (!count) return;

    g_autofree Verdict *verdicts = judge_engines(run, options, count);
    bool shortened =
        !options->lists_all && (options->engines ? options->engines->count : count) > LONGEST_WHOLE_LIST;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && verdicts[end].group == verdicts[first].group) end++;
        append_group(out, run, options, verdicts + first, end - first, shortened ? SHORTENED_LIST : count);
    }
    if (shortened) append_reason_counts(out, verdicts, count);
}
