// Comparing a class with what it was.
#include "runtime/delegates.h"
#include "runtime/upgrade_steps.h"

cy_class_plan *cy_upgrade_plan(cy_upgrade *upgrade, const cy_class *cls) {
    cy_key key = cy_key_of_pointer(cls);
    cy_class_plan *plan = cy_table_get(&upgrade->plans, key);
    if (plan)
        return plan;
    const cy_shape *old_shape = upgrade->change ? cy_change_old_shape(upgrade->change, cls) : NULL;
    const cy_replaced_code *replaced = cy_table_get(&upgrade->replaced, key);
    const cy_shape *shape = old_shape ? old_shape : &cls->shape;
    const cy_class_plan *parent = shape->parent ? cy_upgrade_plan(upgrade, shape->parent) : NULL;
    if ((shape->parent && !parent) || !(plan = CY_NEW(&upgrade->arena, cy_class_plan)))
        return NULL;
    plan->former = cls;
    plan->is_touched = old_shape || replaced || (parent && parent->is_touched);
    if (plan->is_touched) {
        cy_class *former = CY_NEW(&upgrade->arena, cy_class);
        if (!former)
            return NULL;
        *former = *cls;
        former->shape = *shape;
        former->shape.parent = parent ? parent->former : NULL;
        former->code = replaced ? (cy_class_code *)replaced->old : cls->code;
        plan->former = former;
    }
    return cy_table_put(&upgrade->arena.heap, &upgrade->plans, key, plan) ? plan : NULL;
}

typedef CY_LIST(cy_field) field_list;

// A key is unique only within its class, so each is joined with that. A stand-in's ancestors are real.
static bool list_state(cy_arena *arena, const cy_class *cls, field_list *fields) {
    for (; cls; cls = cls->shape.parent) {
        if (!cls->code)
            continue;
        CY_EACH (const cy_field, field, cls->code->state) {
            cy_field copy = *field;
            copy.key = cy_key_join(field->key, cy_key_of_pointer(cls->shape.ancestors[cls->shape.depth]));
            if (!CY_PUSH(&arena->heap, *fields, copy))
                return false;
        }
    }
    return true;
}

static bool lie_alike(const cy_field *a, uint32_t a_count, const cy_field *b, uint32_t b_count) {
    for (uint32_t i = 0; a_count == b_count && i < a_count; i++)
        if (a[i].key != b[i].key || a[i].type != b[i].type || a[i].offset != b[i].offset ||
            (a[i].flags ^ b[i].flags) & CY_FIELD_PARKED)
            return false;
    return a_count == b_count;
}

// A new Timeline needs a component, which must not be written into the running object.
static bool gains_timeline(const cy_class_plan *plan) {
    for (uint32_t i = 0; i < plan->timelines.count; i++)
        if (!plan->timelines.items[i].before)
            return true;
    return false;
}

static bool plan_memory(cy_upgrade *upgrade, cy_class_plan *plan, const cy_class *cls) {
    field_list before = {0}, after = {0};
    if (!list_state(&upgrade->arena, plan->former, &before) || !list_state(&upgrade->arena, cls, &after))
        return false;
    const cy_shape *from = &plan->former->shape, *to = &cls->shape;
    uint32_t from_count = cy_shape_stored_count(from), to_count = cy_shape_stored_count(to);
    if (cy_object_size(plan->former) == cy_object_size(cls) && !gains_timeline(plan) &&
        lie_alike(to->variables, to_count, from->variables, from_count) &&
        lie_alike(after.items, after.count, before.items, before.count))
        return true;
    plan->variables = cy_migration_of_fields(&upgrade->migrator, to->variables, to_count, to->defaults,
                                             from->variables, from_count);
    plan->state = cy_migration_of_fields(&upgrade->migrator, after.items, after.count, NULL, before.items,
                                         before.count);
    return plan->variables && plan->state;
}

// Lists each Timeline that `cls` has: all of them, or for the former class those that have gone.
static bool list_timelines(cy_arena *arena, cy_class_plan *plan, const cy_class *cls, const cy_class *now) {
    for (const cy_class *owner = cls; owner; owner = owner->shape.parent) {
        if (!owner->code)
            continue;
        CY_EACH (const cy_timeline, timeline, owner->code->timelines) {
            cy_timeline_change change = {cy_class_find_timeline(plan->former, timeline->component),
                                         cy_class_find_timeline(now, timeline->component)};
            bool counts = cls == now ? change.after == timeline : change.before == timeline && !change.after;
            if (counts && !CY_PUSH(&arena->heap, plan->timelines, change))
                return false;
        }
    }
    return true;
}

static bool list_dispatchers(cy_arena *arena, cy_class_plan *plan, const cy_class *cls) {
    for (uint32_t i = 0; i < cls->shape.variable_count; i++) {
        const cy_field *variable = &cls->shape.variables[i];
        if (cy_type_holds_bindings(variable->type) &&
            cy_function_is_dispatcher(cy_class_function_of(cls, variable->key)) &&
            !CY_PUSH(&arena->heap, plan->dispatchers, variable))
            return false;
    }
    return true;
}

const cy_class_plan *cy_upgrade_complete_plan(cy_upgrade *upgrade, const cy_class *cls) {
    cy_class_plan *plan = cy_upgrade_plan(upgrade, cls);
    if (!plan || plan->is_complete)
        return plan;
    cy_arena *arena = &upgrade->arena;
    plan->is_complete = list_dispatchers(arena, plan, cls) &&
                        (!plan->is_touched ||
                         (list_timelines(arena, plan, cls, cls) &&
                          list_timelines(arena, plan, plan->former, cls) && plan_memory(upgrade, plan, cls)));
    return plan->is_complete ? plan : NULL;
}
