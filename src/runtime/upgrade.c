#include "runtime/faults.h"
#include "runtime/held.h"
#include "runtime/upgrade_steps.h"

// Preparing. A step that fails reports why, unless it was for lack of memory.

static bool refuse_value(cy_upgrade *upgrade, const char *owner, cy_text *problem) {
    if (!upgrade->world->heap.failed)
        cy_report(upgrade->diagnostics, CY_ERROR, "cannot-migrate", (cy_place){0}, "in %s, %s", owner,
                  cy_text_string(problem));
    cy_text_free(problem);
    return false;
}

// The runtime relies on the layout of an Actor or a TimelineComponent, and lists such objects apart.
static const cy_class *native_root(const cy_class *cls) {
    const cy_class *root = cls->shape.depth ? cls->shape.ancestors[1] : NULL;
    return root && root->shape.origin == CY_ORIGIN_NATIVE ? root : NULL;
}

static bool keeps_root(cy_upgrade *upgrade, const cy_class *cls, const cy_class *former) {
    const cy_class *before = native_root(former), *after = native_root(cls);
    if (before != after)
        cy_report(upgrade->diagnostics, CY_ERROR, "cannot-migrate", (cy_place){0},
                  "%s has live objects, so it cannot change from a kind of %s to a kind of %s", cls->name,
                  before ? before->name : "Object", after ? after->name : "Object");
    return before == after;
}

static bool rebuild(cy_upgrade *upgrade, const cy_class_plan *plan, const cy_instance *old) {
    cy_world *world = upgrade->world;
    cy_instance *fresh = upgrade->rebuilt[(uint32_t)old->handle] = cy_instance_alloc(&world->heap, old->cls);
    if (!fresh)
        return false;
    *fresh = *old;
    cy_text problem = {.heap = &world->heap};
    if (cy_migration_apply(plan->variables, fresh + 1, old + 1, &problem) &&
        cy_migration_apply(plan->state, fresh, old, &problem))
        return true;
    cy_text name = {.heap = &upgrade->arena.heap};
    cy_object_write_name(world, &name, old->handle);
    return refuse_value(upgrade, cy_text_string(&name), &problem);
}

static bool gain_timeline(cy_upgrade *upgrade, cy_instance *owner, const cy_timeline *timeline) {
    cy_world *world = upgrade->world;
    if (!CY_RESERVE(&upgrade->arena.heap, upgrade->gained_components,
                    (size_t)upgrade->gained_components.count + 1) ||
        !cy_timeline_attach(world, owner, timeline))
        return false;
    cy_instance *component = cy_timeline_component(world, owner, owner->cls, timeline);
    upgrade->gained_components.items[upgrade->gained_components.count++] = component->handle;
    bool starts = timeline->plays_at_start && owner->flags & CY_INSTANCE_PLAYING;
    return cy_upgrade_complete_plan(upgrade, component->cls) &&
           (!starts || cy_timeline_play(world, component, false));
}

static bool lose_timeline(cy_upgrade *upgrade, const cy_class *former, cy_instance *owner,
                          const cy_timeline *timeline) {
    cy_instance *component = cy_timeline_component(upgrade->world, owner, former, timeline);
    if (component && cy_playhead_of(component)->is_playing) {
        cy_report(upgrade->diagnostics, CY_WARNING, CY_CANCELLED_CODE, (cy_place){0},
                  "the Timeline %s of %s has gone while it was playing, so it is cancelled",
                  cy_class_variable_of(former, timeline->component)->name, former->name);
        upgrade->cancelled++;
    }
    return !component || CY_PUSH(&upgrade->arena.heap, upgrade->lost_components, component->handle);
}

static bool prepare_object(cy_upgrade *upgrade, cy_instance *old) {
    const cy_class_plan *plan = cy_upgrade_complete_plan(upgrade, old->cls);
    if (!plan || !keeps_root(upgrade, old->cls, plan->former) ||
        (plan->variables && !rebuild(upgrade, plan, old)))
        return false;
    for (uint32_t i = 0; i < plan->timelines.count; i++) {
        cy_timeline_change change = plan->timelines.items[i];
        if (!change.before && !gain_timeline(upgrade, upgrade->rebuilt[(uint32_t)old->handle], change.after))
            return false;
        if (!change.after && !lose_timeline(upgrade, plan->former, old, change.before))
            return false;
    }
    return true;
}

