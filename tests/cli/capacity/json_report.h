/* What `plan` or `outages` printed as JSON. */
#pragma once

#include "support/command.h"
#include "support/suite.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Takes the outcome over, which must have that status and no error. */
static inline json_t *report_of(Outcome outcome, int status) {
    assert_string_equal(outcome.err, "");
    assert_int_equal(outcome.status, status);
    json_t *report = json_loads(outcome.out, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(report);
    outcome_clear(&outcome);
    return report;
}
