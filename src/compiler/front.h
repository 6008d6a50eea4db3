// What the passes of the front end share. compile.c runs them in order.
//
// They work on a copy of the document, and change it freely. Out of memory, a pass stays memory-safe, and no
// later one runs.
#ifndef CY_COMPILER_FRONT_H
#define CY_COMPILER_FRONT_H

#include "compiler/compile.h"
#include "compiler/lowering.h"
#include "graph/macros.h"

typedef CY_LIST(cy_node *) cy_nodes;

// What the nodes of one copy of a macro share.
typedef struct cy_inlining {
    const cy_blueprint *document; // That has the macro
    const cy_node *instance;      // The outermost, which is in one of the Blueprint's own graphs
} cy_inlining;

// A node's `scratch`. A data output's holds its term, an execution input's its label, and a data input's is
// set only once its wire has been reported.
typedef struct cy_node_facts {
    cy_key key;                // Of its instance path and its id
    const cy_node *origin;     // The authored node that it was expanded from, or NULL
    const cy_inlining *within; // NULL outside macros
    const cy_site *site;
    const struct cy_drawn_node *drawn; // What a debugger knows it as
    const cy_pin *probed;              // Of a probe node
    const cy_function *external;
    struct cy_start *start; // Of an entry or event
    uint32_t walk;          // The last walk over pure nodes that met it
    uint32_t copies;        // How many consumers a pure node has, until it is first lowered
    uint32_t cost;          // Of each copy, as cy_expected_statements
    bool is_on_path;
    bool is_pure;
    bool is_live;
    bool lost_its_pulse; // A faulty wire led to it. It counts as reached, so that its own faults are found.
    bool has_open_wildcard;
} cy_node_facts;

static inline cy_node_facts *cy_facts(const cy_node *node) {
    return node->scratch;
}

// Handlers hold pins as const, but the working copy is the front end's own.
static inline void cy_pin_note(const cy_pin *pin, void *scratch) {
    ((cy_pin *)pin)->scratch = scratch;
}

static inline bool cy_pin_is_data_input(const cy_pin *pin) {
    return pin->direction == CY_INPUT && !cy_pin_is_exec(pin);
}

static inline bool cy_node_is_entry(const cy_node *node) {
    return node->cls->role == CY_ROLE_ENTRY || node->cls->role == CY_ROLE_EVENT;
}

static inline bool cy_node_is_left_out(const cy_node *node) {
    return node->is_disabled || node->cls->role == CY_ROLE_COMMENT;
}

// Whether an impure node counts as reached, whatever leads to it.
static inline bool cy_node_counts_as_reached(const cy_node *node) {
    return cy_facts(node)->lost_its_pulse || (node->cls->lowering && node->cls->lowering->needs_no_pulse);
}

typedef struct cy_start {
    cy_node *node;
    cy_function *function;
    cy_label label;
    cy_compiled_function *compiled;
    struct cy_start *next, *last; // Other nodes that handle the same event, in turn
} cy_start;

// One function, or all of the event graphs together.
typedef struct cy_body {
    CY_LIST(cy_graph *) graphs; // And one for each instance of a macro or collapsed graph
    const cy_graph *graph;      // NULL for the event graphs
    const cy_function *function;
    CY_LIST(cy_start *) starts;
    cy_nodes live; // After pruning. Impure ones are in the order in which they are lowered.
    bool suspends; // One of those does
    struct cy_drawn_body *drawn;
} cy_body;

// While a body is lowered its slots belong to no unit. Each unit takes a copy of those that it uses,
// or a temporary itself.
typedef struct cy_draft_slot {
    cy_slot slot;
    uint32_t mark;   // The last statement that was seen to use it
    uint32_t number; // Of a temporary, in the listing
    const cy_unit *copied_to;
    cy_slot *copy;
} cy_draft_slot;

static inline cy_draft_slot *cy_draft_of(cy_operand operand) {
    return (cy_draft_slot *)operand.slot;
}

