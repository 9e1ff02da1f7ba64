/* Gives every engine, job and source a name of its own, whatever the order of the files. */
#include "import/hub/inventory.h"

#include <string.h>

/* Names get longer until they differ. */
typedef const char *(*Namer)(Inventory *inventory, const Listing *listing, unsigned detail);
enum { MOST_DETAIL = 2 };

/* Enough of an id to tell most apart. */
static const char *short_id(Inventory *inventory, const Listing *listing) {
    g_autofree char *start = g_utf8_substring(listing->id, 0, MIN(8, g_utf8_strlen(listing->id, -1)));
    return inventory_text(inventory, "%s", g_strchomp(start));
}

static const char *engine_name(Inventory *inventory, const Listing *listing, unsigned detail) {
    const ListedEngine *engine = (const ListedEngine *)listing;
    const char *host = engine->host;
    if (!host)
        return inventory_text(inventory, "sdc-%s", detail ? listing->id : short_id(inventory, listing));
    if (detail == 0) return inventory_text(inventory, "%.*s", (int)import_short_host_length(host), host);
    return detail == 1 || engine->port < 0 ? host : inventory_text(inventory, "%s:%d", host, engine->port);
}

static const char *job_name(Inventory *inventory, const Listing *listing, unsigned detail) {
    if (detail == 0) return listing->name;
    return detail == 1 ? inventory_text(inventory, "%s (%s)", listing->name, short_id(inventory, listing))
                       : listing->name;
}

/* `taken` maps each name to the last number that was put after it. */
static const char *claim(Inventory *inventory, GHashTable *taken, const char *wanted) {
    const char *name = wanted;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(taken, wanted));
    while (g_hash_table_contains(taken, name)) name = inventory_text(inventory, "%s (%u)", wanted, ++number);
    g_hash_table_insert(taken, (char *)name, GUINT_TO_POINTER(1));
    if (name != wanted) g_hash_table_insert(taken, (char *)wanted, GUINT_TO_POINTER(number));
    return name;
}

static int compare_listings(const void *first, const void *second) {
    const Listing *a = *(Listing *const *)first, *b = *(Listing *const *)second;
    int order = import_compare_names(a->name, b->name);
    return order ? order : strcmp(a->id, b->id);
}

/* Names those whose form at this detail is theirs alone, and leaves the others in `unnamed`. */
static void name_the_unique(Inventory *inventory, GPtrArray *unnamed, Namer namer, unsigned detail,
                            GHashTable *taken) {
    g_autoptr(GHashTable) is_shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < unnamed->len; i++) {
        const char *name = namer(inventory, unnamed->pdata[i], detail);
        g_hash_table_insert(is_shared, (char *)name, GINT_TO_POINTER(g_hash_table_contains(is_shared, name)));
    }
    guint left = 0;
    for (guint i = 0; i < unnamed->len; i++) {
        Listing *listing = unnamed->pdata[i];
        const char *name = namer(inventory, listing, detail);
        bool is_unique = !g_hash_table_lookup(is_shared, name) && !g_hash_table_contains(taken, name);
        if (is_unique || detail == MOST_DETAIL) listing->name = claim(inventory, taken, name);
        else unnamed->pdata[left++] = listing;
    }
    g_ptr_array_set_size(unnamed, (gint)left);
}

static void name_all(Inventory *inventory, GPtrArray *all, Namer namer, GHashTable *taken) {
    g_ptr_array_sort(all, compare_listings);
    g_autoptr(GPtrArray) unnamed = g_ptr_array_new();
    g_ptr_array_extend(unnamed, all, NULL, NULL);
    for (unsigned detail = 0; detail <= MOST_DETAIL; detail++)
        name_the_unique(inventory, unnamed, namer, detail, taken);
    g_ptr_array_sort(all, compare_listings);
}

/* One that no job's name begins with, so that the range may be of any length. */
static const char *free_prefix(Inventory *inventory) {
    const char *prefix = "sdc-";
    for (guint i = 0; i < inventory->jobs->len;) {
        bool clashes = g_str_has_prefix(((Listing *)inventory->jobs->pdata[i])->name, prefix);
        if (clashes) prefix = inventory_text(inventory, "assumed-%s", prefix);
        i = clashes ? 0 : i + 1;
    }
    return prefix;
}

void inventory_name(Inventory *inventory) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    name_all(inventory, inventory->engines, engine_name, taken);
    name_all(inventory, inventory->jobs, job_name, taken);
    for (guint i = 0; i < inventory->jobs->len; i++) {
        ListedJob *job = inventory->jobs->pdata[i];
        if (job->pipeline)
            job->source = claim(inventory, taken, inventory_text(inventory, "%s origin", job->listing.name));
    }
    if (inventory->engines->len == 0) inventory->assumed_engine_prefix = free_prefix(inventory);
}
