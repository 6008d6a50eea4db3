// Compiled routines and their frames. Bytecode is never stored or loaded, so it is trusted as it stands.
//
// A frame is [header][parameters][zeroed slots][other slots][scratch][header][outgoing parameters]. The frame
// pointer is at the first parameter, so a callee's frame starts where its caller has put the arguments.
#ifndef CY_RUNTIME_BYTECODE_H
#define CY_RUNTIME_BYTECODE_H

#include "runtime/code.h"
#include "runtime/object.h"
#include "runtime/opcodes.h"

typedef int32_t cy_word;

// How many words that many bytes take. A pointer takes two everywhere.
#define CY_WORDS(size) (((size) + sizeof(cy_word) - 1) / sizeof(cy_word))
enum { CY_POINTER_WORDS = 2, CY_LOCATION_WORDS = 2 };
// The size of a CALL_NATIVE.
#define CY_CALL_NATIVE_WORDS(arguments) (3 + CY_POINTER_WORDS + (arguments)*CY_LOCATION_WORDS)

enum { CY_IN_FRAME = -1, CY_IN_SELF = -2, CY_IN_CONSTANTS = -3 };

typedef struct cy_location {
    cy_word base;   // One of the above, or else the register that holds a reference
    cy_word offset; // In bytes; of a constant, its index
} cy_location;

typedef struct cy_call_point {
    const cy_function *function;
    const cy_site *site;
    const cy_resume_point *resume;
} cy_call_point;

typedef struct cy_frame_slot {
    const cy_type *type;
    int32_t offset;
} cy_frame_slot;

// The instructions from this offset to the next mark's came from the site.
typedef struct cy_site_mark {
    uint32_t offset;
    const cy_site *site;
} cy_site_mark;

typedef struct cy_routine {
    uint32_t frame_size;
    // It starts with ENTER and ends with LEAVE, which look after the flow stack and the slots below.
    bool is_managed;
    uint32_t zeroed_offset, zeroed_size;
    // A bit for each of the first parameters: those that it only reads, and those that it need never copy.
    uint32_t only_read, borrowed;
    CY_LIST(cy_frame_slot) owners;      // The slots that own memory, other than parameters
    CY_LIST(cy_frame_slot) initialised; // Those that must start as a zero value that is not all zero bytes
    CY_LIST(cy_constant) constants;
    CY_LIST(cy_site_mark) marks;
    const struct cy_routine_probes *probes; // compiler/probes.h. NULL unless it was compiled for debugging.
    uint32_t length;
    cy_word code[];
} cy_routine;

// What a caller says of an input that owns memory: its original will not change during the call.
typedef struct cy_input_offer {
    const char *parameter;
    void *original;
    bool is_given; // Nor is it read again
} cy_input_offer;

enum { CY_MOST_OFFERS = 8 };

// For the masks of parameters and items. 0 for any past the first 32.
static inline uint32_t cy_bit_for(uint32_t index) {
    return index < 32 ? 1U << index : 0;
}

typedef struct cy_frame_header {
    // These three are set in a managed routine alone.
    const cy_function *function; // Whose parameters the frame holds; NULL after a wait
    uint32_t flow_base;
    uint32_t borrowed; // A bit for each input that is still the caller's

    const cy_routine *routine;
    const cy_word *return_to;
    char *caller;
    cy_instance *caller_self;
} cy_frame_header;

static inline cy_frame_header *cy_frame_header_of(char *frame) {
    return (cy_frame_header *)(void *)frame - 1;
}

static inline void *cy_locate(const cy_word *location, char *frame, cy_instance *self) {
    cy_word base = location[0], offset = location[1];
    if (CY_LIKELY(base == CY_IN_FRAME))
        return frame + offset;
    if (base == CY_IN_SELF)
        return (char *)self + offset;
    if (base == CY_IN_CONSTANTS)
        return cy_frame_header_of(frame)->routine->constants.items[offset].value;
    return *(char **)(frame + base) + offset;
}

static inline bool cy_parameter_owns_memory(const cy_field *parameter) {
    return !parameter->type->is_plain && !(parameter->flags & CY_FIELD_REFERENCE);
}

// What a frame needs for a call of the function: its parameters, then room for a copy of any one of them, or
// for the addresses of all.
static inline uint64_t cy_parameters_room(const cy_function *function) {
    return 2 * (uint64_t)function->parameters_size + function->parameter_count * sizeof(void *);
}

static inline bool cy_function_is_overridable(const cy_function *function) {
    return function->cls && !function->def && (function->flags & CY_FUNCTION_METHOD) &&
           !(function->flags & CY_FUNCTION_EXTERNAL);
}

// The site of the instruction that has the word at that offset.
const cy_site *cy_routine_site(const cy_routine *routine, uint32_t offset);

#endif
