/* Simulated time: whole milliseconds from 0 (T1). */
#pragma once

#include <stdint.h>

typedef int64_t Millis;

#define SECOND_MS INT64_C(1000)
#define MINUTE_MS (60 * SECOND_MS)
#define HOUR_MS (60 * MINUTE_MS)
#define DAY_MS (24 * HOUR_MS)
#define WEEK_MS (7 * DAY_MS)
#define YEAR_MS (365 * DAY_MS)

/* The longest time or duration that a scenario may state. A double holds it exactly. */
#define MAX_TIME_MS (10000 * YEAR_MS)

/* Later than any run, yet small enough that adding a duration cannot overflow. */
#define NEVER (INT64_C(1) << 60)

/* A time or duration that was not given. */
#define NO_TIME INT64_C(-1)
