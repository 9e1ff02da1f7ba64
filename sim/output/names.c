#include "output/names.h"

#include "output/append.h"
#include "output/escape.h"
#include "output/figures.h"

#include <stdio.h>

/* Most names fit in place, which spares a large fleet's timeline a cache miss for each. */
struct EscapedName {
    size_t length; /* 0 until it is escaped */
    union {
        char in_place[24];
        const char *elsewhere;
    };
};

void escaped_names_init(EscapedNames *names, const Scenario *scenario, Escape *escape) {
    *names = (EscapedNames){.scenario = scenario, .escape = escape, .long_names = g_string_chunk_new(BUFSIZ)};
    for (unsigned kind = 0; kind < NAMED_KINDS; kind++)
        names->of[kind] = g_new0(struct EscapedName, scenario_count(scenario, (Kind)kind));
}

void escaped_names_clear(EscapedNames *names) {
    g_string_chunk_free(names->long_names);
    for (unsigned kind = 0; kind < NAMED_KINDS; kind++) g_free(names->of[kind]);
}

static void escape_and_keep(GString *out, EscapedNames *names, Kind kind, uint32_t id) {
    size_t start = out->len;
    names->escape(out, scenario_name(names->scenario, kind, id));
    if (!names->of[kind]) return;
    struct EscapedName *name = &names->of[kind][id];
    name->length = out->len - start;
    if (name->length <= sizeof name->in_place) memcpy(name->in_place, out->str + start, name->length);
    else name->elsewhere = g_string_chunk_insert(names->long_names, out->str + start);
}

void append_name(GString *out, EscapedNames *names, Kind kind, uint32_t id) {
    const struct EscapedName *name = names->of[kind] ? &names->of[kind][id] : NULL;
    if (!name || !name->length) escape_and_keep(out, names, kind, id);
    else
        append_bytes(out, name->length <= sizeof name->in_place ? name->in_place : name->elsewhere,
                     name->length);
}

void append_name_list(GString *out, EscapedNames *names, Kind kind, IdArray ids, uint32_t most) {
    if (!ids.count) append_text(out, "none");
    /* "and 1 more" is no shorter than the name. */
    uint32_t shown = ids.count - 1 <= most ? ids.count : MIN(ids.count, most);
    for (uint32_t i = 0; i < shown; i++) {
        if (i) append_text(out, ", ");
        append_name(out, names, kind, ids.at[i]);
    }
    if (shown == ids.count) return;
    append_text(out, " and ");
    append_grouped(out, ids.count - shown);
    append_text(out, " more");
}

void append_some_names(GString *out, const Scenario *scenario, Kind kind, IdArray ids, uint32_t most) {
    append_name_list(out, &(EscapedNames){.scenario = scenario, .escape = append_for_terminal}, kind, ids,
                     most);
}
