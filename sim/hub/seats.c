#include "hub/seats.h"

#include "base/hints.h"

/* Seats come in rows of one cache line, whose first item is the engine's row before. Row 0 ends every chain.
 */
enum { ROW = CACHE_LINE / sizeof(uint32_t) };

/* A seat holds an instance, or this plus the next free seat. */
#define FREE (UINT32_C(1) << 31)

void seats_init(IdArray *seats, ArraySet *owner) {
    ARRAY_ENROL(owner, *seats, ROW);
}

APART static void add_row(IdArray *seats, Seating *seating) {
    uint32_t row = seats->count;
    ARRAY_RESIZE(*seats, row + ROW);
    seats->at[row] = seating->last_row;
    for (uint32_t i = 1; i < ROW; i++) seats->at[row + i] = FREE | (i + 1 < ROW ? row + i + 1 : 0);
    *seating = (Seating){.free_seat = row + 1, .last_row = row};
}

uint32_t seats_take(IdArray *seats, Seating *seating, uint32_t instance) {
    if (RARELY(!seating->free_seat)) add_row(seats, seating);
    uint32_t seat = seating->free_seat;
    seating->free_seat = seats->at[seat] & ~FREE;
    seats->at[seat] = instance;
    return seat;
}

void seats_give_up(IdArray *seats, Seating *seating, uint32_t seat) {
    seats->at[seat] = FREE | seating->free_seat;
    seating->free_seat = seat;
}

void seats_list(const IdArray *seats, Seating seating, IdArray *instances) {
    instances->count = 0;
    for (uint32_t row = seating.last_row; row; row = seats->at[row])
        for (uint32_t seat = row + 1; seat < row + ROW; seat++)
            if (!(seats->at[seat] & FREE)) ARRAY_PUSH(*instances, seats->at[seat]);
}
