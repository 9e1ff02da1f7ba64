/* What a pipeline says of its origin. Stage settings hold secrets: only the number of threads is read. */
#include "import/hub/fields.h"
#include "import/json.h"
#include "scenario/origins.h"

#include <math.h>
#include <string.h>

enum { MOST_PLAUSIBLE_THREADS = 10000 };

/* The `value` of the item of a list whose `key` is `name`. */
static const json_t *listed_value(const json_t *list, const char *key, const char *name) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(json_text(json_array_get(list, i), key), name) == 0)
            return json_object_get(json_array_get(list, i), "value");
    return NULL;
}

static const json_t *setting(const json_t *owner, const char *name) {
    return listed_value(json_object_get(owner, "configuration"), "name", name);
}

static const json_t *first_stage(const json_t *definition) {
    return json_array_get(json_object_get(definition, "stages"), 0);
}

/* The first stage, or the one that it stands for within a fragment. */
static const json_t *origin_stage(const json_t *definition) {
    const json_t *stage = first_stage(definition);
    if (!g_str_has_suffix(json_text(stage, "stageName"), "_fragment_FragmentSource")) return stage;
    const char *wanted = json_string_value(setting(stage, "conf.fragmentInstanceId"));
    const json_t *fragments = json_object_get(definition, "fragments");
    for (size_t i = 0; i < json_array_size(fragments); i++) {
        const json_t *fragment = json_array_get(fragments, i);
        bool takes_input = json_array_size(json_object_get(first_stage(fragment), "inputLanes")) > 0;
        const char *id = json_text(fragment, "fragmentInstanceId");
        if (wanted && *id ? strcmp(id, wanted) == 0 : !takes_input) return origin_stage(fragment);
    }
    return stage;
}

static int32_t as_threads(const json_t *value) {
    double number;
    bool plausible = json_as_number(value, &number) && number >= 1 && number <= MOST_PLAUSIBLE_THREADS;
    return plausible && number == floor(number) ? (int32_t)number : 0;
}

static void read_threads(Inventory *inventory, const json_t *definition, const json_t *stage,
                         ListedPipeline *pipeline) {
    const json_t *value = setting(stage, "conf.numberOfThreads");
    const char *text = json_string_value(value);
    if (text && g_str_has_prefix(text, "${") && g_str_has_suffix(text, "}")) {
        pipeline->threads_parameter = inventory_text(inventory, "%.*s", (int)strlen(text) - 3, text + 2);
        pipeline->threads =
            as_threads(listed_value(setting(definition, "constants"), "key", pipeline->threads_parameter));
    } else {
        pipeline->threads = value ? as_threads(value) : 1;
    }
}

int32_t listed_job_threads(const ListedJob *job) {
    const char *parameter = job->pipeline->threads_parameter;
    g_autoptr(json_t) parameters = parameter ? json_embedded(job->parameters) : NULL;
    const json_t *value = json_object_get(parameters, parameter);
    return value ? as_threads(value) : job->pipeline->threads;
}

static bool is_for_another_engine(const json_t *definition) {
    static const char *const modes[] = {"BATCH", "STREAMING", "EDGE", "SNOWPARK", NULL};
    const char *mode = json_string_value(setting(definition, "executionMode"));
    return mode && g_strv_contains(modes, mode);
}

/* The first of two members that holds text, cut to the length of a name. */
static const char *either_text(Inventory *inventory, const json_t *first, const json_t *second) {
    const char *text = inventory_string(inventory, json_string_length(first) ? first : second);
    const char *end = text + strnlen(text, MAX_IMPORTED_NAME_BYTES);
    g_utf8_validate(text, end - text, &end);
    return inventory_text(inventory, "%.*s", (int)(end - text), text);
}

ListedPipeline *inventory_add_pipeline(Inventory *inventory, const json_t *definition, const char *id) {
    const json_t *metadata = json_object_get(definition, "metadata"), *stage = origin_stage(definition);
    const json_t *own_id = json_object_get(definition, "pipelineId");
    ListedPipeline *pipeline = g_new(ListedPipeline, 1);
    *pipeline = (ListedPipeline){
        .id = *id ? id : either_text(inventory, json_object_get(metadata, "dpm.pipeline.id"), own_id),
        .title = either_text(inventory, json_object_get(definition, "title"), own_id),
        .stage = either_text(inventory, json_object_get(stage, "stageName"), NULL),
        .skipped = is_for_another_engine(definition) ? "it is not for Data Collector" : NULL,
        .threads = 1,
    };
    if (!*pipeline->title) pipeline->title = "pipeline";
    if (!*pipeline->id) pipeline->id = inventory_text(inventory, "%s %s", pipeline->title, pipeline->stage);
    json_as_number(json_object_get(metadata, "dpm.pipeline.version"), &pipeline->version);
    pipeline->origin = origin_of_stage(pipeline->stage);
    if (pipeline->origin != NO_ID && origin_at(pipeline->origin)->kind == SOURCE_PARTITIONED)
        read_threads(inventory, definition, stage, pipeline);

    g_ptr_array_add(inventory->pipelines, pipeline);
    const ListedPipeline *other = g_hash_table_lookup(inventory->pipeline_by_id, pipeline->id);
    if (!other || other->version < pipeline->version)
        g_hash_table_insert(inventory->pipeline_by_id, (char *)pipeline->id, pipeline);
    return pipeline;
}
