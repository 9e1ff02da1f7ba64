/* From a file's bytes to text: zip, gzip and character sets. */
#pragma once

#include "import/import.h"

/* Each is held in memory whole, so this bounds a file, what a gzip unpacks to, and one entry of a zip. */
enum { MAX_INPUT_MB = 250 };

/* Entries are read one at a time, so this bounds only time. An exported job takes up to about 2 MB. */
enum { MAX_ZIP_MB = 4000 };

typedef struct {
    const char *name;
    const char *bytes;
    size_t length;
} Input;

/* NULL if it added a problem. The path "-" is standard input. */
GString *input_load(Import *import, const char *path);

/* As UTF-8 with no byte-order mark, unpacked if it is gzipped. NULL if it added a problem. */
GString *input_text(Import *import, const Input *input);

bool input_is_zip(const Input *input);

typedef bool (*EntryReader)(void *context, const Input *entry);

/* Gives each *.json entry to `read`, until that fails. False if a problem was added. */
bool input_each_json_entry(Import *import, const Input *zip, EntryReader read, void *context);

/* The line ends (LF, CRLF or CR) from `from` up to `to`, which is within a NUL-terminated text. */
uint32_t count_line_ends(const char *from, const char *to);
