/* What both importers share: where their lines, notes and problems go. */
#pragma once

#include "scenario/problems.h"

/* Of a name or label. It leaves room below the language's limit for what tells two names apart. */
enum { MAX_IMPORTED_NAME_BYTES = 1000 };

typedef struct {
    const char *encoding;          /* of the input; NULL for UTF-8 */
    void (*flush)(GString *lines); /* takes the lines as they pile up, or is NULL to keep them all */
    GString *lines;                /* nothing is added before the whole input is known to be good */
    GPtrArray *notes;              /* what was left out or assumed, for standard error */
    Problems problems;
} Import;

typedef struct {
    const char *file;
    uint32_t line, column; /* from 1; 0 if unknown */
} Place;

Import import_new(void);
void import_clear(Import *import);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_clear)

/* Adds a problem, and gives false. `hint` may be NULL. */
bool import_fail(Import *import, Place place, const char *hint, const char *format, ...) G_GNUC_PRINTF(4, 5);

/* `place.file` may be NULL. */
void import_note(Import *import, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

void import_end_line(Import *import);

/* For a hint: the note that most likely says why nothing is left, or NULL. */
const char *import_last_note(const Import *import);

/* Notes the names that differ only in letter case, in spaces around them or in how Unicode spells them. */
void import_note_lookalikes(Import *import, const char *kind, const char *const *names, size_t count);

/* Orders names as people do: sdc-2 before sdc-10. */
int import_compare_names(const char *first, const char *second);

/* How much of a host's name names its engine: "sdc-1" of "sdc-1.example.com:18630", all of "10.0.0.7". */
size_t import_short_host_length(const char *host);
