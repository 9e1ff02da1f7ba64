#include "output/plan/plan.h"
#include "cli/capacity/studying.h"
#include "cli/command_line.h"

#include <signal.h>

static char *runs_text, *threads_text, *format_text, **sweep_texts, **smallest_texts, **require_texts,
    *metric_text, *plot_path;
static gboolean with_jobs;

static const GOptionEntry OPTIONS[] = {
    {"runs", 0, 0, G_OPTION_ARG_FILENAME, &runs_text,
     "runs for each point (default: until the intervals are tight)", "N"},
    {"sweep", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &sweep_texts,
     "try each value of a param or hub key: 4..12, 10..50:10 or 4,8,16; may be repeated", "NAME=VALUES"},
    {"smallest", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &smallest_texts,
     "find the least value that meets the requirements", "NAME=VALUES"},
    {"require", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &require_texts,
     "a bound on a metric's mean, for the fleet, for JOB. or for each of *.; may be repeated", "CHECK"},
    {"metric", 0, 0, G_OPTION_ARG_FILENAME, &metric_text,
     "what a sweep's table and plot follow (default: the first requirement, or availability)", "NAME"},
    {"plot", 0, 0, G_OPTION_ARG_FILENAME, &plot_path, "draw the sweep or search, as .svg, .png or .pdf",
     "FILE"},
    {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_text, "CSV has a row for each point", "text|json|csv"},
    {"jobs", 0, 0, G_OPTION_ARG_NONE, &with_jobs, "give the CSV a row for each job too", NULL},
    {"threads", 0, 0, G_OPTION_ARG_FILENAME, &threads_text,
     "how many cores to use (default: all); the results are the same", "N"},
    G_OPTION_ENTRY_NULL,
};

typedef struct {
    unsigned format;
    PictureFormat picture;
    Measure focus;
} Wishes;

/* Reports the cause, if there is one, and frees it. */
static bool is_good(const char *flag, const char *text, char *cause) {
    if (cause) cli_fail(EXIT_BAD_INPUT, "%s %s: %s", flag, text, cause);
    g_free(cause);
    return !cause;
}

static const char *find_clash(const Wishes *wishes) {
    if (smallest_texts && !require_texts)
        return "--smallest needs a --require, such as --require 'availability>=99.9%'";
    if (smallest_texts && (sweep_texts || smallest_texts[1]))
        return "--smallest varies one value; fix the others with --set or --hub, in a search for each";
    if (plot_path && !sweep_texts && !smallest_texts) return "--plot needs a --sweep or a --smallest to draw";
    if (with_jobs && wishes->format != FORMAT_CSV)
        return "--jobs goes with --format csv; JSON always has the jobs";
    return NULL;
}

static bool read_wishes(Wishes *wishes) {
    if (!cli_choice("--format", format_text, STUDY_FORMAT_NAMES, &wishes->format)) return false;
    if (find_clash(wishes)) {
        cli_fail(EXIT_BAD_INPUT, "%s", find_clash(wishes));
        return false;
    }
    if (plot_path && !picture_format_of(plot_path, &wishes->picture))
        return is_good("--plot", plot_path, g_strdup("the name must end with .svg, .png, .pdf or .txt"));
    return !metric_text || is_good("--metric", metric_text, metric_find(metric_text, &wishes->focus));
}

static bool read_question(PlanQuestion *question) {
    question->seeks_smallest = smallest_texts != NULL;
    const char *flag = smallest_texts ? "--smallest" : "--sweep";
    for (char **text = smallest_texts ? smallest_texts : sweep_texts; text && *text; text++)
        if (!is_good(flag, *text, plan_question_add_axis(question, *text))) return false;
    for (char **text = require_texts; text && *text; text++) {
        Requirement requirement;
        if (!is_good("--require", *text, requirement_parse(*text, &requirement))) return false;
        ARRAY_PUSH(question->requirements, requirement);
    }
    if (plot_path && plan_plot_curves(question) > MOST_CURVES)
        return is_good("--plot", plot_path,
                       g_strdup_printf("that would be %u curves, and the limit is %d",
                                       plan_plot_curves(question), MOST_CURVES));
    return cli_count("--runs", runs_text, 1, MAX_RUNS, &question->runs);
}

