#include "model/states.h"
#include "output/escape.h"
#include "output/figures.h"
#include "output/json.h"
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

static void put_names(GString *out, const char *key, const Scenario *scenario, Kind kind,
                      const IdArray *ids) {
    open_list(out, key);
    ARRAY_FOR_EACH (id, *ids) put_text(out, NULL, scenario_name(scenario, kind, *id));
    close_list(out);
}

static void put_damage(GString *out, const char *key, const Damage *damage) {
    DamageFigures figures = figures_of(damage);
    open_object(out, key);
    for (size_t i = 0; i < DAMAGE_FIELDS; i++) put_number(out, DAMAGE_NAMES[i], figures.at[i]);
    close_object(out);
}

static void put_cases(GString *out, const char *key, const Scenario *scenario, const OutageCases *cases) {
    put_line(out, 1);
    open_list(out, key);
    ARRAY_FOR_EACH (lost, *cases) {
        put_line(out, 2);
        open_object(out, NULL);
        if (lost->label != NO_ID) put_text(out, "label", scenario->label_names.at[lost->label]);
        put_names(out, "engines", scenario, KIND_ENGINE, &lost->engines);
        put_names(out, "down", scenario, KIND_JOB, &lost->down);
        put_names(out, "short", scenario, KIND_JOB, &lost->left_short);
        put_damage(out, "worst", &lost->worst);
        put_damage(out, "typical", &lost->typical);
        put_integer(out, "worst_run", (int64_t)lost->worst_run);
        put_integer(out, "fatal_placements", lost->fatal);
        close_object(out);
    }
    close_list(out);
}

static void put_exposed_jobs(GString *out, const Outages *outages) {
    put_line(out, 1);
    open_list(out, "exposed_jobs");
    ARRAY_FOR_EACH (exposed, outages->exposed) {
        put_line(out, 2);
        open_object(out, NULL);
        put_text(out, "job", scenario_name(outages->scenario, KIND_JOB, exposed->job));
        put_text(out, "cause",
                 DOWNTIME_CAUSES[exposed->failover ? DOWNTIME_NO_BACKUP : DOWNTIME_NO_FAILOVER].key);
        put_integer(out, "placements", exposed->placements);
        close_object(out);
    }
    close_list(out);
}

void append_outages_json(GString *out, const Outages *outages) {
    const Scenario *scenario = outages->scenario;
    open_object(out, NULL);
    put_integer(out, "at_ms", outages->at_ms);
    put_integer(out, "seed", scenario->hub.seed);
    put_integer(out, "placements", outages->placements);
    put_integer(out, "engines", outages->engines);
    put_integer(out, "running_jobs", outages->running_jobs);
    put_flag(out, "sampled", outages->possible_cases > outages->cases.count);
    put_integer(out, "fatal_cases", outages->fatal_cases);
    put_number(out, "possible_cases", outages->possible_cases);
    put_cases(out, "cases", scenario, &outages->cases);
    if (outages->lose) put_cases(out, "single_points", scenario, &outages->single_points);
    put_exposed_jobs(out, outages);
    close_object(out);
    g_string_append_c(out, '\n');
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
