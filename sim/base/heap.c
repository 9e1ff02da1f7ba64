#include "base/heap.h"

static uint32_t meld(HeapNode *nodes, uint32_t a, uint32_t b) {
    if (a == HEAP_EMPTY) return b;
    if (b == HEAP_EMPTY) return a;
    uint32_t top = nodes[b].key < nodes[a].key ? b : a, under = a ^ b ^ top;
    nodes[under].previous = top;
    nodes[under].next = nodes[top].child;
    if (nodes[top].child != HEAP_EMPTY) nodes[nodes[top].child].previous = under;
    nodes[top].child = under;
    return top;
}

/* Melds in pairs from the left, and then the pairs from the right, which keeps later removals cheap. */
static uint32_t meld_children(HeapNode *nodes, uint32_t parent) {
    uint32_t pairs = HEAP_EMPTY;
    for (uint32_t first = nodes[parent].child; first != HEAP_EMPTY;) {
        uint32_t second = nodes[first].next;
        uint32_t rest = second == HEAP_EMPTY ? HEAP_EMPTY : nodes[second].next;
        uint32_t pair = meld(nodes, first, second);
        nodes[pair].next = pairs;
        pairs = pair;
        first = rest;
    }
    uint32_t top = HEAP_EMPTY;
    while (pairs != HEAP_EMPTY) {
        uint32_t rest = nodes[pairs].next;
        top = meld(nodes, top, pairs);
        pairs = rest;
    }
    return top;
}

uint32_t heap_insert(HeapNode *nodes, uint32_t top, uint32_t id) {
    nodes[id].child = HEAP_EMPTY;
    return meld(nodes, top, id);
}

uint32_t heap_remove(HeapNode *nodes, uint32_t top, uint32_t id) {
    if (id == top) return meld_children(nodes, id);
    uint32_t previous = nodes[id].previous, next = nodes[id].next;
    if (nodes[previous].child == id) nodes[previous].child = next;
    else nodes[previous].next = next;
    if (next != HEAP_EMPTY) nodes[next].previous = previous;
    return meld(nodes, top, meld_children(nodes, id));
}
