#include "runtime/waits.h"

static void release(cy_heap *heap, void *appointment) {
    cy_wait *wait = appointment;
    CY_LIST_FREE(heap, wait->waiter.pending);
    cy_free(heap, wait, sizeof *wait);
}

static cy_wait *add(cy_heap *heap, cy_waits *waits, cy_object object, cy_key key) {
    cy_wait *wait = cy_alloc(heap, sizeof *wait);
    if (!wait)
        return NULL;
    *wait = (cy_wait){.appointment = {.object = object, .key = key}};
    if (cy_agenda_add(heap, waits, &wait->appointment))
        return wait;
    release(heap, wait);
    return NULL;
}

static cy_key key_of(const cy_waiter *waiter) {
    return cy_key_join(cy_key_join(waiter->resume_key, cy_key_of_pointer(waiter->cls)), waiter->object);
}

cy_wait *cy_waits_find(const cy_waits *waits, const cy_waiter *waiter) {
    return cy_table_get(&waits->by_key, key_of(waiter));
}

void cy_wait_drop_ticket(cy_waits *waits, cy_wait *wait) {
    if (wait->ticket)
        cy_table_remove(&waits->by_handle, wait->ticket);
    wait->ticket = wait->function = 0;
}

bool cy_waits_start(cy_heap *heap, cy_waits *waits, cy_waiter waiter, double due_time, bool restart) {
    cy_key key = key_of(&waiter);
    cy_wait *wait = cy_table_get(&waits->by_key, key);
    bool is_ignored = wait && !restart;
    wait = wait ? wait : add(heap, waits, waiter.object, key);
    if (!wait || is_ignored) {
        CY_LIST_FREE(heap, waiter.pending);
        return is_ignored;
    }
    CY_LIST_FREE(heap, wait->waiter.pending);
    wait->waiter = waiter;
    cy_wait_drop_ticket(waits, wait);
    cy_agenda_book(waits, &wait->appointment, due_time);
    return true;
}

void cy_wait_end(cy_heap *heap, cy_waits *waits, cy_wait *wait) {
    cy_wait_drop_ticket(waits, wait);
    cy_agenda_remove(heap, waits, &wait->appointment);
    release(heap, wait);
}

void cy_waits_cancel(cy_heap *heap, cy_waits *waits, cy_object object) {
    for (cy_wait *wait; (wait = cy_table_get(&waits->by_object, object));)
        cy_wait_end(heap, waits, wait);
}

void cy_waits_mark_due(cy_waits *waits, double now) {
    cy_agenda_mark_due(waits, now + CY_TIME_TOLERANCE);
}

bool cy_waits_take_due(cy_heap *heap, cy_waits *waits, cy_waiter *waiter) {
    cy_wait *wait = (cy_wait *)cy_agenda_first(&waits->due);
    if (!wait)
        return false;
    *waiter = wait->waiter;
    cy_agenda_remove(heap, waits, &wait->appointment);
    cy_free(heap, wait, sizeof *wait);
    return true;
}

void cy_waits_free(cy_heap *heap, cy_waits *waits) {
    cy_agenda_free(heap, waits, release);
}
