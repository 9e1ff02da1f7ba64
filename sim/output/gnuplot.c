#include "output/gnuplot.h"

#include "output/embedded.h"
#include "output/escape.h"
#include "output/fonts.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

const char *const PICTURE_FORMAT_NAMES[] = {"svg", "png", "pdf", "text", NULL};

struct Plot {
    PictureFormat format;
    GString *inputs; /* as gnuplot commands */
    Fonts fonts;
};

bool picture_format_of(const char *path, PictureFormat *format) {
    static const char *const ENDINGS[PICTURE_FORMAT_COUNT] = {".svg", ".png", ".pdf", ".txt"};
    const char *ending = g_str_equal(path, "-") ? ENDINGS[PICTURE_TEXT] : strrchr(path, '.');
    for (unsigned row = 0; ending && row < PICTURE_FORMAT_COUNT; row++) {
        if (g_ascii_strcasecmp(ending, ENDINGS[row]) != 0) continue;
        *format = (PictureFormat)row;
        return true;
    }
    return false;
}

Plot *plot_new(PictureFormat format, uint32_t width, uint32_t height) {
    Plot *plot = g_new(Plot, 1);
    *plot = (Plot){.format = format, .inputs = g_string_new(NULL)};
    plot_set_text(plot, "FORMAT", PICTURE_FORMAT_NAMES[format]);
    plot_set_number(plot, "WIDTH", width);
    plot_set_number(plot, "HEIGHT", height);
    return plot;
}

void plot_free(Plot *plot) {
    g_string_free(plot->inputs, TRUE);
    fonts_clear(&plot->fonts);
    g_free(plot);
}

static void append_value(GString *out, double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, isfinite(number) ? g_ascii_formatd(digits, sizeof digits, "%.15g", number) : "NaN");
}

/* gnuplot escapes `<` and `&`, but passes on a character reference and all else that XML forbids. */
static void mend_for_xml(GString *text) {
    g_string_replace(text, "&#x", "&#x26;#x", 0);
    g_string_replace(text, "]]>", "]]&#x3e;", 0);
    g_string_replace(text, "\xef\xbf\xbe", "\\ufffe", 0);
    g_string_replace(text, "\xef\xbf\xbf", "\\uffff", 0);
}

/* Every byte is an octal escape, since backticks run a command even inside quotes. */
static void append_quoted(Plot *plot, const char *text) {
    g_autoptr(GString) visible = g_string_new(NULL);
    append_for_terminal(visible, text);
    if (plot->format == PICTURE_SVG) mend_for_xml(visible);
    else if (plot->format != PICTURE_TEXT) fonts_replace_missing(&plot->fonts, visible);
    g_string_append_c(plot->inputs, '"');
    for (size_t at = 0; at < visible->len; at++)
        g_string_append_printf(plot->inputs, "\\%03o", (unsigned char)visible->str[at]);
    g_string_append(plot->inputs, "\"\n");
}

void plot_set_number(Plot *plot, const char *name, double number) {
    g_string_append_printf(plot->inputs, "%s = ", name);
    append_value(plot->inputs, number);
    g_string_append_c(plot->inputs, '\n');
}

void plot_set_text(Plot *plot, const char *name, const char *text) {
    g_string_append_printf(plot->inputs, "%s = ", name);
    append_quoted(plot, text);
}

void plot_set_texts(Plot *plot, const char *name, const char *const *texts, size_t count) {
    /* gnuplot has no empty arrays. */
    g_string_append_printf(plot->inputs, "%s_COUNT = %zu\narray %s[%zu]\n", name, count, name, MAX(count, 1));
    for (size_t place = 0; place < count; place++) {
        g_string_append_printf(plot->inputs, "%s[%zu] = ", name, place + 1);
        append_quoted(plot, texts[place]);
    }
}

void plot_set_table(Plot *plot, const char *name, const double *cells, size_t rows, size_t columns) {
    g_string_append_printf(plot->inputs, "%s_COUNT = %zu\n$%s << END\n", name, rows, name);
    for (size_t cell = 0; cell < rows * columns; cell++) {
        append_value(plot->inputs, cells[cell]);
        g_string_append_c(plot->inputs, (cell + 1) % columns ? ' ' : '\n');
    }
    g_string_append(plot->inputs, "END\n");
}

