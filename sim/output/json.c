#include "output/json.h"

#include "output/append.h"
#include "output/escape.h"
#include "output/figures.h"

static bool follows_a_value(const GString *out) {
    return out->len && !strchr("{[ \n", out->str[out->len - 1]);
}

void put_line(GString *out, size_t indent) {
    append_text(out, follows_a_value(out) ? ",\n" : "\n");
    append_spaces(out, indent);
}

GString *put_key(GString *out, const char *key) {
    if (follows_a_value(out)) append_text(out, ", ");
    if (!key) return out;
    append_json_string(out, key);
    return g_string_append(out, ": ");
}

void put_text(GString *out, const char *key, const char *text) {
    if (text) append_json_string(put_key(out, key), text);
    else append_text(put_key(out, key), "null");
}

void put_number(GString *out, const char *key, double number) {
    append_number(put_key(out, key), number);
}

void put_integer(GString *out, const char *key, int64_t number) {
    append_integer(put_key(out, key), number);
}

void put_flag(GString *out, const char *key, bool flag) {
    append_text(put_key(out, key), flag ? "true" : "false");
}

void open_object(GString *out, const char *key) {
    g_string_append_c(put_key(out, key), '{');
}

void close_object(GString *out) {
    g_string_append_c(out, '}');
}

void open_list(GString *out, const char *key) {
    g_string_append_c(put_key(out, key), '[');
}

void close_list(GString *out) {
    g_string_append_c(out, ']');
}
