#include "cli/regress/test_files.h"

#include "cli/regress/saved_files.h"

#include <stdlib.h>

typedef struct {
    TestFiles *found;
    GHashTable *places;  /* from a file's identity to its place in `files`, plus 1 */
    GHashTable *folders; /* the identities of those being searched, since links may form a loop */
    uint32_t met;        /* scenarios, counting repeats */
} Search;

/* The same for every spelling of a path. A link to a file stays itself, as it has a saved timeline of its
 * own. */
static char *identity_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    return g_build_filename(real_folder ? real_folder : folder, name, NULL);
}

static TestFile *find_file(const Search *search, const char *path) {
    g_autofree char *identity = identity_of(path);
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(search->places, identity));
    return place ? &search->found->files.at[place - 1] : NULL;
}

static void add_file(Search *search, const char *path, bool named) {
    search->met += !has_suffix(path, SAVED_SUFFIX);
    TestFile *known = find_file(search, path);
    if (known) {
        known->named |= named;
        return;
    }
    ARRAY_PUSH(search->found->files, (TestFile){g_strdup(path), .named = named});
    g_hash_table_insert(search->places, identity_of(path), GUINT_TO_POINTER(search->found->files.count));
}

/* A saved timeline stands for its scenario, so `test *` works. One that has lost its scenario stays itself.
 */
static void add_path(Search *search, const char *path, bool named) {
    g_autofree char *scenario = has_suffix(path, SAVED_SUFFIX) ? scenario_path_beside(path) : NULL;
    if (!scenario) add_file(search, path, named);
    else if (named) add_file(search, scenario, named);
}

static int compare_paths(const void *one, const void *other) {
    return strcmp(*(char *const *)one, *(char *const *)other);
}

/* Hidden names are passed over: .git, and editors' lock files. NULL if it has reported a failure. */
static GPtrArray *list_folder(const char *folder) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &error);
    if (!listing) {
        cli_fail(EXIT_BAD_INPUT, "%s", error->message);
        return NULL;
    }
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        if (*name != '.') g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

static bool add_folder(Search *search, const char *folder) {
    char *identity = realpath(folder, NULL);
    if (identity && !g_hash_table_add(search->folders, identity)) return true;
    g_autoptr(GPtrArray) paths = list_folder(folder);
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (!add_folder(search, path)) return false;
        } else if (has_suffix(path, SCENARIO_SUFFIX) || has_suffix(path, SAVED_SUFFIX))
            add_path(search, path, false);
    }
    return paths != NULL;
}

static bool add_argument(Search *search, const char *path) {
    if (g_str_equal(path, "-") || !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        add_path(search, path, true);
        return true;
    }
    search->met = 0;
    g_hash_table_remove_all(search->folders);
    if (!add_folder(search, path)) return false;
    if (!search->met) cli_fail(EXIT_BAD_INPUT, "there is no " SCENARIO_SUFFIX " file in the folder %s", path);
    return search->met > 0;
}

/* A pipe can be read only once, so it is left for the test itself; so is what is wrong with a file. */
static void note_includes(Search *search, const char *path) {
    g_ptr_array_add(search->found->inputs, g_strdup(path));
    g_autofree char *saved_path = saved_path_beside(path);
    g_auto(Problems) problems = {0};
    g_autoptr(Script) script =
        saved_path && !has_suffix(path, SAVED_SUFFIX) ? script_load(path, &problems) : NULL;
    if (!script) return;
    for (const char *const *included = script_files(script) + 1; *included; included++) {
        g_ptr_array_add(search->found->inputs, g_strdup(*included));
        TestFile *file = find_file(search, *included);
        if (file) file->included = true;
    }
}

bool test_files_find(TestFiles *found, char **paths) {
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    Search search = {found, places, .folders = folders};
    for (; *paths; paths++)
        if (!add_argument(&search, *paths)) return false;
    found->inputs = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOR_EACH (file, found->files) note_includes(&search, file->path);
    g_ptr_array_add(found->inputs, NULL);
    return true;
}

void test_files_clear(TestFiles *found) {
    ARRAY_FOR_EACH (file, found->files) g_free(file->path);
    ARRAY_FREE(found->files);
    g_clear_pointer(&found->inputs, g_ptr_array_unref);
}
