// What objects have booked for a time. An appointment costs a tick nothing until it is due. Zeroed, an agenda
// is empty. Waits and timers each start with a cy_appointment, and own its memory.
#ifndef CY_RUNTIME_AGENDA_H
#define CY_RUNTIME_AGENDA_H

#include "base/table.h"
#include "types/value.h"

// Sums of frame times fall just short of the round numbers that people wait for, or just past them.
#define CY_TIME_TOLERANCE 1e-6

typedef enum cy_appointment_state {
    CY_APPOINTMENT_HELD, // It has no time
    CY_APPOINTMENT_PENDING,
    CY_APPOINTMENT_DUE,
} cy_appointment_state;

typedef struct cy_appointment {
    cy_object object;
    cy_key key; // Unique in its agenda
    double time;
    uint64_t order;                         // In which they were given their times
    struct cy_appointment *previous, *next; // Of the same object
    uint32_t position;                      // In its queue
    cy_appointment_state state;
} cy_appointment;

// A binary heap, lowest rank first, and then lowest order.
typedef CY_LIST(struct cy_queued_appointment) cy_appointment_queue;

typedef struct cy_agenda {
    cy_appointment_queue pending; // Ranked by time
    cy_appointment_queue due;     // Ranked by order
    cy_table by_key;
    cy_table by_object; // The first in the chain of an object's appointments
    cy_table by_handle; // A timer's handle or a wait's ticket. Their owners put them in and take them out.
    uint64_t booked;
} cy_agenda;

// It has its object and key, and starts held. Out of memory, returns false and changes nothing. Nothing else
// here allocates.
bool cy_agenda_add(cy_heap *heap, cy_agenda *agenda, cy_appointment *appointment);
void cy_agenda_remove(cy_heap *heap, cy_agenda *agenda, cy_appointment *appointment);
// Makes it pending, and the last in order.
void cy_agenda_book(cy_agenda *agenda, cy_appointment *appointment, double time);
void cy_agenda_hold(cy_agenda *agenda, cy_appointment *appointment);
// Makes due each one that is pending until `time` or earlier.
void cy_agenda_mark_due(cy_agenda *agenda, double time);

// NULL if the queue is empty.
cy_appointment *cy_agenda_first(const cy_appointment_queue *queue);

// Ends each appointment with `release`, which must not use the agenda.
void cy_agenda_free(cy_heap *heap, cy_agenda *agenda, void (*release)(cy_heap *heap, void *appointment));

#endif
