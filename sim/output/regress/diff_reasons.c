#include "output/regress/diff_report.h"

#include "output/escape.h"
#include "output/figures.h"
#include "output/narrate/narrate.h"
#include "output/verdict.h"
#include "scenario/values.h"

typedef struct {
    GStrvBuilder *sentences;
    Narrator *narrator;
    const Entry *own, *other;
    uint64_t decision_count;
} Inquiry;

static uint32_t find_named(const Run *run, Kind kind, Token word) {
    g_autofree char *name = token_to_name(word);
    return name ? scenario_find(run_scenario(run), kind, name) : NO_ID;
}

/* How the engine that the other side chose stands on this one. */
static void tell_of_other_engine(Inquiry *inquiry, Run *run) {
    if (!inquiry->other->text) return;
    Token chosen = entry_field(inquiry->other, "to");
    if (!chosen.at || (inquiry->own->text && tokens_equal(chosen, entry_field(inquiry->own, "to")))) return;
    JobId job = find_named(run, KIND_JOB, entry_job(inquiry->other));
    EngineId engine = find_named(run, KIND_ENGINE, chosen);
    if (job == NO_ID) return;

    g_autofree char *name = token_to_name(chosen);
    g_autoptr(GString) sentence = g_string_new(NULL);
    append_for_terminal(sentence, name);
    if (engine == NO_ID) {
        g_string_append(sentence, ": there is no such engine");
    } else {
        append_verdict(g_string_append(sentence, ": "), run, job, engine);
        g_string_append(sentence, "; load ");
        append_grouped(sentence, run_engine(run, engine).use.load);
    }
    g_strv_builder_add(inquiry->sentences, sentence->str);
}

static void hear(void *context, Run *run, const Happening *happening) {
    Inquiry *inquiry = context;
    if (!is_decision(happening) || ++inquiry->decision_count != inquiry->own->number) return;
    g_autoptr(GString) sentence = g_string_new(NULL);
    if (narrate(inquiry->narrator, sentence, run, happening))
        g_strv_builder_add(inquiry->sentences, sentence->str);
    tell_of_other_engine(inquiry, run);
}

/* For a side that decided nothing where the other did. */
static void tell_of_job(Inquiry *inquiry, Run *run) {
    g_autofree char *name = token_to_name(entry_job(inquiry->other));
    if (!name) return;
    JobId job = scenario_find(run_scenario(run), KIND_JOB, name);
    g_autoptr(GString) sentence = g_string_new(NULL);
    append_for_terminal(sentence, name);
    if (job == NO_ID) {
        g_string_append(sentence, ": there is no such job");
    } else {
        JobView view = run_job(run, job);
        g_string_append_printf(sentence, " is %s, with ", STATUS_NAMES[view.status]);
        append_counted(sentence, view.copies, "copy running", "copies running");
    }
    g_strv_builder_add(inquiry->sentences, sentence->str);
    tell_of_other_engine(inquiry, run);
}

static void ask_scenario(Inquiry *inquiry, const Scenario *scenario, Millis time_ms) {
    g_autoptr(Narrator) narrator = narrator_new(scenario);
    inquiry->narrator = narrator;
    bool decided = inquiry->own->text;
    g_autoptr(Run) run = run_new(
        scenario, &(RunOptions){.number = FIRST_RUN, .listener = decided ? hear : NULL, .context = inquiry});
    run_advance(run, time_ms);
    if (decided) return;
    if (run_now(run) == time_ms) {
        tell_of_job(inquiry, run);
        return;
    }
    g_autoptr(GString) sentence = g_string_new("the run has ended, at ");
    value_append_duration(sentence, run_now(run));
    g_strv_builder_add(inquiry->sentences, sentence->str);
}

static void ask_saved(Inquiry *inquiry, const Saved *saved) {
    const Entry *own = inquiry->own;
    if (!own->text) return;
    g_autofree char *place = g_strdup_printf("%s:%" G_GUINT64_FORMAT "%s%s", saved->name, own->number,
                                             own->reasons ? ": " : "", own->reasons ? own->reasons : "");
    g_autoptr(GString) sentence = g_string_new(NULL);
    append_for_terminal(sentence, place);
    g_strv_builder_add(inquiry->sentences, sentence->str);
}

static void tell_of_later(Inquiry *inquiry, const Entry *later) {
    g_autoptr(GString) sentence = g_string_new("later, at ");
    value_append_duration(sentence, later->time_ms);
    append_for_terminal(g_string_append(sentence, ": "), later->text);
    g_strv_builder_add(inquiry->sentences, sentence->str);
}

GStrv diff_reasons(const Diff *diff, unsigned side) {
    g_autoptr(GStrvBuilder) sentences = g_strv_builder_new();
    Inquiry inquiry = {sentences, .own = &diff->first[side], .other = &diff->first[!side]};
    if (diff->sides[side].saved) ask_saved(&inquiry, diff->sides[side].saved);
    else if (diff->time_ms != AT_THE_END) ask_scenario(&inquiry, diff->sides[side].scenario, diff->time_ms);
    if (!inquiry.own->text && diff->later.text) tell_of_later(&inquiry, &diff->later);
    return g_strv_builder_end(sentences);
}
