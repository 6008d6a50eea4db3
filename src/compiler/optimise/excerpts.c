#include "compiler/optimise/excerpts.h"

enum { MOST_STATEMENTS = 48, MOST_EXIT_STATEMENTS = 10, MOST_PARAMETERS = 16, MOST_FRAME_BYTES = 1024 };

static const cy_function *function_of(const cy_unit *unit) {
    return unit->entries.items[0].function->function;
}

static uint64_t bit_of(const cy_excerpt *excerpt, const cy_slot *slot) {
    return (uint64_t)1 << cy_excerpt_number(excerpt, slot);
}

static bool is_outside_frame(const cy_slot *slot) {
    return slot->storage == CY_STORAGE_OBJECT || slot->is_reference;
}

static bool add_slot(cy_excerpt *excerpt, const cy_slot *slot) {
    if (excerpt->numbers[slot->index])
        return true;
    if (excerpt->slot_count == CY_EXCERPT_SLOTS)
        return false;
    excerpt->slots[excerpt->slot_count++] = slot;
    excerpt->numbers[slot->index] = (uint8_t)excerpt->slot_count;
    return true;
}

static bool add_parameters(cy_excerpt *excerpt, const cy_unit *unit) {
    const cy_function *function = function_of(unit);
    if (function->parameter_count > MOST_PARAMETERS)
        return false;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        CY_EACH (const cy_slot, slot, unit->slots)
            if (slot->storage == CY_STORAGE_PARAMETER && slot->offset == function->parameters[i].offset)
                add_slot(excerpt, slot);
    return excerpt->slot_count == function->parameter_count;
}

static bool add_operands(cy_excerpt *excerpt, const cy_statement *statement) {
    excerpt->is_quiet &= !cy_statement_calls_out(statement);
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        const cy_slot *slot = statement->operands[i].slot;
        if (!add_slot(excerpt, slot))
            return false;
        if (cy_statement_access(statement, i) & (CY_WRITES | CY_ADDRESSES)) {
            excerpt->changed |= bit_of(excerpt, slot);
            excerpt->is_quiet &= !is_outside_frame(slot);
        }
    }
    return statement->operand_count <= CY_EXCERPT_SLOTS;
}

static bool has_small_frame(const cy_excerpt *excerpt) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < excerpt->slot_count; i++)
        if (!is_outside_frame(excerpt->slots[i]) && excerpt->slots[i]->storage != CY_STORAGE_CONSTANT)
            bytes += excerpt->slots[i]->type->size;
    return bytes <= MOST_FRAME_BYTES;
}

// Gives the slots that may still be unwritten afterwards.
static uint64_t step_over(cy_excerpt *excerpt, const cy_statement *statement, uint64_t unset) {
    uint64_t written = 0;
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        cy_operand operand = statement->operands[i];
        if (cy_statement_access(statement, i) & CY_READS)
            excerpt->read_unset |= unset & bit_of(excerpt, operand.slot);
        else if (operand.type->size == operand.slot->type->size)
            written |= bit_of(excerpt, operand.slot);
    }
    return unset & ~written;
}

static void find_unset_reads(cy_excerpt *excerpt, const cy_function *function) {
    uint64_t unset[MOST_STATEMENTS + 2] = {0}, outputs = 0;
    for (uint32_t i = function->input_count; i < excerpt->slot_count; i++) {
        const cy_slot *slot = excerpt->slots[i];
        if (!is_outside_frame(slot) && slot->storage != CY_STORAGE_CONSTANT)
            unset[0] |= bit_of(excerpt, slot);
        outputs |= slot->is_output ? bit_of(excerpt, slot) : 0;
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < excerpt->count; i++) {
            const cy_statement *statement = &excerpt->statements[i];
            uint64_t after = step_over(excerpt, statement, unset[i]);
            if (statement->target != CY_NO_TARGET) {
                has_grown |= statement->target <= i && (after & ~unset[statement->target]);
                unset[statement->target] |= after;
            }
            unset[i + 1] |= cy_statement_goes_on(statement) ? after : 0;
        }
    }
    excerpt->read_unset |= unset[excerpt->count] & outputs;
}

// Takes the statements, in which a Return has yet to become a jump.
static cy_excerpt *make_excerpt(cy_pass *pass, cy_statement *statements, uint32_t count) {
    cy_excerpt *excerpt = CY_NEW(&pass->scratch, cy_excerpt);
    uint8_t *numbers = CY_NEW_ARRAY(&pass->scratch, uint8_t, (size_t)pass->unit->slots.count + 1);
    if (!excerpt || !numbers)
        return NULL;
    *excerpt = (cy_excerpt){statements, count, .is_quiet = true, .numbers = numbers};
    bool fits = add_parameters(excerpt, pass->unit);
    for (uint32_t i = 0; fits && i < count; i++) {
        if (statements[i].kind == CY_STATEMENT_RETURN) {
            statements[i].kind = CY_STATEMENT_GOTO;
            statements[i].target = count;
        }
        excerpt->may_call |= statements[i].target == count + 1;
        fits = add_operands(excerpt, &statements[i]);
    }
    if (!fits || !has_small_frame(excerpt))
        return NULL;
    find_unset_reads(excerpt, function_of(pass->unit));
    return excerpt;
}

