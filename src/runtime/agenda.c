#include "runtime/agenda.h"

typedef struct cy_queued_appointment {
    double rank;
    uint64_t order; // The appointment's own. Ties are common, and fetching it would miss the cache.
    cy_appointment *appointment;
} queued;

// Which of two children comes first cannot be predicted, so this has no branch.
static bool precedes(queued a, queued b) {
    return (a.rank < b.rank) | ((a.rank == b.rank) & (a.order < b.order));
}

static void place(cy_appointment_queue *queue, uint32_t position, queued entry) {
    queue->items[position] = entry;
    entry.appointment->position = position;
}

// Fills the hole at `position` with `entry`, which mostly belongs near the leaves. So the hole sinks all the
// way, and then rises as far as it must.
static void settle(cy_appointment_queue *queue, uint32_t position, queued entry) {
    const queued *items = queue->items;
    for (uint32_t count = queue->count; position < count / 2;) {
        uint32_t child = 2 * position + 1;
        if (child + 1 < count)
            child += precedes(items[child + 1], items[child]);
        place(queue, position, items[child]);
        position = child;
    }
    while (position > 0 && precedes(entry, items[(position - 1) / 2])) {
        place(queue, position, items[(position - 1) / 2]);
        position = (position - 1) / 2;
    }
    place(queue, position, entry);
}

static cy_appointment_queue *queue_of(cy_agenda *agenda, const cy_appointment *appointment) {
    return appointment->state == CY_APPOINTMENT_DUE ? &agenda->due : &agenda->pending;
}

static void enqueue(cy_agenda *agenda, cy_appointment *appointment, cy_appointment_state state, double rank) {
    appointment->state = state;
    cy_appointment_queue *queue = queue_of(agenda, appointment);
    settle(queue, queue->count++, (queued){rank, appointment->order, appointment});
}

void cy_agenda_hold(cy_agenda *agenda, cy_appointment *appointment) {
    cy_appointment_queue *queue = queue_of(agenda, appointment);
    if (appointment->state != CY_APPOINTMENT_HELD && appointment->position != --queue->count)
        settle(queue, appointment->position, queue->items[queue->count]);
    appointment->state = CY_APPOINTMENT_HELD;
}

// Each queue has room for every appointment, so a tick never allocates.
bool cy_agenda_add(cy_heap *heap, cy_agenda *agenda, cy_appointment *appointment) {
    size_t count = (size_t)agenda->by_key.count + 1;
    if (!CY_RESERVE(heap, agenda->pending, count) || !CY_RESERVE(heap, agenda->due, count))
        return false;
    appointment->next = cy_table_get(&agenda->by_object, appointment->object);
    if (!cy_table_put(heap, &agenda->by_key, appointment->key, appointment) ||
        !cy_table_put(heap, &agenda->by_object, appointment->object, appointment)) {
        cy_table_remove(&agenda->by_key, appointment->key);
        return false;
    }
    if (appointment->next)
        appointment->next->previous = appointment;
    return true;
}

void cy_agenda_remove(cy_heap *heap, cy_agenda *agenda, cy_appointment *appointment) {
    cy_agenda_hold(agenda, appointment);
    cy_table_remove(&agenda->by_key, appointment->key);
    if (appointment->next)
        appointment->next->previous = appointment->previous;
    if (appointment->previous)
        appointment->previous->next = appointment->next;
    else if (appointment->next)
        cy_table_put(heap, &agenda->by_object, appointment->object, appointment->next);
    else
        cy_table_remove(&agenda->by_object, appointment->object);
}

void cy_agenda_book(cy_agenda *agenda, cy_appointment *appointment, double time) {
    cy_agenda_hold(agenda, appointment);
    appointment->time = time;
    appointment->order = agenda->booked++;
    enqueue(agenda, appointment, CY_APPOINTMENT_PENDING, time);
}

void cy_agenda_mark_due(cy_agenda *agenda, double time) {
    while (agenda->pending.count && agenda->pending.items[0].rank <= time) {
        cy_appointment *appointment = agenda->pending.items[0].appointment;
        cy_agenda_hold(agenda, appointment);
        enqueue(agenda, appointment, CY_APPOINTMENT_DUE, (double)appointment->order);
    }
}

cy_appointment *cy_agenda_first(const cy_appointment_queue *queue) {
    return queue->count ? queue->items[0].appointment : NULL;
}

void cy_agenda_free(cy_heap *heap, cy_agenda *agenda, void (*release)(cy_heap *heap, void *appointment)) {
    for (uint32_t i = 0; i < agenda->by_key.capacity; i++)
        if (agenda->by_key.entries[i].value)
            release(heap, agenda->by_key.entries[i].value);
    CY_LIST_FREE(heap, agenda->pending);
    CY_LIST_FREE(heap, agenda->due);
    cy_table_free(heap, &agenda->by_key);
    cy_table_free(heap, &agenda->by_object);
    cy_table_free(heap, &agenda->by_handle);
}
