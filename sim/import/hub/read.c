/* Control Hub's exports and API replies. A record's kind is told by its keys, never by its file's name. */
#include "import/hub/fields.h"
#include "import/json.h"

#include <math.h>
#include <string.h>

/* Why a job or engine is not for Data Collector, or NULL. Old hubs have only `edge`. */
static const char *other_type(Fields *fields) {
    const char *type = field_keyword(fields, "executorType");
    if (field_switch(fields, "edge", false)) type = "EDGE";
    if (!*type || strcmp(type, "COLLECTOR") == 0) return NULL;
    return inventory_text(fields->inventory, "its type is %s, and only Data Collector is simulated", type);
}

static const char *required_text(Fields *fields, const char *key) {
    const char *text = field_text(fields, key);
    if (!*text && !fields->failed) field_fail(fields, key, "is missing");
    return text;
}

static void remark_if_missing(Fields *fields, Listing *listing, const char *key, const char *assumption) {
    if (!field_is_given(fields, key))
        listing_remark(fields->inventory, listing, "Assumed: %s, as it has no `%s`.", assumption, key);
}

static void listing_reset(Listing *listing, const char *name) {
    listing->name = name;
    listing->remark = NULL;
    listing->labels.count = 0;
}

/* Engines */

static Percent as_percent(Fields *fields, const char *key, double percent) {
    enum { MOST_PLAUSIBLE_PERCENT = 10000 };
    if (percent > MOST_PLAUSIBLE_PERCENT) field_fail(fields, key, "is too large for a percentage");
    return percent < 0 || fields->failed ? NOT_REPORTED : (Percent)lround(percent * ONE_PERCENT);
}

static Percent field_percent(Fields *fields, const char *key) {
    return as_percent(fields, key, field_reading(fields, key));
}

static Percent read_memory(Fields *fields) {
    double used = field_reading(fields, "usedMemory"), total = field_reading(fields, "totalMemory");
    double fraction = field_reading(fields, "memoryUsedPercentage"); /* a fraction, despite its name */
    if ((fraction < 0 || fraction > 1) && used >= 0 && total > 0) fraction = used / total;
    else if (fraction > 1)
        field_fail(fields, "memoryUsedPercentage", "is over 1, but the hub gives a fraction there");
    return as_percent(fields, "memoryUsedPercentage", fraction * 100);
}

/* Only the host and port are kept: a URL may hold a password. */
static void read_address(Fields *fields, ListedEngine *engine) {
    g_autofree char *url = g_strstrip(g_strdup(field_text(fields, "httpUrl")));
    g_autofree char *whole = g_strconcat(strstr(url, "://") ? "" : "http://", url, NULL);
    g_autofree char *host = NULL;
    bool valid = g_uri_split_network(whole, G_URI_FLAGS_ENCODED, NULL, &host, &engine->port, NULL) && *host;
    engine->host = valid ? inventory_text(fields->inventory, "%s", host) : NULL;
    if (!valid) listing_remark(fields->inventory, &engine->listing, "Named by its id: it has no usable URL.");
}

static bool read_engine(Inventory *inventory, const json_t *object, Place place) {
    Fields fields = {inventory, place, object, "engine", "", false};
    fields.name = required_text(&fields, "id");
    if (fields.failed) return false;
    ListedEngine *engine = inventory_engine(inventory, fields.name);
    Listing *listing = &engine->listing;
    if (listing->name)
        import_note(inventory->import, place, "engine %s is listed again; this one is used", fields.name);
    else inventory->engine_pages.given++;
    listing_reset(listing, fields.name);
    read_address(&fields, engine);
    if (engine->host) fields.name = listing->name = engine->host;
    listing->skipped = other_type(&fields);
    field_append_texts(&fields, "labels", &listing->labels);
    field_append_texts(&fields, "reportedLabels", &listing->labels);
    engine->responding = field_switch(&fields, "responding", true);
    engine->max_cpu = field_percent(&fields, "maxCpuLoad");
    engine->max_memory = field_percent(&fields, "maxMemoryUsed");
    engine->max_pipelines = field_count(&fields, "maxPipelinesRunning", NOT_REPORTED);
    engine->cpu = field_percent(&fields, "cpuLoad");
    engine->memory = read_memory(&fields);
    engine->pipelines = field_count(&fields, "pipelinesCount", NOT_REPORTED);
    remark_if_missing(&fields, listing, "responding", "responding");
    remark_if_missing(&fields, listing, "pipelinesCount", "no pipelines of its own");
    if (engine->cpu < 0) listing_remark(inventory, listing, "Assumed: no CPU use, as it reports none.");
    if (engine->memory < 0) listing_remark(inventory, listing, "Assumed: no memory use, as it reports none.");
    if (engine->max_cpu < 0 || engine->max_memory < 0 || engine->max_pipelines < 0)
        listing_remark(inventory, listing, "Assumed: the default for each threshold that it does not give.");
    return !fields.failed;
}

