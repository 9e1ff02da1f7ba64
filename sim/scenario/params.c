/* `param NAME=VALUE`, `--set NAME=VALUE` and `$NAME`. */
#include "scenario/reader.h"

static bool is_param_name(Word name) {
    for (uint32_t i = 0; i < name.length; i++) {
        char c = name.at[i];
        if (!g_ascii_isalnum(c) && c != '_' && c != '-' && c != '.' && (unsigned char)c < 0x80) return false;
    }
    return name.length > 0;
}

static bool fail_unknown(ScriptReader *reader, Word written, Word name) {
    if (dictionary_find(&reader->doubtful, name) != NO_ID) {
        reader->line_failed = true;
        return false;
    }
    Nearest nearest = {.word = name};
    ARRAY_FOR_EACH (entry, reader->param_names.entries) nearest_offer(&nearest, entry->text);
    if (nearest.best)
        return reader_fail(reader, written, "there is no param `%s`\ndid you mean `%s`?", SHOWN(name),
                           SHOWN(word_of(nearest.best)));
    return reader_fail(reader, written, "there is no param `%s`\ndeclare it in the scenario: param %s=VALUE",
                       SHOWN(name), SHOWN(name));
}

static bool fail_partial(ScriptReader *reader, Word word) {
    if (word.length > 1 && g_ascii_isdigit(word.at[1]))
        return reader_fail(reader, word,
                           "`$` begins a param's name\nwrite a cost with no currency sign: 0.35/h");
    return reader_fail(reader, word,
                       "`%s` is more than a param, which stands only for a whole value\n"
                       "put any unit in the param itself; there is no arithmetic",
                       SHOWN(word));
}

static bool is_param(Word word) {
    return word.length && word.at[0] == '$' && !(word.marks & MARK_LIST);
}

bool substitute_param(ScriptReader *reader, Word *word) {
    for (uint32_t depth = 0; is_param(*word); depth++) {
        if (depth == MAX_PARAM_DEPTH)
            return reader_fail(reader, *word,
                               "this param leads back to itself, or past the limit of %d params",
                               MAX_PARAM_DEPTH);
        Word name = word_between(word->at + 1, word_end(*word));
        uint32_t place = dictionary_find(&reader->param_names, name);
        if (place == NO_ID)
            return is_param_name(name) ? fail_unknown(reader, *word, name) : fail_partial(reader, *word);
        if (reader_has_word(reader, *word)) reader->stand_in = *word;
        *word = reader->params.at[place].value;
        reader->line_failed |= !word->length;
        if (!word->length) return false;
    }
    return true;
}

/* No list may hold a param, so that params cannot multiply each other. */
static bool read_param_value(ScriptReader *reader, const Argument *argument, Word *value) {
    *value = argument->value;
    if (!require_value(reader, argument)) return false;
    if (argument->sign != SIGN_EQUAL) return reader_fail(reader, argument->key, "a param takes `=`");
    Word items = *value, item;
    while (scan_item(&items, &item))
        if (item.at[0] == '$' && !is_param(*value))
            return reader_fail(reader, item,
                               "a list in a param cannot hold another param\nwrite the value itself");
    return true;
}

/* param = "param" (name "=" value)+ */
void read_param_line(ScriptReader *reader) {
    if (scan_at_end(&reader->cursor))
        reader_fail(reader, reader_statement(reader),
                    "`param` needs a name and a value\nwrite param fleet=6");
    for (Argument argument; next_argument(reader, &argument);) {
        Word name = argument.key;
        if (name.at[0] == '$') name = word_between(name.at + 1, word_end(name));
        Param param = {.line = reader->line};
        if (!read_param_value(reader, &argument, &param.value)) param.value.length = 0;
        else if (name.at != argument.key.at || !is_param_name(name))
            reader_fail(reader, argument.key,
                        "`%s` cannot name a param\nuse letters, digits, `-` and `_`, with no `$`",
                        SHOWN(argument.key));
        DictionaryEntry *entry = dictionary_enter(&reader->param_names, name);
        if (entry->value != NO_ID) {
            reader_fail(reader, argument.key,
                        "param `%s` is already declared, on %s\nto change it for a run, use --set",
                        SHOWN(name), reader_place_of(reader, reader->params.at[entry->value].line).text);
            continue;
        }
        entry->value = reader->params.count;
        ARRAY_PUSH(reader->params, param);
    }
}

void read_param_flag(ScriptReader *reader) {
    Argument argument = scan_argument(&reader->cursor);
    Word value;
    if (!read_param_value(reader, &argument, &value)) return;
    uint32_t place = dictionary_find(&reader->param_names, argument.key);
    Key key = key_named(argument.key);
    if (place == NO_ID && key != KEY_COUNT && KEYS[key].fields[KIND_HUB].size)
        reader_fail(reader, argument.key, "there is no param `%s`\nit is a hub key: use --hub",
                    KEYS[key].name);
    else if (place == NO_ID) fail_unknown(reader, argument.key, argument.key);
    else if (!scan_at_end(&reader->cursor) || *reader->cursor)
        reader_fail(reader, word_of(reader->cursor),
                    "a param has one value\n"
                    "put commas between the items of a list, and double quotes round a name with spaces");
    else reader->params.at[place] = (Param){.value = value, .from_flag = true};
}
