// Finds a formula that has been worked out already, from the same inputs, on every path to here.
#include "compiler/optimise/walk.h"

#include "runtime/intrinsics.h"

#include <string.h>

typedef struct result {
    cy_formula formula;
    const cy_function *function; // NULL for a conversion
    cy_moment made;
} result;

static const cy_function *function_of(const cy_formula *formula) {
    return formula->statement->kind == CY_STATEMENT_CALL_FUNCTION ? formula->statement->function : NULL;
}

// Each fault is counted, so what may fault must run again. Making or breaking a struct is only copying.
static bool is_reusable(const cy_formula *formula) {
    cy_intrinsic intrinsic = cy_statement_intrinsic(formula->statement);
    return !cy_formula_may_fault(formula->statement) && intrinsic != CY_INTRINSIC_MAKE_STRUCT &&
           intrinsic != CY_INTRINSIC_BREAK_STRUCT;
}

static cy_key key_of(const cy_formula *formula) {
    cy_key key = cy_key_of_pointer(function_of(formula));
    for (const cy_operand *input = formula->inputs; input < formula->inputs + formula->input_count; input++)
        key = cy_key_join(key, cy_is_constant(*input)
                                   ? cy_key_of_bytes(cy_constant_value(*input), input->type->size)
                                   : (cy_key)input->slot->index << 32 | input->offset);
    return key;
}

static bool is_same(cy_operand a, cy_operand b) {
    if (a.type != b.type)
        return false;
    if (cy_is_constant(a) && cy_is_constant(b))
        return memcmp(cy_constant_value(a), cy_constant_value(b), a.type->size) == 0;
    return a.slot == b.slot && a.offset == b.offset;
}

static bool still_holds(const cy_walk *walk, const result *earlier, const cy_formula *formula) {
    if (earlier->function != function_of(formula) || !walk->dominates[earlier->made.block])
        return false;
    for (uint32_t i = 0; i < formula->input_count; i++)
        if (!is_same(earlier->formula.inputs[i], formula->inputs[i]) ||
            cy_walk_changed(walk, formula->inputs[i].slot) >= earlier->made.clock)
            return false;
    for (uint32_t i = 0; i < formula->output_count; i++) {
        cy_operand output = earlier->formula.outputs[i];
        if (output.type != formula->outputs[i].type ||
            !cy_slot_is_out_of_reach(output.slot, walk->uses.items) ||
            cy_walk_changed(walk, output.slot) > earlier->made.clock ||
            cy_statement_may_touch(formula->statement, CY_WRITES, output, walk->uses.items))
            return false;
    }
    return true;
}

bool cy_reuse_formula(cy_walk *walk, const cy_formula *formula, cy_operand *results) {
    const result *earlier = is_reusable(formula) ? cy_table_get(&walk->results, key_of(formula)) : NULL;
    if (!earlier || !still_holds(walk, earlier, formula))
        return false;
    memcpy(results, earlier->formula.outputs, formula->output_count * sizeof *results);
    // A test costs nothing beside its branch, unless its answer has to be kept.
    return !cy_formula_is_test(formula->statement) || cy_is_constant(cy_walk_original(walk, results[0]));
}

void cy_remember_formula(cy_walk *walk, const cy_formula *formula) {
    result *made = is_reusable(formula) ? CY_NEW(&walk->pass->scratch, result) : NULL;
    if (!made)
        return;
    *made = (result){*formula, function_of(formula), walk->now};
    cy_table_put(&walk->pass->scratch.heap, &walk->results, key_of(formula), made);
}
