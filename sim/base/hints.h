/* Hints that let the rules stay small functions in small files, and still compile to tight code. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Everything that this function calls is inlined into it, down to the functions marked APART. */
#define FLATTENED __attribute__((flatten))

/* A function off the common path, kept out of its callers. */
#define APART __attribute__((noinline))

#define RARELY(condition) __builtin_expect_with_probability(!!(condition), 0, 0.999)

/* Asks for a conditional move in place of a branch. */
#define UNPREDICTABLE(condition) __builtin_expect_with_probability(!!(condition), 1, 0.5)

enum { CACHE_LINE = 64 };

static inline void prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile(""); /* or gcc deletes any function that only prefetches, as having no effect */
}

/* The bytes need not all exist. */
static inline void prefetch_bytes(const void *first, size_t size) {
    for (size_t i = 0; i < size; i += CACHE_LINE) prefetch((const void *)((uintptr_t)first + i));
    prefetch((const void *)((uintptr_t)first + size - 1));
}
