#include "import/hub/inventory.h"

#include <stdlib.h>
#include <string.h>

static void engine_free(void *item) {
    ListedEngine *engine = item;
    ARRAY_FREE(engine->listing.labels);
    g_free(engine);
}

static void job_free(void *item) {
    ListedJob *job = item;
    ARRAY_FREE(job->listing.labels);
    ARRAY_FREE(job->engine_ids);
    ARRAY_FREE(job->engines);
    json_decref(job->parameters);
    g_free(job);
}

Inventory *inventory_new(Import *import) {
    Inventory *inventory = g_new(Inventory, 1);
    *inventory = (Inventory){
        .import = import,
        .texts = g_string_chunk_new(4096),
        .engines = g_ptr_array_new_with_free_func(engine_free),
        .jobs = g_ptr_array_new_with_free_func(job_free),
        .pipelines = g_ptr_array_new_with_free_func(g_free),
        .engine_by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .job_by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .pipeline_by_id = g_hash_table_new(g_str_hash, g_str_equal),
    };
    return inventory;
}

void inventory_free(Inventory *inventory) {
    g_hash_table_unref(inventory->engine_by_id);
    g_hash_table_unref(inventory->job_by_id);
    g_hash_table_unref(inventory->pipeline_by_id);
    g_ptr_array_unref(inventory->engines);
    g_ptr_array_unref(inventory->jobs);
    g_ptr_array_unref(inventory->pipelines);
    ARRAY_FREE(inventory->labels);
    g_string_chunk_free(inventory->texts);
    g_free(inventory);
}

const char *inventory_text(Inventory *inventory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(inventory->texts, text);
}

const char *inventory_string(Inventory *inventory, const json_t *string) {
    if (!json_is_string(string)) return "";
    g_autofree char *text = g_utf8_make_valid(json_string_value(string), (gssize)json_string_length(string));
    return g_string_chunk_insert_const(inventory->texts, text);
}

static void *find_or_add(GHashTable *by_id, GPtrArray *all, const char *id, size_t size) {
    Listing *listing = g_hash_table_lookup(by_id, id);
    if (listing) return listing;
    listing = g_malloc0(size);
    listing->id = id;
    g_ptr_array_add(all, listing);
    g_hash_table_insert(by_id, (char *)id, listing);
    return listing;
}

ListedEngine *inventory_engine(Inventory *inventory, const char *id) {
    return find_or_add(inventory->engine_by_id, inventory->engines, id, sizeof(ListedEngine));
}

ListedJob *inventory_job(Inventory *inventory, const char *id) {
    return find_or_add(inventory->job_by_id, inventory->jobs, id, sizeof(ListedJob));
}

void listing_remark(Inventory *inventory, Listing *listing, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *remark = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    listing->remark = listing->remark ? inventory_text(inventory, "%s %s", listing->remark, remark)
                                      : inventory_text(inventory, "%s", remark);
}

static int compare_texts(const void *first, const void *second) {
    return import_compare_names(*(const char *const *)first, *(const char *const *)second);
}

void texts_sort_unique(Texts *texts) {
    if (texts->count < 2) return;
    qsort(texts->at, texts->count, sizeof *texts->at, compare_texts);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < texts->count; i++)
        if (strcmp(texts->at[i], texts->at[kept - 1]) != 0) texts->at[kept++] = texts->at[i];
    texts->count = kept;
}
