#include "output/show/walkthrough.h"

#include "output/colour.h"
#include "output/layout.h"
#include "output/show/chronicle.h"
#include "output/show/prose.h"
#include "output/show/words.h"

#include <math.h>

enum { BAR_COLUMNS = 30 };

typedef struct {
    GString *out;
    bool colour;
    const Script *script;
    LineId next_line; /* the first that has not been shown */
    double longest_bar;
} Telling;

static void append_wrapped_line(Telling *telling, const char *lead, const char *code, const char *text) {
    g_autoptr(GString) lines = g_string_new(lead);
    append_wrapped(lines, text, text_cells(lead), PAGE_WIDTH);
    append_coloured(telling->out, telling->colour && code, code, g_strchomp(lines->str));
    g_string_append_c(telling->out, '\n');
}

static void begin_paragraph(Telling *telling) {
    if (!g_str_has_suffix(telling->out->str, "\n\n")) g_string_append_c(telling->out, '\n');
}

static void append_comment(Telling *telling) {
    LineId first = telling->next_line, count = script_line_count(telling->script);
    while (telling->next_line < count && line_is_comment(telling->script, telling->next_line))
        telling->next_line++;
    g_autofree char *prose = NULL;
    if (first == 0) g_free(script_title(telling->script, &prose));
    else prose = line_prose(telling->script, telling->next_line - 1);
    begin_paragraph(telling);
    append_wrapped_line(telling, "", NULL, prose);
}

static void append_statement(Telling *telling, LineId line, const char *lead, const char *code) {
    g_autofree char *statement = line_statement(telling->script, line);
    if (*statement) append_wrapped_line(telling, lead, code, statement);
}

static void append_lines_before(Telling *telling, LineId end) {
    while (telling->next_line < end) {
        if (line_is_comment(telling->script, telling->next_line)) append_comment(telling);
        else append_statement(telling, telling->next_line++, "    ", COLOUR_BOLD);
    }
}

static void append_bar_part(Telling *telling, double count, const char *block, const char *code,
                            const char *name, GString *figures) {
    if (count == 0) return;
    append_colour(telling->out, telling->colour, code);
    for (long column = 0; column < MAX(lround(BAR_COLUMNS * count / telling->longest_bar), 1); column++)
        g_string_append(telling->out, block);
    append_colour(telling->out, telling->colour, COLOUR_OFF);
    g_string_append_printf(figures, "%s%s %s", figures->len ? " + " : " ", grouped(count).text, name);
}

static void append_bar(Telling *telling, RecordFigures records) {
    if (records.produced == 0) return;
    g_autoptr(GString) figures = g_string_new(NULL);
    g_string_append(telling->out, "        ");
    append_bar_part(telling, records.distinct, "░", COLOUR_GREEN, "distinct", figures);
    append_bar_part(telling, records.duplicates, "█", COLOUR_RED, "duplicates", figures);
    append_bar_part(telling, records.skipped, "▓", COLOUR_RED, "skipped", figures);
    append_bar_part(telling, records.backlog, "▒", COLOUR_YELLOW, "in backlog", figures);
    g_string_append_printf(telling->out, "%s\n", figures->str);
}

/* The job whose records an expectation is about, or NO_ID. */
static JobId counted_job(const Scenario *scenario, const Statement *expectation) {
    for (uint32_t place = 0; expectation->targets.count == 1 && place < expectation->details.count; place++)
        if (measure_counts_records(scenario->checks.at[expectation->details.first + place].measure))
            return scenario->targets.at[expectation->targets.first].id;
    return NO_ID;
}

static void append_heading(Telling *telling, const Scene *scene) {
    if (scene->kind == SCENE_EVENT || scene->kind == SCENE_EXPECTATION) {
        append_lines_before(telling, scene->line);
        telling->next_line = MAX(telling->next_line, scene->line + 1);
        if (scene->kind == SCENE_EVENT) append_statement(telling, scene->line, "    ", COLOUR_BOLD);
        else
            append_statement(telling, scene->line, scene->failed ? "  ✗ " : "  ✓ ",
                             scene->failed ? COLOUR_RED : COLOUR_GREEN);
    } else if (scene->remark_count) {
        g_autofree char *time = g_strdup_printf("(at %s)", exact_time(scene->time_ms).text);
        append_wrapped_line(telling, "    ", COLOUR_BOLD, time);
    }
}

static void tell_scene(void *context, const Chronicle *chronicle, Run *run, const Scene *scene) {
    Telling *telling = context;
    append_heading(telling, scene);
    for (const Remark *remark = scene->remarks; remark < scene->remarks + scene->remark_count; remark++)
        if (!remark->routine)
            append_wrapped_line(telling, remark->tone == TONE_PLAIN ? "        " : "      ! ",
                                remark->tone == TONE_PLAIN ? NULL : COLOUR_YELLOW, remark->text);
    if (scene->remarks_left_out)
        g_string_append_printf(telling->out, "        and %s more\n",
                               grouped((double)scene->remarks_left_out).text);
    JobId job = scene->expectation ? counted_job(chronicle->scenario, scene->expectation) : NO_ID;
    if (job != NO_ID) append_bar(telling, run_records(run, job));
}

void append_walkthrough(GString *out, const Judgement *judgement, const Focus *focus, bool colour) {
    const Scenario *scenario = run_scenario(judgement->run);
    Telling telling = {out, colour, scenario->script, .longest_bar = 1};
    for (JobId job = 0; job < scenario_count(scenario, KIND_JOB); job++)
        telling.longest_bar = fmax(telling.longest_bar, records_bar_length(run_records(judgement->run, job)));
    chronicle_free(chronicle_gather(judgement, focus, tell_scene, &telling));
    append_lines_before(&telling, script_line_count(scenario->script));
}
