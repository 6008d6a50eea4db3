// Gives each slot of a frame its C variable, and sees to the start and end of their lives.
#include "compiler/c/generator.h"
#include "runtime/aot_prelude.h"

enum {
    MOST_OPERANDS = 4000, // Past this, a C compiler's time grows faster than the function
    MOST_TYPED_PARAMETERS = 32,
    // Each owner that is not pinned is merged, at the function's exit, from every place that can stop.
    MOST_UNPINNED_OWNERS = 24,
};

static uint32_t size_of(const cy_slot *slot) {
    return slot->is_reference ? sizeof(void *) : cy_align_offset(slot->type->size, 8);
}

// Scalars are left out, as they are few or else share their places.
static bool fits_c_stack(const cy_unit *unit) {
    uint64_t size = 0, operands = unit->statements.count;
    for (uint32_t i = 0; i < unit->statements.count; i++)
        operands += unit->statements.items[i].operand_count;
    CY_EACH (cy_slot, slot, unit->slots)
        if (cy_slot_is_private(slot) && !(slot->type->is_plain && cy_c_is_scalar(slot->type)))
            size += size_of(slot);
    for (uint32_t i = 0; i < unit->entries.count; i++)
        size += cy_c_function_of(unit, i) ? cy_c_function_of(unit, i)->parameters_size * UINT64_C(2) : 0;
    return operands <= MOST_OPERANDS && size <= CY_AOT_LARGEST_FRAME / 2;
}

cy_c_style cy_c_choose_style(const cy_unit *unit) {
    if (!fits_c_stack(unit))
        return CY_C_SPREAD;
    const cy_function *function = unit->entries.count == 1 ? cy_c_function_of(unit, 0) : NULL;
    return function && function->parameter_count <= MOST_TYPED_PARAMETERS ? CY_C_TYPED : CY_C_GENERAL;
}

static cy_c_variable *add_variable(cy_c_generator *g, cy_slot slot) {
    cy_c_variable *variable = CY_NEW(&g->scratch, cy_c_variable);
    if (!variable || !CY_PUSH(&g->scratch.heap, g->variables, variable))
        return NULL;
    variable->slot = slot;
    variable->offset = g->frame_size;
    g->frame_size += size_of(&slot);
    if (g->routine->style != CY_C_SPREAD)
        variable->name = cy_c_name(g, 'v', g->variables.count - 1, slot.name);
    variable->is_pinned = g->routine->style == CY_C_SPREAD || cy_c_is_opaque(g, slot.type);
    return g->by_slot[slot.index] = variable;
}

// The events of one unit overlay their parameters, so like ones share a variable.
static cy_key parameter_key(const cy_slot *slot) {
    return cy_key_join(cy_key_of_pointer(slot->type),
                       (cy_key)slot->offset << 2 | (cy_key)slot->is_reference << 1 | slot->is_output);
}

static cy_slot parameter_slot(const cy_function *function, uint32_t index) {
    const cy_field *parameter = &function->parameters[index];
    return (cy_slot){.storage = CY_STORAGE_PARAMETER,
                     .is_reference = cy_c_is_reference(function, index),
                     .is_output = index >= function->input_count,
                     .type = parameter->type,
                     .name = parameter->name,
                     .offset = parameter->offset};
}

cy_c_variable *cy_c_parameter(cy_c_generator *g, const cy_function *function, uint32_t index) {
    cy_slot slot = parameter_slot(function, index);
    return cy_table_get(&g->parameters, parameter_key(&slot));
}

// Their slots are numbered after the unit's own.
static void add_parameters(cy_c_generator *g, const cy_function *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        cy_slot slot = parameter_slot(function, i);
        slot.index = g->routine->unit->slots.count + g->variables.count;
        cy_c_variable *variable = cy_c_parameter(g, function, i) ? NULL : add_variable(g, slot);
        if (!variable)
            continue;
        variable->is_input = !slot.is_output;
        variable->is_read = variable->reads_start = slot.is_output;
        cy_table_put(&g->scratch.heap, &g->parameters, parameter_key(&slot), variable);
    }
}

static cy_c_variable *variable_for(cy_c_generator *g, const cy_slot *slot) {
    cy_c_variable **variable = &g->by_slot[slot->index];
    if (*variable || !cy_slot_is_in_frame(slot))
        return *variable;
    if (slot->storage == CY_STORAGE_PARAMETER)
        *variable = cy_table_get(&g->parameters, parameter_key(slot));
    if (*variable || add_variable(g, *slot))
        (*variable)->reads_start = g->usage.slots[slot->index].reads_start;
    return *variable;
}

