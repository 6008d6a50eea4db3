// The order in which a graph's nodes can run.
//
// Each impure node and each execution output is a point, and has a second point for the moment when the
// thread that it started has ended. That stands in for the flow stack: the end of one Sequence output leads
// to the next output, the end of a loop's body leads back to the loop, and a Return leads nowhere. Whatever
// can happen in one call is a path here, though not every path can happen.
#ifndef CY_REVIEW_LINT_FLOW_H
#define CY_REVIEW_LINT_FLOW_H

#include "review/lint/run.h"

typedef enum cy_step_shape {
    CY_STEP_PLAIN, // Fires one of its outputs
    CY_STEP_START, // An event or entry
    CY_STEP_RETURN,
    CY_STEP_SEQUENCE,
    CY_STEP_LOOP,
    CY_STEP_GATE,   // Fires one of its outputs, or none
    CY_STEP_LATENT, // Ends its thread, and goes on later with nothing pending
    CY_STEP_WAIT,   // Goes on later with all that was pending
    CY_STEP_OPAQUE, // May fire any outputs, in any order, now or later
} cy_step_shape;

typedef enum cy_way {
    CY_WAY_NEXT,     // To what can happen next
    CY_WAY_PREVIOUS, // The reverse
    CY_WAY_WIRED,    // From a node to the outputs that it can fire, and along their wires
    CY_WAY_COUNT
} cy_way;

typedef struct cy_point cy_point;
typedef CY_LIST(cy_point *) cy_points;

typedef struct cy_flow_edge {
    cy_point *to;
    struct cy_flow_edge *next;
} cy_flow_edge;

struct cy_point {
    const cy_node *node;
    const cy_pin *pin;  // An output or a loop's Break. NULL for the node itself.
    cy_point *end;      // NULL if this is an end
    cy_step_shape step; // Of its node
    cy_flow_edge *edges[CY_WAY_COUNT];
    uint32_t search;      // The last that found it
    uint32_t first, size; // Its subtree among the dominators. The size is 0 if nothing reaches it.
};

typedef struct cy_flow {
    cy_lint *lint;
    cy_point root; // Leads to every start
    uint32_t point_count;
    cy_table points, macros;
    uint32_t *read_by; // For each node, the last search of data wires that found it
    uint32_t search, reading;
    const cy_lint_rule *rule; // Whose fuel it is
    size_t fuel;
} cy_flow;

// The graph's, which its rules share. NULL when out of memory.
cy_flow *cy_flow_of(cy_lint *lint);
// The same for a rule that must see every path. NULL too for pasted text that has lost wires.
cy_flow *cy_flow_if_whole(cy_lint *lint);

// Of an impure node, or of a pin that is a point. NULL for anything else, and for what nothing reaches.
cy_point *cy_flow_point(const cy_flow *flow, const void *node_or_pin);
// The output that a loop fires for each pass.
const cy_pin *cy_flow_body(const cy_node *loop);
// NULL unless the node is a call of something declared.
const cy_function *cy_flow_callee(const cy_lint *lint, const cy_node *node);

static inline bool cy_point_is_node(const cy_point *point) {
    return point->node && point->end && !point->pin;
}

// flow_steps.c

cy_step_shape cy_flow_step(cy_flow *flow, const cy_node *node);

// flow_dominators.c

// Sets each point's `first` and `size`. False when out of memory.
bool cy_flow_find_dominators(cy_flow *flow);

// Whether every path to `later` passes `earlier`. Either may be NULL.
static inline bool cy_flow_dominates(const cy_point *earlier, const cy_point *later) {
    return earlier && later && later->size && later->first - earlier->first < earlier->size;
}

// flow_search.c. A rule's searches share an amount of fuel that is in proportion to the graph. Once that or
// memory has run out they give false, and nothing may be concluded from them.

bool cy_flow_spend(cy_flow *flow, size_t work);

typedef bool cy_flow_filter(const cy_point *from, const cy_point *to, const void *context);

// Lists `start` and what it leads to by edges that the filter, which may be NULL, lets through. Nearest
// first.
bool cy_flow_search(cy_flow *flow, cy_point *start, cy_way way, cy_flow_filter *filter, const void *context,
                    cy_points *found);

// Whether the last search found it.
static inline bool cy_flow_found(const cy_flow *flow, const cy_point *point) {
    return point->search == flow->search;
}

// Lists the outputs that one input reads, or with a NULL `input` all of the node's, through any pure nodes.
// With `surely`, what a Select or a macro may pass over is left out.
bool cy_flow_reads(cy_flow *flow, const cy_node *node, const cy_pin *input, bool surely, cy_pins *outputs);
// Equal for outputs that are the same storage, such as two Gets of one variable. 0 for a copy, or NULL.
cy_key cy_flow_storage(const cy_flow *flow, const cy_pin *output);

static inline bool cy_flow_is_variable(const cy_node *node) {
    return node->cls->role == CY_ROLE_GET || node->cls->role == CY_ROLE_SET;
}

// Whether it only chooses a path by what it reads.
static inline bool cy_flow_is_test(const cy_node *node) {
    return cy_node_is(node, "Branch") || cy_node_is(node, "IsValid") || cy_node_is(node, "WhileLoop");
}

static inline bool cy_flow_is_written(const cy_field *parameter) {
    return (parameter->flags & (CY_FIELD_REFERENCE | CY_FIELD_READ_ONLY)) == CY_FIELD_REFERENCE;
}

#endif
