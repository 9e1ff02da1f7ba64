/* The timeline for people. Each step has a headline, which gives its time and cause, above its effects. */
#include "output/colour.h"
#include "output/escape.h"
#include "output/failed_check.h"
#include "output/figures.h"
#include "output/layout.h"
#include "output/narrate/narrate.h"
#include "output/timeline/clock.h"
#include "output/timeline/summary.h"
#include "output/timeline/writer.h"
#include "replay/inspect.h"

enum { LONGEST_QUOTED_LINE = 160, ADVICE_INDENT = 6 };

typedef struct {
    GString *out;
    const Scenario *scenario;
    const TimelineOptions *options;
    Narrator *narrator;
    Clock clock;
    GString *sentence, *scratch;
    GHashTable *advice_given;

    /* Of the present step. */
    bool quotes_line; /* its headline is its scenario line, rather than a sentence for each target */
    bool has_headline;
    ARRAY(Happening) hidden_causes;
} TextWriter;

static void append_heading(GString *out, const Scenario *scenario, const TimelineOptions *options) {
    append_colour(out, options->colour, COLOUR_BOLD);
    const char *file = script_files(scenario->script)[0];
    append_for_terminal(out, g_str_equal(file, "-") ? "standard input" : file);
    append_colour(out, options->colour, COLOUR_OFF);
    append_text(out, ": ");
    append_counted(out, scenario_count(scenario, KIND_ENGINE), "engine, ", "engines, ");
    append_counted(out, scenario_count(scenario, KIND_JOB), "job", "jobs");
    if (options->run_number) g_string_append_printf(out, ", run %" G_GUINT64_FORMAT, options->run_number);
    append_text(out, "\n");
    append_coloured(out, options->colour, COLOUR_FAINT,
                    "#1 is a job's first instance. [P4] names the rule at work: see `hubsim help P4`.");
    append_text(out, "\n\n");
}

static void *open_text(GString *out, const Scenario *scenario, const TimelineOptions *options) {
    TextWriter *writer = g_new(TextWriter, 1);
    *writer = (TextWriter){out,
                           scenario,
                           options,
                           narrator_new(scenario),
                           clock_for(scenario),
                           .sentence = g_string_new(NULL),
                           .scratch = g_string_new(NULL),
                           .advice_given = g_hash_table_new(NULL, NULL)};
    append_heading(out, scenario, options);
    return writer;
}

static void close_text(void *context) {
    TextWriter *writer = context;
    append_text(writer->out, "\n");
    narrator_free(writer->narrator);
    g_string_free(writer->sentence, TRUE);
    g_string_free(writer->scratch, TRUE);
    g_hash_table_unref(writer->advice_given);
    ARRAY_FREE(writer->hidden_causes);
    g_free(writer);
}

static void begin_headline(TextWriter *writer, Millis time_ms) {
    g_string_truncate(writer->scratch, 0);
    append_clock_time(writer->scratch, &writer->clock, time_ms);
    append_spaces(writer->out, writer->clock.width - MIN(writer->scratch->len, writer->clock.width));
    append_bytes(writer->out, writer->scratch->str, writer->scratch->len);
    append_text(writer->out, "  ");
    append_colour(writer->out, writer->options->colour, COLOUR_BOLD);
    writer->has_headline = true;
}

static void end_headline(TextWriter *writer, LineId line_id) {
    GString *out = writer->out;
    append_colour(out, writer->options->colour, COLOUR_OFF);
    if (line_id != NO_ID) {
        ScriptLine line = script_line(writer->scenario->script, line_id);
        append_colour(out, writer->options->colour, COLOUR_FAINT);
        append_text(out, "  (line ");
        append_integer(out, line.number);
        if (!g_str_equal(line.file, script_files(writer->scenario->script)[0])) {
            append_text(out, " of ");
            append_for_terminal(out, line.file);
        }
        append_text(out, ")");
        append_colour(out, writer->options->colour, COLOUR_OFF);
    }
    append_text(out, "\n");
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && g_ascii_isspace(*at)) at++;
    return at;
}

static const char *skip_word(const char *at, const char *end) {
    while (at < end && !g_ascii_isspace(*at)) at++;
    return skip_blanks(at, end);
}

/* The line as it was typed, less its comment and the `at TIME` that the clock already shows. */
static void quote_line(TextWriter *writer, LineId line_id) {
    ScriptLine line = script_line(writer->scenario->script, line_id);
    const char *end = line.text + line.comment, *first = skip_blanks(line.text, end);
    if (g_ascii_tolower(*first) == 'a') first = skip_word(skip_word(first, end), end);
    while (end > first && g_ascii_isspace(end[-1])) end--;
    bool cut_short = end - first > LONGEST_QUOTED_LINE;
    if (cut_short) end = g_utf8_prev_char(first + LONGEST_QUOTED_LINE);

    g_string_truncate(writer->scratch, 0);
    append_bytes(writer->scratch, first, (size_t)(end - first));
    for (char *tab = writer->scratch->str; (tab = strchr(tab, '\t'));) *tab = ' ';
    append_for_terminal(writer->out, writer->scratch->str);
    if (cut_short) append_text(writer->out, "...");
}

static void write_headline(TextWriter *writer, Run *run, const Happening *cause) {
    begin_headline(writer, cause->step->time_ms);
    if (writer->quotes_line) quote_line(writer, cause->step->line);
    else narrate(writer->narrator, writer->out, run, cause);
    end_headline(writer, cause->step->line);
}

