/* A page of help, written once and set either for a terminal or as a man page. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GString *out;
    bool man;
} Document;

/* A man page's opening; nothing on a terminal. */
void document_title(Document *document, const char *name, int section, const char *purpose);
void document_section(Document *document, const char *heading);
void document_subsection(Document *document, const char *heading);

/* A blank line parts paragraphs. */
void document_paragraphs(Document *document, const char *text);
void document_item(Document *document, const char *term, const char *text);

/* Lines kept as they are, except that their `  # comments` are aligned. */
void document_example(Document *document, const char *lines);
