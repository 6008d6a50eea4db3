// Writing objects and what they wait for. Nothing follows the order of a hash table, so that equal worlds
// give equal bytes.
#include "runtime/actor.h"
#include "save/format.h"
#include "save/save.h"
#include "save/writer.h"

#include <stdlib.h>

static void write_object(cy_save_writer *writer, const cy_instance *instance) {
    const cy_world *world = writer->world;
    cy_text *out = &writer->body;
    cy_save_put(out, instance->serial, 4);
    cy_save_put(out, (instance->flags & CY_INSTANCE_PLAYING) != 0, 1);
    cy_save_put(out, (instance->flags & CY_INSTANCE_CONSTRUCTED) != 0, 1);
    cy_save_put(out, (uintptr_t)cy_table_get(&world->objects.holds, instance->handle), 4);
    cy_save_put(out, (instance->flags & CY_INSTANCE_PLACED) != 0, 1);
    if (instance->flags & CY_INSTANCE_PLACED) {
        const cy_placement *placement = cy_actor_placement(world, instance->handle);
        cy_save_write_value(writer, cy_registry_find_type(world->registry, "Transform"),
                            &placement->transform);
        cy_save_put(out, placement->owner, 8);
    }
    const cy_shape *shape = &instance->cls->shape;
    cy_save_write_fields(writer, shape->variables, cy_shape_stored_count(shape), instance + 1);
    for (const cy_class *cls = instance->cls; cls; cls = cls->shape.parent)
        for (uint32_t i = 0; cls->code && i < cls->code->state.count; i++)
            cy_save_write_fields(writer, cls->code->state.items[i], 1, instance);
}

// A list of slots, each by its index plus one, ends with 0. Destroyed objects are left out.
static void write_order(cy_save_writer *writer, const cy_object *objects, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (cy_objects_find(&writer->world->objects, objects[i]))
            cy_save_put(&writer->body, (uint32_t)objects[i] + 1, 4);
    cy_save_put(&writer->body, 0, 4);
}

static void write_objects(cy_save_writer *writer) {
    const cy_world *world = writer->world;
    const cy_objects *objects = &world->objects;
    cy_text *out = &writer->body;
    cy_save_put(out, objects->slots.count, 4);
    for (uint32_t i = 0; i < objects->slots.count; i++) {
        const cy_instance *instance = objects->slots.items[i].instance;
        cy_save_put(out, objects->slots.items[i].generation, 4);
        cy_save_put(out, instance ? cy_save_describe_class(writer, instance->cls) : 0, 4);
        if (instance)
            write_object(writer, instance);
    }
    for (uint32_t link = objects->first_free; link; link = objects->slots.items[link - 1].next_free)
        cy_save_put(out, link, 4);
    cy_save_put(out, 0, 4);
    write_order(writer, objects->actors.items, objects->actors.count);
    write_order(writer, world->ticking.items, world->ticking.count);
    write_order(writer, world->playheads.items, world->playheads.count);
    // One whose objects have all gone still decides the name of the next.
    const cy_class *cls;
    for (size_t i = 0; (cls = cy_registry_class(world->registry, i)); i++)
        if (cy_table_get(&objects->created, cy_key_of_pointer(cls)))
            cy_save_describe_class(writer, cls);
}

static void write_wait(cy_save_writer *writer, const cy_appointment *appointment) {
    const cy_wait *wait = (const cy_wait *)appointment;
    const cy_waiter *waiter = &wait->waiter;
    cy_text *out = &writer->body;
    cy_save_put(out, cy_save_describe_class(writer, waiter->cls), 4);
    cy_save_put(out, waiter->resume_key, 8);
    cy_save_put(out, wait->ticket, 8);
    if (wait->ticket)
        cy_save_put(out, wait->function, 8);
    else
        cy_save_put_double(out, appointment->time);
    cy_save_put(out, waiter->pending.count, 4);
    for (uint32_t i = 0; i < waiter->pending.count; i++)
        cy_save_put(out, waiter->pending.items[i], 8);
}

