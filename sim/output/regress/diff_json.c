#include "output/regress/diff_report.h"

#include "output/json.h"

static const char *const SIDE_KEYS[SIDES] = {"a", "b"};

static void put_pair(GString *out, const char *const pair[SIDES]) {
    for (unsigned side = 0; side < SIDES; side++) put_text(out, SIDE_KEYS[side], pair[side]);
}

static void put_name(GString *out, const char *key, Token word) {
    g_autofree char *name = token_to_name(word);
    put_text(out, key, name);
}

static void put_decision(GString *out, const Diff *diff, unsigned side) {
    const Entry *entry = &diff->first[side];
    put_line(out, 4);
    open_object(out, SIDE_KEYS[side]);
    put_text(out, "decision", entry->text);
    put_name(out, "type", entry->text ? entry_kind(entry) : (Token){0});
    put_name(out, "job", entry->text ? entry_job(entry) : (Token){0});
    put_name(out, "to", entry->text ? entry_field(entry, "to") : (Token){0});
    put_text(out, "after", entry->step);
    open_list(out, "reasons");
    g_auto(GStrv) reasons = diff_reasons(diff, side);
    for (char **reason = reasons; *reason; reason++) put_text(out, NULL, *reason);
    close_list(out);
    close_object(out);
}

static void put_divergence(GString *out, const Diff *diff) {
    put_line(out, 2);
    if (diff->same) {
        put_text(out, "divergence", NULL);
        return;
    }
    open_object(out, "divergence");
    if (diff->time_ms == AT_THE_END) put_text(out, "time_ms", NULL);
    else put_integer(out, "time_ms", diff->time_ms);
    for (unsigned side = 0; side < SIDES; side++) put_decision(out, diff, side);
    close_object(out);
}

/* Every item of a list is an object that begins with its job. */
static void open_item(GString *out, const char *job) {
    put_line(out, 4);
    open_object(out, NULL);
    put_text(out, "job", job);
}

static void put_relocations(GString *out, const Diff *diff) {
    put_line(out, 2);
    open_list(out, "ended_elsewhere");
    ARRAY_FOR_EACH (relocation, diff->relocations) {
        open_item(out, relocation->job);
        put_integer(out, "instance", relocation->instance);
        put_pair(out, relocation->engines);
        close_object(out);
    }
    close_list(out);
}

static void put_statuses(GString *out, const Diff *diff) {
    put_line(out, 2);
    open_list(out, "statuses");
    ARRAY_FOR_EACH (change, diff->statuses) {
        open_item(out, change->job);
        put_pair(out, change->statuses);
        close_object(out);
    }
    close_list(out);
}

/* The warnings of which this side has more. */
static void put_warnings(GString *out, const Diff *diff, const char *key, unsigned side) {
    put_line(out, 2);
    open_list(out, key);
    ARRAY_FOR_EACH (change, diff->warnings) {
        if (change->counts[side] < change->counts[!side]) continue;
        open_item(out, change->job);
        put_text(out, "code", WARNINGS[change->warning].code);
        put_integer(out, "count", change->counts[side] - change->counts[!side]);
        close_object(out);
    }
    close_list(out);
}

static void put_metrics(GString *out, const Diff *diff) {
    put_line(out, 2);
    open_object(out, "metrics");
    for (uint32_t i = 0; i < END_FIGURE_COUNT; i++) {
        put_line(out, 4);
        open_object(out, MEASURES[END_FIGURES[i].measure].name);
        for (unsigned side = 0; side < SIDES; side++)
            put_number(out, SIDE_KEYS[side], diff->figures[i][side]);
        close_object(out);
    }
    close_object(out);
}

void append_diff_json(GString *out, const Diff *diff, const char *const titles[SIDES]) {
    open_object(out, NULL);
    put_flag(out, "same", diff->same);
    put_pair(out, titles);
    put_divergence(out, diff);
    put_relocations(out, diff);
    put_statuses(out, diff);
    put_warnings(out, diff, "warnings_gained", 1);
    put_warnings(out, diff, "warnings_lost", 0);
    put_metrics(out, diff);
    close_object(out);
    g_string_append_c(out, '\n');
}
