// Gives each slot its place in the frame. runtime/bytecode.h shows the layout.
#ifndef CY_COMPILER_BYTECODE_FRAME_H
#define CY_COMPILER_BYTECODE_FRAME_H

#include "compiler/bytecode/usage.h"
#include "runtime/bytecode.h"

// Scratch registers hold, for one statement, the operands that an opcode cannot reach where they are.
enum { CY_SCRATCH_COUNT = 3, CY_SCRATCH_SIZE = sizeof(cy_vector) };
enum { CY_MAX_FRAME_SIZE = 1 << 30 };

typedef struct cy_frame_layout {
    cy_word *offsets; // For each private slot, by index
    cy_word scratch;
    cy_word outgoing;   // Where a callee's frame starts
    uint64_t note_size; // Given: room for the debugger, where the zeroed slots start
} cy_frame_layout;

// Fills in what `routine` says of its frame, with lists in `code`. Memory that runs out shows in the arenas.
// False if the frame would pass CY_MAX_FRAME_SIZE.
bool cy_frame_lay_out(cy_frame_layout *layout, cy_routine *routine, const cy_usage *usage, cy_arena *arena,
                      cy_arena *code);

// Lets fleeting slots live among the outgoing parameters, so that calls need not move them there and back.
void cy_frame_forward_arguments(cy_frame_layout *layout, const cy_usage *usage);
// Lets an operation read the length of an array in the frame where it is, with no move.
void cy_frame_forward_lengths(cy_frame_layout *layout, const cy_usage *usage);

// Of a private slot or a parameter.
static inline cy_word cy_frame_offset(const cy_frame_layout *layout, const cy_slot *slot) {
    return cy_slot_is_private(slot) ? layout->offsets[slot->index] : slot->offset;
}

#endif
