#include "runtime/interpreter.h"

#include "runtime/faults.h"
#include "runtime/interpreter_loop.h"
#include "runtime/interpreter_steps.h"

#include <string.h>

// A native that calls back in uses the C stack, which must not overflow however large the depth limit is.
enum { MAX_NESTED_RUNS = 256 };

static bool admit(cy_world *world, const cy_function *function, const cy_entry *entry) {
    if (world->machine->runs >= MAX_NESTED_RUNS) {
        cy_stop(world, cy_routine_site(entry->routine, entry->offset), "depth-limit",
                "infinite recursion: more than %d calls are nested through native functions",
                MAX_NESTED_RUNS);
        return false;
    }
    return cy_step_admit_call(world) ||
           cy_step_review_call(world, cy_routine_site(entry->routine, entry->offset), function);
}

// Past everything that the innermost frame uses. NULL when out of memory.
static char *place_frame(cy_world *world, size_t size) {
    cy_machine *machine = world->machine;
    if (machine->frame) {
        char *top = machine->frame + cy_frame_header_of(machine->frame)->routine->frame_size;
        if (sizeof(cy_frame_header) + size <= (size_t)(machine->limit - top))
            return top + sizeof(cy_frame_header);
    }
    return cy_machine_push_chunk(&world->heap, machine, size);
}

static void lend_inputs(const cy_function *function, void *const *arguments, char *frame) {
    for (uint32_t i = 0; i < function->input_count; i++) {
        const cy_field *parameter = &function->parameters[i];
        if (parameter->flags & CY_FIELD_REFERENCE)
            *(void **)(frame + parameter->offset) = arguments[i];
        else
            memcpy(frame + parameter->offset, arguments[i], parameter->type->size);
    }
}

static void take_outputs(cy_heap *heap, const cy_function *function, void *const *arguments, char *frame) {
    for (uint32_t i = function->input_count; i < function->parameter_count; i++) {
        const cy_field *parameter = &function->parameters[i];
        cy_value_destroy(heap, parameter->type, arguments[i]);
        memcpy(arguments[i], frame + parameter->offset, parameter->type->size);
    }
}

// `function` is NULL for a resume point.
static void run(cy_world *world, cy_instance *self, const cy_entry *entry, const cy_function *function,
                void *const *arguments) {
    static const cy_word halt[] = {CY_OP_HALT};
    if (!admit(world, function, entry))
        return;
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
        lend_inputs(function, arguments, frame);

    machine->frame = frame;
    machine->runs++;
    world->depth++;
    cy_dispatch_loop(world, self, entry->routine->code + entry->offset);
    machine->runs--;

    bool stopped = machine->frame != caller;
    if (stopped)
        cy_machine_unwind(world, caller);
    else if (function)
        take_outputs(&world->heap, function, arguments, frame);
    cy_machine_return_to_chunk(machine, chunk);
    if (stopped && !caller)
        cy_machine_empty(&world->heap, machine);
}

void cy_interpret(cy_world *world, cy_instance *self, const cy_function *function, void *const *arguments) {
    run(world, self, &function->entry, function, arguments);
}

void cy_interpret_resume(cy_world *world, cy_instance *self, const cy_resume_point *point) {
    run(world, self, &point->entry, NULL, NULL);
}
