#include "cli/command.h"
#include "output/colour.h"
#include "output/embedded.h"
#include "output/show/walkthrough.h"
#include "output/show/words.h"

#include <string.h>

/* A lesson is the file NUMBER-TOPIC.scn there, and its title is the question that opens it. */
#define LESSON_FOLDER "scenarios/lessons/"

static gboolean wants_file;

static const GOptionEntry OPTIONS[] = {
    {"print", 0, 0, G_OPTION_ARG_NONE, &wants_file, "print the lesson's scenario, to edit or to plot", NULL},
    G_OPTION_ENTRY_NULL,
};

/* They sort together, and in order. */
static const EmbeddedFile *find_lessons(uint32_t *count) {
    const EmbeddedFile *first = EMBEDDED_FILES;
    while (first->path && !g_str_has_prefix(first->path, LESSON_FOLDER)) first++;
    for (*count = 0; first[*count].path && g_str_has_prefix(first[*count].path, LESSON_FOLDER);) ++*count;
    return first;
}

static char *topic_of(const EmbeddedFile *lesson) {
    const char *start = strchr(lesson->path, '-') + 1;
    return g_strndup(start, strcspn(start, "."));
}

static void append_question(GString *out, const EmbeddedFile *lesson) {
    const char *start = lesson->text + strlen("# ");
    g_string_append_len(out, start, (gssize)strcspn(start, "\n"));
}

static void append_course(GString *out, const EmbeddedFile *lessons, uint32_t count) {
    for (uint32_t place = 0; place < count; place++) {
        g_autofree char *topic = topic_of(&lessons[place]);
        g_string_append_printf(out, "%2u  %-20s", place + 1, topic);
        append_question(out, &lessons[place]);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, "\nBegin with `hubsim lesson 1`.\n");
}

/* By number or by topic; 0 if there is none. */
static uint32_t lesson_number(const EmbeddedFile *lessons, uint32_t count, const char *word) {
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(word, 10, 1, count, &number, NULL)) return (uint32_t)number;
    for (uint32_t place = 0; place < count; place++) {
        g_autofree char *topic = topic_of(&lessons[place]);
        if (g_ascii_strcasecmp(topic, word) == 0) return place + 1;
    }
    return 0;
}

static ExitStatus append_lesson(GString *out, const EmbeddedFile *lesson, uint32_t number, uint32_t count,
                                const Overrides *overrides) {
    g_auto(Problems) problems = {0};
    g_auto(Loaded)
        loaded = {.script = script_from_text(lesson->path, lesson->text, lesson->length, &problems)};
    if (loaded.script) loaded.scenario = scenario_resolve(loaded.script, overrides, &problems);
    if (!loaded.scenario) return cli_report(&problems);

    bool colour = cli_colour(stdout);
    append_colour(out, colour, COLOUR_BOLD);
    g_string_append_printf(out, "Lesson %u of %u: ", number, count);
    append_question(out, lesson);
    append_colour(out, colour, COLOUR_OFF);
    g_string_append_c(out, '\n');

    const Focus whole = {.run_number = FIRST_RUN, .to_ms = NO_TIME};
    g_autoptr(Judgement) judgement = judgement_reach(loaded.scenario, &whole);
    append_walkthrough(out, judgement, &whole, colour);
    g_string_append_printf(out, "\nSee it: hubsim lesson %u --print | hubsim plot -\n", number);
    if (number < count) g_string_append_printf(out, "Next:   hubsim lesson %u\n", number + 1);
    return judgement->failed_checks.count ? EXIT_FAILED : EXIT_OK;
}

static ExitStatus lesson(const Invocation *invocation) {
    uint32_t count = 0;
    const EmbeddedFile *lessons = find_lessons(&count);
    const char *word = invocation->arguments[0];
    uint32_t number = word ? lesson_number(lessons, count, word) : 0;
    if (word && !number)
        return cli_fail(EXIT_BAD_INPUT,
                        "there is no lesson `%s`; they go from 1 to %u, and `hubsim lesson` lists them", word,
                        count);
    if (!word && wants_file)
        return cli_fail(EXIT_BAD_INPUT, "--print needs a lesson, as in `hubsim lesson 1 --print`");

    g_autoptr(GString) out = g_string_new(NULL);
    ExitStatus status = EXIT_OK;
    if (!word) append_course(out, lessons, count);
    else if (wants_file) g_string_append(out, lessons[number - 1].text);
    else status = append_lesson(out, &lessons[number - 1], number, count, &invocation->overrides);
    cli_flush(out);
    return status;
}

const Command LESSON_COMMAND = {
    .name = "lesson",
    .arguments = "[N]",
    .most_arguments = 1,
    .summary = "Teach me: a short course on duplicated and skipped data.",
    .examples = "hubsim lesson  # list the lessons\n"
                "hubsim lesson 1  # walk through the first\n"
                "hubsim lesson 1 --print > mine.scn  # its scenario, to edit, run or plot\n",
    .details = "Each lesson is a scenario that poses a question, makes the mistake and then mends it. It is "
               "simulated as you read it, and its `expect` lines hold the answers.",
    .options = OPTIONS,
    .run = lesson,
};
