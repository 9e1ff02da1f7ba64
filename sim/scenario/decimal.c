#include "scenario/decimal.h"

#include <glib.h>
#include <inttypes.h>

enum { BASE = 10, GROUP = 3, MOST_EXPONENT = 100000 };

static inline bool digit_at(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

static inline const char *scan_digits(const char *at, const char *end, bool fraction, Decimal *number) {
    for (; digit_at(at, end); at++) {
        if (number->digits < UINT64_MAX / BASE) {
            number->digits = number->digits * BASE + (uint64_t)(*at - '0');
            number->exponent -= fraction;
        } else {
            number->exponent += !fraction;
            number->rounded |= *at != '0';
        }
    }
    return at;
}

static bool group_at(const char *at, const char *end, bool commas) {
    if (end - at <= GROUP || (*at != '_' && (*at != ',' || !commas))) return false;
    return digit_at(at + 1, end) && digit_at(at + 2, end) && digit_at(at + GROUP, end) &&
           !digit_at(at + GROUP + 1, end);
}

static const char *scan_exponent(const char *letter, const char *end, Decimal *number) {
    const char *at = letter + 1;
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (!digit_at(at, end)) return letter;
    int32_t exponent = 0;
    for (; digit_at(at, end); at++) exponent = MIN(exponent * BASE + (*at - '0'), MOST_EXPONENT);
    number->exponent += negative ? -exponent : exponent;
    return at;
}

const char *decimal_scan(const char *at, const char *end, bool commas, Decimal *number) {
    const char *start = at;
    *number = (Decimal){0};
    at = scan_digits(at, end, false, number);
    if (at > start && at - start <= GROUP && *start != '0')
        while (group_at(at, end, commas)) at = scan_digits(at + 1, end, false, number);
    if (at < end && *at == '.' && digit_at(at + 1, end)) at = scan_digits(at + 1, end, true, number);
    if (at == start) return NULL;
    return at < end && (*at == 'e' || *at == 'E') ? scan_exponent(at, end, number) : at;
}

Wholeness decimal_times(Decimal number, uint64_t unit, int64_t *product) {
    *product = 0;
    if (!number.digits) return WHOLE_EXACT;
    /* Tens are cancelled first, so that a long fraction does not overflow on the way. */
    for (; number.exponent < 0 && number.digits % BASE == 0; number.exponent++) number.digits /= BASE;
    for (; number.exponent < 0 && unit % BASE == 0; number.exponent++) unit /= BASE;
    if (number.rounded || __builtin_mul_overflow(number.digits, unit, product))
        return number.exponent < 0 ? WHOLE_TOO_FINE : WHOLE_TOO_LARGE;
    for (; number.exponent < 0; number.exponent++) {
        if (*product % BASE) return WHOLE_TOO_FINE;
        *product /= BASE;
    }
    for (; number.exponent > 0; number.exponent--)
        if (__builtin_mul_overflow(*product, BASE, product)) return WHOLE_TOO_LARGE;
    return WHOLE_EXACT;
}

double decimal_real(Decimal number) {
    /* Where both parts are exact doubles, one division rounds as the library would. */
    static const double POWERS[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    if (number.digits < UINT64_C(1) << DBL_MANT_DIG && number.exponent <= 0 &&
        -number.exponent < (int)G_N_ELEMENTS(POWERS))
        return (double)number.digits / POWERS[-number.exponent];
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(text, sizeof text, "%" PRIu64 "e%d", number.digits, number.exponent);
    return g_ascii_strtod(text, NULL);
}
