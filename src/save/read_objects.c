// Reading the slots, their objects, and the orders that they are kept in.
#include "runtime/actor.h"
#include "runtime/timelines.h"
#include "save/reader.h"

enum { SLOT_SIZE = 8 };

static void read_placement(cy_save_reader *reader, cy_object actor) {
    cy_placement *placement = cy_actor_place(reader->world, actor);
    if (!placement)
        return;
    cy_save_read_value(reader, cy_registry_find_type(reader->world->registry, "Transform"),
                       &placement->transform);
    placement->owner = cy_save_get(reader, 8);
}

// It ends the object's name, so no two of a class may share one, unless the count has wrapped.
static void read_serial(cy_save_reader *reader, const cy_saved_class *saved, cy_instance *instance,
                        cy_table *names) {
    instance->serial = (uint32_t)cy_save_get(reader, 4);
    cy_key key = cy_key_join(cy_key_of_pointer(saved), instance->serial);
    bool is_free =
        saved->created >= UINT32_MAX || (instance->serial < saved->created && !cy_table_get(names, key));
    if (cy_save_expect(reader, is_free, "an object's number has been, or will be, given to another"))
        cy_table_put(&reader->world->heap, names, key, saved);
}

static void read_contents(cy_save_reader *reader, cy_instance *instance) {
    cy_world *world = reader->world;
    instance->flags |= cy_save_get_bool(reader) ? CY_INSTANCE_PLAYING : 0;
    instance->flags |= cy_save_get_bool(reader) ? CY_INSTANCE_CONSTRUCTED : 0;
    uintptr_t holds = (uintptr_t)cy_save_get(reader, 4);
    if (holds)
        cy_table_put(&world->heap, &world->objects.holds, instance->handle, (void *)holds);
    if (cy_save_get_bool(reader))
        read_placement(reader, instance->handle);
    const cy_shape *shape = &instance->cls->shape;
    cy_save_read_fields(reader, shape->variables, cy_shape_stored_count(shape), instance + 1);
    for (const cy_class *cls = instance->cls; cls; cls = cls->shape.parent)
        CY_EACH (const cy_field, field, cls->code->state)
            cy_save_read_fields(reader, field, 1, instance);
}

// An upgrade uses components as C structs, before and after, so these get their present layout at once.
static void renew_component(cy_save_reader *reader, cy_object_slot *slot, const cy_migration **migration) {
    cy_heap *heap = &reader->world->heap;
    cy_instance *old = slot->instance;
    const cy_shape *to = &reader->component->shape, *from = &old->cls->shape;
    if (!*migration)
        *migration = cy_migration_of_fields(&reader->migrator, to->variables, cy_shape_stored_count(to),
                                            to->defaults, from->variables, cy_shape_stored_count(from));
    cy_instance *fresh = *migration ? cy_instance_alloc(heap, reader->component) : NULL;
    if (!fresh)
        return;
    *fresh = *old;
    fresh->cls = reader->component;
    slot->instance = fresh;
    cy_migration_apply(*migration, fresh + 1, old + 1, NULL);
    cy_instance_free(heap, old);
}

static bool start_object(cy_save_reader *reader, const cy_saved_class *saved, uint32_t index) {
    cy_objects *objects = &reader->world->objects;
    cy_object_slot *slot = &objects->slots.items[index];
    if (!cy_save_need_class(reader, saved->name) ||
        !cy_save_expect(reader, slot->generation != CY_RETIRED_GENERATION, "a retired slot has an object") ||
        !cy_save_afford(reader, cy_object_size(&saved->former)) ||
        !(slot->instance = cy_instance_alloc(&reader->world->heap, &saved->former)))
        return false;
    slot->instance->handle = (cy_object)slot->generation << 32 | index;
    slot->instance->flags = cy_class_is_actor(&saved->former) ? CY_INSTANCE_ACTOR : 0;
    objects->collectable += !slot->instance->flags;
    cy_save_note_use(reader, saved);
    return true;
}

