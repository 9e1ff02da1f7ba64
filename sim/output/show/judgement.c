#include "output/show/judgement.h"

#include "output/failed_check.h"
#include "output/record_sums.h"
#include "output/show/words.h"
#include "replay/inspect.h"

#include <math.h>
#include <string.h>

typedef struct {
    Judgement *judgement;
    const Focus *focus;
    Narrator *narrator;
    GString *text;
} Hearing;

/* "from a lost offset", or "600 from a stale report, 9,000 from an orphan". */
static void append_duplicate_causes(GString *out, const RecordFigures *records) {
    size_t start = out->len;
    for (unsigned cause = 0; cause < REREAD_CAUSE_COUNT; cause++) {
        double count = records->duplicates_by[cause];
        if (count == 0) continue;
        if (out->len > start) g_string_append(out, ", ");
        if (count != records->duplicates) g_string_append_printf(out, "%s ", grouped(count).text);
        g_string_append_printf(out, "from %s", REREAD_CAUSES[cause].words);
    }
}

static const char *take_text(Judgement *judgement, GString *text) {
    const char *kept = g_string_chunk_insert(judgement->texts, text->str);
    g_string_truncate(text, 0);
    return kept;
}

static bool focus_has_time(const Focus *focus, Millis time_ms) {
    return time_ms >= focus->from_ms && (focus->to_ms == NO_TIME || time_ms <= focus->to_ms);
}

static void hear(void *context, Run *run, const Happening *happening) {
    Hearing *hearing = context;
    Judgement *judgement = hearing->judgement;
    if (happening->type == HAPPENING_STEP_BEGIN && focus_has_time(hearing->focus, run_now(run))) {
        judgement->steps_in_focus++;
        judgement->last_step_ms = run_now(run);
    }
    if (happening->type != HAPPENING_WARNING) return;

    Incidents *incidents = &judgement->warnings[happening->warning][happening->fate];
    uint64_t place = incidents->count++;
    if (place >= MOST_INCIDENTS) return;
    narrate(hearing->narrator, hearing->text, run, happening);
    incidents->first[place] = (Incident){run_now(run), take_text(judgement, hearing->text)};
    /* Warnings of one kind may call for different advice, as an orphan's lost offset does. */
    const char *advice = narrate_advice(run, happening);
    if (place > 0 && strstr(incidents->advice, advice)) return;
    g_string_assign(hearing->text, advice);
    if (place > 0) g_string_append_printf(hearing->text, " %s", incidents->advice);
    incidents->advice = take_text(judgement, hearing->text);
}

static void hear_failure(void *context, Run *run, const FailedCheck *failure) {
    Hearing *hearing = context;
    Incidents *incidents = &hearing->judgement->failed_checks;
    uint64_t place = incidents->count++;
    if (place >= MOST_INCIDENTS) return;
    const Scenario *scenario = run_scenario(run);
    append_failed_check(hearing->text, scenario, failure);
    g_string_append_printf(hearing->text, " (line %u)",
                           script_line(scenario->script, failure->statement->line).number);
    incidents->first[place] = (Incident){failure->time_ms, take_text(hearing->judgement, hearing->text)};
}

static void add_highlight(Judgement *judgement, Tone tone, Figure figure, const char *caption,
                          GString *detail) {
    const char *kept = g_string_chunk_insert(judgement->texts, figure.text);
    ARRAY_PUSH(judgement->highlights, (Highlight){tone, kept, caption, take_text(judgement, detail)});
    judgement->tone = MAX(judgement->tone, tone);
}

/* Each of the next four adds its highlights, and a sentence to the headline if it has bad news. */
static void judge_expectations(Judgement *judgement, GString *headline, GString *detail) {
    double made = (double)run_counts(judgement->run).checks, failed = (double)judgement->failed_checks.count;
    if (failed == 0) return;
    g_string_append_printf(headline, "%s failed. ", counted(failed, "expectation").text);
    g_string_printf(detail, "of %s", counted(made, "check").text);
    add_highlight(judgement, TONE_BAD, grouped(failed), "failed", detail);
}

static const char *was_or_were(double count) {
    return count == 1 ? "was" : "were";
}

