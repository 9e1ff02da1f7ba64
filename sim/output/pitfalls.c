#include "output/pitfalls.h"

#include "output/escape.h"
#include "output/figures.h"
#include "output/layout.h"
#include "output/problems.h"

enum { INDENT = 4, WIDTH = 100 };

typedef struct {
    const char *code, *what, *consequence, *fix;
} Wording;

/* append_field() fills what is in braces. */
static const Wording WORDINGS[PITFALL_COUNT] = {
    [PITFALL_SEVERAL_INSTANCES] =
        {"several-instances", "{target} runs {instances} on the shared source {source}",
         "Each instance reads all of it, so every record is processed once for each: duplicate data (R1).",
         "use instances=1, with failover=on for resilience. To scale out, split the data between jobs, or "
         "read it from a partitioned source."},
    [PITFALL_ONE_READER] =
        {"one-reader", "{target} runs {instances} on the shared source {source}, which allows one reader",
         "A second instance conflicts with the first, and whatever it does read is duplicate data (R1).",
         "use instances=1, with failover=on for resilience."},
    [PITFALL_SEVERAL_JOBS] =
        {"several-jobs", "{have} jobs read the shared source {source}: {readers}",
         "Each job keeps its own offset and reads every record, so jobs that write to one place duplicate "
         "the data (R1).",
         "let one job read it and write to each destination, or give each job a source of its own."},
    [PITFALL_IDLE_CONSUMERS] =
        {"idle-consumers", "{target} has {need} consumers for the {partitions} of {source}",
         "A partition has one consumer, so the rest sit idle and add no throughput (R3).",
         "keep instances times threads at {have} or less, or add partitions."},
    [PITFALL_LOCAL_FAILOVER] =
        {"local-failover", "{target} has failover on the local source {source}",
         "The offset moves to an engine that holds other files, so unread records there are skipped (R2).",
         "use failover=off with an instance on each engine that holds data, or put the data on shared "
         "storage."},
    [PITFALL_UNKNOWN_LABEL] = {"unknown-label", "{target} asks for the label {label}, which no engine has",
                               "No engine matches, so the job cannot start (P1, S2).",
                               "give the label to an engine, or take it off the job."},
    [PITFALL_LABEL_CASE] =
        {"label-case", "{target} asks for the label {label}, which engines have only as {other-label}",
         "Labels are case sensitive, so no engine matches and the job cannot start (P1, S2).",
         "write {other-label}."},
    [PITFALL_TOO_FEW_ENGINES] =
        {"too-few-engines", "{target} needs {needed} but has {matching}",
         "An engine runs one instance of a job at most, so the start fails and nothing runs (P3, S2).",
         "add engines with the job's labels, or lower `instances`."},
    [PITFALL_NO_SPARE] =
        {"no-spare", "{target} has failover but no spare engine: {instances} on {matching}",
         "When an engine fails its instance has nowhere to go, and waits until the engine is back (F4).",
         "add an engine with the job's labels, or lower `instances`."},
    [PITFALL_AUTOSCALE_LIMIT] =
        {"autoscale-limit", "{target} has instances=-1 and matches more engines than the limit of {have}",
         "The other engines get no instance (A2).",
         "raise the hub's `autoscale-limit`, give a fixed count, or narrow the labels."},
    [PITFALL_AUTO_SCALE_FAILOVER] = {"auto-scale-failover",
                                     "this edit gives {target} both instances=-1 and failover",
                                     "The hub does not allow that, so the whole edit is refused (A3, S7).",
                                     "add failover=off to the edit, or give a fixed count."},
    [PITFALL_NO_ROOM] = {"no-room", "jobs need {pipelines} on {crowd}, which has room for {have}",
                         "The tightest limit is {limit}. {overflow}",
                         "add engines, raise {limit}, or run fewer instances at once."},
    [PITFALL_STILL_REGISTERED] = {"still-registered", "{target} is still registered when it joins",
                                  "The join is refused and changes nothing (T4).",
                                  "after a crash, shutdown or cut use `recover`, and to change keys use "
                                  "`set`. An engine that is to join later needs no `engine` line."},
    [PITFALL_AFTER_END] = {"after-end", "this event comes after `end`", "It never happens.",
                           "make it earlier, or `end` later."},
};

static void append_quoted(GString *out, const char *name) {
    g_string_append_c(out, '`');
    append_for_terminal(out, name);
    g_string_append_c(out, '`');
}

static void append_target(GString *out, const Scenario *scenario, const Finding *finding) {
    append_quoted(out, scenario_name(scenario, finding->target.kind, finding->target.id));
    if (!finding->alike) return;
    g_string_append(out, " (like ");
    append_grouped(out, finding->alike);
    g_string_append(out, " more on this line)");
}

static void append_readers(GString *out, const Scenario *scenario, const Finding *finding) {
    append_quoted(out, scenario_name(scenario, KIND_JOB, finding->other));
    g_string_append(out, finding->have > 2 ? ", " : " and ");
    append_target(out, scenario, finding);
    if (finding->have <= 2) return;
    g_string_append(out, " and ");
    append_grouped(out, (double)finding->have - 2);
    g_string_append(out, " more");
}

static void append_crowd(GString *out, const Scenario *scenario, const Finding *finding) {
    if (finding->whole_fleet) {
        g_string_append(out, "the fleet");
    } else if (finding->label != NO_ID) {
        g_string_append(out, "the part of the fleet labelled ");
        append_quoted(out, scenario->label_names.at[finding->label]);
    } else {
        g_string_append(out, "the part of the fleet that matches ");
        append_target(out, scenario, finding);
    }
}