// Returns whether the statement may change memory that one of the caller's values owns.
static bool note_uses(cy_c_generator *g, const cy_statement *statement) {
    bool disturbs = cy_statement_calls_out(statement);
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        cy_operand operand = statement->operands[i];
        unsigned access = cy_statement_access(statement, i);
        cy_c_variable *variable = variable_for(g, operand.slot);
        if (access & CY_WRITES)
            disturbs |= operand.slot->is_reference || (!variable && !operand.type->is_plain);
        if (!variable)
            continue;
        variable->is_read |= (access & CY_READS) && statement->kind != CY_STATEMENT_ASSIGNMENT;
        variable->is_written |= (access & CY_WRITES) != 0;
        variable->is_pinned |= (access & CY_WRITES) && (access & CY_ADDRESSES);
    }
    return disturbs;
}

static bool owns_memory(const cy_c_variable *variable) {
    return !variable->slot.is_reference && !variable->slot.type->is_plain && !variable->is_borrowed;
}

bool cy_c_find_variables(cy_c_generator *g) {
    const cy_unit *unit = g->routine->unit;
    size_t slot_count = unit->slots.count;
    for (uint32_t i = 0; i < unit->entries.count; i++)
        slot_count += cy_c_function_of(unit, i) ? cy_c_function_of(unit, i)->parameter_count : 0;
    g->by_slot = CY_NEW_ARRAY(&g->scratch, cy_c_variable *, slot_count + 1);
    if (!g->by_slot || !cy_usage_analyse(&g->usage, &g->scratch, unit))
        return false;
    for (uint32_t i = 0; i < unit->entries.count; i++)
        if (cy_c_function_of(unit, i))
            add_parameters(g, cy_c_function_of(unit, i));
    bool disturbs = false;
    for (uint32_t i = 0; i < unit->statements.count; i++)
        disturbs |= note_uses(g, &unit->statements.items[i]);
    uint32_t owners = 0;
    CY_EACH (cy_c_variable, variable, g->variables) {
        variable->is_borrowed = variable->is_input && !variable->is_written && !disturbs;
        variable->is_pinned |= owns_memory(variable) && ++owners > MOST_UNPINNED_OWNERS;
    }
    return cy_c_has_memory(g);
}

void cy_c_declare_variables(cy_c_generator *g) {
    CY_EACH (cy_c_variable, variable, g->variables) {
        const cy_slot *slot = &variable->slot;
        cy_c_line(g, "%s%s %s = %s;", variable->is_read ? "" : "CY_AOT_UNUSED ",
                  slot->is_reference ? "cy_aot_address" : cy_c_type(g, slot->type), variable->name,
                  slot->is_reference ? "0" : cy_c_zero(slot->type));
    }
}

void cy_c_start_variables(cy_c_generator *g) {
    bool may_fail = false;
    CY_EACH (cy_c_variable, variable, g->variables) {
        const cy_type *type = variable->slot.type;
        if (!variable->reads_start || variable->is_input || variable->slot.is_reference || !type->initial)
            continue;
        cy_operand operand = cy_operand_of(&variable->slot);
        const char *literal = cy_c_literal(g, type, type->initial);
        if (literal)
            cy_c_line(g, "%s = %s;", cy_c_value(g, operand), literal);
        else
            cy_c_apply(g, "init", operand, "");
        may_fail |= !type->is_plain;
    }
    if (may_fail)
        cy_c_check(g);
}

// There may be very many, so they go in a table.
static void release_frame(cy_c_generator *g) {
    uint32_t count = 0;
    CY_EACH (cy_c_variable, variable, g->variables) {
        if (!owns_memory(variable))
            continue;
        if (!count++)
            cy_c_line(g, "static const struct { uint32_t offset, type; } owners[] = {");
        cy_c_line(g, "{%u, %u},", (unsigned)variable->offset,
                  (unsigned)cy_c_link_index(g, (cy_link){CY_LINK_TYPE, variable->slot.type}));
    }
    if (!count)
        return;
    cy_c_line(g, "};");
    cy_c_line(g, "for (uint32_t i = 0; i < %u; i++)", (unsigned)count);
    cy_c_line(g, "    CY_AOT_DO(destroy, run->world, run->links[owners[i].type], frame + owners[i].offset);");
}

void cy_c_release_variables(cy_c_generator *g) {
    if (g->routine->style == CY_C_SPREAD) {
        release_frame(g);
        return;
    }
    CY_EACH (cy_c_variable, variable, g->variables)
        if (owns_memory(variable))
            cy_c_destroy(g, cy_operand_of(&variable->slot));
}
