#include "runtime/enter.h"

#include "runtime/faults.h"
#include "runtime/interpreter_steps.h"

// A native that calls back in uses the C stack, which must not overflow however large the depth limit is.
enum { MAX_NESTED_RUNS = 256, MAX_NESTED_BYTES = CY_AOT_STACK_BUDGET + 128 * 1024 };

// The default depth is granted whatever the size of the host's own frames. The VM's levels are all one size,
// so counting them is enough.
static inline bool may_nest(const cy_world *world, const cy_entry *entry) {
    return world->depth <= CY_DEFAULT_MAX_DEPTH ||
           (world->machine->runs < MAX_NESTED_RUNS &&
            (!entry->aot || world->stack_start - CY_AOT_STACK_POSITION() <= MAX_NESTED_BYTES));
}

static CY_COLD const cy_site *site_of(const cy_entry *entry, const cy_site *known) {
    return known || !entry->routine ? known : cy_routine_site(entry->routine, entry->offset);
}

// `function` is NULL for a resume point, and `site` when it is the entry's own.
static inline void start(cy_world *world, cy_instance *self, const cy_entry *entry,
                         const cy_function *function, void *const *arguments, const cy_site *site) {
    if (CY_UNLIKELY(!cy_step_admit_call(world)) &&
        !cy_step_review_call(world, site_of(entry, site), function))
        return;
    if (entry->aot && CY_LIKELY(cy_aot_has_stack(world))) {
        world->depth++;
        entry->aot(world, self, entry->links, arguments);
        world->depth--;
    } else if (entry->routine) {
        cy_interpret(world, self, entry, function, arguments);
    } else {
        cy_stop(world, site, "depth-limit", "infinite recursion: %lu nested calls have filled %d KB of stack",
                (unsigned long)world->depth, CY_AOT_STACK_BUDGET / 1024);
    }
}

static inline void start_run(cy_world *world, cy_instance *self, const cy_entry *entry,
                             const cy_function *function, void *const *arguments, const cy_site *site) {
    cy_machine *machine = world->machine;
    if (CY_UNLIKELY(!may_nest(world, entry))) {
        cy_stop(world, site_of(entry, site), "depth-limit",
                "infinite recursion: more than %lu calls are nested through native functions",
                (unsigned long)machine->runs);
        return;
    }
    machine->runs++;
    start(world, self, entry, function, arguments, site);
    machine->runs--;
}

void cy_enter(cy_world *world, cy_instance *self, const cy_function *function, void *const *arguments) {
    start_run(world, self, &function->entry, function, arguments, NULL);
}

void cy_enter_resume_point(cy_world *world, cy_instance *self, const cy_resume_point *point) {
    start_run(world, self, &point->entry, NULL, NULL, point->entry.routine ? NULL : point->site);
}

// This is no run of its own: every chain of such calls passes through generated C, and so is bounded.
void cy_enter_from(cy_world *world, cy_instance *self, const cy_function *function, void *const *arguments,
                   const cy_site *site) {
    start(world, self, &function->entry, function, arguments, site);
}
