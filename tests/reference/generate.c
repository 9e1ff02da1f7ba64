/* Each scenario switches some verbs, keys and forms off (swarm testing: Groce and others, 2012), because one
 * that uses everything seldom stays long in any corner. Values come from short lists, so that loads tie,
 * limits are met exactly and several things fall due at one instant. */
#include "reference/generate.h"

#include "kernel/random.h"
#include "model/event.h"
#include "policy/policy.h"

#include <glib.h>
#include <string.h>

typedef struct {
    GString *text;
    Stream luck;
    uint32_t engines, newcomers, jobs, sources;
    uint32_t unlucky; /* an engine that more than its share happens to */
    bool many_labels;
    bool is_crowded;     /* more jobs than room, so that they queue side by side */
    bool chases_records; /* slow copies that move about, so that they skip, read again and overtake */
    const char *zone;    /* a label that some engine has, or NULL */
    bool uses_key[KEY_COUNT];
    uint32_t verb_weights[VERB_COUNT];
    uint32_t spell_percent, stagger_percent, noticed_percent;
    bool repeats, chance, expects;
    Millis tick_ms; /* every time is a multiple of it, give or take a millisecond */
} Generator;

#define SAY(...) g_string_append_printf(g->text, __VA_ARGS__)
#define PICK(Type, ...) ((Type[]){__VA_ARGS__})[below(g, sizeof((Type[]){__VA_ARGS__}) / sizeof(Type))]
#define WORD(...) PICK(const char *, __VA_ARGS__)
#define NUMBER(...) PICK(uint32_t, __VA_ARGS__)

enum { WORD_OF_ENGINES = 64, MANY_LABELS = 70 };

static uint32_t below(Generator *g, uint32_t count) {
    return stream_below(&g->luck, count);
}

static bool odds(Generator *g, uint32_t percent) {
    return below(g, 100) < percent;
}

static bool is_wide(const Generator *g) {
    return g->engines > WORD_OF_ENGINES / 2;
}

/* Values. */

static Millis some_time(Generator *g) {
    Millis time_ms = g->tick_ms * NUMBER(1, 1, 2, 3, 4, 10, 10, 20);
    return odds(g, 8) ? time_ms + PICK(Millis, -1, 1, 7001) : time_ms;
}

static void say_time(Generator *g, Millis time_ms) {
    if (time_ms % SECOND_MS) SAY("%" G_GINT64_FORMAT "ms", time_ms);
    else SAY("%" G_GINT64_FORMAT "s", time_ms / SECOND_MS);
}

static void say_distribution(Generator *g, Millis mean_ms) {
    const char *name = WORD(NULL, NULL, NULL, "exp", "uniform", "weibull", "lognormal", "gamma");
    if (name) SAY("%s(", name);
    say_time(g, mean_ms);
    if (!name) return;
    if (*name != 'e') SAY(",");
    if (*name == 'u' || *name == 'l') say_time(g, 2 * mean_ms);
    if (*name == 'w' || *name == 'g') SAY("%s", WORD("0.7", "2"));
    SAY(")");
}

/* In a wide fleet, mostly one beside a word boundary. */
static uint32_t some_engine(Generator *g) {
    if (g->unlucky && odds(g, 40)) return g->unlucky;
    if (!is_wide(g) || odds(g, 30)) return 1 + below(g, g->engines);
    uint32_t boundary = WORD_OF_ENGINES * below(g, g->engines / WORD_OF_ENGINES + 2);
    uint32_t engine = boundary + below(g, 4);
    return CLAMP(engine, 2, g->engines + 1) - 1;
}

static void say_engine_list(Generator *g, uint32_t most) {
    uint32_t engine = some_engine(g);
    for (uint32_t i = 0, count = 1 + below(g, MIN(most, g->engines)); i < count; i++)
        SAY("%se%u", i ? "," : "", 1 + (engine + g->engines - 1 - i) % g->engines);
}

static void say_labels(Generator *g, Kind kind, bool changes) {
    SAY("%s", changes ? WORD("=", "+=", "-=") : "=");
    if (g->many_labels && odds(g, 70)) SAY("z%u,", NUMBER(1, 60, 63, 64, 65, MANY_LABELS));
    SAY("%s", kind == KIND_JOB || changes ? WORD("a", "a", "b", "A", "a,b")
                                          : WORD("a", "b", "a,b", "a,b", "a,b,A"));
}

