#include "kernel/queue.h"

#include "base/hints.h"

#include "base/bits.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A slot is a chain of chunks. */
    CHUNK_SIZE = 16,
    CHUNKS_AHEAD = 3,
    /* A slot with no more timers than this is sorted, rather than spread over the levels below. A timer that
     * must pass more than these in `near` is left where it is, to be sorted with the rest of its burst. */
    SORTED_BATCH = 64,
    FIRST_LANE_SIZE = 16,
};

#define NO_CHUNK UINT32_MAX

void queue_init(Queue *queue, ArraySet *owner) {
    ARRAY_ENROL(owner, queue->near, 0);
    ARRAY_ENROL(owner, queue->chunks, 0);
    ARRAY_ENROL(owner, queue->earlier, 0);
    ARRAY_ENROL(owner, queue->free_chunks, 0);
    ARRAY_ENROL(owner, queue->lane, FIRST_LANE_SIZE);
}

void queue_clear(Queue *queue) {
    queue->near.count = queue->chunks.count = queue->earlier.count = queue->free_chunks.count =
        queue->lane_count = 0;
    queue->base_ms = queue->horizon_ms = 0;
    queue->occupied_levels = 0;
    memset(queue->occupied, 0, sizeof queue->occupied);
    memset(queue->slots, 0, sizeof queue->slots);
}

APART static void add_chunk(Queue *queue, WheelSlot *slot) {
    uint32_t chunk = queue->earlier.count;
    if (queue->free_chunks.count) {
        chunk = queue->free_chunks.at[--queue->free_chunks.count];
    } else {
        ARRAY_RESIZE(queue->earlier, chunk + 1);
        ARRAY_RESIZE(queue->chunks, (chunk + 1) * CHUNK_SIZE);
    }
    queue->earlier.at[chunk] = slot->limit ? slot->limit / CHUNK_SIZE - 1 : NO_CHUNK;
    slot->end = chunk * CHUNK_SIZE;
    slot->limit = slot->end + CHUNK_SIZE;
}

static uint32_t digit_of(Millis time_ms, uint32_t level) {
    return (uint32_t)((uint64_t)time_ms >> (level * WHEEL_DIGIT_BITS)) % WHEEL_SLOTS;
}

/* Field by field: a wide copy of a timer that was only just made would stall until its parts reached the
 * cache. */
static inline void store(Timer *place, Timer timer) {
    place->time_ms = timer.time_ms;
    place->order = timer.order;
    place->carried = timer.carried;
    place->subject = timer.subject;
    place->whereabouts = timer.whereabouts;
}

static inline void put_on_wheel(Queue *queue, Timer timer) {
    uint32_t level = bits_highest((uint64_t)(timer.time_ms ^ queue->base_ms) | 1) / WHEEL_DIGIT_BITS;
    uint32_t digit = digit_of(timer.time_ms, level);
    WheelSlot *slot = &queue->slots[level][digit];
    if (slot->end == slot->limit) add_chunk(queue, slot);
    store(&queue->chunks.at[slot->end++], timer);
    slot->count++;
    queue->occupied[level] |= bit_at(digit);
    queue->occupied_levels |= 1U << level;
}

/* Moves a timer back from `place` until it is in order, but not past `furthest`. Gives where it came to rest.
 */
static inline Timer *sink(Timer *place, const Timer *furthest, Timer timer) {
    for (; place > furthest && timer_is_before(place - 1, &timer); place--) *place = place[-1];
    store(place, timer);
    return place;
}

static inline void put_near(Queue *queue, Timer timer) {
    if (queue->near.count == queue->near.raw.capacity) array_grow(&queue->near.raw, sizeof timer);
    uint32_t count = queue->near.count++;
    const Timer *furthest = &queue->near.at[count < SORTED_BATCH ? 0 : count - SORTED_BATCH];
    if (sink(&queue->near.at[count], furthest, timer) == furthest && count > SORTED_BATCH)
        queue->near_disordered = true;
}

void queue_push(Queue *queue, Timer timer) {
    if (timer.time_ms < queue->horizon_ms) put_near(queue, timer);
    else put_on_wheel(queue, timer);
}

static Timer *in_lane(const Queue *queue, uint32_t place) {
    return &queue->lane.at[(queue->lane_first + place) & (queue->lane.count - 1)];
}

const Timer *queue_peek_lane(const Queue *queue, uint32_t place) {
    return place < queue->lane_count ? in_lane(queue, place) : NULL;
}

