#include "runtime/collect.h"

#include "runtime/held.h"

bool cy_object_hold(cy_world *world, cy_object object) {
    return !cy_objects_find(&world->objects, object) ||
           cy_table_put(&world->heap, &world->objects.holds, object, (void *)1);
}

typedef struct tracer {
    cy_objects *objects;
    uint32_t first_pending; // Those reached but not yet traced, chained as free slots are
} tracer;

static void reach(tracer *trace, cy_object object) {
    cy_instance *instance = cy_objects_find(trace->objects, object);
    if (!instance || instance->flags & CY_INSTANCE_REACHED)
        return;
    instance->flags |= CY_INSTANCE_REACHED;
    trace->objects->slots.items[(uint32_t)object].next_free = trace->first_pending;
    trace->first_pending = (uint32_t)object + 1;
}

// Recurses only as deep as types nest.
static void trace_value(tracer *trace, const cy_type *type, const void *value) {
    if (!type || !type->holds_objects)
        return;
    if (type->kind == CY_KIND_OBJECT) {
        reach(trace, *(const cy_object *)value);
    } else if (type->kind == CY_KIND_ARRAY) {
        for (int32_t i = 0; i < ((const cy_array *)value)->count; i++)
            trace_value(trace, type->item, cy_array_at(value, type->item, i));
    } else if (type->kind == CY_KIND_SET || type->kind == CY_KIND_MAP) {
        for (cy_map_cursor at = {0}; cy_map_next(type, *(cy_map *const *)value, &at);) {
            trace_value(trace, type->item, at.key);
            trace_value(trace, type->value, at.value);
        }
    } else {
        for (uint32_t i = 0; i < cy_type_stored_count(type); i++)
            trace_value(trace, type->members[i].type, (const char *)value + type->members[i].offset);
    }
}

static void trace_field(void *trace, const cy_type *type, void *value) {
    trace_value(trace, type, value);
}

static bool is_root(const cy_world *world, const cy_instance *instance) {
    return instance->flags & CY_INSTANCE_ACTOR || cy_table_get(&world->objects.holds, instance->handle) ||
           cy_table_get(&world->waits.by_object, instance->handle) ||
           cy_table_get(&world->timers.agenda.by_object, instance->handle);
}

static void mark(cy_world *world) {
    cy_objects *objects = &world->objects;
    tracer trace = {objects};
    for (uint32_t i = 0; i < objects->slots.count; i++) {
        const cy_instance *instance = objects->slots.items[i].instance;
        if (instance && is_root(world, instance))
            reach(&trace, instance->handle);
    }
    for (const cy_held *held = world->held; held; held = held->next)
        trace_value(&trace, held->type, held->value);
    while (trace.first_pending) {
        const cy_object_slot *slot = &objects->slots.items[trace.first_pending - 1];
        trace.first_pending = slot->next_free;
        cy_instance_visit_values(slot->instance, trace_field, &trace);
    }
}

static void sweep(cy_world *world) {
    for (uint32_t i = 0; i < world->objects.slots.count; i++) {
        cy_instance *instance = world->objects.slots.items[i].instance;
        if (instance && instance->flags & CY_INSTANCE_REACHED)
            instance->flags &= ~(uint32_t)CY_INSTANCE_REACHED;
        else if (instance)
            cy_object_destroy(world, instance->handle);
    }
}

void cy_world_collect(cy_world *world) {
    if (world->is_running)
        return;
    mark(world);
    sweep(world);
    cy_world_put_off_collection(world);
}

void cy_world_put_off_collection(cy_world *world) {
    const cy_heap *heap = &world->heap;
    size_t half_of_rest = ((heap->limit ? heap->limit : SIZE_MAX) - heap->used) / 2;
    world->objects.collect_at = heap->used + (heap->used < half_of_rest ? heap->used : half_of_rest);
}
