#include "output/explain/explanation.h"

#include "output/append.h"
#include "output/colour.h"
#include "output/escape.h"
#include "output/figures.h"
#include "output/layout.h"
#include "output/narrate/narrate.h"
#include "output/verdict.h"
#include "scenario/values.h"

enum { KEPT_WARNINGS = 3 };

/* What was said of the job on the way, since the present state does not tell why a past choice was made. */
typedef struct {
    JobId job;
    Narrator *narrator;
    GHashTable *placements; /* from an engine to the sentence of the job's last placement there */
    GQueue warnings;        /* the latest sentences */
} History;

static char *timed_sentence(History *history, Run *run, const Happening *happening) {
    GString *sentence = g_string_new("at ");
    value_append_duration(sentence, happening->step->time_ms);
    append_text(sentence, ", ");
    narrate(history->narrator, sentence, run, happening);
    return g_string_free(sentence, FALSE);
}

static void remember(void *context, Run *run, const Happening *happening) {
    History *history = context;
    if (happening->job != history->job) return;
    if (happening->type == HAPPENING_PLACE)
        g_hash_table_insert(history->placements, GUINT_TO_POINTER(happening->engine),
                            timed_sentence(history, run, happening));
    if (happening->type != HAPPENING_WARNING) return;
    g_queue_push_tail(&history->warnings, timed_sentence(history, run, happening));
    if (history->warnings.length > KEPT_WARNINGS) g_free(g_queue_pop_head(&history->warnings));
}

static void append_engine(GString *out, const Run *run, EngineId engine) {
    append_for_terminal(out, scenario_name(run_scenario(run), KIND_ENGINE, engine));
}

static void append_state(GString *out, const Run *run, const ExplainOptions *options, const JobView *job) {
    append_colour(out, options->colour, COLOUR_BOLD);
    append_for_terminal(out, scenario_name(run_scenario(run), KIND_JOB, options->job));
    append_text(out, " at ");
    value_append_duration(out, run_now(run));
    if (options->at_ms == NO_TIME) append_text(out, " (the end)");
    g_string_append_printf(out, " is %s, with ", STATUS_NAMES[job->status]);
    append_counted(out, job->copies, "instance running", "instances running");
    if (job->orphans) append_counted(g_string_append(out, ", including "), job->orphans, "orphan", "orphans");
    append_colour(out, options->colour, COLOUR_OFF);
    append_text(out, "\n");
}

static void append_demands(GString *out, const Run *run, const JobSettings *settings) {
    uint32_t labels = label_sets_list(run_label_sets(run), settings->labels).count;
    append_text(out, "It asks for ");
    if (settings->instances == AUTO_SCALE) append_text(out, "every available engine");
    else append_counted(out, settings->instances, "engine", "engines");
    append_text(out, labels > 1 ? " with labels " : labels ? " with label " : ", whatever the labels");
    if (labels) append_labels(out, run, settings->labels);
    append_text(out, settings->failover ? ". Failover is on.\n" : ". Failover is off.\n");
}

static const char *inactive_outlook(const JobView *job) {
    if (job->gave_up)
        return "It failed too often, and the hub will not try again until it is started [F5].\n";
    if (job->wanted)
        return "It should be running, but the hub will not try again until it is started [S2].\n";
    return "It has not been started, or has stopped or finished.\n";
}

static bool awaits_timeout(const Run *run, JobId job) {
    for (uint32_t number = run_job(run, job).highest_number; number; number--) {
        InstanceView instance = run_instance(run, job, number);
        if (instance.engine != NO_ID && !instance.stranded &&
            run_engine(run, instance.engine).condition != ENGINE_UP)
            return true;
    }
    return false;
}

static const char *outlook(const Run *run, JobId id, const JobView *job) {
    if (job->status == STATUS_QUEUED) return "It starts by itself once enough engines are available [S4].\n";
    if (job->status == STATUS_INACTIVE) return inactive_outlook(job);
    if (run_failed_in_place(run, id))
        return "A failed instance stays on its engine. A sync restarts it there, once that engine can take "
               "it [Y2].\n";
    if (job->settings->instances == AUTO_SCALE)
        return job->assigned < (uint32_t)run_scenario(run)->hub.autoscale_limit
                   ? "It takes up each engine that becomes available [A1].\n"
                   : "It has reached the hub's autoscale-limit, and takes up no more engines [A2].\n";
    if (job->status == STATUS_ACTIVE && awaits_timeout(run, id))
        return job->settings->failover
                   ? "One of its engines is silent. That instance fails over once the hub notices [E3, F2].\n"
                   : "One of its engines is silent. When the hub notices, nothing will move by itself [E3, "
                     "F1].\n";
    if (job->status == STATUS_ACTIVE)
        return "It takes up no other engine by itself, even a better one [A5].\n";
    return job->settings->failover
               ? "An instance that waits for failover moves as soon as an engine can take it "
                 "[F4]; any other gap needs a sync [Y3].\n"
               : "Nothing moves by itself: it needs its engine back, or a sync [F1].\n";
}

