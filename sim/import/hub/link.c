/* Joins jobs to their pipelines and engines, and parts each engine's totals between it and its jobs. */
#include "import/hub/inventory.h"

#include <math.h>

static void adopt_pipeline(Inventory *inventory, ListedJob *job, GHashTable *adopted) {
    if (!job->pipeline) job->pipeline = g_hash_table_lookup(inventory->pipeline_by_id, job->pipeline_id);
    if (!job->pipeline) return;
    if (!job->listing.skipped) job->listing.skipped = job->pipeline->skipped;
    if (!job->listing.skipped) g_hash_table_add(adopted, (char *)job->pipeline->id);
}

static void add_pipeline_job(Inventory *inventory, const ListedPipeline *pipeline) {
    ListedJob *job = g_new0(ListedJob, 1);
    g_ptr_array_add(inventory->jobs, job);
    job->listing.id = pipeline->id;
    job->listing.name = pipeline->title;
    job->listing.skipped = pipeline->skipped;
    job->listing.remark = "Assumed: one instance on any engine, as this is a pipeline that no job runs.";
    job->pipeline = pipeline;
    job->status = LISTED_PIPELINE;
    job->instances = 1;
    job->engine_retries = job->global_retries = UNLIMITED;
}

static void link_pipelines(Inventory *inventory) {
    g_autoptr(GHashTable) adopted = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < inventory->jobs->len; i++)
        adopt_pipeline(inventory, inventory->jobs->pdata[i], adopted);
    for (guint i = 0; i < inventory->pipelines->len; i++) {
        const ListedPipeline *pipeline = inventory->pipelines->pdata[i];
        if (pipeline->standalone && g_hash_table_add(adopted, (char *)pipeline->id))
            add_pipeline_job(inventory, g_hash_table_lookup(inventory->pipeline_by_id, pipeline->id));
    }
}

static void skip_if_on_skipped_engine(Inventory *inventory, ListedJob *job) {
    ARRAY_FOR_EACH (id, job->engine_ids) {
        const Listing *engine = g_hash_table_lookup(inventory->engine_by_id, *id);
        if (engine && engine->skipped && !job->listing.skipped)
            job->listing.skipped = inventory_text(inventory, "it runs on %s, which is skipped", engine->name);
    }
}

/* Skipped records move to the end of the array, and are freed with that. */
static void drop_skipped(Inventory *inventory, GPtrArray *all, GHashTable *by_id, const char *kind) {
    guint kept = 0;
    for (guint i = 0; i < all->len; i++) {
        Listing *listing = all->pdata[i];
        if (listing->skipped) {
            import_note(inventory->import, (Place){0}, "skipped %s \"%s\": %s", kind, listing->name,
                        listing->skipped);
            g_hash_table_remove(by_id, listing->id);
        } else {
            all->pdata[i] = all->pdata[kept];
            all->pdata[kept++] = listing;
        }
    }
    g_ptr_array_set_size(all, (gint)kept);
}

static void make_stand_in(ListedEngine *engine) {
    engine->stand_in = engine->responding = true;
    engine->listing.name = engine->listing.id;
    engine->listing.remark = "Assumed: jobs run here, but no file lists this engine; it has their labels.";
    engine->cpu = engine->memory = engine->pipelines = NOT_REPORTED;
    engine->max_cpu = engine->max_memory = engine->max_pipelines = NOT_REPORTED;
}

static void place(Inventory *inventory, ListedJob *job) {
    ARRAY_FOR_EACH (id, job->engine_ids) {
        ListedEngine *engine = inventory_engine(inventory, *id);
        if (!engine->listing.name) make_stand_in(engine);
        if (engine->stand_in)
            ARRAY_FOR_EACH (label, job->listing.labels) ARRAY_PUSH(engine->listing.labels, *label);
        engine->placed++;
        engine->has_auto_scaling_job |= job->instances == AUTO_SCALE;
        ARRAY_PUSH(job->engines, engine);
    }
}

