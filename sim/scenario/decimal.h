/* Numbers as they are written, kept exact until their unit is known. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t digits; /* the number is digits * 10^exponent */
    int32_t exponent;
    bool rounded; /* it had more digits than fit */
} Decimal;

typedef enum { WHOLE_EXACT, WHOLE_TOO_FINE, WHOLE_TOO_LARGE } Wholeness;

/* Reads 12, 1.5, .5, 1e6 and 1_000, and with `commas` 1,000. Gives what follows it, or NULL if no number is
 * there. */
const char *decimal_scan(const char *at, const char *end, bool commas, Decimal *number);

Wholeness decimal_times(Decimal number, uint64_t unit, int64_t *product);

/* The nearest double, which may be infinite. */
double decimal_real(Decimal number);
