#include "scenario/patterns.h"

#include "base/bits.h"
#include "scenario/limits.h"

enum {
    GRAM = 4,
    FAMILY = 16,
    WORK_PER_NAME = 4,
    SCANS_WORTH_AN_INDEX = 8,
    FEWEST_BUCKETS = 1 << 8,
    MOST_BUCKETS = 1 << 20
};

/* A gram is the last four bytes read. A name is taken to have NULs on both sides, so grams mark its ends too.
 */
static inline uint32_t gram_after(uint32_t gram, char byte) {
    return gram << CHAR_BIT | (unsigned char)byte;
}

/* Grams that differ only in their last byte lie in one family of buckets, so three bytes can be looked up
 * too. */
static inline uint32_t bucket_of(const PatternIndex *index, uint32_t gram) {
    return ((uint32_t)bits_mix(gram >> CHAR_BIT) * FAMILY + gram % FAMILY) & (index->starts.count - 2);
}

/* Counts the name in each of its buckets or, once `ids` has room, files it at the end of what is left there.
 */
static void file_name(PatternIndex *index, const char *name, uint32_t id) {
    uint32_t gram = 0;
    while (*name || gram << CHAR_BIT) {
        gram = gram_after(gram, (char)(*name ? *name++ : 0));
        uint32_t *start = &index->starts.at[bucket_of(index, gram)];
        if (index->ids.count) index->ids.at[--*start] = id;
        else ++*start;
    }
}

static void build(PatternIndex *index, const Scenario *scenario, Kind kind) {
    uint32_t count = scenario_count(scenario, kind), buckets = FEWEST_BUCKETS;
    while (buckets < count && buckets < MOST_BUCKETS) buckets *= 2;
    ARRAY_RESIZE(index->starts, buckets + 1);
    for (uint32_t id = 0; id < count; id++) file_name(index, scenario_name(scenario, kind, id), id);
    for (uint32_t i = 1; i <= buckets; i++) index->starts.at[i] += index->starts.at[i - 1];
    ARRAY_RESIZE(index->ids, index->starts.at[buckets]);
    for (uint32_t id = count; id--;) file_name(index, scenario_name(scenario, kind, id), id);
}

/* The shortest list that holds every name that fits; false if the pattern has too little to go by. */
static bool rarest_gram(const PatternIndex *index, Word pattern, Span *rarest) {
    uint32_t gram = 0, known = GRAM;
    *rarest = (Span){0, UINT32_MAX};
    for (uint32_t i = 0; i <= pattern.length + 1; i++) {
        char byte = (char)(i < pattern.length ? pattern.at[i] : 0);
        gram = gram_after(gram, byte);
        known = byte == '*' ? 0 : known + 1;
        if (known < GRAM - 1) continue;
        const uint32_t *start =
            &index->starts.at[bucket_of(index, known < GRAM ? gram_after(gram, 0) : gram)];
        uint32_t count = start[known < GRAM ? FAMILY : 1] - start[0];
        if (count < rarest->count) *rarest = (Span){start[0], count};
    }
    return rarest->count != UINT32_MAX;
}

/* Only the latest `*` ever needs to take more of the name. */
static bool fits(Word pattern, const char *name, uint64_t *work) {
    const char *at = pattern.at, *end = word_end(pattern), *after_star = NULL, *resume = NULL;
    for (*work += WORK_PER_NAME;; ++*work) {
        if (at < end && *at == '*') {
            if (++at == end) return true;
            after_star = at;
            resume = name;
        } else if (!*name) {
            return at == end;
        } else if (at < end && *at == *name) {
            at++;
            name++;
        } else if (after_star) {
            at = after_star;
            name = ++resume;
        } else {
            return false;
        }
    }
}

uint64_t patterns_find(PatternIndex *index, const Scenario *scenario, Kind kind, Word pattern, IdArray *ids) {
    Span candidates;
    if (index->full_scans >= SCANS_WORTH_AN_INDEX && !index->starts.count) build(index, scenario, kind);
    bool indexed = index->starts.count && rarest_gram(index, pattern, &candidates);
    if (!indexed) candidates = (Span){0, scenario_count(scenario, kind)};
    index->full_scans += !indexed;

    uint64_t work = 0;
    bool ascending = true;
    ids->count = 0;
    for (uint32_t i = 0; i < candidates.count && work <= MAX_PATTERN_WORK; i++) {
        uint32_t id = indexed ? index->ids.at[candidates.first + i] : i;
        if (!fits(pattern, scenario_name(scenario, kind, id), &work)) continue;
        ascending &= !ids->count || id > ids->at[ids->count - 1];
        ARRAY_PUSH(*ids, id);
    }
    if (!ascending) ids_sort_distinct(ids);
    return work;
}

void patterns_clear(PatternIndex *index) {
    ARRAY_FREE(index->starts);
    ARRAY_FREE(index->ids);
}