static const char *instance_state(const InstanceView *instance) {
    if (instance->failed) return " has failed on ";
    if (instance->stranded)
        return instance->running ? " is stranded, but still runs, on " : " is stranded on ";
    return instance->running ? " runs on " : " is assigned to, but not running on, ";
}

static void append_instance(GString *out, const Run *run, const History *history, uint32_t number) {
    InstanceView instance = run_instance(run, history->job, number);
    g_string_append_printf(out, "  #%u", number);
    if (instance.engine == NO_ID) {
        append_text(out,
                    instance.last_engine == NO_ID ? " has no engine" : " has no engine; its offset is from ");
        if (instance.last_engine != NO_ID) append_engine(out, run, instance.last_engine);
    } else {
        append_text(out, instance_state(&instance));
        append_engine(out, run, instance.engine);
        const char *why = g_hash_table_lookup(history->placements, GUINT_TO_POINTER(instance.engine));
        if (why) g_string_append_printf(out, "\n      %s", why);
    }
    append_text(out, "\n");
}

/* A started job with a fixed count has that many instances; otherwise only those with an offset exist. */
static void append_instances(GString *out, const Run *run, const ExplainOptions *options,
                             const History *history) {
    JobView job = run_job(run, options->job);
    bool has_all = job.settings->instances != AUTO_SCALE && job.status >= STATUS_ACTIVE;
    uint32_t numbers = has_all ? (uint32_t)job.settings->instances : job.highest_number;
    uint32_t most = numbers <= LONGEST_WHOLE_LIST ? numbers
                    : options->lists_all          ? job.highest_number
                                                  : SHORTENED_LIST;
    for (uint32_t number = 1; number <= most; number++)
        if (has_all || run_instance(run, options->job, number).last_engine != NO_ID)
            append_instance(out, run, history, number);
    if (most < numbers) append_counted(g_string_append(out, "  and "), numbers - most, "more\n", "more\n");
}

/* A copy that is no instance's is an orphan. */
static void append_orphans(GString *out, const Run *run, JobId job) {
    g_autofree bool *has_instance = g_new0(bool, scenario_count(run_scenario(run), KIND_ENGINE));
    for (uint32_t number = run_job(run, job).highest_number; number; number--) {
        InstanceView instance = run_instance(run, job, number);
        if (instance.running) has_instance[instance.engine] = true;
    }
    IdArray engines = {0};
    run_job_engines(run, job, MEASURE_ON, &engines);
    ARRAY_FOR_EACH (engine, engines) {
        if (has_instance[*engine]) continue;
        append_engine(g_string_append(out, "  an orphan runs on "), run, *engine);
        append_text(out, ", which is cut off [E5]\n");
    }
    ARRAY_FREE(engines);
}

/* Writes the lines under a heading, unless there are none, and then empties them. */
static void append_section(GString *out, const ExplainOptions *options, const char *heading, GString *lines) {
    if (!lines->len) return;
    append_coloured(g_string_append_c(out, '\n'), options->colour, COLOUR_BOLD, heading);
    g_string_append_printf(out, "\n%s", lines->str);
    g_string_truncate(lines, 0);
}

void append_explanation(GString *out, const Scenario *scenario, const ExplainOptions *options) {
    g_autoptr(Narrator) narrator = narrator_new(scenario);
    g_autoptr(GHashTable) placements = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    History history = {options->job, narrator, placements, G_QUEUE_INIT};
    RunOptions run_options = {.number = options->run_number, .listener = remember, .context = &history};
    g_autoptr(Run) run = run_new(scenario, &run_options);
    if (options->at_ms == NO_TIME) run_finish(run);
    else run_advance(run, options->at_ms);

    JobView job = run_job(run, options->job);
    append_state(out, run, options, &job);
    append_demands(out, run, job.settings);
    append_wrapped(out, outlook(run, options->job, &job), 0, PAGE_WIDTH);

    g_autoptr(GString) lines = g_string_new(NULL);
    append_instances(lines, run, options, &history);
    if (lines->len && job.status < STATUS_ACTIVE && !job.settings->failover)
        append_text(
            out, "At a start, an instance with an offset returns to that engine if it is available [S5].\n");
    append_orphans(lines, run, options->job);
    append_section(out, options, "Instances", lines);
    for (const GList *warning = history.warnings.head; warning; warning = warning->next)
        g_string_append_printf(lines, "  %s\n", (const char *)warning->data);
    append_section(out, options, "Latest warnings", lines);
    append_engine_verdicts(out, run, options);
    g_queue_clear_full(&history.warnings, g_free);
}
