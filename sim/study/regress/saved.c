#include "study/regress/saved.h"

#include "scenario/values.h"

#define HEADER "hubsim timeline "
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* No real lines are short enough to reach this within MAX_SAVED_BYTES. */
#define MAX_ENTRIES 5000000

static void write_instant(GString *out, const Entries *entries) {
    g_autoptr(GString) time = g_string_new(NULL);
    entry_append_time(time, entries->at[0].time_ms);
    g_string_append_c(time, ' ');
    ARRAY_FOR_EACH (entry, *entries) {
        if (entry == entries->at || entry->step != entry[-1].step) {
            g_string_append_c(out, '\n');
            if (entry->step) g_string_append_printf(out, "# %s\n", entry->step);
        }
        g_string_append(g_string_append(out, time->str), entry->text);
        if (entry->reasons) g_string_append(g_string_append(out, "  # "), entry->reasons);
        g_string_append_c(out, '\n');
    }
}

bool saved_write(GString *out, const Scenario *scenario, const char *remark, size_t most_bytes,
                 uint64_t *decision_count) {
    g_string_append_printf(out, HEADER "%d\n", SAVED_FORMAT);
    if (remark) g_string_append_printf(out, "# %s\n", remark);
    *decision_count = 0;
    Recording *recording = recording_new(scenario);
    for (const Entries *entries; out->len <= most_bytes && (entries = recording_next(recording))->count;) {
        write_instant(out, entries);
        if (entries->at[0].time_ms != AT_THE_END) *decision_count += entries->count;
    }
    recording_free(recording);
    return out->len <= most_bytes;
}

uint64_t saved_format_of(const char *text) {
    if (g_str_has_prefix(text, BYTE_ORDER_MARK)) text += strlen(BYTE_ORDER_MARK);
    while (g_ascii_isspace(*text)) text++;
    return g_str_has_prefix(text, HEADER) ? g_ascii_strtoull(text + strlen(HEADER), NULL, 10) : 0;
}

typedef struct {
    Saved *saved;
    Problems *problems;
    bool failed, passed_header;
    uint32_t line_number;
    const char *step;
    const char *time_text; /* of the entry before, which most often has the same */
    Millis time_ms;
} SavedReader;

static void complain(SavedReader *reader, const char *line, const char *message, const char *hint) {
    Problem problem = {
        reader->saved->name,  reader->line_number,
        .column = 1,          .width = line ? (uint32_t)g_utf8_strlen(line, (gssize)strcspn(line, " ")) : 0,
        .text = (char *)line, .message = (char *)message,
        .hint = (char *)hint};
    problems_add(reader->problems, &problem);
    reader->failed = true;
}

/* Leaves the line's words one space apart, and gives its comment, or NULL. */
static const char *tidy_line(char *line) {
    char *kept = line, *comment = NULL;
    bool quoted = false;
    for (char *at = line; *at && !comment; at++) {
        bool starts_word = !quoted && (kept == line || kept[-1] == ' ');
        if (starts_word && *at == '#') comment = g_strstrip(at + 1);
        else if (!quoted && g_ascii_isspace(*at)) {
            if (!starts_word) *kept++ = ' ';
        } else {
            if (*at == '"') quoted = !quoted;
            else if (*at == '\\' && quoted && at[1]) *kept++ = *at++;
            *kept++ = *at;
        }
    }
    *kept = '\0';
    g_strchomp(line);
    return comment;
}

static bool read_time(SavedReader *reader, const char *text) {
    if (g_strcmp0(text, reader->time_text) == 0) return true;
    Value value = {.whole = AT_THE_END};
    g_autofree char *fault =
        strcmp(text, "end") == 0 ? NULL : value_parse(text, VALUE_DURATION, NULL, &value);
    if (fault) return false;
    reader->time_text = text;
    reader->time_ms = value.whole;
    return true;
}

static void read_entry(SavedReader *reader, char *line, const char *comment) {
    char *space = strchr(line, ' ');
    if (space) *space = '\0';
    bool had_ended = reader->time_ms == AT_THE_END;
    if (space && read_time(reader, line)) {
        if (had_ended && reader->time_ms != AT_THE_END) {
            *space = ' ';
            complain(reader, line, "a decision stands after the `end` lines of this saved timeline",
                     "restore the file, or save it again with `hubsim test --update`");
            return;
        }
        const char *step = reader->time_ms == AT_THE_END ? NULL : reader->step;
        ARRAY_PUSH(reader->saved->entries,
                   (Entry){reader->time_ms, space + 1, comment, step, reader->line_number});
        return;
    }
    if (space) *space = ' ';
    if (g_str_has_prefix(line, "<<<<<<<") || g_str_has_prefix(line, "=======") ||
        g_str_has_prefix(line, ">>>>>>>"))
        complain(reader, line, "a merge conflict is left in this saved timeline",
                 "settle the scenario, then save it again with `hubsim test --update`");
    else
        complain(reader, line, "a line of a saved timeline is a time or `end`, and then a decision",
                 "restore the file, or save it again with `hubsim test --update`");
}

static void read_line(SavedReader *reader, char *line) {
    const char *comment = tidy_line(line);
    if (!*line) {
        if (comment) reader->step = comment;
    } else if (reader->saved->entries.count == MAX_ENTRIES)
        complain(reader, NULL,
                 "this is past the limit of " G_STRINGIFY(MAX_ENTRIES) " lines in a saved timeline", NULL);
    else if (reader->passed_header) read_entry(reader, line, comment);
    else reader->passed_header = true;
}

static void check_format(SavedReader *reader, const char *text, size_t length) {
    uint64_t format = saved_format_of(text);
    if (!g_utf8_validate_len(text, length, NULL))
        complain(reader, NULL, "this saved timeline is not UTF-8 text",
                 "save it again with `hubsim test --update`");
    else if (!format)
        complain(reader, NULL, "this is not a saved timeline, which begins `" HEADER "1`",
                 "`hubsim test --update` writes one in its place");
    else if (format > SAVED_FORMAT)
        complain(reader, NULL,
                 "a later release of hubsim saved this timeline, in a format that this one lacks",
                 "upgrade hubsim");
}

Saved *saved_parse(const char *name, GString *bytes, Problems *problems) {
    size_t length = bytes->len;
    char *text = g_string_free(bytes, FALSE);
    g_autoptr(Saved) saved = g_new(Saved, 1);
    *saved = (Saved){g_strdup(name), .text = text};
    SavedReader reader = {saved, problems, .line_number = 1};
    check_format(&reader, text, length);
    if (g_str_has_prefix(text, BYTE_ORDER_MARK)) text += strlen(BYTE_ORDER_MARK);
    while (!reader.failed && *text) {
        char *line = text;
        text += strcspn(text, "\r\n");
        bool is_crlf = text[0] == '\r' && text[1] == '\n';
        if (*text) *text++ = '\0';
        text += is_crlf;
        read_line(&reader, line);
        reader.line_number++;
    }
    return reader.failed ? NULL : g_steal_pointer(&saved);
}

void saved_free(Saved *saved) {
    g_free(saved->name);
    g_free(saved->text);
    ARRAY_FREE(saved->entries);
    g_free(saved);
}