/* Jobs */

static void read_status(Fields *fields, ListedJob *job) {
    static const char *const active[] = {"ACTIVE", "ACTIVATING", NULL};
    static const char *const inactive[] = {"INACTIVE", "DEACTIVATING", "ACTIVATION_ERROR", "INACTIVE_ERROR",
                                           NULL};
    job->status = LISTED_INACTIVE;
    job->engine_ids.count = 0;
    if (!field_is_given(fields, "currentJobStatus")) return;
    Fields inner = *fields;
    inner.object = json_object_get(fields->object, "currentJobStatus");
    const char *status = *required_text(&inner, "status") ? field_keyword(&inner, "status") : "";
    if (g_strv_contains(active, status)) {
        job->status = LISTED_ACTIVE;
        field_append_texts(&inner, "sdcIds", &job->engine_ids);
    } else if (!g_strv_contains(inactive, status) && !inner.failed) {
        field_fail(&inner, "status",
                   inventory_text(fields->inventory, "is \"%s\", which no hub is known to give", status));
    }
    if (strcmp(status, "ACTIVE") != 0)
        listing_remark(fields->inventory, &job->listing, "The hub has it as %s.", status);
    else if (strcmp(field_keyword(&inner, "color"), "RED") == 0)
        listing_remark(fields->inventory, &job->listing, "The hub shows it red, which is not reproduced.");
    fields->failed = inner.failed;
}

static void read_job_settings(Fields *fields, ListedJob *job) {
    Listing *listing = &job->listing;
    listing_reset(listing, fields->name);
    listing->skipped = other_type(fields);
    if (field_switch(fields, "jobTemplate", false)) listing->skipped = "it is a template";
    if (field_switch(fields, "jobDeleted", false)) listing->skipped = "it is deleted";
    field_append_texts(fields, "labels", &listing->labels);
    job->pipeline_id = field_text(fields, "pipelineId");
    job->instances = field_count(fields, "numInstances", 1);
    job->failover = field_switch(fields, "migrateOffsets", false);
    job->engine_retries = field_count(fields, "maxRetriesForFailedJob", UNLIMITED);
    job->global_retries = field_count(fields, "globalMaxRetries", UNLIMITED);
    json_decref(job->parameters);
    job->parameters = json_incref(json_object_get(fields->object, "runtimeParameters"));
    remark_if_missing(fields, listing, "labels", "any engine will do");
    remark_if_missing(fields, listing, "numInstances", "one instance");
    remark_if_missing(fields, listing, "migrateOffsets", "no failover");
}

/* NULL if it added a problem. An API reply is today's word, so no export overrides it. */
static ListedJob *read_job(Inventory *inventory, const json_t *object, Place place, bool exported) {
    Fields fields = {inventory, place, object, "job", "", false};
    fields.name = field_text(&fields, "name");
    const char *id = required_text(&fields, "id");
    bool is_named = *fields.name;
    if (!is_named) fields.name = id;
    if (fields.failed) return NULL;
    ListedJob *job = inventory_job(inventory, id);
    bool has_status = !exported && json_object_get(object, "currentJobStatus");
    if (!exported && !job->in_reply) inventory->job_pages.given++;
    if (!exported && job->in_reply)
        import_note(inventory->import, place, "job \"%s\" is listed again; this one is used", fields.name);
    if (exported && job->in_reply) return job;
    job->in_reply = !exported;
    job->status = LISTED_UNKNOWN;
    job->engine_ids.count = 0;
    read_job_settings(&fields, job);
    if (!is_named) listing_remark(inventory, &job->listing, "Named by its id: it has no name.");
    if (has_status && !fields.failed) read_status(&fields, job);
    return fields.failed ? NULL : job;
}

