// Timers, which can be named in three ways: by object and function name, by delegate, and by handle.
#include "library/declare.h"

#ifndef LISTING
#include "runtime/delegates.h"
#include "runtime/faults.h"

#define TYPE_TimerHandle COPY, cy_timer_handle,
#define TIMERS (&call->world->timers)
#define NOW (call->world->time)

static cy_delegate delegate_named(const cy_call *call, cy_object object, const cy_string *name) {
    const cy_instance *instance = cy_objects_find(&call->world->objects, object);
    const cy_function *function =
        instance ? cy_class_find_function(instance->cls, NULL, cy_string_chars(name)) : NULL;
    return function ? (cy_delegate){object, function->key} : (cy_delegate){0};
}

// `name` is NULL for a delegate that was given outright.
static bool can_be_timed(const cy_call *call, cy_delegate delegate, const char *name) {
    const cy_instance *instance = cy_objects_find(&call->world->objects, delegate.object);
    const cy_function *function = instance ? cy_class_function_of(instance->cls, delegate.function) : NULL;
    if (function && function->parameter_count == 0)
        return true;
    if (function)
        cy_fault(call->world, call->site, "signature-mismatch",
                 "%s has parameters, so a timer cannot call it", function->name);
    else if (name)
        cy_fault(call->world, call->site, "unknown-function",
                 "the timer's object is None, or has no function called \"%s\"", name);
    else
        cy_fault(call->world, call->site, "unknown-function", "the timer's event is bound to no live object");
    return false;
}

static cy_timer_handle set(const cy_call *call, cy_delegate delegate, const char *name, cy_timer_plan plan) {
    if (!can_be_timed(call, delegate, name))
        return (cy_timer_handle){0};
    return cy_timers_set(&call->world->heap, TIMERS, delegate, plan, NOW);
}

// `plan.first_delay` comes in as what is added to the period.
static cy_timer_handle set_or_clear(const cy_call *call, cy_delegate delegate, const char *name,
                                    cy_timer_plan plan, double variance) {
    if (!(plan.period > 0)) {
        cy_timer_clear(&call->world->heap, TIMERS, cy_timers_of_delegate(TIMERS, delegate));
        return (cy_timer_handle){0};
    }
    double spread = variance != 0 ? (double)(cy_world_random(call->world) >> 11) * 0x1p-52 - 1 : 0;
    double first = plan.period + plan.first_delay + spread * variance;
    plan.first_delay = first >= 0 ? first : plan.period;
    return set(call, delegate, name, plan);
}

static bool is_active(const cy_timer *timer) {
    return timer && !cy_timer_is_paused(timer);
}

#define NAME_INPUTS Object Object DEFAULT(self), string FunctionName
#define PLAN_INPUTS \
    float Time, bool bLooping, bool bMaxOncePerFrame, float InitialStartDelay, float InitialStartDelayVariance
#define PLAN ((cy_timer_plan){Time, InitialStartDelay, bLooping, bMaxOncePerFrame})
#define NAMED delegate_named(call, Object, FunctionName)

