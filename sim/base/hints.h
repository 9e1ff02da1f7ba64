/* Hints that let the rules stay small functions in small files, and still compile to tight code. */
#pragma once

/* Everything that this function calls is inlined into it, down to the functions marked APART. */
#define FLATTENED __attribute__((flatten))

/* A function off the common path, kept out of its callers. */
#define APART __attribute__((noinline))

#define RARELY(condition) __builtin_expect_with_probability(!!(condition), 0, 0.999)