static void say_instances(Generator *g) {
    uint32_t count = is_wide(g) && odds(g, 30) ? NUMBER(8, 33, 63, 64, 65) : NUMBER(1, 1, 2, 2, 3, 4);
    SAY("%u", MIN(count, g->engines + 1));
}

static void say_value(Generator *g, Kind kind, Key key) {
    bool job = kind == KIND_JOB;
    switch (key) {
    case KEY_CPU:
        SAY("%s",
            job ? WORD("0", "10", "20", "40", "0.25") : WORD("0", "0", "10", "40", "79.99", "80", "95"));
        break;
    case KEY_MEMORY: SAY("%s", job ? WORD("0", "25", "50") : WORD("0", "0", "50", "99.99", "100")); break;
    case KEY_PIPELINES: SAY("%u", NUMBER(0, 0, 1, 1, 2, 3, 21, 22, 63, 64, 5000, 999999)); break;
    case KEY_MAX_CPU: SAY("%u", NUMBER(0, 40, 50, 80, 100, 100, 10000)); break;
    case KEY_MAX_MEMORY: SAY("%u", NUMBER(50, 75, 100)); break;
    case KEY_MAX_PIPELINES: SAY("%u", NUMBER(0, 1, 1, 2, 2, 3, 4, 9, 1000000)); break;
    case KEY_CAPACITY: SAY("%u", NUMBER(0, 1, 2, 2, 3, 22, 100000)); break;
    case KEY_COST: SAY("%s/h", WORD("0", "1", "0.35")); break;
    case KEY_INSTANCES: say_instances(g); break;
    case KEY_FAILOVER: SAY("%s", WORD("on", "on", "off")); break;
    case KEY_ENGINE_RETRIES: SAY("%s", WORD("1", "1", "2", "unlimited")); break;
    case KEY_GLOBAL_RETRIES: SAY("%s", WORD("0", "1", "2", "5", "-1")); break;
    case KEY_DURATION:
        if (odds(g, 15)) SAY("none");
        else say_distribution(g, some_time(g));
        break;
    case KEY_THROUGHPUT:
        SAY("%s", WORD("unlimited", "0/s", "1/h", "2/s", "6/s", "30/s", "60/s", "240/s"));
        break;
    case KEY_THREADS: SAY("%u", NUMBER(1, 2, 3, 5)); break;
    case KEY_RATE: SAY("%s", WORD("0/s", "6/s", "60/s", "60/s", "100/s", "1000/h")); break;
    case KEY_BACKLOG: SAY("%u", NUMBER(0, 1, 600, 6000, 100000)); break;
    case KEY_ON: say_engine_list(g, 3); break;
    case KEY_PARTITIONS: SAY("%u", NUMBER(1, 2, 3, 4, 7, 12)); break;
    case KEY_PLACEMENT: SAY("%s", POLICIES[below(g, POLICY_COUNT)]->name); break;
    case KEY_TIES: SAY("%s", WORD("first", "last", "random")); break;
    case KEY_QUEUE: SAY("%s", WORD("oldest", "random")); break;
    case KEY_WHEN_FULL: SAY("%s", WORD("queue", "fail")); break;
    case KEY_SESSION_TIMEOUT:
    case KEY_HEARTBEAT_TIMEOUT: say_time(g, odds(g, 25) ? 0 : some_time(g)); break;
    case KEY_REPORT_INTERVAL: say_time(g, some_time(g)); break;
    case KEY_AUTOSCALE_LIMIT:
        SAY("%u", is_wide(g) ? NUMBER(3, 63, 64, 65, 130) : NUMBER(0, 1, 2, 2, 3, 3, 4));
        break;
    case KEY_SEED: SAY("%u", below(g, 1000000)); break;
    case KEY_GROWTH: SAY("%u%%", NUMBER(50, 100, 200)); break;
    default: g_error("the generator has no values for `%s`", KEYS[key].name);
    }
}

static void say_key(Generator *g, Kind kind, Key key, bool changes) {
    SAY(" %s", KEYS[key].name);
    if (key == KEY_LABELS) {
        if (odds(g, 10)) SAY("=none");
        else say_labels(g, kind, changes);
        return;
    }
    SAY("=");
    say_value(g, kind, key);
}

