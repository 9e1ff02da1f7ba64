/* Which files `test` runs. */
#pragma once

#include "cli/command.h"

typedef struct {
    char *path;
    bool named;    /* on the command line, as opposed to found in a folder */
    bool included; /* by another of the files */
} TestFile;

/* Start from {0}. */
typedef struct {
    ARRAY(TestFile) files; /* in the order given, a folder's by name, and each only once */
    GPtrArray *inputs;     /* their paths and those of what they include, ending with NULL */
} TestFiles;

/* False if a folder cannot be read or holds no scenario, which it has then reported. */
bool test_files_find(TestFiles *found, char **paths);
void test_files_clear(TestFiles *found);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestFiles, test_files_clear)
