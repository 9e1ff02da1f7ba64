/* What is wrong with a job's own settings, as declared and as each edit leaves them. */
#include "scenario/origins.h"
#include "study/pitfall_search.h"

/* A job has at most one pitfall with its engines, and one with its source. */
enum { WITH_ENGINES, WITH_SOURCE, ASPECTS };

static const Finding NO_FINDING = {.pitfall = PITFALL_COUNT};

static bool some_engine_has(const PitfallSearch *search, LabelId label) {
    return search->held.at[label] || search->given.at[label];
}

static LabelId in_other_case(PitfallSearch *search, LabelId label) {
    const char *const *names = search->scenario->label_names.at;
    if (!search->folded) {
        search->folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (LabelId other = search->held.count; other--;)
            if (some_engine_has(search, other))
                g_hash_table_insert(search->folded, g_utf8_casefold(names[other], -1),
                                    GUINT_TO_POINTER(other + 1));
    }
    g_autofree char *folded = g_utf8_casefold(names[label], -1);
    return GPOINTER_TO_UINT(g_hash_table_lookup(search->folded, folded)) - 1;
}

static Finding judge_engines(PitfallSearch *search, const JobSettings *job) {
    LabelList labels = label_sets_list(&search->label_sets, job->labels);
    for (uint32_t i = 0; i < labels.count; i++) {
        if (some_engine_has(search, labels.at[i])) continue;
        LabelId other = in_other_case(search, labels.at[i]);
        return (Finding){other == NO_ID ? PITFALL_UNKNOWN_LABEL : PITFALL_LABEL_CASE, .label = labels.at[i],
                         .other = other};
    }
    bool scales = job->instances == AUTO_SCALE;
    uint32_t limit = (uint32_t)search->scenario->hub.autoscale_limit,
             need = scales ? 1 : (uint32_t)job->instances;
    uint32_t declared = pitfall_matching(search, job->labels, (scales ? limit : need) + 1);
    if (scales && declared > limit) return (Finding){PITFALL_AUTOSCALE_LIMIT, .have = limit};
    uint32_t have = MIN(declared + pitfall_may_come_to_match(search, labels),
                        scenario_count(search->scenario, KIND_ENGINE));
    if (have < need) return (Finding){PITFALL_TOO_FEW_ENGINES, .have = have, .need = need};
    return have == need && job->failover ? (Finding){PITFALL_NO_SPARE, .have = have, .need = need}
                                         : NO_FINDING;
}

static int64_t copies_of(PitfallSearch *search, const JobSettings *job) {
    if (job->instances != AUTO_SCALE) return job->instances;
    uint32_t limit = (uint32_t)search->scenario->hub.autoscale_limit;
    uint32_t matching = pitfall_matching(search, job->labels, limit);
    return MIN(matching, limit);
}

static Finding judge_source(PitfallSearch *search, const JobSettings *job) {
    if (job->source == NO_ID) return NO_FINDING;
    const SourceSettings *source = scenario_source(search->scenario, job->source);
    /* A -1 job that has one engine today doubles its reading when a second joins. */
    if (source->kind == SOURCE_SHARED && job->instances != 1) {
        bool one_reader = source->origin != NO_ID && origin_at(source->origin)->one_reader;
        return (Finding){one_reader ? PITFALL_ONE_READER : PITFALL_SEVERAL_INSTANCES, .need = job->instances};
    }
    if (source->kind == SOURCE_LOCAL && job->failover) return (Finding){.pitfall = PITFALL_LOCAL_FAILOVER};
    int64_t consumers = source->kind == SOURCE_PARTITIONED ? copies_of(search, job) * job->threads : 0;
    if (consumers <= source->partitions) return NO_FINDING;
    return (Finding){PITFALL_IDLE_CONSUMERS, .have = source->partitions, .need = consumers};
}

static void judge(PitfallSearch *search, const JobSettings *job, Finding findings[ASPECTS]) {
    findings[WITH_ENGINES] = judge_engines(search, job);
    findings[WITH_SOURCE] = judge_source(search, job);
}

static void note_on_job(PitfallSearch *search, const Finding *found, LineId line, JobId job) {
    if (found->pitfall == PITFALL_COUNT) return;
    Finding finding = *found;
    finding.line = line;
    finding.target = target_of(KIND_JOB, job);
    finding.source = scenario_job(search->scenario, job)->source;
    pitfall_note(search, finding);
}

