#include "output/regress/diff_report.h"

#include "output/escape.h"
#include "output/figures.h"

static const char *const SIDE_KEYS[SIDES] = {"a", "b"};

/* `before` is the punctuation up to the key. */
static GString *put_key(GString *out, const char *before, const char *key) {
    g_string_append(out, before);
    append_json_string(out, key);
    return g_string_append(out, ": ");
}

static void put_text(GString *out, const char *before, const char *key, const char *text) {
    put_key(out, before, key);
    if (text) append_json_string(out, text);
    else g_string_append(out, "null");
}

static void put_pair(GString *out, const char *const pair[SIDES]) {
    for (unsigned side = 0; side < SIDES; side++) put_text(out, ", ", SIDE_KEYS[side], pair[side]);
}

static void put_name(GString *out, const char *key, Token word) {
    g_autofree char *name = token_to_name(word);
    put_text(out, ", ", key, name);
}

static void put_decision(GString *out, const Diff *diff, unsigned side) {
    const Entry *entry = &diff->first[side];
    put_text(put_key(out, ",\n    ", SIDE_KEYS[side]), "{", "decision", entry->text);
    put_name(out, "type", entry->text ? entry_kind(entry) : (Token){0});
    put_name(out, "job", entry->text ? entry_job(entry) : (Token){0});
    put_name(out, "to", entry->text ? entry_field(entry, "to") : (Token){0});
    put_text(out, ", ", "after", entry->step);
    g_string_append_c(put_key(out, ", ", "reasons"), '[');
    g_auto(GStrv) reasons = diff_reasons(diff, side);
    for (char **reason = reasons; *reason; reason++)
        append_json_string(g_string_append(out, reason == reasons ? "" : ", "), *reason);
    g_string_append(out, "]}");
}

static void put_divergence(GString *out, const Diff *diff) {
    put_key(out, ",\n  ", "divergence");
    if (diff->same) {
        g_string_append(out, "null");
        return;
    }
    put_key(out, "{", "time_ms");
    if (diff->time_ms == AT_THE_END) g_string_append(out, "null");
    else append_integer(out, diff->time_ms);
    for (unsigned side = 0; side < SIDES; side++) put_decision(out, diff, side);
    g_string_append_c(out, '}');
}

static void begin_list(GString *out, const char *key) {
    g_string_append_c(put_key(out, ",\n  ", key), '[');
}

/* Every item of a list is an object that begins with its job. */
static void begin_item(GString *out, const char *job) {
    put_text(out, out->str[out->len - 1] == '[' ? "\n    {" : ",\n    {", "job", job);
}

static void put_placements(GString *out, const Diff *diff) {
    begin_list(out, "ended_elsewhere");
    ARRAY_FOR_EACH (relocation, diff->relocations) {
        begin_item(out, relocation->job);
        append_integer(put_key(out, ", ", "instance"), relocation->instance);
        put_pair(out, relocation->engines);
        g_string_append_c(out, '}');
    }
    begin_list(g_string_append_c(out, ']'), "statuses");
    ARRAY_FOR_EACH (change, diff->statuses) {
        begin_item(out, change->job);
        put_pair(out, change->statuses);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

/* The warnings of which this side has more. */
static void put_warnings(GString *out, const Diff *diff, const char *key, unsigned side) {
    begin_list(out, key);
    ARRAY_FOR_EACH (change, diff->warnings) {
        if (change->counts[side] < change->counts[!side]) continue;
        begin_item(out, change->job);
        put_text(out, ", ", "code", WARNINGS[change->warning].code);
        append_integer(put_key(out, ", ", "count"), change->counts[side] - change->counts[!side]);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static void put_metrics(GString *out, const Diff *diff) {
    put_key(out, ",\n  ", "metrics");
    for (uint32_t i = 0; i < END_FIGURE_COUNT; i++) {
        put_key(out, i ? ",\n    " : "{\n    ", MEASURES[END_FIGURES[i].measure].name);
        for (unsigned side = 0; side < SIDES; side++)
            append_number(put_key(out, side ? ", " : "{", SIDE_KEYS[side]), diff->figures[i][side]);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, '}');
}

void append_diff_json(GString *out, const Diff *diff, const char *const titles[SIDES]) {
    g_string_append(put_key(out, "{", "same"), diff->same ? "true" : "false");
    put_pair(out, titles);
    put_divergence(out, diff);
    put_placements(out, diff);
    put_warnings(out, diff, "warnings_gained", 1);
    put_warnings(out, diff, "warnings_lost", 0);
    put_metrics(out, diff);
    g_string_append(out, "}\n");
}
