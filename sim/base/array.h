/* Typed, growable, flat arrays, for the hot paths where GArray's calls cost too much.
 *
 * An array that is enrolled in an ArraySet is copied and freed with the set. The set and its arrays must be
 * members of one struct, which makes that struct a value: see array_set_copy(). */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    void *items;
    uint32_t count, capacity, item_size;
} RawArray;

#define ARRAY(Type)                                                                                          \
    union {                                                                                                  \
        RawArray raw;                                                                                        \
        struct {                                                                                             \
            __typeof__(Type) *at;                                                                            \
            uint32_t count;                                                                                  \
        };                                                                                                   \
    }

typedef ARRAY(uint32_t) IdArray;

/* A stretch of some array. */
typedef struct {
    uint32_t first, count;
} Span;

enum { ARRAY_SET_CAPACITY = 128 };

typedef struct {
    int32_t offsets[ARRAY_SET_CAPACITY]; /* of each array from the set itself */
    uint32_t count;
} ArraySet;

/* A zeroed array is empty and ready for use. Growing it moves its items. */
#define ARRAY_PUSH(array, ...)                                                                               \
    do {                                                                                                     \
        if ((array).count == (array).raw.capacity) array_grow(&(array).raw, sizeof *(array).at);             \
        (array).at[(array).count] = (__VA_ARGS__);                                                           \
        (array).count++;                                                                                     \
    } while (0)

/* New items are zero. */
#define ARRAY_RESIZE(array, size) array_resize(&(array).raw, sizeof *(array).at, (size))
#define ARRAY_ASSIGN(array, other) array_assign(&(array).raw, &(other).raw)
#define ARRAY_FREE(array) array_free(&(array).raw)
#define ARRAY_FOR_EACH(item, array)                                                                          \
    for (__typeof__(*(array).at) *(item) = (array).at; (item) && (item) != (array).at + (array).count;       \
         (item)++)

/* Enrols an empty array in a set and gives it `size` zeroed items. */
#define ARRAY_ENROL(set, array, size) (array_set_add((set), &(array).raw), ARRAY_RESIZE(array, size))

void array_grow(RawArray *array, size_t item_size);
void array_resize(RawArray *array, size_t item_size, uint32_t count);
void array_assign(RawArray *array, const RawArray *other);
void array_free(RawArray *array);

void array_set_add(ArraySet *set, RawArray *array);
void array_set_free(ArraySet *set);

/* Makes one struct a deep copy of another, reusing its memory. Each begins with its ArraySet; `into` is
 * either all zero or has the same arrays enrolled. */
void array_set_copy(ArraySet *into, const ArraySet *from, size_t struct_size);

void ids_sort(IdArray *ids);
void ids_sort_distinct(IdArray *ids);
