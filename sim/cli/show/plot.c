#include "cli/show/showing.h"
#include "output/show/picture.h"

#include <sys/ioctl.h>
#include <unistd.h>

/* Narrower leaves the time axis no room between the names and the figures. */
enum { LEAST_COLUMNS = 72, MOST_COLUMNS = 400, LEAST_PIXELS = 640, MOST_PIXELS = 4000 };

static ShowOptions options;
static char *format_name, *width_text;
static PictureOptions picture;

static const GOptionEntry OPTIONS[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
     "the file to write: .svg, .png, .pdf or .txt; without it, text for the terminal", "FILE"},
    {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_name, "the format, whatever the file's name",
     "svg|png|pdf|text"},
    {"width", 0, 0, G_OPTION_ARG_FILENAME, &width_text, "in pixels, or for text in characters", "N"},
    FOCUS_OPTIONS(options),
    G_OPTION_ENTRY_NULL,
};

static bool goes_to_terminal(void) {
    return (!options.output || g_str_equal(options.output, "-")) && isatty(STDOUT_FILENO);
}

static bool choose_format(void) {
    unsigned choice = PICTURE_TEXT;
    if (!cli_choice("--format", format_name, PICTURE_FORMAT_NAMES, &choice)) return false;
    picture.format = (PictureFormat)choice;
    if (options.output && !format_name && !picture_format_of(options.output, &picture.format))
        cli_fail(EXIT_BAD_INPUT,
                 "cannot tell the format of %s; end it with .svg, .png, .pdf or .txt, or give --format",
                 options.output);
    else if (goes_to_terminal() && (picture.format == PICTURE_PNG || picture.format == PICTURE_PDF))
        cli_fail(EXIT_BAD_INPUT, "a terminal cannot show %s; name a file with -o", format_name);
    else return true;
    return false;
}

static bool choose_width(void) {
    bool is_text = picture.format == PICTURE_TEXT;
    uint64_t width = is_text ? PICTURE_COLUMNS : PICTURE_PIXELS;
    struct winsize window;
    if (is_text && goes_to_terminal() && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col)
        width = CLAMP(window.ws_col, LEAST_COLUMNS, MOST_COLUMNS);
    bool good = cli_count("--width", width_text, is_text ? LEAST_COLUMNS : LEAST_PIXELS,
                          is_text ? MOST_COLUMNS : MOST_PIXELS, &width);
    picture.width = (uint32_t)width;
    return good;
}

static GString *render(const Invocation *invocation, const Judgement *judgement, const Focus *focus,
                       GError **error) {
    (void)invocation;
    g_autoptr(Chronicle) chronicle = chronicle_gather(judgement, focus, NULL, NULL);
    return picture_draw(chronicle, picture, error).bytes;
}

static ExitStatus plot(const Invocation *invocation) {
    return choose_format() && choose_width() ? cli_show(invocation, &options, render) : EXIT_BAD_INPUT;
}

const Command PLOT_COMMAND = {
    .name = "plot",
    .arguments = "FILE",
    .least_arguments = 1,
    .most_arguments = 1,
    .summary = "Show me: engines, instances and records on one time axis.",
    .examples = "hubsim plot fleet.scn  # as text, in the terminal\n"
                "hubsim plot fleet.scn -o fleet.svg  # or .png, or .pdf\n"
                "hubsim plot fleet.scn --engine label:west --from 2h --to 3h -o west.png  # a closer look\n",
    .details =
        "It needs gnuplot. A large fleet is drawn in groups, and many jobs as their sum and the worst few; "
        "the picture says so. If an expectation fails, the picture is still written and the status is 1.",
    .options = OPTIONS,
    .run = plot,
};