/* The hub keeps some settings that its own rules, and so the language, do not allow. */
static void make_legal(Inventory *inventory, ListedJob *job) {
    Listing *listing = &job->listing;
    int32_t least = MAX(1, (int32_t)job->engines.count);
    if (job->instances != AUTO_SCALE && job->instances < least) {
        listing_remark(inventory, listing, "Assumed: instances=%d, though the hub says %d.", least,
                       job->instances);
        job->instances = least;
    }
    if (job->instances == AUTO_SCALE && job->failover) {
        listing_remark(inventory, listing, "Assumed: no failover, which cannot go with -1 instances.");
        job->failover = false;
    }
    if (job->engine_retries == 0) {
        listing_remark(inventory, listing, "Assumed: engine-retries=1, the least, though the hub says 0.");
        job->engine_retries = 1;
    }
    job->threads = job->pipeline ? listed_job_threads(job) : 1;
    if (job->threads == 0) {
        listing_remark(inventory, listing, "Assumed: one thread, as an expression gives their number.");
        job->threads = 1;
    }
}

/* The least share per pipeline among its engines, so that no engine is left with less than nothing. */
static void take_cpu_share(ListedJob *job) {
    Percent least = INT32_MAX;
    ARRAY_FOR_EACH (engine, job->engines)
        if ((*engine)->cpu >= 0)
            least = MIN(least, (*engine)->cpu / MAX((*engine)->pipelines, (*engine)->placed));
    job->cpu = least == INT32_MAX ? 0 : least;
    ARRAY_FOR_EACH (engine, job->engines) (*engine)->jobs_cpu += job->cpu;
}

/* Jobs that are only assumed to run are in the engines' totals somewhere: take them from each in proportion.
 */
static void count_own_pipelines(Inventory *inventory) {
    double unexplained = 0, assumed = 0;
    for (guint i = 0; i < inventory->engines->len; i++) {
        ListedEngine *engine = inventory->engines->pdata[i];
        engine->own_pipelines = MAX(0, engine->pipelines - engine->placed);
        unexplained += engine->own_pipelines;
    }
    for (guint i = 0; i < inventory->jobs->len && inventory->starts_exported_jobs; i++) {
        const ListedJob *job = inventory->jobs->pdata[i];
        if (job->status == LISTED_UNKNOWN) assumed += MAX(1, job->instances);
    }
    for (guint i = 0; i < inventory->engines->len && assumed > 0; i++) {
        ListedEngine *engine = inventory->engines->pdata[i];
        if (engine->own_pipelines == 0) continue;
        double taken = fmin(engine->own_pipelines, round(assumed * engine->own_pipelines / unexplained));
        unexplained -= engine->own_pipelines;
        assumed -= taken;
        engine->own_pipelines -= (int32_t)taken;
    }
}

static void gather_labels(const GPtrArray *listings, Texts *labels) {
    for (guint i = 0; i < listings->len; i++)
        ARRAY_FOR_EACH (label, ((Listing *)listings->pdata[i])->labels) ARRAY_PUSH(*labels, *label);
}

/* The hub compares labels exactly, and so do we; but a near miss is worth a word. */
static void list_labels(Inventory *inventory) {
    Texts *labels = &inventory->labels;
    gather_labels(inventory->engines, labels);
    gather_labels(inventory->jobs, labels);
    texts_sort_unique(labels);
    import_note_lookalikes(inventory->import, "labels", labels->at, labels->count);
}

void inventory_link(Inventory *inventory) {
    GPtrArray *jobs = inventory->jobs, *engines = inventory->engines;
    inventory->starts_exported_jobs = true;
    for (guint i = 0; i < jobs->len; i++) {
        ListedJob *job = jobs->pdata[i];
        if (job->status != LISTED_UNKNOWN) inventory->starts_exported_jobs = false;
        skip_if_on_skipped_engine(inventory, job);
    }
    link_pipelines(inventory);
    drop_skipped(inventory, engines, inventory->engine_by_id, "engine");
    drop_skipped(inventory, jobs, inventory->job_by_id, "job");
    for (guint i = 0; i < jobs->len; i++) {
        place(inventory, jobs->pdata[i]);
        make_legal(inventory, jobs->pdata[i]);
    }
    for (guint i = 0; i < jobs->len; i++) take_cpu_share(jobs->pdata[i]);
    for (guint i = 0; i < engines->len; i++) texts_sort_unique(&((Listing *)engines->pdata[i])->labels);
    list_labels(inventory);
    inventory_name(inventory);
    count_own_pipelines(inventory);
}