static void maybe_key(Generator *g, Kind kind, Key key, uint32_t percent) {
    if (g->uses_key[key] && odds(g, percent)) say_key(g, kind, key, false);
}

/* Declarations. */

static void say_engine_keys(Generator *g) {
    if (g->is_crowded) {
        maybe_key(g, KIND_ENGINE, KEY_LABELS, 90);
        SAY(" max-pipelines=%u", NUMBER(0, 1, 1, 2));
        return;
    }
    for (Key key = KEY_LABELS; key <= KEY_COST; key++)
        maybe_key(g, KIND_ENGINE, key, key == KEY_LABELS ? 90 : 35);
}

/* The index keeps a run of like engines within a word if it can, so the runs' lengths matter too. */
static void declare_engines(Generator *g) {
    for (uint32_t first = 1, count = 0; first <= g->engines; first += count) {
        count = is_wide(g) ? NUMBER(1, 2, 7, 31, 32, 33, 50, 63, 64, 65, 128, 129) : NUMBER(1, 1, 1, 2, 4);
        if (g->engines > 2000) count *= NUMBER(1, 16);
        count = MIN(count, g->engines + 1 - first);
        if (count == 1) SAY("engine e%u", first);
        else SAY("engine e{%u..%u}", first, first + count - 1);
        if (first == 1 && g->many_labels) {
            SAY(" labels=a");
            for (uint32_t label = 1; label <= MANY_LABELS; label++) SAY(",z%u", label);
            g->zone = "a";
        } else if (first == 1 && g->uses_key[KEY_LABELS] && odds(g, 50)) {
            SAY(" labels=a,b");
            g->zone = WORD("a", "b");
        } else {
            say_engine_keys(g);
        }
        SAY("\n");
    }
}

static void declare_source(Generator *g, uint32_t source) {
    SourceKind kind = g->chases_records ? PICK(SourceKind, SOURCE_LOCAL, SOURCE_LOCAL, SOURCE_SHARED)
                                        : below(g, SOURCE_PUSH + 1);
    SAY("source s%u kind=%s", source, SOURCE_KIND_NAMES[kind]);
    say_key(g, KIND_SOURCE, KEY_RATE, false);
    if (kind != SOURCE_PUSH) maybe_key(g, KIND_SOURCE, KEY_BACKLOG, 70);
    if (kind == SOURCE_LOCAL) maybe_key(g, KIND_SOURCE, KEY_ON, 50);
    if (kind == SOURCE_PARTITIONED) say_key(g, KIND_SOURCE, KEY_PARTITIONS, false);
    if (kind == SOURCE_PARTITIONED) maybe_key(g, KIND_SOURCE, KEY_SESSION_TIMEOUT, 70);
    SAY("\n");
}

static void declare_jobs(Generator *g) {
    uint32_t auto_percent = NUMBER(0, 15, 50),
             failover_percent = g->chases_records ? 100 : NUMBER(0, 50, 50, 100);
    for (uint32_t first = 1, count = 0; first <= g->jobs; first += count) {
        count = g->jobs > 10 ? NUMBER(1, 8, 20) : NUMBER(1, 1, 1, 2);
        count = MIN(count, g->jobs + 1 - first);
        if (count == 1) SAY("job j%u", first);
        else SAY("job j{%u..%u}", first, first + count - 1);
        if (count < 8 && odds(g, auto_percent)) {
            SAY(" instances=-1");
        } else {
            if (count < 8 || !is_wide(g)) maybe_key(g, KIND_JOB, KEY_INSTANCES, 70);
            if (odds(g, failover_percent)) SAY(" failover=on");
        }
        if (g->sources && odds(g, 80)) SAY(" source=s%u", 1 + below(g, g->sources));
        static const Key keys[] = {KEY_LABELS,         KEY_CPU,      KEY_MEMORY,     KEY_ENGINE_RETRIES,
                                   KEY_GLOBAL_RETRIES, KEY_DURATION, KEY_THROUGHPUT, KEY_THREADS};
        for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) maybe_key(g, KIND_JOB, keys[i], 50);
        SAY("\n");
    }
}

