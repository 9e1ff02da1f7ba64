#include "scenario/complaint.h"
#include "scenario/grammar.h"
#include "scenario/limits.h"
#include "scenario/lines.h"
#include "scenario/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Script *script;
    Problems *problems;
    size_t bytes_left;
    bool failed, past_limit;
} Loader;

/* A file whose lines are being taken. */
typedef struct OpenFile {
    const char *name;
    struct stat status;
    const struct OpenFile *includer;
    uint32_t depth;
    uint32_t number; /* of `line` */
    const char *line;
} OpenFile;

G_GNUC_PRINTF(4, 5)
static void complain(Loader *loader, const OpenFile *file, Word word, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *complaint = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    problems_complain(loader->problems, file->name, file->number, word.at ? file->line : NULL, word,
                      complaint);
    loader->failed = true;
}

static void complain_of_size(Loader *loader, const OpenFile *file, Word word) {
    complain(loader, file, word, "the scenario is larger than the limit of %d MiB", MAX_SCRIPT_BYTES >> 20);
    loader->past_limit = true;
}

static void begin_stretch(Script *script, const OpenFile *file) {
    ARRAY_PUSH(script->stretches, (Stretch){script->lines.count, file->number + 1, file->name});
}

static void include(Loader *loader, const OpenFile *file, const char *cursor);

static void take_line(Loader *loader, const OpenFile *file) {
    Script *script = loader->script;
    const char *cursor = file->line;
    ARRAY_PUSH(script->lines, cursor);
    if (scan_at_end(&cursor)) return;
    Keyword keyword = scan_keyword(&cursor);
    script->statement_count += keyword <= KEYWORD_ALWAYS;
    if (keyword == KEYWORD_INCLUDE) include(loader, file, cursor);
    else if (keyword > KEYWORD_ALWAYS || after_join(cursor))
        ARRAY_PUSH(script->declaring, script->lines.count - 1);
}

/* The script takes the text. */
static void take_text(Loader *loader, OpenFile *file, Text text) {
    Script *script = loader->script;
    g_ptr_array_add(script->texts, text.bytes);
    g_ptr_array_add(script->files, g_strdup(file->name));
    file->name = script->files->pdata[script->files->len - 1];
    loader->bytes_left -= text.length;
    const char *next = text_accept(text, file->name, loader->problems), *end = text.bytes + text.length;
    loader->failed |= !next;
    begin_stretch(script, file);
    while (next && next < end && !loader->past_limit) {
        const char *feed = memchr(next, '\n', (size_t)(end - next));
        file->line = next;
        file->number++;
        next = feed ? feed + 1 : end;
        bool too_long = (feed ? feed : end) - file->line > MAX_LINE_BYTES;
        loader->past_limit = too_long || script->lines.count == MAX_SCRIPT_LINES;
        if (!loader->past_limit) take_line(loader, file);
        else if (too_long)
            complain(loader, file, (Word){0}, "this line is longer than the limit of %d MiB",
                     MAX_LINE_BYTES >> 20);
        else
            complain(loader, file, (Word){0}, "the scenario has more lines than the limit of %s",
                     GROUPED(MAX_SCRIPT_LINES));
    }
}

static bool is_open_already(const OpenFile *file) {
    for (const OpenFile *outer = file->includer; outer; outer = outer->includer)
        if (outer->status.st_ino == file->status.st_ino && outer->status.st_dev == file->status.st_dev)
            return true;
    return false;
}

/* A problem is put at `word` of `blamed`. */
static void take_file(Loader *loader, OpenFile *file, int descriptor, const OpenFile *blamed, Word word) {
    Text text = {0};
    int error = descriptor < 0 || fstat(descriptor, &file->status) != 0 ? errno : 0;
    if (!error && file->includer && !S_ISREG(file->status.st_mode)) {
        complain(loader, blamed, word, "`%s` is not an ordinary file", SHOWN(word_of(file->name)));
    } else if (!error && is_open_already(file)) {
        complain(loader, blamed, word,
                 "`%s` includes itself, so it would pass any limit on include depth\n"
                 "remove this line",
                 SHOWN(word_of(file->name)));
    } else if (!error && !(error = text_read(descriptor, loader->bytes_left, &text))) {
        take_text(loader, file, text);
        return;
    }
    g_free(text.bytes);
    if (error == EFBIG) complain_of_size(loader, blamed, word);
    else if (error && !file->includer) complain(loader, blamed, word, "cannot read it: %s", strerror(error));
    else if (error)
        complain(loader, blamed, word,
                 "cannot read `%s`: %s\nthe path is relative to the file that includes it",
                 SHOWN(word_of(file->name)), strerror(error));
}

