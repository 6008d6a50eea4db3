#include "runtime/world.h"

#include "runtime/call.h"
#include "runtime/collect.h"
#include "runtime/delegates.h"
#include "runtime/faults.h"
#include "runtime/held.h"
#include "runtime/interpreter.h"
#include "runtime/observers.h"
#include "runtime/suspension.h"
#include "runtime/timelines.h"

cy_world *cy_world_create(const cy_world_config *config) {
    cy_heap heap = {.reallocate = config->reallocate, .user = config->user, .limit = config->max_memory};
    cy_world *world = cy_alloc(&heap, sizeof *world);
    if (!world)
        return NULL;
    *world = (cy_world){.heap = heap, .config = *config, .random_state = cy_key_mix(config->seed)};
    if (!config->max_loops)
        world->config.max_loops = CY_DEFAULT_MAX_LOOPS;
    if (!config->max_depth)
        world->config.max_depth = CY_DEFAULT_MAX_DEPTH;
    cy_arena_init(&world->faults.arena, &world->heap);
    world->registry = cy_registry_create(&world->heap);
    world->machine = cy_machine_create(&world->heap);
    if (world->registry && world->machine)
        return world;
    cy_world_destroy(world);
    return NULL;
}

static void destroy_classes(cy_registry *registry) {
    cy_class *cls;
    for (size_t i = 0; (cls = cy_registry_class(registry, i)); i++) {
        cy_class_code_destroy(cls->code);
        cls->code = NULL;
    }
    cy_registry_destroy(registry);
}

void cy_world_destroy(cy_world *world) {
    if (!world)
        return;
    while (world->held)
        cy_held_destroy(world, world->held);
    cy_observers_free(world);
    cy_waits_free(&world->heap, &world->waits);
    cy_timers_free(&world->heap, &world->timers);
    CY_LIST_FREE(&world->heap, world->playheads);
    CY_LIST_FREE(&world->heap, world->snapshots);
    CY_LIST_FREE(&world->heap, world->pending);
    CY_LIST_FREE(&world->heap, world->ticking);
    cy_objects_free(world);
    cy_arena_free(&world->faults.arena);
    if (world->machine)
        cy_machine_destroy(&world->heap, world->machine);
    if (world->registry)
        destroy_classes(world->registry);
    cy_heap heap = world->heap;
    cy_free(&heap, world, sizeof *world);
}

// The event of that name, if the class gives it a body. A class that is no Actor may have declared it with
// any signature, so this checks that it takes nothing, or at most `max_reals` reals.
static const cy_function *find_event(const cy_class *cls, const char *name, uint32_t max_reals) {
    const cy_function *event = cy_class_find_function(cls, NULL, name);
    if (!event || !(event->entry.routine || event->native) || event->parameter_count > max_reals)
        return NULL;
    for (uint32_t i = 0; i < event->parameter_count; i++)
        if (event->parameters[i].type->kind != CY_KIND_FLOAT &&
            event->parameters[i].type->kind != CY_KIND_DOUBLE)
            return NULL;
    return event;
}

static const cy_function *find_tick(const cy_class *cls) {
    return find_event(cls, "ReceiveTick", 1);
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
    const cy_function *event = find_event(instance->cls, "ReceiveBeginPlay", 0);
    return event ? cy_invoke(world, instance, event, NULL) : CY_OK;
}

static cy_status resume_due_nodes(cy_world *world) {
    cy_status status = CY_OK;
    cy_waits_mark_due(&world->waits, world->time);
    for (cy_waiter waiter; cy_waits_take_due(&world->heap, &world->waits, &waiter);) {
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
    for (cy_timer *timer; (timer = cy_timers_first_due(&world->timers, world->time));) {
        cy_delegate delegate = {timer->appointment.object, timer->function};
        bool fires =
            cy_timer_advance(&world->heap, &world->timers, timer, world->time, world->config.max_loops);
        status =
            cy_first_failure(status, fires ? cy_delegate_fire(world, delegate) : stop_runaway_timer(world));
    }
    return status;
}

static cy_status fire_tick(cy_world *world, cy_instance *self, const cy_function *tick, double seconds) {
    float single = (float)seconds;
    bool takes_float = tick->parameter_count && tick->parameters[0].type->kind == CY_KIND_FLOAT;
    void *argument = takes_float ? (void *)&single : (void *)&seconds;
    return cy_invoke(world, self, tick, &argument);
}

// Objects that begin play meanwhile get their first Tick next time. Destroyed ones leave the list here, and
// so do those whose Tick a reload has removed.
static cy_status fire_ticks(cy_world *world, double seconds) {
    cy_status status = CY_OK;
    const cy_class *cls = NULL;
    const cy_function *tick = NULL;
    uint32_t kept = 0, playing = world->ticking.count;
    for (uint32_t i = 0; i < world->ticking.count; i++) {
        cy_instance *self = cy_objects_find(&world->objects, world->ticking.items[i]);
        if (!self)
            continue;
        if (self->cls != cls) {
            cls = self->cls;
            tick = find_tick(cls);
        }
        if (!tick) {
            self->flags &= ~(uint32_t)CY_INSTANCE_TICKING;
            continue;
        }
        world->ticking.items[kept++] = self->handle;
        if (i < playing)
            status = cy_first_failure(status, fire_tick(world, self, tick, seconds));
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
    cy_status status = resume_due_nodes(world);
    status = cy_first_failure(status, fire_due_timers(world));
    status = cy_first_failure(status, cy_timelines_tick(world, seconds));
    status = cy_first_failure(status, fire_ticks(world, seconds));
    cy_world_idle(world);
    return status;
}

void cy_world_idle(cy_world *world) {
    void (*work)(void *user) = world->when_idle;
    if (!work || world->is_running)
        return;
    world->when_idle = NULL;
    work(world->idle_user);
}

bool cy_world_is_waiting(const cy_world *world) {
    return cy_waits_count(&world->waits) > 0 || world->timers.agenda.pending.count > 0 ||
           cy_timelines_are_playing(world);
}

void cy_world_cancel(cy_world *world, cy_instance *instance) {
    cy_timelines_detach(world, instance);
    cy_observers_cancel(world, instance->handle);
    cy_waits_cancel(&world->heap, &world->waits, instance->handle);
    cy_timers_cancel(&world->heap, &world->timers, instance->handle);
}

void cy_world_print(cy_world *world, const char *chars, size_t length) {
    if (world->config.print)
        world->config.print(world->config.user, chars, length);
}

// A counter that steps by the golden ratio, mixed: the SplitMix construction.
uint64_t cy_world_random(cy_world *world) {
    world->random_state += 0x9E3779B97F4A7C15U;
    return cy_key_mix(world->random_state);
}

uint32_t cy_world_random_below(cy_world *world, uint32_t bound) {
    return bound ? (uint32_t)(cy_world_random(world) % bound) : 0;
}