static bool read_slots(cy_save_reader *reader) {
    cy_heap *heap = &reader->world->heap;
    cy_objects *objects = &reader->world->objects;
    uint32_t count = cy_save_get_count(reader, SLOT_SIZE);
    cy_table names = {0};
    const cy_migration *of_components = NULL;
    (void)CY_RESERVE(heap, objects->slots, count);
    for (uint32_t i = 0; i < count && cy_save_is_sound(reader); i++) {
        cy_object_slot *slot = &objects->slots.items[objects->slots.count++];
        *slot = (cy_object_slot){.generation = (uint32_t)cy_save_get(reader, 4)};
        cy_save_expect(reader, slot->generation, "a slot has no generation");
        uint32_t number = cy_save_get_number(reader, reader->class_count);
        const cy_saved_class *saved = number ? &reader->classes[number - 1] : NULL;
        if (!saved || !start_object(reader, saved, i))
            continue;
        read_serial(reader, saved, slot->instance, &names);
        read_contents(reader, slot->instance);
        if (saved->cls == reader->component && cy_save_is_sound(reader) &&
            cy_save_expect(reader, !(slot->instance->flags & CY_INSTANCE_ACTOR), "a Timeline is an Actor"))
            renew_component(reader, slot, &of_components);
    }
    cy_table_free(heap, &names);
    return cy_save_is_sound(reader);
}

// The lists that a slot may be in. It must be in each just when the rest of the save says so.
typedef enum listing { FREE = 1, ACTORS = 2, TICKING = 4, PLAYHEADS = 8 } listing;

static bool join(cy_world *world, listing list, cy_instance *instance) {
    if (list == TICKING)
        return cy_object_list_for_ticks(world, instance);
    return list == ACTORS ? CY_PUSH(&world->heap, world->objects.actors, instance->handle)
                          : CY_PUSH(&world->heap, world->playheads, instance->handle);
}

static bool read_list(cy_save_reader *reader, listing list, uint8_t *listings) {
    cy_objects *objects = &reader->world->objects;
    uint32_t *link = &objects->first_free;
    for (uint32_t number; (number = cy_save_get_number(reader, objects->slots.count));) {
        cy_object_slot *slot = &objects->slots.items[number - 1];
        if (listings[number - 1] & list || (list == FREE) != !slot->instance)
            return cy_save_damaged(reader, "a slot is in the wrong list, or in one twice");
        listings[number - 1] |= (uint8_t)list;
        if (slot->instance) {
            join(reader->world, list, slot->instance);
        } else {
            *link = number;
            link = &slot->next_free;
        }
    }
    return cy_save_is_sound(reader);
}

static bool is_listed_rightly(const cy_save_reader *reader, const cy_object_slot *slot, unsigned listings) {
    cy_instance *instance = slot->instance;
    if (!instance)
        return listings == (slot->generation == CY_RETIRED_GENERATION ? 0 : FREE);
    unsigned due = instance->flags & CY_INSTANCE_ACTOR ? ACTORS : 0;
    unsigned optional = instance->flags & CY_INSTANCE_PLAYING ? TICKING : 0;
    if (instance->cls == reader->component)
        due |= cy_playhead_of(instance)->is_listed ? PLAYHEADS : 0;
    else if (reader->component && cy_class_extends(instance->cls, reader->component))
        optional |= PLAYHEADS; // A child's variables are still in their saved layout
    return (listings & ~optional) == due;
}

static bool read_lists(cy_save_reader *reader) {
    const cy_objects *objects = &reader->world->objects;
    uint8_t *listings = CY_NEW_ARRAY(&reader->arena, uint8_t, objects->slots.count);
    bool ok = listings && read_list(reader, FREE, listings) && read_list(reader, ACTORS, listings) &&
              read_list(reader, TICKING, listings) && read_list(reader, PLAYHEADS, listings);
    for (uint32_t i = 0; ok && i < objects->slots.count; i++)
        ok = cy_save_expect(reader, is_listed_rightly(reader, &objects->slots.items[i], listings[i]),
                            "a slot is not in the lists that it belongs in");
    return ok;
}

static bool count_created(cy_save_reader *reader) {
    for (const cy_saved_class *saved = reader->classes; saved < reader->classes + reader->class_count;
         saved++)
        if (saved->created && saved->name->loaded)
            cy_table_put(&reader->world->heap, &reader->world->objects.created, cy_key_of_pointer(saved->cls),
                         (void *)(uintptr_t)(saved->created < UINTPTR_MAX ? saved->created : UINTPTR_MAX));
    return cy_save_is_sound(reader);
}

bool cy_save_read_objects(cy_save_reader *reader) {
    return read_slots(reader) && read_lists(reader) && count_created(reader);
}

cy_instance *cy_save_get_object(cy_save_reader *reader) {
    const cy_objects *objects = &reader->world->objects;
    uint32_t number = cy_save_get_entry(reader, objects->slots.count);
    cy_instance *instance = number ? objects->slots.items[number - 1].instance : NULL;
    return cy_save_expect(reader, instance, "a slot that is waiting has no object") ? instance : NULL;
}
