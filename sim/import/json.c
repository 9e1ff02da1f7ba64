#include "import/json.h"

#include "import/input.h"

#include <string.h>

#define SPACE " \t\r\n"

/* Hands jansson its text, and counts the values in it from above, by their punctuation. */
typedef struct {
    const char *at, *end;
    size_t values, bytes;
} Feed;

static bool is_past_limit(const Feed *feed) {
    return feed->values > MAX_JSON_VALUES || feed->bytes > (size_t)MAX_JSON_MB * 1000 * 1000;
}

static size_t feed_jansson(void *buffer, size_t size, void *context) {
    enum { SMALL_RECORD_BYTES = 128 }; /* what is fed past a record's end is wasted */
    Feed *feed = context;
    size_t length = MIN(MIN(size, SMALL_RECORD_BYTES), (size_t)(feed->end - feed->at));
    for (const char *at = feed->at; at < feed->at + length; at++)
        feed->values += (*at == ',') | (*at == '{') | (*at == '[');
    feed->bytes += length;
    if (is_past_limit(feed)) return 0;
    memcpy(buffer, feed->at, length);
    feed->at += length;
    return length;
}

json_t *json_embedded(const json_t *string) {
    const char *text = json_string_value(string);
    if (!text) return NULL;
    Feed feed = {.at = text, .end = text + json_string_length(string)};
    return json_load_callback(feed_jansson, &feed, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
}

const char *json_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

typedef struct {
    Import *import;
    const GString *text;
    const char *at;
    Place place; /* of `at` */
    size_t flags;
    RecordReader read;
    void *context;
} Cursor;

static void advance(Cursor *cursor, size_t length) {
    cursor->place.line += count_line_ends(cursor->at, cursor->at + length);
    cursor->at += length;
}

/* Passes over white space, and gives the character after it. */
static char peek(Cursor *cursor) {
    advance(cursor, strspn(cursor->at, SPACE));
    return *cursor->at;
}

/* Whether the text before `at` is a comma and a closing bracket. */
static bool follows_trailing_comma(const char *text, const char *at) {
    if (at == text || !strchr("]}", *--at)) return false;
    while (at > text && strchr(SPACE, at[-1])) at--;
    return at > text && at[-1] == ',';
}

static const char *likely_fix(const Cursor *cursor) {
    static const struct {
        const char *start, *fix;
    } starts[] = {
        {"<", "it looks like a web page, such as a login page: check the request's credentials"},
        {"HTTP/", "it begins with HTTP headers: call curl without -i"},
        {"```", "remove the lines of backquotes around it"},
        {"//", "remove the comment: JSON has none"},
    };
    const char *text = cursor->text->str;
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_str_has_prefix(text + strspn(text, SPACE), starts[i].start)) return starts[i].fix;
    if (follows_trailing_comma(text, cursor->at)) return "remove the comma before the bracket";
    return *cursor->at ? "the fault is at or just before that column" : "the file may have been cut short";
}

static bool fail_syntax(Cursor *cursor, const char *cause) {
    const char *line = cursor->at;
    while (line > cursor->text->str && line[-1] != '\n' && line[-1] != '\r') line--;
    cursor->place.column = (uint32_t)g_utf8_strlen(line, cursor->at - line) + 1;
    return import_fail(cursor->import, cursor->place, likely_fix(cursor), "this is not valid JSON: %s",
                       cause);
}

static bool read_record(Cursor *cursor) {
    peek(cursor);
    Place place = cursor->place;
    Feed feed = {.at = cursor->at, .end = cursor->text->str + cursor->text->len};
    json_error_t error;
    g_autoptr(json_t) record =
        json_load_callback(feed_jansson, &feed,
                           cursor->flags | JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (is_past_limit(&feed))
        return import_fail(cursor->import, place, "ask for smaller pages",
                           "one JSON object holds more than the limit of %d values or %d MB", MAX_JSON_VALUES,
                           MAX_JSON_MB);
    advance(cursor, (size_t)error.position);
    if (record) return cursor->read(cursor->context, record, place);
    char *quotation = strstr(error.text, " near '"); /* which might be a password */
    if (quotation) *quotation = '\0';
    return fail_syntax(cursor, error.text);
}

/* array = "[" [record {"," record}] "]" */
static bool read_array(Cursor *cursor) {
    advance(cursor, 1);
    for (bool more = peek(cursor) != ']'; more;) {
        if (!read_record(cursor)) return false;
        more = peek(cursor) == ',';
        if (more) advance(cursor, 1);
    }
    if (*cursor->at != ']') return fail_syntax(cursor, "',' or ']' expected");
    advance(cursor, 1);
    return true;
}

bool json_each_record(Import *import, const char *file, const GString *text, size_t flags, RecordReader read,
                      void *context) {
    Cursor cursor = {import, text, text->str, {file, 1, 0}, flags, read, context};
    if (!peek(&cursor)) return import_fail(import, (Place){.file = file}, NULL, "the file is empty");
    for (char next; (next = peek(&cursor));) {
        if (next != '[' && next != '{') return fail_syntax(&cursor, "'[' or '{' expected");
        if (!(next == '[' ? read_array(&cursor) : read_record(&cursor))) return false;
    }
    return true;
}