typedef struct cy_schedule_step {
    cy_node *node;
    uint32_t next_pin;
} cy_schedule_step;

typedef struct cy_loose_end {
    const cy_pin *output;
    cy_label label;
} cy_loose_end;

struct cy_lowerer {
    cy_scope scope; // Of the working copy
    const cy_blueprint *original;
    const cy_compile_options *options;
    cy_diagnostics *diagnostics;
    size_t earlier_errors; // Those of other Blueprints
    cy_heap *heap;
    cy_module module;
    cy_arena arena;       // Freed before the optimiser runs
    cy_arena *copy_arena; // The handler's, while one copy of a pure node is being lowered

    cy_body *body;
    cy_node *node; // Being lowered
    // The body's statements. Until cy_resolve_labels a target is a label. A latent call's is its resume
    // point.
    CY_LIST(cy_statement) draft;
    CY_LIST(uint32_t) labels; // The statement of each. Label 1 comes first.
    cy_label end;             // What the unwired outputs of the impure node being lowered lead to
    bool needs_end;
    uint32_t last_placed; // The statement of the label that was placed last

    cy_table types;   // By reference
    cy_table terms;   // Constants, variables, parameters, locals and state
    cy_table strings; // Copies in the class's code
    cy_table starts;  // By function
    cy_table macros, macro_sizes;

    CY_LIST(cy_schedule_step) path;
    cy_nodes schedule;
    uint32_t walk, mark;

    // compiler/probing.h
    struct cy_drawn_class *drawn; // NULL unless the code is to have probes
    cy_table drawings;            // What is known of each pin and inner graph of the working copy
    CY_LIST(cy_loose_end) loose_ends;
    cy_label pushed; // The last that the node being lowered has pushed

    size_t expected_statements, statement_count;
    uint64_t copied_statements; // Of all the copies of the pure nodes that have been lowered once
    uint32_t listed_temporaries, listed_labels;
    bool is_over_limit; // Or past some other point of no return
};

// lowerer.c

bool cy_front_is_out_of_memory(const cy_lowerer *lowerer);
// Out of memory, or past a limit.
bool cy_front_must_stop(const cy_lowerer *lowerer);
// Whether this Blueprint has an error.
bool cy_front_has_failed(const cy_lowerer *lowerer);
// Reports, once, that the Blueprint has more than `limit` of `what`.
void cy_front_exceed(cy_lowerer *lowerer, const cy_node *node, int limit, const char *what);
// As cy_lower_type, but reports nothing.
const cy_type *cy_front_resolve(cy_lowerer *lowerer, const cy_type_ref *ref);
// For messages. Never NULL.
const char *cy_front_spell(cy_lowerer *lowerer, const cy_type_ref *ref);
// A copy that lasts as long as the class's code.
const char *cy_front_keep(cy_lowerer *lowerer, const char *string);
// Of the node being lowered. NULL when out of memory.
const cy_site *cy_front_site(cy_lowerer *lowerer);

// The passes over the working copy

// Reports a macro that contains itself, and a Blueprint that expansion would take past a limit.
void cy_check_macro_sizes(cy_lowerer *lowerer);
// Gives each authored node its facts, and leaves out comments and disabled nodes.
void cy_adopt_nodes(cy_lowerer *lowerer, cy_graph *graph);
void cy_adopt_nodes_at(cy_lowerer *lowerer, cy_graph *graph, cy_key path, const cy_inlining *within);
// Gives each instance an inner graph, adopted, and adds that to the body.
void cy_open_instances(cy_lowerer *lowerer, cy_graph *graph);
// Finds what mistakes can be found without an instance.
void cy_check_unused_macros(cy_lowerer *lowerer, const cy_blueprint *copy);
// Joins each instance's wires to those inside it, through nodes that may be reroutes.
void cy_splice_instances(cy_lowerer *lowerer, cy_graph *graph);
// Reports and removes orphaned pins, and wires that could carry nothing whatever their types.
void cy_check_structure(cy_lowerer *lowerer, cy_graph *graph);
void cy_remove_reroutes(cy_lowerer *lowerer, cy_graph *graph);
// Runs each class's `check`, and warns of each node that heads a chain which nothing executes.
void cy_check_authored(cy_lowerer *lowerer, cy_graph *graph);
void cy_expand_graph(cy_lowerer *lowerer, cy_graph *graph);
// Finds the body's starts, and the nodes that they need.
void cy_prune(cy_lowerer *lowerer);
void cy_check_wires(cy_lowerer *lowerer);
// Gives each wired member of a wide Break a node of its own, so that a consumer pays only for those it reads.
void cy_divide_breaks(cy_lowerer *lowerer);
// What one copy of the node costs, in statements.
size_t cy_expected_statements(const cy_node *node);
// Reports data cycles, and a Blueprint that copying its pure nodes would take past the limit.
void cy_check_schedule(cy_lowerer *lowerer);
void cy_lower_body(cy_lowerer *lowerer);

