/* The result of `outages`, for people and for machines. */
#pragma once

#include "study/outages/outages.h"

/* Lists the `top` worst cases. `command` is the `hubsim run` command for the same scenario. */
void append_outages_text(GString *out, const Outages *outages, uint32_t top, const char *command,
                         bool colour);

void append_outages_json(GString *out, const Outages *outages);

/* A row for each case. */
void append_outages_csv(GString *out, const Outages *outages);
