// The interpreter's stacks, and the life of the values in a frame.
#ifndef CY_RUNTIME_MACHINE_H
#define CY_RUNTIME_MACHINE_H

#include "runtime/bytecode.h"
#include "runtime/interpreter.h"

#include <string.h>

// Frames lie in chunks that never move, since references and natives point into them.
typedef struct cy_chunk {
    struct cy_chunk *previous, *next;
    size_t size; // Of the whole block
    // Of the call that did not fit in the previous chunk: where its caller looks for the outputs, and goes
    // on.
    char *parameters;
    size_t parameters_size;
    const cy_word *return_to;
} cy_chunk;

enum { CY_QUICK_PARAMETERS = 16 };

struct cy_debugger;
struct cy_probe;

struct cy_machine {
    char *frame; // The innermost, or NULL
    char *limit; // The end of the current chunk
    cy_chunk *chunk, *first;
    CY_LIST(const cy_word *) flow;
    cy_input_offer offers[CY_MOST_OFFERS]; // For the call that is starting
    uint32_t offer_count;
    uint64_t quick_frame[CY_QUICK_PARAMETERS]; // The parameters of a quick call of generated C
    // Told of each probe that the innermost frame passes. It may stop the call.
    void (*on_probe)(struct cy_debugger *debugger, cy_instance *self, const struct cy_probe *probe);
    struct cy_debugger *debugger;
    bool is_tick_abandoned;            // By the debugger, along with the call that it stopped
    bool is_ticking, has_tick_run_out; // Of memory
};

// Makes the next chunk current, and returns a frame of that size at its start. NULL when out of memory.
char *cy_machine_push_chunk(cy_heap *heap, cy_machine *machine, size_t frame_size);
// Makes an earlier chunk current. Later ones are kept for reuse.
void cy_machine_return_to_chunk(cy_machine *machine, cy_chunk *chunk);
// Frees the stacks, which hold no frame. A runaway call must not keep the memory that it took.
void cy_machine_empty(cy_heap *heap, cy_machine *machine);

static inline char *cy_chunk_first_frame(cy_chunk *chunk) {
    return (char *)(chunk + 1) + sizeof(cy_frame_header);
}

// From arguments, as cy_invoke has them, to a frame.
static inline void cy_parameters_lend(const cy_function *function, void *const *arguments, char *frame) {
    for (uint32_t i = 0; i < function->input_count; i++) {
        const cy_field *parameter = &function->parameters[i];
        if (parameter->flags & CY_FIELD_REFERENCE)
            *(void **)(frame + parameter->offset) = arguments[i];
        else if (parameter->type->size == 4) // A size that is known needs no call
            memcpy(frame + parameter->offset, arguments[i], 4);
        else if (parameter->type->size == 8)
            memcpy(frame + parameter->offset, arguments[i], 8);
        else
            memcpy(frame + parameter->offset, arguments[i], parameter->type->size);
    }
}

// The outputs, back again.
void cy_parameters_take(cy_heap *heap, const cy_function *function, void *const *arguments, char *frame);
// A caller passes its inputs' bytes alone. This turns them into copies of their own, and makes the outputs
// valid. Whether or not memory runs out, every parameter can then be released.
void cy_parameters_own(cy_heap *heap, const cy_function *function, char *frame);
void cy_parameters_release(cy_heap *heap, const cy_function *function, char *frame, bool outputs_too);

// Readies the frame of a managed routine. It can be left even if memory runs out.
void cy_frame_enter(cy_world *world, char *frame, const cy_function *function);
// Releases what the frame owns. The outputs are the caller's, unless the run has stopped.
void cy_frame_leave(cy_world *world, char *frame);
// After a stop, leaves every frame that is newer than `kept`.
void cy_machine_unwind(cy_world *world, const char *kept);

#endif
