/* Tests one file. Many may be tested at once. */
#pragma once

#include "cli/regress/test_files.h"
#include "output/regress/test_report.h"
#include "study/regress/way.h"

typedef struct {
    Overrides overrides;
    bool update, any_ties;
    uint64_t most_ways; /* 0 for the default */
    Way way;
} TestOptions;

/* Fills in `result`, whose strings the caller frees, and gives the status that this file alone would. */
ExitStatus test_one(const TestFile *file, const TestOptions *options, TestResult *result);
