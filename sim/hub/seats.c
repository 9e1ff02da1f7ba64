#include "hub/seats.h"

#include "base/bits.h"
#include "base/hints.h"

enum { ROW = 32 };

void seats_init(Seats *seats, ArraySet *owner) {
    ARRAY_ENROL(owner, seats->instances, ROW);
    ARRAY_ENROL(owner, seats->rows, 1);
}

APART static void open_another_row(Seats *seats, Seating *seating) {
    seats->rows.at[seating->open_row].free = 0;
    if (!seating->first_spare) {
        ARRAY_PUSH(seats->rows, (SeatRow){.free = UINT32_MAX, .earlier = seating->last_row});
        ARRAY_RESIZE(seats->instances, seats->rows.count * ROW);
        seating->first_spare = seating->last_row = seats->rows.count - 1;
    }
    const SeatRow *row = &seats->rows.at[seating->first_spare];
    *seating = (Seating){seating->first_spare, row->free, seating->last_row, row->next_spare};
}

uint32_t seats_take(Seats *seats, Seating *seating, uint32_t instance) {
    if (RARELY(!seating->free)) open_another_row(seats, seating);
    uint32_t seat = seating->open_row * ROW + bits_lowest(seating->free);
    seating->free &= seating->free - 1;
    seats->instances.at[seat] = instance;
    return seat;
}

APART static void free_in_closed_row(Seats *seats, Seating *seating, uint32_t seat) {
    SeatRow *row = &seats->rows.at[seat / ROW];
    if (!row->free) {
        row->next_spare = seating->first_spare;
        seating->first_spare = seat / ROW;
    }
    row->free |= 1U << seat % ROW;
}

void seats_give_up(Seats *seats, Seating *seating, uint32_t seat) {
    if (RARELY(seat / ROW != seating->open_row)) free_in_closed_row(seats, seating, seat);
    else seating->free |= 1U << seat % ROW;
}

void seats_list(const Seats *seats, const Seating *seating, IdArray *instances) {
    instances->count = 0;
    for (uint32_t row = seating->last_row; row; row = seats->rows.at[row].earlier) {
        uint32_t taken = ~(row == seating->open_row ? seating->free : seats->rows.at[row].free);
        for (; taken; taken &= taken - 1)
            ARRAY_PUSH(*instances, seats->instances.at[row * ROW + bits_lowest(taken)]);
    }
}
