#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for strverscmp */
#include "import/import.h"

#include <string.h>

enum { FLUSH_BYTES = 1 << 16 };

Import import_new(void) {
    return (Import){.lines = g_string_new(NULL), .notes = g_ptr_array_new_with_free_func(g_free)};
}

void import_clear(Import *import) {
    g_string_free(import->lines, TRUE);
    g_ptr_array_unref(import->notes);
    problems_clear(&import->problems);
}

bool import_fail(Import *import, Place place, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    problems_add(&import->problems, &(Problem){.file = (char *)place.file,
                                               .line = place.line,
                                               .column = place.line ? MAX(place.column, 1) : 0,
                                               .message = message,
                                               .hint = (char *)hint});
    return false;
}

void import_note(Import *import, Place place, const char *format, ...) {
    GString *note = g_string_new(place.file);
    if (place.line) g_string_append_printf(note, ":%u", place.line);
    if (place.file) g_string_append(note, ": ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(note, format, arguments);
    va_end(arguments);
    g_ptr_array_add(import->notes, g_string_free(note, FALSE));
}

void import_end_line(Import *import) {
    g_string_append_c(import->lines, '\n');
    if (import->flush && import->lines->len >= FLUSH_BYTES) import->flush(import->lines);
}

const char *import_last_note(const Import *import) {
    return import->notes->len ? import->notes->pdata[import->notes->len - 1] : NULL;
}

void import_note_lookalikes(Import *import, const char *kind, const char *const *names, size_t count) {
    g_autoptr(GHashTable) by_look = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *plain = g_utf8_normalize(names[i], -1, G_NORMALIZE_NFKC);
        char *look = g_strstrip(g_utf8_casefold(plain, -1));
        const char *twin = g_hash_table_lookup(by_look, look);
        if (twin)
            import_note(import, (Place){0}, "\"%s\" and \"%s\" look alike, but are two %s", twin, names[i],
                        kind);
        g_hash_table_insert(by_look, look, (char *)names[i]);
    }
}

int import_compare_names(const char *first, const char *second) {
    return strverscmp(first, second);
}

size_t import_short_host_length(const char *host) {
    size_t address = strspn(host, "0123456789."), label = strcspn(host, ".:");
    if (address > 0 && (host[address] == ':' || host[address] == '\0')) return address;
    bool is_ipv6 = strchr(host, ':') != strrchr(host, ':');
    return is_ipv6 || label == 0 ? strlen(host) : label;
}
