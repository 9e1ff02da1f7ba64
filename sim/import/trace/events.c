/* `join`, `leave`, `crash` and `recover` from events. Rows of one instant may come in any order, so an
 * engine's rows at that instant are counted first, and then applied together. */
#include "import/trace/stages.h"
#include "scenario/limits.h"

#include <string.h>

static const char *const USUAL_WORDS[MEANING_COUNT] = {
    [MEANS_UP] = "up,recover,recovered,recovery,online,ok,healthy,restored,repaired,responding,true,fault_"
                 "end,failure_end,outage_end",
    [MEANS_DOWN] = "down,crash,crashed,fail,failed,failure,fault,offline,unhealthy,unreachable,unresponsive,"
                   "false,fault_start,failure_start,outage_start",
    [MEANS_JOIN] = "join,joined,add,added,register,registered,launch,launched,create,created",
    [MEANS_LEAVE] = "leave,left,remove,removed,unregister,deregister,terminate,terminated,delete,deleted,"
                    "preempt,preempted",
};

/* Words */

/* "Fault Start" and "fault_start" are one word; "-1" and "1" are two. */
static char *fold_word(const char *word) {
    char *folded = g_strstrip(g_utf8_casefold(word, -1)), *end = folded;
    for (const char *at = folded; *at; at++)
        if (at == folded || !strchr(at[1] ? " _-" : ".", *at)) *end++ = *at;
    *end = '\0';
    return folded;
}

static void add_words(GHashTable *meanings, const char *const lists[MEANING_COUNT]) {
    for (Meaning meaning = 0; meaning < MEANING_COUNT; meaning++) {
        g_auto(GStrv) words = g_strsplit(lists[meaning] ? lists[meaning] : "", ",", -1);
        for (char **word = words; *word; word++)
            g_hash_table_insert(meanings, fold_word(*word), GUINT_TO_POINTER(meaning + 1));
    }
}

/* Sets each sample's value to its Meaning, and tells whether the words are of faults that start and end. */
static bool read_meanings(Trace *trace, bool *names_faults) {
    g_autoptr(GHashTable) meanings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *title = trace_column_words(trace, trace->value_columns.at[0]);
    add_words(meanings, USUAL_WORDS);
    if (strcmp(title, "up") == 0) add_words(meanings, (const char *const[MEANING_COUNT]){"1", "0"});
    add_words(meanings, trace->options->words);
    ARRAY_FOR_EACH (sample, trace->samples) {
        g_autofree char *word = fold_word(grid_plain(&trace->grid, sample->row, sample->column));
        uint32_t meaning = GPOINTER_TO_UINT(g_hash_table_lookup(meanings, word)) - 1;
        if (meaning == NO_ID &&
            !trace_bad_cell(trace, sample->row, sample->column, "is not a known event",
                            "say what it means with --up, --down, --join, --leave or --ignore"))
            return false;
        if (meaning >= MEANS_NOTHING) sample->name = NO_ID;
        *names_faults |= meaning == MEANS_DOWN && g_str_has_suffix(word, "start");
        sample->value = meaning;
    }
    return trace_keep_named_samples(trace);
}

/* One engine at one instant */

typedef struct {
    Millis at_ms;
    uint32_t name;
    const TracePoint *first;
    int32_t rows[MEANS_NOTHING]; /* by Meaning */
} Change;

/* Counts the rows from `*next` on, and moves it past them. False after the last. */
static bool next_change(const Trace *trace, uint32_t *next, Change *change) {
    if (*next == trace->samples.count) return false;
    const TracePoint *sample = &trace->samples.at[*next];
    *change = (Change){.at_ms = sample->at_ms, .name = sample->name, .first = sample};
    for (; *next < trace->samples.count && sample->at_ms == change->at_ms && sample->name == change->name;
         ++*next, sample++)
        change->rows[(Meaning)sample->value]++;
    return true;
}

typedef struct {
    bool seen, present;
    bool last_went_down;
    int32_t faults; /* that have begun and not ended */
} Machine;

/* A state cannot be down twice over, however its rows happen to pair up. */
static bool holds_states(Trace *trace) {
    g_autofree char *title = trace_column_words(trace, trace->value_columns.at[0]);
    return g_strv_contains((const char *const[]){"up", "state", "status", NULL}, title);
}

/* Faults overlap only if every `up` ends one, and none stays open behind an engine's last `up`. Otherwise the
 * rows are a status that was polled, or repeated. */
static Repeats infer_repeats(Trace *trace, bool names_faults) {
    Machine *machines = g_new0(Machine, trace->names->len);
    bool pair_up = true, repeats = false;
    Change change;
    for (uint32_t next = 0; next_change(trace, &next, &change);) {
        Machine *machine = &machines[change.name];
        int32_t net = change.rows[MEANS_DOWN] - change.rows[MEANS_UP];
        if (change.rows[MEANS_JOIN] || change.rows[MEANS_LEAVE]) machine->faults = 0;
        pair_up &= machine->faults + net >= (machine->seen ? 0 : -1);
        machine->faults = MAX(0, machine->faults + net);
        if (net) machine->last_went_down = net > 0;
        machine->seen = true;
        repeats |= machine->faults > 1;
    }
    for (guint i = 0; i < trace->names->len; i++)
        pair_up &= machines[i].faults == 0 || machines[i].last_went_down;
    g_free(machines);
    bool overlap = names_faults || (pair_up && !holds_states(trace));
    if (repeats && !(pair_up && names_faults))
        import_note(trace->import, (Place){.file = trace->grid.file},
                    "an engine goes down when it is down already; %s",
                    overlap ? "it is back once each fault has ended (--repeats restate: at the first end)"
                            : "it is back at the first `up` (--repeats overlap: once each fault has ended)");
    return overlap ? REPEATS_OVERLAP : REPEATS_RESTATE;
}