// The rows that work on a timer, for one way of naming it.
// clang-format off
#define TIMER_ROWS(way, inputs, timer)                                                                      \
    FUNCTION(ACTION, K2_ClearTimer##way, inputs, (), "Removes the timer.",                                  \
             { cy_timer_clear(heap, TIMERS, timer); })                                                      \
    FUNCTION(ACTION, K2_PauseTimer##way, inputs, (), "Stops the timer's countdown where it is.",            \
             { cy_timer_pause(TIMERS, timer, NOW); })                                                       \
    FUNCTION(ACTION | TIMED, K2_UnPauseTimer##way, inputs, (), "Lets a paused timer go on.",                \
             { cy_timer_unpause(TIMERS, timer, NOW); })                                                     \
    FUNCTION(QUERY, K2_TimerExists##way, inputs, (bool ReturnValue), "Whether it is running or paused.",    \
             { *ReturnValue = (timer) != NULL; })                                                           \
    FUNCTION(QUERY, K2_IsTimerActive##way, inputs, (bool ReturnValue), "Whether it is running.",            \
             { *ReturnValue = is_active(timer); })                                                          \
    FUNCTION(QUERY, K2_IsTimerPaused##way, inputs, (bool ReturnValue), "Whether it is paused.",             \
             { *ReturnValue = cy_timer_is_paused(timer); })                                                 \
    FUNCTION(QUERY, K2_GetTimerElapsedTime##way, inputs, (float ReturnValue),                               \
             "The seconds since its countdown began, or -1 if there is no such timer.",                     \
             { *ReturnValue = (float)cy_timer_elapsed(timer, NOW); })                                       \
    FUNCTION(QUERY, K2_GetTimerRemainingTime##way, inputs, (float ReturnValue),                             \
             "The seconds until it fires, or -1 if there is no such timer.",                                \
             { *ReturnValue = (float)cy_timer_remaining(timer, NOW); })
// clang-format on
#endif

FUNCTION(ACTION | FAULTS | TIMED, K2_SetTimer, (NAME_INPUTS, PLAN_INPUTS), (TimerHandle ReturnValue),
         "Calls the function after Time seconds, in place of any timer that it has. 0 or less only clears.", {
             *ReturnValue =
                 set_or_clear(call, NAMED, cy_string_chars(FunctionName), PLAN, InitialStartDelayVariance);
         })
FUNCTION(ACTION | FAULTS | TIMED, K2_SetTimerDelegate, (delegate Delegate, PLAN_INPUTS),
         (TimerHandle ReturnValue),
         "Calls the event after Time seconds, in place of any timer that it has. 0 or less only clears.",
         { *ReturnValue = set_or_clear(call, Delegate, NULL, PLAN, InitialStartDelayVariance); })
FUNCTION(ACTION | FAULTS | TIMED, K2_SetTimerForNextTick, (NAME_INPUTS), (TimerHandle ReturnValue),
         "Calls the function in the next tick, in place of any timer that it has.",
         { *ReturnValue = set(call, NAMED, cy_string_chars(FunctionName), (cy_timer_plan){0}); })
FUNCTION(ACTION | FAULTS | TIMED, K2_SetTimerForNextTickDelegate, (delegate Delegate),
         (TimerHandle ReturnValue), "Calls the event in the next tick, in place of any timer that it has.",
         { *ReturnValue = set(call, Delegate, NULL, (cy_timer_plan){0}); })

TIMER_ROWS(, (NAME_INPUTS), cy_timers_of_delegate(TIMERS, NAMED))
TIMER_ROWS(Delegate, (delegate Delegate), cy_timers_of_delegate(TIMERS, Delegate))
TIMER_ROWS(Handle, (TimerHandle Handle), cy_timers_of_handle(TIMERS, Handle))

FUNCTION(ACTION, K2_ClearAndInvalidateTimerHandle, (Ref(TimerHandle) Handle), (),
         "Removes the timer, and empties the handle.", {
             cy_timer_clear(heap, TIMERS, cy_timers_of_handle(TIMERS, *Handle));
             Handle->number = 0;
         })
FUNCTION(ACTION, K2_InvalidateTimerHandle, (Ref(TimerHandle) Handle), (TimerHandle ReturnValue),
         "Empties the handle, and leaves its timer running.", { ReturnValue->number = Handle->number = 0; })
PURE(bool, K2_IsValidTimerHandle, (TimerHandle Handle),
     "Whether the handle has been set and not emptied. Its timer may be gone.", Handle.number != 0)

FUNCTION(QUERY, GetGameTimeInSeconds, (), (double ReturnValue), "The seconds for which the world has ticked.",
         { *ReturnValue = NOW; })

#define TOPIC_FILE "library/timers.c"
#define TOPIC cy_timer_functions, "KismetSystemLibrary", "Timers"
#include "library/table.h"