static void declare_all(Generator *g) {
    SAY("hub");
    for (Key key = KEY_PLACEMENT; key < KEY_COUNT; key++)
        if (key == KEY_SEED || odds(g, key == KEY_GROWTH ? 10 : 60)) say_key(g, KIND_HUB, key, false);
    SAY("\n");
    declare_engines(g);
    for (uint32_t source = 1; source <= g->sources; source++) declare_source(g, source);
    declare_jobs(g);
}

/* Events. */

static void say_target(Generator *g, Kind kind) {
    uint32_t count = kind == KIND_ENGINE ? g->engines : kind == KIND_JOB ? g->jobs : g->sources;
    char letter = *KIND_NAMES[kind];
    uint32_t first = kind == KIND_ENGINE ? some_engine(g) : 1 + below(g, count);
    if (odds(g, 8)) SAY(" %c*", letter);
    else if (kind == KIND_ENGINE && g->zone && odds(g, 4)) SAY(" label:%s", g->zone);
    else if (kind == KIND_ENGINE && g->newcomers && odds(g, 15)) SAY(" n%u", 1 + below(g, g->newcomers));
    else if (odds(g, count > 10 ? 40 : 10))
        SAY(" %c{%u..%u}", letter, first, first + below(g, count + 1 - first));
    else SAY(" %c%u", letter, first);
}

static bool takes_key(Verb verb, Kind kind, Key key) {
    if (verb == VERB_SET) return KEYS[key].set_on & 1U << kind;
    return KEYS[key].fields[kind].size && key != KEY_SOURCE;
}

static void say_changes(Generator *g, Verb verb, Kind kind) {
    bool said[KEY_COUNT] = {false};
    for (uint32_t wanted = NUMBER(1, 1, 2, 3); wanted > 0; wanted--) {
        Key key = odds(g, 60) ? below(g, KEY_COUNT) : verb == VERB_EDIT ? KEY_INSTANCES : KEY_LABELS;
        while (!takes_key(verb, kind, key) || !(g->uses_key[key] || odds(g, 10))) key = below(g, KEY_COUNT);
        if (verb == VERB_EDIT && g->chases_records && odds(g, 50)) key = KEY_THROUGHPUT;
        if (said[key]) continue;
        said[key] = true;
        if (key == KEY_INSTANCES && !said[KEY_FAILOVER] && odds(g, 20)) {
            SAY(" instances=-1%s", odds(g, 50) ? " failover=off" : "");
            said[KEY_FAILOVER] = true;
        } else {
            say_key(g, kind, key, true);
        }
    }
}

static Verb some_verb(Generator *g) {
    for (;;) {
        Verb verb = below(g, VERB_COUNT);
        if (below(g, 4) < g->verb_weights[verb]) return verb;
    }
}

/* Only an event that is one step may aim at very many targets, or the model would take too long; or at one
 * target twice, since nothing says in which order two undoings of one line go on one target. */
static Verb say_event(Generator *g, bool once) {
    Verb verb = some_verb(g);
    Kind kind = VERBS[verb].on == ON_JOBS ? KIND_JOB : KIND_ENGINE;
    if (verb == VERB_SET && odds(g, 30)) kind = g->sources && odds(g, 50) ? KIND_SOURCE : KIND_JOB;
    SAY(" %s", VERBS[verb].name);
    if (!once && kind == KIND_ENGINE && is_wide(g)) SAY(" e%u", some_engine(g));
    else if (!once && kind == KIND_JOB && g->jobs > 10) SAY(" j%u", 1 + below(g, g->jobs));
    else
        for (uint32_t targets = once ? NUMBER(1, 1, 1, 2) : 1; targets > 0; targets--) say_target(g, kind);

    if (verb == VERB_SET || verb == VERB_EDIT || (verb == VERB_JOIN && odds(g, 50)))
        say_changes(g, verb, kind);
    if (verb_silences(verb) && odds(g, g->noticed_percent)) SAY(" noticed");
    if ((verb == VERB_START || verb == VERB_FAIL) && g->uses_key[KEY_ON] && odds(g, 25)) {
        SAY(" on=");
        say_engine_list(g, verb == VERB_START ? 3 : 1);
    }
    return verb;
}