static void judge_declarations(PitfallSearch *search) {
    const Scenario *scenario = search->scenario;
    const Declaration *jobs = scenario->declared[KIND_JOB].at;
    Finding findings[ASPECTS] = {NO_FINDING, NO_FINDING};
    for (JobId job = 0; job < scenario_count(scenario, KIND_JOB); job++) {
        if (!job || jobs[job].settings != jobs[job - 1].settings)
            judge(search, scenario_job(scenario, job), findings);
        for (int i = 0; i < ASPECTS; i++) note_on_job(search, &findings[i], jobs[job].line, job);
    }
}

/* Each job's settings as the edits so far leave them. Jobs that are alike share a version. */
typedef struct {
    ARRAY(JobSettings) versions;
    IdArray version_of; /* by job */
} Edited;

/* Fills in only what the edit brings about, since what the job had before has its own line. Gives the new
 * version. */
static uint32_t judge_edit(PitfallSearch *search, const Statement *edit, Edited *edited, uint32_t version,
                           Finding findings[ASPECTS]) {
    JobSettings job = edited->versions.at[version];
    Finding before[ASPECTS];
    judge(search, &job, before);
    for (uint32_t i = 0; i < edit->details.count; i++)
        settings_apply(&job, KIND_JOB, statement_setting(search->scenario, edit, i), &search->label_sets, 1);
    if (job.instances == AUTO_SCALE && job.failover) {
        findings[WITH_ENGINES] = (Finding){.pitfall = PITFALL_AUTO_SCALE_FAILOVER};
        findings[WITH_SOURCE] = NO_FINDING;
        return version;
    }
    judge(search, &job, findings);
    for (int i = 0; i < ASPECTS; i++)
        if (findings[i].pitfall == before[i].pitfall && findings[i].label == before[i].label)
            findings[i] = NO_FINDING;
    ARRAY_PUSH(edited->versions, job);
    return edited->versions.count - 1;
}

static void follow_edit(PitfallSearch *search, const Statement *edit, Edited *edited) {
    if (edit->verb != VERB_EDIT) return;
    uint32_t before = NO_ID, after = NO_ID;
    Finding findings[ASPECTS] = {NO_FINDING, NO_FINDING};
    for (uint32_t i = 0; i < edit->targets.count; i++) {
        JobId job = statement_target(search->scenario, edit, i).id;
        if (edited->version_of.at[job] != before) {
            before = edited->version_of.at[job];
            after = judge_edit(search, edit, edited, before, findings);
        }
        edited->version_of.at[job] = after;
        for (int j = 0; j < ASPECTS; j++) note_on_job(search, &findings[j], edit->line, job);
    }
}

static void judge_edits(PitfallSearch *search) {
    const Scenario *scenario = search->scenario;
    const Statement *statements = scenario->statements.at;
    Edited edited = {0};
    ARRAY_ASSIGN(edited.versions, scenario->job_settings);
    ARRAY_RESIZE(edited.version_of, scenario_count(scenario, KIND_JOB));
    for (JobId job = 0; job < edited.version_of.count; job++)
        edited.version_of.at[job] = scenario->declared[KIND_JOB].at[job].settings;
    for (uint32_t i = 0; i < scenario->schedule.count; i++)
        follow_edit(search, &statements[scenario->schedule.at[i]], &edited);
    for (uint32_t i = 0; i < scenario->statements.count; i++)
        if (statements[i].form != FORM_AT) follow_edit(search, &statements[i], &edited);
    ARRAY_FREE(edited.versions);
    ARRAY_FREE(edited.version_of);
}

/* One finding for each source, at its second reader. */
static void judge_readers(PitfallSearch *search) {
    const Scenario *scenario = search->scenario;
    g_autofree struct {
        uint32_t count;
        JobId first, second;
    } *readers = g_malloc0_n(scenario_count(scenario, KIND_SOURCE) + 1, sizeof *readers);
    for (JobId job = 0; job < scenario_count(scenario, KIND_JOB); job++) {
        SourceId source = scenario_job(scenario, job)->source;
        if (source == NO_ID || scenario_source(scenario, source)->kind != SOURCE_SHARED) continue;
        if (readers[source].count == 0) readers[source].first = job;
        if (readers[source].count++ == 1) readers[source].second = job;
    }
    for (SourceId source = 0; source < scenario_count(scenario, KIND_SOURCE); source++) {
        if (readers[source].count < 2) continue;
        Finding finding = {PITFALL_SEVERAL_JOBS, .other = readers[source].first,
                           .have = readers[source].count};
        note_on_job(search, &finding, scenario->declared[KIND_JOB].at[readers[source].second].line,
                    readers[source].second);
    }
}

void find_job_pitfalls(PitfallSearch *search) {
    judge_declarations(search);
    judge_edits(search);
    judge_readers(search);
}
