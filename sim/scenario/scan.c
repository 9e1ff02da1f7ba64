#include "scenario/scan.h"

typedef enum { PLAIN, END, SPACE, COMMA, SIGN, SIGN_PREFIX, QUOTE, BRACKET, MARKED, WIDE } CharClass;

// clang-format off
static const uint8_t CLASSES[256] = {
    ['\0'] = END, ['\n'] = END, ['\r'] = END,
    [' '] = SPACE, ['\t'] = SPACE, ['\f'] = SPACE, ['\v'] = SPACE,
    [','] = COMMA, ['='] = SIGN, ['<'] = SIGN, ['>'] = SIGN, ['!'] = SIGN_PREFIX, ['"'] = QUOTE,
    ['{'] = BRACKET, ['('] = BRACKET,
    ['}'] = MARKED, ['*'] = MARKED, ['$'] = MARKED, [':'] = MARKED, [';'] = MARKED,
    ['\''] = MARKED, ['['] = MARKED, ['/'] = MARKED,
    /* The first bytes of Unicode's spaces and quotes. */
    [0xc2] = WIDE, [0xe2] = WIDE, [0xe3] = WIDE, [0xef] = WIDE,
};
// clang-format on

enum { ZERO_WIDTH_SPACE = 0x200b, BYTE_ORDER_MARK = 0xfeff };
enum { LEFT_SINGLE_QUOTE = 0x2018, RIGHT_SINGLE_QUOTE = 0x2019 };
enum { LEFT_DOUBLE_QUOTE = 0x201c, LOW_DOUBLE_QUOTE = 0x201e };

static inline CharClass class_of(const char *at) {
    return CLASSES[(unsigned char)*at];
}

static gunichar wide_at(const char *at) {
    return class_of(at) == WIDE ? g_utf8_get_char_validated(at, -1) : 0;
}

static bool is_wide_space(const char *at) {
    gunichar c = wide_at(at);
    return c == ZERO_WIDTH_SPACE || c == BYTE_ORDER_MARK || (g_unichar_validate(c) && g_unichar_isspace(c));
}

/* Word processors curl the quotes that people type. */
static bool is_quote(const char *at) {
    gunichar c = wide_at(at);
    return *at == '"' || (c >= LEFT_DOUBLE_QUOTE && c <= LOW_DOUBLE_QUOTE);
}

static inline const char *skip_spaces(const char *at) {
    for (;;) {
        while (class_of(at) == SPACE) at++;
        if (class_of(at) != WIDE || !is_wide_space(at)) return at;
        at = g_utf8_next_char(at);
    }
}

static inline bool ends_statement(const char *at) {
    return class_of(at) == END || *at == '#';
}

static bool is_escape(const char *at) {
    return at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
}

/* The closing quote, or the line's end. A straight quote is closed only by another. */
static const char *closing_quote(const char *opening) {
    const char *at = g_utf8_next_char(opening);
    while (class_of(at) != END && *at != '"' && (*opening == '"' || !is_quote(at)))
        at += is_escape(at) ? 2 : 1;
    return at;
}

static const char *past_quotes(const char *opening) {
    const char *closing = closing_quote(opening);
    return class_of(closing) == END ? closing : g_utf8_next_char(closing);
}

/* Commas and spaces in `{a, b}` and `gamma(1h, 2)` do not end the word. */
static const char *past_brackets(const char *opening) {
    const char *at = opening + 1 + strcspn(opening + 1, *opening == '{' ? "{}=\"\r\n" : "(){=\"*\r\n");
    return *at == (*opening == '{' ? '}' : ')') ? at + 1 : opening + 1;
}

static uint32_t mark_of(const char *at, bool first) {
    switch (*at) {
    case '}': return MARK_BRACE;
    case '*': return MARK_STAR;
    case '$': return MARK_DOLLAR;
    case ':': return MARK_COLON;
    case ';': return MARK_FOREIGN;
    case '/': return first && at[1] == '/' ? MARK_FOREIGN : 0;
    case '[':
    case '\'': return first ? MARK_FOREIGN : 0;
    default:
        return first && (wide_at(at) == LEFT_SINGLE_QUOTE || wide_at(at) == RIGHT_SINGLE_QUOTE) ? MARK_FOREIGN
                                                                                                : 0;
    }
}

/* Goes on with a word from a character that is not plain. In a value, signs are ordinary. */
static Word finish_word(const char *start, const char *at, bool in_value) {
    uint32_t marks = 0;
    for (;;) {
        while (class_of(at) == PLAIN) at++;
        CharClass class = class_of(at);
        if (class <= COMMA || (class == WIDE && is_wide_space(at))) break;
        if (!in_value && (class == SIGN || (class == SIGN_PREFIX && at[1] == '='))) break;
        if (is_quote(at)) {
            marks |= MARK_QUOTE;
            at = past_quotes(at);
        } else if (class == BRACKET) {
            marks |= *at == '{' ? MARK_BRACE : 0;
            at = at > start || *at == '{' ? past_brackets(at) : at + 1;
        } else {
            marks |= mark_of(at, at == start);
            at++;
        }
    }
    return (Word){start, (uint32_t)(at - start), marks};
}

static inline Word word_at(const char *start, bool in_value) {
    const char *at = start;
    while (class_of(at) == PLAIN) at++;
    return class_of(at) <= COMMA ? word_between(start, at) : finish_word(start, at, in_value);
}

bool scan_at_end(const char **cursor) {
    *cursor = skip_spaces(*cursor);
    return ends_statement(*cursor);
}