static GString *read_to_end(int descriptor) {
    GString *bytes = g_string_new(NULL);
    char block[16384];
    for (ssize_t length; (length = read(descriptor, block, sizeof block)) > 0;)
        g_string_append_len(bytes, block, length);
    return bytes;
}

static void explain_failed_start(GError **error, const GError *cause) {
    if (g_error_matches(cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
        g_set_error_literal(error, cause->domain, cause->code,
                            "pictures need gnuplot, which is not on the PATH. Install it with "
                            "`sudo apt-get install gnuplot-nox` (Debian, Ubuntu), `sudo dnf install gnuplot` "
                            "(Fedora) or `brew install gnuplot` (macOS)");
    else g_set_error(error, cause->domain, cause->code, "cannot run gnuplot: %s", cause->message);
}

/* gnuplot echoes the command at fault, and gives the cause last. */
static void explain_failed_drawing(GError **error, FILE *complaints, int status) {
    rewind(complaints);
    g_autoptr(GString) text = read_to_end(fileno(complaints));
    const char *last_line = strrchr(g_strchomp(text->str), '\n');
    g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED,
                "gnuplot could not draw the picture (it must be version 5.4 or later): %s",
                WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status))
                                    : g_strchug((char *)(last_line ? last_line : text->str)));
}

/* Only the picture comes through a pipe, so neither process can block the other. */
static GString *run_gnuplot(FILE *commands, FILE *complaints, GError **error) {
    /* Given as a file, a script stops at its first error. */
    static const char *const ARGUMENTS[] = {"gnuplot", "--default-settings", "/dev/stdin", NULL};
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C.UTF-8", TRUE);
    environment = g_environ_setenv(environment, "GNUTERM", "unknown", TRUE);
    g_autoptr(GError) cause = NULL;
    GPid child = 0;
    int output = -1;
    if (!g_spawn_async_with_pipes_and_fds(NULL, ARGUMENTS, (const char *const *)environment,
                                          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                          fileno(commands), -1, fileno(complaints), NULL, NULL, 0, &child,
                                          NULL, &output, NULL, &cause)) {
        explain_failed_start(error, cause);
        return NULL;
    }
    g_autoptr(GString) picture = read_to_end(output);
    close(output);
    int status = 0;
    if (waitpid(child, &status, 0) == child && status == 0 && picture->len > 0)
        return g_steal_pointer(&picture);
    explain_failed_drawing(error, complaints, status);
    return NULL;
}

/* Spaces take the date's place, so that the same input gives the same bytes and no offset in the file moves.
 */
static void blank_creation_date(GString *pdf) {
    static const char KEY[] = "/CreationDate (";
    for (size_t at = 0; at + sizeof KEY < pdf->len; at++) {
        if (memcmp(pdf->str + at, KEY, sizeof KEY - 1) != 0) continue;
        const char *last = strchr(pdf->str + at, ')');
        if (last) memset(pdf->str + at, ' ', (size_t)(last - pdf->str) + 1 - at);
    }
}

GString *plot_draw(const Plot *plot, const char *script, GError **error) {
    g_autoptr(FILE) commands = tmpfile();
    g_autoptr(FILE) complaints = tmpfile();
    if (!commands || !complaints ||
        fprintf(commands, "%s%s%s", plot->inputs->str, embedded_text("plots/style.gp"),
                embedded_text(script)) < 0 ||
        fflush(commands) != 0) {
        g_set_error(error, G_FILE_ERROR, (int)g_file_error_from_errno(errno),
                    "cannot write a temporary file for gnuplot: %s", g_strerror(errno));
        return NULL;
    }
    rewind(commands);
    GString *picture = run_gnuplot(commands, complaints, error);
    if (picture && plot->format == PICTURE_PDF) blank_creation_date(picture);
    return picture;
}