static char *path_beside(const char *file, const char *path) {
    const char *slash = strrchr(file, '/');
    if (g_path_is_absolute(path) || !slash) return g_strdup(path);
    return g_strdup_printf("%.*s%s", (int)(slash + 1 - file), file, path);
}

static bool may_include(Loader *loader, const OpenFile *file, Word word) {
    if (file->depth == MAX_INCLUDE_DEPTH)
        complain(loader, file, word, "includes are nested deeper than the limit of %d", MAX_INCLUDE_DEPTH);
    else if (loader->script->files->len > MAX_INCLUDES)
        complain(loader, file, word, "there are more includes than the limit of %s", GROUPED(MAX_INCLUDES));
    else return true;
    loader->past_limit = true;
    return false;
}

/* include = "include" path */
static void include(Loader *loader, const OpenFile *file, const char *cursor) {
    Word word = scan_word(&cursor), extra = scan_word(&cursor);
    g_autoptr(GString) name = g_string_new_len(word.at, word.length);
    const char *complaint = word.marks & MARK_QUOTE ? word_unquote(word, name) : NULL;
    if (!complaint && (!name->len || extra.length))
        complaint = "`include` takes one file\nwrite include \"fleet.scn\"";
    if (!complaint && word.at[0] == '$') complaint = "a param cannot name a file to include";
    if (complaint) complain(loader, file, word, "%s", complaint);
    if (complaint || !may_include(loader, file, word)) return;

    g_autofree char *path = path_beside(file->name, name->str);
    OpenFile inner = {.name = path, .includer = file, .depth = file->depth + 1};
    /* Opening a pipe would otherwise wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    take_file(loader, &inner, descriptor, file, word);
    if (descriptor >= 0) close(descriptor);
    begin_stretch(loader->script, file);
    loader->past_limit |= loader->problems->more;
}

static Loader loader_new(Problems *problems) {
    Script *script = g_new0(Script, 1);
    script->files = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    script->texts = g_ptr_array_new_with_free_func(g_free);
    return (Loader){.script = script, .problems = problems, .bytes_left = MAX_SCRIPT_BYTES};
}

static Script *loader_finish(Loader *loader) {
    if (loader->failed) g_clear_pointer(&loader->script, script_free);
    return loader->script;
}

Script *script_load(const char *path, Problems *problems) {
    Loader loader = loader_new(problems);
    OpenFile file = {.name = path};
    bool is_input = strcmp(path, "-") == 0;
    int descriptor = is_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    take_file(&loader, &file, descriptor, &file, (Word){0});
    if (!is_input && descriptor >= 0) close(descriptor);
    return loader_finish(&loader);
}

Script *script_from_text(const char *name, const char *text, size_t length, Problems *problems) {
    Loader loader = loader_new(problems);
    OpenFile file = {.name = name};
    if (length > loader.bytes_left) {
        complain_of_size(&loader, &file, (Word){0});
    } else {
        Text copy = {g_malloc0(length + 1), length};
        if (length) memcpy(copy.bytes, text, length);
        take_text(&loader, &file, copy);
    }
    return loader_finish(&loader);
}

void script_free(Script *script) {
    if (!script) return;
    ARRAY_FREE(script->lines);
    ARRAY_FREE(script->declaring);
    ARRAY_FREE(script->stretches);
    g_ptr_array_unref(script->files);
    g_ptr_array_unref(script->texts);
    g_free(script);
}

uint32_t script_line_count(const Script *script) {
    return script->lines.count;
}

ScriptLine script_line(const Script *script, LineId line) {
    uint32_t low = 0, high = script->stretches.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (script->stretches.at[middle].first <= line) low = middle;
        else high = middle;
    }
    const Stretch *stretch = &script->stretches.at[low];
    const char *text = script->lines.at[line];
    size_t length = (size_t)(scan_line_end(text) - text);
    size_t comment = memchr(text, '#', length) ? (size_t)(scan_comment(text) - text) : length;
    return (ScriptLine){stretch->file, stretch->number + line - stretch->first, text, length, comment};
}

const char *const *script_files(const Script *script) {
    return (const char *const *)script->files->pdata;
}

bool script_has_param(const Script *script, const char *name) {
    for (uint32_t i = 0; i < script->declaring.count; i++) {
        LineId line = script->declaring.at[i];
        const char *cursor = script->lines.at[line];
        if (scan_keyword(&cursor) != KEYWORD_PARAM) continue;
        for (Word key; (key = scan_argument(&cursor).key).length;)
            if (key.length == strlen(name) && memcmp(key.at, name, key.length) == 0) return true;
    }
    return false;
}
