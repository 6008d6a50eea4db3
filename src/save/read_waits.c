// Reading what objects are waiting for. Booking each in turn gives them their old order.
#include "runtime/tickets.h"
#include "save/reader.h"

#include <math.h>

// The fewest bytes that each takes.
enum { WAIT_SIZE = 36, TIMER_SIZE = 39 };

static void attach_ticket(cy_save_reader *reader, cy_wait *wait, cy_ticket ticket, cy_key function) {
    bool fits = ticket >> 32 && (uint32_t)ticket == (uint32_t)wait->waiter.object &&
                !cy_ticket_find(reader->world, ticket);
    if (cy_save_expect(reader, fits, "a ticket is another node's"))
        cy_ticket_attach(reader->world, wait, ticket, function);
}

static void read_wait(cy_save_reader *reader) {
    cy_world *world = reader->world;
    const cy_instance *self = cy_save_get_object(reader);
    uint32_t number = cy_save_get_entry(reader, reader->class_count);
    if (!self || !number)
        return;
    cy_waiter waiter = {self->handle, reader->classes[number - 1].cls, cy_save_get(reader, 8)};
    cy_ticket ticket = cy_save_get(reader, 8);
    cy_key function = ticket ? cy_save_get(reader, 8) : 0;
    double time = ticket ? 0 : cy_save_get_double(reader);
    cy_save_expect(reader, !isnan(time), "a wait has no time");
    for (uint32_t count = cy_save_get_count(reader, sizeof(cy_key)); count; count--)
        (void)CY_PUSH(&world->heap, waiter.pending, cy_save_get(reader, 8));
    uint32_t before = cy_waits_count(&world->waits);
    cy_waits_start(&world->heap, &world->waits, waiter, time, false);
    if (cy_save_expect(reader, cy_waits_count(&world->waits) > before, "a node is waiting twice") && ticket)
        attach_ticket(reader, cy_waits_find(&world->waits, &waiter), ticket, function);
}

static void read_timer(cy_save_reader *reader, uint64_t last_handle) {
    cy_timers *timers = &reader->world->timers;
    const cy_instance *self = cy_save_get_object(reader);
    if (!self)
        return;
    cy_delegate delegate = {self->handle, cy_save_get(reader, 8)};
    cy_timer_handle handle = {cy_save_get(reader, 8)};
    cy_timer_plan plan = {cy_save_get_double(reader)};
    plan.is_looping = cy_save_get_bool(reader);
    plan.is_once_a_tick = cy_save_get_bool(reader);
    bool is_paused = cy_save_get_bool(reader);
    double time = cy_save_get_double(reader);
    // One that is not a number would never be due, and would hold up all the others.
    if (!cy_save_expect(reader, plan.period >= 0 && time >= 0, "a timer has no time") ||
        !cy_save_expect(reader, handle.number && handle.number <= last_handle,
                        "a timer's handle was never given out") ||
        !cy_save_expect(reader,
                        !cy_timers_of_handle(timers, handle) && !cy_timers_of_delegate(timers, delegate),
                        "a timer is listed twice"))
        return;
    timers->last_handle = handle.number - 1; // So that it gets its own again
    cy_timer *timer =
        cy_timers_of_handle(timers, cy_timers_set(&reader->world->heap, timers, delegate, plan, time));
    if (is_paused && timer) {
        cy_timer_pause(timers, timer, 0);
        timer->remaining = time;
    }
}

bool cy_save_read_waits(cy_save_reader *reader) {
    reader->world->tickets_issued = (uint32_t)cy_save_get(reader, 4);
    for (uint32_t count = cy_save_get_count(reader, WAIT_SIZE); count; count--)
        read_wait(reader);
    uint64_t last_handle = cy_save_get(reader, 8);
    cy_save_expect(reader, last_handle <= INT64_MAX, "more timers have been set than could be");
    for (uint32_t count = cy_save_get_count(reader, TIMER_SIZE); count; count--)
        read_timer(reader, last_handle);
    reader->world->timers.last_handle = last_handle;
    return cy_save_is_sound(reader);
}
