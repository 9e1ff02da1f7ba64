/* `import hub`: the engines, jobs and pipelines that Control Hub's files tell of, and their scenario.
 *
 * read.c and pipeline.c fill the inventory, link.c and names.c join it up, and write.c prints it. */
#pragma once

#include "import/input.h"
#include "model/settings.h"

#include <jansson.h>

typedef ARRAY(const char *) Texts;

enum { NOT_REPORTED = -1 }; /* as a reading or a threshold */

/* What engines and jobs have in common. Texts belong to the inventory. */
typedef struct {
    const char *id;
    const char *name;    /* the hub's at first; in the end the scenario's */
    Texts labels;        /* in order, each once */
    const char *remark;  /* for a comment above its line, or NULL */
    const char *skipped; /* why it is left out, or NULL */
} Listing;

typedef struct {
    Listing listing;
    const char *host;
    int port; /* or -1 */
    bool responding;
    bool stand_in; /* known only from the jobs on it */
    Percent max_cpu, max_memory, cpu, memory;
    int32_t max_pipelines, pipelines;
    /* Set by linking. */
    int32_t placed;   /* instances of the imported jobs */
    int64_t jobs_cpu; /* their part of `cpu` */
    int32_t own_pipelines;
    bool has_auto_scaling_job;
} ListedEngine;

typedef struct {
    const char *id, *title;
    const char *stage; /* the origin's stage name; "" if there is none */
    uint32_t origin;   /* its row in the table of origins, or NO_ID */
    double version;
    int32_t threads;               /* of a partitioned origin; 0 if they cannot be told */
    const char *threads_parameter; /* through which a job may override them, or NULL */
    const char *skipped;
    bool standalone; /* exported by itself, so it becomes a job if none runs it */
} ListedPipeline;

typedef enum {
    LISTED_UNKNOWN, /* exports hold no status */
    LISTED_INACTIVE,
    LISTED_ACTIVE,
    LISTED_PIPELINE, /* made from a standalone pipeline */
} ListedStatus;

typedef struct {
    Listing listing;
    const char *pipeline_id;
    const ListedPipeline *pipeline; /* or NULL */
    json_t *parameters;             /* its runtime parameters, as a JSON string; or NULL */
    bool in_reply;                  /* of the API, and not only in an export */
    ListedStatus status;
    Texts engine_ids;
    int32_t instances, engine_retries, global_retries;
    bool failover;
    /* Set by linking. */
    ARRAY(ListedEngine *) engines;
    const char *source;
    Percent cpu;
    int32_t threads;
} ListedJob;

/* How much of a paged list was given. */
typedef struct {
    double total; /* the highest `totalCount` */
    uint32_t given;
} Paging;

typedef struct {
    Import *import;
    GStringChunk *texts;
    GPtrArray *engines, *jobs, *pipelines;
    GHashTable *engine_by_id, *job_by_id, *pipeline_by_id;
    Paging engine_pages, job_pages;
    const char *last_file;
    /* Set by linking. */
    Texts labels;                      /* of every engine and job */
    bool starts_exported_jobs;         /* no file tells which jobs are active */
    const char *assumed_engine_prefix; /* of the engines that stand in when there are none; or NULL */
} Inventory;

Inventory *inventory_new(Import *import);
void inventory_free(Inventory *inventory);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inventory, inventory_free)

/* Takes in one file of any kind. False if it added a problem. */
bool inventory_read(Inventory *inventory, const Input *input);

/* Prints the scenario, once every file is read. False if it added a problem. */
bool inventory_write(Inventory *inventory);

/* The rest is for this folder alone. */

const char *inventory_text(Inventory *inventory, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *inventory_string(Inventory *inventory,
                             const json_t *string); /* with any NUL replaced; "" if no string */

/* Each gives the record of that id, which it makes if there is none. */
ListedEngine *inventory_engine(Inventory *inventory, const char *id);
ListedJob *inventory_job(Inventory *inventory, const char *id);

void listing_remark(Inventory *inventory, Listing *listing, const char *format, ...) G_GNUC_PRINTF(3, 4);
void texts_sort_unique(Texts *texts);

/* `definition` is a `pipelineConfig`. `id` is "" if only the definition can tell. */
ListedPipeline *inventory_add_pipeline(Inventory *inventory, const json_t *definition, const char *id);

/* The consumers in each instance of a job with a pipeline; 0 if they cannot be told. */
int32_t listed_job_threads(const ListedJob *job);

void inventory_link(Inventory *inventory);
void inventory_name(Inventory *inventory);