/* The ring is full, so with a second copy of itself behind it its timers are in order. */
APART static void double_lane(Queue *queue) {
    uint32_t size = queue->lane.count;
    ARRAY_RESIZE(queue->lane, 2 * size);
    memcpy(queue->lane.at + size, queue->lane.at, size * sizeof(Timer));
}

void queue_push_in_order(Queue *queue, Timer timer) {
    if (queue->lane_count && timer_is_before(&timer, in_lane(queue, queue->lane_count - 1))) {
        queue_push(queue, timer);
        return;
    }
    if (queue->lane_count == queue->lane.count) double_lane(queue);
    store(in_lane(queue, queue->lane_count++), timer);
}

static int compare_latest_first(const void *a, const void *b) {
    return timer_is_before(a, b) - timer_is_before(b, a);
}

APART static void sort_near(Queue *queue) {
    if (queue->near.count) qsort(queue->near.at, queue->near.count, sizeof(Timer), compare_latest_first);
    queue->near_disordered = false;
}

/* A burst has crowded `near`. The wheel takes it back, to divide it more finely. */
APART static void return_near_to_wheel(Queue *queue) {
    uint32_t kept = 0;
    ARRAY_FOR_EACH (timer, queue->near) {
        if (timer->time_ms < queue->base_ms) queue->near.at[kept++] = *timer;
        else put_on_wheel(queue, *timer);
    }
    queue->near.count = kept;
    queue->horizon_ms = queue->base_ms;
    sort_near(queue);
}

/* The timers of a slot that is being emptied, a chunk at a time, the newest first. */
typedef struct {
    uint32_t first, end;
    uint32_t prefetched; /* the chunk that was last asked for */
} ChunkWalk;

static void prefetch_another_chunk(const Queue *queue, ChunkWalk *walk) {
    if (queue->earlier.at[walk->prefetched] == NO_CHUNK) return;
    walk->prefetched = queue->earlier.at[walk->prefetched];
    prefetch_bytes(&queue->chunks.at[(size_t)walk->prefetched * CHUNK_SIZE], CHUNK_SIZE * sizeof(Timer));
}

static ChunkWalk first_chunk(const Queue *queue, const WheelSlot *slot) {
    ChunkWalk walk = {slot->limit - CHUNK_SIZE, slot->end, slot->limit / CHUNK_SIZE - 1};
    if (slot->count > SORTED_BATCH)
        for (int i = 0; i < CHUNKS_AHEAD; i++) prefetch_another_chunk(queue, &walk);
    return walk;
}

/* Frees the chunk just read, unless it is the last: the slot keeps that one, since it will soon be used
 * again. */
static bool next_chunk(Queue *queue, WheelSlot *slot, ChunkWalk *walk) {
    uint32_t earlier = queue->earlier.at[walk->first / CHUNK_SIZE];
    if (earlier == NO_CHUNK) {
        *slot = (WheelSlot){.end = walk->first, .limit = walk->first + CHUNK_SIZE};
        return false;
    }
    prefetch_another_chunk(queue, walk);
    ARRAY_PUSH(queue->free_chunks, walk->first / CHUNK_SIZE);
    walk->first = earlier * CHUNK_SIZE;
    walk->end = walk->first + CHUNK_SIZE;
    return true;
}

static void spread_over_lower_levels(Queue *queue, WheelSlot *slot) {
    ChunkWalk walk = first_chunk(queue, slot);
    do {
        for (uint32_t i = walk.first; i < walk.end; i++) put_on_wheel(queue, queue->chunks.at[i]);
    } while (next_chunk(queue, slot, &walk));
}

/* Gives how many there were. */
static uint32_t take_timers(Queue *queue, WheelSlot *slot, Timer *into) {
    uint32_t count = slot->count;
    ChunkWalk walk = first_chunk(queue, slot);
    do {
        memcpy(into, &queue->chunks.at[walk.first], (walk.end - walk.first) * sizeof(Timer));
        into += walk.end - walk.first;
    } while (next_chunk(queue, slot, &walk));
    return count;
}

/* Dealing them out by their share of the way to the horizon leaves an insertion sort next to nothing to do.
 */
