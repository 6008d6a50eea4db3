#include "compiler/optimise/passes.h"

#include "runtime/intrinsics.h"

static uint32_t size_when_opened(const cy_statement *statement) {
    bool opens = cy_statement_intrinsic(statement) == CY_INTRINSIC_MAKE_STRUCT ||
                 cy_statement_intrinsic(statement) == CY_INTRINSIC_BREAK_STRUCT;
    return opens ? statement->operand_count - 1 : 1;
}

// Gives one statement for each member. The call's output never overlaps its inputs, so their order is free.
static bool open_call(cy_module *module, const cy_statement *call, cy_statement *opened) {
    bool makes = cy_statement_intrinsic(call) == CY_INTRINSIC_MAKE_STRUCT;
    uint32_t count = call->operand_count - 1;
    cy_operand whole = call->operands[makes ? count : 0];
    cy_operand *operands = CY_NEW_ARRAY(&module->arena, cy_operand, 2 * (size_t)count);
    for (uint32_t i = 0; operands && i < count; i++) {
        uint32_t parameter = makes ? i : i + 1;
        const cy_field *member =
            cy_type_find_member(whole.type, NULL, call->function->parameters[parameter].name);
        cy_operand *pair = &operands[2 * (size_t)i];
        pair[!makes] = (cy_operand){whole.slot, member->type, whole.offset + (uint32_t)member->offset};
        pair[makes] = call->operands[parameter];
        bool converts = !cy_type_same_layout(pair[0].type, pair[1].type);
        opened[i] = (cy_statement){.kind = converts ? CY_STATEMENT_CONVERT : CY_STATEMENT_ASSIGNMENT,
                                   .target = CY_NO_TARGET,
                                   .operand_count = 2,
                                   .operands = pair,
                                   .site = call->site};
    }
    return operands;
}

void cy_pass_open_structs(cy_pass *pass) {
    cy_unit *unit = pass->unit;
    uint32_t count = unit->statements.count;
    uint32_t *moved_to = CY_NEW_ARRAY(&pass->scratch, uint32_t, (size_t)count + 1);
    for (uint32_t i = 0; moved_to && i < count; i++)
        moved_to[i + 1] = moved_to[i] + size_when_opened(&unit->statements.items[i]);
    if (!moved_to || moved_to[count] == count ||
        !CY_RESERVE(&pass->module->arena.heap, unit->statements, moved_to[count]))
        return;
    unit->statements.count = moved_to[count];
    for (uint32_t i = count; i-- > 0;) {
        cy_statement statement = unit->statements.items[i], *to = &unit->statements.items[moved_to[i]];
        if (statement.target != CY_NO_TARGET)
            statement.target = moved_to[statement.target];
        if (size_when_opened(&statement) == 1)
            *to = statement;
        else if (!open_call(pass->module, &statement, to))
            return;
    }
    for (uint32_t i = 0; i < unit->entries.count; i++)
        unit->entries.items[i].statement = moved_to[unit->entries.items[i].statement];
}
