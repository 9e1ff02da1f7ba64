#include "cli/command.h"
#include "import/hub/inventory.h"
#include "import/trace/numbers.h"
#include "import/trace/trace.h"

#include <string.h>

static struct {
    char *encoding;
    char *as, *name, *time_column, *engine_column, *value_column;
    char *separator, *decimal, *time_unit, *date_order, *time_zone, *start, *full_scale, *per;
    char *words[MEANING_COUNT], *repeats;
    gboolean short_names, declare, known, skip_bad;
} flags;

#define TEXT(name, field, argument, help)                                                                    \
    { name, 0, 0, G_OPTION_ARG_FILENAME, &flags.field, help, argument }
#define SWITCH(name, field, help)                                                                            \
    { name, 0, 0, G_OPTION_ARG_NONE, &flags.field, help, NULL }

/* All but the first are for `import trace` alone. */
static const GOptionEntry OPTIONS[] = {
    TEXT("encoding", encoding, "NAME", "the files' character set, if not UTF-8: windows-1252"),
    TEXT("as", as, "cpu|memory|rate|events", "what the trace holds"),
    TEXT("name", name, "NAME", "the engine or source, for a trace of one"),
    TEXT("time-column", time_column, "COLUMN", "the column of times, by name or by number from 1"),
    TEXT("engine-column", engine_column, "COLUMN", "the column of engines, or of sources"),
    TEXT("value-column", value_column, "COLUMN", "the column of readings, or of events"),
    TEXT("separator", separator, "CHARACTER", "what parts the cells: one character, or the word tab"),
    TEXT("decimal", decimal, "point|comma", "the decimal mark"),
    TEXT("time-unit", time_unit, "ns|us|ms|s|m|h|d", "what times that are bare numbers count"),
    TEXT("date-order", date_order, "dmy|mdy|ymd", "how to read a date such as 01/02/2024"),
    TEXT("time-zone", time_zone, "ZONE", "where dates with no zone are: Europe/Berlin (default UTC)"),
    TEXT("start", start, "TIME", "the trace's time that becomes time 0 (default its earliest)"),
    TEXT("full-scale", full_scale, "NUMBER", "the reading that means 100%: 1 for fractions"),
    TEXT("per", per, "DURATION", "the time in which a rate's records arrive (default 1s)"),
    TEXT("up", words[MEANS_UP], "WORDS", "events that mean recover, between commas"),
    TEXT("down", words[MEANS_DOWN], "WORDS", "events that mean crash"),
    TEXT("join", words[MEANS_JOIN], "WORDS", "events that mean join"),
    TEXT("leave", words[MEANS_LEAVE], "WORDS", "events that mean leave"),
    TEXT("ignore", words[MEANS_NOTHING], "WORDS", "events to pass over"),
    TEXT("repeats", repeats, "overlap|restate", "whether a second down is another fault or the same one"),
    SWITCH("short-names", short_names, "cut host names at the first dot or port, as import hub does"),
    SWITCH("declare", declare, "also declare the engines or sources, so that the lines run alone"),
    SWITCH("known", known, "the including scenario declares the engines: join none at time 0"),
    SWITCH("skip-bad", skip_bad, "leave out rows and cells that cannot be read, and name them"),
    G_OPTION_ENTRY_NULL,
};

static bool refuse(const char *message) {
    cli_fail(EXIT_BAD_INPUT, "%s", message);
    return false;
}

/* Before any library that takes only UTF-8 sees them. */
static bool check_flags(bool for_trace) {
    for (const GOptionEntry *option = OPTIONS + 1; option->long_name; option++) {
        const char *text = option->arg == G_OPTION_ARG_NONE ? NULL : *(char **)option->arg_data;
        bool given = text || (option->arg == G_OPTION_ARG_NONE && *(gboolean *)option->arg_data);
        const char *fault = given && !for_trace ? "is for `import trace`"
                            : text && (!*text || !g_utf8_validate(text, -1, NULL))
                                ? "needs some text, in UTF-8"
                            : text && strlen(text) > MAX_IMPORTED_NAME_BYTES ? "is too long"
                                                                             : NULL;
        if (!fault) continue;
        cli_fail(EXIT_BAD_INPUT, "--%s %s", option->long_name, fault);
        return false;
    }
    return true;
}

static bool read_choices(TraceOptions *options) {
    static const char *const marks[] = {"point", "comma", NULL};
    unsigned kind = 0, mark = 2, order = DATE_ORDER_COUNT, repeats = REPEATS_UNSTATED;
    if (!flags.as) return refuse("say what the trace holds: --as cpu, memory, rate or events");
    if (!cli_choice("--as", flags.as, TRACE_KIND_NAMES, &kind) ||
        !cli_choice("--decimal", flags.decimal, marks, &mark) ||
        !cli_choice("--date-order", flags.date_order, DATE_ORDER_NAMES, &order) ||
        !cli_choice("--repeats", flags.repeats, REPEATS_NAMES, &repeats))
        return false;
    options->kind = kind;
    options->decimal_mark = ".,"[mark];
    options->date_order = order;
    options->repeats = repeats;
    return true;
}

