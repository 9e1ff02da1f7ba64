#include "output/names.h"

#include "output/append.h"
#include "output/escape.h"
#include "output/figures.h"

struct EscapedName {
    size_t start, end; /* within `texts`; `end` is 0 until it is escaped */
};

void escaped_names_init(EscapedNames *names, const Scenario *scenario, Escape *escape) {
    *names = (EscapedNames){.scenario = scenario, .escape = escape, .texts = g_string_new(NULL)};
    for (unsigned kind = 0; kind < NAMED_KINDS; kind++)
        names->of[kind] = g_new0(struct EscapedName, scenario_count(scenario, (Kind)kind));
}

void escaped_names_clear(EscapedNames *names) {
    g_string_free(names->texts, TRUE);
    for (unsigned kind = 0; kind < NAMED_KINDS; kind++) g_free(names->of[kind]);
}

void append_name(GString *out, EscapedNames *names, Kind kind, uint32_t id) {
    struct EscapedName *name = &names->of[kind][id];
    if (!name->end) {
        name->start = names->texts->len;
        names->escape(names->texts, scenario_name(names->scenario, kind, id));
        name->end = names->texts->len;
    }
    append_bytes(out, names->texts->str + name->start, name->end - name->start);
}

void append_some_names(GString *out, const Scenario *scenario, Kind kind, IdArray ids, uint32_t most) {
    if (!ids.count) append_text(out, "none");
    /* "and 1 more" is no shorter than the name. */
    uint32_t shown = ids.count <= most + 1 ? ids.count : most;
    for (uint32_t i = 0; i < shown; i++) {
        if (i) append_text(out, ", ");
        append_for_terminal(out, scenario_name(scenario, kind, ids.at[i]));
    }
    if (shown == ids.count) return;
    append_text(out, " and ");
    append_grouped(out, ids.count - shown);
    append_text(out, " more");
}
