/* Saved timelines on disk. */
#pragma once

#include "study/regress/saved.h"

#define SCENARIO_SUFFIX ".scn"
#define SAVED_SUFFIX ".expected"

/* In any letter case. */
bool has_suffix(const char *path, const char *suffix);

/* A scenario or a saved timeline, by its name: no other output may take its place. */
bool is_users_file(const char *path);

/* NAME.expected for NAME.scn. NULL for standard input or a pipe, which nothing can stand beside. */
char *saved_path_beside(const char *scenario_path);

/* The other way round; NULL if there is no such scenario. */
char *scenario_path_beside(const char *saved_path);

/* The bytes of a file, a pipe or "-", up to MAX_SAVED_BYTES. NULL if it added a problem. */
GString *read_input(const char *path, Problems *problems);

/* NULL if it added a problem. */
Saved *saved_load(const char *path, Problems *problems);
