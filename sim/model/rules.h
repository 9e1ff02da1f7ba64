/* The numbered rules of docs/rules.md, and the warnings that they give. */
#pragma once

// clang-format off
#define RULE_LIST(X) \
    X(T1) X(T2) X(T3) X(T4) \
    X(P1) X(P2) X(P3) X(P4) X(P5) X(P6) X(P7) \
    X(S1) X(S2) X(S3) X(S4) X(S5) X(S6) X(S7) X(S8) X(S9) X(S10) \
    X(A1) X(A2) X(A3) X(A4) X(A5) \
    X(Y1) X(Y2) X(Y3) X(Y4) X(Y5) \
    X(E1) X(E2) X(E3) X(E4) X(E5) X(E6) \
    X(F1) X(F2) X(F3) X(F4) X(F5) \
    X(O1) X(O2) X(O3) X(O4) \
    X(R1) X(R2) X(R3) X(R4) X(R5)
// clang-format on

#define RULE_ENUMERATOR(name) RULE_##name,
typedef enum { NO_RULE, RULE_LIST(RULE_ENUMERATOR) RULE_COUNT } Rule;

extern const char *const RULE_NAMES[RULE_COUNT];

/* Each warning is one row: enumerator, code, rule, what it counts. It is also a measure (model/measures.h).
 */
#define WARNING_LIST(X)                                                                                      \
    X(OFFSET_LOSS, "offset-loss", O3, "copies that stopped while wanted, and offsets discarded")             \
    X(START_FAILED, "start-failed", S2, "starts that found too few engines")                                 \
    X(QUEUED, "queued", S3, "starts that had to wait for room")                                              \
    X(UNCONFIRMED_STOP, "unconfirmed-stop", S6, "stops that a silent engine did not confirm")                \
    X(AUTOSCALE_LIMIT, "autoscale-limit", A2, "starts after which the cap left an engine out")               \
    X(SHORT, "short", Y4, "syncs that left the job degraded")                                                \
    X(SPLIT_BRAIN, "split-brain", E5, "copies left running on a cut engine")                                 \
    X(NO_BACKUP, "no-backup", F4, "failovers that found no engine")                                          \
    X(RETRIES_EXHAUSTED, "retries-exhausted", F5, "stops by the hub after too many failures")                \
    X(ENGINE_CAPACITY, "engine-capacity", P7, "instances that a full engine refused")                        \
    X(REFUSED, "refused", T4, "events that could not apply")                                                 \
    X(DUPLICATE_READ, "duplicate-read", R1, "times that several copies began to read one shared source")     \
    X(FOREIGN_OFFSET, "foreign-offset", R2, "copies that started from another engine's offset")              \
    X(IDLE_CONSUMERS, "idle-consumers", R3, "times that consumers came to outnumber partitions")

#define WARNING_ENUMERATOR(name, code, rule, help) WARNING_##name,
typedef enum { WARNING_LIST(WARNING_ENUMERATOR) WARNING_COUNT } Warning;

typedef struct {
    const char *code;
    Rule rule;
} WarningInfo;

extern const WarningInfo WARNINGS[WARNING_COUNT];
