// The outermost call of a compiled function whose parameters own no memory, with no copying: the caller
// writes the inputs into the frame, and reads the outputs from it. It does what cy_invoke does.
#ifndef CY_RUNTIME_QUICK_CALL_H
#define CY_RUNTIME_QUICK_CALL_H

#include "runtime/enter.h"
#include "runtime/interpreter_loop.h"
#include "runtime/machine.h"

// Where the parameters go. NULL if the call needs cy_invoke: one is running, the function is not compiled,
// the stack has yet to grow, or the interrupt is due.
static inline char *cy_quick_frame(const cy_world *world, const cy_function *function) {
    if (world->is_running || world->loops_left <= 0)
        return NULL;
    if (function->entry.aot)
        return function->parameters_size <= sizeof world->machine->quick_frame &&
                       function->parameter_count <= CY_QUICK_PARAMETERS
                   ? (char *)world->machine->quick_frame
                   : NULL;
    const cy_routine *routine = function->entry.routine;
    cy_chunk *chunk = world->machine->first;
    bool is_ready =
        routine && chunk && sizeof *chunk + sizeof(cy_frame_header) + routine->frame_size <= chunk->size;
    return is_ready ? cy_chunk_first_frame(chunk) : NULL;
}

// Unwinds a call that was stopped, and frees the objects that it destroyed.
CY_COLD void cy_quick_call_clean_up(cy_world *world);

static inline void cy_quick_run_c(cy_world *world, cy_instance *self, const cy_function *function,
                                  char *frame) {
    void *arguments[CY_QUICK_PARAMETERS];
    for (uint32_t i = 0; i < function->parameter_count; i++)
        arguments[i] = frame + function->parameters[i].offset;
    function->entry.aot(world, self, function->entry.links, arguments);
}

static inline void cy_quick_run_bytecode(cy_world *world, cy_instance *self, const cy_entry *entry,
                                         char *frame) {
    static const cy_word halt[] = {CY_OP_HALT};
    cy_machine *machine = world->machine;
    machine->chunk = machine->first;
    machine->limit = (char *)machine->first + machine->first->size;
    machine->frame = frame;
    cy_frame_header *header = cy_frame_header_of(frame);
    header->routine = entry->routine;
    header->return_to = halt;
    header->caller = NULL;
    cy_dispatch_loop(world, self, entry->routine->code + entry->offset);
}

static CY_ALWAYS_INLINE cy_status cy_quick_call(cy_world *world, cy_instance *self,
                                                const cy_function *function, char *frame) {
    cy_begin_host_call(world);
    world->loops_left--;
    world->depth = 1;
    if (function->entry.aot)
        cy_quick_run_c(world, self, function, frame);
    else
        cy_quick_run_bytecode(world, self, &function->entry, frame);

    cy_machine *machine = world->machine;
    machine->chunk = NULL;
    if (CY_UNLIKELY(machine->frame || world->heap.failed || world->objects.first_destroyed))
        cy_quick_call_clean_up(world);
    world->is_running = false;
    return world->status;
}

#endif