/* An effect is never shown without a cause: the one that it has most to do with, if the filter hid them. */
static void ensure_headline(TextWriter *writer, Run *run, JobId job, EngineId engine) {
    if (writer->has_headline) return;
    const Happening *likeliest = writer->hidden_causes.count ? writer->hidden_causes.at : NULL;
    ARRAY_FOR_EACH (cause, writer->hidden_causes)
        if (cause->job == NO_ID ? cause->engine == engine : cause->job == job) likeliest = cause;
    if (likeliest) {
        write_headline(writer, run, likeliest);
        return;
    }
    begin_headline(writer, run_now(run));
    append_text(writer->out, "the hub acts");
    end_headline(writer, NO_ID);
}

static void write_effect(TextWriter *writer, const char *mark, const char *colour) {
    GString *out = writer->out;
    append_spaces(out, writer->clock.width + 2);
    if (colour) append_colour(out, writer->options->colour, colour);
    append_text(out, mark);
    append_bytes(out, writer->sentence->str, writer->sentence->len);
    if (colour) append_colour(out, writer->options->colour, COLOUR_OFF);
    append_text(out, "\n");
}

static void advise_once(TextWriter *writer, const char *advice) {
    if (!g_hash_table_add(writer->advice_given, (char *)advice)) return;
    append_spaces(writer->out, writer->clock.width + ADVICE_INDENT);
    append_wrapped(writer->out, advice, writer->clock.width + ADVICE_INDENT, PAGE_WIDTH);
}

static void tell_effect(TextWriter *writer, Run *run, const Happening *happening) {
    g_string_truncate(writer->sentence, 0);
    if (!narrate(writer->narrator, writer->sentence, run, happening)) return;
    ensure_headline(writer, run, happening->job, happening->engine);
    if (happening->type == HAPPENING_WARNING) {
        write_effect(writer, "! WARNING ", COLOUR_YELLOW);
        advise_once(writer, narrate_advice(run, happening));
    } else if (happening->type == HAPPENING_COUNT) {
        write_effect(writer, "= ", COLOUR_GREEN);
    } else {
        write_effect(writer, "  ", NULL);
    }
}

static void tell_cause(TextWriter *writer, Run *run, const Happening *cause, bool shown) {
    if (!shown) {
        if (!writer->has_headline) ARRAY_PUSH(writer->hidden_causes, *cause);
        return;
    }
    if (!writer->quotes_line || !writer->has_headline) write_headline(writer, run, cause);
    if (writer->quotes_line && !narration_restates_line(cause)) tell_effect(writer, run, cause);
}

static int compare_lines(const void *line, const void *statement) {
    LineId wanted = *(const LineId *)line, found = ((const Statement *)statement)->line;
    return (wanted > found) - (wanted < found);
}

/* A `random` or staggered line, or an undoing, does not say which target's turn it is. */
static bool line_tells_step(const Scenario *scenario, const Step *step) {
    if (step->kind != STEP_EVENT || step->line == NO_ID) return false;
    const Statement *statement = bsearch(&step->line, scenario->statements.at, scenario->statements.count,
                                         sizeof(Statement), compare_lines);
    return statement->form != FORM_RANDOM && scenario->timings.at[statement->timing].stagger_ms == NO_TIME;
}

static void write_happening(void *context, Run *run, const Happening *happening, bool shown) {
    TextWriter *writer = context;
    switch (happening->type) {
    case HAPPENING_STEP_BEGIN:
        writer->quotes_line = line_tells_step(writer->scenario, happening->step);
        writer->has_headline = false;
        writer->hidden_causes.count = 0;
        if (writer->quotes_line) ARRAY_PUSH(writer->hidden_causes, *happening);
        break;
    case HAPPENING_EVENT:
    case HAPPENING_TIMEOUT:
    case HAPPENING_FINISH: tell_cause(writer, run, happening, shown); break;
    default:
        if (shown) tell_effect(writer, run, happening);
    }
}

static void write_harm(void *context, Run *run, const RecordHarm *harm) {
    TextWriter *writer = context;
    GString *sentence = g_string_truncate(writer->sentence, 0);
    append_text(sentence, "since ");
    append_clock_time(sentence, &writer->clock, harm->since_ms);
    append_text(sentence, ", ");
    append_for_terminal(sentence, scenario_name(writer->scenario, KIND_JOB, harm->job));
    if (harm->duplicates > 0) {
        append_text(sentence, " has read ");
        append_counted(sentence, harm->duplicates, "duplicate", "duplicates");
        append_reread_causes(sentence, harm->duplicates_by);
    }
    if (harm->skipped > 0) {
        append_text(sentence, harm->duplicates > 0 ? " and skipped " : " has skipped ");
        append_counted(sentence, harm->skipped, "record (", "records (");
        append_text(sentence, SKIP_CAUSES[skip_cause_of(writer->scenario, harm->job)].words);
        append_text(sentence, ")");
    }
    ensure_headline(writer, run, harm->job, NO_ID);
    write_effect(writer, "! ", COLOUR_RED);
}

static void write_failure(void *context, Run *run, const FailedCheck *failure) {
    (void)run;
    TextWriter *writer = context;
    begin_headline(writer, failure->time_ms);
    append_colour(writer->out, writer->options->colour, COLOUR_RED);
    append_text(writer->out, "FAILED ");
    append_failed_check(writer->out, writer->scenario, failure);
    end_headline(writer, failure->statement->line);
}

static void write_end(void *context, Run *run) {
    TextWriter *writer = context;
    begin_headline(writer, run_now(run));
    append_text(writer->out, writer->options->to_ms ? "end of the part shown" : "end");
    end_headline(writer, NO_ID);
}

const TimelineWriter TEXT_WRITER = {open_text,     write_happening, write_harm,
                                    write_failure, write_end,       close_text};
