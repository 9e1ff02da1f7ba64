/* Pairing heaps of ids, lowest key first. Any number of heaps share one array of nodes, indexed by id; a heap
 * is just the id at its top, or HEAP_EMPTY. */
#pragma once

#include <stdint.h>

#define HEAP_EMPTY UINT32_MAX

typedef struct {
    uint64_t key;
    uint32_t child, next;
    uint32_t previous; /* its parent, if it is a first child */
} HeapNode;

/* Each gives the heap's new top. Set a node's key before inserting it. */
uint32_t heap_insert(HeapNode *nodes, uint32_t top, uint32_t id);
uint32_t heap_remove(HeapNode *nodes, uint32_t top, uint32_t id);
