/* The files of plots/ and scenarios/lessons/, which plots/embed.mk builds into the program. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* from the project's root: "plots/style.gp" */
    const char *text; /* NUL-terminated */
    size_t length;
} EmbeddedFile;

/* Sorted by path, and ending with a NULL path. */
extern const EmbeddedFile EMBEDDED_FILES[];

/* To ask for a file that was not built in is a bug. */
const char *embedded_text(const char *path);
