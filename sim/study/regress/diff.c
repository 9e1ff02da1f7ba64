#include "study/regress/diff.h"

/* A place in one side's timeline. */
typedef struct {
    const Saved *saved;
    Recording *recording;
    Instant now; /* empty once the timeline is over */
} Cursor;

static Millis time_of(Instant instant) {
    return instant.count ? instant.at[0].time_ms : AT_THE_END;
}

static void advance(Cursor *cursor) {
    if (cursor->recording) {
        const Entries *entries = recording_next(cursor->recording);
        cursor->now = (Instant){entries->at, entries->count};
        return;
    }
    const Entries *all = &cursor->saved->entries;
    if (!all->count) return;
    Instant next = {cursor->now.at ? cursor->now.at + cursor->now.count : all->at, 0};
    while (next.at + next.count < all->at + all->count && next.at[next.count].time_ms == next.at[0].time_ms)
        next.count++;
    cursor->now = next;
}

static void advance_to_end(Cursor *cursor) {
    if (cursor->recording) recording_skip_to_end(cursor->recording);
    while (time_of(cursor->now) != AT_THE_END) advance(cursor);
}

/* An entry of one instant, for sorting. */
typedef struct {
    Token subject;
    uint32_t place;
} Keyed;

static int compare_subjects(const Keyed *one, const Keyed *other) {
    int order = memcmp(one->subject.at, other->subject.at, MIN(one->subject.length, other->subject.length));
    return order ? order
                 : (one->subject.length > other->subject.length) -
                       (one->subject.length < other->subject.length);
}

static int compare_keyed(const void *one, const void *other) {
    int order = compare_subjects(one, other);
    return order ? order : ((const Keyed *)one)->place < ((const Keyed *)other)->place ? -1 : 1;
}

static Keyed *sort_by_subject(Instant instant) {
    Keyed *keyed = g_new(Keyed, instant.count + 1);
    for (uint32_t i = 0; i < instant.count; i++) keyed[i] = (Keyed){entry_subject(&instant.at[i]), i};
    qsort(keyed, instant.count, sizeof *keyed, compare_keyed);
    return keyed;
}

/* Pairs each side's nth entry about a subject with the other's. `partners` gets NO_ID for those left over. */
static void pair_up(const Instant instants[SIDES], uint32_t *const partners[SIDES]) {
    g_autofree Keyed *a = sort_by_subject(instants[0]);
    g_autofree Keyed *b = sort_by_subject(instants[1]);
    for (uint32_t i = 0, j = 0; i < instants[0].count || j < instants[1].count;) {
        int order = i == instants[0].count ? 1 : j == instants[1].count ? -1 : compare_subjects(&a[i], &b[j]);
        if (order <= 0) partners[0][a[i].place] = order ? NO_ID : b[j].place;
        if (order >= 0) partners[1][b[j].place] = order ? NO_ID : a[i].place;
        i += order <= 0;
        j += order >= 0;
    }
}

/* What a side did about a job that the other did not, such as warning where the other placed it. */
static uint32_t find_unpaired(Instant instant, const uint32_t *partners, Token job) {
    for (uint32_t i = 0; i < instant.count; i++)
        if (partners[i] == NO_ID && tokens_equal(entry_job(&instant.at[i]), job)) return i;
    return NO_ID;
}

static const char *keep(Diff *diff, const char *text) {
    return text ? g_string_chunk_insert(diff->strings, text) : NULL;
}

static Entry keep_entry(Diff *diff, const Entry *entry) {
    return (Entry){entry->time_ms, keep(diff, entry->text), keep(diff, entry->reasons),
                   keep(diff, entry->step), entry->number};
}

static void find_first_difference(Diff *diff, const Instant instants[SIDES]) {
    g_autofree uint32_t *of_a = g_new0(uint32_t, instants[0].count + 1);
    g_autofree uint32_t *of_b = g_new0(uint32_t, instants[1].count + 1);
    uint32_t *const partners[SIDES] = {of_a, of_b};
    pair_up(instants, partners);
    for (uint32_t i = 0; i < MAX(instants[0].count, instants[1].count); i++)
        for (unsigned side = 0; side < SIDES; side++) {
            if (i >= instants[side].count) continue;
            const Entry *entry = &instants[side].at[i];
            Instant other = instants[!side];
            uint32_t partner = partners[side][i];
            if (partner != NO_ID && strcmp(entry->text, other.at[partner].text) == 0) continue;
            if (partner == NO_ID) partner = find_unpaired(other, partners[!side], entry_job(entry));
            diff->same = false;
            diff->time_ms = entry->time_ms;
            diff->first[side] = keep_entry(diff, entry);
            if (partner != NO_ID) diff->first[!side] = keep_entry(diff, &other.at[partner]);
            return;
        }
}

static void compare_instants(Diff *diff, Instant a, Instant b) {
    uint32_t alike = 0;
    if (time_of(a) < time_of(b)) b.count = 0;
    else if (time_of(b) < time_of(a)) a.count = 0;
    while (alike < MIN(a.count, b.count) && strcmp(a.at[alike].text, b.at[alike].text) == 0) alike++;
    if (alike == a.count && alike == b.count) return;
    Instant rests[SIDES] = {a, b};
    for (unsigned side = 0; alike && side < SIDES; side++)
        rests[side] = (Instant){rests[side].at + alike, rests[side].count - alike};
    find_first_difference(diff, rests);
}

static void find_later(Diff *diff, Cursor *cursor, Token job) {
    for (; job.at && time_of(cursor->now) != AT_THE_END; advance(cursor))
        ARRAY_FOR_EACH (entry, cursor->now) {
            if (entry->time_ms <= diff->time_ms || !tokens_equal(entry_job(entry), job)) continue;
            diff->later = keep_entry(diff, entry);
            return;
        }
}

Diff *diff_new(Side a, Side b) {
    Diff *diff = g_new(Diff, 1);
    *diff = (Diff){{a, b}, .same = true, .strings = g_string_chunk_new(1024)};
    Cursor cursors[SIDES];
    for (unsigned side = 0; side < SIDES; side++) {
        const Scenario *scenario = diff->sides[side].scenario;
        cursors[side] =
            (Cursor){diff->sides[side].saved, .recording = scenario ? recording_new(scenario) : NULL};
        advance(&cursors[side]);
    }
    for (;;) {
        compare_instants(diff, cursors[0].now, cursors[1].now);
        if (!diff->same || time_of(cursors[0].now) == AT_THE_END) break;
        for (unsigned side = 0; side < SIDES; side++) advance(&cursors[side]);
    }
    for (unsigned side = 0; side < SIDES; side++) {
        if (!diff->same && !diff->first[side].text)
            find_later(diff, &cursors[side], entry_job(&diff->first[!side]));
        advance_to_end(&cursors[side]);
    }
    diff_ends(diff, (Instant[]){cursors[0].now, cursors[1].now});
    for (unsigned side = 0; side < SIDES; side++) g_clear_pointer(&cursors[side].recording, recording_free);
    return diff;
}

void diff_free(Diff *diff) {
    ARRAY_FREE(diff->relocations);
    ARRAY_FREE(diff->statuses);
    ARRAY_FREE(diff->warnings);
    g_string_chunk_free(diff->strings);
    g_free(diff);
}
