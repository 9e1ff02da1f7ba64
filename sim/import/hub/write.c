/* The inventory as a scenario. Whatever no file settles is a `param`, or follows a comment with "Assumed". */
#include "import/hub/inventory.h"
#include "scenario/origins.h"
#include "scenario/scenario.h"
#include "scenario/values.h"

#include <string.h>

enum { MOST_ASSUMED_ENGINES = 1000, MOST_ASSUMED_PARTITIONS = 100000 };

static void end_line(Inventory *inventory) {
    g_string_append_c(inventory->import->lines, '\n');
}

G_GNUC_PRINTF(2, 3) static void write_line(Inventory *inventory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(inventory->import->lines, format, arguments);
    va_end(arguments);
    end_line(inventory);
}

static GString *begin_line(Inventory *inventory, const char *words, const char *name) {
    GString *out = g_string_append(inventory->import->lines, words);
    value_append_name(g_string_append_c(out, ' '), name);
    return out;
}

static void append_labels(GString *out, Texts labels) {
    ARRAY_FOR_EACH (label, labels)
        value_append_name(g_string_append(out, label == labels.at ? " labels=" : ","), *label);
}

/* Each leaves out a value that is the default, or was not reported. */
static void append_percent_key(GString *out, const char *key, int64_t value, Percent usual) {
    if (value == usual || value < 0) return;
    g_string_append_printf(out, " %s=", key);
    value_append_percent(out, value);
}

static void append_count_key(GString *out, const char *key, int32_t value, int32_t usual) {
    if (value != usual && value >= 0) g_string_append_printf(out, " %s=%d", key, value);
}

/* A gap that changes the answers is told twice: in the scenario, and on standard error. */
static void write_caveat(Inventory *inventory, const char *caveat) {
    import_note(inventory->import, (Place){0}, "%s", caveat);
    write_line(inventory, "# %c%s.", g_ascii_toupper(*caveat), caveat + 1);
}

static void write_if_partial(Inventory *inventory, const Paging *paging, const char *kind) {
    if (paging->given >= paging->total) return;
    write_caveat(inventory,
                 inventory_text(inventory, "the list of %s is partial: the pages given hold %u of %.0f", kind,
                                paging->given, paging->total));
}

/* Engines */

static int32_t pipelines_seen(const ListedEngine *engine) {
    return MAX(engine->pipelines, engine->placed);
}

static void write_engine(Inventory *inventory, const ListedEngine *engine) {
    bool raised = pipelines_seen(engine) > ENGINE_DEFAULTS.capacity;
    if (engine->listing.remark) write_line(inventory, "# %s", engine->listing.remark);
    if (raised)
        write_line(inventory, "# It runs %d pipelines, so its capacity has been raised from %d.",
                   pipelines_seen(engine), ENGINE_DEFAULTS.capacity);
    GString *out = begin_line(inventory, "engine", engine->listing.name);
    append_labels(out, engine->listing.labels);
    append_percent_key(out, "max-cpu", engine->max_cpu, ENGINE_DEFAULTS.max_cpu);
    append_percent_key(out, "max-memory", engine->max_memory, ENGINE_DEFAULTS.max_memory);
    append_count_key(out, "max-pipelines", engine->max_pipelines, ENGINE_DEFAULTS.max_pipelines);
    if (raised) g_string_append(out, " capacity=$capacity");
    append_percent_key(out, "cpu", engine->cpu - engine->jobs_cpu, 0);
    append_percent_key(out, "memory", engine->memory, 0);
    append_count_key(out, "pipelines", engine->own_pipelines, 0);
    end_line(inventory);
}

static void write_engines(Inventory *inventory) {
    int32_t most_pipelines = 0;
    uint32_t stand_ins = 0;
    for (guint i = 0; i < inventory->engines->len; i++) {
        const ListedEngine *engine = inventory->engines->pdata[i];
        most_pipelines = MAX(most_pipelines, pipelines_seen(engine));
        stand_ins += engine->stand_in;
    }
    write_line(inventory, "\n# Engines. Here cpu and pipelines are what each reports, less its jobs' part.");
    if (stand_ins)
        write_caveat(
            inventory,
            inventory_text(inventory,
                           "no file lists %u of the engines that jobs run on, so their settings are assumed",
                           stand_ins));
    if (most_pipelines > ENGINE_DEFAULTS.capacity)
        write_line(inventory,
                   "# Assumed: a raised capacity is the most that any engine is seen to run. It may be "
                   "more.\nparam capacity=%d",
                   most_pipelines);
    for (guint i = 0; i < inventory->engines->len; i++) write_engine(inventory, inventory->engines->pdata[i]);
}