static bool prepare_objects(cy_upgrade *upgrade) {
    cy_world *world = upgrade->world;
    upgrade->rebuilt = CY_NEW_ARRAY(&upgrade->arena, cy_instance *, world->objects.slots.count);
    if (!upgrade->rebuilt)
        return false;
    upgrade->slot_count = world->objects.slots.count;
    size_t ticking = world->ticking.count;
    for (uint32_t slot = 0; slot < upgrade->slot_count; slot++) {
        cy_instance *instance = world->objects.slots.items[slot].instance;
        if (instance && !prepare_object(upgrade, instance))
            return false;
        ticking += instance && cy_object_lacks_ticks(instance);
    }
    return CY_RESERVE(&world->heap, world->ticking, ticking);
}

static bool prepare_held(cy_upgrade *upgrade, cy_held *held) {
    cy_heap *heap = &upgrade->world->heap;
    const cy_type *type = cy_change_successor(upgrade->change, held->type);
    if (!type || type == held->type)
        return type != NULL;
    cy_text problem = {.heap = heap};
    if (cy_type_migrates(type, held->type)) {
        const cy_migration *migration = cy_migration_of(&upgrade->migrator, type, held->type);
        if (!migration || !CY_PUSH(&upgrade->arena.heap, upgrade->held, (cy_held_move){held, type}))
            return false;
        void *value = upgrade->held.items[upgrade->held.count - 1].value = cy_held_storage(heap, type);
        if (value && cy_migration_apply(migration, value, held->value, &problem))
            return true;
    } else {
        cy_text_format(&problem, "the new %s cannot hold the values of the old", type->name);
    }
    return refuse_value(upgrade, "a value that the host holds", &problem);
}

static cy_upgrade *start(cy_world *world, cy_change *change, cy_diagnostics *diagnostics) {
    cy_upgrade *upgrade = cy_alloc(&world->heap, sizeof *upgrade);
    if (!upgrade) {
        cy_report_out_of_memory(diagnostics, (cy_place){0});
        return NULL;
    }
    *upgrade = (cy_upgrade){.world = world, .change = change, .diagnostics = diagnostics};
    cy_arena_init(&upgrade->arena, &world->heap);
    upgrade->migrator = (cy_migrator){.arena = &upgrade->arena, .heap = &world->heap};
    return upgrade;
}

static void release(cy_upgrade *upgrade) {
    cy_heap *heap = &upgrade->world->heap;
    for (uint32_t i = 0; i < upgrade->held.count; i++)
        cy_held_storage_free(heap, upgrade->held.items[i].type, upgrade->held.items[i].value);
    cy_arena_free(&upgrade->arena);
    cy_free(heap, upgrade, sizeof *upgrade);
}

static void abandon(cy_upgrade *upgrade) {
    cy_world *world = upgrade->world;
    for (uint32_t slot = 0; slot < upgrade->slot_count; slot++)
        if (upgrade->rebuilt[slot])
            cy_instance_free(&world->heap, upgrade->rebuilt[slot]);
    for (uint32_t i = upgrade->gained_components.count; i > 0; i--)
        cy_object_take_back(world, upgrade->gained_components.items[i - 1]);
    release(upgrade);
}

// `ok` tells whether all has gone well so far.
static cy_upgrade *finish(cy_upgrade *upgrade, bool ok) {
    const cy_heap *heap = &upgrade->world->heap;
    ok = ok && prepare_objects(upgrade);
    if (ok)
        cy_upgrade_warn_of_waits(upgrade);
    if (ok && !heap->failed)
        return upgrade;
    if (heap->failed)
        cy_report_out_of_memory(upgrade->diagnostics, (cy_place){0});
    abandon(upgrade);
    return NULL;
}

