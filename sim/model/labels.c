#include "model/labels.h"

#include "base/bits.h"

#include <string.h>

enum { FIRST_BUCKETS = 16 };

LabelList label_sets_list(const LabelSets *table, LabelSetId set) {
    Span members = table->sets.at[set].members;
    return (LabelList){members.count ? table->members.at + members.first : NULL, members.count};
}

static LabelSetId *bucket_of(const LabelSets *table, LabelList labels) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < labels.count; i++) hash = bits_mix(hash + labels.at[i] + 1);
    return &table->buckets.at[hash & (table->buckets.count - 1)];
}

/* The empty set is in no bucket, so its id ends a chain. */
static void link_set(LabelSets *table, LabelSetId set) {
    LabelSetId *bucket = bucket_of(table, label_sets_list(table, set));
    table->sets.at[set].next_in_bucket = *bucket;
    *bucket = set;
}

static void double_buckets(LabelSets *table) {
    uint32_t count = table->buckets.count * 2;
    table->buckets.count = 0;
    ARRAY_RESIZE(table->buckets, count);
    for (LabelSetId set = 1; set < table->sets.count; set++) link_set(table, set);
}

void label_sets_init(LabelSets *table, ArraySet *owner, const LabelSets *original) {
    ARRAY_ENROL(owner, table->sets, 1);
    ARRAY_ENROL(owner, table->members, 0);
    ARRAY_ENROL(owner, table->buckets, FIRST_BUCKETS);
    if (!original) return;
    ARRAY_ASSIGN(table->sets, original->sets);
    ARRAY_ASSIGN(table->members, original->members);
    ARRAY_ASSIGN(table->buckets, original->buckets);
}

/* Interns the labels from `first` to the end of `members`, and drops them again if the set is known. */
static LabelSetId intern_tail(LabelSets *table, uint32_t first) {
    uint32_t count = table->members.count - first;
    if (!count) return NO_LABELS;
    LabelList labels = {table->members.at + first, count};
    for (LabelSetId set = *bucket_of(table, labels); set; set = table->sets.at[set].next_in_bucket) {
        LabelList known = label_sets_list(table, set);
        if (known.count != count || memcmp(known.at, labels.at, count * sizeof *labels.at) != 0) continue;
        table->members.count = first;
        return set;
    }
    LabelSetId set = table->sets.count;
    ARRAY_PUSH(table->sets, (LabelSet){.members = {first, count}});
    link_set(table, set);
    if (table->sets.count > table->buckets.count) double_buckets(table);
    return set;
}

LabelSetId label_sets_intern(LabelSets *table, IdArray *labels) {
    ids_sort_distinct(labels);
    uint32_t first = table->members.count;
    ARRAY_FOR_EACH (label, *labels) ARRAY_PUSH(table->members, *label);
    return intern_tail(table, first);
}

/* Walks both sets in order. A label of `other` is kept or dropped; one only in `set` is always kept. */
static LabelSetId merge(LabelSets *table, LabelSetId set, LabelSetId other, bool keep_other) {
    Span a = table->sets.at[set].members, b = table->sets.at[other].members;
    uint32_t first = table->members.count;
    for (uint32_t i = 0, j = 0; i < a.count || j < b.count;) {
        LabelId own = i < a.count ? table->members.at[a.first + i] : NO_ID;
        LabelId theirs = j < b.count ? table->members.at[b.first + j] : NO_ID;
        if (own < theirs || keep_other) ARRAY_PUSH(table->members, own < theirs ? own : theirs);
        i += own <= theirs;
        j += theirs <= own;
    }
    return intern_tail(table, first);
}

LabelSetId label_sets_union(LabelSets *table, LabelSetId set, LabelSetId added) {
    return merge(table, set, added, true);
}

LabelSetId label_sets_without(LabelSets *table, LabelSetId set, LabelSetId removed) {
    return merge(table, set, removed, false);
}

bool label_sets_has(const LabelSets *table, LabelSetId set, LabelId label) {
    LabelList labels = label_sets_list(table, set);
    uint32_t low = 0, high = labels.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (labels.at[middle] < label) low = middle + 1;
        else high = middle;
    }
    return low < labels.count && labels.at[low] == label;
}

bool label_sets_match(const LabelSets *table, LabelSetId offered, LabelSetId required) {
    if (offered == required) return true;
    LabelList labels = label_sets_list(table, required);
    for (uint32_t i = 0; i < labels.count; i++)
        if (!label_sets_has(table, offered, labels.at[i])) return false;
    return true;
}