/* The lines of one instant, in order. The last two end what lasted no time. */
typedef enum { JOIN, RECOVER, CRASH, LEAVE, JOIN_AGAIN, RECOVER_AGAIN, LINE_COUNT } Line;

typedef struct {
    Trace *trace;
    Repeats repeats;
    Machine *machines;
    IdArray targets[LINE_COUNT];
} Player;

/* An engine that is first heard of as it goes was there all along. */
static bool was_there_at_first(const Change *first, bool known) {
    if (first->at_ms == 0) return true;
    if (first->rows[MEANS_JOIN] > first->rows[MEANS_LEAVE]) return false;
    return known || first->rows[MEANS_DOWN] || first->rows[MEANS_LEAVE];
}

static void find_starting_fleet(Player *player, bool names_faults) {
    Change change;
    for (uint32_t next = 0; next_change(player->trace, &next, &change);) {
        Machine *machine = &player->machines[change.name];
        if (!machine->seen)
            machine->present = was_there_at_first(&change, player->trace->options->known || names_faults);
        machine->seen = true;
    }
}

static void apply_faults(Player *player, const Change *change, Machine *machine) {
    int32_t downs = change->rows[MEANS_DOWN], ups = change->rows[MEANS_UP], before = machine->faults;
    if (player->repeats == REPEATS_OVERLAP) machine->faults = MAX(0, before + downs - ups);
    else if (!downs != !ups) machine->faults = downs > 0;
    if (before > 0 && machine->faults == 0) ARRAY_PUSH(player->targets[RECOVER], change->name);
    if (before > 0 || downs == 0) return;
    ARRAY_PUSH(player->targets[CRASH], change->name);
    if (machine->faults == 0) ARRAY_PUSH(player->targets[RECOVER_AGAIN], change->name);
}

static void apply_change(Player *player, Change change) {
    Machine *machine = &player->machines[change.name];
    bool joins = change.rows[MEANS_JOIN] > 0, leaves = change.rows[MEANS_LEAVE] > 0;
    bool was_present = machine->present;
    if (!was_present && !joins && change.rows[MEANS_UP] <= change.rows[MEANS_DOWN]) {
        trace_leave_out(player->trace, LEFT_OUT_IDLE, change.first->row, change.first->column,
                        "is of an engine that has left");
        return;
    }
    if (!was_present) ARRAY_PUSH(player->targets[JOIN], change.name);
    if (leaves) {
        ARRAY_PUSH(player->targets[LEAVE], change.name);
        machine->present = joins && was_present;
        machine->faults = 0;
        if (machine->present) ARRAY_PUSH(player->targets[JOIN_AGAIN], change.name);
        return;
    }
    machine->present = true;
    if (joins) change.rows[MEANS_UP] += machine->faults;
    apply_faults(player, &change, machine);
}

/* What happens to several engines at once is one step, or jobs would fail over to engines about to go. */
static void write_instant(Player *player, Millis at_ms) {
    static const char *const verbs[LINE_COUNT] = {"join", "recover", "crash", "leave", "join", "recover"};
    for (Line line = 0; line < LINE_COUNT; line++) {
        IdArray *targets = &player->targets[line];
        for (uint32_t i = 0; i < targets->count;) {
            GString *out = trace_begin_event(player->trace, at_ms, verbs[line]);
            for (size_t start = out->len; i < targets->count && out->len - start < MAX_LINE_BYTES / 2; i++)
                g_string_append(g_string_append_c(out, ' '), player->trace->names->pdata[targets->at[i]]);
            import_end_line(player->trace->import);
        }
        targets->count = 0;
    }
}

static void write_starting_fleet(Player *player) {
    Trace *trace = player->trace;
    for (guint name = 0; name < trace->names->len && !trace->options->known; name++) {
        if (!player->machines[name].present) continue;
        g_string_append(trace->import->lines, trace->options->declare ? "engine " : "at 0 join ");
        g_string_append(trace->import->lines, trace->names->pdata[name]);
        import_end_line(trace->import);
    }
}

bool trace_write_events(Trace *trace) {
    bool names_faults = false;
    if (!read_meanings(trace, &names_faults)) return false;
    trace_sort_samples(trace);
    g_autofree Machine *machines = g_new0(Machine, trace->names->len);
    Player player = {.trace = trace, .repeats = trace->options->repeats, .machines = machines};
    if (player.repeats == REPEATS_UNSTATED) player.repeats = infer_repeats(trace, names_faults);
    find_starting_fleet(&player, names_faults);

    trace_write_heading(trace, "Engines coming and going");
    write_starting_fleet(&player);
    Change change;
    for (uint32_t next = 0; next_change(trace, &next, &change);) {
        apply_change(&player, change);
        if (next == trace->samples.count || trace->samples.at[next].at_ms != change.at_ms)
            write_instant(&player, change.at_ms);
    }
    for (Line line = 0; line < LINE_COUNT; line++) ARRAY_FREE(player.targets[line]);
    return true;
}
