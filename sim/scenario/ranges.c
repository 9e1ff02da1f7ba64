/* range = "{" bound ".." bound "}" | "{" text ("," text)+ "}" */
#include "scenario/reader.h"

enum { MOST_BOUND_DIGITS = 18 };

typedef struct {
    Word before;  /* the text between the last range and this one */
    Word choices; /* of a list; empty for numbers */
    uint64_t first, count;
    uint32_t width; /* to which numbers are padded */
} Range;

typedef struct {
    ScriptReader *reader;
    Name name;
    Range ranges[MAX_RANGES_IN_NAME];
    uint32_t count;
    Word after;
    NameVisitor *visit;
    void *context;
} Expansion;

static bool read_bound(ScriptReader *reader, Word bound, Range *range, uint64_t *number) {
    if (!substitute_param(reader, &bound)) return false;
    uint32_t digits = 0;
    while (digits < bound.length && g_ascii_isdigit(bound.at[digits])) digits++;
    if (!digits || digits < bound.length)
        return reader_fail(reader, bound,
                           "a range's bound is a whole number from 0, not `%s`\n"
                           "write it like {1..3} or {1..$fleet}, or list the choices: {a,b,c}",
                           SHOWN(bound));
    if (digits > MOST_BOUND_DIGITS)
        return reader_fail_limit(reader, bound, "digits in a bound", MOST_BOUND_DIGITS);
    if (digits > 1 && bound.at[0] == '0') range->width = MAX(range->width, digits);
    *number = g_ascii_strtoull(bound.at, NULL, 10);
    return true;
}

static bool read_numbers(ScriptReader *reader, Word inside, const char *dots, Range *range) {
    Word from = word_trimmed(word_between(inside.at, dots));
    Word to = word_trimmed(word_between(dots + 2, word_end(inside)));

    uint64_t last = 0;
    if (!read_bound(reader, from, range, &range->first) || !read_bound(reader, to, range, &last))
        return false;

    range->count = last < range->first ? 0 : last - range->first + 1;
    /* A sweep may take a bound anywhere, but one that is typed so is a slip. */
    if (last + 1 < range->first && !memchr(inside.at, '$', inside.length))
        return reader_fail(reader, inside, "this range runs backwards\nwrite {%s..%s}", SHOWN(to),
                           SHOWN(from));
    return true;
}

static bool read_range(ScriptReader *reader, Word inside, Range *range) {
    range->count = 1;
    for (uint32_t i = 0; i < inside.length; i++) range->count += inside.at[i] == ',';
    const char *dots = g_strstr_len(inside.at, inside.length, "..");
    if (dots && range->count == 1) return read_numbers(reader, inside, dots, range);
    if (dots || range->count == 1 || memchr(inside.at, '$', inside.length))
        return reader_fail(reader, inside,
                           "`{%s}` is not a range\n"
                           "write it like {1..3} or {east,west}; a name with braces needs double quotes",
                           SHOWN(inside));
    range->choices = inside;
    return true;
}

static const char *next_brace(const char *at, const char *end) {
    while (at < end && *at != '{' && *at != '}') at++;
    return at;
}

static bool read_ranges(Expansion *expansion) {
    ScriptReader *reader = expansion->reader;
    const char *at = expansion->name.text.at, *end = word_end(expansion->name.text);
    for (const char *opening; (opening = next_brace(at, end)) < end;) {
        const char *closing = next_brace(opening + 1, end);
        if (*opening != '{' || closing == end || *closing != '}')
            return reader_fail(reader, expansion->name.written,
                               "the braces in `%s` do not pair up\n"
                               "write it like web-{1..3}; ranges do not nest",
                               SHOWN(expansion->name.text));
        if (expansion->count == MAX_RANGES_IN_NAME)
            return reader_fail_limit(reader, expansion->name.written, "ranges in a name", MAX_RANGES_IN_NAME);
        Range *range = &expansion->ranges[expansion->count++];
        *range = (Range){.before = word_between(at, opening)};
        if (!read_range(reader, word_between(opening + 1, closing), range)) return false;
        at = closing + 1;
    }
    expansion->after = word_between(at, end);
    return true;
}

static char *put_word(char *out, Word word) {
    if (word.length) memcpy(out, word.at, word.length);
    return out + word.length;
}

static char *put_number(char *out, uint64_t number, uint32_t width) {
    uint32_t length = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10) length++;
    length = MAX(length, width);
    for (uint32_t i = length; i--; number /= 10) out[i] = (char)('0' + number % 10);
    return out + length;
}

static char *put_choice(char *out, Word *choices) {
    const char *end = word_end(*choices), *comma = choices->at;
    while (comma < end && *comma != ',') comma++;
    out = put_word(out, word_trimmed(word_between(choices->at, comma)));
    if (comma < end) *choices = word_between(comma + 1, end);
    return out;
}

static bool visit_spelt(Expansion *expansion, const char *end) {
    ScriptReader *reader = expansion->reader;
    Name *name = &expansion->name;
    name->text = word_between(reader->spelt->str, end);
    reader->spelt_bytes += name->text.length;
    if (reader->spelt_bytes > MAX_SPELT_BYTES)
        return reader_fail_limit(reader, name->written, "bytes that a file's ranges may spell out",
                                 MAX_SPELT_BYTES);
    if (!name->text.length) return reader_fail(reader, name->written, "a name cannot be empty");
    return expansion->visit(reader, name, expansion->context);
}

/* The name is spelt as far as `out`, up to the range at `place`. */
static bool expand(Expansion *expansion, uint32_t place, char *out) {
    if (place == expansion->count) return visit_spelt(expansion, put_word(out, expansion->after));
    const Range *range = &expansion->ranges[place];
    Word choices = range->choices;
    out = put_word(out, range->before);
    for (uint64_t i = 0; i < range->count; i++) {
        char *end = range->choices.length ? put_choice(out, &choices)
                                          : put_number(out, range->first + i, range->width);
        if (!expand(expansion, place + 1, end)) return false;
    }
    return true;
}

bool spend_names(ScriptReader *reader, Word word, uint64_t names) {
    reader->spelt_names += names;
    return reader->spelt_names <= MAX_SPELT_NAMES ||
           reader_fail_limit(reader, word, "names that a file's ranges and params may stand for",
                             MAX_SPELT_NAMES);
}

bool visit_range(ScriptReader *reader, Name name, NameVisitor *visit, void *context) {
    Expansion expansion = {.reader = reader, .name = name, .visit = visit, .context = context};
    if (!read_ranges(&expansion)) return false;
    double total = 1;
    for (uint32_t i = 0; i < expansion.count; i++) total *= (double)expansion.ranges[i].count;
    if (total == 0) {
        reader->has_empty_range = true;
        return true;
    }
    if (total > MAX_NAMES) return reader_fail_limit(reader, name.written, "names in a range", MAX_NAMES);
    g_string_set_size(reader->spelt, name.text.length + expansion.count * MOST_BOUND_DIGITS);
    return spend_names(reader, name.written, (uint64_t)total) && expand(&expansion, 0, reader->spelt->str);
}
