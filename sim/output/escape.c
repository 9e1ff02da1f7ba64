#include "output/escape.h"

#include "output/append.h"

#include <csv.h>
#include <jansson.h>
#include <stdbool.h>
#include <string.h>

static bool is_printable_ascii(char byte) {
    return byte >= ' ' && byte <= '~';
}

/* Whether a terminal would obey the character, or reorder the line for it, rather than show it. */
static bool steers_terminal(gunichar character) {
    bool embeds = character >= 0x2028 && character <= 0x202e; /* with the line and paragraph separators */
    bool isolates = character >= 0x2066 && character <= 0x2069;
    return g_unichar_iscntrl(character) || embeds || isolates;
}

/* Gives the number of bytes that it took. */
static size_t append_character(GString *out, const char *text) {
    gunichar character = g_utf8_get_char_validated(text, -1);
    bool broken = !g_unichar_validate(character);
    size_t length = broken ? 1 : (size_t)(g_utf8_next_char(text) - text);
    if (character == '\t') g_string_append(out, "\\t");
    else if (character == '\n') g_string_append(out, "\\n");
    else if (character == '\r') g_string_append(out, "\\r");
    else if (length == 1) g_string_append_printf(out, "\\x%02x", (guchar)*text);
    else if (steers_terminal(character)) g_string_append_printf(out, "\\u%04x", character);
    else g_string_append_len(out, text, (gssize)length);
    return length;
}

void append_for_terminal(GString *out, const char *text) {
    while (*text) {
        const char *plain = text;
        while (is_printable_ascii(*text)) text++;
        append_bytes(out, plain, (size_t)(text - plain));
        if (*text) text += append_character(out, text);
    }
}

static bool is_safe_for_terminal(const char *text) {
    if (!g_utf8_validate(text, -1, NULL)) return false;
    for (; *text; text = g_utf8_next_char(text))
        if (steers_terminal(g_utf8_get_char(text))) return false;
    return true;
}

static int append_chunk(const char *bytes, size_t length, void *out) {
    g_string_append_len(out, bytes, (gssize)length);
    return 0;
}

static void append_json_escaped(GString *out, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_t *string = json_string_nocheck(valid);
    /* JSON lets some control codes through, and it may be on its way to a terminal. */
    json_dump_callback(string, append_chunk, out,
                       JSON_ENCODE_ANY | (is_safe_for_terminal(valid) ? 0 : JSON_ENSURE_ASCII));
    json_decref(string);
}

void append_json_string(GString *out, const char *text) {
    const char *end = text;
    while (is_printable_ascii(*end) && *end != '"' && *end != '\\') end++;
    if (*end) {
        append_json_escaped(out, text);
        return;
    }
    g_string_append_c(out, '"');
    g_string_append_len(out, text, end - text);
    g_string_append_c(out, '"');
}

static bool looks_like_formula(const char *text) {
    char first = text[strspn(text, " ")];
    return first && strchr("=+-@", first);
}

static void quote_csv_cell(GString *out, size_t start) {
    size_t length = out->len - start;
    g_autofree char *cell = g_strndup(out->str + start, length);
    size_t room = 2 * length + 2;
    g_string_set_size(out, start + room);
    g_string_truncate(out, start + csv_write(out->str + start, room, cell, length));
}

void append_csv_text(GString *out, const char *text) {
    size_t start = out->len;
    if (looks_like_formula(text)) g_string_append_c(out, '\'');
    append_for_terminal(out, text);
    /* Spreadsheets in many countries split at semicolons, and some readers trim spaces. */
    bool padded = *text == ' ' || g_str_has_suffix(text, " ");
    if (padded || strpbrk(text, ",;\"")) quote_csv_cell(out, start);
}

void append_shell_word(GString *out, const char *text) {
    static const char PLAIN[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "%+,-./:=@_";
    bool plain = *text && !text[strspn(text, PLAIN)];
    g_autofree char *quoted = plain ? NULL : g_shell_quote(text);
    g_string_append(out, plain ? text : quoted);
}
