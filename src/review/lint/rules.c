// Every rule, in the manual's order.
#include "review/lint/run.h"

const cy_lint_rule *const cy_lint_rules[] = {
    &cy_delay_in_loop_rule,
    &cy_delay_in_sequence_rule,
    &cy_array_changed_in_loop_rule,
    &cy_missing_return_rule,
    &cy_failed_cast_rule,
    &cy_read_before_run_rule,
    &cy_unchanging_condition_rule,
    &cy_state_resets_rule,
    &cy_pure_repeats_rule,
    &cy_lost_change_rule,
    &cy_never_runs_rule,
    &cy_unused_variable_rule,
    &cy_unknown_rule_rule,
    NULL,
};
