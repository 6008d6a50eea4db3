// Waits, timers and bindings name their nodes and functions by key, so most outlive an upgrade as they are.
// One walk finds the rest: first to warn of them, and then to end them.
#include "runtime/delegates.h"
#include "runtime/indexes.h"
#include "runtime/upgrade_steps.h"

typedef struct walk {
    cy_upgrade *upgrade;
    bool applies;
    cy_instance *self;
    const cy_class_plan *plan;
} walk;

// NULL once the class whose graph has the node is no longer an ancestor.
static const cy_resume_point *point_now(const walk *w, const cy_waiter *waiter, cy_key key) {
    return cy_class_extends(w->self->cls, waiter->cls) ? cy_class_find_resume_point(waiter->cls, key) : NULL;
}

static cy_place former_place(const walk *w, const cy_waiter *waiter, cy_key key) {
    const cy_resume_point *point =
        cy_class_find_resume_point(cy_upgrade_plan(w->upgrade, waiter->cls)->former, key);
    return point && point->site ? point->site->place : (cy_place){0};
}

static void check_pending(const walk *w, cy_waiter *waiter) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < waiter->pending.count; i++) {
        cy_key key = waiter->pending.items[i];
        bool remains = point_now(w, waiter, key) != NULL;
        if (remains && w->applies)
            waiter->pending.items[kept++] = key;
        else if (!remains && !w->applies)
            cy_report(w->upgrade->diagnostics, CY_WARNING, CY_CANCELLED_CODE, former_place(w, waiter, key),
                      "an output that %s was to run after a Wait has gone, so it is skipped",
                      w->self->cls->name);
    }
    if (w->applies)
        waiter->pending.count = kept;
}

static void check_wait(const walk *w, cy_wait *wait) {
    cy_world *world = w->upgrade->world;
    cy_waiter *waiter = &wait->waiter;
    if (point_now(w, waiter, waiter->resume_key)) {
        check_pending(w, waiter);
    } else if (w->applies) {
        cy_wait_end(&world->heap, &world->waits, wait);
        w->upgrade->cancelled++;
    } else {
        cy_report(w->upgrade->diagnostics, CY_WARNING, CY_CANCELLED_CODE,
                  former_place(w, waiter, waiter->resume_key),
                  "the node at which %s was waiting has gone, so the wait is cancelled", w->self->cls->name);
    }
}

// A function that a timer or binding calls.
typedef struct target {
    const char *name;            // As it was
    const cy_function *function; // NULL if it has gone
} target;

// An override has an id of its own, so when one is removed it is the name that leads to the parent's.
static target find_target(const cy_class *cls, const cy_class *former, cy_key key) {
    const cy_function *before = cy_class_function_of(former, key), *now = cy_class_function_of(cls, key);
    return (target){before ? before->name : "a function",
                    now || !before ? now : cy_class_find_function(cls, NULL, before->name)};
}

static const char *misfit(target to, const cy_field *inputs, uint32_t count) {
    if (!to.function)
        return "has gone";
    return cy_delegate_fits(to.function, inputs, count) ? NULL : "no longer has a signature that fits";
}

static void check_timer(const walk *w, cy_timer *timer) {
    cy_world *world = w->upgrade->world;
    target to = find_target(w->self->cls, w->plan->former, timer->function);
    const char *problem = misfit(to, NULL, 0);
    if (!w->applies) {
        if (problem)
            cy_report(w->upgrade->diagnostics, CY_WARNING, CY_CANCELLED_CODE, (cy_place){0},
                      "%s of %s %s, so its timer is cancelled", to.name, w->self->cls->name, problem);
    } else if (problem) {
        cy_timer_clear(&world->heap, &world->timers, timer);
        w->upgrade->cancelled++;
    } else {
        cy_timer_redirect(&world->heap, &world->timers, timer, to.function->key);
    }
}

// The binding as it should now be, or an empty one.
static cy_delegate check_binding(const walk *w, const cy_function *signature, cy_delegate binding) {
    const cy_instance *listener = cy_objects_find(&w->upgrade->world->objects, binding.object);
    const cy_class_plan *plan = listener ? cy_upgrade_plan(w->upgrade, listener->cls) : NULL;
    if (!plan || (!plan->is_touched && !w->plan->is_touched))
        return binding;
    target to = find_target(listener->cls, plan->former, binding.function);
    const char *problem = misfit(to, signature->parameters, signature->input_count);
    if (problem && !w->applies)
        cy_report(w->upgrade->diagnostics, CY_WARNING, CY_CANCELLED_CODE, (cy_place){0},
                  "%s of %s %s, so its binding to %s.%s is cancelled", to.name, listener->cls->name, problem,
                  w->self->cls->name, signature->name);
    return problem ? (cy_delegate){0} : (cy_delegate){binding.object, to.function->key};
}

static cy_key key_among(const cy_array *bindings, cy_delegate binding) {
    return cy_key_join(cy_delegate_key(binding), cy_key_of_pointer(bindings));
}

static void check_dispatcher(const walk *w, const cy_field *variable) {
    const cy_function *signature = cy_class_function_of(w->self->cls, variable->key);
    cy_array *bindings = cy_instance_variable(w->self, variable);
    cy_delegate *items = bindings->items;
    cy_table *bound = &w->upgrade->bound;
    int32_t kept = 0;
    bool has_moves = false;
    for (int32_t i = 0; i < bindings->count; i++) {
        cy_delegate binding = check_binding(w, signature, items[i]);
        bool moves = binding.object && binding.function != items[i].function;
        has_moves |= moves;
        // One that has moved to another function may find that one bound already.
        if (w->applies && binding.object && !(moves && cy_table_get(bound, key_among(bindings, binding))))
            items[kept++] = binding;
    }
    if (w->applies)
        bindings->count = kept;
    else if (has_moves)
        for (int32_t i = 0; i < bindings->count; i++)
            cy_table_put(&w->upgrade->arena.heap, bound, key_among(bindings, items[i]), bindings);
}

static void check_object(const walk *w) {
    const cy_world *world = w->upgrade->world;
    CY_EACH (const cy_field, variable, w->plan->dispatchers)
        check_dispatcher(w, variable);
    if (!w->plan->is_touched)
        return;
    cy_appointment *next;
    for (cy_appointment *at = cy_table_get(&world->waits.by_object, w->self->handle); at; at = next) {
        next = at->next;
        check_wait(w, (cy_wait *)at);
    }
    for (cy_appointment *at = cy_table_get(&world->timers.agenda.by_object, w->self->handle); at; at = next) {
        next = at->next;
        check_timer(w, (cy_timer *)at);
    }
}

static void check_objects(cy_upgrade *upgrade, bool applies) {
    for (uint32_t slot = 0; slot < upgrade->slot_count; slot++) {
        cy_instance *self = cy_upgrade_instance(upgrade, slot);
        if (self)
            check_object(&(walk){upgrade, applies, self, cy_upgrade_plan(upgrade, self->cls)});
    }
}

void cy_upgrade_warn_of_waits(cy_upgrade *upgrade) {
    check_objects(upgrade, false);
}

void cy_upgrade_settle_waits(cy_upgrade *upgrade) {
    check_objects(upgrade, true);
    cy_indexes_forget(upgrade->world);
}
