/* The usual titles of a trace's columns, and finding them in a row. */
#pragma once

#include "import/trace/stages.h"

enum { TIERS = 3 };

/* What a column is for. Its titles are patterns over letters and digits in lower case; an earlier tier wins.
 */
typedef struct {
    const char *flag, *what;
    const char *tiers[TIERS];
} Role;

extern const Role TIME_ROLE, DATE_ROLE, ENGINE_ROLE, SOURCE_ROLE, METRIC_ROLE;
extern const Role VALUE_ROLES[]; /* by TraceKind; the last tier of each would suit any measure */

typedef struct {
    uint32_t column, rival; /* NO_ID if there is none; a rival's title is as good */
    int tier;
} Found;

/* `row` may be NO_ID. */
Found titles_find_usual(Trace *trace, uint32_t row, const Role *role);

/* Likewise; or, if a flag gave one, by that title or number. */
Found titles_find(Trace *trace, uint32_t row, const Role *role, const char *flagged);

/* NO_ID unless the flag's text is a column's number. */
uint32_t numbered_column(const char *flagged);