static void sort_into_near(Queue *queue, const Timer *timers, uint32_t count) {
    uint32_t span_bits =
        bits_highest((uint64_t)(queue->horizon_ms - queue->base_ms - 1) | (WHEEL_SLOTS - 1)) + 1;
    uint8_t piles[SORTED_BATCH], places[WHEEL_SLOTS] = {0};
    uint64_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        piles[i] = (uint8_t)((timers[i].time_ms - queue->base_ms) >> (span_bits - WHEEL_DIGIT_BITS));
        places[piles[i]]++;
        used |= bit_at(piles[i]);
    }
    for (uint8_t end = (uint8_t)count; used; used &= used - 1) {
        uint8_t *place = &places[bits_lowest(used)];
        *place = end = (uint8_t)(end - *place);
    }
    while (queue->near.raw.capacity < count) array_grow(&queue->near.raw, sizeof(Timer));
    Timer *near = queue->near.at;
    for (uint32_t i = 0; i < count; i++) near[places[piles[i]]++] = timers[i];
    for (Timer *next = near + 1; next < near + count; next++)
        if (!timer_is_before(next, next - 1)) sink(next, near, *next);
    queue->near.count = count;
}

static Millis slot_start(const Queue *queue, uint32_t level, uint32_t digit) {
    uint32_t shift = level * WHEEL_DIGIT_BITS;
    return (Millis)((((uint64_t)queue->base_ms >> shift & ~(uint64_t)(WHEEL_SLOTS - 1)) + digit) << shift);
}

static WheelSlot *first_slot(Queue *queue, uint32_t level) {
    return &queue->slots[level][bits_lowest(queue->occupied[level])];
}

/* Marks the level's first slot as empty, and moves the horizon to its end. */
static WheelSlot *claim_first_slot(Queue *queue, uint32_t level) {
    uint32_t digit = bits_lowest(queue->occupied[level]);
    queue->occupied[level] &= ~bit_at(digit);
    queue->occupied_levels &= ~((uint32_t)(queue->occupied[level] == 0) << level);
    queue->horizon_ms = slot_start(queue, level, digit + 1);
    return &queue->slots[level][digit];
}

/* Prefetching wants a full batch, so for that it takes as many slots as fit. */
static void bring_batch_near(Queue *queue, uint32_t level) {
    Timer batch[SORTED_BATCH];
    uint32_t count = 0;
    do {
        count += take_timers(queue, claim_first_slot(queue, level), batch + count);
    } while (queue->foresee && queue->occupied[level] &&
             count + first_slot(queue, level)->count <= SORTED_BATCH);
    if (queue->foresee) queue->foresee(queue->context, batch, count);
    sort_into_near(queue, batch, count);
}

/* Turns to the first occupied slot, unless it begins after `until_ms`: earlier timers may yet be pushed. */
static bool turn_wheel(Queue *queue, Millis until_ms) {
    uint32_t level = bits_lowest(queue->occupied_levels), count = first_slot(queue, level)->count;
    Millis start_ms = slot_start(queue, level, bits_lowest(queue->occupied[level]));
    if (start_ms > until_ms) return false;
    queue->base_ms = start_ms;
    if (count <= SORTED_BATCH) {
        bring_batch_near(queue, level);
    } else if (level > 0) {
        spread_over_lower_levels(queue, claim_first_slot(queue, level));
        queue->horizon_ms = start_ms;
    } else {
        ARRAY_RESIZE(queue->near, count);
        take_timers(queue, claim_first_slot(queue, level), queue->near.at);
        sort_near(queue);
    }
    return true;
}

FLATTENED APART static void refill_near(Queue *queue, Millis until_ms) {
    if (queue->near_disordered) return_near_to_wheel(queue);
    while (!queue->near.count && queue->occupied_levels && turn_wheel(queue, until_ms)) {
    }
    if (!queue->near.count && !queue->occupied_levels) queue->base_ms = queue->horizon_ms = 0;
}

bool queue_pop_before(Queue *queue, const Timer *limit, Timer *first) {
    const Timer *in_order = &queue->lane.at[queue->lane_first];
    bool lane_is_due = queue->lane_count && timer_is_before(in_order, limit);
    if (lane_is_due) limit = in_order;
    if (!queue->near.count || queue->near_disordered) refill_near(queue, limit->time_ms);

    if (queue->near.count && timer_is_before(&queue->near.at[queue->near.count - 1], limit)) {
        *first = queue->near.at[--queue->near.count];
        return true;
    }
    if (!lane_is_due) return false;
    *first = *in_order;
    queue->lane_first = (queue->lane_first + 1) & (queue->lane.count - 1);
    queue->lane_count--;
    return true;
}
