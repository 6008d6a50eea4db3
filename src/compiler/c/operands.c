// Operands as C expressions.
#include "compiler/c/generator.h"

static const char *at_offset(cy_c_generator *g, const cy_type *type, const char *address, int64_t offset) {
    return cy_c_format(g, "CY_AOT_AT(%s, %s, %ld)", cy_c_type(g, type), address, (long)offset);
}

const char *cy_c_at(cy_c_generator *g, const cy_type *type, const char *address) {
    return at_offset(g, type, address, 0);
}

// The index of the last member that starts at or before the offset.
static uint32_t member_at(const cy_type *type, uint32_t offset) {
    uint32_t index = type->member_count - 1;
    while ((uint32_t)type->members[index].offset > offset)
        index--;
    return index;
}

// The operand within a C variable that has its slot's value, by the names of members where they have any.
static const char *part_of(cy_c_generator *g, const char *whole, cy_operand operand) {
    const cy_type *type = operand.slot->type;
    uint32_t offset = operand.offset;
    while (offset || !cy_equal(cy_c_type(g, type), cy_c_type(g, operand.type))) {
        if (type->kind != CY_KIND_STRUCT || cy_c_is_opaque(g, type))
            return at_offset(g, operand.type, cy_c_format(g, "&%s", whole), offset);
        uint32_t index = member_at(type, offset);
        whole = cy_c_format(g, "%s.%s", whole, cy_c_member(g, type, index));
        offset -= (uint32_t)type->members[index].offset;
        type = type->members[index].type;
    }
    return whole;
}

static const char *linked_constant(cy_c_generator *g, cy_operand operand) {
    uint32_t link = cy_c_link_index(g, (cy_link){CY_LINK_CONSTANT, operand.slot->value, operand.slot->type});
    return at_offset(g, operand.type, cy_c_format(g, "run->links[%u]", (unsigned)link), operand.offset);
}

static const char *literal_of(cy_c_generator *g, cy_operand constant) {
    return cy_c_literal(g, constant.type, cy_constant_value(constant));
}

const char *cy_c_binding(cy_c_generator *g, const cy_slot *reference) {
    const cy_c_variable *variable = g->by_slot[reference->index];
    return g->routine->style == CY_C_SPREAD
               ? cy_c_format(g, "CY_AOT_AT(cy_aot_address, frame, %u)", (unsigned)variable->offset)
               : variable->name;
}

const char *cy_c_value(cy_c_generator *g, cy_operand operand) {
    const cy_slot *slot = operand.slot;
    if (slot->storage == CY_STORAGE_CONSTANT) {
        const char *literal = literal_of(g, operand);
        return literal ? literal : linked_constant(g, operand);
    }
    if (slot->storage == CY_STORAGE_OBJECT)
        return at_offset(g, operand.type, "self", (int64_t)slot->offset + operand.offset);
    if (slot->is_reference)
        return at_offset(g, operand.type, cy_c_binding(g, slot), operand.offset);
    const cy_c_variable *variable = g->by_slot[slot->index];
    if (g->routine->style == CY_C_SPREAD)
        return at_offset(g, operand.type, "frame", (int64_t)variable->offset + operand.offset);
    return part_of(g, variable->name, operand);
}

static const char *constant_address(cy_c_generator *g, cy_operand constant) {
    const char *literal = literal_of(g, constant);
    if (literal && cy_c_is_scalar(constant.type))
        return cy_c_format(g, "&(%s){%s}", cy_c_type(g, constant.type), literal);
    return cy_c_format(g, "&%s", literal ? literal : linked_constant(g, constant));
}

const char *cy_c_address(cy_c_generator *g, cy_operand operand, unsigned access) {
    if (cy_is_constant(operand))
        return constant_address(g, operand);
    cy_c_variable *variable = g->by_slot[operand.slot->index];
    if (!variable || variable->is_pinned || operand.slot->is_reference)
        return cy_c_format(g, "&%s", cy_c_value(g, operand));
    if (!variable->copy) {
        variable->copy = cy_c_name(g, 'c', g->copied.count, NULL);
        // To copy a value that is only replaced would keep it alive until here.
        const cy_type *type = variable->slot.type;
        bool is_replaced = access == CY_WRITES && type->is_plain && operand.type == type;
        cy_c_line(g, "%s %s = %s;", cy_c_type(g, type), variable->copy,
                  is_replaced ? cy_c_zero(type) : variable->name);
        (void)CY_PUSH(&g->scratch.heap, g->copied, variable);
    }
    variable->copy_is_written |= (access & CY_WRITES) != 0;
    return cy_c_format(g, "&%s", part_of(g, variable->copy, operand));
}

void cy_c_end_copies(cy_c_generator *g) {
    CY_EACH (cy_c_variable, variable, g->copied) {
        if (variable->copy_is_written)
            cy_c_line(g, "%s = %s;", variable->name, variable->copy);
        variable->copy = NULL;
        variable->copy_is_written = false;
    }
    g->copied.count = 0;
}
