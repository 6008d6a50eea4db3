// What lasts while a whole project is linted. For this folder alone.
#ifndef CY_REVIEW_LINT_RUN_H
#define CY_REVIEW_LINT_RUN_H

#include "review/lint/findings.h"

typedef struct cy_lint_run {
    const cy_project *project;
    cy_diagnostics *findings;
    cy_arena arena;
    cy_table known;    // The places of errors and of dropped wires
    cy_table silenced; // A rule with a node, or with a Blueprint and a name
    cy_table traits;   // By graph, and graphs by function
    uint32_t depth;    // Of the graphs whose traits are being found
} cy_lint_run;

extern const cy_lint_rule cy_delay_in_loop_rule, cy_delay_in_sequence_rule, cy_array_changed_in_loop_rule,
    cy_missing_return_rule, cy_failed_cast_rule, cy_read_before_run_rule, cy_unchanging_condition_rule,
    cy_never_runs_rule, cy_state_resets_rule, cy_pure_repeats_rule, cy_lost_change_rule,
    cy_unused_variable_rule, cy_unknown_rule_rule;

// findings.c

// The message is followed by the rule's fix.
void cy_lint_add(cy_lint_run *run, const cy_lint_rule *rule, cy_place place, const char *message);
// Whether it was declared soundly, and is made of graphs that somebody wrote.
bool cy_lint_applies(const cy_asset *asset);
// Whether a wire led out of the pasted text: from the pin, or with NULL from anywhere in the Blueprint.
bool cy_lint_was_cut(const cy_lint_run *run, const cy_blueprint *blueprint, const cy_pin *pin);

// allow.c

// Fills in `silenced`, and reports the codes that mean nothing.
void cy_lint_read_comments(cy_lint_run *run, cy_asset *asset);

static inline cy_key cy_lint_silence_key(const cy_lint_rule *rule, const void *owner, const char *name) {
    return cy_key_join(cy_key_join(cy_key_of(rule->code), cy_key_of_pointer(owner)),
                       name ? cy_key_of_name(name) : 0);
}

// unused_variable.c

void cy_lint_variables(cy_lint_run *run);

// traits.c

enum cy_lint_trait {
    CY_TRAIT_RANDOM = 1 << 0,
    CY_TRAIT_LOOPS = 1 << 1,
    CY_TRAIT_REMEMBERS = 1 << 2, // It keeps state that only a second pulse would show
    CY_TRAIT_AUTHORED = 1 << 3,  // It stands for a graph, whose traits it has
};

uint32_t cy_lint_traits(cy_lint *lint, const cy_node *node);

// state_resets.c

// The nodes that remember, but get one pulse at most each time that the graph is entered.
cy_lint_nodes cy_lint_idle_state(cy_lint *lint);

#endif
