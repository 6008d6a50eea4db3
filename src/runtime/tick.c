// Beginning play, and all that one tick of a world runs.
#include "runtime/call.h"
#include "runtime/collect.h"
#include "runtime/delegates.h"
#include "runtime/faults.h"
#include "runtime/machine.h"
#include "runtime/quick_call.h"
#include "runtime/timelines.h"
#include "runtime/world.h"

// The event, if the class gives it a body. A class that is no Actor may have declared it with
// any signature, so this checks that it takes nothing, or at most `max_reals` reals.
static const cy_function *if_fireable(const cy_function *event, uint32_t max_reals) {
    if (!event || !(cy_entry_has_code(&event->entry) || event->native) || event->parameter_count > max_reals)
        return NULL;
    for (uint32_t i = 0; i < event->parameter_count; i++)
        if (event->parameters[i].type->kind != CY_KIND_FLOAT &&
            event->parameters[i].type->kind != CY_KIND_DOUBLE)
            return NULL;
    return event;
}

static const cy_function *find_tick(const cy_class *cls) {
    return if_fireable(cy_class_find_function(cls, NULL, "ReceiveTick"), 1);
}

bool cy_object_lacks_ticks(const cy_instance *instance) {
    return (instance->flags & (CY_INSTANCE_PLAYING | CY_INSTANCE_TICKING)) == CY_INSTANCE_PLAYING &&
           find_tick(instance->cls);
}

bool cy_object_list_for_ticks(cy_world *world, cy_instance *instance) {
    if (!CY_PUSH(&world->heap, world->ticking, instance->handle))
        return false;
    instance->flags |= CY_INSTANCE_TICKING;
    return true;
}

cy_status cy_object_start_ticking(cy_world *world, cy_instance *instance) {
    if (instance->flags & CY_INSTANCE_PLAYING)
        return CY_OK;
    if (!cy_timelines_begin(world, instance) ||
        (find_tick(instance->cls) && !cy_object_list_for_ticks(world, instance))) {
        if (!world->is_running)
            world->status = CY_OK; // Or an earlier call's failure would silence this one
        cy_stop_out_of_memory(world, NULL);
        return world->status;
    }
    instance->flags |= CY_INSTANCE_PLAYING;
    return CY_OK;
}

cy_status cy_object_begin_play(cy_world *world, cy_instance *instance) {
    if (instance->flags & CY_INSTANCE_PLAYING)
        return CY_OK;
    if (cy_object_start_ticking(world, instance) != CY_OK)
        return world->status;
    const cy_function *event =
        if_fireable(cy_class_find_function(instance->cls, NULL, "ReceiveBeginPlay"), 0);
    return event ? cy_invoke(world, instance, event, NULL) : CY_OK;
}

// An interrupt stops one call. If it is still wanted after that, the rest of the tick is left undone.
static bool is_cut_short(cy_world *world) {
    if (CY_UNLIKELY(world->was_interrupted))
        world->was_interrupted =
            world->machine->is_tick_abandoned || world->config.interrupt(world->config.user);
    return world->was_interrupted;
}

static cy_status resume_due_nodes(cy_world *world) {
    cy_status status = CY_OK;
    cy_waits_mark_due(&world->waits, world->time);
    for (cy_waiter waiter; !is_cut_short(world) && cy_waits_take_due(&world->heap, &world->waits, &waiter);) {
        status = cy_first_failure(status, cy_resume(world, &waiter));
        CY_LIST_FREE(&world->heap, waiter.pending);
    }
    return status;
}

static cy_status stop_runaway_timer(cy_world *world) {
    world->status = CY_OK;
    cy_stop(world, NULL, "loop-limit",
            "a looping timer has been cleared, since it would fire more than %lld times in one tick",
            (long long)world->config.max_loops);
    return world->status;
}

static cy_status fire_due_timers(cy_world *world) {
    cy_status status = CY_OK;
    for (cy_timer *timer;
         !is_cut_short(world) && (timer = cy_timers_first_due(&world->timers, world->time));) {
        cy_delegate delegate = {timer->appointment.object, timer->function};
        bool fires =
            cy_timer_advance(&world->heap, &world->timers, timer, world->time, world->config.max_loops);
        status =
            cy_first_failure(status, fires ? cy_delegate_fire(world, delegate) : stop_runaway_timer(world));
    }
    return status;
}

