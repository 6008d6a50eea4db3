// Turns Format Text into a chain of Concat where its pattern is constant and has no modifier, which saves
// parsing the pattern and making an array of the arguments each time.
#include "compiler/optimise/blocks.h"

#include "library/pattern.h"
#include "types/value.h"

#include <string.h>

// Bounds keep the pass linear.
enum { MOST_PIECES = 33, MOST_NAMES = 16 };
enum { PATTERN, NAMES, VALUES, RESULT };

typedef struct pieces {
    cy_operand items[MOST_PIECES];
    uint32_t count;
} pieces;

static bool is_format(const cy_statement *call, const cy_function *apply, const cy_slot_use *uses) {
    if (call->kind != CY_STATEMENT_CALL_FUNCTION || call->function != apply)
        return false;
    const cy_statement *values = call - 1;
    const cy_slot *array = call->operands[VALUES].slot;
    return cy_is_constant(call->operands[PATTERN]) && cy_is_constant(call->operands[NAMES]) &&
           values->kind == CY_STATEMENT_CREATE_ARRAY && values->operands[0].slot == array &&
           array->type->kind == CY_KIND_ARRAY && cy_slot_is_unshared(array, uses) &&
           uses[array->index].reads == 1;
}

static bool add_literal(cy_pass *pass, pieces *found, const cy_text *literal) {
    if (!literal->length)
        return true;
    const cy_type *type = cy_type_of_kind(CY_KIND_TEXT);
    cy_class_code *code = pass->module->code;
    cy_string **value = cy_class_code_add_constant(code, type);
    cy_slot *slot = cy_unit_add_slot(pass->module, pass->unit,
                                     (cy_slot){.storage = CY_STORAGE_CONSTANT, .type = type, .value = value});
    if (!value || !slot || !cy_string_set(code->arena.parent, value, literal->chars, literal->length)) {
        pass->scratch.heap.failed = true;
        return false;
    }
    found->items[found->count++] = cy_operand_of(slot);
    return true;
}

static bool add_argument(pieces *found, cy_span name, const cy_array *names, const cy_statement *values) {
    for (int32_t i = names->count; i-- > 0;) {
        if (cy_span_is(name, cy_string_chars(((cy_string *const *)names->items)[i]))) {
            found->items[found->count++] = values->operands[i + 1];
            return true;
        }
    }
    return false;
}

static bool find_pieces(cy_pass *pass, const cy_statement *call, pieces *found) {
    const cy_string *pattern = *(cy_string *const *)cy_constant_value(call->operands[PATTERN]);
    const cy_array *names = cy_constant_value(call->operands[NAMES]);
    cy_span rest = {cy_string_chars(pattern), cy_string_length(pattern)};
    if (names->count > MOST_NAMES || (uint32_t)names->count + 1 != call[-1].operand_count ||
        memchr(rest.chars, '|', rest.length))
        return false;
    while (rest.length) {
        cy_text literal = {.heap = &pass->scratch.heap};
        cy_span name = cy_pattern_next(&rest, &literal);
        if (found->count + 2 > MOST_PIECES || !add_literal(pass, found, &literal) ||
            (name.length && !add_argument(found, name, names, call - 1)))
            return false;
    }
    return found->count;
}

static void concatenate(cy_pass *pass, uint32_t at, const pieces *found, const cy_function *concat,
                        cy_insertions *insertions) {
    cy_statement *call = &pass->unit->statements.items[at];
    cy_operand whole = found->items[0];
    for (uint32_t i = 1; i < found->count; i++) {
        cy_operand *operands = CY_NEW_ARRAY(&pass->module->arena, cy_operand, 3);
        cy_slot *longer = cy_unit_add_slot(pass->module, pass->unit,
                                           (cy_slot){.storage = CY_STORAGE_TEMPORARY, .type = whole.type});
        if (!operands || !longer)
            return;
        operands[0] = whole;
        operands[1] = found->items[i];
        operands[2] = whole = cy_operand_of(longer);
        cy_statement step = *call;
        step.function = concat;
        step.operands = operands;
        step.operand_count = 3;
        cy_pass_insert(pass, insertions, at, CY_BEFORE, step);
    }
    call->kind = CY_STATEMENT_ASSIGNMENT;
    call->operands[0] = call->operands[RESULT];
    call->operands[1] = whole;
    call->operand_count = 2;
    cy_statement_remove(call - 1);
}

void cy_pass_open_patterns(cy_pass *pass) {
    cy_registry *registry = pass->module->registry;
    const cy_function *apply = cy_registry_find_function(registry, "KismetTextLibrary", "FormatText_Apply");
    const cy_function *concat = cy_registry_find_function(registry, "KismetStringLibrary", "Concat_StrStr");
    const cy_slot_use *uses = cy_pass_count_uses(pass);
    const bool *joins = cy_pass_find_joins(pass);
    cy_insertions insertions = {0};
    for (uint32_t at = 1; concat && uses && joins && at < pass->unit->statements.count; at++) {
        const cy_statement *call = &pass->unit->statements.items[at];
        if (joins[at] || !is_format(call, apply, uses))
            continue;
        pieces found = {0};
        if (find_pieces(pass, call, &found))
            concatenate(pass, at, &found, concat, &insertions);
    }
    cy_pass_apply_insertions(pass, &insertions);
}