/* Enough for the widest job and for all the instances, and one to spare. */
static void write_assumed_engines(Inventory *inventory) {
    int64_t widest = 1, instances = 0;
    for (guint i = 0; i < inventory->jobs->len; i++) {
        ListedJob *job = inventory->jobs->pdata[i];
        widest = MAX(widest, job->instances);
        instances += MAX(1, job->instances);
    }

    int64_t count = MAX(widest, (instances - 1) / ENGINE_DEFAULTS.capacity + 1) + 1;
    end_line(inventory);
    write_caveat(inventory, "no file lists engines, so some are assumed, each with every job's labels");
    write_line(inventory, "param engines=%d", (int)MIN(count, MOST_ASSUMED_ENGINES));
    g_string_append_printf(inventory->import->lines, "engine %s{1..$engines}",
                           inventory->assumed_engine_prefix);
    append_labels(inventory->import->lines, inventory->labels);
    end_line(inventory);
}

/* Jobs */

static void write_source(Inventory *inventory, const ListedJob *job) {
    const ListedPipeline *pipeline = job->pipeline;
    const Origin *origin = pipeline->origin == NO_ID ? NULL : origin_at(pipeline->origin);
    bool partitioned = origin && origin->kind == SOURCE_PARTITIONED;
    int64_t consumers = (int64_t)MAX(MAX(job->instances, 1), (int32_t)job->engines.count) * job->threads;
    if (!origin)
        g_string_append(begin_line(inventory, "# Assumed: shared, as the origin", pipeline->stage),
                        " is unknown.\n");
    else if (origin->doubt)
        write_line(inventory, "# Assumed: %s; %s.", SOURCE_KIND_NAMES[origin->kind], origin->doubt);
    if (partitioned)
        write_line(inventory, "# Assumed: a partition for each consumer. No export holds the count.");
    GString *out = begin_line(inventory, "source", job->source);
    g_string_append_printf(out, " kind=%s rate=$rate", origin ? origin->name : "shared");
    if (partitioned) append_count_key(out, "partitions", (int32_t)MIN(consumers, MOST_ASSUMED_PARTITIONS), 0);
    end_line(inventory);
}

static void write_job(Inventory *inventory, const ListedJob *job) {
    end_line(inventory);
    if (job->source) write_source(inventory, job);
    if (job->listing.remark) write_line(inventory, "# %s", job->listing.remark);
    if (job->status == LISTED_UNKNOWN && !inventory->starts_exported_jobs)
        write_line(inventory, "# Assumed: inactive, as no reply gives its status.");
    GString *out = begin_line(inventory, "job", job->listing.name);
    append_labels(out, job->listing.labels);
    g_string_append_printf(out, " instances=%d failover=%s", job->instances, job->failover ? "on" : "off");
    append_count_key(out, "engine-retries", job->engine_retries, UNLIMITED);
    append_count_key(out, "global-retries", job->global_retries, UNLIMITED);
    append_percent_key(out, "cpu", job->cpu, 0);
    append_count_key(out, "threads", job->threads, JOB_DEFAULTS.threads);
    if (job->source) value_append_name(g_string_append(out, " source="), job->source);
    end_line(inventory);
}

static void write_jobs(Inventory *inventory) {
    uint32_t sources = 0, widest = 0;
    for (guint i = 0; i < inventory->jobs->len; i++) {
        ListedJob *job = inventory->jobs->pdata[i];
        sources += job->source != NULL;
        if (job->instances == AUTO_SCALE) widest = MAX(widest, job->engines.count);
    }
    write_line(inventory,
               "\n# Jobs. One's cpu is the least share per pipeline among the engines that it is on.");
    if (sources < inventory->jobs->len)
        write_line(inventory, "# A job has a source only if its export, or its pipeline's, was given.");
    if (sources > 0)
        write_line(inventory, "# Assumed: every source's rate. No export holds one.\nparam rate=100/s");
    if (widest > (uint32_t)HUB_DEFAULTS.autoscale_limit)
        write_line(inventory,
                   "# A -1 job is on %u engines, so the hub's limit has been raised.\nhub autoscale-limit=%u",
                   widest, widest);
    for (guint i = 0; i < inventory->jobs->len; i++) write_job(inventory, inventory->jobs->pdata[i]);
}

/* Time 0 */

