#include "runtime/enter.h"

#include "runtime/faults.h"
#include "runtime/interpreter_loop.h"
#include "runtime/interpreter_steps.h"

// A native that calls back in uses the C stack, which must not overflow however large the depth limit is.
enum { MOST_STACK = CY_AOT_STACK_BUDGET + 128 * 1024 };

// The default depth is granted whatever the size of the host's own frames. Ours fit in that much.
static inline bool may_nest(const cy_world *world) {
    return world->depth <= CY_DEFAULT_MAX_DEPTH || world->stack_start - CY_AOT_STACK_POSITION() <= MOST_STACK;
}

static CY_COLD void stop_for_stack(cy_world *world, const cy_site *site, int bytes) {
    cy_stop(world, site, "depth-limit", "infinite recursion: %lu nested calls have filled %d KB of stack",
            (unsigned long)world->depth, bytes / 1024);
}

static CY_COLD const cy_site *site_of(const cy_entry *entry, const cy_site *known) {
    return known || !entry->routine ? known : cy_routine_site(entry->routine, entry->offset);
}

// Past everything that the innermost frame uses. NULL when out of memory.
static inline char *place_frame(cy_world *world, size_t size) {
    cy_machine *machine = world->machine;
    if (machine->frame) {
        char *top = machine->frame + cy_frame_header_of(machine->frame)->routine->frame_size;
        if (sizeof(cy_frame_header) + size <= (size_t)(machine->limit - top))
            return top + sizeof(cy_frame_header);
    }
    return cy_machine_push_chunk(&world->heap, machine, size);
}

// The entry has bytecode, and the call has been counted.
static CY_ALWAYS_INLINE void interpret(cy_world *world, cy_instance *self, const cy_entry *entry,
                                       const cy_function *function, void *const *arguments) {
    static const cy_word halt[] = {CY_OP_HALT};
    cy_machine *machine = world->machine;
    cy_chunk *chunk = machine->chunk;
    char *caller = machine->frame;
    char *frame = place_frame(world, entry->routine->frame_size);
    if (!frame) {
        cy_stop_out_of_memory(world, cy_routine_site(entry->routine, entry->offset));
        return;
    }
    *cy_frame_header_of(frame) =
        (cy_frame_header){.routine = entry->routine, .return_to = halt, .caller = caller};
    if (function)
        cy_parameters_lend(function, arguments, frame);

    machine->frame = frame;
    world->depth++;
    cy_dispatch_loop(world, self, entry->routine->code + entry->offset);

    bool stopped = machine->frame != caller;
    if (stopped)
        cy_machine_unwind(world, caller);
    else if (function && function->parameter_count > function->input_count)
        cy_parameters_take(&world->heap, function, arguments, frame);
    if (machine->chunk != chunk)
        cy_machine_return_to_chunk(machine, chunk);
    if (stopped && !caller)
        cy_machine_empty(&world->heap, machine);
}

// `function` is NULL for a resume point, and `site` when it is the entry's own.
static CY_ALWAYS_INLINE void start(cy_world *world, cy_instance *self, const cy_entry *entry,
                                   const cy_function *function, void *const *arguments, const cy_site *site) {
    if (CY_UNLIKELY(!cy_step_admit_call(world)) &&
        !cy_step_review_call(world, site_of(entry, site), function))
        return;
    if (entry->aot && CY_LIKELY(cy_aot_has_stack(world))) {
        world->depth++;
        entry->aot(world, self, entry->links, arguments);
        world->depth--;
    } else if (entry->routine) {
        interpret(world, self, entry, function, arguments);
    } else {
        stop_for_stack(world, site, CY_AOT_STACK_BUDGET);
    }
}

static CY_ALWAYS_INLINE void start_run(cy_world *world, cy_instance *self, const cy_entry *entry,
                                       const cy_function *function, void *const *arguments,
                                       const cy_site *site) {
    if (CY_LIKELY(may_nest(world)))
        start(world, self, entry, function, arguments, site);
    else
        stop_for_stack(world, site_of(entry, site), MOST_STACK);
}

void cy_enter(cy_world *world, cy_instance *self, const cy_function *function, void *const *arguments) {
    start_run(world, self, &function->entry, function, arguments, NULL);
}

bool cy_admit_native(cy_world *world) {
    if (!may_nest(world))
        stop_for_stack(world, NULL, MOST_STACK);
    return world->status == CY_OK && (--world->loops_left >= 0 || cy_step_more_loops(world, NULL));
}

void cy_enter_resume_point(cy_world *world, cy_instance *self, const cy_resume_point *point) {
    start_run(world, self, &point->entry, NULL, NULL, point->entry.routine ? NULL : point->site);
}

// Every chain of such calls passes through generated C, which keeps to its own share of the stack.
void cy_enter_from(cy_world *world, cy_instance *self, const cy_function *function, void *const *arguments,
                   const cy_site *site) {
    start(world, self, &function->entry, function, arguments, site);
}
