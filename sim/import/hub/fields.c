#include "import/hub/fields.h"

#include <math.h>
#include <string.h>

static const json_t *given(const Fields *fields, const char *key) {
    const json_t *value = json_object_get(fields->object, key);
    return json_is_null(value) ? NULL : value;
}

bool field_is_given(const Fields *fields, const char *key) {
    return given(fields, key) != NULL;
}

void field_fail(Fields *fields, const char *key, const char *cause) {
    Import *import = fields->inventory->import;
    if (*fields->name)
        import_fail(import, fields->place, NULL, "%s \"%s\": `%s` %s", fields->kind, fields->name, key,
                    cause);
    else import_fail(import, fields->place, NULL, "one %s's `%s` %s", fields->kind, key, cause);
    fields->failed = true;
}

static const char *as_text(Fields *fields, const char *key, const json_t *value) {
    const char *text = inventory_string(fields->inventory, value);
    if (json_is_string(value) && strlen(text) <= MAX_IMPORTED_NAME_BYTES) return text;
    field_fail(fields, key,
               json_is_string(value)
                   ? inventory_text(fields->inventory, "is longer than the limit of %d bytes",
                                    MAX_IMPORTED_NAME_BYTES)
                   : "should hold text");
    return "";
}

const char *field_text(Fields *fields, const char *key) {
    const json_t *value = given(fields, key);
    return value ? as_text(fields, key, value) : "";
}

const char *field_keyword(Fields *fields, const char *key) {
    g_autofree char *plain = g_utf8_normalize(field_text(fields, key), -1, G_NORMALIZE_NFKC);
    g_autofree char *word = g_strstrip(g_ascii_strup(plain, -1));
    return inventory_text(fields->inventory, "%s", word);
}

bool field_switch(Fields *fields, const char *key, bool fallback) {
    const json_t *value = given(fields, key);
    if (!value) return fallback;
    if (json_is_boolean(value)) return json_is_true(value);
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    if (g_ascii_strcasecmp(text, "true") == 0) return true;
    if (g_ascii_strcasecmp(text, "false") != 0) field_fail(fields, key, "should be true or false");
    return false;
}

bool json_as_number(const json_t *value, double *number) {
    *number = json_number_value(value);
    if (!json_is_string(value)) return json_is_number(value);
    char *end;
    *number = g_ascii_strtod(json_string_value(value), &end);
    return end != json_string_value(value) && *end == '\0';
}

int32_t field_count(Fields *fields, const char *key, int32_t fallback) {
    enum { BEYOND_ANY_FLEET = 1000000000 }; /* "no limit" is sometimes the largest integer */
    const json_t *value = given(fields, key);
    if (!value) return fallback;
    double number;
    if (json_as_number(value, &number) && number >= -1 && number == floor(number))
        return (int32_t)fmin(number, BEYOND_ANY_FLEET);
    field_fail(fields, key, "should be a whole number, from -1 up");
    return fallback;
}

double field_reading(Fields *fields, const char *key) {
    const json_t *value = given(fields, key);
    double number = NOT_REPORTED;
    if (value && !json_as_number(value, &number)) field_fail(fields, key, "should be a number");
    return isfinite(number) && number >= 0 ? number : NOT_REPORTED;
}

void field_append_texts(Fields *fields, const char *key, Texts *texts) {
    const json_t *list = given(fields, key);
    if (list && !json_is_array(list)) field_fail(fields, key, "should be a list");
    for (size_t i = 0; i < json_array_size(list) && !fields->failed; i++) {
        const char *text = as_text(fields, key, json_array_get(list, i));
        if (*text) ARRAY_PUSH(*texts, text);
    }
    texts_sort_unique(texts);
}