cy_upgrade *cy_upgrade_prepare(cy_world *world, cy_change *change, const cy_replaced_code *replaced,
                               size_t count, cy_diagnostics *diagnostics) {
    cy_upgrade *upgrade = start(world, change, diagnostics);
    if (!upgrade)
        return NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = cy_table_put(&upgrade->arena.heap, &upgrade->replaced, cy_key_of_pointer(replaced[i].cls),
                          &replaced[i]);
    for (cy_held *held = world->held; ok && held; held = held->next)
        ok = prepare_held(upgrade, held);
    return finish(upgrade, ok);
}

cy_upgrade *cy_upgrade_prepare_from(cy_world *world, const cy_former_class *formers, size_t count,
                                    cy_diagnostics *diagnostics) {
    cy_upgrade *upgrade = start(world, NULL, diagnostics);
    if (!upgrade)
        return NULL;
    cy_class_plan *plans = CY_NEW_ARRAY(&upgrade->arena, cy_class_plan, count);
    for (size_t i = 0; plans && i < count; i++) {
        plans[i] = (cy_class_plan){formers[i].former, .is_touched = true};
        cy_table_put(&upgrade->arena.heap, &upgrade->plans, cy_key_of_pointer(formers[i].cls), &plans[i]);
    }
    return finish(upgrade, !upgrade->arena.heap.failed);
}

// Committing

static size_t swap_objects(cy_upgrade *upgrade) {
    cy_world *world = upgrade->world;
    size_t count = 0;
    for (uint32_t slot = 0; slot < upgrade->slot_count; slot++) {
        if (!upgrade->rebuilt[slot])
            continue;
        cy_instance *old = world->objects.slots.items[slot].instance;
        world->objects.slots.items[slot].instance = upgrade->rebuilt[slot];
        old->cls = cy_upgrade_plan(upgrade, old->cls)->former;
        cy_instance_free(&world->heap, old);
        count++;
    }
    return count;
}

// It stays where it is, and follows each setting that has been edited, unless a graph has set that itself.
static void follow_edits(cy_playhead *playhead, const cy_timeline *before, const cy_timeline *after) {
    if (playhead->length == before->length && after->length != before->length) {
        playhead->length = after->length;
        if (playhead->position > playhead->length)
            playhead->position = playhead->length;
    }
    if (playhead->play_rate == before->play_rate)
        playhead->play_rate = after->play_rate;
    if (playhead->is_looping == before->is_looping)
        playhead->is_looping = after->is_looping;
}

static void settle_object(cy_upgrade *upgrade, cy_instance *instance) {
    const cy_class_plan *plan = cy_upgrade_plan(upgrade, instance->cls);
    for (uint32_t i = 0; i < plan->timelines.count; i++) {
        cy_timeline_change change = plan->timelines.items[i];
        cy_instance *component =
            change.before && change.after
                ? cy_timeline_component(upgrade->world, instance, instance->cls, change.after)
                : NULL;
        if (component)
            follow_edits(cy_playhead_of(component), change.before, change.after);
    }
    if (plan->is_touched && cy_object_lacks_ticks(instance))
        cy_object_list_for_ticks(upgrade->world, instance);
}

// Each move is left with the old value, which is then released.
static void swap_held(cy_upgrade *upgrade) {
    for (uint32_t i = 0; i < upgrade->held.count; i++) {
        cy_held_move *move = &upgrade->held.items[i], fresh = *move;
        move->type = fresh.held->type;
        move->value = fresh.held->value;
        fresh.held->type = fresh.type;
        fresh.held->value = fresh.value;
    }
}

cy_upgrade_counts cy_upgrade_commit(cy_upgrade *upgrade) {
    cy_world *world = upgrade->world;
    cy_upgrade_settle_waits(upgrade);
    cy_upgrade_counts counts = {swap_objects(upgrade), upgrade->held.count, upgrade->cancelled};
    swap_held(upgrade);
    for (uint32_t slot = 0; slot < upgrade->slot_count; slot++)
        if (world->objects.slots.items[slot].instance)
            settle_object(upgrade, world->objects.slots.items[slot].instance);
    for (uint32_t i = 0; i < upgrade->lost_components.count; i++)
        cy_object_destroy(world, upgrade->lost_components.items[i]);
    // A fault that the edit has not cured is news again.
    cy_faults_forget(world);
    release(upgrade);
    return counts;
}
