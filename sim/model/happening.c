#include "model/happening.h"

const char *const CAUSE_NAMES[CAUSE_COUNT] = {
    [NO_CAUSE] = "",
    [CAUSE_CRASH] = "crash",
    [CAUSE_SHUTDOWN] = "shutdown",
    [CAUSE_LEAVE] = "leave",
    [CAUSE_RECOVER] = "recover",
    [CAUSE_FAIL] = "fail",
    [CAUSE_STOP] = "stop",
    [CAUSE_RESTART] = "restart",
    [CAUSE_EDIT] = "edit",
    [CAUSE_FINISH] = "finish",
    [CAUSE_RETRIES] = "retries-exhausted",
    [CAUSE_LABELS] = "labels",
    [CAUSE_SYNC] = "sync",
    [CAUSE_BALANCE] = "balance",
    [CAUSE_FAILOVER] = "failover",
    [CAUSE_LOWERED] = "count-lowered",
    [CAUSE_MOVED] = "moved",
    [CAUSE_NOT_RETURNED] = "not-returned",
    [CAUSE_RESET] = "reset",
};

const char *const FATE_NAMES[FATE_COUNT] = {"", "lost", "at-risk", "safe"};

const char *const REFUSAL_NAMES[REFUSAL_COUNT] = {
    [NO_REFUSAL] = "",
    [REFUSAL_NOT_REGISTERED] = "not-registered",
    [REFUSAL_REGISTERED] = "already-registered",
    [REFUSAL_ALREADY_DOWN] = "already-down",
    [REFUSAL_ALREADY_CUT] = "already-cut",
    [REFUSAL_ALREADY_UP] = "already-up",
    [REFUSAL_NOT_INACTIVE] = "not-inactive",
    [REFUSAL_INACTIVE] = "inactive",
    [REFUSAL_NOT_STARTED] = "not-started",
    [REFUSAL_NO_FAILOVER] = "no-failover",
    [REFUSAL_AUTO_SCALE_WITH_FAILOVER] = "auto-scale-with-failover",
    [REFUSAL_NO_COPY] = "no-copy",
    [REFUSAL_TOO_MANY_ENGINES] = "too-many-engines",
};
