#include "study/plan/requirement.h"

#include "scenario/values.h"

const char *const VERDICT_NAMES[VERDICT_COUNT] = {"fails", "not-proven", "met"};

char *metric_find(const char *name, Measure *found) {
    const char *names[MEASURE_COUNT];
    size_t count = 0;
    FOR_EACH_METRIC (measure) {
        *found = measure;
        if (!g_ascii_strcasecmp(name, MEASURES[measure].name)) return NULL;
        names[count++] = MEASURES[measure].name;
    }
    const char *nearest = nearest_word(name, names, count);
    if (nearest) return g_strdup_printf("there is no metric `%s`; did you mean `%s`?", name, nearest);
    return g_strdup_printf(
        "there is no metric `%s`; some are availability, full-strength, longest-outage and cost", name);
}

/* The last sign in the text, since a job's name may hold others. NULL if there is none. */
static const char *find_sign(const char *text, Comparison *found) {
    const char *end = text + strlen(text), *sign = NULL;
    while (end > text && !strchr("<>=", end[-1])) end--;
    for (Comparison comparison = 0; comparison < COMPARISON_COUNT; comparison++) {
        size_t length = strlen(COMPARISON_SIGNS[comparison]);
        if (length > (size_t)(end - text) || strncmp(end - length, COMPARISON_SIGNS[comparison], length) != 0)
            continue;
        if (sign && sign < end - length) continue;
        sign = end - length;
        *found = comparison;
    }
    return sign;
}

/* The mean of a count need not be whole. */
static char *parse_bound(const char *text, Measure measure, double *bound) {
    if (MEASURES[measure].type != VALUE_COUNT || !strchr(text, '.'))
        return value_parse_measure(text, measure, bound);
    Value amount = {0};
    char *cause = value_parse(text, VALUE_AMOUNT, NULL, &amount);
    *bound = amount.real;
    return cause;
}

char *requirement_parse(const char *text, Requirement *requirement) {
    *requirement = (Requirement){.text = text};
    const char *sign = find_sign(text, &requirement->comparison);
    if (!sign)
        return g_strdup(
            "it compares nothing; write it as 'availability>=99.9%', in quotes, or the shell takes the `>`");
    g_autofree char *subject = g_strstrip(g_strndup(text, (size_t)(sign - text)));
    g_autofree char *bound = g_strstrip(g_strdup(sign + strlen(COMPARISON_SIGNS[requirement->comparison])));
    char *dot = strrchr(subject, '.');
    char *cause = metric_find(dot ? dot + 1 : subject, &requirement->measure);
    if (cause && strpbrk(subject, "<>=")) {
        g_free(cause);
        return g_strdup("give each --require one comparison, with one of >=, <=, >, <, = and !=");
    }
    if (!cause) cause = parse_bound(bound, requirement->measure, &requirement->bound);
    if (cause) return cause;

    const char *name = MEASURES[requirement->measure].name;
    if (dot && MEASURES[requirement->measure].subject != OF_JOB)
        return g_strdup_printf("`%s` is a metric of the whole fleet, not of a job", name);
    if (dot) requirement->jobs = g_strndup(subject, (size_t)(dot - subject));
    return NULL;
}

void requirement_clear(Requirement *requirement) {
    g_clear_pointer(&requirement->jobs, g_free);
}

bool requirement_subjects(const Requirement *requirement, const Scenario *scenario, IdArray *subjects,
                          Problems *problems) {
    if (requirement->jobs)
        return scenario_select(scenario, KIND_JOB, requirement->jobs, "--require", subjects, problems);
    ARRAY_PUSH(*subjects, FLEET);
    return true;
}

static bool asks_for_perfection(const Requirement *requirement) {
    bool share = measure_is_share(requirement->measure);
    return requirement->bound == (share ? 1 : 0) &&
           (requirement->comparison == IS_EQUAL ||
            requirement->comparison == (share ? IS_AT_LEAST : IS_AT_MOST));
}

bool requirement_forbids(const Requirement *requirement) {
    return MEASURES[requirement->measure].type == VALUE_COUNT && asks_for_perfection(requirement);
}

static Verdict verdict_on(const Requirement *requirement, const Interval *interval) {
    if (isnan(interval->mean)) return VERDICT_FAILS;
    Comparison comparison = requirement->comparison;
    if (asks_for_perfection(requirement) && interval->mean != requirement->bound) return VERDICT_FAILS;
    if (requirement_forbids(requirement)) return VERDICT_MET;
    bool low_holds = comparison_holds(interval->low, comparison, requirement->bound);
    bool high_holds = comparison_holds(interval->high, comparison, requirement->bound);
    bool straddles = interval->low < requirement->bound && requirement->bound < interval->high;
    if (straddles || low_holds != high_holds) return VERDICT_NOT_PROVEN;
    return low_holds ? VERDICT_MET : VERDICT_FAILS;
}

/* The higher, the worse. */
static double badness(const Requirement *requirement, const Interval *interval) {
    if (isnan(interval->mean)) return INFINITY;
    return requirement->comparison >= IS_MORE ? -interval->low : interval->high;
}

Ruling requirement_judge(const Requirement *requirement, const Tally *tally, const IdArray *subjects,
                         const Confidence *confidence) {
    Ruling worst = {VERDICT_FAILS, FLEET, {NAN, NAN, NAN}}; /* a pattern that fits no job has a null metric */
    ARRAY_FOR_EACH (job, *subjects) {
        Interval interval = estimate_mean(tally, *job, requirement->measure, confidence);
        Verdict verdict = verdict_on(requirement, &interval);
        if (job == subjects->at || verdict < worst.verdict ||
            (verdict == worst.verdict &&
             badness(requirement, &interval) > badness(requirement, &worst.interval)))
            worst = (Ruling){verdict, *job, interval};
    }
    return worst;
}

/* A few runs that happen to agree give a narrow interval. By Markov's inequality, though, n runs are all
 * above a mean divided by `factor` with a chance of at most factor^n, whatever their distribution. */
static Interval widened(Interval interval, bool share, double factor) {
    double amount = share ? 1 - interval.mean : interval.mean;
    double low = share ? 1 - amount / factor : amount * factor,
           high = share ? 1 - amount * factor : amount / factor;
    if (amount == 0 && !share) high = 1; /* a count that was never seen has no scale to widen */
    return (Interval){interval.mean, fmin(interval.low, low), fmax(interval.high, high)};
}

bool requirement_is_hopeless(const Requirement *requirement, const Tally *tally, const IdArray *subjects,
                             double miss) {
    Confidence confidence = confidence_of(miss / MAX(subjects->count, 1), tally->runs);
    double factor = pow(miss, 1 / (double)tally->runs);
    ARRAY_FOR_EACH (job, *subjects) {
        Interval interval = estimate_mean(tally, *job, requirement->measure, &confidence);
        if (isnan(interval.mean)) continue; /* a later run may want the job */
        interval = widened(interval, measure_is_share(requirement->measure), factor);
        if (verdict_on(requirement, &interval) == VERDICT_FAILS) return true;
    }
    return !subjects->count;
}
