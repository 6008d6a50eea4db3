#include "runtime/tickets.h"

// A ticket has its object's slot in the low half, and a serial number that is never 0 in the high half.
cy_ticket cy_ticket_issue(cy_world *world, cy_wait *wait, cy_key function) {
    world->tickets_issued = world->tickets_issued % UINT32_MAX + 1;
    cy_ticket ticket = (cy_ticket)world->tickets_issued << 32 | (uint32_t)wait->waiter.object;
    return cy_ticket_attach(world, wait, ticket, function) ? ticket : 0;
}

bool cy_ticket_attach(cy_world *world, cy_wait *wait, cy_ticket ticket, cy_key function) {
    if (!cy_table_put(&world->heap, &world->waits.by_handle, ticket, wait))
        return false;
    cy_agenda_hold(&world->waits, &wait->appointment);
    wait->ticket = ticket;
    wait->function = function;
    return true;
}

cy_wait *cy_ticket_find(const cy_world *world, cy_ticket ticket) {
    return cy_table_get(&world->waits.by_handle, ticket);
}

void cy_ticket_redeem(cy_world *world, cy_wait *wait) {
    cy_wait_drop_ticket(&world->waits, wait);
    cy_agenda_book(&world->waits, &wait->appointment, world->time);
}
