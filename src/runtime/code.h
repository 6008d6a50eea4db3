// What the compiler makes of one Blueprint.
#ifndef CY_RUNTIME_CODE_H
#define CY_RUNTIME_CODE_H

#include "base/diagnostics.h"
#include "types/class.h"

// A node, as the running program knows it.
typedef struct cy_site {
    cy_place place;
    cy_key key; // Of its macro-instance path and its id
} cy_site;

// Where a waiting node goes on. Whatever waits is known by the key, so it outlives any one compile.
typedef struct cy_resume_point {
    cy_key key;
    const cy_site *site;
    cy_entry entry;
    const cy_class *cls; // Set when the code is installed. Keys are unique only within one class.
} cy_resume_point;

typedef struct cy_callee {
    const cy_function *function;
    const cy_site *site; // One of the nodes that call it
} cy_callee;

typedef struct cy_compiled_function {
    cy_function *function;
    cy_entry entry;
    // What it can reach directly, after a wait too, whatever the optimiser did. Each is listed once.
    const cy_callee *callees;
    uint32_t callee_count;
} cy_compiled_function;

typedef struct cy_constant {
    const cy_type *type;
    void *value;
} cy_constant;

typedef struct cy_class_code {
    cy_arena arena; // Owns everything here, the routines and sites included
    cy_class *cls;
    CY_LIST(cy_compiled_function *) functions;
    CY_LIST(cy_resume_point *) resume_points; // Sorted by key when the code is installed
    CY_LIST(cy_function *) externals;
    CY_LIST(cy_constant) constants; // Those that own memory
    CY_LIST(struct cy_timeline *) timelines;
    cy_table timelines_by_key; // Of the variable that holds each one's component
    // The event graph's macro state, event parameters and impure outputs, keyed by path, node and pin.
    // State lies before the cy_instance, the parent's nearest, so these offsets are negative.
    CY_LIST(cy_field *) state;
    uint32_t state_size; // The parent's included. A multiple of 8.

    struct cy_c_source *c_source; // compiler/c/source.h. NULL unless it was asked for.
    // Called as the code is destroyed, by whoever has attached generated C to it.
    void (*release_aot)(void *owner);
    void *aot_owner;
} cy_class_code;

// The parent's code must be installed, since the state goes on from where the parent's ends.
cy_class_code *cy_class_code_create(cy_heap *heap, cy_class *cls);
void cy_class_code_destroy(cy_class_code *code);

// A zero value that lasts as long as the code. What it owns comes from the world's heap, as it may be shared.
void *cy_class_code_add_constant(cy_class_code *code, const cy_type *type);
const cy_field *cy_class_code_add_state(cy_class_code *code, cy_key key, const char *name,
                                        const cy_type *type);

// Points the class and its functions at this code, and returns the code that it had. Never fails.
cy_class_code *cy_class_code_install(cy_class_code *code);

// The graph state that an object of the class has, its ancestors' included.
uint32_t cy_class_state_size(const cy_class *cls);
// In the class's own installed code. NULL if it has no such point.
const cy_resume_point *cy_class_find_resume_point(const cy_class *cls, cy_key key);

#endif
