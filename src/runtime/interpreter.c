#include "runtime/interpreter.h"

#include "runtime/faults.h"
#include "runtime/interpreter_loop.h"
#include "runtime/interpreter_steps.h"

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

void cy_interpret(cy_world *world, cy_instance *self, const cy_entry *entry, const cy_function *function,
                  void *const *arguments) {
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
    else if (function)
        cy_parameters_take(&world->heap, function, arguments, frame);
    cy_machine_return_to_chunk(machine, chunk);
    if (stopped && !caller)
        cy_machine_empty(&world->heap, machine);
}
