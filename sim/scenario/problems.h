/* What is wrong with some input, as data. output/problems.h renders it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *file;             /* or the flag at fault, such as "--set" */
    uint32_t line;          /* from 1; 0 if the trouble is with the whole file */
    uint32_t column, width; /* in characters, from 1; what the caret marks */
    char *text;             /* the line, or NULL */
    char *message;          /* the cause */
    char *hint;             /* a likely fix, or NULL */
} Problem;

/* More than these would bury the first, which is the one to trust. */
enum { MAX_PROBLEMS = 20 };

/* Start from {0}. */
typedef struct {
    Problem at[MAX_PROBLEMS];
    uint32_t count;
    bool more; /* some were left out */
} Problems;

/* Copies the strings. */
void problems_add(Problems *problems, const Problem *problem);

/* For a NAME=VALUE that reached the resolver as a --set or a --hub, but was typed after `flag`. */
void problems_blame_flag(Problems *problems, const char *setting, const char *flag);

void problems_clear(Problems *problems);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Problems, problems_clear)
