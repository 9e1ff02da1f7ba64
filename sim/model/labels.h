/* Sets of labels, each stored once, so that equal sets have equal ids. */
#pragma once

#include "base/array.h"
#include "model/ids.h"

enum { NO_LABELS = 0 }; /* the empty set's id */

typedef struct {
    Span members;
    LabelSetId next_in_bucket;
} LabelSet;

typedef struct {
    ARRAY(LabelSet) sets;
    IdArray members;
    IdArray buckets;
} LabelSets;

typedef struct {
    const LabelId *at; /* ascending; valid until the table next grows */
    uint32_t count;
} LabelList;

/* The table's memory belongs to `owner`. It starts as a copy of `original`, or with only the empty set. */
void label_sets_init(LabelSets *table, ArraySet *owner, const LabelSets *original);

/* `labels` may be in any order and may repeat; it is put in order, without repeats. */
LabelSetId label_sets_intern(LabelSets *table, IdArray *labels);
LabelSetId label_sets_union(LabelSets *table, LabelSetId set, LabelSetId added);
LabelSetId label_sets_without(LabelSets *table, LabelSetId set, LabelSetId removed);

LabelList label_sets_list(const LabelSets *table, LabelSetId set);
bool label_sets_has(const LabelSets *table, LabelSetId set, LabelId label);

/* P1: whether `offered` has every label of `required`. */
bool label_sets_match(const LabelSets *table, LabelSetId offered, LabelSetId required);
