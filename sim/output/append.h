/* Appending that the compiler can inline, for the writers that make millions of lines a second. */
#pragma once

#include <glib.h>
#include <string.h>

static inline void append_bytes(GString *out, const char *bytes, size_t length) {
    size_t start = out->len;
    if (start + length < out->allocated_len) out->len += length;
    else g_string_set_size(out, start + length);
    memcpy(out->str + start, bytes, length);
    out->str[start + length] = '\0';
}

static inline void append_text(GString *out, const char *text) {
    append_bytes(out, text, strlen(text));
}

static inline void append_spaces(GString *out, size_t count) {
    while (count--) g_string_append_c(out, ' ');
}

/* Takes what has been written so far, and empties it. */
typedef void Flush(GString *out);

/* Keeps memory flat, with writes large enough to be cheap. */
static inline void flush_if_full(GString *out, Flush *flush) {
    enum { FULL_BYTES = 60000 };
    if (out->len >= FULL_BYTES) flush(out);
}
