#include "cli/regress/saved_files.h"

#include <errno.h>
#include <stdio.h>

bool has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path), suffix_length = strlen(suffix);
    return length >= suffix_length && g_ascii_strcasecmp(path + length - suffix_length, suffix) == 0;
}

bool is_users_file(const char *path) {
    return has_suffix(path, SCENARIO_SUFFIX) || has_suffix(path, SAVED_SUFFIX);
}

char *saved_path_beside(const char *scenario_path) {
    bool is_stream = g_str_equal(scenario_path, "-") || g_str_equal(scenario_path, "/dev/stdin");
    if (is_stream || !g_file_test(scenario_path, G_FILE_TEST_IS_REGULAR)) return NULL;
    size_t length =
        strlen(scenario_path) - (has_suffix(scenario_path, SCENARIO_SUFFIX) ? strlen(SCENARIO_SUFFIX) : 0);
    return g_strdup_printf("%.*s" SAVED_SUFFIX, (int)length, scenario_path);
}

char *scenario_path_beside(const char *saved_path) {
    static const char *const SUFFIXES[] = {SCENARIO_SUFFIX, ".SCN", ".Scn", ""};
    int length = (int)(strlen(saved_path) - strlen(SAVED_SUFFIX));
    for (size_t i = 0; i < G_N_ELEMENTS(SUFFIXES); i++) {
        g_autofree char *path = g_strdup_printf("%.*s%s", length, saved_path, SUFFIXES[i]);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) return g_steal_pointer(&path);
    }
    return NULL;
}

GString *read_input(const char *path, Problems *problems) {
    FILE *stream = g_str_equal(path, "-") ? stdin : fopen(path, "rb");
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[BUFSIZ];
    while (stream && !feof(stream) && !ferror(stream) && bytes->len <= MAX_SAVED_BYTES)
        g_string_append_len(bytes, block, (gssize)fread(block, 1, sizeof block, stream));

    g_autofree char *fault = NULL;
    if (!stream || ferror(stream)) fault = g_strdup_printf("cannot read it: %s", g_strerror(errno));
    else if (bytes->len > MAX_SAVED_BYTES)
        fault = g_strdup_printf("it is larger than the limit of %d MB", MAX_SAVED_MB);
    if (stream && stream != stdin) fclose(stream);
    if (fault) problems_add(problems, &(Problem){.file = (char *)path, .message = fault});
    return fault ? NULL : g_steal_pointer(&bytes);
}

Saved *saved_load(const char *path, Problems *problems) {
    GString *bytes = read_input(path, problems);
    return bytes ? saved_parse(path, bytes, problems) : NULL;
}
