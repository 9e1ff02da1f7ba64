#include "study/plan/axis.h"

#include "scenario/values.h"

#include <inttypes.h>
#include <math.h>

/* FROM..TO:STEP, in whole numbers of one unit. */
#define RANGE_FORM "^(\\d{1,15})([a-z%/]*) *\\.\\. *(\\d{1,15})([a-z%/]*)(?::(\\d{1,15})([a-z%/]*))?$"
/* A slip for FROM..TO. A name of this form needs double quotes. */
#define DASHED_RANGE "^\\d+[a-z%]{0,2}-\\d+[a-z%]{0,2}$"

static char *too_many_values(void) {
    return g_strdup_printf("it has more than the limit of %d values", MAX_POINTS);
}

static char *add_range(Axis *axis, const char *item) {
    g_auto(GStrv) parts = g_regex_split_simple(RANGE_FORM, item, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    int64_t numbers[3] = {0, 0, 1};
    const char *unit = "";
    bool good = g_strv_length(parts) > 3;
    for (size_t i = 0; good && i < 3 && parts[2 * i + 1] && *parts[2 * i + 1]; i++) {
        const char *own_unit = parts[2 * i + 2];
        numbers[i] = g_ascii_strtoll(parts[2 * i + 1], NULL, 10);
        good = !*unit || !*own_unit || g_str_equal(unit, own_unit);
        if (*own_unit) unit = own_unit;
    }
    if (!good || !numbers[2])
        return g_strdup_printf(
            "`%s` is no range; write whole numbers of one unit, as in 4..12, 10..100:10 or 1m..5m", item);
    if (numbers[0] > numbers[1])
        return g_strdup_printf("the range `%s` is empty; put the lower end first", item);
    if ((numbers[1] - numbers[0]) / numbers[2] >= MAX_POINTS) return too_many_values();
    for (int64_t number = numbers[0]; number <= numbers[1]; number += numbers[2])
        g_ptr_array_add(axis->values, g_strdup_printf("%" PRId64 "%s", number, unit));
    return NULL;
}

/* Up to the first comma that is in no brackets or quotes, so that lognormal(1h,2h) is one value. */
static size_t item_length(const char *text) {
    size_t length = 0;
    bool quoted = false;
    for (int depth = 0; text[length] && (quoted || depth > 0 || text[length] != ','); length++) {
        if (quoted && text[length] == '\\' && text[length + 1]) length++;
        else if (text[length] == '"') quoted = !quoted;
        else if (!quoted)
            depth += (strchr("({", text[length]) != NULL) - (strchr(")}", text[length]) != NULL);
    }
    return length;
}

static char *add_values(Axis *axis, const char *list) {
    for (;; list++) {
        size_t length = item_length(list);
        g_autofree char *item = g_strstrip(g_strndup(list, length));
        if (!*item) return g_strdup("a value is missing");
        char *cause = NULL;
        bool has_dash = g_regex_match_simple(DASHED_RANGE, item, G_REGEX_RAW, 0);
        if (has_dash || (strstr(item, "..") && !strpbrk(item, "\"{"))) cause = add_range(axis, item);
        else g_ptr_array_add(axis->values, g_steal_pointer(&item));
        if (!cause && axis->values->len > MAX_POINTS) cause = too_many_values();
        list += length;
        if (cause || !*list) return cause;
    }
}

static char *find_name(Axis *axis, const Script *script) {
    if (script_has_param(script, axis->name)) return NULL;
    const char *keys[KEY_COUNT];
    size_t count = 0;
    for (const KeyInfo *key = KEYS; key < KEYS + KEY_COUNT; key++) {
        if (!key->fields[KIND_HUB].size) continue;
        keys[count++] = key->name;
        axis->is_hub_key |= !g_ascii_strcasecmp(key->name, axis->name);
    }
    if (axis->is_hub_key) return NULL;
    const char *nearest = nearest_word(axis->name, keys, count);
    if (nearest)
        return g_strdup_printf("`%s` is no param or hub key; did you mean `%s`?", axis->name, nearest);
    return g_strdup_printf("`%s` is no hub key, and the file has no `param %s=...` line", axis->name,
                           axis->name);
}

char *axis_parse(const char *text, const Script *script, Axis *axis) {
    size_t name_length = strcspn(text, "=");
    *axis =
        (Axis){g_strstrip(g_strndup(text, name_length)), .values = g_ptr_array_new_with_free_func(g_free)};
    if (!text[name_length] || !*axis->name)
        return g_strdup("write a name and its values, as in fleet=4..12 or fleet=4,8,16");
    char *cause = find_name(axis, script);
    return cause ? cause : add_values(axis, text + name_length + 1);
}

void axis_clear(Axis *axis) {
    g_clear_pointer(&axis->name, g_free);
    g_clear_pointer(&axis->values, g_ptr_array_unref);
}

double axis_magnitude(const char *value) {
    char *rest = NULL;
    double number = g_ascii_strtod(value, &rest);
    if (rest == value || !isfinite(number)) return NAN;
    if (!*rest || g_str_equal(rest, "%")) return number;
    Value parsed;
    g_autofree char *no_duration = value_parse(value, VALUE_DURATION, NULL, &parsed);
    if (!no_duration) return (double)parsed.whole;
    g_autofree char *no_rate = value_parse(value, VALUE_RATE, NULL, &parsed);
    return no_rate ? NAN : parsed.real;
}

static int compare_values(const void *left, const void *right) {
    double a = axis_magnitude(*(char *const *)left), b = axis_magnitude(*(char *const *)right);
    return (a > b) - (a < b);
}

void axis_sort(Axis *axis) {
    for (guint i = 0; i < axis->values->len; i++)
        if (isnan(axis_magnitude(axis->values->pdata[i]))) return;
    g_ptr_array_sort(axis->values, compare_values);
}
