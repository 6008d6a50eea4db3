// What a lint rule is, and what it is given. rules.c lists the rules, and tests/lint/README.md says how each
// is tested.
//
// Rules read settled documents, which may have compile errors: any pin may be missing, and wires may form
// cycles. They change nothing, `scratch` included.
#ifndef CY_REVIEW_LINT_LINT_H
#define CY_REVIEW_LINT_LINT_H

#include "graph/node_class.h"
#include "project/project.h"

typedef struct cy_lint cy_lint;
typedef CY_LIST(const cy_node *) cy_lint_nodes;

typedef struct cy_lint_rule {
    const char *code;             // Stable, such as "delay-in-loop"
    const char *summary;          // One sentence
    const char *explanation;      // A few sentences
    const char *fix;              // Ends each message, so it starts in lower case and has no full stop
    void (*check)(cy_lint *lint); // Called for each graph. May be NULL.
} cy_lint_rule;

// Ends with NULL.
extern const cy_lint_rule *const cy_lint_rules[];

// One event graph, function or macro, as it runs. The nodes of its collapsed graphs stand among its own, and
// wires pass straight through reroutes, the borders of collapsed graphs and disabled nodes.
struct cy_lint {
    const cy_project *project;
    const cy_scope *scope;
    const cy_graph *graph;
    cy_lint_nodes nodes; // Without comments, or anything that wires pass through
    cy_arena *arena;     // Lasts for this graph. If it runs out, just stop: that is reported.

    const cy_lint_rule *rule;
    cy_table facts, ends; // By node and by pin: see wires.c
    struct cy_lint_run *run;
    struct cy_flow *flow; // Made on demand: see flow.h
};

// A warning on the node, or on its pin if that is not NULL, unless the node's comment allows it. The message
// is followed by "; " and the rule's fix. A rule's second finding on one node is dropped.
void cy_lint_report(cy_lint *lint, const cy_node *node, const cy_pin *pin, const char *format, ...)
    CY_PRINTF(4, 5);
// What the editor calls it, such as "For Each Loop".
const char *cy_lint_title(cy_lint *lint, const cy_node *node);

// wires.c. Each of these takes constant time, and a NULL pin has no wires.

// The pins of `nodes` at the far ends of its wires. Those of a split pin's parts are not included.
cy_pins cy_lint_links(const cy_lint *lint, const cy_pin *pin);
// The first of them, or NULL: the output that feeds a data input, or where an execution output leads.
const cy_pin *cy_lint_far_end(const cy_lint *lint, const cy_pin *pin);
// Its place in `nodes`, for a rule's own arrays.
uint32_t cy_lint_index(const cy_lint *lint, const cy_node *node);
// It has no execution pin, and is no entry or result.
bool cy_lint_is_pure(const cy_lint *lint, const cy_node *node);
// An event, an entry or a Timeline: it needs no pulse.
bool cy_lint_is_start(const cy_lint *lint, const cy_node *node);
// Whether execution reaches it from an event or entry, or it is pure and feeds a node that is reached.
bool cy_lint_is_reached(const cy_lint *lint, const cy_node *node);
// Fills in `nodes`, `facts` and `ends`. False when out of memory.
bool cy_lint_trace(cy_lint *lint);

static inline bool cy_lint_is_exec_output(const cy_pin *pin) {
    return pin->direction == CY_OUTPUT && cy_pin_is_exec(pin);
}

static inline bool cy_lint_is_data_input(const cy_pin *pin) {
    return pin->direction == CY_INPUT && !cy_pin_is_exec(pin);
}

#endif
