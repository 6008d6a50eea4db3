// A depth-first walk of a graph's execution wires, which can tell whether two pulses come in one run.
#ifndef CY_REVIEW_LINT_PULSES_H
#define CY_REVIEW_LINT_PULSES_H

#include "review/lint/lint.h"

typedef struct cy_pulse_step {
    const cy_node *node;
    uint32_t time, next_pin;
} cy_pulse_step;

// Start one as `{lint, arrive, user}`.
typedef struct cy_pulses {
    cy_lint *lint;
    // Called for each wire that is reached, with the input that it leads to.
    void (*arrive)(struct cy_pulses *pulses, const cy_pin *input);
    void *user;
    uint32_t time; // Of this arrival, from 1
    CY_LIST(cy_pulse_step) path;
} cy_pulses;

typedef enum cy_pulse_relation {
    CY_PULSES_APART,    // Under different events, or different sides of a choice
    CY_PULSES_UNSURE,   // Under different outputs of a user's macro
    CY_PULSES_TOGETHER, // One leads to the other, or a Sequence or loop to both
} cy_pulse_relation;

void cy_pulses_walk(cy_pulses *pulses);
// Of this arrival and the one at an earlier time, by the first way found to each. 0 is no time at all.
cy_pulse_relation cy_pulses_relate(const cy_pulses *pulses, uint32_t earlier);

// Whether a pulse at this input can go on from its node, as one at Reset or Break cannot.
bool cy_pulse_goes_on(const cy_pin *input);
// One of the standard loops.
bool cy_pulse_repeats_at(const cy_node *node);

#endif
