/* Lists of names, labels and patterns, as they are written. */
#include "scenario/reader.h"

static const char LABEL_PREFIX[] = "label:";
enum { LABEL_PREFIX_LENGTH = sizeof LABEL_PREFIX - 1 };

static bool fail_foreign(ScriptReader *reader, Word word) {
    if (word.at[0] == '/') return reader_fail(reader, word, "`//` does not begin a comment\nuse `#`");
    if (memchr(word.at, ';', word.length))
        return reader_fail(
            reader, word,
            "`;` separates nothing here\n"
            "put commas in a list, each statement on its own line, and double quotes round a name with `;`");
    if (word.at[0] == '[') return reader_fail(reader, word, "a list has no brackets\nwrite it like a,b,c");
    return reader_fail(reader, word, "single quotes do not quote\nuse double quotes: \"US East\"");
}

static bool visit_item(ScriptReader *reader, Word item, NameVisitor *visit, void *context) {
    Name name = {.text = item, .written = item, .form = NAME_EXACT};
    if (item.marks & MARK_COLON && item.length >= LABEL_PREFIX_LENGTH &&
        word_is((Word){item.at, LABEL_PREFIX_LENGTH, 0}, LABEL_PREFIX)) {
        name.form = NAME_LABEL;
        name.text = (Word){item.at + LABEL_PREFIX_LENGTH, item.length - LABEL_PREFIX_LENGTH, item.marks};
        if (!substitute_param(reader, &name.text)) return false;
        if (name.text.marks & (MARK_LIST | MARK_STAR) || !name.text.length)
            return reader_fail(reader, item,
                               "`label:` takes one label, with no space or `*`\nwrite label:west");
    }
    uint32_t marks = name.text.marks;
    if (marks & MARK_FOREIGN) return fail_foreign(reader, item);
    if (marks & MARK_QUOTE) {
        const char *complaint = word_unquote(name.text, reader->unquoted);
        if (complaint) return reader_fail(reader, item, "%s", complaint);
        if (!reader->unquoted->len) return reader_fail(reader, item, "a name cannot be empty");
        name.text = (Word){reader->unquoted->str, (uint32_t)reader->unquoted->len, 0};
    } else if (marks & MARK_DOLLAR) {
        return reader_fail(reader, item,
                           "a param cannot be part of a name\n"
                           "it may bound a range, as in w-{1..$fleet}; a name with `$` needs double quotes");
    } else if (marks & MARK_STAR) {
        name.form = NAME_PATTERN;
    }
    if (name.text.length > MAX_NAME_BYTES)
        return reader_fail_limit(reader, item, "bytes in a name", MAX_NAME_BYTES);
    return name.text.marks & MARK_BRACE ? visit_range(reader, name, visit, context)
                                        : visit(reader, &name, context);
}

static bool visit_param(ScriptReader *reader, Word param, NameVisitor *visit, void *context) {
    if (!substitute_param(reader, &param)) return false;
    if (word_is(param, "none")) return true;
    bool good = true;

    for (Word item; good && scan_item(&param, &item);)
        good = spend_names(reader, item, param.length > 0) && visit_item(reader, item, visit, context);

    return good;
}

bool visit_names(ScriptReader *reader, Word list, NameVisitor *visit, void *context) {
    for (Word item; scan_item(&list, &item);)
        if (!(item.at[0] == '$' ? visit_param : visit_item)(reader, item, visit, context)) return false;
    return true;
}
