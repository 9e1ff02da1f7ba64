#include "study/regress/entry.h"

#include "scenario/values.h"

#include <jansson.h>

static bool is_plain(const char *name) {
    if (!g_ascii_isalnum(*name) || strcmp(name, ENTRY_NONE) == 0) return false;
    for (; *name; name++)
        if (!g_ascii_isalnum(*name) && *name != '-' && *name != '_' && *name != '.') return false;
    return true;
}

/* Control codes, line separators and bidirectional marks. The ranges are written out because a library's
 * classes grow with each edition of Unicode. */
static bool could_mislead(gunichar character) {
    return character < 0x20 || (character >= 0x7f && character <= 0x9f) || character == 0x61c ||
           character == 0x200e || character == 0x200f || (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

void entry_append_name(GString *out, const char *name) {
    if (is_plain(name)) {
        g_string_append(out, name);
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_string_append_c(out, '"');
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '"' || character == '\\') g_string_append_c(out, '\\');
        if (could_mislead(character)) g_string_append_printf(out, "\\u%04x", character);
        else g_string_append_unichar(out, character);
    }
    g_string_append_c(out, '"');
}

void entry_append_time(GString *out, Millis time_ms) {
    if (time_ms == AT_THE_END) g_string_append(out, "end");
    else value_append_duration(out, time_ms);
}

char *token_to_name(Token token) {
    if (!token.at) return NULL;
    json_t *quoted = *token.at == '"' ? json_loadb(token.at, token.length, JSON_DECODE_ANY, NULL) : NULL;
    char *name = quoted ? g_strdup(json_string_value(quoted)) : g_strndup(token.at, token.length);
    json_decref(quoted);
    return name;
}

Token token_next(Token *rest, char separator) {
    if (!rest->length) return (Token){0};
    Token token = {rest->at, 0};
    for (bool quoted = false; token.length < rest->length; token.length++) {
        char byte = token.at[token.length];
        if (byte == separator && !quoted) break;
        if (byte == '"') quoted = !quoted;
        else if (byte == '\\' && quoted && token.length + 1 < rest->length) token.length++;
    }
    size_t taken = MIN(token.length + 1, rest->length);
    *rest = (Token){rest->at + taken, rest->length - taken};
    return token;
}

Token entry_kind(const Entry *entry) {
    Token rest = token_of(entry->text);
    return token_next(&rest, ' ');
}

/* Gives the job, if the entry names one, and leaves `rest` at the fields. */
static Token pass_job(const Entry *entry, Token *rest) {
    *rest = token_of(entry->text);
    token_next(rest, ' ');
    Token after = *rest;
    Token job = token_next(&after, ' ');
    if (!job.at || (*job.at != '"' && memchr(job.at, '=', job.length))) return (Token){0};
    *rest = after;
    return job;
}

Token entry_job(const Entry *entry) {
    Token rest;
    return pass_job(entry, &rest);
}

Token entry_fields(const Entry *entry) {
    Token rest;
    pass_job(entry, &rest);
    return rest;
}

Token entry_field(const Entry *entry, const char *key) {
    for (Token rest = entry_fields(entry); rest.length;) {
        Token field = token_next(&rest, ' ');
        if (token_is(token_next(&field, '='), key)) return field;
    }
    return (Token){0};
}

Token entry_subject(const Entry *entry) {
    if (token_is(entry_kind(entry), "warning")) return token_of(entry->text);
    Token rest = entry_fields(entry);
    if (g_str_has_prefix(rest.at, "instance=")) token_next(&rest, ' ');
    return (Token){entry->text, (size_t)(rest.at - entry->text)};
}