static void choose_focus(PlanView *view, const Wishes *wishes) {
    const Requirements *requirements = &view->plan->question->requirements;
    view->focus = !metric_text && requirements->count ? requirements->at->measure : wishes->focus;
    view->focus_requirement = NO_ID;
    for (uint32_t i = requirements->count; i-- > 0;)
        if (requirements->at[i].measure == view->focus) view->focus_requirement = i;
}

static ExitStatus draw(const PlanView *view, PictureFormat format) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) picture = plan_plot(view, format, &error);
    if (!picture) return cli_fail(EXIT_ENVIRONMENT, "%s", error->message);
    return cli_write_file(plot_path, picture->str, picture->len, script_files(view->plan->question->script));
}

/* The figures come before the picture, so that a picture that fails does not cost them. */
static ExitStatus show(const Plan *plan, const char *path, const Wishes *wishes) {
    g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOR_EACH (entry, plan->points)
        g_ptr_array_add(commands, command_line("run", path, &entry->overrides));
    PlanView view = {plan, (const char *const *)commands->pdata, .colour = cli_colour(stdout)};
    choose_focus(&view, wishes);

    g_autoptr(GString) out = g_string_new(NULL);
    if (wishes->format == FORMAT_JSON) append_plan_json(out, &view);
    else if (wishes->format == FORMAT_CSV) append_plan_csv(out, plan, with_jobs);
    else append_plan_text(out, &view);
    cli_flush(out);
    return plot_path ? draw(&view, wishes->picture) : EXIT_OK;
}

static ExitStatus run_plan(const Invocation *invocation) {
    const char *path = invocation->arguments[0];
    Wishes wishes = {.focus = MEASURE_AVAILABILITY};
    if (!read_wishes(&wishes)) return EXIT_BAD_INPUT;
    g_auto(Problems) problems = {0};
    g_autoptr(Script) script = script_load(path, &problems);
    if (!script) return cli_report(&problems);
    g_auto(PlanQuestion) question = {.script = script, .overrides = invocation->overrides};
    question.overrides.prefer_random_ties = true;
    question.wants_jobs = with_jobs || wishes.format == FORMAT_JSON;
    Effort effort;
    if (!read_question(&question) || !studying_begin(&effort, threads_text, "runs")) return EXIT_BAD_INPUT;

    studying_catch_interrupt(&effort);
    g_autoptr(GString) culprit = g_string_new(NULL);
    g_autoptr(Plan) plan = plan_study(&question, &effort, &problems, culprit);
    studying_end();
    if (!plan) {
        cli_report(&problems);
        return culprit->len ? cli_fail(EXIT_BAD_INPUT, "that is with %s", culprit->str) : EXIT_BAD_INPUT;
    }
    ExitStatus status = plan->points.count ? show(plan, path, &wishes) : EXIT_OK;
    if (plan->interrupted) /* with the status that a shell gives it, so that a script does not take it for
                              whole */
        return cli_fail((ExitStatus)(128 + SIGINT), "interrupted after %" G_GUINT64_FORMAT " runs",
                        plan->total_runs);
    return status == EXIT_OK && plan_first_met(plan) == NO_ID ? EXIT_FAILED : status;
}

const Command PLAN_COMMAND = {
    .name = "plan",
    .arguments = "FILE",
    .least_arguments = 1,
    .most_arguments = 1,
    .summary = "What should I expect over many random runs, and how many engines do I need?",
    .examples =
        "hubsim plan fleet.scn  # availability and its causes, with 95% intervals\n"
        "hubsim plan fleet.scn --sweep fleet=4..12 --plot fleet.svg  # compare sizes on the same luck\n"
        "hubsim plan fleet.scn --smallest fleet=1..200 --require 'availability>=99.9%'  # size the fleet\n"
        "hubsim plan fleet.scn --hub growth=130% --require '*.longest-outage<=15m'  # check next year\n",
    .details =
        "Ties are random unless the file or --hub says otherwise. A requirement is met only if the whole of "
        "its 95% interval meets it, and the exit status is 1 if no point meets them all. Ctrl-C reports "
        "the runs that are finished, with status 130.",
    .options = OPTIONS,
    .run = run_plan,
};
