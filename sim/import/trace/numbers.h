/* Numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, 1.2E+03. */
#pragma once

/* Reads the number that `text` begins with, where `mark` is the decimal mark: '.' or ','. Gives what follows
 * it and any spaces, or NULL if there is no number. */
const char *number_read(const char *text, char mark, double *value);

enum { NO_MARK = 0, EITHER_MARK = '?' };

/* The decimal mark that the number's spelling proves: '.' or ','; NO_MARK if it reads the same with both, and
 * EITHER_MARK if it reads well but differently, as 1,234 does. */
char number_mark(const char *text);