// How the objects of one class are ticked.
typedef struct ticker {
    const cy_class *cls;
    const cy_function *tick;        // NULL if it has none
    const cy_function *of_an_actor; // Any that has been seen: every Actor has its Tick in the same slot
    bool takes_float, takes_reference;
} ticker;

CY_NOINLINE static void aim(ticker *t, const cy_instance *self) {
    bool is_actor = (self->flags & CY_INSTANCE_ACTOR) != 0;
    t->cls = self->cls;
    t->tick = is_actor && t->of_an_actor ? if_fireable(t->cls->shape.methods[t->of_an_actor->slot], 1)
                                         : find_tick(t->cls);
    if (is_actor && t->tick)
        t->of_an_actor = t->tick;
    const cy_field *seconds = t->tick && t->tick->parameter_count ? t->tick->parameters : NULL;
    t->takes_float = seconds && seconds->type->kind == CY_KIND_FLOAT;
    t->takes_reference = seconds && seconds->flags & CY_FIELD_REFERENCE;
}

CY_NOINLINE static cy_status fire_tick_slowly(cy_world *world, cy_instance *self, const ticker *t,
                                              double seconds) {
    float single = (float)seconds;
    void *argument = t->takes_float ? (void *)&single : (void *)&seconds;
    return cy_invoke(world, self, t->tick, &argument);
}

static inline cy_status fire_tick(cy_world *world, cy_instance *self, const ticker *t, double seconds) {
    char *frame = t->takes_reference ? NULL : cy_quick_frame(world, t->tick);
    if (CY_UNLIKELY(!frame))
        return fire_tick_slowly(world, self, t, seconds);
    if (t->takes_float)
        *(float *)frame = (float)seconds;
    else if (t->tick->input_count)
        *(double *)frame = seconds;
    return cy_quick_call(world, self, t->tick, frame);
}

// Objects that begin play meanwhile get their first Tick next time. Destroyed ones leave the list here, and
// so do those whose Tick a reload has removed.
static cy_status fire_ticks(cy_world *world, double seconds) {
    cy_status status = CY_OK;
    ticker t = {0};
    uint32_t kept = 0, playing = is_cut_short(world) ? 0 : world->ticking.count;
    for (uint32_t i = 0; i < world->ticking.count; i++) {
        cy_instance *self = cy_objects_find(&world->objects, world->ticking.items[i]);
        if (!self)
            continue;
        if (self->cls != t.cls)
            aim(&t, self);
        if (!t.tick) {
            self->flags &= ~(uint32_t)CY_INSTANCE_TICKING;
            continue;
        }
        if (CY_UNLIKELY(kept != i))
            world->ticking.items[kept] = self->handle;
        kept++;
        if (i < playing && CY_UNLIKELY(fire_tick(world, self, &t, seconds) != CY_OK)) {
            status = cy_first_failure(status, world->status);
            playing = is_cut_short(world) ? 0 : playing;
        }
    }
    world->ticking.count = kept;
    return status;
}

cy_status cy_world_tick(cy_world *world, double seconds) {
    if (world->is_running) {
        cy_stop(world, NULL, "tick-in-call", "the world cannot tick while one of its calls is running");
        return world->status;
    }
    seconds = seconds > 0 ? seconds : 0;
    cy_world_collect_if_due(world);
    world->time += seconds;
    world->tick_seconds = seconds;
    world->was_interrupted = world->machine->is_tick_abandoned = false;
    world->machine->is_ticking = true;
    cy_status status = resume_due_nodes(world);
    status = cy_first_failure(status, fire_due_timers(world));
    if (!is_cut_short(world))
        status = cy_first_failure(status, cy_timelines_tick(world, seconds));
    status = cy_first_failure(status, fire_ticks(world, seconds));
    world->machine->is_ticking = world->machine->has_tick_run_out = false;
    cy_world_idle(world);
    return status;
}
