#include "model/rules.h"

#define RULE_NAME(name) #name,
const char *const RULE_NAMES[RULE_COUNT] = {"", RULE_LIST(RULE_NAME)};

#define WARNING_ROW(name, code, rule, help) {code, RULE_##rule},
const WarningInfo WARNINGS[WARNING_COUNT] = {WARNING_LIST(WARNING_ROW)};
