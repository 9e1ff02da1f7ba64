/* Scenario text from a seed, over every verb, key and policy. */
#pragma once

#include <stdint.h>

/* The caller frees it. */
char *generate_scenario(uint64_t seed);
