/* expectation = "expect" names (measure comparison value)+ */
#include "scenario/literals.h"
#include "scenario/reader.h"
#include "scenario/values.h"

static bool fail_measure(ScriptReader *reader, Word word) {
    Key key = key_named(word);
    if (key == KEY_CPU || key == KEY_MEMORY || key == KEY_PIPELINES)
        return reader_fail(reader, word, "`%s` is a setting, not a check\ndid you mean `%s`?", KEYS[key].name,
                           key == KEY_PIPELINES ? "load"
                           : key == KEY_CPU     ? "used-cpu"
                                                : "used-memory");
    const char *choices[MEASURE_COUNT + 1] = {0};
    for (Measure measure = 0, count = 0; measure < MEASURE_COUNT; measure++)
        if (MEASURES[measure].subject != OF_FLEET) choices[count++] = MEASURES[measure].name;
    return reader_fail_among(reader, word, "check", choices);
}

static bool narrow_targets(ScriptReader *reader, Word word, const MeasureInfo *measure, Wanted *wanted) {
    if (measure->subject == OF_FLEET)
        return reader_fail(reader, word,
                           "`%s` is a metric of the whole fleet, which `expect` does not check\n"
                           "`hubsim plan --require` does",
                           measure->name);
    unsigned kinds = measure->subject == OF_JOB ? ON_JOBS : ON_ENGINES;
    if (!(wanted->kinds & kinds))
        return reader_fail(reader, word, "`%s` is for %s, but `%s` is for %s\ngive each a line of its own",
                           measure->name, kinds_in_words(kinds), wanted->taker,
                           kinds_in_words(wanted->kinds));
    if (kinds != wanted->kinds) *wanted = (Wanted){kinds, measure->name, false};
    return true;
}

static bool check_sign(ScriptReader *reader, const Argument *argument, const MeasureInfo *measure) {
    bool ordered =
        measure->type != VALUE_ENGINES && measure->type != VALUE_WORD && measure->type != VALUE_SWITCH;
    char first = argument->value.at[0];
    if (argument->sign >= SIGN_ADD || first == '<' || first == '>')
        return reader_fail(reader, argument->key, "this is not a comparison\nuse =, !=, <, <=, > or >=");
    return ordered || argument->sign <= SIGN_NOT_EQUAL ||
           reader_fail(reader, argument->key, "`%s` is not a number\ncompare it with = or !=", measure->name);
}

static bool read_check(ScriptReader *reader, const Argument *argument, Wanted *wanted, Check *check) {
    *check = (Check){.measure = measure_named(argument->key), .comparison = (Comparison)argument->sign};
    if (argument->sign != NO_SIGN && check->measure == MEASURE_COUNT)
        return fail_measure(reader, argument->key);
    if (!require_value(reader, argument)) return false;
    const MeasureInfo *measure = &MEASURES[check->measure];
    if (!narrow_targets(reader, argument->key, measure, wanted) || !check_sign(reader, argument, measure))
        return false;
    Word value = argument->value;
    if (measure->type == VALUE_ENGINES)
        return read_engine_list(reader, value, measure->name, true, &check->value.list);
    return read_scalar(reader, &value) &&
           reader_accept(reader, value, literal_measure(value, check->measure, &check->value.real));
}

static bool fail_after_end(ScriptReader *reader) {
    g_autoptr(GString) end = g_string_new(NULL);
    value_append_duration(end, reader->scenario->end_ms);
    return reader_fail(reader, reader_statement(reader),
                       "this expectation comes after the run ends, at %s (%s)\n"
                       "make it earlier, or `end` later",
                       end->str, reader_place_of(reader, reader->end_line).text);
}

bool read_expectation(ScriptReader *reader, Statement *statement) {
    Scenario *scenario = reader->scenario;
    Wanted wanted = {ON_ENGINES | ON_JOBS, "expect", false};
    Word names = scan_names(&reader->cursor, NULL);
    if (!names.length)
        return reader_fail(
            reader, names,
            "`expect` needs the jobs or engines to check\nname them straight after it, or write `*` for all");
    statement->details.first = scenario->checks.count;
    for (Argument argument; next_argument(reader, &argument);) {
        Check check;
        if (read_check(reader, &argument, &wanted, &check)) ARRAY_PUSH(scenario->checks, check);
    }
    statement->details.count = scenario->checks.count - statement->details.first;
    if (!read_targets(reader, names, wanted, &statement->targets) || reader->line_failed) return false;
    if (!statement->details.count)
        return reader_fail(reader, reader_statement(reader),
                           "this line checks nothing\nadd a check, such as instances=2");
    return scenario->end_ms == NO_TIME || statement->at_ms <= scenario->end_ms || fail_after_end(reader);
}
