/* A table that is filled cell by cell, and leaves out the columns that stay empty below their heading. */
#pragma once

#include <glib.h>

typedef struct Columns Columns;

/* `alignments` has a letter for each column: 'l' for left or 'r' for right. The first row is the heading. */
Columns *columns_new(const char *alignments);
void columns_free(Columns *columns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Columns, columns_free)

/* The next cell, row by row, to append to. What is appended must be safe for a terminal. */
GString *columns_cell(Columns *columns);

/* A cell for each text. */
#define COLUMNS_TEXTS(columns, ...) columns_texts((columns), (const char *const[]){__VA_ARGS__, NULL})

void columns_texts(Columns *columns, const char *const *texts);

void append_columns(GString *out, const Columns *columns);
