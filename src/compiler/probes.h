// What code that is compiled for debugging says about itself. All of it lives in the class's code.
//
// A probe is the operand of a DebugSite instruction, which hands it to the debugger.
#ifndef CY_COMPILER_PROBES_H
#define CY_COMPILER_PROBES_H

#include "cyanotype/debug.h"
#include "runtime/bytecode.h"

typedef enum cy_route_kind {
    CY_ROUTE_LOCATION,
    CY_ROUTE_CONSTANT,
    CY_ROUTE_MEMBER,   // At `offset` in `base`
    CY_ROUTE_ELEMENT,  // `base`[`index`]
    CY_ROUTE_VARIABLE, // Of the object `base`
} cy_route_kind;

// The way to a value, which can be followed without running anything.
typedef struct cy_route {
    cy_route_kind kind;
    const cy_type *type;
    cy_location location;
    const void *constant;
    uint32_t offset;
    const struct cy_route *base, *index;
    const cy_field *variable;
    const cy_class *owner;
} cy_route;

typedef struct cy_drawn_local {
    const char *name;
    const cy_route *route;
} cy_drawn_local;

// One function, or all of the event graphs.
typedef struct cy_drawn_body {
    bool is_function;
    CY_LIST(cy_drawn_local) locals;
} cy_drawn_body;

// A graph as its author drew it. A macro has one for each instance path.
typedef struct cy_drawn_graph {
    const cy_drawn_body *body;
    const struct cy_drawn_node *instance; // NULL unless it is a macro or a collapsed graph
    const char *file, *address, *name;
} cy_drawn_graph;

typedef struct cy_drawn_node {
    const cy_drawn_graph *graph;
    cy_debug_place place;
    cy_key key; // Of its place, so the same in each instance
    CY_LIST(struct cy_drawn_pin *) data_pins;
} cy_drawn_node;

// Its value is in the first of these that has one: `variable`, `route`, a binding, `source`.
typedef struct cy_drawn_pin {
    const cy_drawn_node *node;
    const char *id, *name;
    cy_key key;
    const char *variable;  // The name of the local, parameter or variable that a Get node reads
    const cy_route *route; // Of a literal, or of an impure node's output
    const struct cy_drawn_pin *source;
    const struct cy_drawn_pin *next_alike; // The same pin, in another instance
} cy_drawn_pin;

// A pure node has outputs of its own for each consumer. This says where one evaluation left one.
typedef struct cy_pin_binding {
    const cy_drawn_pin *pin;
    const cy_route *route;
} cy_pin_binding;

typedef enum cy_probe_kind {
    CY_PROBE_APPROACH, // The node's inputs are about to be evaluated
    CY_PROBE_VALUES,   // Pure nodes have been
    CY_PROBE_NODE,     // It is about to run
    CY_PROBE_REVISIT,  // Back at a Sequence or a loop
    CY_PROBE_OUTPUT,
} cy_probe_kind;

typedef struct cy_probe {
    cy_probe_kind kind;
    const cy_drawn_node *node;
    cy_debug_site site;
    cy_key key; // Of the site
    const cy_pin_binding *bindings;
    uint32_t binding_count;
    uint32_t stamp; // If it has bindings, its place among the frame's stamps
    // One for each operand of its statement. The back end gives them their locations.
    cy_route *const *in_frame;
} cy_probe;

typedef struct cy_drawn_class {
    cy_table nodes; // By the key of a cy_site
    cy_table pins;
} cy_drawn_class;

typedef struct cy_routine_probes {
    const cy_drawn_class *drawn;
    CY_LIST(const cy_probe *) list;
} cy_routine_probes;

// The debugger's own part of a frame, which starts as zeros.
typedef struct cy_frame_note {
    const cy_drawn_node *node; // That it has come to
    cy_instance *self;
    uint64_t started;  // By the debugger's count of probes
    uint64_t stamps[]; // When each probe that has bindings was last passed
} cy_frame_note;

static inline cy_frame_note *cy_frame_note_of(char *frame) {
    return (cy_frame_note *)(void *)(frame + cy_frame_header_of(frame)->routine->zeroed_offset);
}

static inline cy_key cy_debug_place_key(const cy_debug_place *place) {
    return cy_key_join(cy_key_join(cy_key_of(place->file), cy_key_of(place->graph)), cy_key_of(place->node));
}

static inline cy_key cy_debug_pin_key(cy_key place, const char *id, bool is_output) {
    return cy_key_join(cy_key_join(place, is_output), cy_key_of(id));
}

#endif