static void write_timer(cy_save_writer *writer, const cy_appointment *appointment) {
    const cy_timer *timer = (const cy_timer *)appointment;
    cy_text *out = &writer->body;
    cy_save_put(out, timer->function, 8);
    cy_save_put(out, timer->handle.number, 8);
    cy_save_put_double(out, timer->plan.period);
    cy_save_put(out, timer->plan.is_looping, 1);
    cy_save_put(out, timer->plan.is_once_a_tick, 1);
    cy_save_put(out, cy_timer_is_paused(timer), 1);
    cy_save_put_double(out, cy_timer_is_paused(timer) ? timer->remaining : appointment->time);
}

static int compare_order(const void *a, const void *b) {
    uint64_t left = (*(const cy_appointment *const *)a)->order,
             right = (*(const cy_appointment *const *)b)->order;
    return (left > right) - (left < right);
}

// In the order that they were booked, which breaks ties.
static void write_agenda(cy_save_writer *writer, const cy_agenda *agenda,
                         void (*write)(cy_save_writer *writer, const cy_appointment *appointment)) {
    cy_heap *heap = &writer->world->heap;
    CY_LIST(const cy_appointment *) all = {0};
    for (uint32_t i = 0; i < agenda->by_key.capacity; i++)
        if (agenda->by_key.entries[i].value)
            (void)CY_PUSH(heap, all, agenda->by_key.entries[i].value);
    if (all.count)
        qsort((void *)all.items, all.count, sizeof *all.items, compare_order);
    cy_save_put(&writer->body, all.count, 4);
    CY_EACH (const cy_appointment, appointment, all) {
        cy_save_put(&writer->body, (uint32_t)appointment->object + 1, 4);
        write(writer, appointment);
    }
    CY_LIST_FREE(heap, all);
}

static void write_body(cy_save_writer *writer) {
    const cy_world *world = writer->world;
    cy_save_put_double(&writer->body, world->time);
    cy_save_put_double(&writer->body, world->tick_seconds);
    cy_save_put(&writer->body, world->random_state, 8);
    write_objects(writer);
    cy_save_put(&writer->body, world->tickets_issued, 4);
    write_agenda(writer, &world->waits, write_wait);
    cy_save_put(&writer->body, world->timers.last_handle, 8);
    write_agenda(writer, &world->timers.agenda, write_timer);
}

bool cy_world_save(cy_world *world, cy_text *bytes) {
    cy_heap *heap = &world->heap;
    heap->failed = false;
    cy_save_writer writer = {world, {{heap}}, {{heap}}, {{heap}}, {heap}};
    write_body(&writer);
    cy_save_list *lists[] = {&writer.names, &writer.types, &writer.classes};
    uint64_t size = CY_SAVE_HEADER_SIZE + writer.body.length + CY_SAVE_CHECKSUM_SIZE;
    for (size_t i = 0; i < CY_COUNT(lists); i++)
        size += 4 + lists[i]->bytes.length;
    cy_text_truncate(bytes, 0);
    cy_text_add(bytes, CY_SAVE_MAGIC);
    cy_save_put(bytes, CY_SAVE_VERSION, 4);
    cy_save_put(bytes, size, 8);
    for (size_t i = 0; i < CY_COUNT(lists); i++) {
        cy_save_put(bytes, lists[i]->numbers.count, 4);
        cy_text_add_chars(bytes, lists[i]->bytes.chars, lists[i]->bytes.length);
        cy_text_free(&lists[i]->bytes);
        cy_table_free(heap, &lists[i]->numbers);
    }
    cy_text_add_chars(bytes, writer.body.chars, writer.body.length);
    cy_text_free(&writer.body);
    cy_save_put(bytes, cy_key_of_bytes(bytes->chars, bytes->length), CY_SAVE_CHECKSUM_SIZE);
    bool is_whole = !heap->failed;
    heap->failed = false;
    return is_whole;
}
