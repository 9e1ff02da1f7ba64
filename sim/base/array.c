#include "base/array.h"

#include "base/hints.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 8, LARGE_BYTES = 32 << 20 };

/* A run reads its arrays at random, so it gains from items that straddle no cache line. Growth loses
 * this, so an array of over-aligned items must be sized once. */
static void *allocate_aligned(size_t size) {
    void *memory = NULL;
    if (posix_memalign(&memory, CACHE_LINE, size)) g_error("out of memory");
    return memory;
}

static void reserve(RawArray *array, size_t item_size, uint32_t count) {
    array->item_size = (uint32_t)item_size;
    if (count <= array->capacity) return;
    /* Room to spare counts against a cap on memory, so a large array takes less of it. */
    uint64_t spare = array->capacity * item_size < LARGE_BYTES ? array->capacity : array->capacity / 8;
    array->capacity = (uint32_t)MIN(MAX(count, array->capacity + spare), UINT32_MAX);
    size_t size = array->capacity * item_size;
    array->items = array->items ? g_realloc(array->items, size) : allocate_aligned(size);
}

APART void array_grow(RawArray *array, size_t item_size) {
    reserve(array, item_size, MAX(array->capacity + 1, FIRST_CAPACITY));
}

APART void array_resize(RawArray *array, size_t item_size, uint32_t count) {
    reserve(array, item_size, count);
    if (count > array->count)
        memset((char *)array->items + array->count * item_size, 0, (count - array->count) * item_size);
    array->count = count;
}

void array_assign(RawArray *array, const RawArray *other) {
    array->count = other->count;
    if (!other->count) return;
    reserve(array, other->item_size, other->count);
    memcpy(array->items, other->items, (size_t)other->count * other->item_size);
}

void array_free(RawArray *array) {
    g_free(array->items);
    *array = (RawArray){0};
}

void array_set_add(ArraySet *set, RawArray *array) {
    g_assert(set->count < ARRAY_SET_CAPACITY);
    set->offsets[set->count++] = (int32_t)((char *)array - (char *)set);
}

static RawArray *member(const ArraySet *set, int32_t offset) {
    return (RawArray *)((char *)set + offset);
}

void array_set_free(ArraySet *set) {
    for (uint32_t i = 0; i < set->count; i++) array_free(member(set, set->offsets[i]));
}

void array_set_copy(ArraySet *into, const ArraySet *from, size_t struct_size) {
    RawArray own[ARRAY_SET_CAPACITY];
    uint32_t count = from->count;
    for (uint32_t i = 0; i < count; i++) {
        own[i] = *member(into, from->offsets[i]);
        array_assign(&own[i], member(from, from->offsets[i]));
    }
    memcpy(into, from, struct_size);
    for (uint32_t i = 0; i < count; i++) *member(into, from->offsets[i]) = own[i];
}

static int compare_ids(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void ids_sort(IdArray *ids) {
    if (ids->count > 1) qsort(ids->at, ids->count, sizeof *ids->at, compare_ids);
}

void ids_sort_distinct(IdArray *ids) {
    ids_sort(ids);
    uint32_t kept = 0;
    ARRAY_FOR_EACH (id, *ids)
        if (!kept || *id != ids->at[kept - 1]) ids->at[kept++] = *id;
    ids->count = kept;
}
