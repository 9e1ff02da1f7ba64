/* What an import promises for any bytes at all. The fuzzers and the tests that keep their finds share it. */
#pragma once

#include "import/hub/inventory.h"
#include "import/trace/trace.h"
#include "scenario/scenario.h"

#include <string.h>

/* It fails with a problem and prints nothing, or prints a scenario with no control code but line ends. Gives
 * the promise that was broken, or NULL. */
static inline const char *broken_promise(const Import *import, bool succeeded) {
    const GString *lines = import->lines;
    if (succeeded == (import->problems.count > 0)) return "it fails exactly when there is a problem";
    if (!succeeded && lines->len) return "a failure prints nothing";
    if (!succeeded) {
        const char *message = import->problems.at[0].message;
        bool is_own_fault =
            g_str_has_prefix(message, "the scenario would not run") && !strstr(message, "limit");
        return is_own_fault ? "only a limit stops an imported fleet from running" : NULL;
    }
    for (size_t i = 0; i < lines->len; i++)
        if (g_ascii_iscntrl(lines->str[i]) && lines->str[i] != '\n') return "the lines hold no control code";
    g_auto(Problems) problems = {0};
    g_autoptr(Script) script = script_from_text("imported", lines->str, lines->len, &problems);
    g_autoptr(Scenario) scenario = script ? scenario_resolve(script, NULL, &problems) : NULL;
    return scenario ? NULL : "the lines resolve as a scenario";
}

static inline const char *hub_breaks_promise(const char *bytes, size_t length) {
    g_auto(Import) import = import_new();
    g_autoptr(Inventory) inventory = inventory_new(&import);
    bool succeeded =
        inventory_read(inventory, &(Input){"input", bytes, length}) && inventory_write(inventory);
    return broken_promise(&import, succeeded);
}

/* The last byte picks the flags. After a line end, as in any ordinary file, there are none. */
static inline const char *trace_breaks_promise(const char *bytes, size_t length) {
    unsigned picks = length ? (unsigned char)bytes[--length] ^ '\n' : 0;
    g_autoptr(GTimeZone) zone = picks & 1 ? g_time_zone_new_identifier("CET-1CEST,M3.5.0,M10.5.0/3") : NULL;
    TraceOptions options =
        TRACE_OPTIONS(.declare = true, .zone = zone, .skip_bad = picks & 2, .short_names = picks & 4);
    if (picks & 8) options.name = "a \"name\" #{1..2}";
    if (picks & 16) options.time_unit_ms = DAY_MS;
    if (picks & 32) options.full_scale = options.per_ms = 8192;
    if (picks & 64) options.start = "2000-01-01";
    if (picks & 128) {
        options.time_column = "1";
        options.engine_column = "2";
        options.value_column = "3";
    }
    for (options.kind = AS_CPU; options.kind <= AS_EVENTS; options.kind++) {
        g_auto(Import) import = import_new();
        bool succeeded = import_trace(&import, &(Input){"input", bytes, length}, &options);
        const char *broken = broken_promise(&import, succeeded);
        if (broken) return broken;
    }
    return NULL;
}
