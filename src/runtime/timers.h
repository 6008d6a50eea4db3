// Timers. Each calls one function of one object, and that pair is its identity. Zeroed, there are none.
#ifndef CY_RUNTIME_TIMERS_H
#define CY_RUNTIME_TIMERS_H

#include "runtime/agenda.h"

// The struct TimerHandle. 0 is no timer's, and none is given out twice.
typedef struct cy_timer_handle {
    uint64_t number;
} cy_timer_handle;

typedef struct cy_timer_plan {
    double period;
    double first_delay;
    bool is_looping;
    bool is_once_a_tick; // However long the tick
} cy_timer_plan;

typedef struct cy_timer {
    cy_appointment appointment; // Held while it is paused
    cy_key function;
    cy_timer_handle handle;
    cy_timer_plan plan;
    double remaining; // While it is paused
} cy_timer;

typedef struct cy_timers {
    cy_agenda agenda;
    uint64_t last_handle;
} cy_timers;

// Replaces any timer that the delegate has. Out of memory, it then has none, and the handle is 0.
cy_timer_handle cy_timers_set(cy_heap *heap, cy_timers *timers, cy_delegate delegate, cy_timer_plan plan,
                              double now);
// NULL if there is none.
cy_timer *cy_timers_of_delegate(const cy_timers *timers, cy_delegate delegate);
cy_timer *cy_timers_of_handle(const cy_timers *timers, cy_timer_handle handle);

// These take NULL for a timer that does not exist. Its times are -1.
void cy_timer_clear(cy_heap *heap, cy_timers *timers, cy_timer *timer);
void cy_timer_pause(cy_timers *timers, cy_timer *timer, double now);
void cy_timer_unpause(cy_timers *timers, cy_timer *timer, double now);
bool cy_timer_is_paused(const cy_timer *timer);
double cy_timer_remaining(const cy_timer *timer, double now);
double cy_timer_elapsed(const cy_timer *timer, double now);

// Makes it call another of its object's functions, or clears it if that one has a timer. Never fails.
void cy_timer_redirect(cy_heap *heap, cy_timers *timers, cy_timer *timer, cy_key function);

// The earliest timer whose time the clock is past, or NULL.
cy_timer *cy_timers_first_due(const cy_timers *timers, double now);
// Books a due timer's next firing, or else clears it. False if it has been cleared because it would fire
// more than `limit` times before it caught up with the clock.
bool cy_timer_advance(cy_heap *heap, cy_timers *timers, cy_timer *timer, double now, int64_t limit);

void cy_timers_cancel(cy_heap *heap, cy_timers *timers, cy_object object);
void cy_timers_free(cy_heap *heap, cy_timers *timers);

#endif
