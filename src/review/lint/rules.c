// Every rule, in the manual's order.
#include "review/lint/run.h"

const cy_lint_rule *const cy_lint_rules[] = {
    &cy_state_resets_rule,
    &cy_pure_repeats_rule,
    &cy_lost_change_rule,
    &cy_never_runs_rule,
    &cy_unused_variable_rule,
    &cy_unknown_rule_rule,
    NULL,
};
