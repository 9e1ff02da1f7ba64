#include "study/plan/point.h"

#include "study/plan/runner.h"

/* The runs are looked at when they number a power of two. */
enum {
    FIRST_LOOK = 4,
    FEWEST_AT_WORK_LIMIT = 32,
    USUAL_RUNS = 128,
    RUNS_TO_FORBID = 256, /* what none of them had, fewer than 1.2% of runs have */
    DOUBT_FACTOR = 8, /* a close verdict may take this many times the runs that made the intervals tight */
};

/* Each look is another chance to be misled, so only an interval this sure may end the runs early (the
 * Haybittle-Peto rule). That leaves the last look its 95%. */
#define EARLY_MISS 0.002

/* An interval is tight if half of it is within this part of the time missed, or within half a minute a year.
 */
#define TIGHT_PART 0.1
#define TIGHT_SHARE 1e-6

/* Of Tally.work: some seconds of one core. */
#define WORK_LIMIT 4e7

const char *const STOP_NAMES[STOP_COUNT] = {"as-asked", "no-chance",  "answered",   "hopeless",
                                            "in-doubt", "work-limit", "interrupted"};

Point *point_new(Scenario *scenario, const Requirements *requirements, Problems *problems) {
    g_autoptr(Point) point = g_new0(Point, 1);
    point->scenario = scenario;
    point->seed = scenario->hub.seed;
    point->judged_jobs = g_new0(char *, requirements->count);
    point->tally = tally_new(scenario);
    point->requirements = requirements;
    point->subjects = g_new0(IdArray, requirements->count);
    point->rulings = g_new0(Ruling, requirements->count);
    for (uint32_t i = 0; i < requirements->count; i++)
        if (!requirement_subjects(&requirements->at[i], scenario, &point->subjects[i], problems)) return NULL;
    return g_steal_pointer(&point);
}

void point_forget_jobs(Point *point) {
    for (uint32_t i = 0; i < point->requirements->count; i++) ARRAY_FREE(point->subjects[i]);
    tally_forget_jobs(point->tally);
    g_clear_pointer(&point->scenario, scenario_free);
}

void point_free(Point *point) {
    point_forget_jobs(point);
    for (uint32_t i = 0; i < point->requirements->count; i++) g_free(point->judged_jobs[i]);
    g_free(point->judged_jobs);
    g_free(point->subjects);
    g_free(point->rulings);
    tally_free(point->tally);
    g_free(point);
}

/* The width of the fleet's shares, as a multiple of what would be tight. */
static double looseness(const Tally *tally) {
    Confidence confidence = confidence_of(USUAL_MISS, tally->runs);
    double loosest = 0;
    for (Measure share = MEASURE_AVAILABILITY; share <= MEASURE_FULL_STRENGTH; share++) {
        Interval interval = estimate_mean(tally, FLEET, share, &confidence);
        double tight = fmax(TIGHT_PART * fmin(1 - interval.mean, TIGHT_PART), TIGHT_SHARE);
        loosest = fmax(loosest, (interval.high - interval.low) / 2 / tight);
    }
    return loosest;
}

static bool is_hopeless(const Point *point) {
    for (uint32_t i = 0; i < point->requirements->count; i++)
        if (requirement_is_hopeless(&point->requirements->at[i], point->tally, &point->subjects[i],
                                    EARLY_MISS))
            return true;
    return false;
}

static bool verdict_is_sure(const Point *point) {
    Confidence sure = confidence_of(EARLY_MISS, point->tally->runs);
    bool all_met = true;
    for (uint32_t i = 0; i < point->requirements->count; i++) {
        const Requirement *requirement = &point->requirements->at[i];
        Verdict verdict = requirement_judge(requirement, point->tally, &point->subjects[i], &sure).verdict;
        if (verdict == VERDICT_FAILS) return true;
        all_met &=
            verdict == VERDICT_MET && (!requirement_forbids(requirement) || sure.runs >= RUNS_TO_FORBID);
    }
    return all_met;
}

typedef struct {
    const Effort *effort;
    double foreseen_runs;
    uint64_t tight_runs; /* at which the intervals were first tight, or 0 */
} Course;

/* STOP_COUNT to go on. */
static Stop look(const Point *point, const Aim *aim, Course *course) {
    const Tally *tally = point->tally;
    if (aim->runs && tally->runs >= aim->runs) return STOP_AS_ASKED;
    if (!aim->runs && !tally->by_chance) return STOP_NO_CHANCE;
    if (aim->may_drop && is_hopeless(point)) return STOP_HOPELESS;
    if (aim->runs) return STOP_COUNT;

    double loose = looseness(tally), runs = (double)tally->runs;
    if (tally->runs >= USUAL_RUNS) {
        if (loose <= 1 && !course->tight_runs) course->tight_runs = tally->runs;
        if ((loose <= 1 || aim->needs_verdict_only) && verdict_is_sure(point)) return STOP_ANSWERED;
        if (course->tight_runs && tally->runs >= DOUBT_FACTOR * course->tight_runs) return STOP_IN_DOUBT;
    }
    if (tally->runs >= FEWEST_AT_WORK_LIMIT && 2 * tally->work > WORK_LIMIT) return STOP_WORK_LIMIT;
    double affordable = fmax(WORK_LIMIT / tally->work * runs / 2, FEWEST_AT_WORK_LIMIT);
    course->foreseen_runs = exp2(ceil(log2(fmin(fmax(runs * loose, USUAL_RUNS), affordable))));
    return STOP_COUNT;
}

static void pass_progress_on(void *context, double done, uint64_t runs) {
    (void)done;
    const Course *course = context;
    effort_report(course->effort, (double)runs / course->foreseen_runs, runs);
}

static void conclude(Point *point) {
    point->confidence = confidence_of(USUAL_MISS, point->tally->runs);
    FOR_EACH_METRIC (measure) point->spreads[measure] = estimate_spread(point->tally, measure);
    point->verdict = VERDICT_MET;
    for (uint32_t i = 0; i < point->requirements->count; i++) {
        point->rulings[i] = requirement_judge(&point->requirements->at[i], point->tally, &point->subjects[i],
                                              &point->confidence);
        point->verdict = MIN(point->verdict, point->rulings[i].verdict);
        JobId job = point->rulings[i].job;
        g_free(point->judged_jobs[i]);
        point->judged_jobs[i] = job == FLEET ? NULL : g_strdup(scenario_name(point->scenario, KIND_JOB, job));
    }
}

void point_run(Point *point, const Aim *aim, const Effort *effort) {
    Course course = {effort, aim->runs ? (double)aim->runs : USUAL_RUNS, 0};
    Effort own = *effort;
    own.on_progress = effort->on_progress ? pass_progress_on : NULL;
    own.context = &course;
    do {
        uint64_t runs = MAX(2 * point->tally->runs, FIRST_LOOK);
        if (aim->runs && (runs > aim->runs || !aim->may_drop)) runs = aim->runs;
        course.foreseen_runs = fmax(course.foreseen_runs, (double)runs);
        runner_extend(point->tally, runs, &own);
        point->stop = point->tally->runs < runs ? STOP_INTERRUPTED : look(point, aim, &course);
    } while (point->stop == STOP_COUNT);
    if (point->tally->runs) conclude(point);
}