// Reports an execution output or data input that has several wires, and returns whether it was fine.
bool cy_check_wire_count(cy_lowerer *lowerer, const cy_pin *pin);
// Removes from this pin's list alone each wire for which `goes` is true.
void cy_pin_drop_links(cy_pin *pin, bool (*goes)(const cy_pin *pin, const cy_pin *other));
// Gives the parts of each split pin to a Make or Break node of their own.
void cy_expand_split_pins(cy_expander *expander, cy_node *node);
// The member that an output of a Break gives, be that a drawn node or a split pin. NULL if there is none.
const cy_field *cy_member_of_output(const cy_type *type, const cy_pin *output);
// The macro that a node of `user` is an instance of, or NULL.
const cy_graph *cy_front_find_macro(cy_lowerer *lowerer, const cy_blueprint *user, const cy_node *node);
// With facts and no pins. Messages call it by the other's name.
cy_node *cy_add_node_like(cy_lowerer *lowerer, const cy_node *like, const cy_node_class *cls, cy_key label);
// As cy_expand_add_node, with no pins.
cy_node *cy_expand_add_bare_node(cy_expander *expander, const cy_node_class *cls, cy_key label);
// Runs the node's handler, and nothing before it.
void cy_lower_node(cy_lowerer *lowerer, cy_node *node);
// Makes the terms of the function's parameters and locals, and gives the locals their defaults.
void cy_register_locals(cy_lowerer *lowerer);
void cy_initialise_locals(cy_lowerer *lowerer);

// The passes over the draft

// Adds a statement, with a copy of the operands. NULL if it could not.
cy_statement *cy_draft_add(cy_lowerer *lowerer, cy_statement_kind kind, const cy_operand *operands,
                           uint32_t count);
// Notes that a statement leads to the label, and returns its target.
uint32_t cy_draft_target(cy_lowerer *lowerer, cy_label label);
// Closes the impure node being lowered, so that every path of it ends.
void cy_draft_end_node(cy_lowerer *lowerer);
void cy_resolve_labels(cy_lowerer *lowerer);

static inline uint32_t cy_label_statement(const cy_lowerer *lowerer, cy_label label) {
    return lowerer->labels.items[label - 1];
}

// Where control can go from a statement of the draft: 0 is its target and 1 the next. Or CY_NO_TARGET.
static inline uint32_t cy_draft_successor(const cy_lowerer *lowerer, uint32_t at, uint32_t which) {
    const cy_statement *statement = &lowerer->draft.items[at];
    return which == 0 ? statement->target : cy_statement_goes_on(statement) ? at + 1 : CY_NO_TARGET;
}

void cy_list_statements(cy_lowerer *lowerer, cy_text *listing);
// Gives a resume point to each push that can be pending at a Wait.
void cy_note_pending_pushes(cy_lowerer *lowerer);
// Orders the draft, and adds it to the module as units.
void cy_make_units(cy_lowerer *lowerer);
// Fills in the callees of each start's compiled function.
void cy_find_callees(cy_lowerer *lowerer);

#endif