// A flow stack cannot be shared with the caller. And a function that calls a graph keeps its own call, so
// that recursion counts against the depth limit as it is drawn.
static bool can_move(const cy_statement *statement) {
    if (statement->kind == CY_STATEMENT_CALL_FUNCTION)
        return statement->function->native != NULL;
    return statement->kind != CY_STATEMENT_PUSH_STATE && statement->kind != CY_STATEMENT_END_OF_THREAD;
}

const cy_excerpt *cy_excerpt_whole(cy_pass *pass) {
    const cy_unit *unit = pass->unit;
    uint32_t count = unit->statements.count;
    cy_statement *statements =
        count <= MOST_STATEMENTS ? CY_NEW_ARRAY(&pass->scratch, cy_statement, count) : NULL;
    for (uint32_t i = 0; statements && i < count; i++) {
        statements[i] = unit->statements.items[i];
        if (!can_move(&statements[i]))
            return NULL;
    }
    return statements ? make_excerpt(pass, statements, count) : NULL;
}

// Whether nothing is lost by running it, and then running it again in the call.
static bool is_cheap(const cy_statement *statement) {
    for (uint32_t i = 0; i < statement->operand_count; i++)
        if (!statement->operands[i].type->is_plain || ((cy_statement_access(statement, i) & CY_WRITES) &&
                                                       is_outside_frame(statement->operands[i].slot)))
            return false;
    switch (statement->kind) {
    case CY_STATEMENT_ASSIGNMENT:
    case CY_STATEMENT_CONVERT:
    case CY_STATEMENT_OBJECT_TO_BOOL:
    case CY_STATEMENT_GOTO:
    case CY_STATEMENT_GOTO_IF_NOT:
    case CY_STATEMENT_RETURN: return true;
    case CY_STATEMENT_CALL_FUNCTION:
        return statement->function->intrinsic && cy_statement_is_formula(statement) &&
               !cy_formula_may_fault(statement);
    default: return false;
    }
}

typedef struct exit_step {
    bool leads_out; // To a Return, forwards, by cheap statements alone
    bool is_reached;
    uint32_t position; // In the excerpt
} exit_step;

// Gives how many statements the excerpt needs.
static uint32_t find_exits(const cy_unit *unit, exit_step *steps) {
    const cy_statement *statements = unit->statements.items;
    for (uint32_t i = unit->statements.count; i-- > 0;) {
        uint32_t target = statements[i].target;
        steps[i].leads_out = target > i && is_cheap(&statements[i]) &&
                             (statements[i].kind == CY_STATEMENT_RETURN ||
                              (cy_statement_goes_on(&statements[i]) && steps[i + 1].leads_out) ||
                              (target != CY_NO_TARGET && steps[target].leads_out));
    }
    uint32_t count = 0;
    steps[0].is_reached = true;
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        if (!steps[i].is_reached || !steps[i].leads_out)
            continue;
        steps[i].position = count++;
        if (statements[i].target != CY_NO_TARGET)
            steps[statements[i].target].is_reached = true;
        if (cy_statement_goes_on(&statements[i])) {
            steps[i + 1].is_reached = true;
            count += !steps[i + 1].leads_out;
        }
    }
    return count;
}

const cy_excerpt *cy_excerpt_early_exit(cy_pass *pass) {
    const cy_unit *unit = pass->unit;
    const cy_function *function = function_of(unit);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (!function->parameters[i].type->is_plain && !(function->parameters[i].flags & CY_FIELD_REFERENCE))
            return NULL;
    exit_step *steps = CY_NEW_ARRAY(&pass->scratch, exit_step, unit->statements.count);
    uint32_t count = steps ? find_exits(unit, steps) : 0;
    cy_statement *statements =
        count && count <= MOST_EXIT_STATEMENTS ? CY_NEW_ARRAY(&pass->scratch, cy_statement, count) : NULL;
    for (uint32_t i = 0; statements && i < unit->statements.count; i++) {
        if (!steps[i].is_reached || !steps[i].leads_out)
            continue;
        cy_statement *copy = &statements[steps[i].position];
        *copy = unit->statements.items[i];
        if (copy->target != CY_NO_TARGET)
            copy->target = steps[copy->target].leads_out ? steps[copy->target].position : count + 1;
        if (cy_statement_goes_on(copy) && !steps[i + 1].leads_out)
            copy[1] = (cy_statement){.kind = CY_STATEMENT_GOTO, .target = count + 1, .site = copy->site};
    }
    return statements ? make_excerpt(pass, statements, count) : NULL;
}
