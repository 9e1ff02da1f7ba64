/* distribution = duration | name "(" argument ("," argument)? ")" */
#include "scenario/literals.h"
#include "scenario/reader.h"

/* From DISTRIBUTION_EXP on. */
static const char *const NAMES[] = {"exp", "uniform", "weibull", "lognormal", "gamma", NULL};
static const char *const FORMS[] = {"exp(MEAN)", "uniform(MIN,MAX)", "weibull(MEAN,SHAPE)",
                                    "lognormal(MEAN,SD)", "gamma(MEAN,SHAPE)"};

static bool read_shape(ScriptReader *reader, Word word, double *shape) {
    Value value = {0};
    if (!read_scalar(reader, &word) ||
        !reader_accept(reader, word, literal_value(word, VALUE_AMOUNT, NULL, &value)))
        return false;
    *shape = value.real;
    return (*shape >= MIN_SHAPE && *shape <= MAX_SHAPE) ||
           reader_fail(reader, word, "a shape has limits of 0.1 and %s", GROUPED(MAX_SHAPE));
}

/* `mean_ms` holds the first argument. */
static bool read_spread(ScriptReader *reader, Word whole, Word second, Distribution *distribution) {
    if (distribution->kind == DISTRIBUTION_WEIBULL || distribution->kind == DISTRIBUTION_GAMMA)
        return read_shape(reader, second, &distribution->spread);
    Millis second_ms;
    if (!read_duration(reader, second, &second_ms)) return false;
    if (distribution->kind == DISTRIBUTION_LOGNORMAL) {
        distribution->spread = (double)second_ms;
        return distribution->spread <= distribution->mean_ms * MAX_SD_PER_MEAN ||
               reader_fail(reader, whole, "the deviation has a limit of %s times the mean",
                           GROUPED(MAX_SD_PER_MEAN));
    }
    distribution->spread = ((double)second_ms - distribution->mean_ms) / 2;
    distribution->mean_ms += distribution->spread;
    return distribution->spread >= 0 ||
           reader_fail(reader, whole, "the least is above the most\nwrite uniform(MIN,MAX)");
}

static Word argument_between(const char *from, const char *to) {
    Word word = word_trimmed(word_between(from, to));
    word.marks = MARK_DOLLAR; /* it may be a param */
    return word;
}

static bool read_drawn(ScriptReader *reader, Word word, const char *opening, Distribution *distribution) {
    Word name = word_between(word.at, opening);
    int row = word_among(name, NAMES);
    if (row < 0) return reader_fail_among(reader, name, "distribution", NAMES);
    distribution->kind = (DistributionKind)(DISTRIBUTION_EXP + row);

    const char *closing = word_end(word) - 1, *comma = memchr(opening, ',', (size_t)(closing - opening));
    if (*closing != ')' || !comma != (distribution->kind == DISTRIBUTION_EXP))
        return reader_fail(reader, word, "`%s` is not a distribution\nwrite %s", SHOWN(word), FORMS[row]);
    Millis first_ms;
    if (!read_duration(reader, argument_between(opening + 1, comma ? comma : closing), &first_ms))
        return false;
    distribution->mean_ms = (double)first_ms;
    if (!first_ms && distribution->kind != DISTRIBUTION_UNIFORM)
        return reader_fail(reader, word, "the mean must be above 0");
    return !comma || read_spread(reader, word, argument_between(comma + 1, closing), distribution);
}

bool read_distribution(ScriptReader *reader, Word word, Distribution *distribution) {

    *distribution = (Distribution){.kind = DISTRIBUTION_FIXED};
    if (!read_scalar(reader, &word)) return false;
    const char *opening = memchr(word.at, '(', word.length);
    if (opening) return read_drawn(reader, word, opening, distribution);
    int row = word_among(word, NAMES);
    if (row >= 0)
        return reader_fail(reader, word, "`%s` needs its arguments\nwrite %s, with no space", NAMES[row],
                           FORMS[row]);
    Millis duration_ms = 0;
    bool good = reader_accept(reader, word, literal_duration(word, &duration_ms));
    distribution->mean_ms = (double)duration_ms;
    return good;
}