static void write_start(Inventory *inventory, ListedJob *job) {
    GString *out = begin_line(inventory, "at 0 start", job->listing.name);
    ARRAY_FOR_EACH (engine, job->engines)
        value_append_name(g_string_append(out, engine == job->engines.at ? " on=" : ","),
                          (*engine)->listing.name);
    end_line(inventory);
}

static void write_placed_starts(Inventory *inventory, bool auto_scaling) {
    for (guint i = 0; i < inventory->jobs->len; i++) {
        ListedJob *job = inventory->jobs->pdata[i];
        if (job->engines.count && (job->instances == AUTO_SCALE) == auto_scaling) write_start(inventory, job);
    }
}

static void write_unplaced_starts(Inventory *inventory) {
    bool first = true;
    for (guint i = 0; i < inventory->jobs->len; i++) {
        ListedJob *job = inventory->jobs->pdata[i];
        bool runs =
            job->status == LISTED_UNKNOWN ? inventory->starts_exported_jobs : job->status != LISTED_INACTIVE;
        if (!runs || job->engines.count) continue;
        if (first)
            write_line(inventory,
                       "# Assumed: these run where the hub would put them, as no file says where they are.");
        first = false;
        write_start(inventory, job);
    }
}

/* Both lists are in order. */
static bool has_every_label(Texts held, Texts wanted) {
    uint32_t found = 0;
    ARRAY_FOR_EACH (label, held) found += found < wanted.count && strcmp(*label, wanted.at[found]) == 0;
    return found == wanted.count;
}

/* A -1 job would spread to a silent engine that was not yet cut when it started. */
static bool must_cut_early(const ListedEngine *engine, const GPtrArray *auto_scaling) {
    for (guint i = 0; i < auto_scaling->len && !engine->has_auto_scaling_job; i++)
        if (has_every_label(engine->listing.labels, ((const Listing *)auto_scaling->pdata[i])->labels))
            return true;
    return false;
}

/* In one step, so that nothing fails over from one silent engine to another. */
static void write_cut(Inventory *inventory, const GPtrArray *auto_scaling, bool early) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < inventory->engines->len; i++) {
        const ListedEngine *engine = inventory->engines->pdata[i];
        if (!engine->responding && must_cut_early(engine, auto_scaling) == early)
            value_append_name(g_string_append_c(names, ' '), engine->listing.name);
    }
    if (names->len) write_line(inventory, "# Not responding.\nat 0 cut%s noticed", names->str);
}

/* The -1 jobs come late, so that they find the engines as loaded as they really are. */
static void write_time_zero(Inventory *inventory) {
    g_autoptr(GPtrArray) auto_scaling = g_ptr_array_new();
    for (guint i = 0; i < inventory->jobs->len; i++) {
        ListedJob *job = inventory->jobs->pdata[i];
        if (job->instances == AUTO_SCALE && job->engines.count) g_ptr_array_add(auto_scaling, job);
    }
    write_line(inventory, "\n# Time 0 is the fleet as the files show it.");
    write_placed_starts(inventory, false);
    write_cut(inventory, auto_scaling, true);
    write_placed_starts(inventory, true);
    write_cut(inventory, auto_scaling, false);
    write_unplaced_starts(inventory);
}

/* The language's limits are the language's to check. */
static bool check_scenario(Inventory *inventory) {
    GString *lines = inventory->import->lines;
    g_auto(Problems) problems = {0};
    g_autoptr(Script) script = script_from_text("", lines->str, lines->len, &problems);
    g_autoptr(Scenario) scenario = script ? scenario_resolve(script, NULL, &problems) : NULL;
    if (scenario) return true;
    g_string_truncate(lines, 0);
    return import_fail(inventory->import, (Place){.file = inventory->last_file}, "import a part of the fleet",
                       "the scenario would not run: %s", problems.at[0].message);
}

bool inventory_write(Inventory *inventory) {
    inventory_link(inventory);
    if (inventory->engines->len + inventory->jobs->len == 0)
        return import_fail(inventory->import, (Place){.file = inventory->last_file},
                           import_last_note(inventory->import),
                           "there is no Data Collector engine, job or pipeline to import");
    write_line(inventory, "# Imported from Control Hub. What its files do not hold is marked as assumed.");
    write_if_partial(inventory, &inventory->engine_pages, "engines");
    write_if_partial(inventory, &inventory->job_pages, "jobs");
    if (inventory->assumed_engine_prefix) write_assumed_engines(inventory);
    else write_engines(inventory);
    if (inventory->jobs->len) write_jobs(inventory);
    write_time_zero(inventory);
    return check_scenario(inventory);
}
