/* The bytes of one scenario file: read whole, and known to be UTF-8 text. */
#pragma once

#include "scenario/problems.h"

typedef struct {
    char *bytes; /* they end with a NUL; the caller frees them */
    size_t length;
} Text;

/* Stops early at a NUL, or once it has more than `most` bytes. Gives 0, EFBIG for too many, or another errno.
 */
int text_read(int descriptor, size_t most, Text *text);

/* Makes each lone carriage return a line feed. Gives the first line, or NULL if it added a problem. */
const char *text_accept(Text text, const char *file, Problems *problems);