static void append_instances(GString *out, int64_t instances) {
    if (instances == AUTO_SCALE) g_string_append(out, "an instance per engine");
    else append_counted(out, (double)instances, "instance", "instances");
}

static const char *overflow_past(Key limit) {
    return limit == KEY_CAPACITY
               ? "A full engine refuses a pipeline, so the rest fail as they start (P7)."
               : "Once engines reach it, the remaining jobs are queued or fail to start (S2, S3).";
}

static bool is_field(const char *at, const char *field) {
    return strncmp(at, field, strlen(field)) == 0;
}

static void append_field(GString *out, const Scenario *scenario, const Finding *finding, const char *at) {
    const char *const *labels = scenario->label_names.at;
    double have = (double)finding->have, need = (double)finding->need;
    if (is_field(at, "{target}")) append_target(out, scenario, finding);
    else if (is_field(at, "{source}"))
        append_quoted(out, scenario_name(scenario, KIND_SOURCE, finding->source));
    else if (is_field(at, "{label}")) append_quoted(out, labels[finding->label]);
    else if (is_field(at, "{other-label}")) append_quoted(out, labels[finding->other]);
    else if (is_field(at, "{have}")) append_grouped(out, have);
    else if (is_field(at, "{need}")) append_grouped(out, need);
    else if (is_field(at, "{instances}")) append_instances(out, finding->need);
    else if (is_field(at, "{partitions}")) append_counted(out, have, "partition", "partitions");
    else if (is_field(at, "{pipelines}")) append_counted(out, need, "pipeline", "pipelines");
    else if (is_field(at, "{needed}")) append_counted(out, need, "engine", "engines");
    else if (is_field(at, "{matching}")) append_counted(out, have, "matching engine", "matching engines");
    else if (is_field(at, "{readers}")) append_readers(out, scenario, finding);
    else if (is_field(at, "{crowd}")) append_crowd(out, scenario, finding);
    else if (is_field(at, "{limit}")) append_quoted(out, KEYS[finding->other].name);
    else g_string_append(out, overflow_past(finding->other));
}

static void append_filled(GString *out, const Scenario *scenario, const Finding *finding, const char *words) {
    for (const char *field; (field = strchr(words, '{')); words = strchr(field, '}') + 1) {
        g_string_append_len(out, words, field - words);
        append_field(out, scenario, finding, field);
    }
    g_string_append(out, words);
}

static void append_paragraph(GString *out, const Scenario *scenario, const Finding *finding, const char *lead,
                             const char *words) {
    g_autoptr(GString) text = g_string_new(lead);
    append_filled(text, scenario, finding, words);
    append_spaces(out, INDENT);
    append_wrapped(out, text->str, INDENT, WIDTH);
}

static void append_finding(GString *out, const Scenario *scenario, const Finding *finding, bool colour) {
    const Wording *wording = &WORDINGS[finding->pitfall];
    ScriptLine line = script_line(scenario->script, finding->line);
    g_autofree char *text = g_strstrip(g_strndup(line.text, line.comment));
    g_autoptr(GString) message = g_string_new("warning: ");
    append_filled(message, scenario, finding, wording->what);
    g_string_append_printf(message, " [%s]", wording->code);
    append_problem(out, &(Problem){(char *)line.file, line.number, .text = text, .message = message->str},
                   colour);
    append_paragraph(out, scenario, finding, "", wording->consequence);
    append_paragraph(out, scenario, finding, "Fix: ", wording->fix);
    g_string_append_c(out, '\n');
}

static void append_contents(GString *out, const Scenario *scenario) {
    uint32_t expectations = 0;
    for (uint32_t i = 0; i < scenario->statements.count; i++)
        expectations += scenario->statements.at[i].verb == NO_VERB;
    const struct {
        uint32_t count;
        const char *singular, *plural;
    } parts[] = {{scenario_count(scenario, KIND_JOB), "job", "jobs"},
                 {scenario_count(scenario, KIND_SOURCE), "source", "sources"},
                 {scenario->statements.count - expectations, "event", "events"},
                 {expectations, "expectation", "expectations"}};
    append_counted(out, scenario_count(scenario, KIND_ENGINE), "engine", "engines");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i].count)
            append_counted(g_string_append(out, ", "), parts[i].count, parts[i].singular, parts[i].plural);
}

static void append_verdict(GString *out, const Scenario *scenario, uint32_t found) {
    append_for_terminal(out, script_files(scenario->script)[0]);
    g_string_append(out, found ? ": valid, with " : ": ok");
    if (found) append_counted(out, found, "pitfall", "pitfalls");
    append_contents(g_string_append(out, " ("), scenario);
    g_string_append(out, ")\n");
}

void append_findings(GString *out, const Scenario *scenario, Findings findings, uint32_t most_alike,
                     bool colour, Flush *flush) {
    uint32_t counts[PITFALL_COUNT] = {0};
    ARRAY_FOR_EACH (finding, findings) {
        if (counts[finding->pitfall]++ < most_alike) append_finding(out, scenario, finding, colour);
        flush_if_full(out, flush);
    }
    for (Pitfall pitfall = 0; pitfall < PITFALL_COUNT; pitfall++) {
        if (counts[pitfall] <= most_alike) continue;
        append_counted(out, counts[pitfall] - most_alike, "more line has", "more lines have");
        g_string_append_printf(out, " [%s]; --all lists them.\n", WORDINGS[pitfall].code);
    }
    append_verdict(out, scenario, findings.count);
}
