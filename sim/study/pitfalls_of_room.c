/* Whether the jobs that are wanted together can fit: on the whole fleet, on the engines of each label, and on
 * those of each set of labels. It looks at the first instant with a start, and at the end. */
#include "base/bits.h"
#include "study/pitfall_search.h"

/* What some jobs ask of the engines. */
typedef struct {
    int64_t instances;
    int64_t most_on_one; /* P3; but a -1 job is content with fewer engines, so all its instances count */
    Percent least_cpu, least_memory; /* of any one instance */
    JobId last_job;
} Demand;

typedef enum { UNDECIDED, WANTED, UNWANTED } Wish;

/* Goes backwards, so that a list that several lines share is gone through once. */
static void find_wanted(const Scenario *scenario, Millis time_ms, uint8_t *wishes) {
    g_autofree bool *seen = g_new0(bool, scenario->targets.count + 1);
    for (uint32_t i = scenario->schedule.count; i--;) {
        const Statement *statement = &scenario->statements.at[scenario->schedule.at[i]];
        if (statement->verb != VERB_START && statement->verb != VERB_STOP) continue;
        if (!statement->targets.count || seen[statement->targets.first] || statement->at_ms > time_ms)
            continue;
        seen[statement->targets.first] = true;
        bool stays = statement->verb == VERB_START && !scenario->timings.at[statement->timing].lasts.kind;
        for (uint32_t j = 0; j < statement->targets.count; j++) {
            uint8_t *wish = &wishes[statement_target(scenario, statement, j).id];
            if (*wish == UNDECIDED) *wish = stays ? WANTED : UNWANTED;
        }
    }
}

static void add_demand(Demand *demand, Demand job) {
    if (demand->instances) {
        job.least_cpu = MIN(job.least_cpu, demand->least_cpu);
        job.least_memory = MIN(job.least_memory, demand->least_memory);
    }
    job.instances += demand->instances;
    job.most_on_one += demand->most_on_one;
    job.last_job = MAX(job.last_job, demand->last_job);
    *demand = job;
}

/* Nothing for a job that finishes, and so takes its turn, or that cannot start at all. */
static Demand demand_of(PitfallSearch *search, JobId id) {
    const JobSettings *job = scenario_job(search->scenario, id);
    uint64_t changed = search->changed[KIND_JOB].at[id];
    if (job->duration != NO_ID || changed & (bit_at(KEY_DURATION) | bit_at(KEY_LABELS))) return (Demand){0};
    uint32_t most =
        (uint32_t)(job->instances == AUTO_SCALE ? search->scenario->hub.autoscale_limit : job->instances);
    uint32_t matching = pitfall_matching(search, job->labels, most);
    if (matching < most && job->instances != AUTO_SCALE) return (Demand){0};
    if (changed & bit_at(KEY_INSTANCES)) most = 1;
    most = MIN(matching, most);
    return (Demand){most, job->instances == AUTO_SCALE ? most : 1, changed & bit_at(KEY_CPU) ? 0 : job->cpu,
                    changed & bit_at(KEY_MEMORY) ? 0 : job->memory, id};
}

/* How many instances of a size an engine takes before it reaches a limit (P2, P7); -1 if there is no telling.
 */
static int64_t room_under(PitfallSearch *search, EngineId engine, Key limit, Key use, int64_t size) {
    if (search->changed[KIND_ENGINE].at[engine] & (bit_at(limit) | bit_at(use))) return -1;
    const EngineSettings *settings = scenario_engine(search->scenario, engine);
    int64_t left =
        settings_get(settings, KIND_ENGINE, limit).whole - settings_get(settings, KIND_ENGINE, use).whole;
    if (left <= 0) return 0;
    return size ? (left + size - 1) / size : -1;
}

/* `votes`, by Key, counts the engines on which that limit is the tightest. */
static int64_t room_of(PitfallSearch *search, EngineId engine, const Demand *demand, uint32_t *votes) {
    const struct {
        Key limit, use;
        int64_t size;
    } limits[] = {{KEY_MAX_PIPELINES, KEY_PIPELINES, 1},
                  {KEY_MAX_CPU, KEY_CPU, demand->least_cpu},
                  {KEY_MAX_MEMORY, KEY_MEMORY, demand->least_memory},
                  {KEY_CAPACITY, KEY_PIPELINES, 1}};
    int64_t least = demand->most_on_one;
    Key tightest = KEY_COUNT;
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        int64_t room = room_under(search, engine, limits[i].limit, limits[i].use, limits[i].size);
        if (room < 0 || room >= least) continue;
        least = room;
        tightest = limits[i].limit;
    }
    votes[tightest]++;
    return least;
}

