#include "runtime/timers.h"

#include "runtime/delegates.h"

#include <math.h>

static void release(cy_heap *heap, void *timer) {
    cy_free(heap, timer, sizeof(cy_timer));
}

cy_timer *cy_timers_of_delegate(const cy_timers *timers, cy_delegate delegate) {
    return cy_table_get(&timers->agenda.by_key, cy_delegate_key(delegate));
}

cy_timer *cy_timers_of_handle(const cy_timers *timers, cy_timer_handle handle) {
    return cy_table_get(&timers->agenda.by_handle, handle.number);
}

void cy_timer_clear(cy_heap *heap, cy_timers *timers, cy_timer *timer) {
    if (!timer)
        return;
    cy_table_remove(&timers->agenda.by_handle, timer->handle.number);
    cy_agenda_remove(heap, &timers->agenda, &timer->appointment);
    release(heap, timer);
}

cy_timer_handle cy_timers_set(cy_heap *heap, cy_timers *timers, cy_delegate delegate, cy_timer_plan plan,
                              double now) {
    cy_timer_clear(heap, timers, cy_timers_of_delegate(timers, delegate));
    cy_timer *timer = cy_alloc(heap, sizeof *timer);
    if (!timer)
        return (cy_timer_handle){0};
    *timer = (cy_timer){.appointment = {.object = delegate.object, .key = cy_delegate_key(delegate)},
                        .function = delegate.function,
                        .handle = {++timers->last_handle},
                        .plan = plan};
    if (!cy_table_put(heap, &timers->agenda.by_handle, timer->handle.number, timer) ||
        !cy_agenda_add(heap, &timers->agenda, &timer->appointment)) {
        cy_table_remove(&timers->agenda.by_handle, timer->handle.number);
        release(heap, timer);
        return (cy_timer_handle){0};
    }
    cy_agenda_book(&timers->agenda, &timer->appointment, now + plan.first_delay);
    return timer->handle;
}

void cy_timer_redirect(cy_heap *heap, cy_timers *timers, cy_timer *timer, cy_key function) {
    cy_delegate delegate = {timer->appointment.object, function};
    const cy_timer *other = cy_timers_of_delegate(timers, delegate);
    if (other) {
        cy_timer_clear(heap, timers, other == timer ? NULL : timer);
        return;
    }
    // The table does not grow, since one entry leaves it first.
    cy_table_remove(&timers->agenda.by_key, timer->appointment.key);
    timer->function = function;
    timer->appointment.key = cy_delegate_key(delegate);
    cy_table_put(heap, &timers->agenda.by_key, timer->appointment.key, timer);
}

bool cy_timer_is_paused(const cy_timer *timer) {
    return timer && timer->appointment.state == CY_APPOINTMENT_HELD;
}

double cy_timer_remaining(const cy_timer *timer, double now) {
    if (!timer)
        return -1;
    return cy_timer_is_paused(timer) ? timer->remaining : fmax(timer->appointment.time - now, 0);
}

double cy_timer_elapsed(const cy_timer *timer, double now) {
    return timer ? timer->plan.period - cy_timer_remaining(timer, now) : -1;
}

void cy_timer_pause(cy_timers *timers, cy_timer *timer, double now) {
    if (!timer)
        return;
    timer->remaining = cy_timer_remaining(timer, now);
    cy_agenda_hold(&timers->agenda, &timer->appointment);
}

void cy_timer_unpause(cy_timers *timers, cy_timer *timer, double now) {
    if (cy_timer_is_paused(timer))
        cy_agenda_book(&timers->agenda, &timer->appointment, now + timer->remaining);
}

static double lateness(const cy_appointment *appointment, double now) {
    return now - CY_TIME_TOLERANCE - appointment->time;
}

cy_timer *cy_timers_first_due(const cy_timers *timers, double now) {
    cy_appointment *first = cy_agenda_first(&timers->agenda.pending);
    return first && lateness(first, now) > 0 ? (cy_timer *)first : NULL;
}

bool cy_timer_advance(cy_heap *heap, cy_timers *timers, cy_timer *timer, double now, int64_t limit) {
    cy_timer_plan plan = timer->plan;
    double time = timer->appointment.time;
    double firings = plan.is_looping ? ceil(lateness(&timer->appointment, now) / plan.period) : 0;
    double next = time + plan.period;
    if (plan.is_once_a_tick)
        next = fmax(time + firings * plan.period, now - CY_TIME_TOLERANCE);
    bool runs_away = plan.is_looping && (next <= time || (!plan.is_once_a_tick && firings > (double)limit));
    if (plan.is_looping && !runs_away)
        cy_agenda_book(&timers->agenda, &timer->appointment, next);
    else
        cy_timer_clear(heap, timers, timer);
    return !runs_away;
}

void cy_timers_cancel(cy_heap *heap, cy_timers *timers, cy_object object) {
    for (cy_timer *timer; (timer = cy_table_get(&timers->agenda.by_object, object));)
        cy_timer_clear(heap, timers, timer);
}

void cy_timers_free(cy_heap *heap, cy_timers *timers) {
    cy_agenda_free(heap, &timers->agenda, release);
}
