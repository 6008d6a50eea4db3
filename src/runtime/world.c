#include "runtime/world.h"

#include "runtime/aot.h"
#include "runtime/held.h"
#include "runtime/indexes.h"
#include "runtime/interpreter.h"
#include "runtime/interpreter_steps.h"
#include "runtime/observers.h"
#include "runtime/suspension.h"
#include "runtime/timelines.h"

cy_world *cy_world_create(const cy_world_config *config) {
    cy_heap heap = {.reallocate = config->reallocate, .user = config->user, .limit = config->max_memory};
    cy_world *world = cy_alloc(&heap, sizeof *world);
    if (!world)
        return NULL;
    *world = (cy_world){.heap = heap,
                        .services = &cy_aot_service_table,
                        .config = *config,
                        .random_state = cy_key_mix(config->seed)};
    if (!config->max_loops)
        world->config.max_loops = CY_DEFAULT_MAX_LOOPS;
    if (!config->max_depth)
        world->config.max_depth = CY_DEFAULT_MAX_DEPTH;
    world->loops_left = cy_loop_slice(world->config.max_loops);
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

void cy_world_free_running(cy_world *world) {
    cy_indexes_forget(world);
    cy_observers_free(world);
    cy_waits_free(&world->heap, &world->waits);
    cy_timers_free(&world->heap, &world->timers);
    CY_LIST_FREE(&world->heap, world->playheads);
    CY_LIST_FREE(&world->heap, world->ticking);
    cy_objects_free(world);
}

void cy_world_destroy(cy_world *world) {
    if (!world)
        return;
    while (world->held)
        cy_held_destroy(world, world->held);
    cy_world_free_running(world);
    CY_LIST_FREE(&world->heap, world->snapshots);
    CY_LIST_FREE(&world->heap, world->pending);
    cy_arena_free(&world->faults.arena);
    if (world->machine)
        cy_machine_destroy(&world->heap, world->machine);
    if (world->registry)
        destroy_classes(world->registry);
    cy_heap heap = world->heap;
    cy_free(&heap, world, sizeof *world);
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
    cy_binding_indexes_forget(world, instance);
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
