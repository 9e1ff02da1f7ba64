/* Appending that the compiler can inline, for the writers that make millions of lines a second. */
#pragma once

#include <glib.h>
#include <string.h>

/* Lengthens the string, and gives the new bytes to be filled. */
static inline char *append_room(GString *out, size_t length) {
    size_t start = out->len;
    if (start + length < out->allocated_len) out->len += length;
    else g_string_set_size(out, start + length);
    out->str[start + length] = '\0';
    return out->str + start;
}

static inline void append_bytes(GString *out, const char *bytes, size_t length) {
    memcpy(append_room(out, length), bytes, length);
}

static inline void append_text(GString *out, const char *text) {
    append_bytes(out, text, strlen(text));
}

static inline void append_spaces(GString *out, size_t count) {
    memset(append_room(out, count), ' ', count);
}

/* Takes what has been written so far, and empties it. */
typedef void Flush(GString *out);

/* Keeps memory flat, with writes large enough to be cheap. `flush` may be NULL. */
static inline void flush_if_full(GString *out, Flush *flush) {
    enum { FULL_BYTES = 60000 };
    if (flush && out->len >= FULL_BYTES) flush(out);
}