Word scan_word(const char **cursor) {
    if (scan_at_end(cursor)) return (Word){.at = *cursor};
    Word word = word_at(*cursor, false);
    /* A stray comma or sign is a word of its own, for the caller to complain of. */
    if (!word.length) word.length = 1;
    *cursor = word_end(word);
    return word;
}

static inline Sign scan_sign(const char **cursor) {
    const char *at = skip_spaces(*cursor);
    if (class_of(at) == END) return NO_SIGN;
    bool equals_follows = at[1] == '=';
    Sign sign = NO_SIGN;
    if (*at == '=') sign = SIGN_EQUAL;
    else if (*at == '<') sign = equals_follows ? SIGN_AT_MOST : SIGN_LESS;
    else if (*at == '>') sign = equals_follows ? SIGN_AT_LEAST : SIGN_MORE;
    else if (equals_follows && *at == '!') sign = SIGN_NOT_EQUAL;
    else if (equals_follows && *at == '+') sign = SIGN_ADD;
    else if (equals_follows && *at == '-') sign = SIGN_REMOVE;
    if (sign != NO_SIGN) *cursor = at + 1 + equals_follows;
    return sign;
}

static inline bool sign_follows(const char *at) {
    return scan_sign(&at) != NO_SIGN;
}

/* The item after a sign or a comma. Past a space, a comment or the next key may come instead. */
static Word item_after(const char *at) {
    const char *start = skip_spaces(at);
    if (start > at && (ends_statement(start) || sign_follows(word_end(word_at(start, false)))))
        return (Word){.at = at};
    return word_at(start, true);
}

static inline void extend_list(Word *list, Word item) {
    list->length = (uint32_t)(word_end(item) - list->at);
    list->marks |= item.marks | MARK_LIST;
}

Word scan_value(const char **cursor) {
    Word value = item_after(*cursor);
    *cursor = word_end(value);
    for (const char *comma; *(comma = skip_spaces(*cursor)) == ',';) {
        Word item = item_after(comma + 1);
        if (item.length) extend_list(&value, item);
        *cursor = word_end(item);
    }
    return value;
}

Argument scan_argument(const char **cursor) {
    Argument argument = {.key = scan_word(cursor), .sign = NO_SIGN};
    if (!argument.key.length) return argument;
    /* The word has swallowed the first half of `+=` or `-=`. */
    char last = (*cursor)[-1];
    if (**cursor == '=' && argument.key.length > 1 && (last == '+' || last == '-')) {
        argument.key.length--;
        --*cursor;
    }
    argument.sign = scan_sign(cursor);
    if (argument.sign != NO_SIGN) argument.value = scan_value(cursor);
    return argument;
}

static inline const char *skip_separators(const char *at) {
    while (*(at = skip_spaces(at)) == ',') at++;
    return at;
}

Word scan_names(const char **cursor, bool (*is_flag)(Word word)) {
    Word names = {.at = skip_separators(*cursor)};
    for (const char *at = names.at; !ends_statement(at); at = skip_separators(*cursor)) {
        Word word = word_at(at, false);
        if (!word.length || sign_follows(word_end(word))) break;
        if (!names.length) names = word;
        else if (is_flag && is_flag(word)) break;
        else extend_list(&names, word);
        *cursor = word_end(word);
    }
    *cursor = skip_separators(*cursor);
    return names;
}

bool scan_item(Word *list, Word *item) {
    if (!list->length) return false;
    const char *end = word_end(*list);
    *item = list->marks & MARK_LIST ? word_at(skip_separators(list->at), true) : *list;
    list->at = MIN(word_end(*item), end);
    list->length = (uint32_t)(end - list->at);
    return item->length > 0;
}

const char *scan_line_end(const char *line) {
    return line + strcspn(line, "\r\n");
}

const char *scan_comment(const char *line) {
    while (!scan_at_end(&line)) scan_argument(&line);
    return line;
}

Word word_trimmed(Word word) {
    const char *end = word_end(word), *start = MIN(skip_spaces(word.at), end);
    while (end > start && class_of(end - 1) == SPACE) end--;
    return word_between(start, end);
}

/* `\u{1b}` is the one way to write a line end or a control code. Gives what follows it, or NULL. */
static const char *append_code_point(const char *at, GString *out) {
    enum { MOST_DIGITS = 6, HEXADECIMAL = 16 };
    if (strncmp(at, "\\u{", 3) != 0) return NULL;
    const char *digits = at + 3, *end = digits;
    gunichar c = 0;
    for (; g_ascii_isxdigit(*end) && end - digits < MOST_DIGITS; end++)
        c = c * HEXADECIMAL + (gunichar)g_ascii_xdigit_value(*end);
    if (*end != '}' || !c || !g_unichar_validate(c)) return NULL;
    g_string_append_unichar(out, c);
    return end + 1;
}

const char *word_unquote(Word word, GString *out) {
    static const char PARTLY[] = "quotes must go round the whole name\n"
                                 "write it as \"US East\", with \\\" for a quote inside";
    if (!is_quote(word.at)) return PARTLY;
    const char *closing = closing_quote(word.at);
    if (class_of(closing) == END) return "this quote is never closed\nend the name with \"";
    if (g_utf8_next_char(closing) != word_end(word)) return PARTLY;
    g_string_truncate(out, 0);
    for (const char *at = g_utf8_next_char(word.at); at < closing;) {
        const char *next = *at == '\\' ? append_code_point(at, out) : NULL;
        if (!next) {
            at += is_escape(at);
            g_string_append_c(out, *at);
        }
        at = next ? next : at + 1;
    }
    return NULL;
}