static void judge_records(Judgement *judgement, GString *headline, GString *detail) {
    RecordFigures total = {0};
    for (JobId job = 0; job < scenario_count(run_scenario(judgement->run), KIND_JOB); job++)
        records_add(&total, run_records(judgement->run, job));
    if (total.produced == 0) return;

    append_duplicate_causes(detail, &total);
    if (total.duplicates > 0)
        g_string_append_printf(headline, "%s %s read again. ", counted(total.duplicates, "record").text,
                               was_or_were(total.duplicates));
    else g_string_printf(detail, "in %s read", counted(total.read, "record").text);
    add_highlight(judgement, total.duplicates > 0 ? TONE_BAD : TONE_GOOD, grouped(total.duplicates),
                  "duplicates", detail);

    if (total.skipped > 0)
        g_string_append_printf(headline, "%s %s skipped. ", counted(total.skipped, "record").text,
                               was_or_were(total.skipped));
    g_string_printf(detail, "of %s produced", counted(total.produced, "record").text);
    add_highlight(judgement, total.skipped > 0 ? TONE_BAD : TONE_GOOD, grouped(total.skipped), "skipped",
                  detail);

    if (total.duplicates == 0 && total.skipped == 0)
        g_string_append(headline, "No record was read twice or skipped. ");
    if (total.backlog > 0)
        g_string_append_printf(headline, "%s %s still unread at the end. ",
                               counted(total.backlog, "record").text, was_or_were(total.backlog));
    else if (total.peak_backlog > 0 && total.duplicates == 0 && total.skipped == 0)
        g_string_append_printf(headline, "A backlog reached %s, and was cleared. ",
                               grouped(total.peak_backlog).text);
    g_string_printf(detail, "peak of any job: %s", grouped(total.peak_backlog).text);
    add_highlight(judgement, total.backlog > 0 ? TONE_WARY : TONE_GOOD, grouped(total.backlog), "in backlog",
                  detail);
}

static void judge_availability(Judgement *judgement, GString *headline, GString *detail) {
    double share = run_fleet_measure(judgement->run, MEASURE_AVAILABILITY);
    if (isnan(share)) return;
    Figure outage = rough_time(run_fleet_measure(judgement->run, MEASURE_LONGEST_OUTAGE) * SECOND_MS);
    if (share < 1) g_string_append_printf(headline, "The longest outage of a job was %s. ", outage.text);
    else if (!headline->len) g_string_append(headline, "Every job ran for as long as it was wanted. ");
    g_string_printf(detail, "longest outage: %s", share < 1 ? outage.text : "none");
    add_highlight(judgement, share < 1 ? TONE_WARY : TONE_GOOD, share_of(share), "availability", detail);
}

static void judge_warnings(Judgement *judgement, GString *headline, GString *detail) {
    double count = 0, lost = (double)judgement->warnings[WARNING_OFFSET_LOSS][FATE_LOST].count;
    for (unsigned warning = 0; warning < WARNING_COUNT; warning++)
        for (unsigned fate = 0; fate < FATE_COUNT; fate++)
            count += (double)judgement->warnings[warning][fate].count;
    if (lost > 0)
        g_string_append_printf(headline, "%s %s lost. ", counted(lost, "offset").text, was_or_were(lost));
    g_string_printf(detail, "%s lost", counted(lost, "offset").text);
    add_highlight(judgement, count > 0 ? TONE_WARY : TONE_GOOD, grouped(count),
                  count == 1 ? "warning" : "warnings", detail);
}

Judgement *judgement_reach(const Scenario *scenario, const Focus *focus) {
    Judgement *judgement = g_new0(Judgement, 1);
    judgement->last_step_ms = NO_TIME;
    judgement->texts = g_string_chunk_new(1024);
    g_autoptr(Narrator) narrator = narrator_new(scenario);
    g_autoptr(GString) text = g_string_new(NULL);
    Hearing hearing = {judgement, focus, narrator, text};
    judgement->run = run_new(scenario, &(RunOptions){.number = focus->run_number,
                                                     .listener = hear,
                                                     .on_failure = hear_failure,
                                                     .context = &hearing});
    run_finish(judgement->run);

    g_autoptr(GString) headline = g_string_new(NULL);
    judge_expectations(judgement, headline, text);
    judge_records(judgement, headline, text);
    judge_availability(judgement, headline, text);
    judge_warnings(judgement, headline, text);
    if (!headline->len) g_string_append(headline, "No job ran for any length of time.");
    g_strchomp(headline->str);
    judgement->headline = take_text(judgement, headline);
    return judgement;
}

void judgement_free(Judgement *judgement) {
    run_free(judgement->run);
    ARRAY_FREE(judgement->highlights);
    g_string_chunk_free(judgement->texts);
    g_free(judgement);
}
