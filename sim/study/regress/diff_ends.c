/* What a difference led to. It reads only `end` lines, so runs and saved timelines are treated alike. */
#include "study/regress/diff.h"

#include <math.h>

/* What a timeline means by having no line for a job. */
static const Entry IDLE_JOB = {AT_THE_END, .text = "job status=inactive"};

static const char *keep_name(Diff *diff, Token word) {
    g_autofree char *name = token_to_name(word);
    return name ? g_string_chunk_insert_const(diff->strings, name) : NULL;
}

static void compare_assignments(Diff *diff, const char *job, const Entry *const lines[SIDES]) {
    Token rests[SIDES] = {entry_field(lines[0], "assigned"), entry_field(lines[1], "assigned")};
    for (uint32_t instance = 1; rests[0].length || rests[1].length; instance++) {
        Token engines[SIDES];
        for (unsigned side = 0; side < SIDES; side++) {
            engines[side] = token_next(&rests[side], ',');
            if (token_is(engines[side], ENTRY_NONE)) engines[side] = (Token){0};
        }
        if (tokens_equal(engines[0], engines[1])) continue;
        ARRAY_PUSH(diff->relocations,
                   (Relocation){job, instance, {keep_name(diff, engines[0]), keep_name(diff, engines[1])}});
    }
}

typedef struct {
    int64_t of[WARNING_COUNT][SIDES];
} WarningCounts;

static WarningCounts count_warnings(const Entry *const lines[SIDES]) {
    WarningCounts counts = {0};
    for (unsigned side = 0; side < SIDES; side++)
        for (Token rest = entry_fields(lines[side]); rest.length;) {
            Token value = token_next(&rest, ' ');
            Token key = token_next(&value, '=');
            for (Warning warning = 0; value.length && warning < WARNING_COUNT; warning++)
                if (token_is(key, WARNINGS[warning].code))
                    counts.of[warning][side] = (int64_t)MIN(g_ascii_strtoull(value.at, NULL, 10), UINT32_MAX);
        }
    return counts;
}

static void add_warning_changes(Diff *diff, const char *job, const WarningCounts *counts) {
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        const int64_t *pair = counts->of[warning];
        if (pair[0] != pair[1]) ARRAY_PUSH(diff->warnings, (WarningChange){job, warning, {pair[0], pair[1]}});
    }
}

/* Takes the job's warnings off `unclaimed`. */
static void compare_job(Diff *diff, Token name, const Entry *const lines[SIDES], WarningCounts *unclaimed) {
    WarningCounts counts = count_warnings(lines);
    for (Warning warning = 0; warning < WARNING_COUNT; warning++)
        for (unsigned side = 0; side < SIDES; side++)
            unclaimed->of[warning][side] -= counts.of[warning][side];
    if (strcmp(lines[0]->text, lines[1]->text) == 0) return;

    const char *job = keep_name(diff, name);
    compare_assignments(diff, job, lines);
    add_warning_changes(diff, job, &counts);
    Token a = entry_field(lines[0], "status"), b = entry_field(lines[1], "status");
    if (a.at && b.at && !tokens_equal(a, b))
        ARRAY_PUSH(diff->statuses, (StatusChange){job, {keep_name(diff, a), keep_name(diff, b)}});
}

/* The job of an `end job` line, or no word for any other. */
static Token job_of(const Entry *line) {
    return token_is(entry_kind(line), "job") ? entry_job(line) : (Token){0};
}

static void compare_jobs(Diff *diff, const Instant ends[SIDES], WarningCounts *unclaimed) {
    g_autoptr(GHashTable) unmet = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_FOR_EACH (line, ends[1])
        if (job_of(line).at) g_hash_table_insert(unmet, token_to_name(job_of(line)), (Entry *)line);
    for (unsigned side = 0; side < SIDES; side++)
        ARRAY_FOR_EACH (line, ends[side]) {
            g_autofree char *name = token_to_name(job_of(line));
            const Entry *of_b = name ? g_hash_table_lookup(unmet, name) : NULL;
            if (!name || (side && !of_b)) continue;
            g_hash_table_remove(unmet, name);
            compare_job(diff, job_of(line),
                        (const Entry *[]){side ? &IDLE_JOB : line, of_b ? of_b : &IDLE_JOB}, unclaimed);
        }
}

static double read_figure(const Entry *fleet, Measure measure) {
    bool is_share = MEASURES[measure].type == VALUE_SHARE;
    Token value = entry_field(fleet, MEASURES[measure].name);
    if (is_share && token_is(entry_field(fleet, "availability"), ENTRY_NONE)) return NAN;
    if (!value.length) return is_share ? 1 : 0;
    /* Moving the decimal point in the text gives the double nearest to the share as written. */
    g_autofree char *text =
        g_strdup_printf("%.*se%d", (int)strspn(value.at, "0123456789."), value.at, is_share ? -2 : 0);
    return g_ascii_isdigit(*text) ? g_ascii_strtod(text, NULL) : NAN;
}

void diff_ends(Diff *diff, const Instant ends[SIDES]) {
    const Entry *fleets[SIDES] = {0};
    for (unsigned side = 0; side < SIDES; side++) {
        ARRAY_FOR_EACH (line, ends[side])
            if (token_is(entry_kind(line), "fleet")) fleets[side] = line;
        for (uint32_t i = 0; i < END_FIGURE_COUNT; i++)
            diff->figures[i][side] = fleets[side] ? read_figure(fleets[side], END_FIGURES[i].measure) : NAN;
    }
    diff->cut_short = !fleets[0] || !fleets[1];
    if (diff->same || diff->cut_short) return;
    WarningCounts unclaimed = count_warnings(fleets);
    compare_jobs(diff, ends, &unclaimed);
    add_warning_changes(diff, NULL, &unclaimed);
}