static void say_timed_event(Generator *g, bool once) {
    bool staggers = odds(g, g->stagger_percent);
    Verb verb = say_event(g, once && !staggers);
    if (VERBS[verb].undone_by != NO_VERB && odds(g, g->spell_percent)) {
        SAY(" for=");
        say_time(g, odds(g, 5) ? 0 : some_time(g));
    }
    if (staggers) {
        SAY(" stagger=");
        say_time(g, odds(g, 10) ? 0 : some_time(g));
    }
    SAY("\n");
}

/* These may well fail. The core and the model must agree on which do, and when. */
static void say_check(Generator *g, bool drifting) {
    bool on_job = odds(g, 60);
    SAY(" expect");
    say_target(g, on_job ? KIND_JOB : KIND_ENGINE);
    if (on_job && drifting)
        SAY(" %s\n", WORD("availability>=80%", "full-strength<50%", "longest-outage<=5m", "backlog=0"));
    else if (on_job)
        SAY(" %s\n", WORD("instances>=1", "instances<2", "status!=degraded", "status!=queued", "on!=e1",
                          "assigned!=none", "moves<2", "offset-loss=0", "refused=0", "no-backup=0",
                          "completed=0", "start-failed=0"));
    else
        SAY(" %s\n", WORD("load<2", "load>0", "used-cpu<50", "used-memory<50", "state=up", "state!=down",
                          "responsive=on", "skew<2"));
}

static void say_repeat(Generator *g, Millis end_ms) {
    SAY("every ");
    say_time(g, g->tick_ms * (1 + end_ms / g->tick_ms / NUMBER(2, 4, 8)));
    if (odds(g, 50)) {
        SAY(" from ");
        say_time(g, odds(g, 30) ? 0 : some_time(g));
    }
    say_timed_event(g, false);
}

static void say_chance(Generator *g, Millis end_ms) {
    SAY("random");
    Verb verb = say_event(g, false);
    SAY(" after=");
    say_distribution(g, g->tick_ms * (1 + end_ms / g->tick_ms / NUMBER(2, 4, 8)));
    if (VERBS[verb].undone_by != NO_VERB && odds(g, 80)) {
        SAY(" for=");
        say_distribution(g, some_time(g));
    }
    if (odds(g, 25)) SAY(" together%s", odds(g, 20) ? " stagger=30s" : "");
    SAY("\n");
}

static Millis say_timeline(Generator *g) {
    Millis now_ms = 0;
    if (odds(g, 85)) SAY("at 0 start j*\n");
    for (uint32_t newcomer = 1; newcomer <= g->newcomers; newcomer++) {
        SAY("at ");
        say_time(g, some_time(g));
        SAY(" join n%u", newcomer);
        say_engine_keys(g);
        SAY("\n");
    }
    for (uint32_t lines = NUMBER(4, 8, 16, 16, 32); lines > 0; lines--) {
        if (odds(g, 75)) now_ms += some_time(g);
        SAY("at ");
        say_time(g, odds(g, 5) ? g->tick_ms * below(g, (uint32_t)(now_ms / g->tick_ms) + 1) : now_ms);
        if (g->expects && odds(g, 10)) say_check(g, odds(g, 30));
        else say_timed_event(g, true);
    }
    return now_ms;
}

static void choose_size(Generator *g) {
    uint32_t size = below(g, 10000);
    uint32_t words = size < 9900   ? NUMBER(1, 1, 1, 2, 2, 3, 4)
                     : size < 9995 ? NUMBER(8, 16)
                                   : WORD_OF_ENGINES;
    g->engines =
        size < 8800 ? NUMBER(1, 2, 2, 3, 3, 4, 4, 5, 6, 9) : words * WORD_OF_ENGINES - 1 + below(g, 3);
    g->newcomers = NUMBER(0, 0, 1, 2);
    g->jobs = size < 9900 && odds(g, 3) ? NUMBER(20, 63, 64, 65, 129) : NUMBER(1, 1, 2, 3, 4, 6);
    g->is_crowded = g->engines < 6 && odds(g, 12);
    if (g->is_crowded) g->jobs += 6;
    if (size < 2) g->jobs = 2048; /* enough that the core prefetches */
    g->chases_records = odds(g, 12);
    g->sources = g->chases_records ? 2 : NUMBER(0, 0, 1, 2);
    g->many_labels = odds(g, 2);
    g->unlucky = odds(g, 50) ? NUMBER(1, g->engines) : 0;
}