static bool read_job_export(Inventory *inventory, const json_t *export, Place place) {
    ListedJob *job = read_job(inventory, json_object_get(export, "minimalJobJson"), place, true);
    if (!job) return false;
    const json_t *text = json_object_get(json_object_get(export, "commitPipelineJson"), "pipelineDefinition");
    if (!text || json_is_null(text)) return true;
    g_autoptr(json_t) definition = json_embedded(text);
    if (!json_is_object(definition))
        return import_fail(inventory->import, place, "export the job again",
                           "job \"%s\": `pipelineDefinition` does not hold a pipeline in valid JSON",
                           job->listing.name);
    job->pipeline = inventory_add_pipeline(inventory, definition, job->pipeline_id);
    return true;
}

/* Containers */

static bool has(const json_t *object, const char *key) {
    return json_object_get(object, key) != NULL;
}

static bool is_engine(const json_t *record) {
    return has(record, "httpUrl") || has(record, "reportedLabels");
}

static bool is_job(const json_t *record) {
    return has(record, "numInstances") || has(record, "migrateOffsets") || has(record, "currentJobStatus");
}

static bool read_record(void *context, json_t *record, Place place);

static bool read_records(Inventory *inventory, const json_t *list, Place place) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_record(inventory, json_array_get(list, i), place)) return false;
    return true;
}

static bool read_page(Inventory *inventory, const json_t *page, Place place) {
    const json_t *rows = json_object_get(page, "data");
    double total;
    if (!json_as_number(json_object_get(page, "totalCount"), &total)) total = 0;
    Paging *paging = is_engine(json_array_get(rows, 0)) ? &inventory->engine_pages : &inventory->job_pages;
    if (json_array_size(rows) > 0) paging->total = fmax(paging->total, total);
    else if (total > 0)
        import_note(inventory->import, place, "this page is partial: it has none of the list's %.0f rows",
                    total);
    return read_records(inventory, rows, place);
}

static bool read_pipeline(Inventory *inventory, const json_t *definition, Place place) {
    if (!json_is_array(json_object_get(definition, "stages")))
        return import_fail(inventory->import, place, NULL, "this pipeline has no list of `stages`");
    inventory_add_pipeline(inventory, definition, "")->standalone = true;
    return true;
}

static bool read_record(void *context, json_t *record, Place place) {
    Inventory *inventory = context;
    if (has(record, "minimalJobJson")) return read_job_export(inventory, record, place);
    if (json_is_array(json_object_get(record, "jobJsonList")))
        return read_records(inventory, json_object_get(record, "jobJsonList"), place);
    if (has(record, "pipelineConfig"))
        return read_pipeline(inventory, json_object_get(record, "pipelineConfig"), place);
    if (has(record, "stages")) return read_pipeline(inventory, record, place);
    if (is_engine(record)) return read_engine(inventory, record, place);
    if (is_job(record)) return read_job(inventory, record, place, false) != NULL;
    if (json_is_array(json_object_get(record, "data"))) return read_page(inventory, record, place);
    if (json_is_array(record)) return read_records(inventory, record, place);
    if (has(record, "pipelineFragmentConfig")) {
        import_note(inventory->import, place, "skipped: it is a fragment, not a whole pipeline");
        return true;
    }
    return import_fail(inventory->import, place,
                       "if it is the hub's reply, read it: it may be an error message",
                       "this JSON is not a job, topology or pipeline export, nor a list of jobs or engines");
}

static bool read_json(void *context, const Input *input) {
    Inventory *inventory = context;
    if (g_str_has_suffix(input->name, "connections_metadata.json"))
        return true; /* part of an export, of no use */
    g_autoptr(GString) text = input_text(inventory->import, input);
    /* Stage definitions hold integers of more than 64 bits. */
    return text && json_each_record(inventory->import, input->name, text, JSON_DECODE_INT_AS_REAL,
                                    read_record, inventory);
}

bool inventory_read(Inventory *inventory, const Input *input) {
    inventory->last_file = inventory_text(inventory, "%s", input->name);
    if (input_is_zip(input)) return input_each_json_entry(inventory->import, input, read_json, inventory);
    return read_json(inventory, input);
}
