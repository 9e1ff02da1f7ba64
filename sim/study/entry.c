#include "study/entry.h"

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

char *word_to_name(Word word) {
    if (!word.at) return NULL;
    json_t *quoted = *word.at == '"' ? json_loadb(word.at, word.length, JSON_DECODE_ANY, NULL) : NULL;
    char *name = quoted ? g_strdup(json_string_value(quoted)) : g_strndup(word.at, word.length);
    json_decref(quoted);
    return name;
}

Word word_next(Word *rest, char separator) {
    if (!rest->length) return (Word){0};
    Word word = {rest->at, 0};
    for (bool quoted = false; word.length < rest->length; word.length++) {
        char byte = word.at[word.length];
        if (byte == separator && !quoted) break;
        if (byte == '"') quoted = !quoted;
        else if (byte == '\\' && quoted && word.length + 1 < rest->length) word.length++;
    }
    size_t taken = MIN(word.length + 1, rest->length);
    *rest = (Word){rest->at + taken, rest->length - taken};
    return word;
}

Word entry_kind(const Entry *entry) {
    Word rest = word_of(entry->text);
    return word_next(&rest, ' ');
}

/* Gives the job, if the entry names one, and leaves `rest` at the fields. */
static Word pass_job(const Entry *entry, Word *rest) {
    *rest = word_of(entry->text);
    word_next(rest, ' ');
    Word after = *rest;
    Word job = word_next(&after, ' ');
    if (!job.at || (*job.at != '"' && memchr(job.at, '=', job.length))) return (Word){0};
    *rest = after;
    return job;
}

Word entry_job(const Entry *entry) {
    Word rest;
    return pass_job(entry, &rest);
}

Word entry_fields(const Entry *entry) {
    Word rest;
    pass_job(entry, &rest);
    return rest;
}

Word entry_field(const Entry *entry, const char *key) {
    for (Word rest = entry_fields(entry); rest.length;) {
        Word field = word_next(&rest, ' ');
        if (word_is(word_next(&field, '='), key)) return field;
    }
    return (Word){0};
}

Word entry_subject(const Entry *entry) {
    if (word_is(entry_kind(entry), "warning")) return word_of(entry->text);
    Word rest = entry_fields(entry);
    if (g_str_has_prefix(rest.at, "instance=")) word_next(&rest, ' ');
    return (Word){entry->text, (size_t)(rest.at - entry->text)};
}
