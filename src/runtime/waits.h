// Nodes that are waiting for a time. They cost a tick nothing until they are due. Zeroed, there are none.
#ifndef CY_RUNTIME_WAITS_H
#define CY_RUNTIME_WAITS_H

#include "runtime/agenda.h"

// One node of one object. It points at no code, so it outlives any one compile.
typedef struct cy_waiter {
    cy_object object;
    const cy_class *cls; // Whose graph has the node
    cy_key resume_key;
    // Of a Wait: the resume points of the Sequence outputs and loop passes that wait with it, last one first
    CY_LIST(cy_key) pending;
} cy_waiter;

typedef struct cy_wait {
    cy_appointment appointment;
    cy_waiter waiter;
    cy_ticket ticket; // 0 unless it is held for the host: see tickets.h
    cy_key function;
} cy_wait;

typedef cy_agenda cy_waits;

// If the waiter is already waiting, `restart` says whether this replaces that wait or is ignored.
// Out of memory, returns false and changes nothing. It takes `pending` in any case.
bool cy_waits_start(cy_heap *heap, cy_waits *waits, cy_waiter waiter, double due_time, bool restart);
// NULL if it is not waiting.
cy_wait *cy_waits_find(const cy_waits *waits, const cy_waiter *waiter);
// Its ticket, if it has one, no longer finds it.
void cy_wait_drop_ticket(cy_waits *waits, cy_wait *wait);
void cy_wait_end(cy_heap *heap, cy_waits *waits, cy_wait *wait);
void cy_waits_cancel(cy_heap *heap, cy_waits *waits, cy_object object);

// Picks the waits that cy_waits_take_due will give. One started or restarted afterwards is not among them.
void cy_waits_mark_due(cy_waits *waits, double now);
// Ends the earliest started of those, and hands over its `pending`. False when none is left.
bool cy_waits_take_due(cy_heap *heap, cy_waits *waits, cy_waiter *waiter);

static inline uint32_t cy_waits_count(const cy_waits *waits) {
    return waits->by_key.count;
}

void cy_waits_free(cy_heap *heap, cy_waits *waits);

#endif