static bool read_units(TraceOptions *options) {
    if (flags.time_unit && (options->time_unit_ms = time_unit_ms(flags.time_unit)) == 0)
        return refuse("--time-unit takes ns, us, ms, s, m, h or d");
    const char *rest = flags.full_scale ? number_read(flags.full_scale, '.', &options->full_scale) : NULL;
    if (flags.full_scale && (!rest || *rest || options->full_scale <= 0))
        return refuse("--full-scale takes a number above 0");
    Millis per_ms = flags.per ? (Millis)time_unit_ms(flags.per) : 0;
    if (per_ms == 0 && !cli_time("--per", flags.per, &per_ms)) return false;
    options->per_ms = (double)per_ms;
    return !flags.per || per_ms > 0 || refuse("--per takes a duration above 0");
}

static bool read_separator(TraceOptions *options) {
    const char *text = flags.separator;
    if (!text) return true;
    if (g_ascii_strcasecmp(text, "tab") == 0 || strcmp(text, "\\t") == 0) text = "\t";
    options->separator = *text;
    return (!text[1] && !strchr("\"\r\n", *text)) ||
           refuse("--separator takes one character, or the word tab");
}

static bool check_flags_fit_kind(TraceKind kind) {
    bool has_event_flag = flags.repeats || flags.known;
    for (Meaning meaning = 0; meaning < MEANING_COUNT; meaning++)
        has_event_flag |= flags.words[meaning] != NULL;
    if (has_event_flag && kind != AS_EVENTS)
        return refuse("--up, --down, --join, --leave, --ignore, --repeats and --known are for --as events");
    if (flags.per && kind != AS_RATE) return refuse("--per is for --as rate");
    if (flags.full_scale && kind != AS_CPU && kind != AS_MEMORY)
        return refuse("--full-scale is for --as cpu and --as memory");
    return !(flags.declare && flags.known) || refuse("--declare and --known cannot go together");
}

/* Notes come only with a result: after a failure they would bury its cause. */
static ExitStatus finish(Import *import, bool succeeded) {
    if (!succeeded) return cli_report(&import->problems);
    cli_flush(import->lines);
    for (guint i = 0; i < import->notes->len; i++) cli_fail(EXIT_OK, "%s", (char *)import->notes->pdata[i]);
    return EXIT_OK;
}

static Input input_of(const char *path, const GString *bytes) {
    return (Input){path, bytes->str, bytes->len};
}

static ExitStatus run_trace(Import *import, char *const *paths) {
    if (paths[1]) return cli_fail(EXIT_BAD_INPUT, "import trace takes one file");
    g_autoptr(GTimeZone) zone = flags.time_zone ? g_time_zone_new_identifier(flags.time_zone) : NULL;
    if (flags.time_zone && !zone)
        return cli_fail(EXIT_BAD_INPUT,
                        "--time-zone: \"%s\" is not a zone such as UTC, +01:00 or Europe/Berlin",
                        flags.time_zone);
    TraceOptions options = {.name = flags.name,
                            .time_column = flags.time_column,
                            .engine_column = flags.engine_column,
                            .value_column = flags.value_column,
                            .zone = zone,
                            .start = flags.start,
                            .short_names = flags.short_names,
                            .declare = flags.declare,
                            .known = flags.known,
                            .skip_bad = flags.skip_bad};
    memcpy(options.words, flags.words, sizeof options.words);
    if (!read_choices(&options) || !read_units(&options) || !read_separator(&options) ||
        !check_flags_fit_kind(options.kind))
        return EXIT_BAD_INPUT;
    g_autoptr(GString) bytes = input_load(import, *paths);
    if (!bytes) return finish(import, false);
    Input input = input_of(*paths, bytes);
    return finish(import, import_trace(import, &input, &options));
}

static ExitStatus run_hub(Import *import, char *const *paths) {
    g_autoptr(Inventory) inventory = inventory_new(import);
    for (; *paths; paths++) {
        g_autoptr(GString) bytes = input_load(import, *paths);
        if (!bytes) return finish(import, false);
        Input input = input_of(*paths, bytes);
        if (!inventory_read(inventory, &input)) return finish(import, false);
    }
    return finish(import, inventory_write(inventory));
}

static ExitStatus run_import(const Invocation *invocation) {
    static const char *const subjects[] = {"hub", "trace", NULL};
    unsigned is_trace = 0;
    if (!cli_choice("import", invocation->arguments[0], subjects, &is_trace) || !check_flags(is_trace))
        return EXIT_BAD_INPUT;
    g_auto(Import) import = import_new();
    import.encoding = flags.encoding;
    import.flush = cli_flush;
    return (is_trace ? run_trace : run_hub)(&import, invocation->arguments + 1);
}

const Command IMPORT_COMMAND = {
    .name = "import",
    .arguments = "hub|trace FILE...",
    .least_arguments = 2,
    .most_arguments = ANY_NUMBER,
    .summary = "What is my real fleet, or my monitoring data, as a scenario?",
    .examples = "hubsim import hub engines.json jobs.json export.zip > fleet.scn  # today's fleet\n"
                "hubsim import trace cpu.csv --as cpu > cpu.scn  # lines to include\n"
                "hubsim import trace cloudwatch.csv --as cpu --name sdc-1  # readings of one engine\n"
                "hubsim import trace faults.json --as events --time-unit d  # crashes and recoveries\n",
    .details =
        "`import hub` takes Control Hub's job, topology and pipeline exports (zip or JSON) and the API's "
        "lists of jobs and engines, in any mix and order. It prints a scenario that runs as it is, and marks "
        "what it had to assume.\n\n"
        "`import trace` takes one file of CSV, gzipped CSV or JSON, and prints lines to include. Columns are "
        "found by their usual names. Where the file is ambiguous it stops, and names the flag that settles "
        "it.",
    .options = OPTIONS,
    .run = run_import,
};
