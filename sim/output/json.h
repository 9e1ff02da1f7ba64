/* JSON that is written as it is worked out, a line for each record, with the shortest exact numbers. Commas
 * come by themselves, from what `out` ends with. A `key` is NULL for an item of a list. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* What is put next begins a line. */
void put_line(GString *out, size_t indent);

/* The caller appends the value. */
GString *put_key(GString *out, const char *key);

void put_text(GString *out, const char *key, const char *text); /* null for NULL */
void put_number(GString *out, const char *key, double number);  /* null if it is not finite */
void put_integer(GString *out, const char *key, int64_t number);
void put_flag(GString *out, const char *key, bool flag);

void open_object(GString *out, const char *key);
void close_object(GString *out);
void open_list(GString *out, const char *key);
void close_list(GString *out);
