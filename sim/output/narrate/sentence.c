#include "output/narrate/sentence.h"

#include "output/append.h"
#include "output/escape.h"
#include "output/figures.h"
#include "output/verdict.h"

/* A field's first letter tells it from the others. */
static void say_field(const Sentence *sentence, char initial) {
    const Happening *happening = sentence->happening;
    EscapedNames *names = &sentence->narrator->names;
    GString *out = sentence->out;
    switch (initial) {
    case 'j': append_name(out, names, KIND_JOB, happening->job); break;
    case 'i':
        append_name(out, names, KIND_JOB, happening->job);
        if (!happening->instance) break;
        append_text(out, " #");
        append_integer(out, happening->instance);
        break;
    case 'e': append_name(out, names, KIND_ENGINE, happening->engine); break;
    case 'f': append_name(out, names, KIND_ENGINE, happening->from); break;
    case 's': append_name(out, names, KIND_SOURCE, happening->source); break;
    case 'd':
        append_name(out, names, KIND_SOURCE, run_job(sentence->run, happening->job).settings->source);
        break;
    case 'c': append_text(out, STATUS_NAMES[run_job(sentence->run, happening->job).status]); break;
    case 'h': append_grouped(out, (double)happening->have); break;
    case 'n': append_grouped(out, (double)happening->need); break;
    case 't': append_rough_duration(out, (double)names->scenario->hub.heartbeat_timeout_ms); break;
    case 'v': append_text(out, VERBS[happening->step->event->verb].name); break;
    default: g_assert_not_reached();
    }
}

void say(const Sentence *sentence, const char *words) {
    for (const char *field; (field = strchr(words, '{')); words = strchr(field, '}') + 1) {
        append_bytes(sentence->out, words, (size_t)(field - words));
        say_field(sentence, field[1]);
    }
    append_text(sentence->out, words);
}

bool cite(const Sentence *sentence, Rule rule) {
    append_text(sentence->out, " [");
    append_text(sentence->out, RULE_NAMES[rule]);
    append_text(sentence->out, "]");
    return true;
}

static LabelId *pair_labels_by_case(const Scenario *scenario) {
    LabelId *other = g_new(LabelId, scenario->label_names.count);
    g_autoptr(GHashTable) first_spelt = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (LabelId label = 0; label < scenario->label_names.count; label++) {
        char *folded = g_utf8_casefold(scenario->label_names.at[label], -1);
        void *first = NULL;
        bool seen = g_hash_table_lookup_extended(first_spelt, folded, NULL, &first);
        other[label] = seen ? GPOINTER_TO_UINT(first) : NO_ID;
        if (seen) other[other[label]] = label;
        g_hash_table_insert(first_spelt, folded, seen ? first : GUINT_TO_POINTER(label));
    }
    return other;
}

static void say_labels_in_another_case(const Sentence *sentence) {
    Narrator *narrator = sentence->narrator;
    const Scenario *scenario = narrator->names.scenario;
    if (!narrator->other_case) narrator->other_case = pair_labels_by_case(scenario);
    LabelSetId required = run_job(sentence->run, sentence->happening->job).settings->labels;
    LabelList labels = label_sets_list(run_label_sets(sentence->run), required);
    for (const LabelId *label = labels.at; label < labels.at + labels.count; label++) {
        if (narrator->other_case[*label] == NO_ID) continue;
        say(sentence, "; labels are case sensitive, and ");
        append_for_terminal(sentence->out, scenario->label_names.at[*label]);
        say(sentence, " is not ");
        append_for_terminal(sentence->out, scenario->label_names.at[narrator->other_case[*label]]);
        return;
    }
}

Census say_census(const Sentence *sentence) {
    Census census = run_census(sentence->run, sentence->happening->job);
    append_census(sentence->out, sentence->run, sentence->happening->job, &census);
    if (census.unmatched) say_labels_in_another_case(sentence);
    return census;
}