/* Left to chance, most of these verbs would find nothing to do. Each group feeds its own. */
static void choose_theme(Generator *g) {
    enum { VERBS_IN_A_THEME = 5 };
    static const Verb themes[][VERBS_IN_A_THEME] = {
        {VERB_FAIL, VERB_FAIL, VERB_SYNC, VERB_SET, VERB_CRASH},
        {VERB_CRASH, VERB_CUT, VERB_SHUTDOWN, VERB_RECOVER, VERB_SYNC},
        {VERB_CUT, VERB_CUT, VERB_RECOVER, VERB_RECOVER, VERB_CRASH},
        {VERB_LEAVE, VERB_JOIN, VERB_SYNC, VERB_BALANCE, VERB_EDIT},
        {VERB_SET, VERB_SET, VERB_BALANCE, VERB_SYNC, VERB_FAIL},
        {VERB_CUT, VERB_RECOVER, VERB_RESTART, VERB_EDIT, VERB_FAIL},
    };
    const Verb *theme = themes[below(g, G_N_ELEMENTS(themes))];
    memset(g->verb_weights, 0, sizeof g->verb_weights);
    for (int i = 0; i < VERBS_IN_A_THEME; i++) g->verb_weights[theme[i]] += 2;
}

static void choose_features(Generator *g) {
    uint32_t key_percent = g->chases_records ? 10 : NUMBER(10, 30, 50, 90);
    for (Key key = 0; key < KEY_COUNT; key++) g->uses_key[key] = odds(g, key_percent);
    /* These block no engine, so they may come often without bringing the scenario to a halt. */
    static const Key harmless[] = {KEY_ENGINE_RETRIES, KEY_GLOBAL_RETRIES, KEY_THROUGHPUT, KEY_THREADS,
                                   KEY_BACKLOG};
    for (size_t i = 0; i < G_N_ELEMENTS(harmless); i++)
        g->uses_key[harmless[i]] = g->chases_records || odds(g, 60);
    g->uses_key[KEY_INSTANCES] = true;
    g->uses_key[KEY_MAX_PIPELINES] |= g->is_crowded;
    g->uses_key[KEY_DURATION] |= g->is_crowded;
    g->uses_key[KEY_LABELS] |= g->many_labels || odds(g, 25);
    for (Verb verb = 0; verb < VERB_COUNT; verb++) g->verb_weights[verb] = NUMBER(0, 0, 1, 2, 4);
    if (g->chases_records || odds(g, 40)) choose_theme(g);
    g->verb_weights[VERB_START] |= 1;
    g->spell_percent = NUMBER(0, 30, 80);
    g->stagger_percent = NUMBER(0, 0, 15);
    g->noticed_percent = NUMBER(0, 30);
    g->repeats = odds(g, 20);
    g->chance = odds(g, 20);
    g->expects = odds(g, 30);
    g->tick_ms = odds(g, 85) ? 30 * SECOND_MS : PICK(Millis, 2, 1024, HOUR_MS, 30 * DAY_MS);
}

char *generate_scenario(uint64_t seed) {
    Generator generator = {.text = g_string_new(NULL), .luck = {bits_mix(seed)}}, *g = &generator;
    choose_size(g);
    choose_features(g);
    declare_all(g);
    Millis end_ms = say_timeline(g);
    end_ms += some_time(g);
    for (uint32_t lines = g->repeats ? NUMBER(1, 2, 3) : 0; lines > 0; lines--) say_repeat(g, end_ms);
    for (uint32_t lines = g->chance ? NUMBER(1, 2, 3) : 0; lines > 0; lines--) say_chance(g, end_ms);
    for (uint32_t lines = g->expects ? NUMBER(1, 2, 3) : 0; lines > 0; lines--) {
        SAY("always from ");
        say_time(g, odds(g, 50) ? 0 : end_ms / 2);
        say_check(g, false);
    }
    if (g->repeats || g->chance || odds(g, 50)) {
        SAY("end ");
        say_time(g, end_ms);
        SAY("\n");
    }
    return g_string_free(g->text, false);
}
