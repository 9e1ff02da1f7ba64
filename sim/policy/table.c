#include "policy/policy.h"

extern const Policy LEAST_CPU, PACK, RANDOM_ENGINE;

const Policy *const POLICIES[] = {&FEWEST_PIPELINES, &LEAST_CPU, &PACK, &RANDOM_ENGINE};
const uint32_t POLICY_COUNT = sizeof POLICIES / sizeof *POLICIES;
