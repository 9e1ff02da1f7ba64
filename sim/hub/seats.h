/* Which instances are assigned to an engine. Each has a seat there, so neither coming nor going needs a
 * search.
 *
 * Seats come in rows of 32. An engine carries the free seats of its open row with it, so within the default
 * capacity an instance leaves without touching the rows at all. */
#pragma once

#include "base/array.h"

typedef struct {
    uint32_t free;       /* one bit a seat; stale while the row is open */
    uint32_t earlier;    /* of the same engine; row 0 ends every chain */
    uint32_t next_spare; /* among the engine's other rows that have a free seat */
} SeatRow;

typedef struct {
    IdArray instances; /* by seat */
    ARRAY(SeatRow) rows;
} Seats;

/* One engine's seats. Zero is none. */
typedef struct {
    uint32_t open_row, free;
    uint32_t last_row, first_spare;
} Seating;

void seats_init(Seats *seats, ArraySet *owner);

/* Gives the seat. */
uint32_t seats_take(Seats *seats, Seating *seating, uint32_t instance);
void seats_give_up(Seats *seats, Seating *seating, uint32_t seat);

/* Replaces `instances` with those seated, in no particular order. */
void seats_list(const Seats *seats, const Seating *seating, IdArray *instances);
