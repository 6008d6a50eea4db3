// Works out formulas of constants by running the very native that the program would, in an empty world.
#include "compiler/optimise/walk.h"

#include "runtime/call.h"
#include "runtime/intrinsics.h"
#include "types/value.h"

#include <string.h>

enum { LONGEST_STRING = 256, LARGEST_VALUE = 128, MOST_INPUTS = 16, MOST_MEMORY = 4096 };

// With this constant as an input, the result is the other input, or the constant itself if it absorbs.
// There are none for reals: x + 0 changes -0, x * 0 is not always 0, and x * 1 changes some NaNs.
static const struct identity {
    cy_intrinsic intrinsic;
    int8_t constant;
    bool commutes, absorbs;
} IDENTITIES[] = {
    {CY_INTRINSIC_AND, 1, true},
    {CY_INTRINSIC_AND, 0, true, true},
    {CY_INTRINSIC_OR, 0, true},
    {CY_INTRINSIC_OR, 1, true, true},
    {CY_INTRINSIC_ADD_INT, 0, true},
    {CY_INTRINSIC_SUBTRACT_INT, 0},
    {CY_INTRINSIC_MULTIPLY_INT, 1, true},
    {CY_INTRINSIC_MULTIPLY_INT, 0, true, true},
    {CY_INTRINSIC_DIVIDE_INT, 1},
    {CY_INTRINSIC_AND_INT, -1, true},
    {CY_INTRINSIC_AND_INT, 0, true, true},
    {CY_INTRINSIC_OR_INT, 0, true},
    {CY_INTRINSIC_XOR_INT, 0, true},
};

static bool equals(cy_operand operand, int32_t number) {
    if (!cy_is_constant(operand))
        return false;
    const void *value = cy_constant_value(operand);
    return (operand.type->kind == CY_KIND_BOOL ? *(const bool *)value : *(const int32_t *)value) == number;
}

static bool apply_identity(const cy_formula *formula, cy_operand *result) {
    const cy_statement *statement = formula->statement;
    for (size_t i = 0; statement->kind == CY_STATEMENT_CALL_FUNCTION && i < CY_COUNT(IDENTITIES); i++) {
        const struct identity *row = &IDENTITIES[i];
        for (int side = !row->commutes; side < 2 && row->intrinsic == statement->function->intrinsic;
             side++) {
            if (equals(formula->inputs[side], row->constant)) {
                *result = formula->inputs[row->absorbs ? side : !side];
                return true;
            }
        }
    }
    return false;
}

static bool is_long(const cy_type *type, const void *value) {
    return cy_type_is_string(type) && cy_string_length(*(cy_string *const *)value) > LONGEST_STRING;
}

// Small, and meaning the same in any world and after any reload.
static bool stands_alone(const cy_type *type) {
    return cy_type_is_string(type) || (type->is_plain && !type->holds_objects && !type->is_replaceable &&
                                       type->kind != CY_KIND_CLASS && type->size <= LARGEST_VALUE);
}

static bool can_run(const cy_formula *formula) {
    for (uint32_t i = 0; i < formula->input_count; i++) {
        cy_operand input = formula->inputs[i];
        if (!cy_is_constant(input) || !stands_alone(input.type) ||
            is_long(input.type, cy_constant_value(input)))
            return false;
    }
    for (uint32_t i = 0; i < formula->output_count; i++)
        if (!stands_alone(formula->outputs[i].type))
            return false;
    return formula->input_count <= MOST_INPUTS;
}

static void note_fault(void *faulted, const cy_diagnostic *fault) {
    (void)fault;
    *(bool *)faulted = true;
}

static void run(cy_world *world, const cy_formula *formula, void *const *arguments) {
    const cy_statement *statement = formula->statement;
    if (statement->kind == CY_STATEMENT_CONVERT)
        cy_value_convert(&world->heap, formula->outputs->type, arguments[1], formula->inputs->type,
                         arguments[0]);
    else
        statement->function->native(
            &(cy_call){.arguments = arguments, .world = world, .function = statement->function});
}

static bool keep(cy_walk *walk, const cy_type *type, const void *value, cy_operand *constant) {
    cy_class_code *code = walk->pass->module->code;
    void *kept = is_long(type, value) ? NULL : cy_class_code_add_constant(code, type);
    if (!kept)
        return false;
    const cy_string *string = cy_type_is_string(type) ? *(cy_string *const *)value : NULL;
    if (!string) {
        memcpy(kept, value, type->size);
    } else if (!cy_string_set(code->arena.parent, kept, string->chars, string->length)) {
        walk->pass->scratch.heap.failed = true;
        return false;
    }
    cy_slot *slot = cy_walk_add_slot(walk, (cy_slot){CY_STORAGE_CONSTANT, .type = type, .value = kept});
    *constant = (cy_operand){slot, type};
    return slot;
}

static bool evaluate(cy_walk *walk, const cy_formula *formula, cy_operand *results) {
    const cy_heap *heap = walk->pass->module->arena.parent;
    bool faulted = false;
    cy_world world = {.heap = {.reallocate = heap->reallocate, .user = heap->user, .limit = MOST_MEMORY},
                      .registry = walk->pass->module->registry,
                      .config = {.log = note_fault, .user = &faulted}};
    cy_arena_init(&world.faults.arena, &world.heap);
    void *arguments[MOST_INPUTS + CY_MOST_RESULTS], **outputs = arguments + formula->input_count;
    for (uint32_t i = 0; i < formula->input_count; i++)
        arguments[i] = (void *)cy_constant_value(formula->inputs[i]);
    for (uint32_t i = 0; i < formula->output_count; i++)
        if (!(outputs[i] = cy_arena_alloc(&walk->pass->scratch, 1, formula->outputs[i].type->size)))
            return false;
    run(&world, formula, arguments);
    bool folds = !faulted && !world.heap.failed;
    for (uint32_t i = 0; i < formula->output_count; i++) {
        folds = folds && keep(walk, formula->outputs[i].type, outputs[i], &results[i]);
        cy_value_destroy(&world.heap, formula->outputs[i].type, outputs[i]);
    }
    cy_arena_free(&world.faults.arena);
    return folds;
}

bool cy_fold_formula(cy_walk *walk, const cy_formula *formula, cy_operand *results) {
    return can_run(formula) ? evaluate(walk, formula, results) : apply_identity(formula, results);
}
