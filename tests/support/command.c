#include "support/command.h"

#include "support/suite.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char *scratch_folder;
static GStringChunk *scratch_paths;

static void remove_scratch(void) {
    char *command[] = {"rm", "-rf", scratch_folder, NULL};
    g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
}

const char *scratch_file(const char *name, const char *text) {
    if (!scratch_folder) {
        scratch_folder = g_dir_make_tmp("hubsim-test-XXXXXX", NULL);
        scratch_paths = g_string_chunk_new(1024);
        assert_non_null(scratch_folder);
        assert_int_equal(atexit(remove_scratch), 0);
    }
    g_autofree char *path = g_build_filename(scratch_folder, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    if (text) {
        unlink(path); /* GLib syncs a file that it replaces, which is slow */
        assert_true(g_file_set_contents(path, text, -1, NULL));
    }
    return g_string_chunk_insert(scratch_paths, path);
}

char *read_whole_file(const char *path) {
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

Outcome hubsim_call(const char *input, const char *const *arguments) {
    const char *program = g_getenv("HUBSIM");
    assert_non_null(program);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "sh", "-c", "exec \"$@\" <\"$0\"",
                            scratch_file("standard-input", input ? input : ""), program, NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    Outcome outcome = {0};
    int status = 0;
    assert_true(g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &outcome.out, &outcome.err,
                             &status, NULL));
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return outcome;
}

void outcome_clear(Outcome *outcome) {
    g_free(outcome->out);
    g_free(outcome->err);
}
