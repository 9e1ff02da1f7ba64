#include "model/states.h"
#include "output/escape.h"
#include "output/figures.h"
#include "output/outages/outages.h"
#include "scenario/values.h"

#include <inttypes.h>

static const char *const DAMAGE_NAMES[] = {"jobs_down", "jobs_short",      "jobs_paused", "failovers",
                                           "gap_ms",    "offsets_at_risk", "reread",      "skipped"};
enum { DAMAGE_FIELDS = G_N_ELEMENTS(DAMAGE_NAMES) };

typedef struct {
    double at[DAMAGE_FIELDS];
} DamageFigures;

static DamageFigures figures_of(const Damage *damage) {
    return (DamageFigures){{damage->down, damage->left_short, damage->paused, damage->failovers,
                            (double)damage->gap_ms, damage->offsets_at_risk, damage->reread,
                            damage->skipped}};
}

static void append_json_names(GString *out, const char *key, const Scenario *scenario, Kind kind,
                              const IdArray *ids) {
    g_string_append_printf(out, "\"%s\": [", key);
    ARRAY_FOR_EACH (id, *ids) {
        if (id != ids->at) g_string_append(out, ", ");
        append_json_string(out, scenario_name(scenario, kind, *id));
    }
    g_string_append(out, "], ");
}

static void append_json_damage(GString *out, const char *key, const Damage *damage) {
    DamageFigures figures = figures_of(damage);
    g_string_append_printf(out, "\"%s\": {", key);
    for (size_t i = 0; i < DAMAGE_FIELDS; i++) {
        g_string_append_printf(out, "%s\"%s\": ", i ? ", " : "", DAMAGE_NAMES[i]);
        append_number(out, figures.at[i]);
    }
    g_string_append(out, "}, ");
}

static void append_json_cases(GString *out, const char *key, const Scenario *scenario,
                              const OutageCases *cases) {
    g_string_append_printf(out, ",\n \"%s\": [", key);
    ARRAY_FOR_EACH (lost, *cases) {
        g_string_append(out, lost == cases->at ? "\n  {" : ",\n  {");
        if (lost->label != NO_ID) {
            g_string_append(out, "\"label\": ");
            append_json_string(out, scenario->label_names.at[lost->label]);
            g_string_append(out, ", ");
        }
        append_json_names(out, "engines", scenario, KIND_ENGINE, &lost->engines);
        append_json_names(out, "down", scenario, KIND_JOB, &lost->down);
        append_json_names(out, "short", scenario, KIND_JOB, &lost->left_short);
        append_json_damage(out, "worst", &lost->worst);
        append_json_damage(out, "typical", &lost->typical);
        g_string_append_printf(out, "\"worst_run\": %" PRIu64 ", \"fatal_placements\": %u}", lost->worst_run,
                               lost->fatal);
    }
    g_string_append_c(out, ']');
}

void append_outages_json(GString *out, const Outages *outages) {
    const Scenario *scenario = outages->scenario;
    g_string_append_printf(
        out,
        "{\"at_ms\": %" PRId64 ", \"seed\": %" PRId64 ", \"placements\": %u, \"engines\": %u, "
        "\"running_jobs\": %u, \"sampled\": %s, \"fatal_cases\": %u, \"possible_cases\": ",
        outages->at_ms, scenario->hub.seed, outages->placements, outages->engines, outages->running_jobs,
        outages->possible_cases > outages->cases.count ? "true" : "false", outages->fatal_cases);
    append_number(out, outages->possible_cases);
    append_json_cases(out, "cases", scenario, &outages->cases);
    if (outages->lose) append_json_cases(out, "single_points", scenario, &outages->single_points);
    g_string_append(out, ",\n \"exposed_jobs\": [");
    ARRAY_FOR_EACH (exposed, outages->exposed) {
        g_string_append(out, exposed == outages->exposed.at ? "\n  {\"job\": " : ",\n  {\"job\": ");
        append_json_string(out, scenario_name(scenario, KIND_JOB, exposed->job));
        g_string_append_printf(
            out, ", \"cause\": \"%s\", \"placements\": %u}",
            DOWNTIME_CAUSES[exposed->failover ? DOWNTIME_NO_BACKUP : DOWNTIME_NO_FAILOVER].key,
            exposed->placements);
    }
    g_string_append(out, "]}\n");
}

static void append_csv_names(GString *out, const Scenario *scenario, Kind kind, const IdArray *ids) {
    g_autoptr(GString) names = g_string_new(NULL);
    ARRAY_FOR_EACH (id, *ids) {
        if (names->len) g_string_append_c(names, ',');
        value_append_name(names, scenario_name(scenario, kind, *id));
    }
    append_csv_text(out, names->str);
    g_string_append_c(out, ',');
}

static void append_csv_damage(GString *out, const Damage *damage) {
    DamageFigures figures = figures_of(damage);
    for (size_t i = 0; i < DAMAGE_FIELDS; i++) {
        append_number(out, figures.at[i]);
        g_string_append_c(out, ',');
    }
}

void append_outages_csv(GString *out, const Outages *outages) {
    const Scenario *scenario = outages->scenario;
    g_string_append(out, "label,engines,down,short,");
    for (size_t i = 0; i < DAMAGE_FIELDS; i++) g_string_append_printf(out, "%s,", DAMAGE_NAMES[i]);
    for (size_t i = 0; i < DAMAGE_FIELDS; i++) g_string_append_printf(out, "typical_%s,", DAMAGE_NAMES[i]);
    g_string_append(out, "worst_run,fatal_placements,placements\n");
    ARRAY_FOR_EACH (lost, outages->cases) {
        if (lost->label != NO_ID) append_csv_text(out, scenario->label_names.at[lost->label]);
        g_string_append_c(out, ',');
        append_csv_names(out, scenario, KIND_ENGINE, &lost->engines);
        append_csv_names(out, scenario, KIND_JOB, &lost->down);
        append_csv_names(out, scenario, KIND_JOB, &lost->left_short);
        append_csv_damage(out, &lost->worst);
        append_csv_damage(out, &lost->typical);
        g_string_append_printf(out, "%" PRIu64 ",%u,%u\n", lost->worst_run, lost->fatal, outages->placements);
    }
}
