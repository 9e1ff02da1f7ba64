/* Operations on 64-bit words. */
#pragma once

#include <stdint.h>

enum { WORD_BITS = 64 };

static inline uint64_t bit_at(uint32_t position) {
    return UINT64_C(1) << position;
}

static inline uint32_t bits_count(uint64_t word) {
    return (uint32_t)__builtin_popcountll(word);
}

/* The word must not be 0. */
static inline uint32_t bits_lowest(uint64_t word) {
    return (uint32_t)__builtin_ctzll(word);
}

/* The word must not be 0. */
static inline uint32_t bits_highest(uint64_t word) {
    return WORD_BITS - 1 - (uint32_t)__builtin_clzll(word);
}

/* The position of the set bit that has `skip` set bits below it. */
static inline uint32_t bits_select(uint64_t word, uint32_t skip) {
    uint32_t position = 0;
    for (uint32_t width = WORD_BITS / 2; skip; width /= 2) {
        uint32_t below = bits_count(word & (bit_at(width) - 1));
        uint32_t shift = skip >= below ? width : 0;
        skip -= skip >= below ? below : 0;
        word >>= shift;
        position += shift;
    }
    return position + bits_lowest(word);
}

/* SplitMix64's finaliser (Steele, Lea and Flood, 2014): a bijection that scatters nearby words. */
static inline uint64_t bits_mix(uint64_t word) {
    word = (word ^ (word >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ (word >> 27)) * UINT64_C(0x94d049bb133111eb);
    return word ^ (word >> 31);
}