/* True if it noted a finding, which it completes. */
static bool check_room(PitfallSearch *search, LabelList labels, const Demand *demand, Finding finding) {
    if (!demand->instances || pitfall_may_come_to_match(search, labels)) return false;
    uint32_t votes[KEY_COUNT + 1] = {0};
    HolderSearch engines = holders_search(&search->engines, search->scenario, KIND_ENGINE, labels);
    for (Span run; holders_next(&engines, &run);) {
        for (uint32_t i = 0; i < run.count; i++) {
            finding.have += room_of(search, run.first + i, demand, votes);
            if (finding.have >= demand->instances) return false;
        }
    }
    for (Key key = 0; key < KEY_COUNT; key++)
        if (votes[key] > votes[finding.other]) finding.other = key;
    finding.pitfall = PITFALL_NO_ROOM;
    finding.need = demand->instances;
    finding.target = target_of(KIND_JOB, demand->last_job);
    finding.line = search->scenario->declared[KIND_JOB].at[demand->last_job].line;
    ARRAY_PUSH(search->findings, finding);
    return true;
}

/* A shortage is reported for the widest group that has it. */
static void check_groups(PitfallSearch *search, const Demand *by_set) {
    const Scenario *scenario = search->scenario;
    uint32_t sets = scenario->label_sets.sets.count;
    g_autofree Demand *by_label = g_new0(Demand, scenario->label_names.count + 1);
    g_autofree bool *crowded = g_new0(bool, scenario->label_names.count + 1);
    Demand all = {0};
    for (LabelSetId set = 0; set < sets; set++) {
        if (!by_set[set].instances) continue;
        LabelList labels = label_sets_list(&scenario->label_sets, set);
        add_demand(&all, by_set[set]);
        for (uint32_t i = 0; i < labels.count; i++) add_demand(&by_label[labels.at[i]], by_set[set]);
    }
    if (check_room(search, (LabelList){0}, &all, (Finding){.label = NO_ID, .whole_fleet = true})) return;
    for (LabelId label = 0; label < scenario->label_names.count; label++)
        crowded[label] =
            check_room(search, (LabelList){&label, 1}, &by_label[label], (Finding){.label = label});
    for (LabelSetId set = 0; set < sets; set++) {
        LabelList labels = label_sets_list(&scenario->label_sets, set);
        bool reported = false;
        for (uint32_t i = 0; i < labels.count; i++) reported |= crowded[labels.at[i]];
        if (!reported) check_room(search, labels, &by_set[set], (Finding){.label = NO_ID});
    }
}

/* NO_TIME stands for a file that starts nothing: a fleet written down, all of whose jobs are meant to run. */
static void check_instant(PitfallSearch *search, Millis time_ms) {
    const Scenario *scenario = search->scenario;
    g_autofree uint8_t *wishes = g_new0(uint8_t, scenario_count(scenario, KIND_JOB) + 1);
    g_autofree Demand *by_set = g_new0(Demand, scenario->label_sets.sets.count);
    find_wanted(scenario, time_ms, wishes);
    for (JobId job = 0; job < scenario_count(scenario, KIND_JOB); job++) {
        if (time_ms != NO_TIME && wishes[job] != WANTED) continue;
        Demand demand = demand_of(search, job);
        if (demand.instances) add_demand(&by_set[scenario_job(scenario, job)->labels], demand);
    }
    check_groups(search, by_set);
}

void find_lack_of_room(PitfallSearch *search) {
    const Scenario *scenario = search->scenario;
    Millis first_ms = NO_TIME;
    ARRAY_FOR_EACH (statement, scenario->statements) {
        if (statement->verb == VERB_START && (first_ms == NO_TIME || statement->at_ms < first_ms))
            first_ms = statement->at_ms;
    }
    uint32_t found = search->findings.count;
    if (first_ms != NO_TIME) check_instant(search, scenario->end_ms == NO_TIME ? NEVER : scenario->end_ms);
    if (search->findings.count == found) check_instant(search, first_ms);
}
