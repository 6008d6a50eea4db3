#include "runtime/tickets.h"

// A ticket has its object's slot in the low half, and a serial number that is never 0 in the high half.
cy_ticket cy_ticket_issue(cy_world *world, cy_wait *wait, cy_key function) {
    world->tickets_issued = world->tickets_issued % UINT32_MAX + 1;
    cy_ticket ticket = (cy_ticket)world->tickets_issued << 32 | (uint32_t)wait->waiter.object;
    cy_ticket_attach(&world->waits, wait, ticket, function);
    return ticket;
}

void cy_ticket_attach(cy_waits *waits, cy_wait *wait, cy_ticket ticket, cy_key function) {
    cy_agenda_hold(waits, &wait->appointment);
    wait->ticket = ticket;
    wait->function = function;
}

cy_wait *cy_ticket_find(const cy_world *world, cy_ticket ticket) {
    uint32_t slot = (uint32_t)ticket;
    const cy_instance *self =
        ticket && slot < world->objects.slots.count ? world->objects.slots.items[slot].instance : NULL;
    cy_appointment *at = self ? cy_table_get(&world->waits.by_object, self->handle) : NULL;
    while (at && ((cy_wait *)at)->ticket != ticket)
        at = at->next;
    return (cy_wait *)at;
}

void cy_ticket_redeem(cy_world *world, cy_wait *wait) {
    wait->ticket = wait->function = 0;
    cy_agenda_book(&world->waits, &wait->appointment, world->time);
}
