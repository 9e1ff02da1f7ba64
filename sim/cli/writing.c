/* Standard output and output files: nothing is lost, and no failed write goes unnoticed. */
#include "cli/command.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; /* as in Linux */

bool cli_colour(FILE *stream) {
    const char *no_colour = g_getenv("NO_COLOR");
    return isatty(fileno(stream)) && !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static bool write_all(FILE *stream, const char *bytes, size_t length) {
    if ((!length || fwrite(bytes, length, 1, stream) == 1) && fflush(stream) == 0 && !ferror(stream))
        return true;
    if (errno == EPIPE) { /* a parent may have had the signal ignored */
        signal(SIGPIPE, SIG_DFL);
        raise(SIGPIPE);
    }
    return false;
}

static ExitStatus write_standard_output(const char *bytes, size_t length) {
    if (write_all(stdout, bytes, length)) return EXIT_OK;
    _Exit((int)cli_fail(EXIT_ENVIRONMENT, "cannot write to standard output: %s", g_strerror(errno)));
}

void cli_flush(GString *out) {
    write_standard_output(out->str, out->len);
    g_string_truncate(out, 0);
}

static bool is_same_file(const struct stat *one, const struct stat *other) {
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

static bool is_open_as(int descriptor, const struct stat *file) {
    struct stat open_file;
    return fstat(descriptor, &open_file) == 0 && is_same_file(file, &open_file);
}

static bool is_input(const struct stat *file, const char *const *inputs) {
    struct stat input;
    for (; inputs && *inputs; inputs++)
        if (stat(*inputs, &input) == 0 && is_same_file(file, &input)) return true;
    return is_open_as(STDIN_FILENO, file);
}

/* A path that names no possible file is the user's slip; any other failure is the environment's. */
static ExitStatus fail_to_write(const char *path, GFileError error, const char *cause) {
    bool slip = error == G_FILE_ERROR_NOENT || error == G_FILE_ERROR_ISDIR || error == G_FILE_ERROR_NOTDIR;
    return cli_fail(slip ? EXIT_BAD_INPUT : EXIT_ENVIRONMENT, "cannot write %s: %s", path,
                    error == G_FILE_ERROR_NOENT ? "its folder does not exist" : cause);
}

static ExitStatus fail_with_errno(const char *path) {
    int number = errno;
    return fail_to_write(path, g_file_error_from_errno(number), g_strerror(number));
}

/* A device or a pipe cannot be replaced, and holds nothing to lose. */
static ExitStatus write_in_place(const char *path, const char *bytes, size_t length) {
    FILE *stream = fopen(path, "wb");
    if (!stream) return fail_with_errno(path);
    ExitStatus status = write_all(stream, bytes, length) ? EXIT_OK : fail_with_errno(path);
    fclose(stream);
    return status;
}

/* Unlike realpath(), it follows a link to a file that is yet to be made. */
static char *follow_links(const char *path) {
    char *place = g_strdup(path);
    for (int hops = 0; hops < MOST_LINKS; hops++) {
        g_autofree char *target = g_file_read_link(place, NULL);
        if (!target) break;
        g_autofree char *folder = g_path_get_dirname(place);
        g_free(place);
        place = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return place;
}

static ExitStatus replace_file(const char *path, const char *bytes, size_t length, int mode) {
    g_autofree char *place = follow_links(path);
    g_autoptr(GError) error = NULL;
    GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    if (g_file_set_contents_full(place, length ? bytes : "", (gssize)length, flags, mode, &error))
        return EXIT_OK;
    /* GLib's message names its temporary file before the cause. */
    const char *cause = g_strrstr(error->message, ": ");
    return fail_to_write(path, (GFileError)error->code, cause ? cause + 2 : error->message);
}

ExitStatus cli_write_file(const char *path, const char *bytes, size_t length, const char *const *inputs) {
    if (g_str_equal(path, "-")) return write_standard_output(bytes, length);
    if (!*path) return cli_fail(EXIT_BAD_INPUT, "the name of the output file is empty");
    struct stat file;
    if (stat(path, &file) != 0)
        return errno == ENOENT ? replace_file(path, bytes, length, DEFFILEMODE) : fail_with_errno(path);
    if (S_ISREG(file.st_mode) && is_input(&file, inputs))
        return cli_fail(EXIT_BAD_INPUT,
                        "%s is an input of this command, so it is left as it was; name another file", path);
    if (is_open_as(STDOUT_FILENO, &file)) return write_standard_output(bytes, length);
    if (!S_ISREG(file.st_mode)) return write_in_place(path, bytes, length);
    if (access(path, W_OK) != 0) return fail_with_errno(path);
    return replace_file(path, bytes, length, (int)(file.st_mode & ACCESSPERMS));
}
