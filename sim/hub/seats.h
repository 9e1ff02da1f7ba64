/* Which instances are assigned to an engine. Each has a seat there, so that neither coming nor going needs a
 * search. */
#pragma once

#include "base/array.h"

/* One engine's seats, in an array that all engines share. Zero is no seats. */
typedef struct {
    uint32_t free_seat;
    uint32_t last_row;
} Seating;

void seats_init(IdArray *seats, ArraySet *owner);

/* Gives the seat. */
uint32_t seats_take(IdArray *seats, Seating *seating, uint32_t instance);
void seats_give_up(IdArray *seats, Seating *seating, uint32_t seat);

/* Replaces `instances` with those seated, in no particular order. */
void seats_list(const IdArray *seats, Seating seating, IdArray *instances);
