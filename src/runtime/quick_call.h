// The outermost call of a compiled function whose parameters own no memory, with no copying: the caller
// writes the inputs into the frame, and reads the outputs from it. It does what cy_invoke does.
#ifndef CY_RUNTIME_QUICK_CALL_H
#define CY_RUNTIME_QUICK_CALL_H

#include "runtime/interpreter_loop.h"
#include "runtime/machine.h"

// Where the parameters go. NULL if the call needs cy_invoke: one is running, the function is not compiled,
// the stack has yet to grow, or the interrupt is due.
static inline char *cy_quick_frame(const cy_world *world, const cy_function *function) {
    const cy_routine *routine = function->entry.routine;
    cy_chunk *chunk = world->machine->first;
    bool is_ready = !world->is_running && routine && chunk && world->loops_left > 0 &&
                    sizeof *chunk + sizeof(cy_frame_header) + routine->frame_size <= chunk->size;
    return is_ready ? cy_chunk_first_frame(chunk) : NULL;
}

// Unwinds a call that was stopped, and frees the objects that it destroyed.
CY_COLD void cy_quick_call_clean_up(cy_world *world);

static inline cy_status cy_quick_call(cy_world *world, cy_instance *self, const cy_function *function,
                                      char *frame) {
    static const cy_word halt[] = {CY_OP_HALT};
    cy_machine *machine = world->machine;
    const cy_routine *routine = function->entry.routine;
    world->is_running = true;
    world->status = CY_OK;
    world->loops_beyond = world->config.max_loops - world->loops_left--;
    world->depth = 1;
    world->pending.count = 0;
    world->heap.failed = false;
    machine->chunk = machine->first;
    machine->limit = (char *)machine->first + machine->first->size;
    machine->frame = frame;
    machine->runs = 1;
    cy_frame_header *header = cy_frame_header_of(frame);
    header->routine = routine;
    header->return_to = halt;
    header->caller = NULL;

    cy_dispatch_loop(world, self, routine->code + function->entry.offset);

    machine = world->machine;
    machine->runs = 0;
    machine->chunk = NULL;
    if (CY_UNLIKELY(machine->frame || world->heap.failed || world->objects.first_destroyed))
        cy_quick_call_clean_up(world);
    world->is_running = false;
    return world->status;
}

#endif
