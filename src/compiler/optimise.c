#include "compiler/optimise.h"

#include "compiler/optimise/passes.h"

// clang-format off
static void (*const PASSES[])(cy_pass *pass) = {
    cy_pass_resolve_flow,
    cy_pass_simplify_jumps,
    cy_pass_compact,
    cy_pass_open_structs,
    cy_pass_open_patterns,
    cy_pass_remove_dead,
    cy_pass_remove_copies,
    cy_pass_remove_dead,
    cy_pass_split_structs,
    cy_pass_remove_copies,
    cy_pass_compact,
    cy_pass_append_in_place,  // Before a variable's readers are given the temporary that it was set from
    cy_pass_split_conditions, // Before any result is shared, which would keep it from being skipped

    cy_pass_follow_values,
    cy_pass_simplify_jumps,
    cy_pass_remove_dead,
    cy_pass_compact,

    // Again, now that decided branches and dead stores no longer hide what is constant.
    cy_pass_follow_values,
    cy_pass_simplify_jumps,
    cy_pass_remove_dead,
    cy_pass_remove_copies,
    cy_pass_remove_dead,
    cy_pass_simplify_jumps,
    cy_pass_compact,
    cy_pass_invert_branches,

    cy_pass_append_in_place,
    cy_pass_remove_copies,
    cy_pass_compact,
    cy_pass_join_chains,
    cy_pass_read_elements_in_place,
    cy_pass_mark_last_uses,
    cy_pass_mark_read_inputs,
    cy_pass_share_slots,
};
// clang-format on

bool cy_optimise(cy_module *module) {
    CY_EACH (cy_unit, unit, module->units) {
        cy_pass pass = {.module = module, .unit = unit};
        cy_arena_init(&pass.scratch, module->arena.parent);
        for (size_t i = 0; i < CY_COUNT(PASSES); i++) {
            PASSES[i](&pass);
            bool failed = pass.scratch.heap.failed || module->arena.heap.failed;
            cy_arena_free(&pass.scratch);
            if (failed)
                return false;
        }
    }
    return true;
}
