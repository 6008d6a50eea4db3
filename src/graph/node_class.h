// What a kind of node provides. src/nodes has the classes.
#ifndef CY_GRAPH_NODE_CLASS_H
#define CY_GRAPH_NODE_CLASS_H

#include "graph/scope.h"

// One pin that a node should have. Nothing here need outlive the call that it is passed to.
typedef struct cy_pin_spec {
    cy_direction direction;
    const char *name;
    const char *id; // NULL: the name
    const cy_type_ref *type;
    const char *literal; // The declared default
    uint32_t flags;
    bool is_declared;                // It stands for a member, parameter or enumerator
    const char *const *former_names; // As a field's. These must outlive the plan.
} cy_pin_spec;

// Collects the pins that a node should have.
typedef struct cy_plan cy_plan;

const cy_scope *cy_plan_scope(const cy_plan *plan);
// For names and types made on the way. It lasts as long as the plan.
cy_arena *cy_plan_arena(cy_plan *plan);
void cy_plan_add(cy_plan *plan, cy_pin_spec spec);
// Shorthands. `type` is spelled as for cy_type_ref_parse.
void cy_plan_input(cy_plan *plan, const char *name, const char *type, const char *literal);
void cy_plan_output(cy_plan *plan, const char *name, const char *type);
// The pin for a member or parameter.
void cy_plan_field(cy_plan *plan, cy_direction direction, const cy_field *field);
void cy_plan_declaration(cy_plan *plan, cy_direction direction, const cy_declaration *declaration);
void cy_plan_enumerators(cy_plan *plan, cy_direction direction, const cy_type *type, cy_kind kind);
// Where the node's series goes.
void cy_plan_series(cy_plan *plan);

// The pins that users add and remove, such as a Sequence's outputs. Each keeps its id for life, and its place
// in the node gives its name.
typedef struct cy_pin_series {
    // Whether an existing pin or placeholder, which matched no fixed pin, is one of them.
    bool (*holds)(const cy_pin *pin);
    // The pin at `index`. The id is ignored.
    cy_pin_spec (*describe)(cy_plan *plan, const cy_node *node, uint32_t index);
    uint32_t step;             // How many come and go together: 2 for a key and its value. 0 means 1.
    uint32_t initial, minimum; // In steps
    uint32_t maximum;          // 0: any number
    bool keeps_names; // Their names are the user's, as a Switch's cases are, and only new ones get one
} cy_pin_series;

static inline uint32_t cy_series_step(const cy_pin_series *series) {
    return series->step ? series->step : 1;
}

// What the passes that know no particular class need to know.
typedef enum cy_role {
    CY_ROLE_PLAIN,
    CY_ROLE_COMMENT,
    CY_ROLE_REROUTE,  // Has one input and one output, and passes on data or execution
    CY_ROLE_EVENT,    // Execution starts here, as the function that target.name names, with `parameters`
    CY_ROLE_ENTRY,    // Of a function or macro
    CY_ROLE_RESULT,   // Likewise
    CY_ROLE_GET,      // Of the variable that is its target. The value's pin has the variable's name.
    CY_ROLE_SET,      // Likewise
    CY_ROLE_CALL,     // Of the function that is its target
    CY_ROLE_MAKE,     // Of the struct that is its target. Its inputs are members.
    CY_ROLE_BREAK,    // Likewise, with outputs
    CY_ROLE_INSTANCE, // Of the macro that is its target, or of its inner graph
} cy_role;

static inline bool cy_role_is_variable(cy_role role) {
    return role == CY_ROLE_GET || role == CY_ROLE_SET;
}

struct cy_node_class {
    const char *name;         // As .bp.json has it: "Sequence"
    const char *unreal_class; // "K2Node_ExecutionSequence"
    const char *unreal_macro; // For one of Unreal's standard macros, its name
    const char *description;
    cy_role role;
    bool targets_type; // Its target is a struct or enum

    // Lists the node's pins, in Unreal's order. Returns false if it cannot, because the node's target is not
    // declared; the node then keeps the pins that it has. NULL does the same.
    bool (*describe)(cy_plan *plan, const cy_node *node);
    const cy_pin_series *series;
    bool pins_follow_literals; // `describe` reads a literal, so setting one rebuilds the node
    // Sets the types of the node's wildcard pins from what is wired to them, through cy_edit_set_pin_type.
    // NULL gives the usual rule, by which wildcards of one name all take the first type that reaches one.
    void (*resolve)(const cy_scope *scope, cy_node *node);

    const struct cy_lowering *lowering; // compiler/lowering.h
};

// `kind` is as .bp.json has it.
static inline bool cy_node_is(const cy_node *node, const char *kind) {
    return cy_equal(node->cls->name, kind);
}

#endif
