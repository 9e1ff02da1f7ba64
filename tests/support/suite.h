/* Every *_test.c file ends with one TEST_SUITE, and all of them link into one program. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

void suite_register(const char *name, const struct CMUnitTest *tests, size_t count);

#define TEST(name) static void name(void **state __attribute__((unused)))

/* TEST_SUITE("kernel/queue", cmocka_unit_test(pops_in_order), ...) */
#define TEST_SUITE(name, ...)                                                                                \
    __attribute__((constructor)) static void register_suite(void) {                                          \
        static const struct CMUnitTest tests[] = {__VA_ARGS__};                                              \
        suite_register(name, tests, sizeof tests / sizeof *tests);                                           \
    }

#define assert_contains(text, part) assert_text_has((text), (part), 1, __FILE__, __LINE__)
#define assert_lacks(text, part) assert_text_has((text), (part), 0, __FILE__, __LINE__)

void assert_text_has(const char *text, const char *part, int expected, const char *file, int line);
