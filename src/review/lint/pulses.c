#include "review/lint/pulses.h"

#include <string.h>

bool cy_pulse_goes_on(const cy_pin *input) {
    static const char *const ENDS[] = {"Reset", "Open", "Close", "Toggle", "Break"};
    for (size_t i = 0; i < CY_COUNT(ENDS); i++)
        if (input->node->cls->role == CY_ROLE_PLAIN && cy_equal(input->name, ENDS[i]))
            return false;
    return true;
}

bool cy_pulse_repeats_at(const cy_node *node) {
    return strstr(node->cls->name, "Loop") || cy_node_is(node, "ForEachEnum");
}

cy_pulse_relation cy_pulses_relate(const cy_pulses *pulses, uint32_t earlier) {
    // The two ways part at the last node of the path that had been entered by then.
    uint32_t low = 0, high = pulses->path.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (pulses->path.items[middle].time <= earlier)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low)
        return CY_PULSES_APART;
    const cy_pulse_step *fork = &pulses->path.items[low - 1];
    if (fork->time == earlier || cy_node_is(fork->node, "Sequence") || cy_pulse_repeats_at(fork->node))
        return CY_PULSES_TOGETHER;
    return fork->node->cls->role == CY_ROLE_INSTANCE ? CY_PULSES_UNSURE : CY_PULSES_APART;
}

static void enter(cy_pulses *pulses, const cy_node *node, bool *is_entered) {
    uint32_t index = cy_lint_index(pulses->lint, node);
    if (!is_entered[index])
        is_entered[index] =
            CY_PUSH(&pulses->lint->arena->heap, pulses->path, (cy_pulse_step){node, pulses->time});
}

static void take_step(cy_pulses *pulses, bool *is_entered) {
    cy_pulse_step *step = &pulses->path.items[pulses->path.count - 1];
    if (step->next_pin == step->node->pins.count) {
        pulses->path.count--;
        return;
    }
    const cy_pin *pin = step->node->pins.items[step->next_pin++];
    const cy_pin *input = cy_lint_is_exec_output(pin) ? cy_lint_far_end(pulses->lint, pin) : NULL;
    if (!input)
        return;
    pulses->time++;
    pulses->arrive(pulses, input);
    if (cy_pulse_goes_on(input))
        enter(pulses, input->node, is_entered);
}

void cy_pulses_walk(cy_pulses *pulses) {
    cy_lint *lint = pulses->lint;
    bool *is_entered = CY_NEW_ARRAY(lint->arena, bool, lint->nodes.count + 1);
    CY_EACH (const cy_node, node, lint->nodes) {
        if (!is_entered || !cy_lint_is_start(lint, node))
            continue;
        pulses->time++;
        enter(pulses, node, is_entered);
        while (pulses->path.count)
            take_step(pulses, is_entered);
    }
}
