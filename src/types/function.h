// Reflection for functions, native or compiled.
#ifndef CY_TYPES_FUNCTION_H
#define CY_TYPES_FUNCTION_H

#include "types/type.h"

typedef struct cy_call cy_call; // runtime/call.h
typedef void cy_native(cy_call *call);

enum cy_function_flags {
    CY_FUNCTION_PURE = 1 << 0,     // Its node has no execution pins. It may still have effects.
    CY_FUNCTION_METHOD = 1 << 1,   // Runs on a target object, which its node's `self` pin gives
    CY_FUNCTION_EVENT = 1 << 2,    // Entered in an event graph, or declared for one to implement
    CY_FUNCTION_LATENT = 1 << 3,   // Ends its thread, and resumes the graph later
    CY_FUNCTION_EXTERNAL = 1 << 4, // Known only from a node's pins: nobody has supplied it
    CY_FUNCTION_GENERIC = 1 << 5,  // Has wildcards, so only its instances can be called
    // What the optimiser may assume of a native. With neither, it may read or write any object and call back
    // in.
    CY_FUNCTION_CONTAINED = 1 << 6, // Runs no graph, and touches no variable but through its arguments
    // Contained, and its outputs follow from its inputs alone. It has no effect at all, unless it MAY_FAULT.
    CY_FUNCTION_DETERMINISTIC = 1 << 7,
    CY_FUNCTION_MAY_FAULT = 1 << 8,
    CY_FUNCTION_TIMED = 1 << 9,   // Starts something that runs in a later tick, and goes on at once
    CY_FUNCTION_HIDDEN = 1 << 15, // Only nodes call it, so the palette and the manual leave it out
};

struct cy_world;
struct cy_instance;
// Generated C (runtime/aot.h). Arguments are as for cy_invoke, and NULL after a wait.
typedef void cy_aot_function(struct cy_world *world, struct cy_instance *self, const void *const *links,
                             void *const *arguments);

// A place in compiled code at which a call can start. It may have bytecode, generated C, or both.
typedef struct cy_entry {
    const struct cy_routine *routine;
    uint32_t offset;
    cy_aot_function *aot;
    const void *const *links; // For `aot`
} cy_entry;

static inline bool cy_entry_has_code(const cy_entry *entry) {
    return entry->routine || entry->aot;
}

// One row declares a native function. Rows are never copied, so they must outlive the registry.
//
// A signature lists the inputs, then the outputs, with types as cy_type_ref_parse spells them:
//     "Array<?>& TargetArray, ? NewItem -> int"
//     "string InString = \"Hello\", bool bLoud = true, Vector At = (X=1,Y=0,Z=0)"
//     "Map<?K, ?V> TargetMap, ?K Key -> ?V Value, bool"
// `&` marks an input that the function writes. An output with no name is ReturnValue. A name may have spaces.
// The default `self` gives CY_FIELD_DEFAULTS_TO_SELF.
typedef struct cy_function_def {
    const char *name;
    const char *signature;
    const char *description;
    cy_native *native;
    uint16_t flags;
    uint16_t intrinsic;       // A cy_intrinsic that back ends may use in place of `native`, or 0
    const char *former_names; // Separated by spaces, or NULL
} cy_function_def;

// Rows that share an owner. Several tables may have the same one.
typedef struct cy_function_table {
    const char *owner; // "KismetMathLibrary", or a class for methods
    const char *title; // For the palette and the manual
    const cy_function_def *rows;
    size_t count;
} cy_function_table;

struct cy_function {
    cy_entry entry; // Set while its class's code is installed
    cy_native *native;
    const char *id, *name;
    const char *owner;   // The name of its library or class
    const cy_class *cls; // The class that declares it, if any
    cy_key key;          // cy_key_of(id)
    uint32_t flags;
    uint16_t intrinsic;
    uint32_t slot; // Of a method, in cy_shape.methods. An override has its parent's slot and signature.

    cy_field *parameters; // Inputs, then outputs. Their offsets are in the callee's frame.
    uint32_t input_count, parameter_count;
    uint32_t parameters_size;
    cy_table index; // Parameters by name, if there are many

    const cy_function_def *def; // Of a native
    void *user;                 // For a native that the host supplied
};

// Gives each parameter its offset, a multiple of 8, and sets parameters_size. A reference takes a pointer.
void cy_function_lay_out(cy_function *function);
// Ignores case. NULL if there is none.
const cy_field *cy_function_find_parameter(const cy_function *function, const char *name, bool output);
// `Name(int A, int B) -> int ReturnValue`, for messages.
void cy_function_write_signature(cy_text *text, const cy_function *function);

#endif
